"""What JSON Lines and whole JSON documents share: parsing in Python, and objects as rows of text."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourfold.inputs.files import limits
from fourfold.inputs.files.decoding import TextFile
from fourfold.inputs.files.nested import KeyPath
from fourfold.inputs.files.part import Part, trimmed
from fourfold.messages import files as say
from fourfold.messages.text import InputError

# A comment, or the code fence of text that was copied from a page.
REMARK = r"(?://|#|```)[^\n]*"
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}\n'))
_STEPS = np.zeros(256, np.int8)
_STEPS[list(b"[{")], _STEPS[list(b"]}")] = 1, -1


class JsonPart(Part):
    """Every value is read as text, so that a late change of type loses nothing."""

    def __init__(self, file: TextFile) -> None:
        super().__init__(file.source.name)
        self.file = file
        self.encoding = file.encoding
        self.paths: list[list[KeyPath]] = []
        """For each column, the keys that lead to it: "a.b" may be one key or two, and padded in some rows."""
        self._decoder = json.JSONDecoder(object_pairs_hook=self.as_object, strict=False)

    def set_paths(self, paths: Iterable[KeyPath]) -> None:
        named: dict[str, list[KeyPath]] = {}
        for path in paths:
            named.setdefault(".".join(map(trimmed, path)), []).append(path)
        self.paths = list(named.values())
        self.set_names(named)

    def decode(self, text: str, start: int, first_line: int) -> tuple[Any, int]:
        """The value that starts there, and where it ends."""
        try:
            return self._decoder.raw_decode(text, start)
        except InputError:
            raise
        except RecursionError:
            raise self.too_deep(first_line) from None
        except ValueError as error:
            line, cause = getattr(error, "lineno", 1), getattr(error, "msg", str(error)).removesuffix(" at")
            raise InputError(say.BAD_JSON(place=self.file.line(first_line + line - 1), cause=cause)) from None

    def check_depth(self, text: bytes, first_line: int) -> bool:
        """Refuse nesting that would overflow a parser's stack, and tell whether every line closes what it opens."""
        marks, inside = _structure(text)
        depth = np.cumsum(np.where(inside, 0, _STEPS[marks]), dtype=np.int32)
        breaks = marks == ord("\n")
        deep = depth > limits.JSON_DEPTH
        # After a quote that is left open, nothing can be told. Python's parser will name that line.
        if deep.any() and not inside[: deep.argmax()][breaks[: deep.argmax()]].any():
            raise self.too_deep(first_line + int(breaks[: deep.argmax()].sum()))
        return not (depth[breaks].any() or inside[breaks].any())

    def too_deep(self, line: int) -> InputError:
        return InputError(say.TOO_DEEP(place=self.file.line(line), limit=limits.JSON_DEPTH))

    def columns(self, positions: Sequence[int], read: Callable[[KeyPath], pl.Series]) -> list[pl.Series]:
        columns = []
        for position in positions:
            column, *others = map(read, self.paths[position])
            for other in others:
                if (column != other).any():
                    raise InputError(say.KEY_TWICE(key=self.names[position], file=self.name))
                column = column.fill_null(other)
            columns.append(column)
        return columns

    def as_object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) < len(pairs):
            for key, value in pairs:
                if _as_text(value) != _as_text(found[key]):
                    raise InputError(say.KEY_TWICE(key=key, file=self.name))
        return found


def text_at(rows: Iterable[Any], path: KeyPath) -> pl.Series:
    """One value of every row as text. Lists are written as JSON, and read again like those in a CSV file."""
    for key in path:
        rows = [row.get(key) if isinstance(row, dict) else None for row in rows]
    return pl.Series(values=[_as_text(value) for value in rows], dtype=pl.String)


def _as_text(value: Any) -> str | None:
    if value is None or value != value:
        return None
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # JSON can hold half of an emoji, and UTF-8 cannot.
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def _structure(text: bytes) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """The quotes, brackets and line breaks, and which of them are inside a string."""
    if b"\\" in text:
        text = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(text.translate(None, _NOT_STRUCTURE).replace(b'""', b""), np.uint8)
    return marks, np.logical_xor.accumulate(marks == ord('"'))
