"""From what the caller asked for to the thresholds that are used."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from fourfold.inference.measure import quietly
from fourfold.messages import InputError, listed
from fourfold.messages import thresholds as say
from fourfold.parallel import lazy
from fourfold.results.estimate import Floats
from fourfold.results.report import Costs, Threshold
from fourfold.summaries.confusion import Counts
from fourfold.summaries.curve import Curve, curve
from fourfold.summaries.sorting import rank
from fourfold.summaries.summary import Summaries, Summary
from fourfold.thresholds import crossfit
from fourfold.thresholds.goals import NUMBER, Constraint, Cost, Goal, LeastCost, Optimise, Rule, parse_goal
from fourfold.thresholds.guarantee import guaranteed
from fourfold.thresholds.search import best_thresholds
from fourfold.thresholds.smoothing import Smoother

Request = float | tuple[float, ...] | Goal | Cost
_DEFAULTS: dict[str, Request] = {"probability": 0.5, "logit": 0.0, "other": Goal("youden")}


def as_request(given: Any) -> Request | None:
    """Check the form of a `threshold` argument, before any row is read."""
    if given is None or isinstance(given, Cost):
        return given
    if isinstance(given, Threshold):
        return given.value
    if isinstance(given, list | tuple | np.ndarray) and np.ndim(given) == 1 and all(map(_is_number, given)):
        return tuple(map(float, given))
    if isinstance(given, str):
        number = re.fullmatch(rf"{NUMBER}|[-+]?inf(inity)?", given.strip(), re.IGNORECASE | re.ASCII)
        given = float(given) if number else Goal(given)
    if isinstance(given, Goal) and isinstance(given.text, str):
        parse_goal(given.text, 1)
        if given.guarantee is not None and not (isinstance(given.guarantee, Real) and 0.5 <= given.guarantee < 1):
            raise InputError(say.BAD_GUARANTEE(value=listed([given.guarantee])))
        if given.guarantee is not None and given.smooth:
            raise InputError(say.GUARANTEE_ASSUMES["smooth"]())
        return given
    if not _is_number(given):
        raise InputError(say.BAD_GOAL(goal=listed([given])))
    return float(given)


def _is_number(given: Any) -> bool:
    return isinstance(given, Real) and not isinstance(given, bool) and not math.isnan(given)


class Tuning:
    """One score column's threshold, chosen by a goal or by costs."""

    @quietly
    def __init__(self, summary: Summary, column: int, request: Goal | Cost, prices: Mapping[str, Floats], seed: int):
        self.summary, self.column, self.seed = summary, column, seed
        self.ranking = searched = summary.rankings[column]
        self.smooth = isinstance(request, Goal) and request.smooth
        self.price: Floats | None = None
        self.rule: Rule
        self.limit: float | None = None
        fixed = None
        if isinstance(request, Cost):
            self.goal, self.rule = "cost", self._costs(request, prices)
            if self.price is not None and (scored := summary.scored) is not None:
                searched = rank(scored.columns[column], scored.side(column), scored.units.scaled(self.price))
        else:
            rows = None if searched.weighted else float(np.sum(searched.totals))
            self.goal, self.rule = parse_goal(request.text, rows)
            self.limit = self.rule.limit if isinstance(self.rule, Constraint) else None
            if request.guarantee is not None:
                self._require_plain_sample()
                self.rule, fixed = guaranteed(self.rule, searched, request.guarantee, self.goal)
        self.searched = searched
        if isinstance(self.rule, Optimise) and not searched.totals.pos[0] and summary.task.kind == "multilabel":
            fixed = math.inf  # One label without positives should not stop the others from being tuned.
        elif isinstance(self.rule, Optimise) and not searched.totals.pos[0]:
            raise InputError(say.GOAL_UNDEFINED(goal=self.goal))
        self.ties = [fixed] if fixed is not None else best_thresholds(self.rule, searched, self.goal)[0].tolist()
        if self.smooth:
            table = curve(self.ranking, crossfit.POINTS)
            self.ties = self._chooser(table).thresholds(np.diff(table.tp)[None], np.diff(table.fp)[None]).tolist()
        self.value: float = self.ranking.cast(self.ties[0])

    def _costs(self, cost: Cost, prices: Mapping[str, Floats]) -> LeastCost:
        amounts = []
        for name, given in (("cost_fp", cost.fp), ("cost_fn", cost.fn)):
            if isinstance(given, Real) and not 0 < given < 1e100:  # type: ignore[operator]
                raise InputError(say.BAD_COST(value=given))
            if not isinstance(given, Real) and name not in prices:
                raise InputError(say.COSTS_NOT_KEPT())
            amounts.append(float(given) if isinstance(given, Real) else prices[name])
        if all(isinstance(amount, float) for amount in amounts):
            return LeastCost(*amounts)  # type: ignore[arg-type]
        assert self.summary.scored is not None
        self.price = np.where(self.summary.scored.side(self.column), amounts[1], amounts[0])
        return LeastCost(1, 1)

    def _require_plain_sample(self) -> None:
        ranking, scored = self.ranking, self.summary.scored
        if scored is not None and scored.units.cluster is not None:
            raise InputError(say.GUARANTEE_ASSUMES["cluster"]())
        if ranking.weighted:
            raise InputError(say.GUARANTEE_ASSUMES["weight"]())

    def _chooser(self, table: Curve) -> crossfit.Chooser:
        smoother = Smoother(table.threshold[1:], self.ranking.scale) if self.smooth else None
        return crossfit.Chooser(self.rule, table, smoother, self.ranking.sizes)

    @lazy
    def chooser(self) -> crossfit.Chooser:
        """Makes the same choice from any part of the rows, on a table that holds the chosen threshold."""
        return self._chooser(curve(self.ranking, crossfit.POINTS, () if self.smooth else (self.value,)))

    def _deals(self) -> Iterator[Floats]:
        table, scored = self.chooser.table, self.summary.scored
        repeats = crossfit.repeats(float(self.ranking.fewest[0]), self.smooth)
        if scored is None or (scored.units.cluster is None and self.price is None):
            return crossfit.deal_table(table, repeats, self.seed)
        prices = [None] if self.price is None else [None, self.price]
        score, side = scored.columns[self.column], scored.side(self.column)
        return crossfit.deal_rows(table, score, side, scored.units, prices, repeats, self.seed)

    @lazy
    @quietly
    def held_out(self) -> list[Counts]:
        """The cross-fitted counts, and with costs per row the same in money."""
        return crossfit.held_out(self.chooser, self._deals())

    def costs(self) -> Costs | None:
        rule, (positives, negatives) = self.rule, self.searched.totals
        if not isinstance(rule, LeastCost):
            return None
        total, expected = (
            float(rule.total(counts)[0]) for counts in (self.searched.cut(self.value)[0], self.held_out[-1])
        )
        return Costs(total, float(rule.fp * negatives[0]), float(rule.fn * positives[0]), expected)


@dataclass(frozen=True, slots=True)
class Choice:
    """One threshold for each score column, and the tunings that chose them unless they are fixed."""

    request: Request
    values: tuple[float, ...]
    tunings: tuple[Tuning, ...] = ()
    default: bool = False


def choose(request: Request | None, summaries: Summaries, seed: int) -> Choice | None:
    """The thresholds to use, or None where the matrix comes from given predictions or the top class."""
    summary, task = summaries.overall, summaries.overall.task
    if request is None and (summary.predicted is not None or task.kind == "multiclass"):
        return None
    if summary.ranking is None and summary.scored is None:
        raise InputError(say.THRESHOLD_NEEDS_SCORES())
    if task.kind == "multiclass":
        raise InputError(say.THRESHOLD_NEEDS_POSITIVE())
    default, columns = request is None, 1 if task.kind == "binary" else len(task.classes)
    request = _DEFAULTS[summary.scale or "other"] if request is None else request
    if isinstance(request, float | tuple):
        values = request if isinstance(request, tuple) else (request,) * columns
        if len(values) != columns:
            raise InputError(say.THRESHOLDS_AND_COLUMNS(given=len(values), columns=columns))
        if summaries.from_logits and not all(0 < value <= 1 or value == math.inf for value in values):
            raise InputError(say.THRESHOLD_AFTER_LINK())
        return Choice(request if columns > 1 else values[0], values, default=default)
    tunings = []
    for column in range(columns):
        try:
            tunings.append(Tuning(summary, column, request, summaries.costs or {}, seed))
        except InputError as error:
            problem = (
                error.message if columns == 1 else say.FOR_CLASS(label=task.classes[column], problem=error.message)
            )
            raise InputError(say.NO_DEFAULT(problem=problem) if default else problem) from None
    return Choice(request, tuple(tuning.value for tuning in tunings), tuple(tunings), default)
