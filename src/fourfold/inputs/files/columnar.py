"""Parquet and Arrow files, of which only the wanted columns are read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import polars as pl

from fourfold.inputs.files import limits
from fourfold.inputs.files.part import POLARS_ERRORS, Part
from fourfold.inputs.files.source import Format, Source
from fourfold.messages import files as say
from fourfold.messages.text import Message

KeyPath = tuple[str, ...]


def leaves(schema: Mapping[str, pl.DataType], above: KeyPath = ()) -> Iterator[KeyPath]:
    """The way to every column and nested field that is no struct itself."""
    for key, dtype in schema.items():
        if isinstance(dtype, pl.Struct):
            yield from leaves(dtype.to_schema(), (*above, key))  # type: ignore[arg-type]
        else:
            yield (*above, key)


class Columnar(Part):
    def __init__(self, source: Source, format_: Format) -> None:
        super().__init__(source.name)
        self._source = source
        with self._reading():
            if format_ == "parquet":
                self._frame = pl.scan_parquet(source.path, glob=False, hive_partitioning=False)
            elif format_ == "arrow":
                self._frame = pl.scan_ipc(source.path, glob=False, hive_partitioning=False)
            else:
                self._frame = pl.read_ipc_stream(source.path).lazy()
            self._schema = self._frame.collect_schema()
            self.rows_hint = self._rows = self._frame.select(pl.len()).collect().item()
        self._paths = list(leaves(self._schema))
        self.set_names(".".join(path) for path in self._paths)

    def frames(self, positions: Sequence[int]) -> Iterator[tuple[list[pl.Series], float]]:
        paths = [self._paths[position] for position in positions]
        tops = list(dict.fromkeys(path[0] for path in paths))
        order = {name: index for index, name in enumerate(self._schema)}
        # By position, since Polars takes some names for patterns.
        chosen = self._frame.select(pl.nth([order[name] for name in tops]))
        size = min(limits.BATCH_ROWS, limits.BATCH_CELLS // len(positions) + 1)
        done = 0
        with self._reading():
            for frame in chosen.collect_batches(chunk_size=size):
                done += frame.height
                yield [field_at(frame, path) for path in paths], done / max(self._rows, 1)

    def locate(self, row: int) -> Message:
        return say.ROW(row=row + 1, file=self.name)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except POLARS_ERRORS as error:
            raise self._source.damaged(error) from None


def field_at(frame: pl.DataFrame, path: KeyPath) -> pl.Series:
    column = frame.get_column(path[0])
    return field_at(column.struct.unnest(), path[1:]) if path[1:] else column
