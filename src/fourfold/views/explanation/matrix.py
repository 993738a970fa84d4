"""The matrix with one class's four regions marked, cut down until it fits a terminal."""

from __future__ import annotations

from rich.cells import cell_len

from fourfold.messages import Voice
from fourfold.messages import explain as say
from fourfold.messages.report import TRUE_BY_PREDICTED
from fourfold.results.excerpt import Excerpt
from fourfold.results.figures import amount
from fourfold.results.lesson import Lesson
from fourfold.views.console import WIDTH, labels
from fourfold.views.explanation.blocks import Grid, Stressed

_MOST_CLASSES = 5
_SIDE = 19
_NARROWEST_NAME = 9


def marked_matrix(lesson: Lesson, voice: Voice) -> Grid:
    if (matrix := lesson.report.matrix) is None:
        return _grid(Excerpt.of_one_class(lesson.label, lesson.counts), voice)
    for most in range(_MOST_CLASSES, 0, -1):
        grid = _grid(Excerpt.of(matrix, most, lesson.place), voice)
        if _width(grid) <= WIDTH:
            break
    return grid


def _grid(excerpt: Excerpt, voice: Voice) -> Grid:
    counts, extras = excerpt.counts, excerpt.extra_names(voice)
    names = [*labels(excerpt.classes, _SIDE), *extras]
    rows: list[list[str | Stressed]] = []
    for row, line in enumerate(counts):
        regions = [excerpt.region(row, column) for column in range(len(line))]
        cells = [Stressed(f"{amount(count)} {region}", region) for count, region in zip(line, regions, strict=True)]
        rows.append([names[row], *cells, amount(line.sum())])
    # The spaces put each total under its column's numbers rather than under their letters.
    rows.append([voice(say.TOTAL), *(f"{amount(total)}   " for total in counts.sum(axis=0)), amount(counts.sum())])
    for room in range(_SIDE, _NARROWEST_NAME - 1, -1):
        grid = Grid([voice(TRUE_BY_PREDICTED), *labels(excerpt.classes, room), *extras, voice(say.TOTAL)], rows)
        if _width(grid) <= WIDTH:
            break
    return grid


def _width(grid: Grid) -> int:
    columns = zip(grid.header or (), *grid.rows, strict=True)
    return sum(2 + max(cell_len(str(cell)) for cell in column) for column in columns)
