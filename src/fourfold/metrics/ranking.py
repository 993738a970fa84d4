"""Metrics of how well one score orders the rows. Each is a fold over the exact table of counts per score."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from fourfold.messages import metrics as say
from fourfold.metrics.kinds import Fit, RankMetric, family, rank_metric, ratio
from fourfold.results.estimate import Floats
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.steps import Sides, Steps

_TINY = np.finfo(np.float64).tiny
# Rates this close differ only in how their weights were added up.
_ROUNDING = 1e-12


@rank_metric(say.ROC_AUC, shape="auc", by_runs=True, aliases=("auc", "auroc"))
def roc_auc(ranking: Ranking) -> Fit:
    """The chance that a random positive outscores a random negative, with a tie counting half."""
    positives, negatives = ranking.totals
    value = np.clip(ratio(ranking.sum(Steps.pairs_won), positives * negatives), 0, 1)
    per_pair = ratio(1, positives * negatives)

    def influence(s: Steps) -> Sides:
        area, scale = s.per_level(value), s.per_level(per_pair)
        beaten = s.negatives * (1 - area) - s.fp + s.neg / 2
        beating = s.tp - s.pos / 2 - s.positives * area
        return Sides(beaten * scale, beating * scale)

    return Fit(value, lambda: influence)


@rank_metric(say.AVERAGE_PRECISION, by_runs=True, aliases=("ap", "pr_auc", "auprc"))
def average_precision(ranking: Ranking) -> Fit:
    """The step sum of precision over recall: ``Σ Δrecall · precision``."""
    per_positive = ratio(1, ranking.totals.pos)

    def precisions(s: Steps) -> Floats:
        s = s.at_positives
        return s.dot(s.pos, s.tp / (s.tp + s.fp))

    value = np.minimum(ratio(ranking.sum(precisions), ranking.totals.pos), 1)

    def pulls(s: Steps) -> Sides:
        # One more row at or above a score moves the precision of the positives there by this much.
        flagged = s.tp + s.fp
        reach = s.pos / flagged / flagged
        return Sides(reach * s.fp, reach * s.tp)

    def prepare() -> Callable[[Steps], Sides]:
        sums = ranking.fold(lambda s: [s.levels.by_group(side) for side in pulls(s.at_positives)])
        carried = [ranking.carried([block[side] for block in sums]) for side in (0, 1)]

        def influence(s: Steps) -> Sides:
            up, down = (
                s.per_level(total) - s.levels.running(pull, carries[s.index]) + pull
                for pull, (carries, total) in zip(pulls(s), carried, strict=True)
            )
            scale = s.per_level(per_positive)
            return Sides((s.tp / (s.tp + s.fp) - s.per_level(value) + up) * scale, -down * scale)

        return influence

    def bias() -> Floats:
        pos_weight, neg_weight = (
            square / np.maximum(total, _TINY) for square, total in zip(ranking.squares, ranking.totals, strict=True)
        )
        heavier, unseen = np.maximum(neg_weight - pos_weight, 0), pos_weight * (1 - value) ** 2

        def flattery(s: Steps) -> Floats:
            s = s.at_positives
            flagged = s.tp + s.fp
            # Each positive counts itself among the rows flagged at its own score.
            # At the very top no negative has been seen yet, though a weak score would often have one there.
            own = s.dot(s.squares.pos, (s.fp + s.per_level(unseen)) / flagged / flagged)
            if not heavier.any():
                return own
            # A few heavy negatives that stand for many are usually absent from the very top.
            extra = s.per_level(heavier)
            return own + s.dot(
                s.pos, s.tp / flagged * (extra / (flagged + extra)) * ((s.fp + extra / 2) / (flagged + extra))
            )

        return ranking.sum(flattery) * per_positive

    return Fit(value, prepare, bias)


@rank_metric(say.KS)
def ks(ranking: Ranking) -> Fit:
    """The largest gap between recall and FPR: ``max |recall − fpr|``."""
    per_side = Sides(*(ratio(1, total) for total in ranking.totals))

    def rates(s: Steps) -> tuple[Floats, Floats]:
        return s.tp * s.per_level(per_side.pos), s.fp * s.per_level(per_side.neg)

    value = ranking.combined(ranking.fold(lambda s: s.largest(np.abs(np.subtract(*rates(s))))), np.maximum)

    def peak(s: Steps) -> list[Floats]:
        found, false = rates(s)
        # Of several peaks this takes the last, where both rates are largest.
        at_peak = np.abs(found - false) >= s.per_level(value) - _ROUNDING
        return [s.largest(rate * at_peak) for rate in (found, false)]

    def prepare() -> Callable[[Steps], Sides]:
        peak_rates = ranking.combined(ranking.fold(peak), np.maximum)

        def influence(s: Steps) -> Sides:
            (found, false), (found_there, false_there) = rates(s), map(s.per_level, peak_rates)
            flagged = found + false <= found_there + false_there + _ROUNDING
            sign = np.where(found_there < false_there - _ROUNDING, -1, 1)
            return Sides(
                sign * (flagged - found_there) * s.per_level(per_side.pos),
                sign * (false_there - flagged) * s.per_level(per_side.neg),
            )

        return influence

    def bias() -> Floats:
        # A maximum of noise overshoots; by Kolmogorov's law, by 0.87 root(1/m + 1/n) at most.
        spread = sum(square * per**2 for square, per in zip(ranking.squares, per_side, strict=True))
        return 0.87 * np.sqrt(spread) * (1 - value)

    return Fit(value, prepare, bias)


def partial_area(ranking: Ranking, limit: float) -> Fit:
    """The area under ROC up to an FPR of `limit`, standardised as McClish did: 0.5 is chance, 1 is perfect."""
    positives, negatives = ranking.totals
    per_pair = ratio(1, positives * negatives)
    stretch = 1 / (2 * limit - limit * limit)

    def segments(s: Steps) -> tuple[Floats, Floats, Floats]:
        """The negatives of each level within the limit, their share of the level, and the room left after it."""
        room = limit * s.negatives - (s.fp - s.neg)
        inside = np.clip(room, 0, s.neg)
        return inside, np.where(s.neg > 0, inside / np.maximum(s.neg, _TINY), room > 0), np.maximum(room - s.neg, 0)

    def sums(s: Steps) -> list[Floats]:
        inside, share, _ = segments(s)
        return [s.dot(inside, s.tp - s.pos + s.pos * share / 2), s.dot(s.pos, share)]

    pairs, found_at_limit = ranking.sum(sums)
    area = pairs * per_pair

    def influence(s: Steps) -> Sides:
        inside, share, after = segments(s)
        own, scale, found = s.per_level(area), s.per_level(per_pair) * stretch, s.per_level(found_at_limit)
        lost = share * (found - (s.tp - s.pos + s.pos * share / 2))
        return Sides(
            (share * inside / 2 + after - own * s.negatives) * scale, (limit * found - own * s.positives - lost) * scale
        )

    return Fit(0.5 + (area - limit * limit / 2) * stretch, lambda: influence)


@family("partial_auc_#", "partial_auc_0.1")
def partial_auc(number: str) -> RankMetric | None:
    """The area under ROC up to that FPR, rescaled so that 0.5 is chance and 1 is perfect (McClish)."""
    limit = float(number)
    if not 0 < limit <= 1:
        return None
    return RankMetric(name=f"partial_auc_{number}", words=say.partial_auc(number), fit=lambda r: partial_area(r, limit))
