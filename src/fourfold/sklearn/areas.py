"""ROC AUC and average precision, for one score or averaged over several."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.inputs.coded import Coded
from fourfold.messages import InputError, listed
from fourfold.messages import sklearn as say
from fourfold.metrics.kinds import Fit
from fourfold.metrics.margins import ranked_by_row
from fourfold.metrics.ranking import average_precision, partial_area, roc_auc
from fourfold.results.estimate import Floats
from fourfold.sklearn import reading
from fourfold.sklearn.alerts import bad_option, is_between, replaced, require_choice, warn, warn_undefined
from fourfold.sklearn.curves import ranked
from fourfold.sklearn.reading import Mask
from fourfold.sklearn.rows import sums_to_one
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.steps import Steps

_AVERAGES = ("micro", "macro", "weighted", "samples", None)
_SUM_SLACK = 1.001e-5


class Area(NamedTuple):
    """A metric of a ranking, and a function that warns of an undefined one and gives the value to use."""

    fit: Callable[[Ranking], Fit]
    undefined: Callable[[], float]

    def value(self, ranking: Ranking) -> float:
        if self is not _ROC:
            return self.fit(ranking).value.item()
        # Searches ask for this thousands of times, and plain floats are quicker than arrays of one.
        pairs = ranking.totals.pos.item() * ranking.totals.neg.item()
        return min(max(ranking.sum(Steps.pairs_won).item() / pairs, 0.0), 1.0) if pairs else math.nan

    def of(self, score: NDArray[Any], positive: Mask, weight: Floats | None) -> float:
        value = self.value(ranked(score, positive, weight))
        return self.undefined() if math.isnan(value) else value

    def averaged(self, truth: Mask, score: NDArray[Any], weight: Floats | None, average: str | None) -> Any:
        """The average over a matrix of indicators, and one of scores, each rows by labels."""
        reading.require_shape(score, "y_score", truth.shape)
        reading.finite_range(score, "y_score")
        if average == "micro":
            return self.of(score.ravel(), truth.ravel(), None if weight is None else weight.repeat(truth.shape[1]))
        shares: Floats | None
        if average == "samples":
            values, shares = self.fit(ranked_by_row(truth.T, score.T)).value, weight
        else:
            values, positives = self.of_columns(lambda at: ranked(score[:, at], truth[:, at], weight), score)
            shares = positives if average == "weighted" else None
        if shares is not None and not shares.any():
            return 0.0
        if (undefined := np.isnan(values)).any():
            values[undefined] = self.undefined()
        if average is None:
            return values
        return float(values.mean() if shares is None else np.average(np.where(shares > 0, values, 0), weights=shares))

    def of_columns(self, ranking_of: Callable[[int], Ranking], score: NDArray[Any]) -> Floats:
        """Two rows: each column's value, and its mass of positives."""

        def one(column: int) -> tuple[float, float]:
            ranking = ranking_of(column)
            return self.value(ranking), ranking.totals.pos.item()

        return np.array(parallel.each(one, range(score.shape[1]), score.size)).T.copy()


def _no_auc() -> float:
    warn_undefined(replaced(roc_auc.words, math.nan))
    return math.nan


def _no_precision() -> float:
    warn(replaced(average_precision.words, 0))
    return 0.0


_ROC, _PRECISION = Area(roc_auc.fit, _no_auc), Area(average_precision.fit, _no_precision)


def _columns(truth: Coded, classes: list[Any], score: NDArray[Any]) -> NDArray[Any]:
    return reading.columns_of(truth, classes, 1 if score.ndim == 1 else score.shape[1], "y_score")


def _one_hot(columns: NDArray[Any], width: int) -> Mask:
    return (columns == np.arange(width).astype(columns.dtype)[:, None]).T


def average_precision_score(
    y_true: Any, y_score: Any, *, average: str | None = "macro", pos_label: Any = 1, sample_weight: Any = None
) -> Any:
    """The step sum of precision over recall. It is 0, with a warning, where no row is positive.

    Parameters
    ----------
    y_true
        A column of labels, or a matrix of indicators.
    y_score
        One number for each row, or with more than two classes a column for each, in sorted order.
    average
        For several columns: "macro", "weighted", "micro", "samples", or None for an array.
    pos_label
        The positive one of two classes.
    sample_weight
        A weight for each row.
    """
    require_choice("average", average, _AVERAGES)
    truth = reading.read_target(y_true, "y_true")
    score, weight = reading.read_weighted(y_score, "y_score", sample_weight, len(truth))
    if isinstance(truth, Coded):
        classes = reading.classes_of(truth)
        if len(classes) == 2 and pos_label not in classes:
            raise InputError(say.UNKNOWN_POSITIVE(value=listed([pos_label]), values=listed(classes)))
        if len(classes) <= 2:
            return _PRECISION.of(score, reading.rows_of(truth, pos_label), weight)
        truth = _one_hot(_columns(truth, classes, score), len(classes))
    if pos_label != 1:
        raise bad_option("pos_label", pos_label, "1")
    return _PRECISION.averaged(truth, score, weight, average)


def roc_auc_score(
    y_true: Any,
    y_score: Any,
    *,
    average: str | None = "macro",
    sample_weight: Any = None,
    max_fpr: float | None = None,
    multi_class: str = "raise",
    labels: Any = None,
) -> Any:
    """The area under the ROC curve. It is NaN, with a warning, where only one class occurs.

    Parameters
    ----------
    y_true
        A column of labels, or a matrix of indicators. Of two classes, the greater is positive.
    y_score
        One number for each row, or a column for each label. More than two classes take probabilities, with the
        columns in sorted order.
    average
        For several columns: "macro", "weighted", "micro", "samples", or None for an array.
    sample_weight
        A weight for each row.
    max_fpr
        Take the area only up to this false positive rate, standardised as McClish did.
    multi_class
        With more than two classes: "ovr" sets each against the rest, and "ovo" each pair.
    labels
        The classes of the columns, sorted, where `y_true` lacks some.
    """
    require_choice("average", average, _AVERAGES)
    require_choice("multi_class", multi_class, ("raise", "ovr", "ovo"))
    area = _ROC
    if max_fpr is not None:
        if not is_between(max_fpr, 0, 1) or max_fpr == 0:
            raise bad_option("max_fpr", max_fpr, "(0, 1], None")
        if (limit := float(max_fpr)) < 1:
            area = Area(lambda ranking: partial_area(ranking, limit), _no_auc)
    truth = reading.read_target(y_true, "y_true")
    score, weight = reading.read_weighted(y_score, "y_score", sample_weight, len(truth))
    if not isinstance(truth, Coded):
        return area.averaged(truth, score, weight, average)
    # With one class the area is undefined whichever is positive, so 0/1 needs no look at the rows.
    if score.ndim == 1 and truth.values == range(2):
        return area.of(score, reading.rows_of(truth, 1), weight)
    found = reading.classes_of(truth)
    if len(found) <= 2 and (score.ndim == 1 or score.shape[1] == 2):
        return area.of(score, reading.rows_of(truth, found[-1]), weight)
    if area is not _ROC:
        raise bad_option("max_fpr", max_fpr, "1.0, None")
    if multi_class == "raise":
        raise InputError(say.NEEDS_MULTI_CLASS())
    if multi_class == "ovo" and average is None:
        raise NotImplementedError(str(say.PAIRS_NEED_AVERAGE()))
    columns = _columns(truth, reading.column_classes(found, labels, "y_score", unsorted="refuse"), score)
    reading.finite_range(score, "y_score")
    if not sums_to_one(score, _SUM_SLACK):
        raise InputError(say.ROWS_DO_NOT_SUM(name="y_score"))
    if multi_class == "ovr":
        require_choice("average", average, ("micro", "macro", "weighted", None))
        return area.averaged(_one_hot(columns, score.shape[1]), score, weight, average)
    require_choice("average", average, ("macro", "weighted"))
    if weight is not None:
        raise bad_option("sample_weight", "...", "None")
    return _over_pairs(columns, score, by_size=average == "weighted")


def _over_pairs(columns: NDArray[Any], score: NDArray[Any], *, by_size: bool) -> float:
    """The mean AUC over pairs of the classes that occur (Hand and Till).

    A class's mean over its pairs is its AUC against the rest, once each other class weighs as much as its pair does.
    So each column is sorted once.
    """
    sizes = np.bincount(columns, minlength=score.shape[1])
    present = sizes > 0
    if np.count_nonzero(present) < 2:
        return _no_auc()

    def pairs(column: int) -> Floats:
        return present * (sizes + sizes[column] if by_size else 1.0)

    def against_rest(column: int) -> Ranking:
        return ranked(score[:, column], columns == column, (pairs(column) / np.maximum(sizes, 1))[columns])

    values = _ROC.of_columns(against_rest, score)[0][present]
    shares = [pairs(column).sum() - pairs(column)[column] for column in np.flatnonzero(present).tolist()]
    return np.average(values, weights=shares)
