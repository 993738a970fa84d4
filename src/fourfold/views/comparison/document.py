"""A comparison as Markdown, for a pull request: the verdicts first, and the details folded away."""

from __future__ import annotations

from fourfold.messages import Voice
from fourfold.messages import comparison as say
from fourfold.results.comparison import ComparisonReport
from fourfold.views import markdown as md
from fourfold.views.comparison import content
from fourfold.views.comparison.content import Listing
from fourfold.views.document import requirement_blocks

_MOST_LISTED = 20


def comparison_markdown(report: ComparisonReport, voice: Voice) -> str:
    blocks: list[str] = [
        md.heading(voice(say.TITLE), 1),
        md.paragraph(*(md.bold(voice(content.headline(report, changes.model))) for changes in report.changes)),
        md.paragraph(content.what_was_read(report, voice)),
        md.bullets(content.how_rows_were_classified(report, voice)),
        *requirement_blocks(report.requirements, voice),
    ]
    for changes in report.changes:
        blocks += _listing(content.difference_listing(report, changes.model, voice))
    blocks.append(md.bullets(map(voice, content.remarks(report))))
    details = [block for listing in content.detail_listings(report, voice, _MOST_LISTED) for block in _listing(listing)]
    return md.document(*blocks, f"<details>\n<summary>{voice(say.DETAILS)}</summary>", *details, "</details>")


def _listing(listing: Listing) -> list[str]:
    rows = [list(row) for row in listing.rows]
    for row, verdict in zip(rows, listing.verdicts, strict=False):
        if verdict != "cannot tell":
            row[3], row[-1] = md.bold(row[3]), md.bold(row[-1])
    return [md.heading(listing.title), md.paragraph(listing.remark), md.table(listing.header, rows, listing.left)]
