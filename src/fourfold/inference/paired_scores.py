"""Paired differences in metrics of scores, from each row's influence on both models."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fourfold import parallel
from fourfold.inference.columns import score_fit
from fourfold.inference.measure import quietly
from fourfold.inference.paired import Contrast
from fourfold.inference.ranks import obuchowski_variance
from fourfold.inference.spread import Settings, centred, effective_counts, small_sample, spread_of
from fourfold.metrics.kinds import Metric, RankAverage, RankMetric, RowFit
from fourfold.parallel import lazy
from fourfold.results.estimate import Floats
from fourfold.summaries.ranking import LocalRanking
from fourfold.summaries.summary import Scored
from fourfold.summaries.units import times

# How far a row that the sample has not met may be misranked: half the way.
_UNSEEN_MISS = 0.5


@dataclass(frozen=True)
class Ranked:
    """One model's scores. A lone score is sorted once, for all metrics."""

    scored: Scored

    @lazy
    def _only(self) -> LocalRanking:
        return self.scored.ranking(0, traced=True)

    def ranking(self, column: int) -> LocalRanking:
        return self._only if self.scored.score.ndim == 1 else self.scored.ranking(column, traced=True)

    def fit(self, metric: Metric, column: int) -> RowFit:
        if not isinstance(metric, RankMetric):
            return score_fit(metric, self.scored)
        ranking = self.ranking(column)
        fit = metric.fit(ranking)
        return RowFit(fit.value, lambda: ranking.per_row(fit.influence(), self.scored.side(column)))


@quietly
def score_contrast(
    metric: Metric, pair: tuple[Ranked, Ranked], column: int, restated: bool, settings: Settings
) -> Contrast:
    """The second model less the first. A metric of one score is that of `column`."""
    scored = pair[0].scored
    units, width = scored.units, metric.bounds[1] - metric.bounds[0]

    def traced(model: Ranked) -> tuple[Floats, Floats]:
        fit = model.fit(metric, column)
        return fit.value, fit.influence()

    (before, own), (after, influence) = parallel.each(traced, pair, units.size)
    influence = centred(units, influence - own, scored.truth if restated else None)
    base = metric.base if isinstance(metric, RankAverage) else metric
    if not isinstance(base, RankMetric) or base.needs == "probabilities":
        spread = spread_of(units, influence)
        blocks = spread.rows if spread.clusters is None else spread.clusters
        variance = np.maximum(spread.variance, spread.independent * small_sample(spread.rows))
        return Contrast(before, after, variance, width, "influence", blocks - 1)

    sides = list(_limiting_sides(scored, column if base is metric else None))
    counted = [effective_counts(units, side) for side in sides]
    rows, clusters = (np.array(part, np.float64) for part in zip(*counted, strict=True))
    if base is not metric:
        # Each class weighs the same, so the rare ones set the noise.
        classes, rarity = (rows > 0).sum(axis=0), np.nansum(1 / rows, axis=0)
        fewest, spread = classes**2 / rarity, spread_of(units, influence)
        variance, method = spread.variance * small_sample(classes / rarity), "influence"
        blocks = fewest if spread.clusters is None else np.minimum(fewest, spread.clusters)
    else:
        fewest, blocks = rows.min(axis=0), (rows if units.cluster is None else clusters).min(axis=0)
        squares = times(units.square, influence * influence)
        variance = sum(units.add(squares * side) * small_sample(size) for side, size in zip(sides, rows, strict=True))
        method = "delong" if base.shape == "auc" else "influence"
        classic = settings.intervals == "classic" and base.shape == "auc"
        if units.cluster is not None:
            between = obuchowski_variance(units, influence, sides[0])
            variance = between if classic else np.maximum(between, variance)
            method = "obuchowski" if base.shape == "auc" else method
        if classic:
            return Contrast(before, after, variance, width, method)
    # Where hardly a row is misranked, the rows cannot show how far the models may differ.
    misranked = fewest * (1 - (before + after) / 2)
    return Contrast(
        before, after, variance + np.exp(-misranked) * (_UNSEEN_MISS / blocks) ** 2, width, method, blocks - 1
    )


def _limiting_sides(scored: Scored, column: int | None) -> Iterator[np.ndarray]:
    """The positives and the negatives of one column, or with None the positives of each."""
    if column is None:
        yield from map(scored.side, range(len(scored.columns)))
    else:
        yield (positive := scored.side(column))
        yield ~positive
