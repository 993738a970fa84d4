"""A training run in the terminal: what each step did, then the evaluation of the test rows."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from fourfold.messages import Message, Voice, listed
from fourfold.messages import report as about_reports
from fourfold.messages import training as say
from fourfold.results.figures import amount, figure
from fourfold.results.report import Report
from fourfold.results.table import Table
from fourfold.results.training import Steps
from fourfold.views.console import grid, section
from fourfold.views.terminal import evaluation_view
from fourfold.views.wording import RATES, metric_title, rows_read


def training_view(steps: Steps, report: Report, voice: Voice) -> RenderableType:
    done = zip(say.STEP_TITLES, _what_each_step_did(steps, report), strict=True)
    rows = [(Text(f"{number}. {voice(title)}", "bold"), voice(what)) for number, (title, what) in enumerate(done, 1)]
    parts = [
        Text(" ".join(map(voice, _what_was_read(steps)))),
        section(None, grid(None, rows, left=(0, 1))),
        section(None, evaluation_view(report, voice)),
    ]
    if steps.thresholds is not None:
        limit = report.threshold.limit if report.threshold else None
        parts.append(section(voice(say.SIDE_BY_SIDE), _thresholds(steps.thresholds, limit, voice)))
    return Group(*parts)


def _what_was_read(steps: Steps) -> Iterator[Message]:
    yield rows_read(steps.rows_read, steps.source)
    if kinds := [say.FEATURES[kind](columns=listed(names, 4)) for kind, names in steps.features.items() if names]:
        yield say.LEARNS_FROM(kinds=kinds)
    yield say.TEST_GIVEN(rows=steps.test_rows) if steps.given else say.SET_ASIDE(rows=steps.test_rows, seed=steps.seed)
    if steps.clusters is not None:
        yield say.CLUSTERS_KEPT()
    if steps.repeats:
        yield say.REPEATS_KEPT(count=steps.repeats)


def _what_each_step_did(steps: Steps, report: Report) -> Iterator[Message]:
    threshold = report.threshold
    yield say.TRAINED(model=steps.model, rows=steps.training_rows)
    if threshold is None:
        yield say.PREDICTED(rows=steps.test_rows)
        yield say.NO_THRESHOLD()
    else:
        yield say.PREDICTED_IN_FOLDS(folds=steps.folds, rows=steps.test_rows)
        text = say.THRESHOLD_GIVEN if threshold.goal is None else say.THRESHOLD_FOUND
        yield text(value=threshold.text, goal=threshold.goal)
    matrix = report.matrix
    assert matrix is not None
    yield say.COUNTED(rows=steps.test_rows, wrong=int(matrix.count[matrix.truth != matrix.pred].sum()))
    name = "f1_macro" if threshold is None else "f1"
    yield say.REPORTED[name](accuracy=figure(report.metrics["accuracy"]), f1=figure(report.metrics[name]))


def _thresholds(table: Table, limit: float | None, voice: Voice) -> RenderableType:
    header = ["", voice(about_reports.THRESHOLD_COLUMN), "FP", "FN", voice(say.ERRORS)]
    rows = []
    for row in table:
        cells = [voice(say.CHOICES[row["choice"]]), row["text"]]
        cells += map(amount, (row["fp"], row["fn"], row["fp"] + row["fn"]))
        cells += [figure(row[name], limit) for name in RATES]
        rows.append([Text(cell, "bold" if row["choice"] == "chosen" else "") for cell in cells])
    return grid([*header, *(metric_title(name, "binary", voice) for name in RATES)], rows, left=(0, 1))
