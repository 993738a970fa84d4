"""Columns of labels, held as small integers that point into a list of values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.results.report import Label as Label

MISSING = -1


def code_type(values: int) -> type[np.signedinteger[Any]]:
    """The narrowest signed type that can point at this many values."""
    return np.int8 if values <= 1 << 7 else np.int16 if values <= 1 << 15 else np.int32


@dataclass(frozen=True, slots=True)
class Coded:
    """Row ``i`` holds ``values[codes[i]]``, or nothing where the code is `MISSING`.

    The values are distinct and in no set order. Some may be used by no row.
    """

    codes: NDArray[np.signedinteger[Any]]
    values: Sequence[Label]

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Any) -> Coded:
        return Coded(self.codes[rows], self.values)

    def renamed(self, rename: Callable[[Any], Label | None]) -> Coded:
        """Give every value a new name. Values that get the same name merge, and None makes them missing."""
        places: dict[Label, int] = {}
        names = map(rename, self.values)
        moves = [MISSING if name is None else places.setdefault(name, len(places)) for name in names]
        return Coded(self.moved(moves, len(places)), list(places))

    def moved(self, moves: Sequence[int], size: int) -> NDArray[np.signedinteger[Any]]:
        """The codes after value ``i`` has moved to place ``moves[i]`` among `size` values."""
        if all(place == index for index, place in enumerate(moves)):
            return self.codes
        # The extra entry is where MISSING, as an index, lands.
        return np.array([*moves, MISSING], dtype=code_type(size))[self.codes]


@dataclass(frozen=True, slots=True)
class CodedLists:
    """Row ``i`` holds the labels ``items[offsets[i]:offsets[i + 1]]``. A `missing` row is null, not an empty list."""

    items: Coded
    offsets: NDArray[np.int64]
    missing: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.missing)


@dataclass(frozen=True, slots=True)
class Grid:
    """Several columns side by side: scores, or 0/1 indicators (`MISSING` where a cell is empty).

    With `listed`, the indicators came from lists of labels: `names` are the labels seen, and any other is absent.
    With `numbered`, the columns were called 0, 1, 2, ..., which may be names or just a frame's default.
    """

    cells: NDArray[Any]
    names: tuple[Label, ...] | None = None
    listed: bool = False
    numbered: bool = False

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, rows: Any) -> Grid:
        return Grid(self.cells[rows], self.names, self.listed, self.numbered)

    @property
    def width(self) -> int:
        return self.cells.shape[1]
