"""What the entries of a summary stand for: how many rows, of what weight, in which group and cluster."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.parallel import lazy
from fourfold.results.estimate import Floats
from fourfold.summaries.tally import distinct


@dataclass(frozen=True)
class Units:
    """`size` entries, each one row or several identical ones.

    `count` is None when each is one row, and `weight` is None when rows are unweighted. Results come as one value
    per group; without groups there is a single group.
    """

    size: int
    count: Floats | None = None
    weight: Floats | None = None
    weight_square: Floats | None = None
    group: NDArray[Any] | None = None
    groups: int = 1
    cluster: NDArray[Any] | None = None

    @property
    def mass(self) -> Floats | None:
        """What each entry adds to a count: None for 1."""
        return self.count if self.weight is None else self.weight

    @lazy
    def square(self) -> Floats | None:
        """The sum of each entry's squared row weights: None for 1."""
        if self.weight is None:
            return self.count
        return self.weight * self.weight if self.weight_square is None else self.weight_square

    def take(self, entries: NDArray[np.intp]) -> Units:
        names = ("count", "weight", "weight_square", "group", "cluster")
        return replace(
            self, size=len(entries), **{n: getattr(self, n)[entries] for n in names if getattr(self, n) is not None}
        )

    def scaled(self, factor: Floats) -> Units:
        return replace(self, weight=times(self.mass, factor), weight_square=times(self.square, factor * factor))

    def add(self, values: NDArray[Any] | None) -> Floats:
        """The sum of `values` in each group, where None is 1 for each entry."""
        if self.group is not None:
            return np.bincount(self.group, values, self.groups).astype(np.float64, copy=False)
        return np.array([self.size if values is None else values.sum(dtype=np.float64)], np.float64)

    @lazy
    def total(self) -> Floats:
        return self.add(self.mass)

    def mean(self, values: NDArray[Any]) -> Floats:
        return self.add(times(self.mass, values)) / self.total

    def per_entry(self, per_group: Floats) -> Floats:
        """A value for each group, laid out so that it broadcasts against the entries."""
        return per_group if self.group is None else per_group[self.group]

    def index(self, places: NDArray[Any], width: int) -> NDArray[Any]:
        """Each entry's position in a flattened table of groups by `width` places."""
        return places if self.group is None else self.group.astype(np.intp) * width + places

    @lazy
    def clusters(self) -> tuple[NDArray[Any], Units]:
        """Each entry's cluster, and the clusters as units. A cluster that spans groups is one in each."""
        assert self.cluster is not None
        if self.group is None:
            numbers, (found,) = distinct([self.cluster], [int(self.cluster.max()) + 1])
            return numbers, Units(len(found))
        numbers, (group, _) = distinct([self.group, self.cluster], [self.groups, int(self.cluster.max()) + 1])
        return numbers, Units(len(group), group=group, groups=self.groups)

    def by_cluster(self, values: Floats) -> Floats:
        """The weighted sum of `values` in each of `clusters`."""
        return np.bincount(self.clusters[0], times(self.mass, values)).astype(np.float64, copy=False)


def times(factor: Floats | None, values: NDArray[Any]) -> NDArray[Any]:
    return values if factor is None else factor * values
