"""The kinds of metric, and the registry that their definitions fill."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from fourfold.messages.metrics import Words
from fourfold.results.estimate import Floats
from fourfold.results.report import Kind
from fourfold.summaries.confusion import Confusion, Counts
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.steps import Sides, Steps
from fourfold.summaries.summary import Scored

EVERY_TASK: tuple[Kind, ...] = ("binary", "multiclass", "multilabel")


def ratio(top: Any, bottom: Any) -> Floats:
    """``top / bottom``, and NaN where `bottom` is 0."""
    return top / np.where(bottom == 0, np.nan, bottom)


@dataclass(frozen=True, kw_only=True)
class Metric:
    """The facts that every metric has. `best` is None where neither high nor low is better."""

    name: str
    words: Words
    best: Literal["high", "low"] | None = "high"
    bounds: tuple[float, float] = (0, 1)
    aliases: tuple[str, ...] = ()
    tasks: tuple[Kind, ...] = ("binary",)
    needs: Literal["labels", "scores", "probabilities"] = "labels"


@dataclass(frozen=True, kw_only=True)
class CountMetric(Metric):
    """One formula over the four counts. It serves any threshold, class, group or resample.

    Attributes
    ----------
    rate
        The counts that are hits and those that are misses, if the metric rises or falls with their ratio alone.
    won_by
        Whether flagging everything, or nearly nothing, would win it. Such a metric is a constraint, not a goal.
    zero_in_averages
        Whether averages count an undefined value as 0.
    """

    formula: Callable[[Counts], Floats]
    rate: tuple[tuple[int, ...], tuple[int, ...]] | None = None
    won_by: Literal["all", "none"] | None = None
    zero_in_averages: bool = False

    def __call__(self, counts: Counts) -> Floats:
        return self.formula(counts)


@dataclass(frozen=True, kw_only=True)
class SummedMetric(Metric):
    """A metric of the whole matrix: ``finish`` applied to the sums over classes of ``terms``.

    `biased` marks a mean over classes, whose small-sample bias does not shrink as classes are added. `unknown` gives
    the share of such a mean that rests on undefined values counted as 0.
    """

    terms: Callable[[Counts], tuple[Floats, ...]]
    finish: Callable[..., Floats]
    biased: bool = False
    unknown: Callable[[Counts], Floats] | None = None

    def __call__(self, counts: Counts) -> Floats:
        """The value, where the last axis of `counts` is the classes."""
        return self.finish(*(term.sum(axis=-1) for term in self.terms(counts)))


@dataclass(frozen=True, kw_only=True)
class OutcomeMean(Metric):
    """The mean over rows of a number that each row's predicted labels earn."""

    per_unit: Callable[[Confusion], Floats]


@dataclass(frozen=True, slots=True)
class RowFit:
    """A value per group, and on request each unit's influence: how the value moves per unit of weight added there."""

    value: Floats
    influence: Callable[[], Floats]
    bias: Any = 0.0


@dataclass(frozen=True, kw_only=True)
class CellMetric(Metric):
    """A metric that depends on which class was taken for which."""

    fit: Callable[[Confusion], RowFit]


@dataclass(frozen=True, slots=True)
class Fit:
    """A value per group, and on request a function that gives the influence of a row of each side at each score.

    `bias` gives how far the value is expected to overshoot, for metrics that reward noise.
    """

    value: Floats
    influence: Callable[[], Callable[[Steps], Sides]]
    bias: Callable[[], Floats] | None = None


@dataclass(frozen=True, kw_only=True)
class RankMetric(Metric):
    """A fold over the ranking of one score. `shape` names the family of its interval.

    `by_runs` says that its value and influence are the same when negatives that no positive separates are tied.
    """

    fit: Callable[[Ranking], Fit]
    by_runs: bool = False
    shape: Literal["auc", "share", "loss", "normal"] = "share"
    needs: Literal["labels", "scores", "probabilities"] = "scores"


@dataclass(frozen=True, kw_only=True)
class PointMetric(RankMetric):
    """A rate of one side, at the threshold that flags `share` of the `fixed` one: 0 for positives, 1 for negatives.

    `at` gives, for a ranking, the value at each of several other shares.
    """

    fixed: int
    share: float
    at: Callable[[Ranking, Sequence[Floats]], Floats]


@dataclass(frozen=True, kw_only=True)
class RankAverage(Metric):
    """A `RankMetric` over several score columns: each against the rest, all pooled, or each pair of classes."""

    base: RankMetric
    how: Literal["macro", "weighted", "micro", "ovo", "top"]


@dataclass(frozen=True, kw_only=True)
class ScoreMean(Metric):
    """The mean over rows of a number that each row's several scores earn."""

    per_row: Callable[[Scored], NDArray[Any]]
    shape: Literal["share", "loss"] = "share"
    needs: Literal["labels", "scores", "probabilities"] = "scores"


M = TypeVar("M", bound=Metric)

# A name may have one definition for binary tasks and another for many classes.
REGISTERED: list[Metric] = []
# Metrics with a number in their name: the pattern, an example of it, and what builds the definition.
FAMILIES: list[tuple[str, str, Callable[[str], Metric | None]]] = []


def register(metric: M) -> M:
    REGISTERED.append(metric)
    return metric


def count_metric(words: Words, **facts: Any) -> Callable[[Callable[[Counts], Floats]], CountMetric]:
    """Register a formula over the four counts. It then works in goals, averages, intervals, groups and comparisons."""
    return lambda formula: register(CountMetric(name=formula.__name__, words=words, formula=formula, **facts))


def rank_metric(words: Words, **facts: Any) -> Callable[[Callable[[Ranking], Fit]], RankMetric]:
    return lambda fit: register(RankMetric(name=fit.__name__, words=words, fit=fit, **facts))


def family(pattern: str, example: str) -> Callable[[Callable[[str], M | None]], Callable[[str], M | None]]:
    """Register metrics named by `pattern`, where ``#`` is a number. The builder gives None for one out of range."""

    def add(build: Callable[[str], M | None]) -> Callable[[str], M | None]:
        FAMILIES.append((pattern, example, build))
        return build

    return add
