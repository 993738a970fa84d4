"""One model against the baseline: the paired contrast of any metric, and the rows that changed."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.api.demands import Demand
from fourfold.api.evaluation import Evaluation
from fourfold.api.gate import class_places, is_tuned
from fourfold.api.kept import Kept
from fourfold.inference.measure import Measurer, estimates_of, quietly, require_inputs
from fourfold.inference.paired import Contrast
from fourfold.inference.paired_bootstrap import resampled_difference
from fourfold.inference.paired_labels import Pair, joint_table, label_contrast
from fourfold.inference.paired_scores import Ranked, score_contrast
from fourfold.messages import InputError
from fourfold.messages import gate as say
from fourfold.metrics.kinds import CountMetric, Metric, SummedMetric
from fourfold.parallel import lazy
from fourfold.results.comparison import Changes, stacked
from fourfold.results.estimate import Estimates, Floats, Interval
from fourfold.results.table import Table, label_column
from fourfold.summaries.summary import group_rows, units_of
from fourfold.summaries.units import Units
from fourfold.thresholds.paired import Resamples, Retuned, after_tuning

_EXAMPLES = 50


@dataclass(frozen=True)
class Contender:
    """One model of a comparison."""

    name: str
    kept: Kept
    evaluation: Evaluation

    @lazy
    def predicted(self) -> NDArray[Any]:
        return self.kept.predicted(self.evaluation.findings.choice)

    @lazy
    def grouped_units(self) -> Units:
        rows = self.kept.rows
        group, keys = group_rows(rows.by, len(rows.task.classes))
        return replace(units_of(rows), group=group, groups=len(next(iter(keys.values()))))

    @lazy
    def ranked_in_groups(self) -> Ranked:
        return Ranked(replace(self.kept.scored, units=self.grouped_units))

    @lazy
    def by_row(self) -> Measurer:
        """Its metrics over the rows, not their table of scores, so that all models meet the same resamples."""
        findings = self.evaluation.findings
        if findings.summary.scored is not None:
            return findings.overall
        return Measurer(replace(findings.summary, scored=self.kept.scored), None, findings.options.settings)

    @lazy
    def retuned(self) -> Retuned:
        """Its counts in resamples of the rows. These depend on the seed alone, so all models meet the same."""
        findings, rows = self.evaluation.findings, self.kept.rows
        resamples = Resamples.of(units_of(rows), findings.options.settings.seed, findings.summary.restated)
        if findings.choice is None or not findings.choice.tunings:
            return resamples.fixed(rows.task, rows.truth, self.predicted)
        return resamples.tuned(findings.choice.tunings, self.kept.scored)


@dataclass(frozen=True)
class Duel:
    baseline: Contender
    model: Contender
    _contrasts: dict[tuple[str, bool, int | None], Contrast] = field(default_factory=dict)
    _tables: dict[bool, Pair] = field(default_factory=dict)

    @property
    def both(self) -> tuple[Contender, Contender]:
        return self.baseline, self.model

    def is_tuned(self, metric: Metric) -> bool:
        return any(is_tuned(one.evaluation.findings, metric) for one in self.both)

    def can_compare(self, metric: Metric) -> bool:
        """Whether both have the metric and, where their thresholds were tuned, a value to expect."""
        honest = not self.is_tuned(metric) or isinstance(metric, CountMetric | SummedMetric)
        return honest and all(metric.name in one.evaluation for one in self.both)

    def contrast(self, metric: Metric, *, grouped: bool = False, place: int | None = None) -> Contrast:
        """Over all rows or in each group. With `place`, the metric of that class against the rest."""
        key = metric.name, grouped, place
        if key not in self._contrasts:
            self._contrasts[key] = self._contrast(metric, grouped, place)
        return self._contrasts[key]

    def _table(self, grouped: bool) -> Pair:
        if grouped not in self._tables:
            rows = self.baseline.kept.rows
            units = self.baseline.grouped_units if grouped else units_of(rows)
            self._tables[grouped] = joint_table(
                rows.task, rows.truth, self.baseline.predicted, self.model.predicted, units
            )
        return self._tables[grouped]

    @quietly
    def _contrast(self, metric: Metric, grouped: bool, place: int | None) -> Contrast:
        findings = self.model.evaluation.findings
        restated, settings = findings.summary.restated and not grouped, findings.options.settings
        if metric.needs != "labels":
            for one in self.both:
                require_inputs(metric, one.evaluation.findings.summary)
            first, second = (one.ranked_in_groups if grouped else one.kept.ranked for one in self.both)
            return score_contrast(metric, (first, second), place or 0, restated, settings)
        place = findings.task.positive_index if place is None else place
        here = label_contrast(metric, self._table(grouped), place, restated, settings)
        if not self.is_tuned(metric):
            return here
        if not isinstance(metric, CountMetric | SummedMetric):
            raise InputError(say.NO_EXPECTED_VALUE(name=metric.name))
        part = (slice(None), place) if isinstance(metric, CountMetric) else slice(None)
        values = [Retuned(*(metric(counts.pick(part)) for counts in one.retuned)) for one in self.both]
        tuned = [is_tuned(one.evaluation.findings, metric) for one in self.both]
        goals = {one.goal for one in findings.choice.tunings} if findings.choice else set()
        goal = metric.name.removesuffix("_macro") in goals
        return after_tuning(here, metric, values, tuned, goal=goal, grouped=grouped)

    def tested(self, metric: Metric, *, grouped: bool) -> tuple[Interval | None, Floats]:
        """The interval and the p-value of the kind asked for. Groups and tuned thresholds have only one kind."""
        findings, contrast = self.model.evaluation.findings, self.contrast(metric, grouped=grouped)
        settings = findings.options.settings
        if settings.intervals == "none":
            return None, np.full_like(contrast.value, np.nan)
        if settings.intervals != "bootstrap" or grouped or self.is_tuned(metric):
            return contrast.interval(settings.level), contrast.p()
        pair = self._table(False) if metric.needs == "labels" else tuple(one.by_row for one in self.both)
        return resampled_difference(metric, pair, findings.task.positive_index, findings.summary.restated, settings)

    def measure(self, demand: Demand, metric: Metric, level: float) -> Estimates:
        """The differences that a requirement covers."""
        places = class_places(self.model.evaluation.findings, demand) if demand.by_class else [None]
        contrasts = [self.contrast(metric, grouped=demand.scope == "group", place=place) for place in places]
        limits = [contrast.cautious().interval(level) for contrast in contrasts]
        low, high, se = (np.concatenate([getattr(part, name) for part in limits]) for name in ("low", "high", "se"))
        value = np.concatenate([contrast.value for contrast in contrasts])
        return estimates_of(metric, value, Interval(low, high, se, limits[0].method))

    @lazy
    def _changed(self) -> dict[str, NDArray[np.intp]]:
        before, after = (one.kept.wrong(one.predicted) for one in self.both)
        return {"broken": np.flatnonzero(after & ~before), "fixed": np.flatnonzero(before & ~after)}

    def changed_rows(self, most: int | None = None) -> Table:
        """The broken rows, then the fixed ones, with at `most` so many of each."""
        parts = []
        for change, entries in self._changed.items():
            entries = entries[:most]
            columns = {**self.model.kept.named(entries), "change": label_column([change] * len(entries))}
            for role, one in zip(("baseline", "model"), self.both, strict=True):
                columns[f"{role}_pred"] = one.kept.labels(one.predicted[entries])
                if (score := one.kept.rows.score) is not None and score.ndim == 1:
                    columns[f"{role}_score"] = score[entries].astype(np.float64)
            parts.append(columns)
        return stacked(parts)

    @lazy
    def changes(self) -> Changes:
        rows = self.model.kept.rows
        count, classes = rows.count, rows.task.classes

        def counted(entries: Any) -> int:
            return len(entries) if count is None else int(count[entries].sum())

        if rows.task.kind == "multilabel":
            before, after = (one.predicted == rows.truth for one in self.both)
            marks = {"rows": rows.truth, "fixed": after & ~before, "broken": before & ~after}
            sums = {name: mark.sum(axis=0) if count is None else count @ mark for name, mark in marks.items()}
        else:
            picks: dict[str, Any] = {
                "rows": slice(None),
                "fixed": self._changed["fixed"],
                "broken": self._changed["broken"],
            }
            sums = {
                name: np.bincount(rows.truth[at], None if count is None else count[at], len(classes))
                for name, at in picks.items()
            }
        by_class = Table(
            {"class": label_column(classes), **{name: total.astype(np.int64) for name, total in sums.items()}}
        )
        fixed, broken = counted(self._changed["fixed"]), counted(self._changed["broken"])
        return Changes(self.model.name, fixed, broken, by_class, self.changed_rows(_EXAMPLES))
