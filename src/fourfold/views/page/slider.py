"""The threshold slider. Every number at every stop is written out here, so the script only swaps text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fourfold.results.figures import amount
from fourfold.results.report import Report
from fourfold.results.table import Table
from fourfold.views.page.charts import spot
from fourfold.views.page.summary import Shown
from fourfold.views.wording import COUNTS, limits_of, value_text


@dataclass(frozen=True, slots=True)
class Slider:
    """`texts` holds, for each live place on the page, its text at each stop from the lowest threshold up.

    It rests at `start`. That stop is the reported one if `chosen`; otherwise the report is of predicted labels.
    """

    texts: dict[str, list[str]]
    start: int
    chosen: bool


def slider_of(report: Report, stops: Table, metrics: Sequence[Shown]) -> Slider:
    """`stops` is a table of descending thresholds with their ``text``, ``chosen`` and perhaps ``cost`` columns."""
    stops, limits = stops.take(slice(None, None, -1)), limits_of(report)
    texts = {"threshold": stops["text"].tolist()}
    for name in (*COUNTS, "cost"):
        if name in stops.columns:
            texts[name] = [amount(value) for value in stops[name].tolist()]
    for metric in metrics:
        if metric.live:
            estimate = report.metrics[metric.name]
            texts[metric.name] = [value_text(estimate, *limits, of=value) for value in stops[metric.name].tolist()]
    texts["roc"] = list(map(spot, stops["fpr"].tolist(), stops["recall"].tolist()))
    texts["pr"] = list(map(spot, stops["recall"].tolist(), stops["precision"].tolist()))
    if stops["chosen"].any():
        return Slider(texts, int(stops["chosen"].argmax()), chosen=True)
    assert report.counts is not None
    flagged = report.counts["tp"] + report.counts["fp"]
    return Slider(texts, int(np.abs(stops["tp"] + stops["fp"] - flagged).argmin()), chosen=False)
