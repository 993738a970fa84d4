"""Building blocks of Markdown. Each takes plain text and escapes it, so that users' text stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from fourfold.messages import printable

_MARKUP = re.compile(
    r"""[\\`*|~$#]
    | \[(?![-0-9.einf]+,\ [-0-9.einf]+\](?![(:]))  # but not the bracket of an interval
    | <(?![= ]) | &(?=\#?\w+;)
    | (?<![^\W_])_ | _(?![^\W_])              # an underscore inside a word is safe
    | :(?=//|[a-z0-9_+-]+:) | (?<=www)\. | @  # what GitHub would turn into a link, an emoji or a mention
    """,
    re.VERBOSE,
)
_BLOCK_START = re.compile(r"^([0-9]+(?=[.)](?: |$))|(?=[-+>=]))")


class Marked(str):
    """Text that is Markdown already, and is not escaped again."""

    __slots__ = ()


def escape(text: object) -> Marked:
    if isinstance(text, Marked):
        return text
    return Marked(_MARKUP.sub(lambda match: "\\" + match.group(), printable(str(text))))


def bold(text: object) -> Marked:
    inner = escape(text).strip()
    return Marked(f"**{inner}**" if inner else "")


def paragraph(*sentences: object) -> Marked:
    return Marked(_BLOCK_START.sub(r"\1\\", " ".join(map(escape, sentences)).strip()))


def heading(text: object, level: int = 2) -> Marked:
    return Marked(f"{'#' * level} {escape(text)}")


def bullets(lines: Iterable[object]) -> Marked:
    return Marked("\n".join(f"- {paragraph(line)}" for line in lines))


def table(header: Sequence[object], rows: Iterable[Sequence[object]], left: Iterable[int] = (0,)) -> Marked:
    """A pipe table. Columns align right, except those in `left`."""
    left = set(left)
    rule = [":--" if place in left else "--:" for place in range(len(header))]
    lines = [map(escape, header), rule, *(map(escape, row) for row in rows)]
    return Marked("\n".join(f"| {' | '.join(cells)} |" for cells in lines))


def document(*blocks: str | None) -> str:
    """Blocks made by the functions above, with blank lines between. Empty ones are left out."""
    return "\n\n".join(filter(None, blocks)) + "\n"
