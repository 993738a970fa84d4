"""Paired differences in metrics of scores, from each row's influence on both models."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.inference.columns import score_fit
from fourfold.inference.measure import quietly
from fourfold.inference.outcomes import mean_fit
from fourfold.inference.paired import Contrast
from fourfold.inference.ranks import UNSEEN_LOSS, largest_term, obuchowski_variance
from fourfold.inference.spread import Settings, centred, effective_counts, small_sample, spread_of
from fourfold.inputs.scores import sigmoid
from fourfold.metrics.kinds import Metric, PointMetric, RankAverage, RankMetric, RowFit
from fourfold.metrics.probability import chances, over_labels, squared_miss, surprise
from fourfold.parallel import lazy
from fourfold.results.estimate import Floats
from fourfold.summaries.ranking import LocalRanking
from fourfold.summaries.summary import Scored
from fourfold.summaries.units import Units, times

_UNPACKED_UP_TO = 1 << 22
# How far a row that the sample has not met may be misranked: half the way.
_UNSEEN_MISS = 0.5
_MISRANKED_FOR_TRUST = 0.2
# With fewer rows on the far side of a cut, equal models are called different too often.
_FEWEST_BEYOND_CUT = 2
# These need no ranking, and mapping a ranking back to the rows is most of the work.
_ROW_LOSSES: dict[str, Callable[[Floats], Floats]] = {"log_loss": surprise, "brier": squared_miss}


@dataclass(frozen=True)
class Ranked:
    """One model's scores. A lone score is sorted once, for all metrics."""

    scored: Scored

    @lazy
    def _only(self) -> LocalRanking:
        ranking = self.scored.ranking(0, traced=True)
        # Several folds would each compute the running counts again.
        ranking.keeps_blocks = ranking.rows <= _UNPACKED_UP_TO
        return ranking

    @lazy
    def _given_to_truth(self) -> Floats:
        scored = self.scored
        positive = scored.side(0)
        if scored.logits:
            return sigmoid(np.where(positive, scored.score, -scored.score))
        return np.where(positive, *chances(scored.score, False))

    @lazy
    def mistakes(self) -> Floats:
        """In each group, the rows or labels whose truth was given under a half."""
        scored = self.scored
        if scored.score.ndim == 1:
            wrong: NDArray[Any] = self._given_to_truth < 0.5
        else:
            wrong = over_labels(scored, lambda given: given < 0.5) * scored.labels_per_row
        return scored.units.add(times(scored.units.count, wrong))

    def ranking(self, column: int) -> LocalRanking:
        return self._only if self.scored.score.ndim == 1 else self.scored.ranking(column, traced=True)

    def fit(self, metric: Metric, column: int) -> RowFit:
        if not isinstance(metric, RankMetric):
            return score_fit(metric, self.scored)
        if metric.name in _ROW_LOSSES and self.scored.score.ndim == 1:
            return mean_fit(self.scored.units, _ROW_LOSSES[metric.name](self._given_to_truth))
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
        return fit.value, centred(units, fit.influence(), scored.truth) if restated else fit.influence()

    (before, first), (after, second) = parallel.each(traced, pair, units.size)
    classic = settings.intervals == "classic"
    # Like a share, these vary less near 0 or 1.
    pooled = not classic and metric.name in ("roc_auc", "average_precision")
    base = metric.base if isinstance(metric, RankAverage) else metric
    at_cut = _at_cut(base, scored.side(column), units, (first, second)) if isinstance(base, PointMetric) else 0.0
    influence = np.subtract(second, first, out=None if pooled else second)
    if not isinstance(base, RankMetric) or base.needs == "probabilities" or base.shape in ("loss", "normal"):
        spread = spread_of(units, influence)
        blocks = spread.rows if spread.clusters is None else spread.clusters
        variance = np.maximum(spread.variance, spread.independent * small_sample(spread.rows))
        if base.needs == "probabilities":
            # Until a model is seen to be wrong, the rows cannot show what its confidence costs.
            unmet = np.exp(-np.minimum(pair[0].mistakes, pair[1].mistakes))
            variance = variance + unmet * (min(2 * width, UNSEEN_LOSS) / spread.cautious_size) ** 2
        return Contrast(before, after, variance, width, "influence", blocks - 1)

    sides = list(_limiting_sides(scored, column if base is metric else None))
    rows = np.array([_effective_rows(units, side) for side in sides])
    clusters = None if units.cluster is None else effective_counts(units)[1]
    if clusters is not None and metric.name == "average_precision":
        # Its noise lies mostly in the clusters that hold positives.
        holding: Any = effective_counts(units, sides[0])[1]
        clusters = np.sqrt(clusters * np.minimum(holding, clusters))
    freedom = None if clusters is None else clusters - 1
    if base is not metric:
        # Each class weighs the same, so the rare ones set the noise.
        classes, rarity = (rows > 0).sum(axis=0), np.nansum(1 / rows, axis=0)
        fewest, spread = classes**2 / rarity, spread_of(units, centred(units, influence))
        variance, method = spread.variance * small_sample(classes / rarity), "influence"
    else:
        fewest = rows.min(axis=0)
        squares = np.array([_squares(units, influence, side) for side in sides])
        # DeLong's variance is the sum of each side's own.
        parts, as_r = squares * small_sample(rows), classic and base.shape == "auc"
        variance, method = parts.sum(axis=0), "delong" if base.shape == "auc" else "influence"
        if pooled:
            # Welch's degrees of freedom, which are never below the smaller side's.
            welch = np.fmax(variance**2 / (parts**2 / (rows - 1)).sum(axis=0), np.maximum(fewest - 1, 1))
            freedom = welch if freedom is None else np.minimum(freedom, welch)
        if units.cluster is not None:
            between = obuchowski_variance(units, influence, sides[0])
            variance = between if as_r else np.maximum(between, variance)
            method = "obuchowski" if base.shape == "auc" else method
        if as_r:
            return Contrast(before, after, variance, width, method)
    # Where hardly a row is misranked, the rows cannot show how far the models may differ.
    misranked = fewest * (1 - (before + after) / 2)
    unmet = np.exp(-misranked / _MISRANKED_FOR_TRUST)
    unseen = np.where(unmet < 1e-4, 0, unmet) * (_UNSEEN_MISS / fewest) ** 2
    if not pooled:
        return Contrast(before, after, variance + unseen + at_cut, width, method, freedom)
    # Were the models equally good, each would vary as a value midway between them does.
    middle = (before + after) / 2
    for value, own in ((before, first), (after, second)):
        own *= units.per_entry(np.sqrt(np.nan_to_num(middle * (1 - middle) / (value * (1 - value)), posinf=0)))
    second -= first
    change = np.nan_to_num(_squares(units, second) / squares.sum(axis=0), nan=1, posinf=1)
    null = variance * change + unseen
    return Contrast(before, after, variance + unseen, width, f"{method}-pooled", freedom, null_variance=null)


def _at_cut(
    metric: PointMetric, positive: NDArray[np.bool_], units: Units, influences: tuple[Floats, Floats]
) -> Floats:
    """More variance, since the same few rows may set both models' cuts and cancel where the next would not."""
    alone = replace(units, cluster=None)
    one_row = sum(largest_term(alone, np.abs(influence)) ** 2 for influence in influences) / 2
    beyond = _effective_rows(units, (positive, ~positive)[metric.fixed]) * min(metric.share, 1 - metric.share)
    return np.where(beyond > _FEWEST_BEYOND_CUT - 1e-9, one_row, np.nan)


def _squares(units: Units, influence: Floats, side: NDArray[np.bool_] | None = None) -> Floats:
    """The sum of squared influence in each group, over all rows or one side's."""
    weighted = times(units.square, influence if side is None else influence * side)
    return np.einsum("i,i", weighted, influence)[None] if units.group is None else units.add(weighted * influence)


def _effective_rows(units: Units, side: NDArray[np.bool_]) -> Floats:
    plain = units.mass is None and units.group is None
    return np.array([np.count_nonzero(side)], np.float64) if plain else effective_counts(units, side)[0]


def _limiting_sides(scored: Scored, column: int | None) -> Iterator[NDArray[np.bool_]]:
    """The positives and the negatives of one column, or with None the positives of each."""
    if column is None:
        yield from map(scored.side, range(len(scored.columns)))
    else:
        yield (positive := scored.side(column))
        yield ~positive
