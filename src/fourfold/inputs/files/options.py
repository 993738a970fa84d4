"""What a user can say about a file."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from fourfold.messages import files as say
from fourfold.messages.text import InputError

Kind = Literal["labels", "numbers", "text"]

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}


@dataclass(frozen=True)
class FileOptions:
    """Settles what a file leaves open. Whatever is None is found from the file.

    Attributes
    ----------
    encoding
        The text encoding, by any name that Python knows.
    sheet
        A workbook's sheet, by name or by position from 1.
    header
        Whether a row names the columns. Without one they are "1", "2", ...
    separator
        One character, or ``"tab"``.
    decimal
        ``"."`` or ``","``.
    quotes
        ``"csv"`` if quotes wrap cells, ``"plain"`` if they are ordinary text.
    """

    encoding: str | None = None
    sheet: str | None = None
    header: bool = True
    separator: str | None = None
    decimal: str | None = None
    quotes: str | None = None

    def __post_init__(self) -> None:
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, ValueError):
                raise InputError(say.UNKNOWN_ENCODING(encoding=self.encoding)) from None
        if self.separator is not None:
            separator = _SEPARATOR_NAMES.get(self.separator, self.separator)
            if len(separator) != 1 or not separator.isascii() or separator in '"\r\n':
                raise InputError(say.BAD_SEPARATOR(value=self.separator))
            object.__setattr__(self, "separator", separator)
        if self.decimal not in (None, ".", ","):
            raise InputError(say.BAD_DECIMAL(value=self.decimal))
        if self.quotes not in (None, "csv", "plain"):
            raise InputError(say.BAD_QUOTES(value=self.quotes))
