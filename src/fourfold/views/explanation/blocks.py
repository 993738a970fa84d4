"""The parts of an explanation, and their forms in the terminal, in Markdown, in HTML and in JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from fourfold.views import console, markdown
from fourfold.views.wording import REGION_COLOURS

_SUM = re.compile(r"[0-9][0-9,.]* / [0-9][0-9,.]* = [0-9]|\[[0-9.]+, [0-9]|(?:TP|FP|FN) [0-9]")
# Rich breaks lines even at a no-break space. This blank is no space to it.
_GLUE = "\u2800"
_TERMINAL_STYLES = {"TP": "bold blue", "FP": "bold yellow", "FN": "bold magenta", "TN": "dim", "bold": "bold"}
_HTML_STYLES = {
    **{region: f"background:{colour};color:#000" for region, colour in REGION_COLOURS.items()},
    "bold": "font-weight:bold",
}


@dataclass(frozen=True, slots=True)
class Stressed:
    """A cell that stands out: `mark` is a region such as TP, or ``bold``."""

    text: str
    mark: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Grid:
    header: Sequence[str] | None
    rows: Sequence[Sequence[str | Stressed]]
    left: tuple[int, ...] = (0,)


@dataclass(frozen=True, slots=True)
class Formula:
    """A name, the steps that equal it, and the sentence that reads it."""

    name: str
    steps: Sequence[str]
    reading: str

    def __str__(self) -> str:
        return " = ".join([self.name, *self.steps])


Block = str | Grid | Formula


@dataclass(frozen=True, slots=True)
class Section:
    code: str
    title: str | None
    blocks: Sequence[Block]


@dataclass(frozen=True, slots=True)
class _Prose:
    """Indented text that is never broken in the middle of a sum."""

    text: str
    indent: int

    def __rich_console__(self, screen: Console, options: ConsoleOptions) -> Iterator[Text]:
        glued = _SUM.sub(lambda match: match.group().replace(" ", _GLUE), self.text)
        for line in Text(glued).wrap(screen, options.max_width - self.indent):
            yield Text(" " * self.indent + line.plain.replace(_GLUE, " ").rstrip())


def as_terminal(sections: Sequence[Section]) -> RenderableType:
    def parts() -> Iterator[RenderableType]:
        for section in sections:
            if section.title is None:
                yield from (Text(str(block)) for block in section.blocks)
                continue
            drawn = [part for block in section.blocks for part in (Text(), _in_terminal(block))]
            yield console.section(section.title, *drawn[1:])

    return Group(*parts())


def _in_terminal(block: Block) -> RenderableType:
    if isinstance(block, Grid):
        rows = [
            [Text(cell.text, _TERMINAL_STYLES[cell.mark]) if isinstance(cell, Stressed) else cell for cell in row]
            for row in block.rows
        ]
        return console.grid(block.header, rows, block.left)
    if isinstance(block, str):
        return _Prose(block, 2)
    # A formula that is too long for a line has its steps one under another.
    between = " = " if cell_len(str(block)) <= console.WIDTH - 2 else "\n= "
    formula = Table.grid(padding=(0, 1))
    formula.add_column(no_wrap=True)
    formula.add_column(overflow="fold")
    formula.add_row(Text(block.name, "bold"), Text("= " + between.join(block.steps)))
    return Group(Padding(formula, (0, 0, 0, 2), expand=False), _Prose(block.reading, 4))


def as_markdown(sections: Sequence[Section]) -> str:
    def parts() -> Iterator[str | None]:
        for section in sections:
            yield section.title and markdown.heading(section.title)
            for block in section.blocks:
                if isinstance(block, Grid):
                    rows = [[_in_markdown(cell) for cell in row] for row in block.rows]
                    yield markdown.table(block.header or [""] * len(rows[0]), rows, block.left)
                elif isinstance(block, Formula):
                    yield markdown.paragraph(markdown.bold(block.name), *(f"= {step}" for step in block.steps))
                    yield markdown.paragraph(block.reading)
                else:
                    yield markdown.paragraph(block)

    return markdown.document(*parts())


def _in_markdown(cell: str | Stressed) -> str:
    return markdown.bold(cell) if isinstance(cell, Stressed) and cell.mark != "TN" else str(cell)


def as_html(sections: Sequence[Section], lang: str) -> str:
    """A fragment whose styles are all inline, so that none leaks into a notebook."""
    parts = []
    for section in sections:
        parts += [f"<h3>{escape(section.title)}</h3>"] if section.title else []
        parts += map(_in_html, section.blocks)
    # The classes keep a notebook from reading a label's dollar signs as mathematics.
    opening = f'<div lang="{lang}" class="tex2jax_ignore mathjax_ignore" style="max-width:48em;word-break:keep-all;'
    return opening + 'overflow-wrap:anywhere">' + "\n".join(parts) + "</div>"


def as_page(sections: Sequence[Section], lang: str) -> str:
    return (
        f'<!doctype html>\n<html lang="{lang}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">'
        f"<title>{escape(next(section.title for section in sections if section.title))}</title></head>\n"
        '<body style="font:16px/1.55 system-ui,sans-serif;max-width:48em;margin:2em auto;padding:0 1em">\n'
        f"{as_html(sections, lang)}\n</body></html>\n"
    )


def _in_html(block: Block) -> str:
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>"
    if isinstance(block, Formula):
        steps = escape(" = ".join(block.steps))
        return f"<p><b>{escape(block.name)}</b> = {steps}<br>{escape(block.reading)}</p>"

    def line(tag: str, cells: Sequence[str | Stressed]) -> str:
        drawn = (
            f'<{tag} style="padding:.25em .7em;white-space:pre;text-align:{"left" if at in block.left else "right"};'
            f'{_HTML_STYLES[cell.mark] if isinstance(cell, Stressed) else ""}">{escape(str(cell))}</{tag}>'
            for at, cell in enumerate(cells)
        )
        return f"<tr>{''.join(drawn)}</tr>"

    lines = [line("th", block.header) if block.header else "", *(line("td", row) for row in block.rows)]
    return f'<div style="overflow-x:auto;margin:1em 0"><table>{"".join(lines)}</table></div>'


def as_dicts(sections: Sequence[Section]) -> list[dict[str, Any]]:
    """Each section's sentences and formulas. Its tables are left out, since the JSON has their numbers."""

    def texts(block: Block) -> list[str]:
        return [str(block), block.reading] if isinstance(block, Formula) else [block] if isinstance(block, str) else []

    return [
        {"code": one.code, "title": one.title, "text": [text for block in one.blocks for text in texts(block)]}
        for one in sections
    ]
