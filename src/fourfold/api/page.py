"""Gather what the HTML report and the notebook's view of an evaluation show."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from fourfold.api import curves
from fourfold.api.findings import Findings
from fourfold.api.recipe import recipe_for, without_folders
from fourfold.messages import Voice
from fourfold.results.estimate import Floats
from fourfold.results.report import Report
from fourfold.results.table import Table
from fourfold.summaries.confusion import Counts
from fourfold.summaries.steps import Steps
from fourfold.thresholds.goals import LeastCost
from fourfold.views.page.charts import MOST_LINES
from fourfold.views.page.report import notebook_page, report_page

if TYPE_CHECKING:
    from fourfold.api.evaluation import Evaluation

# About one stop for each pixel of a curve's length.
_STOPS = 500


def report_html(ev: Evaluation, voice: Voice) -> str:
    """The whole report as one HTML document that needs no other file."""
    report = _shareable(ev)
    tables = {
        place: ev.curve("thresholds", report.task.classes[place], points=_STOPS) for place in _classes_to_draw(report)
    }
    stops = _stops(ev.findings, *tables.values()) if tables and report.task.kind == "binary" else None
    return report_page(report, tables, stops, recipe_for(ev, voice), voice)


def notebook_html(ev: Evaluation) -> str:
    """The result, the matrix and the metrics, as a fragment of HTML."""
    return notebook_page(_shareable(ev), Voice(ev.lang))


def _shareable(ev: Evaluation) -> Report:
    return replace(ev.report(nearby=False), reading=without_folders(ev.reading))


def _classes_to_draw(report: Report) -> list[int]:
    if report.scale is None:
        return []
    if report.task.positive_index is not None:
        return [report.task.positive_index]
    auc = report.per_class.metrics["roc_auc"].value
    return sorted(place for place in np.argsort(auc, kind="stable")[:MOST_LINES].tolist() if not np.isnan(auc[place]))


def _stops(findings: Findings, thresholds: Table) -> Table:
    """The slider's stops, with the total cost at each where costs chose the threshold."""
    stops = curves.with_texts(findings, thresholds)
    tunings = () if findings.choice is None else findings.choice.tunings
    if not tunings or not isinstance(rule := tunings[0].rule, LeastCost):
        return stops

    # With a cost for each row, this ranking's counts are sums of money.
    priced = tunings[0].searched
    negated = -stops["threshold"]

    def flagged(steps: Steps) -> Floats:
        rows = (-steps.score.astype(np.float64)).searchsorted(negated, "right")
        return np.array([np.append(0, running)[rows] for running in (steps.tp, steps.fp)])

    tp, fp = np.max(priced.fold(flagged), axis=0)
    # The last stop flags every row.
    return Table({**stops.columns, "cost": rule.total(Counts(tp, fp, tp[-1] - tp, fp[-1] - fp))})
