"""JSON Lines. Polars parses the blocks that it can, and Python those with NaN, mixed shapes or errors."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

import polars as pl

from fourfold.inputs.files import limits
from fourfold.inputs.files.decoding import TextFile
from fourfold.inputs.files.json_rows import REMARK, JsonPart, text_at
from fourfold.inputs.files.nested import KeyPath, field_at, leaves
from fourfold.inputs.files.part import PADDING, POLARS_ERRORS
from fourfold.messages import files as say
from fourfold.messages.text import InputError, Message

_PROBED_LINES = 100
# The time that Polars takes to find the keys grows with the square of their number.
_MOST_KEYS_FOR_POLARS = 2000
# Polars turns half of an emoji into NUL.
_LONE_SURROGATE = re.compile(rb"(?i)\\ud[89ab]..(?!\\ud[c-f])")


class JsonLines(JsonPart):
    """Opening one reads it through, since a key may first appear on any line."""

    def __init__(self, file: TextFile) -> None:
        super().__init__(file)
        self._for_python: set[int] = set()
        self.rows_hint = 0
        paths: dict[KeyPath, None] = {}
        for text, line in self._blocks():
            regular = self.check_depth(text, line) and not _LONE_SURROGATE.search(text)
            found = _keys_by_polars(text) if regular else None
            if found is None:
                self._for_python.add(line)
            # Polars shows no fields of a value that is an object in only some rows, so Python always sees the first.
            for row in islice(self._rows(text, line), None if found is None else _PROBED_LINES):
                paths.update(dict.fromkeys(leaves(row)))
                self.check_width(len(paths))
            paths.update(dict.fromkeys(found or ()))
            self.rows_hint += text.count(b"\n")
        self.set_paths(paths)

    def frames(self, positions: Sequence[int]) -> Iterator[tuple[list[pl.Series], float]]:
        schema = _text_schema(path for position in positions for path in self.paths[position])
        done = 0
        for text, line in self._blocks():
            done += len(text)
            frame = None if schema is None or line in self._for_python else _read_by_polars(text, schema)
            columns = None if frame is None else self.columns(positions, partial(field_at, frame))
            # Polars writes a list as text without escaping its backslashes.
            if columns is None or (b"\\\\" in text and any(cells.str.starts_with("[").any() for cells in columns)):
                columns = self.columns(positions, partial(text_at, list(self._rows(text, line))))
            yield columns, min(done / self.file.size, 1)

    def locate(self, row: int) -> Message:
        lines = (number for text, line in self._blocks() for number, _ in _filled_lines(text, line))
        return self.file.line(next(islice(lines, row, None)))

    def _blocks(self) -> Iterator[tuple[bytes, int]]:
        line = 1
        for text, _ in self.file.blocks(limits.BLOCK_BYTES // 2):
            yield text, line
            line += text.count(b"\n")

    def _rows(self, text: bytes, first_line: int) -> Iterator[dict[str, Any]]:
        for number, line in _filled_lines(text, first_line):
            row, end = self.decode(line, 0, number)
            if line[end:].strip() not in ("", ","):
                raise InputError(say.BAD_JSON(place=self.file.line(number), cause=say.MORE_FOLLOWS))
            if not isinstance(row, dict):
                raise InputError(say.NOT_AN_OBJECT(place=self.file.line(number)))
            yield row


def _filled_lines(text: bytes, first_line: int) -> Iterator[tuple[int, str]]:
    for number, match in enumerate(re.finditer(rb".*\n", text), first_line):
        if (line := match[0].decode().strip(PADDING)) and not re.match(REMARK, line):
            yield number, line


def _keys_by_polars(text: bytes) -> list[KeyPath] | None:
    keys = pl.Series([text.decode()]).str.extract_all(r'[^"]*"\s*:').explode(empty_as_null=False)
    if keys.n_unique() > _MOST_KEYS_FOR_POLARS:
        return None
    try:
        return list(leaves(pl.scan_ndjson(text, infer_schema_length=None).collect_schema()))
    except POLARS_ERRORS:
        return None


def _read_by_polars(text: bytes, schema: dict[str, Any]) -> pl.DataFrame | None:
    try:
        return pl.read_ndjson(text, schema=schema)
    except POLARS_ERRORS:
        return None


def _text_schema(paths: Iterable[KeyPath]) -> dict[str, Any] | None:
    """Text at the end of every path, or None if one path runs through another's end."""
    below: dict[str, list[KeyPath]] = {}
    for path in paths:
        below.setdefault(path[0], []).append(path[1:])
    schema: dict[str, Any] = {}
    for key, rests in below.items():
        if not any(rests):
            schema[key] = pl.String
        elif all(rests) and (fields := _text_schema(rests)):
            schema[key] = pl.Struct(fields)
        else:
            return None
    return schema
