"""How much a value would vary from sample to sample, and how many independent rows that is worth."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fourfold.inference import bounds
from fourfold.results.estimate import Floats, Interval
from fourfold.summaries.units import Units, times

Method = Literal["auto", "classic", "bootstrap", "none"]
# An observed variance is trusted as much as its fallback once it rests on this many events.
_EVENTS_FOR_TRUST = 2.0
# Rows that vary less than this are what rounding has left of equal ones.
_ONLY_ROUNDING = 1e-26


@dataclass(frozen=True, slots=True)
class Settings:
    intervals: Method = "auto"
    level: float = 0.95
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Spread:
    """A value's variance if rows were independent, and Kish's effective number of them.

    With clusters, also the variance between clusters, and their effective number.
    """

    independent: Floats
    rows: Floats
    between: Floats | None = None
    clusters: Floats | None = None

    def __post_init__(self) -> None:
        # A variance of 0 is not trusted, and a tiny one would be.
        for name in ("independent", "between"):
            if (variance := getattr(self, name)) is not None:
                object.__setattr__(self, name, np.where(variance * self.rows < _ONLY_ROUNDING, 0, variance))

    @property
    def variance(self) -> Floats:
        """Clusters may widen an interval, but never narrow it."""
        return self.independent if self.between is None else np.fmax(self.between, self.independent)

    @property
    def cautious_size(self) -> Floats:
        """Midway, on a log scale, between the rows being independent and each cluster acting as one."""
        return self.rows if self.clusters is None else np.sqrt(self.rows * self.clusters)

    def critical(self, level: float) -> Any:
        return bounds.critical(level, None if self.clusters is None else self.clusters - 1)

    def effective_size(self, share: Floats, level: float, independent_size: Floats | None = None) -> Floats:
        """How many independent yes-or-no rows would pin down `share` as well.

        A variance that rests on few events is often too small, and is 0 with none. So it is blended with what the
        weights alone imply, and the clusters' effect with the case that each cluster acts as one row.
        """
        coin = share * (1 - share)
        size = independent_size
        if size is None:
            size = blend(coin / self.independent, self.rows, coin * coin / self.independent)
        if self.clusters is None:
            return size
        effect = blend(self.variance / self.independent, self.rows / self.clusters, coin * coin / self.variance)
        return size / effect * (bounds.critical(level) / self.critical(level)) ** 2


def blend(observed: Floats, fallback: Floats, events: Floats, trust_at: float = _EVENTS_FOR_TRUST) -> Floats:
    """A geometric mean that moves from `fallback` to `observed` as events accumulate."""
    usable = np.isfinite(observed) & (observed > 0) & np.isfinite(events)
    return fallback * np.where(usable, (observed / fallback) ** (events / (events + trust_at)), 1)


def centred(units: Units, influence: Floats, strata: NDArray[Any] | None = None) -> Floats:
    """Influence less its mean, in each group and, where their sizes are fixed, each stratum."""
    if strata is None:
        return influence - units.per_entry(units.mean(influence))
    place = units.index(strata.astype(np.intp), int(strata.max()) + 1)
    return influence - (np.bincount(place, times(units.mass, influence)) / np.bincount(place, units.mass))[place]


def effective_counts(units: Units, member: NDArray[Any] | None = None) -> tuple[Floats, Floats | None]:
    """The effective number of rows and of clusters, among all units or the `member`s."""
    member = np.ones(units.size) if member is None else member.astype(np.float64)
    total = units.add(times(units.mass, member))
    rows = total * total / units.add(times(units.square, member))
    if units.cluster is None:
        return rows, None
    return rows, total * total / units.clusters[1].add(units.by_cluster(member) ** 2)


def spread_of(units: Units, influence: Floats, member: NDArray[Any] | None = None) -> Spread:
    """The spread of a value, from each unit's centred influence on it. `member` marks the rows that limit it."""
    independent = units.add(times(units.square, influence * influence))
    rows, clusters = effective_counts(units, member)
    if clusters is None:
        return Spread(independent, rows)
    between = units.clusters[1].add(units.by_cluster(influence) ** 2)
    return Spread(independent, rows, between * small_sample(clusters), clusters)


def small_sample(count: Floats) -> Floats:
    return count / np.where(count > 1 + 1e-9, count - 1, np.nan)


@dataclass(frozen=True, slots=True)
class Unseen:
    """What a few imagined rows would add to a value and to its variance.

    A class that happens to show no mistakes adds nothing to an observed variance. These rows stand in for them.
    """

    shift: Floats
    variance: Floats

    @classmethod
    def of(cls, changes: Floats, classes: Floats) -> Unseen:
        """From the change that each imagined row makes, as rows by groups by classes."""
        # With many classes the observed variance is already right on average, so the imagined rows fade.
        weight = np.minimum(1, 3 / classes)
        changes = np.nan_to_num(changes)
        return cls(weight * changes.sum(axis=(0, 2)), weight * (changes * changes).sum(axis=(0, 2)))


def bounded_interval(
    value: Floats,
    spread: Spread,
    limits: tuple[float, float],
    settings: Settings,
    *,
    unseen: Unseen | None = None,
    bias: Any = 0.0,
    rule: Any = bounds.wilson,
    method: str = "wilson-effective",
) -> Interval:
    """Treat a value within `limits` as a share of the number of rows that its spread is worth."""
    bottom, width = limits[0], limits[1] - limits[0]
    if not np.isfinite(width):
        return normal_interval(value, spread, limits, settings, bias)
    share = np.clip((value - bottom) / width, 0, 1)
    scaled = Spread(
        spread.independent / width**2,
        spread.rows,
        None if spread.between is None else spread.between / width**2,
        spread.clusters,
    )
    size = None
    if unseen is not None:
        # Imagined rows only ever pull a share away from its limits.
        pull = np.abs(unseen.shift / width)
        nearer = np.minimum(np.minimum(share, 1 - share) + pull / (1 + 2 * pull), 0.5)
        size = nearer * (1 - nearer) / (scaled.independent + unseen.variance / width**2)
        size = np.where(np.isfinite(size) & (size > 0), size, spread.rows)
    size = scaled.effective_size(share, settings.level, size)
    low, high = rule(share, size, settings.level)
    if np.any(bias):
        corrected = rule(np.clip(share - np.nan_to_num(bias) / width, 0, 1), size, settings.level)
        low, high = np.minimum(low, corrected[0]), np.maximum(high, corrected[1])
    return within(value, bottom + width * low, bottom + width * high, np.sqrt(spread.variance), limits, method)


def normal_interval(
    value: Floats, spread: Spread, limits: tuple[float, float], settings: Settings, bias: Any = 0.0
) -> Interval:
    se = np.sqrt(spread.variance)
    # A sample with no mistakes has no variance, yet this share of rows may be mistakes that it did not meet.
    unseen = -np.log((1 - settings.level) / 2) / spread.cautious_size
    reach = np.hypot(spread.critical(settings.level) * se, unseen * min(limits[1] - limits[0], 1))
    return within(
        value, value - np.maximum(bias, 0) - reach, value - np.minimum(bias, 0) + reach, se, limits, "influence"
    )


def within(value: Floats, low: Floats, high: Floats, se: Floats, limits: tuple[float, float], method: str) -> Interval:
    """An interval that stays within the metric's range and holds its value, whatever rounding did."""
    return Interval(
        np.minimum(np.maximum(low, limits[0]), value), np.maximum(np.minimum(high, limits[1]), value), se, method
    )


def only_where(enough: NDArray[np.bool_], interval: Interval) -> Interval:
    low, high, se = (np.where(enough, part, np.nan) for part in (interval.low, interval.high, interval.se))
    return Interval(low, high, se, interval.method)
