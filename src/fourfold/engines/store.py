"""Gather batches into one, in buffers that grow. Rows without scores are merged, so they take constant memory."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inputs import limits
from fourfold.inputs.batch import Batch, Column, join, plain, widened
from fourfold.inputs.classes import require_few_enough
from fourfold.inputs.coded import Coded, Grid, Label, code_type
from fourfold.messages import InputError
from fourfold.messages import scale as say
from fourfold.summaries.tally import can_tally, tally

# Merged entries are merged again once this many more than last time have gathered.
_SLACK = 1 << 12


class Store:
    """A private copy of the batches added so far. A batch that is refused changes nothing."""

    def __init__(self) -> None:
        self._buffers: dict[str, _Buffer] = {}
        self._names: Mapping[str, tuple[str, ...]] = {}
        self._merged_size = 0
        self._gone: list[Label | None] = []
        self.size = self.rows = self.dropped = self.blank = 0

    def add(self, batch: Batch, expected: int = 0) -> None:
        """Append a batch with the same roles as the others. `expected` is how many entries there may be in the end."""
        if len(batch):
            merging = can_tally(batch)
            self._append(tally(batch) if merging else batch, expected)
        self._gone += batch.gone
        self.rows, self.dropped, self.blank = (
            self.rows + batch.rows,
            self.dropped + batch.dropped,
            self.blank + batch.blank,
        )
        if len(batch) and merging and self.size > 2 * self._merged_size + _SLACK:
            merged = tally(self.batch())
            buffers = {role: _Buffer(column) for role, column in merged.columns.items()}
            self._buffers, self.size, self._merged_size = buffers, len(merged), len(merged)

    def _append(self, batch: Batch, expected: int) -> None:
        size, buffers = self.size, {}
        for role, part in batch.columns.items():
            buffer = self._buffers.get(role) or _Buffer(part[:0])
            if buffer.takes(part):
                buffer.put(size, part, expected)
            else:
                buffer = _Buffer(join([buffer.column(size), part], batch.title(role)))
            buffers[role] = buffer
        # Nothing counts until here, so a refused or interrupted batch is simply written over.
        self._buffers, self._names, self.size = buffers, batch.names, size + len(batch)

    def batch(self) -> Batch:
        """Everything so far, as views of the buffers."""
        columns = {role: buffer.column(self.size) for role, buffer in self._buffers.items()}
        sizes = self.rows, self.dropped, self.blank
        return Batch(columns or {"truth": np.empty(0)}, *sizes, self._names, gone=tuple(self._gone))

    def require_few_labels(self) -> None:
        """Refuse a column of IDs given as labels or groups, as soon as it is past the limit."""
        for role, buffer in self._buffers.items():
            labels, kind = len(buffer.places), plain(role)
            if kind in ("truth", "pred") and labels > limits.CLASSES:
                require_few_enough(labels, self.rows + self.dropped, self.batch().title(role))
            if kind == "by" and labels > limits.GROUPS:
                raise InputError(say.TOO_MANY_KEYS(name=self.batch().title(role), limit=limits.GROUPS))


def cells_of(column: Column) -> NDArray[Any]:
    return column.codes if isinstance(column, Coded) else column.cells if isinstance(column, Grid) else column


class _Buffer:
    """One column, with room to spare. It starts from a private column, or from an empty view of any."""

    def __init__(self, column: Column) -> None:
        self.coded = isinstance(column, Coded)
        self.grid = replace(column, cells=column.cells[:0].copy()) if isinstance(column, Grid) else None
        self.cells = cells_of(column) if len(column) else cells_of(column).copy()
        self.places: dict[Label, int] = {}
        if isinstance(column, Coded):
            self.places = {value: place for place, value in enumerate(column.values)}

    def column(self, size: int) -> Column:
        if self.grid is not None:
            return replace(self.grid, cells=self.cells[:size])
        return Coded(self.cells[:size], list(self.places)) if self.coded else self.cells[:size]

    def takes(self, part: Column) -> bool:
        """Whether `part` can follow without the rows so far being laid out again."""
        grid = self.grid
        if grid is None or not isinstance(part, Grid):
            return grid is None and isinstance(part, Coded if self.coded else np.ndarray)
        if grid.listed and part.listed:
            return set(part.names or ()) <= set(grid.names or ())
        return (grid.width, grid.names, grid.listed) == (part.width, part.names, part.listed)

    def put(self, start: int, part: Column, expected: int) -> None:
        stop = start + len(part)
        cells = cells_of(part)
        if isinstance(part, Coded):
            places = self.places
            moves = [places.setdefault(value, len(places)) for value in part.values]
            cells = part.moved(moves, len(places)).astype(code_type(len(places)), copy=False)
        elif isinstance(part, Grid) and part.listed and self.grid is not None:
            cells = widened(part, self.grid.names or ())
        dtype = np.promote_types(self.cells.dtype, cells.dtype)
        if stop > len(self.cells) or dtype != self.cells.dtype:
            # Room that is never written to takes no memory.
            room = expected + expected // 8 if expected >= stop else 2 * stop
            grown = np.empty((room, *cells.shape[1:]), dtype)
            grown[:start] = self.cells[:start]
            self.cells = grown
        self.cells[start:stop] = cells
