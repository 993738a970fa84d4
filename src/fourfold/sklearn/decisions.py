"""Metrics of how each row's own scores are ordered: hinge loss, top-k accuracy and label ranking."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inputs.coded import Coded
from fourfold.messages import InputError
from fourfold.messages import sklearn as say
from fourfold.metrics import margins
from fourfold.sklearn import reading
from fourfold.sklearn.alerts import require_flags, require_whole, warn_undefined
from fourfold.sklearn.rows import over_rows


def hinge_loss(y_true: Any, pred_decision: Any, *, labels: Any = None, sample_weight: Any = None) -> float:
    """The mean of ``max(0, 1 − margin)``.

    Parameters
    ----------
    y_true
        A column of labels. Of two classes the greater is positive, and a lone class is negative.
    pred_decision
        One number for each row, or with more than two classes a column for each, in sorted order. The margin is then
        the true class's value less the highest other.
    labels
        All the classes, where `y_true` lacks some.
    sample_weight
        A weight for each row.
    """
    truth, name = reading.read_column(y_true, "y_true"), "pred_decision"
    score, weight = reading.read_weighted(pred_decision, name, sample_weight, len(truth))
    reading.finite_range(score, name)
    found = reading.classes_of(truth)
    classes = reading.column_classes(found, labels, name, unsorted="allow")
    if len(classes) > 2:
        columns = reading.columns_of(truth, classes, score.size // len(score), name)
        return over_rows(lambda *block: margins.hinge(margins.class_margins(*block)), columns, score, weight)
    reading.require_one_score(score, name)
    positive = reading.rows_of(truth, found[1] if len(found) == 2 else None).view(np.int8)
    return over_rows(lambda side, block: margins.hinge(block * (side + side - 1)), positive, score, weight)


def top_k_accuracy_score(
    y_true: Any, y_score: Any, *, k: int = 2, normalize: bool = True, sample_weight: Any = None, labels: Any = None
) -> float:
    """The share of rows whose true class is among the `k` highest scores. A tie goes to the later column.

    Parameters
    ----------
    y_true
        A column of labels.
    y_score
        A column for each class, in sorted order. Two classes take one column, which favours the greater above 0.5,
        or above 0 if any score is outside [0, 1].
    k
        How many classes count.
    normalize
        False gives the number of such rows.
    sample_weight
        A weight for each row.
    labels
        All the classes, sorted, where `y_true` lacks some.
    """
    require_whole("k", k, 1)
    require_flags(normalize=normalize)
    truth = reading.read_column(y_true, "y_true")
    score, weight = reading.read_weighted(y_score, "y_score", sample_weight, len(truth))
    low, high = reading.finite_range(score, "y_score")
    classes = reading.column_classes(reading.classes_of(truth), labels, "y_score", unsorted="refuse")
    columns = reading.columns_of(truth, classes, 2 if score.ndim == 1 else score.shape[1], "y_score")
    if len(classes) == 2:
        reading.require_one_score(score, "y_score")
    if k >= len(classes):
        warn_undefined(say.EVERY_CLASS_IN_TOP(k=k, count=len(classes)))

    def hits(own: NDArray[Any], block: NDArray[Any]) -> NDArray[np.bool_]:
        if block.ndim == 1:
            return ((block > (0.5 if low >= 0 and high <= 1 else 0)) == own) | (k > 1)
        given, later = block[own, np.arange(len(own))], np.arange(len(block)).astype(own.dtype)[:, None] > own
        return ((block > given) | ((block == given) & later)).sum(axis=0, dtype=own.dtype) < k

    return over_rows(hits, columns, score, weight, normalize=normalize)


def _over_labels(formula: margins.RowFormula, y_true: Any, y_score: Any, sample_weight: Any) -> float:
    truth = reading.read_target(y_true, "y_true")
    score, weight = reading.read_weighted(y_score, "y_score", sample_weight, len(truth))
    reading.finite_range(score, "y_score")
    if isinstance(truth, Coded):
        one_label = np.ndim(y_true) == np.ndim(y_score) == 2 and len(reading.classes_of(truth)) <= 2
        if not one_label or score.ndim != 1 or formula is not margins.label_ranking_average_precision:
            raise InputError(say.NEEDS_INDICATORS(name="y_true"))
        truth, score = reading.rows_of(truth, 1)[:, None], score[:, None]
    reading.require_shape(score, "y_score", truth.shape)
    return over_rows(formula, truth, score, weight)


def coverage_error(y_true: Any, y_score: Any, *, sample_weight: Any = None) -> float:
    """How many of a row's highest-scoring labels it takes, on average, to hold all its true ones.

    Parameters
    ----------
    y_true, y_score
        Indicators and scores, each rows by labels. Tied labels all take the lowest place.
    sample_weight
        A weight for each row.
    """
    return _over_labels(margins.coverage_error, y_true, y_score, sample_weight)


def label_ranking_average_precision_score(y_true: Any, y_score: Any, *, sample_weight: Any = None) -> float:
    """The mean over rows of the average precision of their labels. It takes what `coverage_error` takes."""
    return _over_labels(margins.label_ranking_average_precision, y_true, y_score, sample_weight)


def label_ranking_loss(y_true: Any, y_score: Any, *, sample_weight: Any = None) -> float:
    """The mean share of a row's pairs of a true and a false label that are tied or in the wrong order.

    It takes what `coverage_error` takes.
    """
    return _over_labels(margins.label_ranking_loss, y_true, y_score, sample_weight)
