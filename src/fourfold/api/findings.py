"""The numbers of one evaluation, computed when first asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.api.options import Options
from fourfold.inference import tuned
from fourfold.inference.measure import Measurer, require_inputs
from fourfold.metrics.catalogue import FROM_ONE_SCORE, PER_CLASS, lookup, reported
from fourfold.metrics.kinds import CountMetric, Metric, RankAverage
from fourfold.parallel import lazy
from fourfold.results.estimate import Estimate, Estimates
from fourfold.results.matrix import Matrix
from fourfold.results.report import Breakdown, Threshold
from fourfold.results.table import label_column
from fourfold.summaries.confusion import Counts
from fourfold.summaries.summary import Summaries
from fourfold.summaries.tally import combine
from fourfold.thresholds.choice import Choice
from fourfold.thresholds.goals import Constraint, Goal, Optimise
from fourfold.thresholds.search import shortest_texts


class Findings:
    """Summaries at one choice of thresholds. `like` is the same at another, whose score metrics are reused."""

    def __init__(self, summaries: Summaries, choice: Choice | None, options: Options, like: Findings | None = None):
        self.summaries, self.choice, self.options = summaries, choice, options
        self.summary, self.task = summaries.overall, summaries.overall.task
        thresholds, settings = None if choice is None else choice.values, options.settings
        self.overall: Measurer = like.overall.at(thresholds) if like else Measurer(self.summary, thresholds, settings)
        self.grouped: Measurer | None = None
        if like and like.grouped:
            self.grouped = like.grouped.at(thresholds)
        elif summaries.groups is not None:
            # Closed forms keep thousands of groups quick.
            closed = replace(settings, intervals="auto") if settings.intervals == "bootstrap" else settings
            self.grouped = Measurer(summaries.groups.summary, thresholds, closed)
        for name in options.metrics:
            self.metric(name)

    def metric(self, name: str) -> Metric:
        metric = lookup(name, self.task.kind)
        require_inputs(metric, self.summary)
        return metric

    @property
    def asked(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.metric(name).name for name in self.options.metrics))

    @property
    def metrics(self) -> list[Metric]:
        """Those always reported, the goal's, and those asked for."""
        rule = self.choice.tunings[0].rule if self.choice and self.choice.tunings else None
        goal = [rule.metric.name] if isinstance(rule, Optimise | Constraint) and rule.metric else []
        goal = goal if self.task.kind == "binary" else [f"{name}_macro" for name in goal]
        found = map(self.metric, (*reported(self.task.kind, self.summary.scale), *goal, *self.options.metrics))
        return list({metric.name: metric for metric in found}.values())

    @lazy
    def held_out(self) -> Counts | None:
        """The cross-fitted counts by class, where a goal chose the threshold."""
        if self.choice is None or not self.choice.tunings:
            return None
        return tuned.by_class([tuning.held_out[0] for tuning in self.choice.tunings], self.task.positive_index)

    def expected(self, metric: Metric, *, per_class: bool = False) -> Estimates | None:
        if metric.needs != "labels" or self.held_out is None:
            return None
        return tuned.expected(metric, self.overall, self.held_out, per_class=per_class)

    def estimates(self, metric: Metric, *, per_class: bool = False) -> Estimates:
        here = self.overall.measure(metric, per_class=per_class)
        return here if here.interval is None else tuned.reaching(here, self.expected(metric, per_class=per_class))

    def value(self, name: str) -> float:
        return float(self.overall.measure(self.metric(name), interval=False).value[0])

    def numbers(self, amounts: NDArray[Any]) -> NDArray[Any]:
        """Counts as integers, unless they are sums of weights."""
        return amounts if self.overall.confusion.units.weight is not None else amounts.astype(np.int64)

    def _named(self, counts: Counts) -> dict[str, NDArray[Any]]:
        return {name: self.numbers(count) for name, count in counts._asdict().items()}

    @property
    def counts(self) -> dict[str, float] | None:
        if self.task.kind != "binary":
            return None
        return {name: count.item() for name, count in self._named(self.overall.counts).items()}

    @lazy
    def matrix(self) -> Matrix | None:
        confusion, size = self.overall.confusion, len(self.task.classes)
        if confusion.truth is None or confusion.pred is None:
            return None
        blanks_last = np.where(confusion.pred < 0, size, confusion.pred)
        (truth, pred), (mass,) = combine([confusion.truth, blanks_last], [size, size + 1], [confusion.units.mass])
        return Matrix(self.task.classes, truth, np.where(pred == size, -1, pred), self.numbers(mass))

    @property
    def class_metrics(self) -> list[Metric]:
        """What is reported for each class: the usual metrics, and those behind any average asked for."""
        names = [*PER_CLASS, *(FROM_ONE_SCORE if self.task.kind != "binary" and self.summary.scored else ())]
        for metric in self.metrics:
            stem, _, how = metric.name.rpartition("_")
            if isinstance(metric, CountMetric):
                names.append(metric.name)
            elif how in ("macro", "weighted") or (isinstance(metric, RankAverage) and how == "ovo"):
                names.append(stem)
        return [lookup(name, "binary") for name in dict.fromkeys(names)]

    @lazy
    def per_class(self) -> Breakdown:
        counts = self.overall.confusion.counts.pick(0)
        metrics = {metric.name: self.estimates(metric, per_class=True) for metric in self.class_metrics}
        keys = {"class": label_column(self.task.classes)}
        return Breakdown(keys, self.numbers(counts.tp + counts.fn), self._named(counts), metrics)

    @lazy
    def groups(self) -> Breakdown | None:
        """Worst first, by F1. Groups where it is undefined come last."""
        grouped, groups = self.grouped, self.summaries.groups
        if grouped is None or groups is None:
            return None
        metrics = {metric.name: grouped.measure(metric) for metric in self.metrics}
        binary = self.task.kind == "binary"
        order = np.argsort(metrics["f1" if binary else "f1_macro"].value, kind="stable")
        return Breakdown(
            {name: keys[order] for name, keys in groups.keys.items()},
            groups.rows[order],
            self._named(grouped.counts.pick(order)) if binary else {},
            {name: estimates.take(order) for name, estimates in metrics.items()},
        )

    @lazy
    def threshold(self) -> Threshold | None:
        choice = self.choice
        if choice is None:
            return None
        if not choice.tunings:
            several = isinstance(choice.request, tuple)
            text = ", ".join(repr(value).removesuffix(".0") for value in choice.values[: None if several else 1])
            return Threshold(choice.values if several else choice.values[0], text, default=choice.default)
        first, binary = choice.tunings[0], self.task.kind == "binary"
        goal = choice.request if isinstance(choice.request, Goal) else Goal("cost")
        return Threshold(
            value=first.value if binary else choice.values,
            text=", ".join(shortest_texts([tuning.value], tuning.ranking)[0] for tuning in choice.tunings),
            goal=first.goal,
            ties=tuple(reversed(first.ties)) if binary else (),
            expected=self._expected_values(self.metrics),
            default=choice.default,
            guarantee=goal.guarantee,
            smooth=goal.smooth,
            cost=first.costs() if binary else None,
            limit=first.limit,
            tie_texts=tuple(shortest_texts(first.ties[:-4:-1], first.ranking)) if len(first.ties) > 1 else (),
        )

    def _expected_values(self, metrics: Sequence[Metric]) -> dict[str, Estimate]:
        return {metric.name: found[0] for metric in metrics if (found := self.expected(metric)) is not None}
