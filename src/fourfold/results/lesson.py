"""The numbers behind the explanation of one class."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fourfold.results.estimate import Estimate
from fourfold.results.report import Label, Report
from fourfold.results.table import Table


@dataclass(frozen=True, slots=True)
class Fraction:
    """A metric with its numerator and denominator."""

    top: float
    bottom: float
    value: Estimate


@dataclass(frozen=True, slots=True)
class Averages:
    """Averages over the `classes` at these positions.

    `values` has each of precision, recall and F1 as ``_macro``, ``_weighted`` and ``_micro``. `pooled` has the summed
    counts, and `harmonic` is the harmonic mean of macro precision and macro recall.
    """

    classes: NDArray[np.intp]
    values: Mapping[str, float]
    pooled: Mapping[str, float]
    harmonic: float


@dataclass(frozen=True, slots=True)
class Constant:
    """The model that always gives the commonest answer: a class, or in a multi-label task whether a label is there."""

    answer: Label
    accuracy: Fraction
    balanced_accuracy: float


@dataclass(frozen=True, slots=True)
class Lesson:
    """One class of a report, taken against the rest.

    Attributes
    ----------
    fractions
        Accuracy and error rate of the whole matrix, and the class's precision, recall, specificity and F1.
    plain_mean
        The arithmetic mean of its precision and recall.
    rival
        The class behind most of its commoner kind of mistake, with how many.
    thresholds
        Where the class has a score: up to three thresholds, descending, with their ``text`` and which is ``chosen``.
    """

    report: Report
    place: int
    counts: Mapping[str, float]
    fractions: Mapping[str, Fraction]
    plain_mean: float
    balanced_accuracy: float
    rival: tuple[Label, float] | None
    averages: Averages
    constant: Constant
    thresholds: Table | None
    auc: Estimate | None

    @property
    def label(self) -> Label:
        return self.report.task.classes[self.place]
