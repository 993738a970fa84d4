"""Building blocks of terminal output. Users' text only ever enters as plain text, never as markup."""

from __future__ import annotations

import io
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Sequence

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from fourfold.messages import printable

WIDTH = 80
Cell = str | Text


def label(value: object, width: int = 24) -> Text:
    """A user's label, cut to `width` cells in the middle, since long labels often differ only at their ends."""
    whole = Text(printable(str(value)))
    if whole.cell_len <= width:
        return whole
    head, tail = whole.copy(), Text(whole.plain[::-1])
    head.truncate(width // 2, overflow="crop")
    tail.truncate((width - 1) // 2, overflow="crop")
    return Text(f"{head.plain.rstrip()}…{tail.plain[::-1].lstrip()}")


def wrapped(text: Text, width: int) -> Text:
    return Text("\n").join(text.wrap(Console(file=io.StringIO()), width))


def grid(header: Sequence[Cell] | None, rows: Iterable[Sequence[Cell]], left: Iterable[int] = (0,)) -> RenderableType:
    """An indented table without rules. Columns align right, except those in `left`."""
    rows, left = list(rows), set(left)
    table = Table(box=None, padding=(0, 0, 0, 2), pad_edge=False, show_header=header is not None, header_style="dim")
    titles = header or [""] * len(rows[0])
    # Rich mismeasures a table with an empty column, and folds the numbers beside it.
    used = [place for place, title in enumerate(titles) if title or any(any(row[place : place + 1]) for row in rows)]
    for place in used:
        table.add_column(_plain(titles[place]), justify="left" if place in left else "right", overflow="fold")
    for row in rows:
        table.add_row(*(_plain(row[place]) for place in used if place < len(row)))
    return Padding(table, (0, 0, 0, 2), expand=False)


def _plain(cell: Cell) -> Text:
    return Text(cell) if isinstance(cell, str) else cell


def section(title: str | None, *parts: RenderableType) -> RenderableType:
    """A blank line, a bold title, and what belongs under it."""
    return Group(
        Text(), *([Text(title, "bold")] if title else []), *(Text(p) if isinstance(p, str) else p for p in parts)
    )


def bullets(lines: Iterable[str]) -> RenderableType:
    table = Table.grid(padding=(0, 1))
    table.add_column()
    table.add_column(overflow="fold")
    for line in lines:
        table.add_row("-", Text(line))
    return Padding(table, (0, 0, 0, 2), expand=False)


def as_text(view: RenderableType) -> str:
    console = Console(file=io.StringIO(), width=WIDTH, color_system=None, force_jupyter=False, legacy_windows=False)
    with console.capture() as capture:
        console.print(view)
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def show(view: RenderableType) -> None:
    """Print with styles on a terminal, and as plain text when piped."""
    if sys.stdout.isatty():
        Console(width=min(shutil.get_terminal_size().columns, WIDTH), highlight=False).print(view)
    else:
        print(as_text(view))


def labels(values: Sequence[object], width: int = 24) -> list[str]:
    """Several labels cut to `width` cells. Any that then look alike are told apart by their number in the list."""
    cut = [label(value, width).plain for value in values]
    alike = Counter(cut)
    return [
        text if alike[text] == 1 else f"{label(value, max(width - len(str(at)) - 2, 3)).plain} #{at}"
        for at, (value, text) in enumerate(zip(values, cut, strict=True), 1)
    ]
