"""Which rows of a grid of text are column names, which are data, and which are neither."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

import polars as pl

from fourfold.inputs.files.part import PADDING, trimmed
from fourfold.messages import files as say
from fourfold.messages.text import InputError, Message, listed

Row = Sequence[str]

SAMPLE_ROWS = 200
_MOST_ROWS_ABOVE = 30
_NUMBER = re.compile(r"[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)? ?%?")
_NO_NUMBER = {"nan", "na", "n/a", "null", "inf", "-inf"}
_UNIT = re.compile(r"\(.*\)|\[[^\d'\"]+\]|%|-+")
_TOTAL = re.compile(
    r"(?i)((grand |sub)?totals?|sum|average|avg|mean|합 ?계|총 ?계|총합계?|소계|계|평균|合計|合计)\s*:?"
)


class _Column:
    """The filled cells under a candidate for the header."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = [cell for cell in cells if cell]
        self.values = set(self.cells)

    @cached_property
    def numeric(self) -> bool:
        telling = [value for value in self.values if value.lower() not in _NO_NUMBER]
        return bool(telling) and all(map(_NUMBER.fullmatch, telling))

    @property
    def repeats(self) -> bool:
        return 0 < len(self.values) <= len(self.cells) / 2

    @property
    def settled(self) -> bool:
        """Whether a new kind of value would be a surprise."""
        counts = Counter(self.cells).values()
        return len(self.cells) >= 4 and (self.numeric or min(counts) >= 3)

    def holds(self, cell: str) -> bool:
        return cell in self.values or (bool(_NUMBER.fullmatch(cell)) and self.numeric)

    def rules_out(self, cell: str) -> bool:
        if self.holds(cell) or cell.lower() in _NO_NUMBER:
            return False
        sentences = sum(" " in value for value in self.cells) > 0.9 * len(self.cells)
        return self.numeric or self.repeats or (sentences and " " not in cell)


class Body:
    """Rows of trimmed cells, as evidence of what a row of data looks like."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._columns: dict[int, _Column] = {}

    def __getitem__(self, position: int) -> _Column:
        if position not in self._columns:
            self._columns[position] = _Column([row[position] for row in self._rows if position < len(row)])
        return self._columns[position]

    def fits(self, row: Row) -> bool:
        """Whether some cell is like those in its column, and none is plainly unlike them."""
        filled = [(position, cell) for position, cell in enumerate(row) if cell]
        return not any(self[at].rules_out(cell) for at, cell in filled) and any(
            self[at].holds(cell) for at, cell in filled
        )


def find_header(rows: Sequence[Row]) -> int:
    """The index of the row that names the columns, or else of the first row of data. Some row must be filled."""
    filled = [index for index, row in enumerate(rows) if any(row)]
    lower = [rows[index] for index in filled[len(filled) // 2 :]]
    uses = Counter(position for row in lower for position, cell in enumerate(row) if cell)
    used = sorted(position for position, count in uses.items() if count > len(lower) / 2)
    least = min(2, max(sum(map(bool, row)) for row in lower))

    def spans_table(row: Row) -> bool:
        named = [position < len(row) and bool(row[position]) for position in used]
        cells = sum(map(bool, row))
        # The first column may be an index, which has no name.
        return all(named[1:]) and cells >= least and not (row[0].endswith(":") and cells <= 2)

    first = next((index for index in filled if spans_table(rows[index])), filled[0])
    if looks_like_data(rows, first):
        above = [index for index in filled if index < first and len(rows[index]) > 1]
        named = (index for index in reversed(above) if sum(map(bool, rows[index])) > 1)
        return next((index for index in named if not looks_like_data(rows, index)), first)
    for index in filled:
        if first < index < first + _MOST_ROWS_ABOVE and spans_table(rows[index]) and _starts_anew(rows, first, index):
            return index
    return first


def _starts_anew(rows: Sequence[Row], first: int, index: int) -> bool:
    """Whether row `index` is the real header, under export details or under names for groups of columns."""
    groups = [cell for cell in rows[first] if cell]
    grouped = index == first + 1 and (len(set(groups)) < len(groups) or len(groups) < sum(map(bool, rows[index])))
    if not grouped and (any(rows[index - 1]) or set(groups) & set(rows[index])):
        return False
    body = Body(rows[index + 1 :])
    cells = [(body[position], cell) for position, cell in enumerate(rows[index]) if cell]
    return (
        not any(column.holds(cell) or _NUMBER.fullmatch(cell) or _UNIT.fullmatch(cell) for column, cell in cells)
        and any(column.rules_out(cell) and (column.settled or column.numeric) for column, cell in cells)
        and not any(body.fits(row) for row in rows[first:index])
    )


def looks_like_data(rows: Sequence[Row], index: int) -> bool:
    """Whether a row is evidently one of the rows under it."""
    row = rows[index]
    others = [other for other in rows[index + 1 :] if other != row and any(other)]
    body = Body(others or rows[index + 1 :])
    numbers = {position: cell for position, cell in enumerate(row) if _NUMBER.fullmatch(cell)}
    # Classes, and the columns of a frame that was given no names, count 0, 1, 2, ...
    counting = any(list(numbers.values()) == [str(start + n) for n in range(len(numbers))] for start in (0, 1))
    if counting and len(numbers) > 1:
        fractions = any(not value.isdigit() for position in numbers for value in body[position].values)
        if fractions or not row[0]:
            return False
    return body.fits(row) or (len(numbers) == len(row) and not counting)


def check_top(rows: Sequence[Row], header: int, place: Callable[[int], Message]) -> None:
    """Refuse a header that is data, and a first row of data that is a second header."""
    if looks_like_data(rows, header):
        raise InputError(say.NO_HEADER(place=place(header), cells=listed(rows[header], 4)))
    if len(rows) > header + 2 and _is_second_header(rows[header + 1], rows[header], rows[header + 2 :]):
        raise InputError(say.SECOND_HEADER(place=place(header + 1), cells=listed(rows[header + 1], 4)))


def _is_second_header(row: Row, header: Row, later: Sequence[Row]) -> bool:
    """Whether a row holds units, or the names again in other words."""
    cells = {position: cell for position, cell in enumerate(row) if cell}
    seen = {cell for other in later for cell in other}
    if not cells or row == header or seen.intersection(cells.values()) or any(map(_NUMBER.fullmatch, cells.values())):
        return False
    if all(map(_UNIT.fullmatch, cells.values())):
        return not any(map(_UNIT.fullmatch, seen))
    body = Body(later)
    unlike = [at for at, cell in cells.items() if body[at].rules_out(cell)]
    return len({cells[at] for at in unlike}) > 1 and any(body[at].settled for at in unlike)


def data_rows(frame: pl.DataFrame, header: Row | None) -> pl.Series | None:
    """Which rows are neither blank nor the header again, as in joined files. None means all of them."""
    if not frame.height:
        return None
    wanted = pl.repeat(True, frame.height, eager=True)
    for unwanted in ([""] * frame.width, header) if header and sum(map(bool, header)) > 1 else ([""] * frame.width,):
        same = None
        for column, cell in zip(frame.iter_columns(), unwanted, strict=True):
            if same is None and not _may_hold(column, cell):
                break
            here = column.fill_null("").str.strip_chars(PADDING) == cell
            same = here if same is None else same & here
            if not same.any():
                break
        if same is not None:
            wanted &= ~same
    return None if wanted.all() else wanted


def _may_hold(column: pl.Series, cell: str) -> bool:
    """A quick test that spares most columns from being trimmed."""
    if cell:
        return column.str.contains(cell, literal=True).any()
    least = column.min()
    return column.has_nulls() or not isinstance(least, str) or not "!" <= least[:1] <= "~"


def check_bottom(frame: pl.DataFrame, place: Callable[[], Message]) -> None:
    """Refuse a row of totals at the end of a table's last rows."""
    if frame.height < 2:
        return
    cells = [trimmed(cell or "") for cell in frame.row(-1)]
    words = [(position, cell) for position, cell in enumerate(cells) if cell and not _NUMBER.fullmatch(cell)]
    if len(words) == 1 and _TOTAL.fullmatch(words[0][1]):
        position, word = words[0]
        if (frame.to_series(position).str.strip_chars(PADDING) == word).sum() == 1:
            raise InputError(say.TOTALS_ROW(place=place(), cells=listed(cells, 4)))
