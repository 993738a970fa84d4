"""The drop-in, function by function, beside scikit-learn."""

import statistics
from functools import partial

import numpy as np
import polars as pl
import rapidstats.metrics as rapidstats
from bench_core import ranking_peers
from harness import best_time, binary_rows, class_probabilities, class_rows, duration, race, report
from sklearn import metrics as sklearn

from fourfold import sklearn as dropin

SIZES = {"1k": 1_000, "100k": 100_000, "10M": 10_000_000}
# scikit-learn loops over these rows in Python.
MULTILABEL_SIZES = {"1k": 1_000, "10k": 10_000, "100k": 100_000}
CLASSES = 5
LABELS = 10
# Each call is repeated for about this many seconds, so slow ones run once.
BUDGET = 0.3
TARGETS = {("roc_auc_score", "1k"): 25, ("f1_score", "1k"): 25}


def calls(rows):
    """Each single-label function, with its arguments and options."""
    truth, score = binary_rows(rows)
    binary, many = (truth, (score >= 0.5).astype(np.int64)), class_rows(rows, CLASSES)
    for name in (
        *("accuracy_score", "zero_one_loss", "hamming_loss", "class_likelihood_ratios"),
        *("precision_score", "recall_score", "f1_score", "jaccard_score"),
    ):
        yield name, binary, {}
    yield "fbeta_score", binary, {"beta": 2}
    for name in (
        *("confusion_matrix", "multilabel_confusion_matrix", "balanced_accuracy_score", "matthews_corrcoef"),
        *("cohen_kappa_score", "precision_recall_fscore_support", "classification_report"),
    ):
        yield name, many, {}
    for name in (
        *("roc_auc_score", "average_precision_score", "roc_curve", "precision_recall_curve", "det_curve"),
        *("confusion_matrix_at_thresholds", "log_loss", "brier_score_loss", "d2_log_loss_score", "d2_brier_score"),
    ):
        yield name, (truth, score), {}
    yield "hinge_loss", (truth, 4 * score - 2), {}
    yield "top_k_accuracy_score", (many[0], class_probabilities(many[0], CLASSES)), {}
    # scikit-learn reads every row again at each threshold, so there are only eleven.
    yield "metric_at_thresholds", (truth, score.round(1)), {}
    yield "auc", dropin.roc_curve(truth, score, drop_intermediate=False)[:2], {}


def multilabel_calls(rows):
    random = np.random.default_rng(0)
    truth = (random.random((rows, LABELS)) < 0.3).astype(np.int64)
    score = random.normal(size=truth.shape) + truth
    for name in ("coverage_error", "label_ranking_average_precision_score", "label_ranking_loss"):
        yield name, (truth, score), {}


def bound(library, name, arguments, options):
    metric = [library.accuracy_score] if name == "metric_at_thresholds" else []
    return partial(getattr(library, name), *arguments, *metric, **options)


def agree(ours, theirs):
    if isinstance(theirs, str):
        assert ours == theirs
    elif isinstance(theirs, tuple):
        for pair in zip(ours, theirs, strict=True):
            agree(*pair)
    else:
        np.testing.assert_allclose(ours, theirs, rtol=1e-9, atol=1e-12)


def race_one(name, size, arguments, options):
    """Like `harness.race`, on a shorter budget and for answers of any form."""
    (own, answer), (peer, wanted) = (
        best_time(bound(library, name, arguments, options), BUDGET) for library in (dropin, sklearn)
    )
    agree(answer, wanted)
    ratio, target = peer / own, 1 if name == "auc" else TARGETS.get((name, size), 3)
    detail = f"{duration(own)} against {duration(peer)} scikit-learn"
    report(f"{name}, {size}", detail, f"{ratio:.1f}x", f">= {target}x", ratio >= target)
    return ratio


def every_function():
    every = []
    for (size, rows), (few, few_rows) in zip(SIZES.items(), MULTILABEL_SIZES.items(), strict=True):
        ratios = {name: race_one(name, size, *call) for name, *call in calls(rows)}
        ratios |= {name: race_one(name, few, *call) for name, *call in multilabel_calls(few_rows)}
        assert sorted(ratios) == sorted(dropin.__all__)
        median = statistics.median(ratios.values())
        report(f"Median of the {len(ratios)} functions, {size}", "", f"{median:.1f}x", ">= 20x", median >= 20)
        every += ratios.values()
    median = statistics.median(every)
    report("Median over all sizes", "", f"{median:.1f}x", ">= 20x", median >= 20)


def fastest_peers():
    truth, score = binary_rows(SIZES["10M"])
    for ours, theirs in ((dropin.roc_auc_score, "roc_auc"), (dropin.average_precision_score, "average_precision")):
        race(f"{ours.__name__}, 10M", partial(ours, truth, score), ranking_peers(theirs, truth, score), 6)
    truth, pred = class_rows(SIZES["10M"], 2)
    series = pl.Series(truth.astype(bool)), pl.Series(pred.astype(bool))
    peers = {"rapidstats": lambda: rapidstats.confusion_matrix(*series).fbeta}
    race("f1_score, 10M", partial(dropin.f1_score, truth, pred), peers, 3)
    truth, score = binary_rows(SIZES["100k"])
    peers = {"scors": ranking_peers("roc_auc", truth, score)["scors"]}
    race("roc_auc_score, 100k", partial(dropin.roc_auc_score, truth, score), peers, 2)


def main():
    every_function()
    fastest_peers()
