"""Judge requirements by one-sided bounds: pass, fail or inconclusive."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.api.curves import class_place
from fourfold.api.demands import Demand, Demands
from fourfold.api.findings import Findings
from fourfold.inference.bounds import normal_quantile
from fourfold.inference.measure import quietly, require_inputs
from fourfold.inference.spread import within
from fourfold.messages import InputError, Message, listed
from fourfold.messages import gate as say
from fourfold.metrics.catalogue import find, lookup
from fourfold.metrics.kinds import CountMetric, Metric, RankMetric
from fourfold.results.estimate import Estimate, Estimates
from fourfold.results.figures import figure, level_text
from fourfold.results.report import Reading
from fourfold.results.requirement import Requirement, Verdict
from fourfold.results.table import label_column

# "Would probably settle it" means with this chance, if the value holds.
_POWER = 0.8
_MOST_ROWS = 1e12

# Given a requirement, its metric and a two-sided level: the values to judge, one for each group or class it covers.
Measure = Callable[[Demand, Metric, float], Estimates]


def is_tuned(findings: Findings, metric: Metric) -> bool:
    return metric.needs == "labels" and findings.choice is not None and bool(findings.choice.tunings)


def class_places(findings: Findings, demand: Demand) -> list[int]:
    every = list(range(len(findings.task.classes)))
    return every if demand.label is None else [class_place(findings, demand.label)]


def measure_of(findings: Findings) -> Measure:
    """One model's own values. Where a threshold was tuned, they are those to expect on new rows."""

    @quietly
    def measure(demand: Demand, metric: Metric, level: float) -> Estimates:
        options = findings.options
        # Wilson's interval is right on average, but one side alone can be too lax. Clopper and Pearson's cannot.
        exact = metric.needs == "labels" or options.settings.intervals == "classic"
        settings = replace(options.settings, intervals="classic" if exact else "auto", level=level)
        again = Findings(findings.summaries, findings.choice, replace(options, settings=settings))
        here = judged = again.overall.measure(metric, per_class=demand.by_class)
        if is_tuned(findings, metric):
            if (expected := again.expected(metric, per_class=demand.by_class)) is None:
                raise InputError(say.NO_EXPECTED_VALUE(name=metric.name))
            judged = expected
        if demand.scope != "group":
            return judged.take(class_places(findings, demand)) if demand.by_class else judged
        assert again.grouped is not None
        groups = again.grouped.measure(metric)
        return groups if judged is here else _shifted(groups, judged.value - here.value, metric)

    return measure


def _shifted(groups: Estimates, shift: Any, metric: Metric) -> Estimates:
    """Tuning flatters each group about as much as it flatters them all."""
    own, value = groups.interval, np.clip(groups.value + shift, *metric.bounds)
    assert own is not None
    interval = within(value, own.low + shift, own.high + shift, own.se, metric.bounds, f"{own.method}+cross-fit")
    return replace(groups, value=value, interval=interval)


@dataclass(frozen=True, slots=True)
class Judge:
    """Judges one model. In a comparison it has a name, and `difference` measures it against the `baseline`."""

    findings: Findings
    reading: Reading
    model: str | None = None
    difference: Measure | None = None
    baseline: Findings | None = None

    def __call__(self, demands: Demands) -> tuple[Requirement, ...]:
        metrics = [self._metric(demand) for demand in demands.each]
        limits = {(metric.name, one.delta, one.sign) for one, metric in zip(demands.each, metrics, strict=True)}
        for demand, metric in zip(demands.each, metrics, strict=True):
            better = {"high": 1, "low": -1, None: demand.sign}[metric.best]
            if (metric.name, demand.delta, better) not in limits:
                raise InputError(say.WRONG_DIRECTION(require=listed([demand.text]), sign=">=" if better > 0 else "<="))
        allowed = demands.inconclusive == "pass"
        return tuple(self._judged(one, metric, allowed) for one, metric in zip(demands.each, metrics, strict=True))

    def _metric(self, demand: Demand) -> Metric:
        findings, quoted = self.findings, listed([demand.text])
        if demand.scope == "group" and findings.summaries.groups is None:
            raise InputError(say.NEEDS_GROUPS(require=quoted))
        if demand.by_class:
            metric = find(demand.metric, "binary") or lookup(demand.metric, findings.task.kind)
            if not isinstance(metric, CountMetric if findings.task.kind == "binary" else CountMetric | RankMetric):
                raise InputError(say.NOT_PER_CLASS(name=metric.name, require=quoted))
            require_inputs(metric, findings.summary)
        else:
            metric = findings.metric(demand.metric)
        low, high = metric.bounds
        low, high = (low - high, high - low) if demand.delta else (low, high)
        if not (low <= demand.limit <= high and math.isfinite(demand.limit)):
            raise InputError(say.OUT_OF_RANGE(require=quoted, low=low, high=high))
        return metric

    def _judged(self, demand: Demand, metric: Metric, allowed: bool) -> Requirement:
        level = self.findings.options.settings.level
        estimates = self._bounded(demand, metric, level)
        assert estimates.interval is not None
        bounds = (estimates.interval.low, estimates.interval.high)[:: demand.sign]
        # How far each lies on the right side of the limit.
        near, far, gap = (demand.sign * (side - demand.limit) for side in (*bounds, estimates.value))
        failed = (far < 0) | np.isnan(gap)
        passed = (near > 0 if demand.strict else near >= 0) & ~failed
        worst = int(np.lexsort((np.nan_to_num(gap, nan=np.inf), passed, ~failed))[0])
        verdict: Verdict = "fail" if failed.any() else "pass" if passed.all() else "inconclusive"
        tuned = is_tuned(self.findings, metric) or bool(
            demand.delta and self.baseline and is_tuned(self.baseline, metric)
        )
        detail, needed, name = _detail(estimates[worst], demand, verdict, tuned, level), None, None
        if verdict == "inconclusive" and estimates[worst].low is not None:
            needed = _rows_needed(self.reading.rows, near[~passed], far[~passed], gap[~passed], level)
            detail = say.THEN(first=detail, second=say.TOO_CLOSE() if needed is None else say.ROWS_NEEDED(rows=needed))
        if demand.scope is not None:
            name = tuple(key[worst] for key in self._keys(demand).values())
            which = say.WORST[demand.scope](passed=int(passed.sum()), count=len(passed), name=listed(name))
            detail = say.THEN(first=which, second=detail)
        if demand.scope == "group" and self.reading.dropped:
            detail = say.THEN(first=detail, second=say.GROUPS_AFTER_DROP(count=self.reading.dropped))
        let_through = verdict == "pass" or (verdict == "inconclusive" and allowed)
        return Requirement(
            demand.text, verdict, let_through, estimates[worst], demand.limit, detail, needed, self.model, name
        )

    def _bounded(self, demand: Demand, metric: Metric, level: float) -> Estimates:
        measure = self.difference if demand.delta and self.difference else measure_of(self.findings)
        estimates = measure(demand, metric, 2 * level - 1)
        if (count := len(estimates.value)) == 1:
            return estimates
        # All must pass, so passing needs no allowance for their number. Any may fail, so failing does (Bonferroni).
        own, wide = estimates.interval, measure(demand, metric, 1 - 2 * (1 - level) / count).interval
        assert own is not None and wide is not None
        return replace(
            estimates, interval=replace(own, high=wide.high) if demand.sign > 0 else replace(own, low=wide.low)
        )

    def _keys(self, demand: Demand) -> Mapping[str, NDArray[np.object_]]:
        groups = self.findings.summaries.groups
        if demand.scope == "group" and groups is not None:
            return groups.keys
        return {"class": label_column(self.findings.task.classes)}


def _detail(estimate: Estimate, demand: Demand, verdict: Verdict, tuned: bool, level: float) -> Message:
    if math.isnan(estimate):
        return say.UNDEFINED(reason=estimate.why)
    value = (say.EXPECTED if tuned else say.VALUE)(value=figure(estimate, demand.limit))
    if estimate.low is None or estimate.high is None:
        return say.NO_BOUNDS(value=value, reason=estimate.why)
    from_below = (verdict == "pass") == (demand.sign > 0)
    text = say.BETWEEN if verdict == "inconclusive" else say.AT_LEAST if from_below else say.AT_MOST
    low, high = figure(estimate.low, demand.limit), figure(estimate.high, demand.limit)
    return text(value=value, low=low, high=high, level=level_text(level))


@quietly
def _rows_needed(rows: int, near: Any, far: Any, gap: Any, level: float) -> int | None:
    """Bounds close in as the root of the rows. One clear failure settles it, while a pass needs every value."""
    growth = (np.where(gap > 0, gap - near, far - gap) / gap) ** 2
    growth = np.nanmin(growth[gap < 0], initial=np.inf) if (gap < 0).any() else growth.max()
    needed = rows * growth * (1 + normal_quantile(_POWER) / np.float64(normal_quantile(level))) ** 2
    if not needed < _MOST_ROWS:
        return None
    unit = 10 ** max(int(math.log10(needed)) - 1, 0)
    return math.ceil(needed / unit) * unit
