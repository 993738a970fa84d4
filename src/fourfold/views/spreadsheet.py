"""Tables as CSV that opens in any Excel, and an evaluation as one such table."""

from __future__ import annotations

import csv
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from fourfold.messages import Voice, printable
from fourfold.results.estimate import Estimate, strict
from fourfold.results.report import Breakdown, Report
from fourfold.results.table import Table, label_column

# Where lists are separated by semicolons, Excel starts a new cell after each one, even inside our quotes.
_FORMULA_START = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
_MEASURE = ("metric", "value", "low", "high", "se", "method", "reason")


def write_csv(table: Table, path: Path) -> None:
    """Write UTF-8 with the byte order mark that makes Excel read it as such."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_cell, table.columns))
        writer.writerows(zip(*(map(_cell, column.tolist()) for column in table.columns.values()), strict=True))


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        if math.isfinite(value):
            return float(value)
        value = strict(value)
    if value is None or isinstance(value, int):
        return value
    text = printable(str(value))
    return text if _PLAIN_NUMBER.fullmatch(text) else _FORMULA_START.sub(r"\1'", text)


def evaluation_table(report: Report, voice: Voice) -> Table:
    """A long table: one number a row, with what it is about."""
    by = [] if report.groups is None else [f"by_{name}" for name in report.groups.keys]
    columns = map(label_column, zip(*_rows(report, len(by), voice), strict=True))
    return Table(dict(zip(["scope", "class", "predicted", *by, *_MEASURE], columns, strict=True)))


def _rows(report: Report, group_columns: int, voice: Voice) -> Iterator[list[Any]]:
    def numbers(
        scope: str, values: Mapping[str, Any], label: Any = None, predicted: Any = None, group: Sequence[Any] = ()
    ) -> Iterator[list[Any]]:
        about = [scope, label, predicted, *(group or [None] * group_columns)]
        for name, value in values.items():
            if isinstance(value, Estimate):
                reason = None if value.why is None else voice(value.why)
                yield [*about, name, value.value, value.low, value.high, value.se, value.method, reason]
            else:
                yield [*about, name, value, None, None, None, None, None]

    threshold, positive = report.threshold, report.task.positive
    cut = None if threshold is None else threshold.value
    facts = {"rows": report.reading.rows, "dropped": report.reading.dropped}
    yield from numbers("overall", facts if cut is None or isinstance(cut, tuple) else {**facts, "threshold": cut})
    yield from numbers("overall", {**(report.counts or {}), **report.metrics}, positive)
    if threshold is not None and threshold.expected is not None:
        yield from numbers("expected", threshold.expected, positive)
    for at, label in enumerate(report.task.classes):
        own = {"threshold": cut[at]} if isinstance(cut, tuple) else {}
        yield from numbers("class", {**own, **_entry(report.per_class, at)}, label)
    if (groups := report.groups) is not None:
        for at in range(len(groups)):
            yield from numbers("group", _entry(groups, at), positive, group=[key[at] for key in groups.keys.values()])
    for cell in () if report.matrix is None else report.matrix.cells:
        yield from numbers("confusion", {"count": cell["count"]}, cell["truth"], cell["pred"])


def _entry(table: Breakdown, at: int) -> dict[str, Any]:
    counts = {name: column[at].item() for name, column in {"rows": table.rows, **table.counts}.items()}
    return {**counts, **{name: estimates[at] for name, estimates in table.metrics.items()}}
