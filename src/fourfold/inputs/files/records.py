"""Splitting delimited text one record at a time: slow, but it copes with odd lines and knows where each is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple


class Record(NamedTuple):
    line: int
    """Line breaks before it in the text."""
    text: str
    cells: list[str] | None
    """None where a quote does not close at the end of a cell."""


@dataclass(frozen=True)
class Splitter:
    separator: str
    quotes: str | None
    """As in `FileOptions`."""

    @property
    def may_be_plain(self) -> bool:
        """Tab-separated files often have no quoting at all, so a line that is a row without it is taken so."""
        return self.separator == "\t" and self.quotes is None

    def records(self, text: str, last: bool, width: int | None = None) -> Iterator[Record]:
        """The records of whole lines. Unless the text is the `last`, they stop where a quote is still open."""
        start = line = 0
        while start < len(text):
            end = text.index("\n", start) + 1
            first = text[start:end]
            cells: list[str] | None = self.split_plainly(first)
            if '"' in first and self.quotes != "plain":
                try:
                    quoted = self._quoted(text, start, last, width)
                except EOFError:
                    if not (self.may_be_plain and self.lines_as_rows(text[start:], first.count("\t") + 1)):
                        return
                    quoted = None
                sound = quoted and width in (None, len(quoted[0]))
                if not sound and self.may_be_plain and width in (None, first.count("\t") + 1):
                    cells = unwrapped(self.split_plainly(first))
                else:
                    cells, end = quoted or (None, end)
            record = Record(line, text[start:end], cells)
            yield record
            start, line = end, line + record.text.count("\n")

    def split_plainly(self, line: str) -> list[str]:
        return line.rstrip("\r\n").split(self.separator)

    def lines_as_rows(self, text: str, width: int) -> list[list[str]]:
        """The lines of a record, if it has several and each would be a whole row without its quotes."""
        rows = [self.split_plainly(line) for line in text.split("\n") if line.strip()]
        return rows if len(rows) > 1 and width > 1 and all(len(row) == width for row in rows) else []

    def _quoted(self, text: str, start: int, last: bool, width: int | None) -> tuple[list[str], int] | None:
        doubled = self._cells(text, start, last, backslashes=False)
        if doubled and width in (None, len(doubled[0])):
            return doubled
        # Spark and R write a quote inside a cell as \".
        escaped = self._cells(text, start, last, backslashes=True)
        return escaped if escaped and width in (None, len(escaped[0])) else doubled

    def _cells(self, text: str, start: int, last: bool, backslashes: bool) -> tuple[list[str], int] | None:
        cell, unclosed = _patterns(self.separator, backslashes)
        cells = []
        while match := cell.match(text, start):
            if (inside := match["inside"]) is None:
                cells.append(match["bare"].rstrip("\r"))
            else:
                cells.append(re.sub(r'\\(["\\])', r"\1", inside) if backslashes else inside.replace('""', '"'))
            start = match.end()
            if text[start - 1] == "\n":
                return cells, start
        if not last and unclosed.match(text, start):
            raise EOFError
        return None


def unwrapped(cells: list[str]) -> list[str]:
    """Cells of a line that was split plainly, without the quotes that simply wrap one."""
    return [cell[1:-1] if re.fullmatch(r'"[^"]*"', cell) else cell for cell in cells]


@cache
def _patterns(separator: str, backslashes: bool) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A cell with what ends it, and a quoted cell that runs to the end of the text."""
    mark, spaces = re.escape(separator), "" if separator == " " else " *+"
    inside = r'(?:[^"\\]++|\\.)*+' if backslashes else r'(?:[^"]++|"")*+'
    cell = rf'(?:{spaces}"(?P<inside>{inside})"{spaces}\r*|(?!")(?P<bare>[^{mark}\n]*+))[{mark}\n]'
    return re.compile(cell, re.DOTALL), re.compile(rf'"{inside}\Z', re.DOTALL)
