"""A confusion matrix as people type it, or paste it from Python or a spreadsheet."""

from __future__ import annotations

import re

from fourfold.messages import InputError, listed
from fourfold.messages import explain as say

_NESTED = re.compile(r"(?:(?:np\.)?array\()?\[\s*(\[.*\])\s*,?\s*\]\)?", re.DOTALL)
_BRACKETED_ROW = re.compile(r"\[([^\[\];]*)\]\s*[,;]?\s*")
_BETWEEN_COUNTS = re.compile(r"\s*,\s*|\s+")
# No leading zero, so that the second half of 1,000 is refused rather than read as a count of its own.
_COUNT = re.compile(r"(0|[1-9][0-9]{0,14})(?:\.0?)?")
_THOUSANDS = re.compile(r"(?<!\S)[1-9][0-9]{0,2}(?:,[0-9]{3})+(?!\S)")


def parse_matrix(text: str) -> list[list[int]]:
    """Rows between semicolons, line breaks or brackets, and counts between spaces or commas."""
    rows = [_counts(row, number) for number, row in enumerate(_rows(text.strip()), 1)]
    if not rows:
        raise InputError(say.NO_MATRIX)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows) or len(rows) < 2:
            raise InputError(say.NOT_SQUARE(rows=len(rows), row=number, count=len(row), how=say.HOW_TO_TYPE))
    return rows


def _rows(text: str) -> list[str]:
    inner = nested[1] if (nested := _NESTED.fullmatch(text)) else text
    if not _BRACKETED_ROW.sub("", inner) and len(rows := _BRACKETED_ROW.findall(inner)) > 1:
        return rows
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    if "[" in text or "]" in text:
        raise InputError(say.NO_MATRIX)
    return [row for row in re.split(r"[;\r\n]", text) if row.strip()]


def _counts(row: str, number: int) -> list[int]:
    cells = _BETWEEN_COUNTS.split(row.strip().removesuffix(",").rstrip())
    # Beside counts that only spaces divide, the comma of 1,234 is no divider.
    bad = _THOUSANDS.findall(row) if len(row.split()) > 1 else []
    if bad := bad or [cell for cell in cells if not _COUNT.fullmatch(cell)]:
        raise InputError(say.NOT_A_COUNT(row=number, value=listed(bad[:1])))
    return [int(cell.partition(".")[0]) for cell in cells]
