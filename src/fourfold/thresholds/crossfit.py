"""What a tuned threshold gives on rows that did not choose it.

Rows are dealt into folds. Each fold is cut where the others would cut it, and the held-out counts are pooled. This
works on the table of counts per threshold, so its cost does not grow with the rows and their order plays no part.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.results.estimate import Floats
from fourfold.summaries.confusion import Counts
from fourfold.summaries.curve import Curve
from fourfold.summaries.steps import Sides
from fourfold.summaries.units import Units, times
from fourfold.thresholds.goals import Constraint, Rule
from fourfold.thresholds.search import rounding_slack, winners
from fourfold.thresholds.smoothing import Smoother

FOLDS = 10
POINTS = 2000
_MOST_REPEATS = 10
# Kept rows are first packed into at most this many bundles of whole clusters.
_BUNDLES = 200


def repeats(fewest: float, smooth: bool) -> int:
    """Dealing again evens out the luck of one deal, which matters less as rows grow."""
    return int(np.clip(1000 / max(fewest, 1), 1, 3 if smooth else _MOST_REPEATS))


def deal_table(table: Curve, times_over: int, seed: int) -> Iterator[Floats]:
    """Deal independent rows. Each deal holds the mass of each side, by fold, between one threshold and the next."""
    random = np.random.default_rng(seed)
    mass, square = np.diff([table.tp, table.fp], axis=1), np.diff(np.array(table.squares), axis=1)
    rows = np.where(mass > 0, np.maximum(np.round(mass * mass / np.maximum(square, 1e-300)), 1), 0)
    rows = np.minimum(rows, 2**53).astype(np.int64)
    for _ in range(times_over):
        dealt = random.multinomial(rows, np.full(FOLDS, 1 / FOLDS)) * (mass / np.maximum(rows, 1))[..., None]
        yield dealt.transpose(0, 2, 1)[None]


def bundle_rows(units: Units, random: np.random.Generator) -> tuple[NDArray[Any], int]:
    """Put each row into one of a few bundles, at random but keeping clusters whole."""
    owner, count = (slice(None), units.size) if units.cluster is None else (units.clusters[0], units.clusters[1].size)
    bundles = min(count, _BUNDLES)
    return (random.permutation(count) % bundles)[owner], bundles


def deal_rows(
    table: Curve,
    score: NDArray[Any],
    positive: NDArray[np.bool_],
    units: Units,
    prices: Sequence[Floats | None],
    times_over: int,
    seed: int,
) -> Iterator[Floats]:
    """Deal kept rows, clusters whole. Each deal has one table as `deal_table` gives for each of the row `prices`."""
    random = np.random.default_rng(seed)
    bundle, bundles = bundle_rows(units, random)
    bins = len(table.threshold) - 1
    place = (~positive * bundles + bundle) * bins + (-table.threshold[1:]).searchsorted(-score)
    masses = [units.mass if price is None else times(units.mass, price) for price in prices]
    tables = np.array(
        [np.bincount(place, mass, 2 * bundles * bins).reshape(2, bundles, bins) for mass in masses], np.float64
    )
    folds = min(FOLDS, bundles)
    for _ in range(times_over):
        fold = random.permutation(bundles) % folds
        yield np.stack([tables[:, :, fold == number].sum(axis=2) for number in range(folds)], axis=2)


@dataclass(frozen=True, slots=True)
class Chooser:
    """Applies a rule to masses that sit between the thresholds of one table."""

    rule: Rule
    table: Curve
    smoother: Smoother | None
    sizes: Sides

    def thresholds(self, pos: Floats, neg: Floats) -> Floats:
        """The threshold for each row of masses."""
        if self.smoother is None:
            part = self.table.reachable
            candidates, counts = self.table.threshold[part], _running(pos, neg).pick((..., part))
        else:
            share = (pos.sum() + neg.sum()) / len(pos) / (self.table.tp[-1] + self.table.fp[-1])
            sizes = (float(self.sizes.pos[0]) * share, float(self.sizes.neg[0]) * share)
            each = [self.smoother.counts(*masses, sizes) for masses in zip(pos, neg, strict=True)]
            candidates, counts = self.smoother.thresholds, Counts(*np.stack(each, axis=1))
        won = winners(self.rule, counts, rounding_slack(True))
        choice = won.argmax(axis=1)
        if isinstance(self.rule, Constraint):
            # A fold that cannot meet the constraint comes as close as it can.
            closest = np.nan_to_num(self.rule.sign * self.rule.value(counts), nan=-np.inf).argmax(axis=1)
            choice = np.where(won.any(axis=1), choice, closest)
        return candidates[choice]

    def for_each_fold(self, pos: Floats, neg: Floats) -> Floats:
        """The threshold that the other folds choose, for each fold."""
        others = 1 - np.eye(len(pos))
        return self.thresholds(np.einsum("fg,gb->fb", others, pos), np.einsum("fg,gb->fb", others, neg))


def _running(pos: Floats, neg: Floats) -> Counts:
    tp, fp = (np.concatenate([np.zeros((len(side), 1)), side.cumsum(axis=1)], axis=1) for side in (pos, neg))
    return Counts(tp, fp, tp[:, -1:] - tp, fp[:, -1:] - fp)


def held_out(chooser: Chooser, deals: Iterator[Floats]) -> list[Counts]:
    """The mean held-out counts for each table of a deal. The last table is the one that chooses."""
    results = []
    for deal in deals:
        chosen = chooser.for_each_fold(*deal[-1])
        flagged = (-chooser.table.threshold[1:]).searchsorted(-chosen, "right")
        results.append([np.sum(_running(*sides).pick((np.arange(len(chosen)), flagged)), axis=1) for sides in deal])
    return [Counts(*counts[:, None]) for counts in np.mean(results, axis=0)]
