"""Compute any metric of a summary, with its interval, when it is first asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fourfold import parallel
from fourfold.inference import bootstrap
from fourfold.inference.columns import column_values, score_estimate, score_fit
from fourfold.inference.counts import CountNoise
from fourfold.inference.outcomes import outcome_fit, outcome_interval
from fourfold.inference.ranks import Traced, rank_interval
from fourfold.inference.spread import Settings, only_where
from fourfold.messages import InputError, listed
from fourfold.messages import metrics as say
from fourfold.metrics import matrix
from fourfold.metrics.catalogue import FROM_ONE_SCORE, lookup, reported
from fourfold.metrics.kinds import CellMetric, CountMetric, Metric, RankMetric
from fourfold.parallel import lazy
from fourfold.results.estimate import Estimates, Floats, Interval
from fourfold.summaries.confusion import Confusion, Counts
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.summary import Summary

# NaN and infinity are how "undefined" travels through the formulas.
quietly = np.errstate(divide="ignore", invalid="ignore", over="ignore")
SAME_AS_ACCURACY = ("precision_micro", "recall_micro", "f1_micro")


def estimates_of(metric: Metric, value: Floats, interval: Interval | None) -> Estimates:
    return Estimates(value, interval, metric.words.undefined, say.TOO_FEW_FOR_INTERVAL())


def require_inputs(metric: Metric, summary: Summary) -> None:
    if isinstance(metric, CellMetric) and not summary.task.ordered:
        raise InputError(say.NEEDS_ORDER(name=metric.name, classes=listed(summary.task.classes)))
    unscored = summary.ranking is None and summary.scored is None
    if metric.needs != "labels" and (unscored or (metric.needs == "probabilities" and summary.scale == "other")):
        raise InputError(say.NEEDS[metric.needs](name=metric.name))


class Measurer:
    """The metrics of one summary at one choice of thresholds: arrays with a value for each group, or each class.

    `thresholds` is as `Summary.confusion` takes it.
    """

    def __init__(self, summary: Summary, thresholds: Sequence[float] | None, settings: Settings) -> None:
        self.summary, self.thresholds, self.settings = summary, thresholds, settings
        self._from_labels: dict[tuple[str, bool], Estimates] = {}
        self._from_scores: dict[tuple[str, bool], Estimates] = {}
        self._resampled: dict[tuple[str, bool], Floats] = {}

    def at(self, thresholds: Sequence[float] | None) -> Measurer:
        """The same at other thresholds. What the scores alone decide is shared."""
        moved = Measurer(self.summary, thresholds, self.settings)
        moved._from_scores, moved._resampled = self._from_scores, self._resampled
        return moved

    @lazy
    def confusion(self) -> Confusion:
        return self.summary.confusion(self.thresholds)

    @property
    def counts(self) -> Counts:
        """The positive class's counts in each group."""
        return self.confusion.counts.pick((slice(None), self.summary.task.positive_index))

    @lazy
    def noise(self) -> CountNoise:
        part = (slice(None), self.summary.task.positive_index)
        return CountNoise.of(self.confusion, part, self.summary.restated, self.settings)

    @lazy
    def class_noise(self) -> CountNoise:
        return CountNoise.of(self.confusion, (0, slice(None)), self.summary.restated, self.settings)

    @quietly
    def measure(self, metric: Metric, *, per_class: bool = False, interval: bool = True) -> Estimates:
        """The metric in each group; with `per_class`, a count or ranking metric for each class instead."""
        require_inputs(metric, self.summary)
        known = self._from_labels if metric.needs == "labels" else self._from_scores
        wanted = interval and self.settings.intervals != "none"
        found = known.get((metric.name, per_class))
        if found is None or (wanted and found.interval is None):
            closed_form = wanted and self.settings.intervals != "bootstrap"
            compute = self._of_labels if metric.needs == "labels" else self._of_scores
            value, limits = compute(metric, per_class, closed_form)
            if wanted and not closed_form:
                limits = self._bootstrap(metric, per_class)
            found = known[metric.name, per_class] = estimates_of(metric, value, limits)
        return found

    def _of_labels(self, metric: Metric, per_class: bool, interval: bool) -> tuple[Floats, Interval | None]:
        confusion = self.confusion
        if isinstance(metric, CountMetric):
            value = metric(confusion.counts.pick(0) if per_class else self.counts)
            return value, (self.class_noise if per_class else self.noise).interval(metric) if interval else None
        if metric.name in SAME_AS_ACCURACY and confusion.pred is not None and confusion.pred.min() >= 0:
            metric = matrix.accuracy
        value = outcome_fit(metric, confusion).value
        return value, outcome_interval(metric, confusion, self.summary.restated, self.settings) if interval else None

    def _of_scores(self, metric: Metric, per_class: bool, interval: bool) -> tuple[Floats, Interval | None]:
        summary, scored = self.summary, self.summary.scored
        if not isinstance(metric, RankMetric):
            assert scored is not None
            if interval:
                return score_estimate(metric, scored, self.settings)
            return score_fit(metric, scored).value, None
        clustered = interval and scored is not None and scored.units.cluster is not None
        if summary.ranking is None and scored is not None and metric.by_runs and not clustered:
            value = column_values(metric, scored).ravel()
            if not interval:
                return value, None
            runs = scored.runs.ranking
            fit = replace(metric.fit(runs), value=value)
            return value, rank_interval(metric, fit, runs, None, summary.restated, self.settings)

        def of_column(column: int) -> tuple[Floats, Interval | None]:
            ranking: Ranking = summary.rankings[column]
            rows = None
            if clustered and scored is not None:
                ranking = summary.ranking or scored.ranking(column, traced=True)
                rows = Traced(scored.units, scored.side(column))
            fit = metric.fit(ranking)
            return fit.value, rank_interval(
                metric, fit, ranking, rows, summary.restated, self.settings
            ) if interval else None

        parts = parallel.each(of_column, range(len(summary.rankings)), 0 if scored is None else scored.score.size)
        value, limits = np.concatenate([value for value, _ in parts]), [part for _, part in parts if part is not None]
        if not limits:
            return value, None
        low, high, se = (np.concatenate([getattr(part, name) for part in limits]) for name in ("low", "high", "se"))
        return value, Interval(low, high, se, limits[0].method)

    @quietly
    def resampled(self, metric: Metric, *, per_class: bool = False) -> Floats:
        """A metric of scores in each resample; with `per_class`, a row for each."""
        summary = self.summary
        if (metric.name, per_class) not in self._resampled:
            # Sorting a resample costs far more than any metric of it, so the usual ones come along.
            usual = (lookup(name, summary.task.kind) for name in reported(summary.task.kind, summary.scale))
            wanted = [(one, False) for one in usual if one.needs != "labels"]
            wanted += [(lookup(name, "binary"), True) for name in FROM_ONE_SCORE if summary.task.kind != "binary"]
            new = {(one.name, each): one for one, each in (*wanted, (metric, per_class))}
            parts: dict[tuple[str, bool], list[Floats]] = {key: [] for key in new if key not in self._resampled}
            for resample in bootstrap.resampled_scores(summary, self.settings.seed):
                again = Measurer(resample, None, self.settings)
                for (name, each), values in parts.items():
                    value = again._of_scores(new[name, each], each, False)[0]
                    values.append(value.reshape(len(summary.rankings), -1).T if each else value)
            self._resampled.update({key: np.concatenate(values) for key, values in parts.items()})
        return self._resampled[metric.name, per_class]

    def _bootstrap(self, metric: Metric, per_class: bool) -> Interval:
        summary, settings = self.summary, self.settings
        if metric.needs == "labels":

            def of_confusion(confusion: Confusion) -> Floats:
                if per_class and isinstance(metric, CountMetric):
                    return metric(confusion.counts)
                again = Measurer(Summary(summary.task, confusion), None, settings)
                return again.measure(metric, interval=False).value

            confusions = bootstrap.resampled_confusions(self.confusion, summary.restated, settings.seed)
            return bootstrap.percentile_interval(np.concatenate([*map(of_confusion, confusions)]), settings)
        interval = bootstrap.percentile_interval(self.resampled(metric, per_class=per_class), settings)
        if not isinstance(metric, RankMetric) or metric.needs != "scores":
            return interval
        return only_where(np.concatenate([ranking.fewest > 1 + 1e-9 for ranking in summary.rankings]), interval)
