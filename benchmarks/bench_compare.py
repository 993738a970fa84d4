"""Two models with every default paired test, against scikit-learn's point values alone."""

import numpy as np
from harness import binary_rows, race
from sklearn import metrics as sklearn

import fourfold as ff

ROWS = 1_000_000


def their_values(truth, score):
    """The default metrics, with no call for one that another call's result gives."""
    pred = score >= 0.5
    precision, recall, f1, _ = sklearn.precision_recall_fscore_support(truth, pred)
    accuracy = sklearn.accuracy_score(truth, pred)
    return {
        "accuracy": accuracy,
        "error_rate": 1 - accuracy,
        "precision": precision[1],
        "recall": recall[1],
        "specificity": recall[0],
        "f1": f1[1],
        "npv": precision[0],
        "fpr": 1 - recall[0],
        "fnr": 1 - recall[1],
        "balanced_accuracy": recall.mean(),
        "mcc": sklearn.matthews_corrcoef(truth, pred),
        "kappa": sklearn.cohen_kappa_score(truth, pred),
        "roc_auc": sklearn.roc_auc_score(truth, score),
        "average_precision": sklearn.average_precision_score(truth, score),
        "log_loss": sklearn.log_loss(truth, score),
        "brier": sklearn.brier_score_loss(truth, score),
    }


def calls():
    truth, old = binary_rows(ROWS)
    odds = old / (1 - old) * np.exp(0.1 * truth + np.random.default_rng(1).normal(0, 0.3, ROWS))
    models = {"old": old, "new": odds / (1 + odds)}

    def ours():
        found = sorted(ff.compare(truth, score=models).differences, key=lambda difference: difference.metric)
        return [[difference.baseline_value for difference in found], [difference.model_value for difference in found]]

    def theirs():
        return [[value for _, value in sorted(their_values(truth, score).items())] for score in models.values()]

    return ours, theirs


def main():
    ours, theirs = calls()
    race("Two models, 16 paired tests, 1M rows", ours, {"scikit-learn": theirs}, 10)
