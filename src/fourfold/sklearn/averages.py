"""Precision, recall, F-beta and Jaccard, with scikit-learn's averages and its values for 0/0."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np

from fourfold.messages import InputError, listed
from fourfold.messages import metrics as names
from fourfold.messages import sklearn as say
from fourfold.metrics import counts as formulas
from fourfold.results.estimate import Floats
from fourfold.sklearn.alerts import bad_option, is_between, require_choice, warn, warn_undefined
from fourfold.sklearn.outcomes import Cells, Indicators, chosen_labels, read_outcomes, require_indicators
from fourfold.summaries.confusion import Counts

_AVERAGES = ("binary", "micro", "macro", "weighted", "samples", None)


class Measure(NamedTuple):
    """A formula, and the words of its warning. Without words, it gives none."""

    formula: Callable[[Counts], Any]
    words: names.Words | None


PRECISION, RECALL, F1, JACCARD = (
    Measure(metric.formula, metric.words)
    for metric in (formulas.precision, formulas.recall, formulas.f1, formulas.jaccard)
)


def f_beta(beta: Any) -> Measure:
    if not is_between(beta, 0, math.inf):
        raise bad_option("beta", beta, "[0, inf]")
    if beta in (0, math.inf):
        return Measure((RECALL if beta else PRECISION).formula, None)
    return F1 if beta == 1 else Measure(lambda c: formulas.f_score(c, float(beta)), names.f_beta(f"{float(beta):g}"))


def require_zero_division(value: Any) -> None:
    if not (
        value == "warn" if isinstance(value, str) else is_between(value, 0, 0, or_nan=True) or is_between(value, 1, 1)
    ):
        raise bad_option("zero_division", value, "'warn', 0, 1, nan")


def settled(measure: Measure, counts: Counts, zero_division: Any) -> Any:
    """The measure's value or values, with `zero_division` in place of the undefined."""
    values = measure.formula(counts)
    undefined = values != values
    if not (np.count_nonzero(undefined) if values.ndim else undefined):
        return values
    if zero_division == "warn" and measure.words is not None:
        warn_undefined(say.ZERO_DIVISION(metric=measure.words.title, reason=measure.words.undefined))
    return np.where(undefined, 0.0 if zero_division == "warn" else zero_division, values)


def mean_of_defined(values: Floats, weights: Floats | None) -> float:
    """The mean of the values that are not NaN. Weights that are all 0 count as equal."""
    total = np.add.reduce(values)
    if total != total:
        defined = values == values
        if not defined.any():
            return math.nan
        return mean_of_defined(values[defined], None if weights is None else weights[defined])
    if weights is not None and (mass := weights.sum()):
        return float((values * weights).sum() / mass)
    return float(total / len(values))


def pooled(counts: Counts) -> Counts:
    return Counts(*np.array(counts).sum(axis=1).tolist())


class Tallied(NamedTuple):
    """Counts that are ready for an average: plain numbers for "binary" and "micro", and otherwise arrays."""

    counts: Counts
    average: str | None
    weights: Floats | None = None

    def value(self, measure: Measure, zero_division: Any) -> Any:
        values = settled(measure, self.counts, zero_division)
        if self.average is None:
            return values
        return mean_of_defined(values, self.weights) if values.ndim else float(values)


def over_classes(counts: Counts, average: str | None) -> Tallied:
    if average == "micro":
        return Tallied(pooled(counts), average)
    return Tallied(counts, average, counts.tp + counts.fn if average == "weighted" else None)


def over_samples(outcomes: Indicators, labels: list[Any] | None) -> Tallied:
    return Tallied(outcomes.per_row(labels), "samples", outcomes.weight)


def _tallied(outcomes: Cells | Indicators, labels: Any, pos_label: Any, average: Any, zero_division: Any) -> Tallied:
    require_choice("average", average, _AVERAGES)
    require_zero_division(zero_division)
    if average == "binary":
        classes = outcomes.classes
        if not isinstance(outcomes, Cells) or len(classes) > 2:
            raise InputError(say.NEEDS_AVERAGE(count=len(classes)))
        if len(classes) == 2 and pos_label not in classes:
            raise InputError(say.UNKNOWN_POSITIVE(value=listed([pos_label]), values=listed(classes)))
        return Tallied(outcomes.of_class(pos_label), average)
    if pos_label not in (None, 1):
        warn(say.POSITIVE_IGNORED(value=listed([pos_label]), average=listed([average])))
    chosen = chosen_labels(outcomes, labels)
    if average == "samples":
        return over_samples(require_indicators(outcomes), chosen)
    return over_classes(outcomes.per_class(chosen), average)


def precision_recall_fscore_support(
    y_true: Any,
    y_pred: Any,
    *,
    beta: float = 1.0,
    labels: Any = None,
    pos_label: Any = 1,
    average: str | None = None,
    warn_for: Collection[str] = ("precision", "recall", "f-score"),
    sample_weight: Any = None,
    zero_division: Any = "warn",
) -> tuple[Any, Any, Any, Any]:
    """Precision, recall, F-beta and the number of true rows, for each class or averaged.

    Parameters
    ----------
    y_true, y_pred
        Columns of labels, or matrices of indicators (dense or sparse).
    beta
        How many times as much recall counts as precision.
    labels
        The classes, or column numbers, to report, in order. By default, all that occur, sorted.
    pos_label
        The class that ``average="binary"`` reports.
    average
        None gives an array over the classes. "binary" takes `pos_label` alone, "micro" pools the counts, "macro" is
        the mean over classes, "weighted" weighs each by its true rows, and "samples" is the mean over rows of
        indicators.
    warn_for
        The metrics that may warn when they are undefined.
    sample_weight
        A weight for each row.
    zero_division
        The value of 0/0: 0, 1, NaN (which averages leave out), or "warn" for 0 with a warning.

    Returns
    -------
    precision, recall, f_beta, support
        With an average, three floats and None.
    """
    measures = {"precision": PRECISION, "recall": RECALL, "f-score": f_beta(beta)}
    outcomes = read_outcomes(y_true, y_pred, sample_weight)
    tallied = _tallied(outcomes, labels, pos_label, average, zero_division)
    precision, recall, f_score = (
        tallied.value(measure if name in warn_for else Measure(measure.formula, None), zero_division)
        for name, measure in measures.items()
    )
    return precision, recall, f_score, support(tallied.counts, outcomes) if average is None else None


def support(counts: Counts, outcomes: Cells | Indicators) -> Any:
    return (counts.tp + counts.fn).astype(np.int64 if outcomes.whole else np.float64)


def fbeta_score(
    y_true: Any,
    y_pred: Any,
    *,
    beta: float,
    labels: Any = None,
    pos_label: Any = 1,
    average: str | None = "binary",
    sample_weight: Any = None,
    zero_division: Any = "warn",
) -> Any:
    """``(1 + β²)tp / ((1 + β²)tp + β²fn + fp)``. The options are those of `precision_recall_fscore_support`."""
    outcomes = read_outcomes(y_true, y_pred, sample_weight)
    return _tallied(outcomes, labels, pos_label, average, zero_division).value(f_beta(beta), zero_division)


def _score_function(name: str, measure: Measure, formula: str) -> Callable[..., Any]:
    def score(
        y_true: Any,
        y_pred: Any,
        *,
        labels: Any = None,
        pos_label: Any = 1,
        average: str | None = "binary",
        sample_weight: Any = None,
        zero_division: Any = "warn",
    ) -> Any:
        outcomes = read_outcomes(y_true, y_pred, sample_weight)
        return _tallied(outcomes, labels, pos_label, average, zero_division).value(measure, zero_division)

    # Pickle finds a function by these names.
    score.__name__ = score.__qualname__ = name
    score.__doc__ = f"``{formula}``. The options are those of `precision_recall_fscore_support`."
    return score


precision_score = _score_function("precision_score", PRECISION, "tp / (tp + fp)")
recall_score = _score_function("recall_score", RECALL, "tp / (tp + fn)")
f1_score = _score_function("f1_score", F1, "2tp / (2tp + fp + fn)")
jaccard_score = _score_function("jaccard_score", JACCARD, "tp / (tp + fp + fn)")
