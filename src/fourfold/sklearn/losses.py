"""Log loss and the Brier score, and the share of each that a model explains."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.inputs.coded import Coded
from fourfold.messages import InputError, listed
from fourfold.messages import sklearn as say
from fourfold.metrics.probability import squared_miss, surprise
from fourfold.results.estimate import Floats
from fourfold.sklearn import reading
from fourfold.sklearn.alerts import ArgumentError, bad_option, require_flags, warn, warn_undefined
from fourfold.sklearn.curves import require_binary
from fourfold.sklearn.rows import over_rows, sums_to_one
from fourfold.summaries.tally import cross_table

_UNSET: Any = "deprecated"
# Two means of the same losses, added in different orders, differ by less than this share.
_ROUNDING = 1e-14


class Forecast(NamedTuple):
    """Probabilities and what happened: a boolean for one column, and for several a column number or indicators."""

    truth: NDArray[Any]
    proba: NDArray[Any]
    weight: Floats | None

    def mean(self, earned: Callable[[Any, Any], Floats], normalize: bool = True) -> float:
        return over_rows(earned, self.truth, self.proba, self.weight, normalize=normalize)

    def log_loss(self, normalize: bool = True) -> float:
        epsilon = float(np.finfo(self.proba.dtype).eps)
        if self.truth.ndim == 2:
            return self.mean(lambda truth, proba: (surprise(proba, epsilon) * truth).sum(axis=0), normalize)
        return self.mean(lambda truth, proba: surprise(_given(truth, proba), epsilon), normalize)

    def brier(self) -> float:
        """The squared misses summed over the classes, so from 0 to 2."""
        if self.proba.ndim == 1:
            return 2 * self.mean(lambda truth, proba: squared_miss(_given(truth, proba)))
        return self.mean(_summed_squares)

    def shares(self) -> Floats:
        """How often each class happened."""
        truth, weight = self.truth, self.weight
        if truth.ndim == 2:
            return np.average(truth, axis=0, weights=weight)
        if self.proba.ndim == 1 and weight is None:
            positives = np.count_nonzero(truth)
            return np.array([len(truth) - positives, positives]) / len(truth)
        masses = cross_table([truth], [2 if self.proba.ndim == 1 else self.proba.shape[1]], weight)
        return masses / masses.sum()


def _given(truth: NDArray[Any], proba: NDArray[Any]) -> NDArray[Any]:
    """The probability given to what happened."""
    if proba.ndim == 2:
        return proba[truth, np.arange(len(truth))]
    return np.abs(np.subtract(proba, ~truth, dtype=np.float64))


def _summed_squares(truth: NDArray[Any], proba: NDArray[Any]) -> Floats:
    happened = truth if truth.ndim == 2 else truth == np.arange(len(proba)).astype(truth.dtype)[:, None]
    misses = np.subtract(proba, happened, dtype=np.float64)
    return np.einsum("kn,kn->n", misses, misses)


def _read(y_true: Any, y_proba: Any, sample_weight: Any, labels: Any, pos_label: Any = _UNSET) -> Forecast:
    """With a `pos_label`, even None, that decides whose probability one column is. Otherwise `labels` does."""
    truth = reading.read_target(y_true, "y_true")
    proba, weight = reading.read_weighted(y_proba, "y_proba", sample_weight, len(truth))
    low, high = reading.finite_range(proba, "y_proba")
    if low < 0 or high > 1:
        raise InputError(say.NOT_PROBABILITIES(name="y_proba", low=low, high=high))
    if not isinstance(truth, Coded):
        if labels is not None:
            raise bad_option("labels", "...", "None")
        if proba.ndim == 1 and truth.shape[1] == 2 and pos_label is _UNSET:
            proba = np.column_stack([1 - proba, proba])
        reading.require_shape(proba, "y_proba", truth.shape)
        happened: NDArray[Any] = truth
    elif proba.ndim == 1 and pos_label is not _UNSET:
        happened = reading.rows_of(truth, _positive_class(reading.classes_of(truth), pos_label))
    else:
        classes = reading.column_classes(reading.classes_of(truth), labels, "y_proba", unsorted="warn")
        happened = reading.columns_of(truth, classes, 2 if proba.ndim == 1 else proba.shape[1], "y_proba")
        if proba.ndim == 1:
            happened = happened == 1
    if proba.ndim == 2 and not sums_to_one(proba, math.sqrt(np.finfo(proba.dtype).eps)):
        warn(say.ROWS_DO_NOT_SUM(name="y_proba"))
    return Forecast(happened, proba, weight)


def _positive_class(classes: list[Any], pos_label: Any) -> Any:
    require_binary(classes)
    if pos_label is not None:
        return pos_label
    if isinstance(classes[0], str):
        raise InputError(say.NEEDS_POSITIVE(values=listed(classes)))
    return 1 if reading.has_usual_positive(classes) else classes[-1]


def _under_either_name(y_proba: Any, y_pred: Any) -> Any:
    if isinstance(y_pred, str) and y_pred == _UNSET:
        return y_proba
    if y_proba is not None:
        raise ArgumentError(say.OLD_NAME())
    warn(say.OLD_NAME(), FutureWarning)
    return y_pred


def log_loss(
    y_true: Any,
    y_proba: Any = None,
    *,
    normalize: bool = True,
    sample_weight: Any = None,
    labels: Any = None,
    y_pred: Any = _UNSET,
) -> float:
    """The mean of ``−log(p)``, where p is the probability given to the true class.

    Parameters
    ----------
    y_true
        A column of labels, or a matrix of indicators.
    y_proba
        The probability of the greater of two classes, or a column for each class in sorted order. They are clipped
        at the epsilon of their own float type.
    normalize
        False gives the sum.
    sample_weight
        A weight for each row.
    labels
        All the classes, where `y_true` lacks some.
    y_pred
        The name that scikit-learn has deprecated for `y_proba`.
    """
    require_flags(normalize=normalize)
    return _read(y_true, _under_either_name(y_proba, y_pred), sample_weight, labels).log_loss(normalize)


def brier_score_loss(
    y_true: Any,
    y_proba: Any,
    *,
    sample_weight: Any = None,
    pos_label: Any = None,
    labels: Any = None,
    scale_by_half: bool | str = "auto",
) -> float:
    """The mean squared difference between the probabilities and what happened.

    Parameters
    ----------
    y_true, y_proba, sample_weight, labels
        As in `log_loss`.
    pos_label
        The class that a single column of probabilities is for. It is needed for text labels.
    scale_by_half
        True halves the sum over classes, to lie from 0 to 1. "auto" does so for two classes.
    """
    if not isinstance(scale_by_half, (bool, np.bool_)) and scale_by_half != "auto":
        raise bad_option("scale_by_half", scale_by_half, "True, False, 'auto'")
    forecast = _read(y_true, y_proba, sample_weight, labels, pos_label)
    halve = forecast.proba.shape[1:] <= (2,) if isinstance(scale_by_half, str) else scale_by_half
    return forecast.brier() / (2 if halve else 1)


def _for_one_row(y_true: Any) -> float:
    reading.read_target(y_true, "y_true", 1)
    warn_undefined(say.UNDEFINED(metric="D²", reason=say.ONE_ROW, value=math.nan))
    return math.nan


def _explained(loss: float, baseline: np.floating[Any]) -> float:
    share = float(1 - loss / baseline)
    return 0.0 if abs(share) < _ROUNDING else share


def d2_log_loss_score(
    y_true: Any, y_proba: Any = None, *, sample_weight: Any = None, labels: Any = None, y_pred: Any = _UNSET
) -> float:
    """One less the `log_loss` over that of always forecasting the classes' shares. It takes the same arguments."""
    proba = reading.read_array(_under_either_name(y_proba, y_pred), "y_proba")
    if len(proba) == 1:
        return _for_one_row(y_true)
    forecast = _read(y_true, proba, sample_weight, labels)
    shares = forecast.shares()
    return _explained(forecast.log_loss(), (shares * surprise(shares)).sum())


def d2_brier_score(
    y_true: Any, y_proba: Any, *, sample_weight: Any = None, pos_label: Any = None, labels: Any = None
) -> float:
    """One less the `brier_score_loss` over that of always forecasting the classes' shares: the Brier skill score."""
    proba = reading.read_array(y_proba, "y_proba")
    if len(proba) == 1:
        return _for_one_row(y_true)
    forecast = _read(y_true, proba, sample_weight, labels, pos_label)
    shares = forecast.shares()
    return _explained(forecast.brier(), (shares * (1 - shares)).sum())
