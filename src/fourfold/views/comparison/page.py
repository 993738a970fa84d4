"""A comparison as a page, and in short for a notebook."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fourfold.messages import Voice
from fourfold.messages import comparison as say
from fourfold.messages import page as words
from fourfold.results.comparison import ComparisonReport, Difference
from fourfold.results.figures import figure
from fourfold.results.table import Table
from fourfold.views.comparison import content
from fourfold.views.comparison.content import Listing
from fourfold.views.page.charts import MOST_LINES, Chart, Line, pr_chart, pr_path, roc_chart, roc_path, spot
from fourfold.views.page.render import render
from fourfold.views.page.report import Recipe
from fourfold.views.page.tables import Cell, Column, shortened

# About one threshold for each pixel of a curve's length.
POINTS = 500
_MOST_LISTED = 100


@dataclass(frozen=True, slots=True)
class Bar:
    """Where a difference and its interval lie, in percent of a track whose middle is no difference."""

    low: float
    value: float
    high: float


def comparison_page(
    report: ComparisonReport, curves: Mapping[str, Mapping[str, Table]], recipe: Recipe | None, voice: Voice
) -> str:
    """`curves` holds the ``roc`` and ``pr`` tables of each model that has them."""
    details = [(listing, _columns(listing)) for listing in content.detail_listings(report, voice, _MOST_LISTED)]
    charts = _charts(report, dict(list(curves.items())[:MOST_LINES])) if curves else []
    return render(
        "comparison.html",
        voice,
        **_overview(report, voice),
        charts=charts,
        curves=curves,
        details=details,
        recipe=recipe,
    )


def notebook_page(report: ComparisonReport, voice: Voice) -> str:
    """A fragment with no script and no style sheet, which takes its colours from the notebook."""
    return render("comparison_notebook.html", voice, **_overview(report, voice))


def _overview(report: ComparisonReport, voice: Voice) -> dict[str, Any]:
    models = [changes.model for changes in report.changes]
    return {
        "own": say,
        "report": report,
        "headlines": [content.headline(report, model) for model in models[:MOST_LINES]],
        "read": [content.what_was_read(report, voice), *content.how_rows_were_classified(report, voice)],
        "notes": content.remarks(report),
        "tables": [
            (content.difference_listing(report, one, voice), _bars(content.ordered(report, one))) for one in models
        ],
    }


def _bars(differences: list[Difference]) -> list[Bar | None]:
    limits = [
        (one.low, one.value, one.high) if one.low is not None and one.high is not None else None for one in differences
    ]
    # Losses and ratios have no common scale with the rest, so one that would swamp them has a scale of its own.
    reaches = [max(map(abs, row)) for row in limits if row]
    shared = max([reach for reach in reaches if reach <= 1], default=0) or 1
    return [row and Bar(*(round(50 + 47 * at / max(shared, *map(abs, row)), 1) for at in row)) for row in limits]


def _columns(listing: Listing) -> list[Column]:
    return [
        Column(shortened(title), [Cell(shortened(row[at])) for row in listing.rows], is_text=at in listing.left)
        for at, title in enumerate(listing.header)
    ]


def _charts(report: ComparisonReport, curves: Mapping[str, Mapping[str, Table]]) -> list[Chart]:
    def lines(kind: str, title: str, area: str, x: str, y: str) -> list[Line]:
        drawn = []
        for name, tables in curves.items():
            model = report.models[name]
            text = words.AREA_OF(label=shortened(name, 72), metric=title, value=figure(model.metrics[area]))
            path = (roc_path if kind == "roc" else pr_path)(tables[kind])
            drawn.append(Line(text, path, spot(model.metrics[x], model.metrics[y])))
        return drawn

    return [
        roc_chart(lines("roc", "AUC", "roc_auc", "fpr", "recall")),
        pr_chart(lines("pr", "AP", "average_precision", "recall", "precision"), report.first.positive_share),
    ]
