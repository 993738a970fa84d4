"""A comparison in the terminal, within 80 columns."""

from __future__ import annotations

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from fourfold.messages import Voice, printable
from fourfold.messages import comparison as say
from fourfold.messages import report as words
from fourfold.results.comparison import ComparisonReport
from fourfold.views.comparison import content
from fourfold.views.comparison.content import Listing
from fourfold.views.console import WIDTH, bullets, label, labels, section
from fourfold.views.terminal import requirements_view

_STYLES = {"better": "green", "worse": "red", "different": "bold"}
_MOST_LISTED = 10
_WIDEST_NAME, _WIDEST_LABEL = 7, 15


def comparison_view(report: ComparisonReport, voice: Voice) -> RenderableType:
    return Group(*_sections(report, voice))


def _sections(report: ComparisonReport, voice: Voice) -> Iterator[RenderableType]:
    yield Text(content.what_was_read(report, voice))
    if lines := content.how_rows_were_classified(report, voice):
        yield section(None, *lines)
    for changes in report.changes:
        yield _listing(content.difference_listing(report, changes.model, voice), voice)
    if remarks := content.remarks(report):
        yield section(voice(words.NOTES), bullets(map(voice, remarks)))
    for listing in content.detail_listings(report, voice, _MOST_LISTED):
        yield _listing(listing, voice)
    if report.requirements:
        yield requirements_view(report.requirements, voice)


def _listing(listing: Listing, voice: Voice) -> RenderableType:
    header = [label(title, _WIDEST_LABEL).plain for title in listing.header]
    if listing.verdicts:
        header[1:4] = [*labels(listing.header[1:3], _WIDEST_NAME), voice(say.DIFFERENCE_IN_SHORT)]
    rows = [
        [label(cell, _WIDEST_LABEL).plain if at in listing.given else printable(cell) for at, cell in enumerate(row)]
        for row in listing.rows
    ]
    needed = sum(max(map(cell_len, column)) + 2 for column in zip(header, *rows, strict=True))
    # Seven columns leave little room. They close up first, and then only the first one wraps.
    table = Table(box=None, padding=(0, 0, 0, 2 if needed <= WIDTH else 1), pad_edge=False, header_style="dim")
    for at, title in enumerate(header):
        table.add_column(
            Text(title), justify="left" if at in listing.left else "right", no_wrap=at > 0, overflow="fold"
        )
    for at, row in enumerate(rows):
        table.add_row(*map(Text, row), style=_STYLES.get(listing.verdicts[at] or "") if listing.verdicts else None)
    remark = [listing.remark] if listing.remark else []
    return section(listing.title, Padding(table, (0, 0, 0, 2), expand=False), *remark)
