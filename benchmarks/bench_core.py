"""Metrics from arrays, without intervals since the peers give none."""

import numpy as np
import pandas as pd
import polars as pl
import rapidstats.metrics as rapidstats
import scors
from harness import at_most, binary_rows, class_rows, race, traced_peak
from sklearn import metrics as sklearn

import fourfold as ff

ROWS = 10_000_000


def ours(name, *labels, **options):
    return lambda: ff.evaluate(*labels, intervals="none", **options)[name]


def ranking_peers(function, truth, score):
    series, narrow = (pl.Series(truth.astype(bool)), pl.Series(score)), truth.astype(np.uint8)
    return {
        "rapidstats": lambda: getattr(rapidstats, function)(*series),
        "scors": lambda: getattr(scors, function)(narrow, score),
    }


def scores():
    truth, score = binary_rows(ROWS)
    race("AUC, 10M float64", ours("auc", truth, score=score), ranking_peers("roc_auc", truth, score), 6)
    peers = ranking_peers("average_precision", truth, score)
    race("Average precision, 10M float64", ours("ap", truth, score=score), peers, 6)
    extra = traced_peak(ours("auc", truth, score=score))
    at_most("AUC, 10M: extra memory over the scores' size", extra / score.nbytes, 1.5)

    weight, narrow = np.random.default_rng(1).random(ROWS), truth.astype(np.uint8)
    peers = {"scors": lambda: scors.roc_auc(narrow, score, weights=weight)}
    race("Weighted AUC, 10M", ours("auc", truth, score=score, weight=weight), peers, 2)

    order = np.argsort(score)
    shapes = {
        "float32": (truth, score.astype(np.float32)),
        "100 distinct scores": (truth, score.round(2)),
        "already sorted": (truth[order], score[order]),
        "0.1% positives": binary_rows(ROWS, share=0.001),
        "both signs": (truth, score - 0.4),
    }
    for shape, (labels, values) in shapes.items():
        race(f"AUC, 10M, {shape}", ours("auc", labels, score=values), ranking_peers("roc_auc", labels, values), 2, 1e-6)

    truth, score = binary_rows(100_000)
    race("AUC, 100k", ours("auc", truth, score=score), {"scors": ranking_peers("roc_auc", truth, score)["scors"]}, 2)


def labels():
    truth, pred = class_rows(ROWS, 2)
    series = pl.Series(truth.astype(bool)), pl.Series(pred.astype(bool))
    peers = {"rapidstats": lambda: rapidstats.confusion_matrix(*series).fbeta}
    race("Binary F1, 10M int64 labels", ours("f1", truth, pred), peers, 3)

    truth, pred = class_rows(ROWS, 10)

    def their_report():
        report = sklearn.classification_report(truth, pred, output_dict=True)
        return [report[str(label)]["f1-score"] for label in range(10)]

    def our_report():
        return ff.evaluate(truth, pred, intervals="none").per_class["f1"]

    race("Per-class report, 10 classes, 10M", our_report, {"scikit-learn": their_report}, 75)

    names = np.array([f"class {number}" for number in range(10)])
    texts = [pd.Series(names[side]) for side in class_rows(1_000_000, 10)]
    peers = {"scikit-learn": lambda: sklearn.f1_score(*texts, average="macro")}
    race("Macro F1, 1M text labels in pandas", ours("f1_macro", *texts), peers, 100)


def main():
    scores()
    labels()
