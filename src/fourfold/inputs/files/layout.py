"""How a delimited file is laid out, judged from its first lines: separator, quoting and header."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from fourfold.inputs.files import limits
from fourfold.inputs.files.decoding import TextFile
from fourfold.inputs.files.header import SAMPLE_ROWS, Row, check_top, find_header, looks_like_data
from fourfold.inputs.files.options import FileOptions
from fourfold.inputs.files.part import PADDING
from fourfold.inputs.files.records import Record, Splitter
from fourfold.messages import files as say
from fourfold.messages.text import InputError, listed

_SEPARATORS = "\t,;|"
_EXCEL_HINT = re.compile(r'"?sep=(?P<separator>[\t -~])"?[,;]*\r*\n')
_MARKDOWN_RULE = re.compile(r"[|: -]*-[|: -]*\s*")


@dataclass(frozen=True)
class Layout:
    splitter: Splitter
    header: Row | None
    """The names as they are written, one for each column."""
    width: int
    header_line: int
    skipped_lines: int
    """The lines before the data."""
    sample: Sequence[Row]
    """The first rows of data, trimmed."""

    def fitted(self, cells: list[str]) -> list[str] | None:
        """The cells as a row, if they are too many only by empty ones or too few only by unnamed ones."""
        if len(cells) == self.width:
            return cells
        if any(cell.strip(PADDING) for cell in cells[self.width :]) or any(
            (self.header or ["?"] * self.width)[len(cells) :]
        ):
            return None
        return cells[: self.width] + [""] * (self.width - len(cells))


@dataclass(frozen=True)
class _Reading:
    """The first lines, split at one separator."""

    layout: Layout
    records: Sequence[Record]
    rows: Sequence[Row]
    top: int
    """The record that is the header, or that would be."""

    @property
    def rank(self) -> tuple[bool, int, bool]:
        """Whether the separator makes a sound table of most lines, of how many lines, and whether it has names."""
        filled = [record for record, row in zip(self.records, self.rows, strict=True) if any(row)]
        body = [record for record in filled if record.line >= self.layout.skipped_lines]
        fitting = [record for record in body if record.cells and self.layout.fitted(record.cells)]
        lines = sum(record.text.count("\n") for record in fitting) + bool(self.layout.header)
        named = self.layout.header is None or not looks_like_data(self.rows, self.top)
        return named and len(fitting) == len(body) and 2 * lines >= len(filled), lines, named


def find_layout(file: TextFile, options: FileOptions) -> Layout:
    """Find the one way to split the first lines into a table, or say what is in doubt."""
    head, whole = file.head()
    text = head.decode()
    hint = _EXCEL_HINT.match(text)
    if hint:
        text = "\n" + text[hint.end() :]
    given = options.separator or (hint and hint["separator"])

    def readings(separators: str) -> list[_Reading]:
        found = (
            _read(file, text, whole, Splitter(separator, options.quotes), options.header) for separator in separators
        )
        return [reading for reading in found if reading]

    tables = readings(given or "".join(separator for separator in _SEPARATORS if separator in text))
    if not given:
        tables = [reading for reading in tables if reading.layout.width > 1]
        spaced = [] if tables or {".csv", ".tsv"} & set(file.source.suffixes) else readings(" ")
        tables = (
            tables
            or [reading for reading in spaced if reading.rank[1] > 1 and _is_even(reading.layout)]
            or readings(",")
        )
    if not tables:
        raise InputError(say.EMPTY(file=file.source.name) if whole else say.STRAY_QUOTE(place=file.line(1)))
    best = _choose(tables, text, file)
    if best.records[best.top].cells is None:
        raise InputError(say.STRAY_QUOTE(place=file.line(best.layout.header_line)))
    if options.header and not _MARKDOWN_RULE.fullmatch("".join(r.text for r in best.records[best.top + 1 :][:1])):
        check_top(best.rows, best.top, lambda index: file.line(best.records[index].line + 1))
    return best.layout


def _is_even(layout: Layout) -> bool:
    return all(len(row) == layout.width for row in layout.sample)


def _choose(readings: Sequence[_Reading], text: str, file: TextFile) -> _Reading:
    if len(readings) == 1:
        return readings[0]
    ranks = [reading.rank for reading in readings]
    best = {r.layout.splitter.separator: r for r, rank in zip(readings, ranks, strict=True) if rank == max(ranks)}
    if len(best) > 1 and "," in best and not re.search(r"(?<!\d),|,(?!\d)", text) and "|" not in best:
        del best[","]  # Every comma is inside a number.
    if len(best) > 1 and "\t" not in best:
        raise InputError(say.WHICH_SEPARATOR(file=file.source.name, separators=listed(best)))
    return next(iter(best.values()))


def _read(file: TextFile, text: str, whole: bool, splitter: Splitter, has_header: bool) -> _Reading | None:
    records = list(islice(splitter.records(text, whole), SAMPLE_ROWS))
    if records and all(len(record.cells or ()) > limits.COLUMNS for record in records):
        raise InputError(say.TOO_MANY_COLUMNS(file=file.source.name, limit=limits.COLUMNS))
    rows = [[cell.strip(PADDING) for cell in r.cells or splitter.split_plainly(r.text)] for r in records]
    if not any(map(any, rows)):
        return None
    if not has_header:
        top = next(index for index, row in enumerate(rows) if any(row))
        sample = [row for row in rows[top:] if any(row)]
        layout = Layout(splitter, None, len(rows[top]), records[top].line + 1, records[top].line, sample)
        return _Reading(_with_plain_quotes(layout, text, whole), records, rows, top)

    top = find_header(rows)
    start = top + 1
    if splitter.separator == "|" and records[start:] and _MARKDOWN_RULE.fullmatch(records[start].text):
        start += 1
    sample = [row for row in rows[start:] if any(row)]
    if _has_row_names(records[top:], rows[top], sample, splitter.separator):
        rows[top] = ["", *rows[top]]
    skipped = records[start - 1].line + records[start - 1].text.count("\n")
    layout = Layout(splitter, rows[top], len(rows[top]), records[top].line + 1, skipped, sample)
    return _Reading(_with_plain_quotes(layout, text, whole), records, rows, top)


def _has_row_names(records: Sequence[Record], header: Row, sample: Sequence[Row], separator: str) -> bool:
    """Whether this is R's table, whose header has no cell for the first column."""
    if not sample or any(len(row) != len(header) + 1 for row in sample) or not any(row[-1] for row in sample):
        return False
    # An extra cell could also come from a decimal comma or a lost name, so R's own marks must be there.
    counted = [row[0] for row in sample] == [str(number + 1) for number in range(len(sample))]
    quoted = all(record.text.startswith('"') for record in records if record.text.strip())
    return len({row[0] for row in sample}) == len(sample) and (quoted or (counted and separator == "\t"))


def _with_plain_quotes(layout: Layout, text: str, whole: bool) -> Layout:
    """The layout without quoting, if the text is tab-separated and that alone makes every line a row."""
    if not layout.splitter.may_be_plain or '"' not in text:
        return layout
    *above, body = text.split("\n", layout.skipped_lines)
    if '"' in "".join(above[layout.header_line - 1 :]) or not layout.splitter.lines_as_rows(body, layout.width):
        return layout
    records = Splitter("\t", "csv").records(body, whole, layout.width)
    if all(r.cells and len(r.cells) == layout.width for r in records if r.text.strip()):
        return layout
    return replace(layout, splitter=Splitter("\t", "plain"))
