"""The two ways that a block of a ranking is stored, and how each unpacks into levels."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.parallel import lazy
from fourfold.results.estimate import Floats
from fourfold.summaries.ordering import is_short
from fourfold.summaries.steps import Levels, Sides

Keys = NDArray[np.unsignedinteger[Any]]
Mask = NDArray[np.bool_]
_EDGE = np.ones(1, bool)


def counted_masses(positive: Mask) -> Sides:
    positives = np.count_nonzero(positive)
    both = np.array((positives, len(positive) - positives), np.float64)
    return Sides(both[:1], both[1:])


@dataclass(frozen=True, slots=True)
class Packed:
    """Sorted keys: a score's magnitude above its side's bit.

    Scores from zero up are subtracted from an odd `ceiling`, so that they descend. Those below zero have none.
    """

    keys: Keys
    ceiling: int | None

    def scores(self, rows: Any) -> NDArray[Any]:
        keys = self.keys[rows]
        magnitudes = ((keys if self.ceiling is None else self.ceiling - keys) >> 1).view(f"f{keys.itemsize}")
        return -magnitudes if self.ceiling is None else magnitudes

    def side(self) -> Mask:
        lowest = self.keys.astype(np.uint8)
        lowest &= 1
        return lowest.view(np.bool_) if self.ceiling is None else lowest == 0

    def masses(self) -> Sides:
        return counted_masses(self.side())

    def levels(self) -> Levels:
        if len(self.keys) > parallel.BLOCK // 2 and self.keys[0] >> 1 == self.keys[-1] >> 1:
            return Levels(self.scores(slice(1)), *self.masses())
        return _counted_levels(self, (self.keys[1:] ^ self.keys[:-1]) > 1)


@dataclass(slots=True)
class Sorted:
    """Rows in score order, with what travels with each."""

    score: NDArray[Any]
    positive: Mask
    mass: Floats | None = None
    square: Floats | None = None
    group: NDArray[Any] | None = None
    weighted: bool = False
    traced: bool = False

    def __len__(self) -> int:
        return len(self.score)

    def scores(self, rows: Any) -> NDArray[Any]:
        return self.score[rows]

    def side(self) -> Mask:
        return self.positive

    def levels(self) -> Levels:
        fresh = self.score[1:] != self.score[:-1]
        if self.mass is None and self.group is None and (not self.traced or fresh.all()):
            return _counted_levels(self, fresh)
        if self.group is not None:
            fresh |= self.group[1:] != self.group[:-1]
        level = None if fresh.all() else np.concatenate([[False], fresh]).cumsum()
        side = self.positive.astype(np.float64)

        def split(amount: Floats | None) -> Sides:
            pos = side if amount is None else amount * side
            neg = (1 if amount is None else amount) - pos
            return Sides(pos, neg) if level is None else Sides(np.bincount(level, pos), np.bincount(level, neg))

        squares = None
        if self.weighted and self.mass is not None:
            squares = split(self.mass * self.mass if self.square is None else self.square)
        firsts = slice(None) if level is None else np.flatnonzero(np.concatenate([[True], fresh]))
        group = None if self.group is None else self.group[firsts]
        return Levels(self.score[firsts], *split(self.mass), squares, group, level if self.traced else None)


def _counted_levels(piece: Packed | Sorted, fresh: Mask) -> Levels:
    """The levels of rows that each count once. `fresh` marks the rows after which the score changes."""
    changes = np.count_nonzero(fresh)
    if changes == len(fresh):
        return _Untied(piece)
    edges, side = np.concatenate((_EDGE, fresh, _EDGE)).nonzero()[0], piece.side()
    starts = edges[:-1]
    if is_short(side) or 8 * changes < len(side):
        pos = np.add.reduceat(side.astype(np.float64), starts)
    else:
        pos = np.diff(side.cumsum(dtype=np.int32)[edges[1:] - 1], prepend=np.float64(0))
    return Levels(piece.scores(starts), pos, edges[1:] - starts - pos)


class _Untied(Levels):
    """A block in which every row is its own level. Nothing is unpacked until it is needed."""

    def __init__(self, piece: Packed | Sorted) -> None:
        self.piece = piece

    @lazy
    def score(self) -> NDArray[Any]:
        return self.piece.scores(slice(None))

    @lazy
    def pos(self) -> Floats:
        return self.piece.side().astype(np.float64)

    @lazy
    def neg(self) -> Floats:
        return 1 - self.pos

    @lazy
    def _found(self) -> NDArray[np.int32]:
        return self.piece.side().cumsum(dtype=np.int32)

    def running(self, values: Floats, before: float, *, whole: bool = False) -> Floats:
        # Integers add up several times as fast as floats.
        if whole and values is self.pos:
            return np.add(self._found, before, dtype=np.float64)
        if whole and values is self.neg:
            return np.arange(before + 1, before + len(values) + 1, dtype=np.float64) - self._found
        return super().running(values, before, whole=whole)

    def positive_places(self) -> NDArray[np.intp]:
        return self.piece.side().nonzero()[0]
