"""CSV, TSV and the like. Polars parses the blocks that are proved regular, and `Splitter` the rest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourfold.inputs.files import limits
from fourfold.inputs.files.decoding import TextFile
from fourfold.inputs.files.header import Body, check_bottom, data_rows
from fourfold.inputs.files.layout import find_layout
from fourfold.inputs.files.numbers import has_decimal_comma
from fourfold.inputs.files.options import FileOptions
from fourfold.inputs.files.part import PADDING, POLARS_ERRORS, Part
from fourfold.inputs.files.records import Record, unwrapped
from fourfold.messages import files as say
from fourfold.messages.text import InputError, Message, Text, listed

_QUOTE, _NEWLINE, _RETURN = b'"\n\r'
# Python's lists of cells take many times the room of the text.
_SLOW_ROWS = 1 << 16
_CODE_FENCE = "```"


class _Block(NamedTuple):
    """Parsed text: its rows, the line of each counted from the block's start, and how much of it they used."""

    frame: pl.DataFrame
    row_lines: Sequence[int]
    lines: int
    size: int


class Delimited(Part):
    def __init__(self, file: TextFile, options: FileOptions) -> None:
        super().__init__(file.source.name)
        self._file = file
        self._layout = layout = find_layout(file, options)
        self._splitter = layout.splitter
        self._body = Body(layout.sample)
        names = list(layout.header or map(str, range(1, layout.width + 1)))
        names[0] = names[0].removeprefix("# ")  # NumPy writes the header as a comment.
        self.set_names(names)
        self._schema = {str(position): pl.String for position in range(layout.width)}
        self.encoding = file.encoding
        self.details = tuple(self._details())
        self.decimal_commas = has_decimal_comma(layout.sample[:20])
        sample_bytes = sum(len("".join(row).encode()) + len(row) for row in layout.sample)
        self.rows_hint = file.size * len(layout.sample) // max(sample_bytes, 1)

    def frames(self, positions: Sequence[int]) -> Iterator[tuple[list[pl.Series], float]]:
        tail: list[pl.DataFrame] = []
        rows = 0
        data = self._data()
        following = next(data, None)
        while following:
            (frame, _, _, share), following = following, next(data, None)
            # The very last frame may be too short to judge its last row by.
            tail, rows = [*tail[-1:], frame], rows + frame.height
            if following is None:
                check_bottom(pl.concat(tail), partial(self.locate, rows - 1))
            yield [frame.to_series(position) for position in positions], share

    def locate(self, row: int) -> Message:
        for frame, first_line, row_lines, _ in self._data():
            if row < frame.height:
                return self._file.line(first_line + int(row_lines[row]))
            row -= frame.height
        return self.name

    def _details(self) -> Iterator[Message | Text]:
        separator = self._splitter.separator
        if separator != ("\t" if ".tsv" in self._file.source.suffixes else ","):
            yield say.SEPARATORS.get(separator) or say.OTHER_SEPARATOR(separator=separator)
        if self._splitter.quotes == "plain":
            yield say.PLAIN_QUOTES
        if self._layout.header and self._layout.header_line > 1:
            yield say.HEADER_ON_LINE(line=self._layout.header_line)

    def _data(self) -> Iterator[tuple[pl.DataFrame, int, Sequence[int], float]]:
        """Frames of data rows, with their block's first line, their lines within it, and the share done."""
        line, done, rest = 1, 0, b""
        for text, last in self._file.blocks():
            done += len(text)
            text = rest + text
            start = 0
            while line <= self._layout.skipped_lines and start < len(text):
                start, line = text.index(b"\n", start) + 1, line + 1
            text = text[start:]
            used = 0
            regular = self._parse_regular(text, last)
            for block in [regular] if regular else self._parse_slowly(text, last, line):
                frame, row_lines = block.frame, block.row_lines
                if (kept := data_rows(frame, self._layout.header)) is not None:
                    frame, row_lines = frame.filter(kept), np.asarray(row_lines)[kept.to_numpy()].tolist()
                if frame.height:
                    yield frame, line, row_lines, min(done / self._file.size, 1)
                line, used = line + block.lines, used + block.size
            rest = text[used:]
            if len(rest) > limits.LINE_BYTES:
                raise InputError(say.STRAY_QUOTE(place=self._file.line(line)))

    def _parse_regular(self, text: bytes, last: bool) -> _Block | None:
        """Parse with Polars, if every quote wraps a cell and every line is a whole row.

        Polars refuses long rows only when it parses every column, and pads short ones. So it parses them all, and
        the separators are counted here.
        """
        separator, width = self._splitter.separator, self._layout.width
        data = np.frombuffer(text, np.uint8)
        row_lines = None
        quoted = self._splitter.quotes != "plain" and b'"' in text
        if quoted:
            if not (found := self._outside_quotes(data, last)):
                return None
            separators, row_lines, size = found
        else:
            separators, size = int(np.count_nonzero(data == ord(separator))), len(text)
        # A first line of our own sets the width, and keeps Polars from taking the text for a compressed file.
        padded = b"".join([separator.join("c" * width).encode(), b"\n", memoryview(text)[:size]])
        try:
            frame = pl.read_csv(
                padded, has_header=False, schema=self._schema, separator=separator, quote_char='"' if quoted else None
            ).slice(1)
        except POLARS_ERRORS:
            return None
        lines = row_lines or range(frame.height + 1)
        if len(lines) - 1 != frame.height:
            return None
        lacking = frame.height * (width - 1) - separators
        if lacking and lacking != _blank_lines(data, lines[:-1]) * (width - 1):
            return None
        return _Block(frame, lines[:-1], lines[-1], size)

    def _outside_quotes(self, data: NDArray[np.uint8], last: bool) -> tuple[int, Sequence[int], int] | None:
        """Of the whole records: the separators between cells, the line of each and of the next, and their size."""
        separator = ord(self._splitter.separator)
        quotes, breaks = np.flatnonzero(data == _QUOTE), np.flatnonzero(data == _NEWLINE)
        ends = np.flatnonzero(np.searchsorted(quotes, breaks) % 2 == 0)
        if not ends.size or (last and quotes.size % 2):
            return None
        size = int(breaks[ends[-1]]) + 1
        quotes = quotes[: np.searchsorted(quotes, size)]
        opening, closing = quotes[::2], quotes[1::2]
        edge = np.zeros(256, bool)
        edge[[separator, _NEWLINE, _QUOTE]] = True
        after = closing + 1
        # Before position 0 comes the line break that ends the data.
        if not (edge[data[opening - 1]].all() and edge[data[after + (data[after] == _RETURN)]].all()):
            return None
        marks = np.flatnonzero(data[:size] == separator)
        marks_inside = np.searchsorted(marks, closing) - np.searchsorted(marks, opening)
        between = len(marks) - int(marks_inside.sum())
        if ends[-1] + 1 == len(ends):
            return between, range(len(ends) + 1), size
        row_lines = np.append(0, ends + 1)
        if self._splitter.quotes is None:
            # A record whose every filled line has a row's separators may be rows that a stray quote swallowed.
            marks_on_line = np.diff(np.searchsorted(marks, breaks[: ends[-1] + 1]), prepend=0)
            like_rows = np.add.reduceat(marks_on_line == self._layout.width - 1, row_lines[:-1], dtype=np.int64)
            if (like_rows > 1).any():
                return None
        return between, row_lines.tolist(), size

    def _parse_slowly(self, text: bytes, last: bool, first_line: int) -> Iterator[_Block]:
        rows: list[list[str]] = []
        row_lines: list[int] = []
        lines = size = 0
        for record in self._splitter.records(text.decode(), last, self._layout.width):
            if record.cells is None or "".join(record.cells).strip(PADDING) not in ("", _CODE_FENCE):
                for offset, row in self._rows_of(record, first_line + record.line):
                    rows.append(row)
                    row_lines.append(lines + offset)
            lines, size = lines + record.text.count("\n"), size + len(record.text.encode())
            if len(rows) >= _SLOW_ROWS:
                yield _Block(pl.DataFrame(rows, self._schema, orient="row"), row_lines, lines, size)
                rows, row_lines, lines, size = [], [], 0, 0
        yield _Block(pl.DataFrame(rows, self._schema, orient="row"), row_lines, lines, size)

    def _rows_of(self, record: Record, line: int) -> Iterator[tuple[int, list[str]]]:
        """The record's row, or the rows that a plain quote seemed to join, each with its line within the record."""
        if record.cells is None:
            raise InputError(say.STRAY_QUOTE(place=self._file.line(line)))
        width = self._layout.width
        if self._splitter.quotes is None and record.text.count("\n") > 1:
            rows = [unwrapped(row) for row in self._splitter.lines_as_rows(record.text, width)]
            are_rows = bool(rows) and self._are_rows(rows, record.cells)
            if are_rows and self._splitter.may_be_plain:
                offsets = (offset for offset, text in enumerate(record.text.split("\n")) if text.strip())
                yield from zip(offsets, rows, strict=True)
                return
            if are_rows is not False:
                raise InputError(say.SWALLOWED_ROWS(place=self._file.line(line), lines=len(rows)))
        if (cells := self._layout.fitted(record.cells)) is None:
            found, shown = len(record.cells), listed(record.cells, 4)
            raise InputError(say.RAGGED(place=self._file.line(line), found=found, width=width, cells=shown))
        yield 0, cells

    def _are_rows(self, rows: Sequence[Sequence[str]], cells: Sequence[str]) -> bool | None:
        """Whether lines that a quote joins are rows, going by the cells that it would take in. None if unclear."""
        quoted = next((position for position, cell in enumerate(cells) if "\n" in cell), 0)
        taken = [
            (self._body[position], cell.strip(PADDING))
            for number, row in enumerate(rows)
            for position, cell in enumerate(row)
            if (position < quoted and number > 0) or (position > quoted and number < len(rows) - 1)
        ]
        like = sum(column.holds(cell) for column, cell in taken)
        unlike = sum(not cell or (column.settled and column.rules_out(cell)) for column, cell in taken)
        if like or unlike:
            return None if like and unlike else bool(like)
        # Prose with one comma a line is common, and looks like a table of two columns.
        return None if self._layout.width > 2 or self._splitter.separator != "," else False


def _blank_lines(data: NDArray[np.uint8], lines: Sequence[int]) -> int:
    """How many of these lines are empty."""
    starts = np.append(0, np.flatnonzero(data == _NEWLINE) + 1)
    starts = starts[: len(lines)] if isinstance(lines, range) else starts[list(lines)]
    return int(np.count_nonzero(data[starts + (data[starts] == _RETURN)] == _NEWLINE))
