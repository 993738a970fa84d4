"""Curves over every threshold of one score, cut and ordered as scikit-learn gives them."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.inputs.coded import Coded
from fourfold.inputs.numbers import floats
from fourfold.messages import InputError, listed
from fourfold.messages import metrics as names
from fourfold.messages import sklearn as say
from fourfold.metrics import counts as formulas
from fourfold.results.estimate import Floats
from fourfold.sklearn import agreement, averages, reading
from fourfold.sklearn.alerts import ArgumentError, replaced, require_flags, warn, warn_undefined
from fourfold.sklearn.reading import Mask
from fourfold.summaries.confusion import Counts
from fourfold.summaries.curve import Curve, curve
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.sorting import rank
from fourfold.summaries.units import Units


def ranked(score: NDArray[Any], positive: Mask, weight: Floats | None) -> Ranking:
    """Rank one column of scores, which must be finite. Rows of weight 0 are absent."""
    reading.require_one_score(score, "y_score")
    if weight is None:
        ranking = rank(score, positive)
        # NaN sorts to an end, as infinities do, so the ends vouch for every row.
        if not all(map(math.isfinite, ranking.extremes)):
            reading.finite_range(score, "y_score")
        return ranking
    reading.finite_range(score, "y_score")
    if weight.min() == 0:
        kept = np.flatnonzero(weight)
        score, positive, weight = score[kept], positive[kept], weight[kept]
    # As counts, the weights spare the sums of their squares, which only intervals need.
    return rank(score, positive, Units(len(score), count=weight))


def require_binary(classes: list[Any]) -> None:
    if len(classes) > 2:
        raise InputError(say.NOT_BINARY(count=len(classes), values=listed(classes)))


def _positives(truth: Coded, pos_label: Any) -> Mask:
    if pos_label is None and truth.values != range(2):
        classes = reading.classes_of(truth)
        require_binary(classes)
        if not reading.has_usual_positive(classes):
            raise InputError(say.NEEDS_POSITIVE(values=listed(classes)))
    return reading.rows_of(truth, 1 if pos_label is None else pos_label)


def _table(truth: Coded, y_score: Any, pos_label: Any, sample_weight: Any) -> tuple[Curve, np.dtype[Any]]:
    """The counts at +inf and at every score, and the type that thresholds have where +inf is not among them."""
    given = reading.read_array(y_score, "y_score", len(truth))
    score, weight = floats(given, "y_score"), reading.read_weights(sample_weight, len(truth))
    table = curve(ranked(score, _positives(truth, pos_label), weight))
    return table, given.dtype if given.dtype.kind in "biu" else score.dtype


def _thinned(table: Curve, start: int, is_needed: Callable[[slice], Mask]) -> tuple[Floats, Floats, Floats]:
    """The thresholds, TP and FP of the points up to `start`, the last point, and those between that are needed.

    `is_needed` takes a run of points, and answers for all but its two ends.
    """
    size, columns = len(table.tp), (table.threshold, table.tp, table.fp)

    def keep(part: slice) -> list[Floats]:
        low, high = max(part.start, start + 1), min(part.stop, size - 1)
        needed = np.ones(part.stop - part.start, bool)
        if low < high:
            needed[low - part.start : high - part.start] = is_needed(slice(low - 1, high + 1))
        places = needed.nonzero()[0]
        return [column[part][places] for column in columns]

    parts = parallel.each_block(keep, size)
    threshold, tp, fp = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
    return threshold, tp, fp


def _step_ends(table: Curve, start: int, drop: bool) -> tuple[Floats, Floats, Floats]:
    """With `drop`, the table without the points whose neighbours have the same TP."""
    require_flags(drop_intermediate=drop)
    if not drop:
        return table.threshold, table.tp, table.fp
    return _thinned(table, start, lambda run: table.tp[run][2:] != table.tp[run][:-2])


def _rate(running: Floats, words: names.Words) -> Floats:
    """Counts as shares of the last, in place."""
    if running[-1] > 0:
        return np.divide(running, running[-1], out=running)
    warn_undefined(replaced(words, math.nan))
    return np.full(len(running), math.nan)


def roc_curve(
    y_true: Any, y_score: Any, *, pos_label: Any = None, sample_weight: Any = None, drop_intermediate: bool = True
) -> tuple[Floats, Floats, Floats]:
    """The false and true positive rates of ``y_score >= threshold``, for thresholds that fall from +inf.

    Parameters
    ----------
    y_true
        A column of labels.
    y_score
        One finite number for each row. Higher means more positive.
    pos_label
        The positive class. Only 0/1 and -1/1 can do without it.
    sample_weight
        A weight for each row. Rows of weight 0 give no threshold.
    drop_intermediate
        True leaves out each point that lies midway between its neighbours.

    Returns
    -------
    fpr, tpr, thresholds
    """
    require_flags(drop_intermediate=drop_intermediate)
    table, _ = _table(reading.read_column(y_true, "y_true"), y_score, pos_label, sample_weight)

    def bends(run: slice) -> Mask:
        up, across = (counts[1:] - counts[:-1] for counts in (table.tp[run], table.fp[run]))
        return (up[1:] != up[:-1]) | (across[1:] != across[:-1])

    threshold, tp, fp = _thinned(table, 1, bends) if drop_intermediate else (table.threshold, table.tp, table.fp)
    return _rate(fp, names.FPR), _rate(tp, names.RECALL), threshold


def precision_recall_curve(
    y_true: Any, y_score: Any, *, pos_label: Any = None, sample_weight: Any = None, drop_intermediate: bool = False
) -> tuple[Floats, Floats, NDArray[Any]]:
    """Precision and recall for rising thresholds, then a last point (1, 0) that has no threshold.

    It takes what `roc_curve` takes. `drop_intermediate` leaves out the points whose neighbours have the same recall.

    Returns
    -------
    precision, recall, thresholds
    """
    table, dtype = _table(reading.read_column(y_true, "y_true"), y_score, pos_label, sample_weight)
    threshold, tp, precision = _step_ends(table, 1, drop_intermediate)
    precision += tp
    np.divide(tp[1:], precision[1:], out=precision[1:])
    precision[0] = 1
    if tp[-1] == 0:
        warn(replaced(names.RECALL, 1))
        tp[1:] = 1
    return precision[::-1], _rate(tp, names.RECALL)[::-1], threshold[:0:-1].astype(dtype, copy=False)


def det_curve(
    y_true: Any, y_score: Any, pos_label: Any = None, sample_weight: Any = None, drop_intermediate: bool = False
) -> tuple[Floats, Floats, Floats]:
    """The two error rates for rising thresholds, from the last with no miss to the first with no false alarm.

    It takes what `roc_curve` takes. `drop_intermediate` leaves out the points whose neighbours have the same FNR.

    Returns
    -------
    fpr, fnr, thresholds
    """
    truth = reading.read_column(y_true, "y_true")
    if len(classes := reading.classes_of(truth)) != 2:
        raise InputError(say.NOT_BINARY(count=len(classes), values=listed(classes)))
    threshold, tp, fp = _step_ends(_table(truth, y_score, pos_label, sample_weight)[0], 0, drop_intermediate)
    positives, negatives = tp[-1], fp[-1]
    span = slice(fp.searchsorted(0, "right") - 1, tp.searchsorted(positives) + 1)
    fpr, fnr = fp[span], tp[span]
    fpr /= negatives
    np.subtract(positives, fnr, out=fnr)
    fnr /= positives
    return fpr[::-1], fnr[::-1], threshold[span][::-1]


def _options_by_position(function: Callable[..., Any]) -> Callable[..., Any]:
    """Take `pos_label` and `sample_weight` by position too, with a warning, as scikit-learn does."""

    @functools.wraps(function)
    def lenient(*given: Any, **options: Any) -> Any:
        placed = dict(zip(("pos_label", "sample_weight"), given[2:], strict=False))
        if placed:
            warn(say.BY_KEYWORD(names=list(placed)), FutureWarning)
        return function(*given[:2], *given[4:], **placed, **options)

    return lenient


@_options_by_position
def confusion_matrix_at_thresholds(
    y_true: Any, y_score: Any, *, pos_label: Any = None, sample_weight: Any = None
) -> tuple[Floats, Floats, Floats, Floats, NDArray[Any]]:
    """The four counts of ``y_score >= threshold`` at each score, highest first. It takes what `roc_curve` takes.

    Returns
    -------
    tns, fps, fns, tps, thresholds
    """
    table, dtype = _table(reading.read_column(y_true, "y_true"), y_score, pos_label, sample_weight)
    tp, fp, fn, tn = table.counts.pick(slice(1, None))
    return tn, fp, fn, tp, table.threshold[1:].astype(dtype, copy=False)


_FROM_COUNTS: dict[Callable[..., Any], averages.Measure] = {
    agreement.accuracy_score: averages.Measure(formulas.accuracy.formula, None),
    averages.precision_score: averages.PRECISION,
    averages.recall_score: averages.RECALL,
    averages.f1_score: averages.F1,
    averages.jaccard_score: averages.JACCARD,
}


def metric_at_thresholds(
    y_true: Any,
    y_score: Any,
    metric_func: Callable[..., Any],
    *,
    sample_weight: Any = None,
    metric_params: dict[str, Any] | None = None,
) -> tuple[NDArray[Any], NDArray[Any]]:
    """``metric_func(y_true, y_score >= threshold)`` at each score, highest first.

    Parameters
    ----------
    y_true, y_score
        A column of labels, and one finite number for each row.
    metric_func
        It is called once for each threshold, with predictions of 0 and 1. This module's accuracy, precision, recall,
        F1 and Jaccard, on labels of 0 and 1, come from one sort instead.
    sample_weight
        A weight for each row, which `metric_func` gets too. Rows of weight 0 are left out.
    metric_params
        More keywords for `metric_func`.

    Returns
    -------
    metric_values, thresholds
    """
    if not callable(metric_func):
        raise ArgumentError(say.BAD_OPTION(name="metric_func", value=listed([metric_func]), allowed="callable"))
    labels, options = reading.read_array(y_true, "y_true"), dict(metric_params or {})
    score, weight = (
        reading.read_array(y_score, "y_score", len(labels)),
        reading.read_weights(sample_weight, len(labels)),
    )
    measure = next((measure for function, measure in _FROM_COUNTS.items() if function is metric_func), None)
    if measure is not None and options.keys() <= ({"zero_division"} if measure.words else set()):
        truth, zero_division = reading.read_column(labels, "y_true"), options.get("zero_division", "warn")
        averages.require_zero_division(zero_division)
        if set(truth.values) <= {0, 1}:
            tn, fp, fn, tp, thresholds = confusion_matrix_at_thresholds(labels, score, sample_weight=weight)
            return averages.settled(measure, Counts(tp, fp, fn, tn), zero_division), thresholds
    thresholds = confusion_matrix_at_thresholds(np.ones(len(labels), bool), score, sample_weight=weight)[-1]
    if weight is not None:
        kept = np.flatnonzero(weight)
        labels, score, options["sample_weight"] = labels[kept], score[kept], weight[kept]
    values = [metric_func(labels, (score >= threshold).astype(np.int32), **options) for threshold in thresholds]
    return np.asarray(values), thresholds


def auc(x: Any, y: Any) -> float:
    """The area under the points `x`, `y`, joined by straight lines. `x` must only rise or only fall."""
    across = floats(reading.read_array(x, "x"), "x")
    reading.require_shape(across, "x", (len(across),))
    up = reading.read_numbers(y, "y", len(across))
    reading.require_shape(up, "y", across.shape)
    if len(across) < 2:
        raise InputError(say.TOO_FEW_POINTS())

    def trapezoids(part: slice) -> tuple[float, float, float]:
        after = slice(part.start + 1, part.stop + 1)
        widths = np.subtract(across[after], across[part], dtype=np.float64)
        return np.einsum("i,i", widths, np.add(up[after], up[part], dtype=np.float64)), widths.min(), widths.max()

    areas, narrowest, widest = zip(*parallel.each_block(trapezoids, len(across) - 1), strict=True)
    falls = min(narrowest) < 0
    if falls and max(widest) > 0:
        raise InputError(say.NOT_MONOTONIC())
    return float(sum(areas) / (-2 if falls else 2))
