"""A JSON document, read whole: a list of rows, or any of the shapes that pandas writes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import polars as pl

from fourfold.inputs.files import limits
from fourfold.inputs.files.decoding import TextFile
from fourfold.inputs.files.json_rows import REMARK, JsonPart, text_at
from fourfold.inputs.files.nested import KeyPath, leaves
from fourfold.messages import files as say
from fourfold.messages.text import InputError, Message, listed

_BETWEEN_VALUES = re.compile(rf"(?:\s|{REMARK})*+(?=.)")


class JsonDocument(JsonPart):
    def __init__(self, file: TextFile) -> None:
        super().__init__(file)
        if file.size > limits.WHOLE_FILE_BYTES:
            raise InputError(say.TOO_BIG(file=self.name, limit=limits.WHOLE_FILE_BYTES))
        data = b"".join(file.pieces())
        self.check_depth(data, 1)
        text, end = data.decode(), 0
        values = []
        while gap := _BETWEEN_VALUES.match(text, end):
            value, end = self.decode(text, gap.end(), 1)
            values.append(value)
        if len(values) == 1 and isinstance(values[0], dict):
            self._rows = self._rows_in(values[0])
        else:
            # Several values in a row are what jq prints, and what joining files gives.
            self._rows = [row for value in values for row in (value if isinstance(value, list) else [value])]
        paths: dict[KeyPath, None] = {}
        for index, row in enumerate(self._rows):
            if not isinstance(row, dict):
                raise InputError(say.NOT_AN_OBJECT(place=self.locate(index)))
            paths.update(dict.fromkeys(leaves(row)))
            self.check_width(len(paths))
        self.set_paths(paths)
        self.rows_hint = len(self._rows)

    def frames(self, positions: Sequence[int]) -> Iterator[tuple[list[pl.Series], float]]:
        yield self.columns(positions, partial(text_at, self._rows)), 1.0

    def locate(self, row: int) -> Message:
        return say.RECORD(row=row + 1, file=self.name)

    def _rows_in(self, document: dict[str, Any]) -> list[Any]:
        lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
        if {"columns", "data"} <= lists.keys() and all(isinstance(row, list) for row in lists["data"]):
            return self._rows_under(lists["columns"], lists["data"])
        tables = [key for key, value in lists.items() if isinstance(value[0], dict)]
        if len(tables) > 1:
            raise InputError(say.WHICH_LIST(file=self.name, keys=listed(tables)))
        if tables:
            self.details = (say.UNDER_KEY(key=tables[0]),)
            return lists[tables[0]]
        if len(lists) > 1:
            return self._rows_across(lists)
        if document and all(isinstance(value, dict) for value in document.values()):
            inner = dict.fromkeys(key for value in document.values() for key in value)
            keyed_rows = all(map(str.isdigit, document)) or len(document) > len(inner)
            if keyed_rows and not all(map(str.isdigit, inner)):
                return list(document.values())
            return [{name: column.get(key) for name, column in document.items()} for key in inner]
        return [document]

    def _rows_under(self, names: list[Any], rows: list[list[Any]]) -> list[dict[str, Any]]:
        for index, row in enumerate(rows):
            if len(row) != len(names):
                raise InputError(say.RECORD_WIDTH(place=self.locate(index), found=len(row), width=len(names)))
        return [self.as_object(list(zip(map(str, names), row, strict=True))) for row in rows]

    def _rows_across(self, columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
        (first, size), *others = ((key, len(values)) for key, values in columns.items())
        for other, length in others:
            if length != size:
                raise InputError(
                    say.UNEQUAL_LISTS(file=self.name, first=first, first_length=size, other=other, length=length)
                )
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
