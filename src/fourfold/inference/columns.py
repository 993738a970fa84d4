"""Values, influence and intervals for metrics that need the rows' scores again, such as those over several columns."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.inference import bounds
from fourfold.inference.outcomes import mean_fit
from fourfold.inference.ranks import largest_term, loss_interval
from fourfold.inference.spread import (
    Settings,
    Unseen,
    bounded_interval,
    centred,
    normal_interval,
    only_where,
    spread_of,
)
from fourfold.metrics.kinds import Metric, RankAverage, RankMetric, RowFit, ScoreMean
from fourfold.results.estimate import Floats, Interval
from fourfold.summaries.sorting import rank
from fourfold.summaries.steps import Sides, Steps
from fourfold.summaries.summary import Scored
from fourfold.summaries.units import Units

# Columns are traced this many at a time, to bound memory.
_COLUMNS_AT_ONCE = 8


def score_fit(metric: Metric, scored: Scored) -> RowFit:
    """Any metric of scores, with each row's influence."""
    if isinstance(metric, ScoreMean):
        return mean_fit(scored.units, metric.per_row(scored))
    if isinstance(metric, RankMetric):
        return _one_score(metric, scored.columns[0], scored.side(0), scored.units, scored.logits)
    assert isinstance(metric, RankAverage)
    if metric.how == "top":
        return _one_score(metric.base, scored.score.max(axis=0), scored.top_class == scored.truth, scored.units)
    if metric.how == "micro":
        width, size = scored.score.shape
        sides = np.concatenate([scored.side(column) for column in range(width)])
        units = replace(scored.units, cluster=None)
        plain = units.mass is None and units.group is None
        pooled = _one_score(
            metric.base,
            scored.score.ravel(),
            sides,
            Units(width * size) if plain else units.take(np.tile(np.arange(size), width)),
        )
        return RowFit(pooled.value, lambda: pooled.influence().reshape(width, size).sum(axis=0), pooled.bias)
    return _Average(metric, scored).fit()


def column_values(metric: RankMetric, scored: Scored) -> Floats:
    """The metric of each column against the rest, as columns by groups. Its averages share them."""
    if metric.name not in scored.values:
        values = parallel.each(lambda ranking: metric.fit(ranking).value, scored.rankings, scored.score.size)
        scored.values[metric.name] = np.array(values)
    return scored.values[metric.name]


def _one_score(
    metric: RankMetric, score: NDArray[Any], positive: NDArray[np.bool_], units: Units, logits: bool = False
) -> RowFit:
    ranking = rank(score, positive, units, logits=logits, traced=True)
    fit = metric.fit(ranking)
    return RowFit(
        fit.value, lambda: ranking.per_row(fit.influence(), positive), 0.0 if fit.bias is None else fit.bias()
    )


@dataclass
class _Average:
    """A mean over the classes that have true rows, of each one's metric against the rest."""

    metric: RankAverage
    scored: Scored

    def __post_init__(self) -> None:
        scored, self.factor = self.scored, None
        if self.metric.how == "ovo":
            # The mean over pairs of classes is the mean against the rest, once all classes weigh the same.
            place = scored.units.index(scored.truth, len(scored.score))
            self.factor = 1 / np.bincount(place, scored.units.mass)[place]
            self.scored = replace(scored, units=scored.units.scaled(self.factor))
        self.values = column_values(self.metric.base, self.scored)
        self.positives = np.array([ranking.totals.pos for ranking in self.scored.rankings])
        shares = self.positives if self.metric.how == "weighted" else (self.positives > 0).astype(np.float64)
        self.shares = shares / shares.sum(axis=0)
        self.values = np.where(shares > 0, self.values, 0)
        self.value = (self.shares * self.values).sum(axis=0)

    def fit(self) -> RowFit:
        return RowFit(self.value, self.influence)

    def influence(self) -> Floats:
        scored, units = self.scored, self.scored.units
        total, self.biases = self._of_runs() if self.metric.base.by_runs else self._of_each_column()
        if self.metric.how == "weighted":
            # A positive also adds to its class's share.
            for column, gap in enumerate((self.values - self.value) / self.positives.sum(axis=0)):
                total += scored.side(column) * units.per_entry(gap)
        return total if self.factor is None else centred(units, total, scored.truth) * self.factor

    def _of_runs(self) -> tuple[Floats, Floats]:
        """Each row's influence through the columns' values, and each value's bias."""
        runs, shares = self.scored.runs, self.shares.ravel()
        fit = self.metric.base.fit(runs.ranking)
        influence = fit.influence()

        def shared(s: Steps) -> Sides:
            share = s.per_level(shares)
            return Sides(*(pull * share for pull in influence(s)))

        biases = np.zeros(len(shares)) if fit.bias is None else np.nan_to_num(fit.bias())
        return runs.row_sums(shared), biases.reshape(self.shares.shape)

    def _of_each_column(self) -> tuple[Floats, Floats]:
        scored, units = self.scored, self.scored.units
        total, biases = np.zeros(units.size), np.zeros_like(self.values)

        def of_column(column: int) -> Floats:
            fit = _one_score(self.metric.base, scored.score[column], scored.side(column), units)
            biases[column] = np.nan_to_num(fit.bias)
            return np.nan_to_num(fit.influence()) * units.per_entry(self.shares[column])

        columns = np.flatnonzero(self.positives.any(axis=1)).tolist()
        for part in parallel.blocks(len(columns), _COLUMNS_AT_ONCE):
            for pull in parallel.each(of_column, columns[part], scored.score.size):
                total += pull
        return total, biases

    def interval(self, units: Units, settings: Settings) -> Interval:
        metric, spread = self.metric, spread_of(units, centred(units, self.influence()))
        bias = (self.shares * self.biases).sum(axis=0)
        if metric.base.shape in ("loss", "normal"):
            return normal_interval(self.value, spread, metric.bounds, settings, bias)
        sizes = np.array([ranking.fewest for ranking in self.scored.rankings])
        # One more row of each class's smaller side, ranked as badly and as well as can be.
        changes = np.array([(limit - self.values) * self.shares / (sizes + 1) for limit in metric.bounds])
        unseen = Unseen.of(changes.transpose(0, 2, 1), (self.shares > 0).sum(axis=0))
        interval = bounded_interval(self.value, spread, metric.bounds, settings, unseen=unseen, bias=bias)
        # With one row of every class, nothing shows how rows vary.
        return only_where(sizes.max(axis=0) > 1 + 1e-9, interval)


def score_estimate(metric: Metric, scored: Scored, settings: Settings) -> tuple[Floats, Interval]:
    """The value and the interval of a metric over several score columns."""
    if isinstance(metric, RankAverage) and metric.how not in ("top", "micro"):
        average = _Average(metric, scored)
        return average.value, average.interval(scored.units, settings)
    fit = score_fit(metric, scored)
    return fit.value, _interval_of(fit, metric, scored, settings)


def _interval_of(fit: RowFit, metric: Metric, scored: Scored, settings: Settings) -> Interval:
    units = scored.units
    influence = centred(units, fit.influence())
    spread = spread_of(units, influence)
    shape = metric.shape if isinstance(metric, ScoreMean) else metric.base.shape  # type: ignore[attr-defined]
    if shape == "loss":
        return loss_interval(metric, fit.value, spread, largest_term(units, influence), settings, scored.labels_per_row)
    if shape == "normal":
        return normal_interval(fit.value, spread, metric.bounds, settings, fit.bias)
    rule = bounds.wilson if isinstance(metric, ScoreMean) else bounds.wilson_continuous
    return bounded_interval(fit.value, spread, metric.bounds, settings, bias=fit.bias, rule=rule)
