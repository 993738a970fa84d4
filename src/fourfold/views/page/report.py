"""One evaluation as a page, and in short for a notebook."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fourfold.messages import Text, Voice
from fourfold.messages import page as say
from fourfold.results.figures import figure
from fourfold.results.report import Report
from fourfold.results.table import Table
from fourfold.views.page import breakdowns, summary
from fourfold.views.page.charts import Chart, Line, pr_chart, pr_path, roc_chart, roc_path, spot
from fourfold.views.page.matrix import square_of
from fourfold.views.page.render import render
from fourfold.views.page.slider import slider_of
from fourfold.views.page.tables import shortened
from fourfold.views.wording import how_rows_were_classified, interval_title, what_was_read

_AREAS = {"AUC": "roc_auc", "AP": "average_precision"}


@dataclass(frozen=True, slots=True)
class Recipe:
    """Lines of code that make the page again, and the sentence that says where to run them."""

    sentence: Text
    lines: Sequence[str]


def report_page(report: Report, curves: Mapping[int, Table], stops: Table | None, recipe: Recipe, voice: Voice) -> str:
    """`curves` holds the table of thresholds of each class to draw, by position. `stops` is as `slider_of` takes it."""
    context, classes = _overview(report, stops), report.per_class
    order, square = breakdowns.listed_classes(classes), context["square"]
    slider = slider_of(report, stops, context["metrics"]) if stops is not None and len(stops) > 1 else None
    pickable = dict.fromkeys([*order.tolist(), *(square.classes if square else ())])
    many, wrong = report.task.kind != "binary", report.mistakes
    return render(
        "report.html",
        voice,
        **context,
        cards=summary.cards(report, context["metrics"]),
        slider=slider,
        charts=(_class_charts if many else _binary_charts)(report, curves) if curves else [],
        confusions=breakdowns.commonest_confusions(report.matrix) if many and report.matrix else [],
        classes=breakdowns.class_listing(report, order),
        groups=None if report.groups is None else breakdowns.group_listing(report, report.groups),
        mistakes=breakdowns.mistake_listing(wrong, report.threshold) if wrong and wrong.count else None,
        regions=breakdowns.regions_of(classes, list(pickable)) if many else {},
        recipe=recipe,
    )


def notebook_page(report: Report, voice: Voice) -> str:
    """A fragment with no script and no style sheet, which takes its colours from the notebook."""
    return render("notebook.html", voice, **_overview(report))


def _overview(report: Report, stops: Table | None = None) -> dict[str, Any]:
    metrics = summary.shown_metrics(report, () if stops is None else stops.columns)
    return {
        "report": report,
        "headline": summary.headline(report),
        "read": what_was_read(report),
        "classified": how_rows_were_classified(report),
        "notes": [note.message for note in report.notes],
        "metrics": metrics,
        "tuned": any(metric.expected for metric in metrics),
        "interval_title": None if report.intervals == "none" else interval_title(report.level),
        "square": None if report.matrix is None else square_of(report.matrix, report.task.positive_index),
    }


def _paths(thresholds: Table) -> tuple[str, str]:
    recall = thresholds["recall"]
    # Where a score is infinite, no threshold flags nothing; the curve still starts there.
    roc = Table({"fpr": np.append(0, thresholds["fpr"]), "tpr": np.append(0, recall)})
    return roc_path(roc), pr_path(thresholds)


def _binary_charts(report: Report, curves: Mapping[int, Table]) -> list[Chart]:
    (thresholds,) = curves.values()
    values, (roc, pr) = report.metrics, _paths(thresholds)
    auc, ap = (say.AREA(metric=title, value=figure(values[name])) for title, name in _AREAS.items())
    return [
        roc_chart([Line(auc, roc, spot(values["fpr"], values["recall"]), "roc")]),
        pr_chart([Line(ap, pr, spot(values["recall"], values["precision"]), "pr")], report.positive_share),
    ]


def _class_charts(report: Report, curves: Mapping[int, Table]) -> list[Chart]:
    roc_lines, pr_lines = [], []
    for place, thresholds in curves.items():
        values = {name: float(estimates.value[place]) for name, estimates in report.per_class.metrics.items()}
        label, (roc, pr) = shortened(report.task.classes[place], 72), _paths(thresholds)
        auc, ap = (say.AREA_OF(label=label, metric=title, value=figure(values[name])) for title, name in _AREAS.items())
        # Only predictions that come from a threshold lie on the curves.
        on_curve = report.threshold is not None
        roc_lines.append(Line(auc, roc, spot(values["fpr"], values["recall"]) if on_curve else None, picks=place))
        pr_lines.append(Line(ap, pr, spot(values["recall"], values["precision"]) if on_curve else None, picks=place))
    return [roc_chart(roc_lines), pr_chart(pr_lines)]
