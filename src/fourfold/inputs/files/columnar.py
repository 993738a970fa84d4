"""Parquet and Arrow files, of which only the wanted columns are read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

import polars as pl

from fourfold.inputs.files import arrow, limits
from fourfold.inputs.files.nested import field_at, leaves
from fourfold.inputs.files.part import POLARS_ERRORS, Part
from fourfold.inputs.files.source import Format, Source
from fourfold.messages import files as say
from fourfold.messages.text import Message


class Columnar(Part):
    def __init__(self, source: Source, format_: Format) -> None:
        super().__init__(source.name)
        self._source = source
        self._frame: pl.LazyFrame | None = None
        self._least_slice = 0
        with source.open() as file, self._reading():
            if format_ == "arrow-stream":
                self.rows_hint = arrow.stream_rows(file)
                self._schema = pl.read_ipc_stream(next(arrow.stream_pieces(file), b"")).schema
            else:
                scan = pl.scan_parquet if format_ == "parquet" else pl.scan_ipc
                self._frame = scan(source.path, glob=False, hive_partitioning=False)
                self._schema = self._frame.collect_schema()
                self.rows_hint = self._frame.select(pl.len()).collect().item()
            if format_ == "arrow":
                # Polars decodes a whole record batch for any slice of it.
                self._least_slice = self.rows_hint // max(arrow.file_batches(file), 1)
        self._paths = list(leaves(self._schema))
        self.set_names(".".join(path) for path in self._paths)

    def frames(self, positions: Sequence[int]) -> Iterator[tuple[list[pl.Series], float]]:
        paths = [self._paths[position] for position in positions]
        tops = {path[0] for path in paths}
        # By position, since Polars takes some names for patterns.
        columns = [index for index, name in enumerate(self._schema) if name in tops]
        done = 0
        with self._reading():
            for frame in self._pieces(columns) if self._frame is None else self._slices(self._frame, columns, paths):
                done += frame.height
                yield [field_at(frame, path) for path in paths], done / max(self.rows_hint, 1)

    def locate(self, row: int) -> Message:
        return say.ROW(row=row + 1, file=self.name)

    def _slices(self, frame: pl.LazyFrame, columns: list[int], paths: Sequence[object]) -> Iterator[pl.DataFrame]:
        """Polars' own streaming reads ahead by the number of cores, and would take several times the memory."""
        chosen = frame.select(pl.nth(columns))
        widest = 0
        if any(isinstance(dtype, pl.List | pl.Array) for dtype in chosen.collect_schema().values()):
            first = chosen.head(min(self.rows_hint, 100)).collect()
            widest = int(first.estimated_size()) // (8 * max(first.height, 1))
        size = max(min(limits.BATCH_ROWS, limits.BATCH_CELLS // max(len(paths), widest)), self._least_slice, 1)
        for start in range(0, self.rows_hint, size):
            yield chosen.slice(start, size).collect()

    def _pieces(self, columns: list[int]) -> Iterator[pl.DataFrame]:
        with self._source.open() as file:
            for piece in islice(arrow.stream_pieces(file), 1, None):
                yield pl.read_ipc_stream(piece, columns=columns)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except POLARS_ERRORS as error:
            raise self._source.damaged(error) from None
