"""One sheet of a workbook, read whole."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import IO

import polars as pl
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from fourfold.inputs.files import limits
from fourfold.inputs.files.header import SAMPLE_ROWS, check_bottom, check_top, data_rows, find_header
from fourfold.inputs.files.options import FileOptions
from fourfold.inputs.files.part import PADDING, Part, trimmed
from fourfold.inputs.files.source import Source
from fourfold.messages import files as say
from fourfold.messages.text import InputError, Message, listed

_FILLED_CELL = r'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})([0-9]{1,9})"(?:[^>]*[^/>])?>'
_DECLARED_RANGE = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,9})"')


class Workbook(Part):
    def __init__(self, source: Source, options: FileOptions) -> None:
        super().__init__(source.name)
        with source.open() as file:
            self._check_size(file)
            file.seek(0)
            try:
                sheet = self._choose(CalamineWorkbook.from_filelike(file), options.sheet)
            except PasswordError:
                raise InputError(say.LOCKED(file=self.name)) from None
            except CalamineError as error:
                raise source.damaged(error) from None
        self._sheet = sheet.name
        self.details = (say.SHEET(sheet=sheet.name),)
        rows = [[_as_text(cell) for cell in row] for row in sheet.to_python(preserve_errors=True)]
        first_row, first_column = sheet.start or (0, 0)
        top = [[cell.strip(PADDING) for cell in row] for row in rows[:SAMPLE_ROWS]]
        if not any(map(any, top)):
            raise InputError(say.EMPTY(file=say.WITH_DETAILS(name=self.name, details=self.details)))
        header, start = None, 0
        if options.header:
            index = find_header(top)
            check_top(top, index, lambda index: self._row(first_row + index))
            header, start = top[index], index + 1
            if first_row + index:
                self.details += (say.HEADER_ON_ROW(row=first_row + start),)
        self.set_names(header or (str(first_column + position + 1) for position in range(sheet.width)))

        schema = dict.fromkeys(map(str, range(sheet.width)), pl.String)
        self._frame = pl.DataFrame(rows[start:], schema, orient="row")
        self._sheet_rows = pl.int_range(first_row + start, first_row + len(rows), eager=True)
        if (kept := data_rows(self._frame, header)) is not None:
            self._frame, self._sheet_rows = self._frame.filter(kept), self._sheet_rows.filter(kept)
        self.rows_hint = self._frame.height
        check_bottom(self._frame, lambda: self.locate(self.rows_hint - 1))

    def frames(self, positions: Sequence[int]) -> Iterator[tuple[list[pl.Series], float]]:
        yield [self._frame.to_series(position).replace("", None) for position in positions], 1.0

    def locate(self, row: int) -> Message:
        return self._row(self._sheet_rows[row])

    def _row(self, index: int) -> Message:
        return say.SHEET_ROW(row=index + 1, sheet=self._sheet, file=self.name)

    def _choose(self, book: CalamineWorkbook, asked: str | None) -> CalamineSheet:
        """The sheet that was asked for, or the only visible one that holds a table."""
        grids = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
        if asked is not None:
            names = [about.name for about in grids]
            by_key = {str(place): name for place, name in enumerate(names, 1)}
            by_key |= {trimmed(name).casefold(): name for name in names}
            name = asked if asked in names else by_key.get(trimmed(str(asked)).casefold())
            if name is None:
                raise InputError(say.NO_SHEET(file=self.name, sheet=asked, sheets=listed(names)))
            return book.get_sheet_by_name(name, load_merged_cells=False)
        sheets = [
            book.get_sheet_by_name(about.name, load_merged_cells=False)
            for about in grids
            if about.visible == SheetVisibleEnum.Visible
        ]
        filled = [sheet for sheet in sheets if sheet.height]
        tables = [sheet for sheet in filled if sheet.height > 1 and sheet.width > 1] or filled
        if not tables:
            raise InputError(say.EMPTY(file=self.name))
        if len(tables) > 1:
            raise InputError(say.WHICH_SHEET(file=self.name, sheets=listed(sheet.name for sheet in tables)))
        return tables[0]

    def _check_size(self, file: IO[bytes]) -> None:
        """calamine holds the whole rectangle around a sheet's cells, so one stray cell can fill the memory."""
        if file.read(2) != b"PK":
            return
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.WHOLE_FILE_BYTES:
                raise InputError(say.TOO_BIG(file=self.name, limit=limits.WHOLE_FILE_BYTES))
            for name in archive.namelist():
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                    with archive.open(name) as sheet:
                        if _spans_too_much(sheet):
                            raise InputError(say.TOO_MANY_CELLS(file=self.name, limit=limits.SHEET_CELLS))


def _spans_too_much(sheet: IO[bytes]) -> bool:
    text = sheet.read(1 << 12)
    declared = _DECLARED_RANGE.search(text)
    if declared and _column_number(declared[1].decode()) * int(declared[2]) <= limits.SHEET_CELLS:
        return False
    # The declared range also covers cells that have only a format, and those take no room.
    width = height = 0
    while text := text + sheet.read(limits.BLOCK_BYTES):
        cells = pl.Series([text.decode(errors="replace")]).str.extract_all(_FILLED_CELL).explode(empty_as_null=False)
        width = max([width, *map(_column_number, cells.str.extract(_FILLED_CELL, 1).unique())])
        height = max([height, *map(int, cells.tail(1).str.extract(_FILLED_CELL, 2))])
        text = text[-256:] if len(text) >= limits.BLOCK_BYTES else b""
    return width * height > limits.SHEET_CELLS


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _as_text(cell: object) -> str:
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return cell.value if isinstance(cell, CellError) else str(cell)
