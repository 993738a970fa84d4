"""An evaluation in the terminal: most important first, within 80 columns, and short however many classes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from rich.console import Group, RenderableType
from rich.text import Text

from fourfold.messages import Voice, gate
from fourfold.messages import report as say
from fourfold.results.figures import amount, figure
from fourfold.results.matrix import Matrix
from fourfold.results.report import Breakdown, Mistakes, Report
from fourfold.results.requirement import Requirement
from fourfold.results.table import Table
from fourfold.views.console import WIDTH, Cell, bullets, grid, label, section, wrapped
from fourfold.views.wording import (
    COUNTS,
    RATES,
    group_metrics,
    how_rows_were_classified,
    interval_text,
    interval_title,
    key_text,
    limits_of,
    main_first,
    main_metrics,
    metric_named,
    metric_title,
    mistakes_title,
    value_text,
    what_was_read,
)

_MOST_LISTED = 12
_WORST_SHOWN = 10
_VERDICT_STYLES = {"pass": "bold green", "fail": "bold red", "inconclusive": "bold yellow"}


def evaluation_view(report: Report, voice: Voice) -> RenderableType:
    return Group(*_sections(report, voice))


def _sections(report: Report, voice: Voice) -> Iterator[RenderableType]:
    yield Text(" ".join(map(voice, what_was_read(report))))
    if lines := [voice(line) for line in how_rows_were_classified(report)]:
        yield section(lines[0], *lines[1:])
    square = None if report.matrix is None else matrix_grid(report.matrix, report.task.positive_index, voice)
    if square is not None:
        yield section(voice(say.MATRIX), square)
    yield section(None, _metrics(report, voice))
    if report.notes:
        yield section(voice(say.NOTES), bullets(voice(note.message) for note in report.notes))
    if report.task.kind != "binary":
        yield _classes(report, voice)
    if square is None and report.matrix is not None and (report.matrix.truth != report.matrix.pred).any():
        yield _commonest_confusions(report.matrix, voice)
    if report.groups is not None:
        yield _groups(report, report.groups, voice)
    if report.nearby is not None and len(report.nearby) > 1:
        yield _nearby(report, report.nearby, voice)
    if report.mistakes is not None and report.mistakes.count:
        yield _mistakes(report.mistakes, voice)
    if report.requirements:
        yield requirements_view(report.requirements, voice)


def requirements_view(requirements: Sequence[Requirement], voice: Voice) -> RenderableType:
    """The verdicts. They go last, where the end of a build's log shows them."""
    rows: list[list[Cell]] = [
        [Text(voice(one.outcome), _VERDICT_STYLES[one.verdict]), f"{voice(one.title)}\n{voice(one.detail)}"]
        for one in requirements
    ]
    return section(voice(gate.REQUIREMENTS), grid(None, rows, left=(0, 1)))


def _mistakes(mistakes: Mistakes, voice: Voice) -> RenderableType:
    table = mistakes.rows.take(slice(_WORST_SHOWN))
    scored = "score" in table.columns
    rows = [
        [label(key_text([row[name]], voice), 20) for name in ("id", "truth", "pred")]
        + ([Text(figure(row["score"]))] if scored else [])
        for row in table
    ]
    header = [say.ROLES["id"], say.TRUE, say.PREDICTED, *([gate.SCORE] if scored else [])]
    title = mistakes_title(mistakes, len(table))
    return section(voice(title), grid([*map(voice, header)], rows, left=(0, 1, 2)))


def matrix_grid(matrix: Matrix, positive: int | None, voice: Voice) -> RenderableType | None:
    """The square matrix with labelled axes, or None where it would not fit."""
    size = len(matrix.predicted_classes)
    if size > _MOST_LISTED:
        return None
    counts = [[amount(count) for count in row] for row in matrix.to_numpy().tolist()]
    if positive is not None:
        for row, column in np.ndindex(2, 2):
            counts[row][column] += f" {'TF'[row != column]}{'NP'[column == positive]}"
    corner = voice(say.TRUE_BY_PREDICTED)
    side = max(Text(corner).cell_len, *(label(name, 18).cell_len for name in matrix.classes))
    room = (WIDTH - 2 - side) // size - 2
    names = [Text(voice(say.NO_ANSWER)) if name is None else label(name, room) for name in matrix.predicted_classes]
    if max(len(text) for row in counts for text in row) > room or len({name.plain for name in names}) < size:
        return None
    rows = [
        [label(name, side), *(Text(text, "bold" if row == column else "") for column, text in enumerate(counts[row]))]
        for row, name in enumerate(matrix.classes)
    ]
    return grid([corner, *names], rows)


def _metrics(report: Report, voice: Voice) -> RenderableType:
    kind, threshold = report.task.kind, report.threshold
    expected = threshold.expected if threshold else None
    limits = limits_of(report)
    headline = main_metrics(kind, report.metrics)
    header = [voice(say.METRIC), voice(say.HERE if expected else say.VALUE)]
    header += [voice(say.EXPECTED)] if expected else []
    header += [] if report.intervals == "none" else [voice(interval_title(report.level))]
    rows: list[list[Cell]] = []
    undefined = []
    for name in main_first(kind, report.metrics):
        estimate, words, style = (
            report.metrics[name],
            metric_named(name, kind).words,
            "bold" if name in headline else "",
        )
        row: list[Cell] = [Text(voice(words.title), style), Text(value_text(estimate, *limits), style)]
        row += [value_text(estimate, *limits, of=expected[name]) if name in expected else ""] if expected else []
        row += [] if report.intervals == "none" else [interval_text(estimate, *limits)]
        meaning = words.meaning if not expected and (kind == "binary" or name in headline) else None
        rows.append([*row, Text("" if meaning is None else voice(meaning), "dim")])
        if np.isnan(estimate):
            undefined.append(voice(say.UNDEFINED_METRIC(metric=words.title, reason=estimate.why)))
    table = grid([*header, ""], rows, left=(0, len(header)))
    return Group(table, Text(), bullets(undefined)) if undefined else table


def _classes(report: Report, voice: Voice) -> RenderableType:
    classes = report.per_class
    order, title = np.arange(len(classes)), voice(say.PER_CLASS)
    if len(classes) > _MOST_LISTED:
        order = classes.worst_first()[:_WORST_SHOWN]
        title = voice(say.WORST_CLASSES(shown=len(order), count=len(classes)))
    cuts = report.threshold.class_texts if report.threshold else []
    return section(title, _breakdown(report, classes, order, voice(say.CLASS), RATES, voice, cuts))


def _groups(report: Report, groups: Breakdown, voice: Voice) -> RenderableType:
    order = np.arange(len(groups) if len(groups) <= _MOST_LISTED else _WORST_SHOWN)
    title = say.GROUPS() if len(order) == len(groups) else say.WORST_GROUPS(shown=len(order), count=len(groups))
    names = group_metrics(report.task.kind, groups)
    return section(voice(title), _breakdown(report, groups, order, " / ".join(groups.keys), names, voice))


def _breakdown(
    report: Report,
    table: Breakdown,
    order: np.ndarray,
    key_title: str,
    names: Sequence[str],
    voice: Voice,
    cuts: Sequence[str] = (),
) -> RenderableType:
    """Counts and metrics per class or group. The last metric carries its interval where there is room."""
    limits = limits_of(report)
    counts = table.counts or {voice(say.ROWS): table.rows}
    columns = [[name.upper() if table.counts else name, *map(amount, count[order])] for name, count in counts.items()]
    columns += [
        [
            metric_title(name, report.task.kind, voice),
            *(figure(value, *limits) for value in table.metrics[name].value[order]),
        ]
        for name in names
    ]
    if cuts:
        columns.insert(0, [voice(say.THRESHOLD_COLUMN), *(cuts[at] for at in order)])
    keys = [key_title, *(" / ".join(str(key[at]) for key in table.keys.values()) for at in order)]

    def room() -> int:
        return WIDTH - 2 - sum(2 + max(Text(cell).cell_len for cell in column) for column in columns)

    if report.intervals != "none":
        columns.append(
            [
                voice(interval_title(report.level)),
                *(interval_text(table.metrics[names[-1]][at], *limits) for at in order),
            ]
        )
    if table.counts and room() < min(12, max(label(key).cell_len for key in keys)):
        del columns[3 + bool(cuts)]  # TN is the widest count, and says the least.
    width = max(room(), 8)
    shown = [label(key, width) for key in keys]
    if len({name.plain for name in shown}) < len(set(keys)):  # Cutting made two alike, so wrap them instead.
        shown = [wrapped(label(key, 4 * width), width) for key in keys]
    header, *rows = zip(shown, *columns, strict=True)
    return grid(header, rows)


def _commonest_confusions(matrix: Matrix, voice: Voice) -> RenderableType:
    cells = matrix.cells.take(matrix.mistakes_by_size()[:_WORST_SHOWN])
    rows = [
        [
            label(cell["truth"], 30),
            voice(say.NO_ANSWER) if cell["pred"] is None else label(cell["pred"], 30),
            amount(cell["count"]),
        ]
        for cell in cells
    ]
    return section(
        voice(say.CONFUSIONS), grid([voice(say.TRUE), voice(say.PREDICTED), voice(say.ROWS)], rows, left=(0, 1))
    )


def _nearby(report: Report, table: Table, voice: Voice) -> RenderableType:
    rows = []
    for row in table:
        cells = [">" if row["chosen"] else "", row["text"], *(amount(row[name]) for name in COUNTS)]
        cells += [figure(row[name], *limits_of(report)) for name in RATES]
        rows.append([Text(cell, "bold" if row["chosen"] else "") for cell in cells])
    header = [
        "",
        voice(say.THRESHOLD_COLUMN),
        *map(str.upper, COUNTS),
        *(metric_title(n, "binary", voice) for n in RATES),
    ]
    return section(voice(say.NEARBY), grid(header, rows, left=(0, 1)))
