"""Intervals for any formula over the four counts, for every class and group at once.

A metric that follows one rate takes that rate's interval. Any other is a function of three nearly independent
rates: recall, specificity and the share of positives. Each is moved to its own limits, and the changes that this
makes are added in quadrature (Newcombe's hybrid score method, or MOVER).
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from fourfold.inference import bounds
from fourfold.inference.spread import Settings, Spread, small_sample, within
from fourfold.metrics.kinds import CountMetric
from fourfold.parallel import lazy
from fourfold.results.estimate import Floats, Interval
from fourfold.summaries.confusion import FN, FP, TN, TP, Confusion, Counts
from fourfold.summaries.tally import distinct
from fourfold.summaries.units import times

Cells = tuple[int, ...]
_FACTORS: tuple[tuple[Cells, Cells], ...] = (((TP,), (FN,)), ((TN,), (FP,)), ((TP, FN), (FP, TN)))
_NUDGE = 1e-3
# Below this many rows, moving one rate at a time understates how far a ratio can move.
_FEW_ROWS = 5


@dataclass(frozen=True, slots=True)
class _Rate:
    """One rate: its effective size, and the counts with it at its lower limit, its upper limit, and nudged."""

    size: Floats
    slope: Floats
    moved: tuple[Counts, Counts, Counts]
    nudge_sign: Floats


@dataclass(frozen=True)
class CountNoise:
    """Counts of any shape, with what their intervals need.

    `cross` is the sum over clusters of the products of their counts, as 4 by 4 by the counts' shape. `observed`
    holds the counts that `squares` and `cross` describe, where `counts` are others from the same rows.
    """

    counts: Counts
    squares: Counts
    cross: Floats | None
    weighted: bool
    restated: bool
    settings: Settings
    observed: Counts | None = None

    @classmethod
    def of(cls, confusion: Confusion, part: Any, restated: bool, settings: Settings) -> CountNoise:
        """The noise of ``confusion.counts.pick(part)``."""
        cross = None if confusion.units.cluster is None else _cluster_products(confusion)[(..., *part)]
        weighted = confusion.units.weight is not None
        return cls(confusion.counts.pick(part), confusion.squares.pick(part), cross, weighted, restated, settings)

    def about(self, counts: Counts) -> CountNoise:
        return replace(self, counts=counts, observed=self.counts)

    def interval(self, metric: CountMetric) -> Interval:
        if metric.rate is None:
            return self._from_rates(metric, self._factors, "wilson-mover")
        rate = self._rate(*metric.rate)
        direct = self._from_rates(
            metric, [rate], "clopper-pearson" if self.settings.intervals == "classic" else "wilson"
        )
        if not self.weighted or {*metric.rate[0], *metric.rate[1]} in ({TP, FN}, {TN, FP}):
            return direct
        # Under weights, a rate that mixes true classes cannot see how heavy a kind of row that it lacks would be.
        hybrid, few = self._from_rates(metric, self._factors, "wilson-mover"), rate.size < _FEW_ROWS
        low = np.where(few, np.minimum(hybrid.low, direct.low), hybrid.low)
        return replace(hybrid, low=low, high=np.where(few, np.maximum(hybrid.high, direct.high), hybrid.high))

    def _from_rates(self, metric: CountMetric, rates: list[_Rate], method: str) -> Interval:
        value = metric(self.counts)
        changes = [np.nan_to_num(np.array([metric(c) - value for c in rate.moved]), posinf=np.inf) for rate in rates]
        slopes = [change[2] / _NUDGE * rate.nudge_sign for change, rate in zip(changes, rates, strict=True)]
        signs = [np.sign(change[1] - change[0]) for change in changes]
        fall, rise, se = (
            self._combined(parts, signs)
            for parts in (
                [np.maximum(-change[:2].min(axis=0), 0) for change in changes],
                [np.maximum(change[:2].max(axis=0), 0) for change in changes],
                [np.abs(slope) for slope in slopes],
            )
        )
        # A rate with no rows is no source of noise, but one whose rows all share a cluster leaves it unknown.
        unknown = np.where(np.any([np.isnan(rate.size) for rate in rates], axis=0), np.nan, 0)
        return within(value, value - fall + unknown, value + rise + unknown, se + unknown, metric.bounds, method)

    def _combined(self, parts: list[Floats], signs: list[Floats]) -> Floats:
        total = np.sum([part * part for part in parts], axis=0)
        if self.cross is not None and len(parts) > 1:
            for (a, b), correlation in self._correlations.items():
                total += 2 * np.maximum(correlation * signs[a] * signs[b], 0) * parts[a] * parts[b]
        return np.sqrt(total)

    @lazy
    def _factors(self) -> list[_Rate]:
        return [self._rate(*factor) for factor in _FACTORS[: 2 if self.restated else 3]]

    @lazy
    def _correlations(self) -> dict[tuple[int, int], Floats]:
        slopes = [rate.slope for rate in self._factors]
        return {
            (a, b): np.nan_to_num(
                self._form(slopes[a], slopes[b]) / np.sqrt(self._form(slopes[a]) * self._form(slopes[b])),
                posinf=0,
                neginf=0,
            )
            for a, b in combinations(range(len(slopes)), 2)
        }

    def _form(self, first: Floats, second: Floats | None = None) -> Floats:
        assert self.cross is not None
        return np.einsum("i...,ij...,j...->...", first, self.cross, first if second is None else second)

    def _rate(self, hits: Cells, misses: Cells) -> _Rate:
        share, total = _share(self.observed or self.counts, hits, misses)
        slope, member = np.zeros((2, 4, *share.shape))
        slope[[*hits]], slope[[*misses]], member[[*hits, *misses]] = (1 - share) / total, -share / total, 1 / total
        size = total
        if self.weighted or self.cross is not None:
            squares = np.array(self.squares)
            spread = Spread((squares * slope**2).sum(axis=0), 1 / (squares * member**2).sum(axis=0))
            if self.cross is not None:
                clusters = 1 / self._form(member)
                spread = replace(spread, between=self._form(slope) * small_sample(clusters), clusters=clusters)
            size = np.where(total > 0, spread.effective_size(share, self.settings.level), 0)
        if self.observed is not None:
            share, held_total = _share(self.counts, hits, misses)
            size = np.where(total > 0, size * held_total / total, held_total)
        rule = bounds.clopper_pearson if self.settings.intervals == "classic" else bounds.wilson
        low, high = rule(share, size, self.settings.level)
        sign = np.where(share > 0.5, -1.0, 1.0)
        nudged = share + sign * _NUDGE * np.sqrt(share * (1 - share) / size)
        at_low, at_high, at_nudge = (_moved(self.counts, hits, misses, to) for to in (low, high, nudged))
        return _Rate(size, slope, (at_low, at_high, at_nudge), sign)


def _share(counts: Counts, hits: Cells, misses: Cells) -> tuple[Floats, Floats]:
    hit, miss = (np.sum([counts[cell] for cell in cells], axis=0) for cells in (hits, misses))
    return hit / (hit + miss), hit + miss


def _moved(counts: Counts, hits: Cells, misses: Cells, share: Floats) -> Counts:
    """The counts with the rate of hits set to `share`, and all else as it was."""
    sums = [sum(counts[cell] for cell in cells) for cells in (hits, misses)]
    total, moved = sums[0] + sums[1], list(counts)
    for cells, old, new in zip((hits, misses), sums, (share * total, (1 - share) * total), strict=True):
        for cell in cells:
            moved[cell] = new if len(cells) == 1 else new * np.where(old > 0, counts[cell] / old, 1 / len(cells))
    return Counts(*moved)


def _cluster_products(confusion: Confusion) -> Floats:
    """For each group and class, the sum over clusters of the products of the cluster's four counts."""
    units, classes = confusion.units, confusion.classes
    numbers, clusters = units.clusters
    sizes = np.bincount(numbers, units.mass).astype(np.float64)
    pair, (cluster, label) = distinct([numbers[confusion.unit], confusion.label], [clusters.size, classes])
    mass = times(None if units.mass is None else units.mass[confusion.unit], np.ones(len(pair)))
    marked = [np.bincount(pair, mass * (confusion.outcome == outcome), len(label)) for outcome in (TP, FP, FN)]
    counts = [*marked, sizes[cluster] - np.sum(marked, axis=0)]
    place = label if clusters.group is None else clusters.group[cluster] * classes + label

    def total(values: Floats) -> Any:
        return np.bincount(place, values, units.groups * classes).reshape(units.groups, classes)

    products = np.array([[total(first * second) for second in counts] for first in counts], np.float64)
    # A cluster with no mark on a class is all true negatives for it.
    products[TN, TN] += np.maximum(clusters.add(sizes**2)[:, None] - total(sizes[cluster] ** 2), 0)
    return products
