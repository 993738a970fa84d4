"""What the reader of each format gives."""

from __future__ import annotations

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

import polars as pl

from fourfold.inputs.files import limits
from fourfold.messages import files as say
from fourfold.messages.text import InputError, Message, Text

# Polars reports some bad files by panicking, and that is no Exception.
POLARS_ERRORS = (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError)

# White space, and what exports leave that cannot be seen: NUL, the DOS end mark, a zero-width space, a BOM.
PADDING = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\0\x1a\u200b\ufeff"
_INDEX_NAME = re.compile(r"Unnamed: \d+(\.\d+)?|__index_level_\d+__")


def trimmed(text: str) -> str:
    """A label or a column's name, as it is compared."""
    return unicodedata.normalize("NFC", text.strip(PADDING))


class Part(ABC):
    """One file of a table."""

    names: tuple[str, ...]
    """One for each position. An unnamed column has the empty name."""
    details: tuple[Message | Text, ...] = ()
    encoding: str | None = None
    rows_hint: int
    decimal_commas = False
    """Whether some cell near the top plainly has a decimal comma."""

    def __init__(self, name: Message) -> None:
        self.name = name

    @abstractmethod
    def frames(self, positions: Sequence[int]) -> Iterator[tuple[list[pl.Series], float]]:
        """These columns in batches, each with the share of the file read so far."""

    @abstractmethod
    def locate(self, row: int) -> Message:
        """Where the data row with this index is."""

    def set_names(self, names: Iterable[str]) -> None:
        self.names = tuple("" if _INDEX_NAME.fullmatch(name) else trimmed(name) for name in names)
        self.check_width(len(self.names))

    def check_width(self, columns: int) -> None:
        if columns > limits.COLUMNS:
            raise InputError(say.TOO_MANY_COLUMNS(file=self.name, limit=limits.COLUMNS))
