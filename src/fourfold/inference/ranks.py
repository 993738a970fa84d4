"""Intervals for the metrics of one score."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inference import bounds
from fourfold.inference.spread import (
    Settings,
    Spread,
    blend,
    bounded_interval,
    centred,
    effective_counts,
    normal_interval,
    only_where,
    small_sample,
    spread_of,
    within,
)
from fourfold.metrics.kinds import Fit, Metric, PointMetric, RankMetric
from fourfold.results.estimate import Floats, Interval
from fourfold.summaries.ranking import LocalRanking, Ranking
from fourfold.summaries.steps import Sides, Steps
from fourfold.summaries.units import Units, times

# Newcombe's variance assumes one shape of scores. This allows for others until the rows show their own.
_AUC_ALLOWANCE = 1.3
_AUC_TRUST_AT = 6.0
# The loss of a bad miss that a small sample may not have met: a log loss of 3 is a probability of 5%.
UNSEEN_LOSS = 3.0


@dataclass(frozen=True, slots=True)
class Traced:
    """The rows behind a traced ranking, which clustered intervals need."""

    units: Units
    positive: NDArray[np.bool_]


def rank_interval(
    metric: RankMetric, fit: Fit, ranking: Ranking, rows: Traced | None, restated: bool, settings: Settings
) -> Interval:
    sizes, fewer = ranking.sizes, ranking.fewest
    over_rows = metric.needs == "probabilities"
    if rows is None:
        sides, peak = _side_variances(fit, ranking, restated, metric.shape == "loss")
        if metric.shape == "auc":
            sides = Sides(*(side * small_sample(size) for side, size in zip(sides, sizes, strict=True)))
        total = ranking.totals.pos + ranking.totals.neg
        spread = Spread(sides.pos + sides.neg, total * total / sum(ranking.squares) if over_rows else fewer)
        blocks = sizes
    else:
        assert isinstance(ranking, LocalRanking)
        units, positive = rows.units, rows.positive
        influence = centred(units, ranking.per_row(fit.influence(), positive), positive if restated else None)
        spread, peak = spread_of(units, influence), largest_term(units, influence)
        blocks = Sides(*(effective_counts(units, side)[1] for side in (positive, ~positive)))
        if not over_rows:
            between = obuchowski_variance(units, influence, positive) if metric.shape == "auc" else spread.between
            spread = Spread(spread.independent, fewer, between, np.minimum(*blocks))
    bias = 0.0 if fit.bias is None else fit.bias()
    if metric.shape == "loss":
        return loss_interval(metric, fit.value, spread, peak, settings)
    if metric.shape == "auc":
        interval = _auc_interval(fit.value, spread, blocks, settings)
    elif isinstance(metric, PointMetric):
        interval = _point_interval(metric, fit.value, ranking, spread, blocks, settings)
    elif metric.shape == "normal":
        interval = normal_interval(fit.value, spread, metric.bounds, settings, bias)
    else:
        interval = bounded_interval(
            fit.value, spread, metric.bounds, settings, bias=bias, rule=bounds.wilson_continuous
        )
    return interval if over_rows else only_where(fewer > 1 + 1e-9, interval)


def _side_variances(fit: Fit, ranking: Ranking, restated: bool, with_peak: bool) -> tuple[Sides, Floats]:
    """Each side's part of the variance, and the most that one row adds to the value."""
    influence = fit.influence()

    def sums(s: Steps) -> tuple[list[list[Floats]], Any]:
        parts: list[list[Floats]] = []
        peak: Any = np.zeros(1)
        for pull, mass, square in zip(influence(s), (s.pos, s.neg), s.squares, strict=True):
            weighted = square * pull
            parts.append([s.dot(weighted, pull), *((s.dot(mass, pull), s.dot(square, pull)) if restated else ())])
            if with_peak:
                peak = np.maximum(peak, s.largest(np.maximum(weighted / np.maximum(mass, 1e-300), 0)))
        return parts, peak

    blocks = ranking.fold(sums)
    variances = []
    for side, total, square in zip(
        ranking.combined([parts for parts, _ in blocks]), ranking.totals, ranking.squares, strict=True
    ):
        mean = side[1] / total if restated else None
        variances.append(
            side[0] if mean is None else np.maximum(side[0] - 2 * mean * side[2] + mean * mean * square, 0)
        )
    return Sides(*variances), ranking.combined([peak for _, peak in blocks], np.maximum)


def largest_term(units: Units, influence: Floats) -> Floats:
    """The most that one row, or one cluster, adds to a value."""
    if units.cluster is not None:
        return largest_term(units.clusters[1], units.by_cluster(influence))
    terms = influence if units.weight is None else times(units.square, influence) / units.weight
    if units.group is None:
        return terms.max(initial=0, keepdims=True)
    largest = np.zeros(units.groups)
    np.maximum.at(largest, units.group, terms)
    return largest


def obuchowski_variance(units: Units, influence: Floats, positive: NDArray[np.bool_]) -> Floats:
    """The variance of a clustered AUC, or of a difference of two, from each row's influence (Obuchowski 1997)."""
    numbers, clusters = units.clusters
    sums = [units.by_cluster(influence * side) for side in (positive, ~positive)]
    variance = 2 * small_sample(clusters.add(None)) * clusters.add(sums[0] * sums[1])
    for total, side in zip(sums, (positive, ~positive), strict=True):
        variance += small_sample(clusters.add(np.bincount(numbers, side) > 0)) * clusters.add(total * total)
    return np.maximum(variance, 0)


def _auc_interval(area: Floats, spread: Spread, sizes: Sides, settings: Settings) -> Interval:
    if settings.intervals == "classic":
        se = np.sqrt(spread.independent if spread.between is None else spread.between)
        reach = bounds.critical(settings.level) * se
        return within(
            area, area - reach, area + reach, se, (0, 1), "delong" if spread.between is None else "obuchowski"
        )
    # Misranked rows of the smaller class are what an observed variance rests on.
    events = spread.rows * np.minimum(area, 1 - area)
    observed = spread.variance / bounds.newcombe_variance(area, *sizes)
    factor = np.fmax(blend(observed, np.float64(_AUC_ALLOWANCE), events, _AUC_TRUST_AT), observed)  # type: ignore[arg-type]
    low, high = bounds.auc_score_limits(area, sizes.pos, sizes.neg, spread.critical(settings.level) * np.sqrt(factor))
    return within(area, low, high, np.sqrt(spread.variance), (0, 1), "newcombe-delong")


def _point_interval(
    metric: PointMetric, value: Floats, ranking: Ranking, spread: Spread, clusters: Sides, settings: Settings
) -> Interval:
    """The doubt about where to cut, from order statistics, and that about the rate at one cut, in quadrature."""
    # Few rows lie near the cut to show what clusters do, so they count at most midway between their rows and one.
    effect = np.fmax(spread.variance / spread.independent, 1)
    pairs = zip(ranking.sizes, clusters, strict=True)
    sizes = [np.minimum(rows / effect, np.sqrt(rows * blocks)) for rows, blocks in pairs]
    share, cutting = metric.share, sizes[metric.fixed]
    reach = spread.critical(settings.level) * np.sqrt(share * (1 - share) / cutting) + 0.5 / cutting
    # The first and last rows of the fixed side bound the cut once it is unlikely that every row lies to one side of it.
    # Until then it may be anywhere, and the value 0 or 1.
    tail = (1 - settings.level) / 2
    left = np.maximum(share - reach, np.where((1 - share) ** cutting <= tail, 0, -1))
    right = np.minimum(share + reach, np.where(share**cutting <= tail, 1, 2))
    lowest, highest = np.sort(metric.at(ranking, [left, right]), axis=0)
    low, high = bounds.wilson(value, sizes[1 - metric.fixed], settings.level)
    below, above = np.hypot(value - low, value - lowest), np.hypot(high - value, highest - value)
    return within(value, value - below, value + above, np.sqrt(spread.variance), (0, 1), "order-wilson")


def loss_interval(
    metric: Metric, value: Floats, spread: Spread, peak: Floats, settings: Settings, labels: int = 1
) -> Interval:
    """`labels` is how many losses each row averages: one bad miss then moves it less."""
    unseen = np.maximum(
        peak, np.maximum(min(metric.bounds[1], UNSEEN_LOSS) - value, 0) / (spread.cautious_size * labels)
    )
    variance = spread.variance * small_sample(spread.rows)
    low, high = bounds.gamma_limits(value, variance, unseen, spread.critical(settings.level))
    return only_where(np.isfinite(variance), within(value, low, high, np.sqrt(variance), metric.bounds, "gamma"))
