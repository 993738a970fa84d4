"""Labelled tables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fourfold.messages import printable

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

_SHOWN_ROWS = 20


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Table:
    """Named columns of equal length. ``table["recall"]`` is a NumPy array, and iterating gives rows as dicts."""

    columns: Mapping[str, NDArray[Any]]

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.columns[name]

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        rows = zip(*(column.tolist() for column in self.columns.values()), strict=True)
        return (dict(zip(self.columns, row, strict=True)) for row in rows)

    def take(self, rows: Any) -> Table:
        """The rows picked by a slice, a mask or positions."""
        return Table({name: column[rows] for name, column in self.columns.items()})

    def to_polars(self) -> pl.DataFrame:
        import polars as pl

        return pl.DataFrame(self._plain(), strict=False)

    def to_pandas(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self._plain())

    def _plain(self) -> dict[str, Any]:
        return {name: column.tolist() if column.dtype == object else column for name, column in self.columns.items()}

    def __repr__(self) -> str:
        from rich.cells import cell_len

        rows = [list(self.columns), *(row.values() for row in self.take(slice(_SHOWN_ROWS)))]
        cells = [[f"{cell:.6g}" if isinstance(cell, float) else printable(str(cell)) for cell in row] for row in rows]
        widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
        lines = ["  ".join(" " * (w - cell_len(c)) + c for c, w in zip(row, widths, strict=True)) for row in cells]
        return "\n".join(lines if len(self) <= _SHOWN_ROWS else [*lines, f"… ({len(self):,})"])


def label_column(labels: Any) -> NDArray[np.object_]:
    """Labels as a column that keeps their Python types."""
    return np.fromiter(labels, dtype=object, count=len(labels))
