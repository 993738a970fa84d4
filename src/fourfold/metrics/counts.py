"""Formulas over TP, FP, FN and TN. Where a denominator is 0 the value is NaN."""

from __future__ import annotations

import numpy as np

from fourfold.messages import metrics as say
from fourfold.metrics.kinds import CountMetric, count_metric, family, ratio
from fourfold.results.estimate import Floats
from fourfold.summaries.confusion import FN, FP, TN, TP, Counts


@count_metric(say.ACCURACY, rate=((TP, TN), (FP, FN)), aliases=("acc",))
def accuracy(c: Counts) -> Floats:
    """``(tp + tn) / all``"""
    return ratio(c.tp + c.tn, c.total)


@count_metric(say.ERROR_RATE, rate=((FP, FN), (TP, TN)), best="low", aliases=("error", "misclassification_rate"))
def error_rate(c: Counts) -> Floats:
    """``(fp + fn) / all``"""
    return ratio(c.fp + c.fn, c.total)


@count_metric(say.PRECISION, rate=((TP,), (FP,)), won_by="none", zero_in_averages=True, aliases=("ppv",))
def precision(c: Counts) -> Floats:
    """``tp / (tp + fp)``"""
    return ratio(c.tp, c.tp + c.fp)


@count_metric(say.RECALL, rate=((TP,), (FN,)), won_by="all", zero_in_averages=True, aliases=("sensitivity", "tpr"))
def recall(c: Counts) -> Floats:
    """``tp / (tp + fn)``"""
    return ratio(c.tp, c.tp + c.fn)


@count_metric(say.SPECIFICITY, rate=((TN,), (FP,)), won_by="none", aliases=("tnr",))
def specificity(c: Counts) -> Floats:
    """``tn / (tn + fp)``"""
    return ratio(c.tn, c.tn + c.fp)


@count_metric(say.NPV, rate=((TN,), (FN,)), won_by="all")
def npv(c: Counts) -> Floats:
    """``tn / (tn + fn)``"""
    return ratio(c.tn, c.tn + c.fn)


@count_metric(say.FPR, rate=((FP,), (TN,)), won_by="none", best="low", aliases=("false_positive_rate",))
def fpr(c: Counts) -> Floats:
    """``fp / (fp + tn)``"""
    return ratio(c.fp, c.fp + c.tn)


@count_metric(say.FNR, rate=((FN,), (TP,)), won_by="all", best="low", aliases=("false_negative_rate", "miss_rate"))
def fnr(c: Counts) -> Floats:
    """``fn / (fn + tp)``"""
    return ratio(c.fn, c.fn + c.tp)


def f_score(c: Counts, beta: float) -> Floats:
    hits = (1 + beta * beta) * c.tp
    return ratio(hits, hits + beta * beta * c.fn + c.fp)


@count_metric(say.F1, rate=((TP,), (FP, FN)), zero_in_averages=True, aliases=("f1_score", "dice"))
def f1(c: Counts) -> Floats:
    """``2tp / (2tp + fp + fn)``"""
    return f_score(c, 1)


@family("f#", "f2")
def f_beta(number: str) -> CountMetric | None:
    """``(1 + β²)tp / ((1 + β²)tp + β²fn + fp)``"""
    beta = float(number)
    if not 1e-6 <= beta <= 1e6:
        return None
    return CountMetric(
        name=f"f{number}", words=say.f_beta(number), formula=lambda c: f_score(c, beta), zero_in_averages=True
    )


@count_metric(say.BALANCED_ACCURACY)
def balanced_accuracy(c: Counts) -> Floats:
    """``(recall + specificity) / 2``, or just one of them where a class has no rows"""
    positive, negative = recall(c), specificity(c)
    return (np.fmin(positive, negative) + np.fmax(positive, negative)) / 2


def _shares(c: Counts) -> Counts:
    # Shares keep products of four counts from overflowing or vanishing.
    scale = ratio(1, c.total)
    return Counts(c.tp * scale, c.fp * scale, c.fn * scale, c.tn * scale)


@count_metric(say.MCC, bounds=(-1, 1), aliases=("matthews_corrcoef",))
def mcc(c: Counts) -> Floats:
    """``(tp·tn − fp·fn) / √((tp + fp)(tp + fn)(tn + fp)(tn + fn))``"""
    tp, fp, fn, tn = _shares(c)
    return ratio(tp * tn - fp * fn, np.sqrt((tp + fp) * (tn + fn) * ((tp + fn) * (tn + fp))))


@count_metric(say.KAPPA, bounds=(-1, 1), aliases=("cohen_kappa",))
def kappa(c: Counts) -> Floats:
    """``2(tp·tn − fp·fn) / ((tp + fp)(fp + tn) + (tp + fn)(fn + tn))``"""
    tp, fp, fn, tn = _shares(c)
    return ratio(2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))


@count_metric(say.JACCARD, rate=((TP,), (FP, FN)), zero_in_averages=True, aliases=("iou",))
def jaccard(c: Counts) -> Floats:
    """``tp / (tp + fp + fn)``"""
    return ratio(c.tp, c.tp + c.fp + c.fn)


@count_metric(say.YOUDEN, bounds=(-1, 1), aliases=("informedness", "youden_j"))
def youden(c: Counts) -> Floats:
    """``recall − fpr``"""
    return recall(c) - fpr(c)


@count_metric(say.CORNER_DISTANCE, best="low", bounds=(0, 2**0.5))
def corner_distance(c: Counts) -> Floats:
    """``√(fnr² + fpr²)``"""
    return np.sqrt(fnr(c) ** 2 + fpr(c) ** 2)


@count_metric(say.LR_PLUS, bounds=(0, np.inf), won_by="none", aliases=("lr+",))
def lr_plus(c: Counts) -> Floats:
    """``recall / fpr``"""
    return ratio(recall(c), fpr(c))


@count_metric(say.LR_MINUS, best="low", bounds=(0, np.inf), won_by="all", aliases=("lr-",))
def lr_minus(c: Counts) -> Floats:
    """``fnr / specificity``"""
    return ratio(fnr(c), specificity(c))
