"""Confusion matrices, and the metrics of a whole matrix."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inputs import limits
from fourfold.messages import InputError, listed
from fourfold.messages import sklearn as say
from fourfold.metrics import counts as formulas
from fourfold.metrics import matrix
from fourfold.sklearn.alerts import (
    bad_option,
    is_between,
    replaced,
    require_choice,
    require_flags,
    warn,
    warn_undefined,
)
from fourfold.sklearn.outcomes import (
    Cells,
    Indicators,
    Pair,
    chosen_labels,
    read_cells,
    read_outcomes,
    read_rows,
    require_indicators,
)
from fourfold.sklearn.reading import whole_weights

_NORMALIZED_AXES = {"true": 1, "pred": 0, "all": None}
_LIMB_BITS = 16


def _right_and_total(rows: Pair | Indicators) -> tuple[float, float]:
    right = rows.right()
    if rows.weight is None:
        return float(np.count_nonzero(right)), len(right)
    return float((rows.weight * right).sum()), float(rows.weight.sum())


def accuracy_score(y_true: Any, y_pred: Any, *, normalize: bool = True, sample_weight: Any = None) -> float:
    """The share of rows that are predicted right. A row of indicators is right only if all of it is.

    Parameters
    ----------
    y_true, y_pred
        Columns of labels, or matrices of indicators (dense or sparse).
    normalize
        False gives the number of such rows.
    sample_weight
        A weight of 0 or more for each row.
    """
    require_flags(normalize=normalize)
    right, total = _right_and_total(read_rows(y_true, y_pred, sample_weight))
    return right / total if normalize else right


def zero_one_loss(y_true: Any, y_pred: Any, *, normalize: bool = True, sample_weight: Any = None) -> float:
    """The share, or the number, of rows that are predicted wrong. It takes what `accuracy_score` takes."""
    require_flags(normalize=normalize)
    right, total = _right_and_total(read_rows(y_true, y_pred, sample_weight))
    return (total - right) / total if normalize else total - right


def hamming_loss(y_true: Any, y_pred: Any, *, sample_weight: Any = None) -> float:
    """The share of labels, or of single indicators, that are predicted wrong."""
    rows = read_rows(y_true, y_pred, sample_weight)
    if isinstance(rows, Pair):
        right, total = _right_and_total(rows)
        return (total - right) / total
    counts = rows.per_class()
    return float((counts.fp + counts.fn).sum() / counts.total.sum())


def _matrix_cells(y_true: Any, y_pred: Any, labels: Any, weight: Any, names: Any = ("y_true", "y_pred")) -> Cells:
    cells = read_cells(y_true, y_pred, weight, names).among(labels, names[0])
    if len(cells.classes) == 1:
        warn(say.ONE_LABEL())
    return cells


def _square(cells: Cells, dtype: type) -> NDArray[Any]:
    table: NDArray[Any] = np.zeros((len(cells.classes),) * 2, dtype)
    table[cells.truth, cells.pred] = cells.mass
    return table


def confusion_matrix(
    y_true: Any, y_pred: Any, *, labels: Any = None, sample_weight: Any = None, normalize: str | None = None
) -> NDArray[Any]:
    """The number of rows of each true class (down) and predicted class (across).

    Parameters
    ----------
    y_true, y_pred
        Columns of labels.
    labels
        The classes to show, in order. By default, all that occur, sorted.
    sample_weight
        A weight for each row. The matrix is int64 unless the weights are floats.
    normalize
        "true", "pred" or "all" divides by the sums of the rows, the columns or the whole matrix.
    """
    require_choice("normalize", normalize, (*_NORMALIZED_AXES, None))
    whole = whole_weights(sample_weight)
    cells = _matrix_cells(y_true, y_pred, labels, sample_weight if whole is None else whole.astype(np.float64))
    if normalize is not None:
        table = _square(cells, np.float64)
        sums = table.sum(axis=_NORMALIZED_AXES[normalize], keepdims=True)
        return table / np.where(sums == 0, 1, sums)
    if whole is None or cells.mass.sum() < limits.EXACT_INTEGER:
        return _square(cells, np.float64 if cells.weighted and whole is None else np.int64)
    if cells.mass.max() >= 2.0**63:
        warn(say.WEIGHTS_OVERFLOW())
    # Floats would round such sums, so the weights are added a few bits at a time.
    limbs = {shift: whole >> shift & (1 << _LIMB_BITS) - 1 for shift in range(0, 64, _LIMB_BITS)}
    tables = [
        _square(read_cells(y_true, y_pred, limb).among(labels, "y_true"), np.int64) << shift
        for shift, limb in limbs.items()
        if limb.any()
    ]
    return np.sum(tables, axis=0)


def multilabel_confusion_matrix(
    y_true: Any, y_pred: Any, *, sample_weight: Any = None, labels: Any = None, samplewise: bool = False
) -> NDArray[Any]:
    """One matrix ``[[tn, fp], [fn, tp]]`` for each class against the rest.

    Parameters
    ----------
    y_true, y_pred
        Columns of labels, or matrices of indicators (dense or sparse).
    sample_weight
        A weight for each row.
    labels
        The classes, or column numbers, to report, in order.
    samplewise
        True gives one matrix for each row of indicators instead.
    """
    require_flags(samplewise=samplewise)
    outcomes = read_outcomes(y_true, y_pred, sample_weight)
    chosen = chosen_labels(outcomes, labels)
    counts = require_indicators(outcomes).per_row(chosen) if samplewise else outcomes.per_class(chosen)
    whole = outcomes.whole or (samplewise and whole_weights(sample_weight) is not None)
    tables = np.array([counts.tn, counts.fp, counts.fn, counts.tp])
    return tables.T.astype(np.int64 if whole else np.float64, order="C").reshape(-1, 2, 2)


def balanced_accuracy_score(y_true: Any, y_pred: Any, *, sample_weight: Any = None, adjusted: bool = False) -> float:
    """The mean recall of the classes that have true rows. With `adjusted`, it is rescaled so that chance is 0."""
    require_flags(adjusted=adjusted)
    recalls = formulas.recall(_matrix_cells(y_true, y_pred, None, sample_weight).per_class())
    defined = recalls[recalls == recalls]
    if len(defined) < len(recalls):
        warn(say.ONLY_PREDICTED())
    mean, chance = defined.sum() / len(defined), 1 / len(defined)
    return float((mean - chance) / (1 - chance) if adjusted else mean)


def matthews_corrcoef(y_true: Any, y_pred: Any, *, sample_weight: Any = None) -> float:
    """The correlation of true and predicted classes, from -1 to 1. It is 0 where either side has one class."""
    cells = _matrix_cells(y_true, y_pred, None, sample_weight)
    binary = len(cells.classes) == 2
    value = float(formulas.mcc(cells.of_class(cells.classes[1])) if binary else matrix.mcc(cells.per_class()))
    return 0.0 if math.isnan(value) else value


def cohen_kappa_score(
    y1: Any,
    y2: Any,
    *,
    labels: Any = None,
    weights: str | None = None,
    sample_weight: Any = None,
    replace_undefined_by: float = np.nan,
) -> float:
    """How far two raters agree beyond chance, from -1 to 1.

    Parameters
    ----------
    y1, y2
        Each rater's labels.
    labels
        The classes to count, in order. Rows with any other are left out.
    weights
        "linear" or "quadratic" weighs each disagreement by how far apart its classes are.
    sample_weight
        A weight for each row.
    replace_undefined_by
        The result, with a warning, where chance alone gives full agreement.
    """
    require_choice("weights", weights, ("linear", "quadratic", None))
    if not is_between(replace_undefined_by, -1, 1, or_nan=True):
        raise bad_option("replace_undefined_by", replace_undefined_by, "nan, [-1, 1]")
    cells = _matrix_cells(y1, y2, labels, sample_weight, ("y1", "y2"))
    if not np.count_nonzero(cells.mass):
        value = math.nan
    elif len(cells.classes) == 2 and cells.classes[0] != cells.classes[1]:
        value = float(formulas.kappa(cells.of_class(cells.classes[1])))
    elif weights is None:
        value = float(matrix.kappa(cells.per_class()))
    else:
        ordinal = matrix.kappa_linear if weights == "linear" else matrix.kappa_quadratic
        value = ordinal.fit(cells.confusion()).value.item()
    if math.isnan(value):
        warn_undefined(replaced(matrix.kappa.words, replace_undefined_by))
        return replace_undefined_by
    return value


def _ratio_stand_ins(given: Any) -> tuple[float, float]:
    if isinstance(given, dict) and given.keys() == {"LR+", "LR-"}:
        if is_between(given["LR+"], 1, math.inf, or_nan=True) and is_between(given["LR-"], 0, 1, or_nan=True):
            return float(given["LR+"]), float(given["LR-"])
    elif is_between(given, 1, 1, or_nan=True):
        return float(given), float(given)
    raise bad_option("replace_undefined_by", given, "nan, 1.0, {'LR+': [1, inf], 'LR-': [0, 1]}")


def class_likelihood_ratios(
    y_true: Any, y_pred: Any, *, labels: Any = None, sample_weight: Any = None, replace_undefined_by: Any = np.nan
) -> tuple[float, float]:
    """The positive and the negative likelihood ratio: ``recall / fpr`` and ``fnr / specificity``.

    Parameters
    ----------
    y_true, y_pred
        Columns of two classes.
    labels
        The negative class, then the positive. By default the greater label is positive.
    sample_weight
        A weight for each row.
    replace_undefined_by
        The result, with a warning, for a ratio whose denominator is 0: NaN, 1.0, or a dict with the keys "LR+" and
        "LR-".
    """
    stand_ins = _ratio_stand_ins(replace_undefined_by)
    found = read_cells(y_true, y_pred, sample_weight)
    cells = found.among(labels, "y_true")
    for classes in (found.classes, cells.classes):
        if len(classes) > 2 or len(cells.classes) < 2:
            raise InputError(say.NOT_BINARY(count=len(classes), values=listed(classes)))
    counts = cells.of_class(cells.classes[1])
    ratios = []
    for metric, divisor, stand_in in zip(
        (formulas.lr_plus, formulas.lr_minus), (counts.fp, counts.tn), stand_ins, strict=True
    ):
        value = float(metric(counts))
        if math.isnan(value):
            # A ratio that lacks only positives stays NaN.
            value = value if divisor else stand_in
            warn_undefined(replaced(metric.words, value))
        ratios.append(value)
    return ratios[0], ratios[1]
