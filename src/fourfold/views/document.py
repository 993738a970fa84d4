"""An evaluation as Markdown, for a pull request, a wiki or a model card."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from fourfold.messages import Voice, charts, gate, writing
from fourfold.messages import report as say
from fourfold.results.excerpt import Excerpt
from fourfold.results.figures import amount, figure
from fourfold.results.matrix import Matrix
from fourfold.results.report import Breakdown, Mistakes, Report
from fourfold.results.requirement import Requirement
from fourfold.results.table import Table
from fourfold.views import markdown as md
from fourfold.views import wording
from fourfold.views.wording import COUNTS, RATES

_MOST_IN_MATRIX = 12
_MOST_LISTED = 50


def evaluation_markdown(report: Report, voice: Voice) -> str:
    return md.document(md.heading(voice(writing.EVALUATION), 1), *evaluation_blocks(report, voice))


def evaluation_blocks(report: Report, voice: Voice) -> Iterator[str]:
    """Everything under the title, for a document that has its own."""
    yield md.paragraph(*map(voice, wording.what_was_read(report)))
    if lines := [voice(line) for line in wording.how_rows_were_classified(report)]:
        yield md.paragraph(md.bold(lines[0]))
        yield md.paragraph(*lines[1:])
    yield from requirement_blocks(report.requirements, voice)
    if report.matrix is not None:
        yield from _matrix(report.matrix, report.task.positive_index, voice)
    yield from (md.heading(voice(charts.METRICS)), _metrics(report, voice))
    if report.notes:
        yield from (md.heading(voice(say.NOTES)), md.bullets(voice(note.message) for note in report.notes))
    if report.task.kind != "binary":
        yield from _classes(report, voice)
    if report.groups is not None:
        yield from _groups(report, report.groups, voice)
    if report.nearby is not None and len(report.nearby) > 1:
        yield from (md.heading(voice(say.NEARBY)), _nearby(report, report.nearby, voice))
    if report.mistakes is not None and len(report.mistakes.rows):
        yield from _mistakes(report.mistakes, voice)


def requirement_blocks(requirements: Sequence[Requirement], voice: Voice) -> Iterator[str]:
    if requirements:
        yield md.heading(voice(gate.REQUIREMENTS))
        rows = ([voice(one.title), md.bold(voice(one.outcome)), voice(one.detail)] for one in requirements)
        yield md.table([*map(voice, writing.REQUIREMENT_COLUMNS)], rows, left=range(3))


def _matrix(matrix: Matrix, positive: int | None, voice: Voice) -> Iterator[str]:
    excerpt = Excerpt.of(matrix, _MOST_IN_MATRIX, positive)
    names = [*excerpt.classes, *excerpt.extra_names(voice)]
    title = voice(say.MATRIX)
    if not excerpt.is_whole:
        title += ": " + voice(charts.MOST_CONFUSED(shown=len(excerpt.classes), count=len(matrix.classes)))

    def cell(row: int, column: int) -> str:
        text = f"{amount(excerpt.counts[row, column])} {excerpt.region(row, column)}".strip()
        return md.bold(text) if row == column < len(excerpt.classes) else text

    rows = ([names[row], *(cell(row, column) for column in range(len(names)))] for row in range(len(excerpt.counts)))
    yield from (md.heading(title), md.table([voice(say.TRUE_BY_PREDICTED), *names], rows))


def _metrics(report: Report, voice: Voice) -> str:
    kind, threshold = report.task.kind, report.threshold
    expected, limits = threshold.expected if threshold else None, wording.limits_of(report)
    main = wording.main_metrics(kind, report.metrics)
    names = wording.main_first(kind, report.metrics)
    estimates, words = [report.metrics[name] for name in names], [wording.metric_named(n, kind).words for n in names]
    titles = [voice(one.title) for one in words]
    columns = {
        voice(say.METRIC): [*map(md.bold, titles[: len(main)]), *titles[len(main) :]],
        voice(say.HERE if expected else say.VALUE): [wording.value_text(estimate, *limits) for estimate in estimates],
    }
    if expected:
        columns[voice(say.EXPECTED)] = [
            wording.value_text(report.metrics[name], *limits, of=expected[name]) if name in expected else ""
            for name in names
        ]
    if report.intervals != "none":
        columns[voice(wording.interval_title(report.level))] = [wording.interval_text(e, *limits) for e in estimates]
    columns[voice(writing.MEANING)] = [
        voice(say.UNDEFINED(reason=estimate.why) if math.isnan(estimate) else one.meaning)
        for estimate, one in zip(estimates, words, strict=True)
    ]
    return md.table([*columns], zip(*columns.values(), strict=True), left=(0, len(columns) - 1))


def _classes(report: Report, voice: Voice) -> Iterator[str]:
    classes, title = report.per_class, say.PER_CLASS()
    order = np.arange(len(classes))
    if len(classes) > _MOST_LISTED:
        order = classes.worst_first()[:_MOST_LISTED]
        title = say.WORST_CLASSES(shown=len(order), count=len(classes))
    cuts = report.threshold.class_texts if report.threshold else []
    yield md.heading(voice(title))
    yield _breakdown(report, classes, order.tolist(), voice(say.CLASS), RATES, voice, cuts)


def _groups(report: Report, groups: Breakdown, voice: Voice) -> Iterator[str]:
    shown = min(len(groups), _MOST_LISTED)
    names = wording.group_metrics(report.task.kind, groups)
    yield md.heading(voice(say.GROUPS if shown == len(groups) else say.WORST_GROUPS(shown=shown, count=len(groups))))
    yield _breakdown(report, groups, range(shown), wording.key_text(groups.keys, voice), names, voice)


def _breakdown(
    report: Report,
    table: Breakdown,
    order: Iterable[int],
    key_title: str,
    names: Sequence[str],
    voice: Voice,
    cuts: Sequence[str] = (),
) -> str:
    header = [key_title, *([voice(say.THRESHOLD_COLUMN)] if cuts else []), voice(say.ROWS)]
    header += [*map(str.upper, table.counts), *(wording.metric_title(name, report.task.kind, voice) for name in names)]

    def row(at: int) -> list[str]:
        estimates, limits = (table.metrics[name][at] for name in names), wording.limits_of(report)
        return [
            wording.key_text((key[at] for key in table.keys.values()), voice),
            *cuts[at : at + 1],
            *(amount(count[at]) for count in (table.rows, *table.counts.values())),
            *(wording.with_interval(estimate, *limits) for estimate in estimates),
        ]

    return md.table(header, map(row, order))


def _nearby(report: Report, table: Table, voice: Voice) -> str:
    limits = wording.limits_of(report)
    rows = []
    for row in table:
        cells = [row["text"], *(amount(row[name]) for name in COUNTS)]
        cells += [figure(row[name], *limits) for name in RATES]
        rows.append([*map(md.bold, cells)] if row["chosen"] else cells)
    titles = (wording.metric_title(name, "binary", voice) for name in RATES)
    return md.table([voice(say.THRESHOLD_COLUMN), *map(str.upper, COUNTS), *titles], rows)


def _mistakes(mistakes: Mistakes, voice: Voice) -> Iterator[str]:
    table = mistakes.rows
    rows = (
        [figure(cell) if name == "score" else wording.key_text([cell], voice) for name, cell in row.items()]
        for row in table
    )
    yield md.heading(voice(wording.mistakes_title(mistakes, len(table))))
    yield md.table([voice(say.ROLES[name]) for name in table.columns], rows, left=range(3))
