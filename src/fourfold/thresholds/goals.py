"""What a threshold should achieve."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from fourfold.messages import InputError, listed
from fourfold.messages import thresholds as say
from fourfold.metrics.catalogue import find, lookup
from fourfold.metrics.kinds import CountMetric, ratio
from fourfold.results.estimate import Floats
from fourfold.summaries.confusion import Counts

NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_CONSTRAINT = re.compile(rf"(?P<name>[^<>=]+)(?P<sign>>=|<=)(?P<limit>{NUMBER})(?P<percent>%?)")
_LONGEST_GOAL = 200


@dataclass(frozen=True, slots=True)
class Goal:
    """A goal for the threshold, with how to pursue it.

    Parameters
    ----------
    text
        A count metric to optimise, such as ``"f1"``, or a constraint, such as ``"recall>=0.95"``.
    guarantee
        Meet the constraint on the population, not just these rows, with this confidence.
    smooth
        Choose from smoothed score distributions, which holds up better on new rows when these are few.
    """

    text: str
    guarantee: float | None = None
    smooth: bool = False


@dataclass(frozen=True, slots=True)
class Cost:
    """Choose the threshold with the lowest total cost.

    Parameters
    ----------
    fp, fn
        What a false positive and a false negative cost: a number, one number per row, or the name of a column.
    """

    fp: Any = 1.0
    fn: Any = 1.0

    @property
    def per_row(self) -> dict[str, Any]:
        """The costs that are columns, by role."""
        return {role: cost for role, cost in (("cost_fp", self.fp), ("cost_fn", self.fn)) if not isinstance(cost, Real)}


@dataclass(frozen=True, slots=True)
class Optimise:
    metric: CountMetric

    def merit(self, counts: Counts, slack: float) -> Floats:
        value = self.metric(counts)
        return value if self.metric.best == "high" else -value


@dataclass(frozen=True, slots=True)
class LeastCost:
    fp: float
    fn: float

    def total(self, counts: Counts) -> Floats:
        return self.fp * counts.fp + self.fn * counts.fn

    def merit(self, counts: Counts, slack: float) -> Floats:
        return -ratio(self.total(counts), self.fp * (counts.fp + counts.tn) + self.fn * (counts.tp + counts.fn))


@dataclass(frozen=True, slots=True)
class Constraint:
    """Keep a metric at least as good as `limit`; without a metric, flag at most that share of the rows."""

    metric: CountMetric | None
    limit: float

    @property
    def wants_recall(self) -> bool:
        return self.metric is not None and self.metric.won_by == "all"

    @property
    def sign(self) -> int:
        return 1 if self.metric is not None and self.metric.best == "high" else -1

    def value(self, counts: Counts) -> Floats:
        return ratio(counts.tp + counts.fp, counts.total) if self.metric is None else self.metric(counts)

    def merit(self, counts: Counts, slack: float) -> Floats:
        """What the constraint trades against, where it is met."""
        met = self.sign * (self.value(counts) - self.limit) >= -slack * abs(self.limit)
        return np.where(met, -counts.fp if self.wants_recall else counts.tp, np.nan)

    def tiebreak(self, counts: Counts) -> Floats:
        return counts.tp if self.wants_recall else -counts.fp


Rule = Optimise | LeastCost | Constraint


def split_constraint(text: str) -> tuple[str, str, float, bool] | None:
    """The name, sign and limit in text such as ``recall >= 95%``, and whether the limit was a percentage."""
    tight = "".join(text.replace("≥", ">=").replace("≤", "<=").split())
    match = _CONSTRAINT.fullmatch(tight) if len(tight) <= _LONGEST_GOAL else None
    if match is None:
        return None
    # Through Decimal, 7% is the same float as 0.07.
    limit = float(Decimal(repr(float(match["limit"]))) / 100) if match["percent"] else float(match["limit"])
    return match["name"], match["sign"], limit, bool(match["percent"])


def parse_goal(text: str, rows: float | None) -> tuple[str, Rule]:
    """A goal's standard spelling and its rule. `rows` is their number, or None when they are weighted."""
    if not re.search("[<>=≥≤%]", text):
        metric = _count_metric(text)
        if metric.won_by is not None:
            example = f"{metric.name}{'>=' if metric.best == 'high' else '<='}{_example_limit(metric)}"
            raise InputError(say.WON_TRIVIALLY[metric.won_by](name=metric.name, example=example))
        return metric.name, Optimise(metric)
    parts = split_constraint(text)
    if parts is None:
        raise InputError(say.BAD_GOAL(goal=listed([text])))
    name, sign, limit, percent = parts
    if name.casefold() == "flagged":
        return _flagged(text, sign, limit, percent, rows)
    metric = _count_metric(name)
    right_sign = ">=" if metric.best == "high" else "<="
    if sign != right_sign:
        raise InputError(say.WRONG_DIRECTION(goal=text, example=f"{metric.name}{right_sign}{limit:g}"))
    if not (metric.bounds[0] <= limit <= metric.bounds[1] and np.isfinite(limit)):
        raise InputError(
            say.LIMIT_OUT_OF_RANGE(goal=text, name=metric.name, low=metric.bounds[0], high=metric.bounds[1])
        )
    return f"{metric.name}{sign}{limit:.15g}", Constraint(metric, limit)


def _example_limit(metric: CountMetric) -> float:
    return (0.9 if metric.bounds[1] == 1 else 10) if metric.best == "high" else 0.1


def _count_metric(name: str) -> CountMetric:
    if find(name, "binary") is None and find(name, "multiclass") is None and find(name, "multilabel") is None:
        lookup(name, "binary")
    metric = find(name, "binary")
    if not isinstance(metric, CountMetric):
        raise InputError(say.NOT_A_GOAL(name=name))
    return metric


def _flagged(text: str, sign: str, limit: float, percent: bool, rows: float | None) -> tuple[str, Rule]:
    if sign != "<=" or limit < 0 or (limit > 1 if percent else not limit.is_integer()):
        raise InputError(say.BAD_FLAGGED(goal=text))
    if percent:
        return f"flagged<={limit * 100:.12g}%", Constraint(None, limit)
    if rows is None:
        raise InputError(say.FLAGGED_WITH_WEIGHTS(goal=text))
    return f"flagged<={limit:.0f}", Constraint(None, limit / rows)
