"""The explanation of one class's numbers: `lesson` gathers them, and `views.explanation` words them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from fourfold.api import curves
from fourfold.api.lesson import lesson_of
from fourfold.api.options import speaking
from fourfold.inputs.labels import as_label
from fourfold.messages import Language, Voice
from fourfold.results.lesson import Lesson
from fourfold.results.report import Label, strict_rows
from fourfold.views.console import as_text
from fourfold.views.explanation import blocks
from fourfold.views.explanation.sections import sections
from fourfold.views.files import PathLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from fourfold.api.evaluation import Evaluation


class Explanation:
    """One class's numbers, worked through with the evaluation's own counts. Print it, or show it in a notebook."""

    def __init__(self, evaluation: Evaluation, lesson: Lesson, lang: Language) -> None:
        self._evaluation, self._lesson, self.lang = evaluation, lesson, lang

    @property
    def input_paths(self) -> tuple[Path, ...]:
        return self._evaluation.reading.paths

    def to_dict(self, voice: Voice | None = None) -> dict[str, Any]:
        """The evaluation's own keys, and ``explanation``, ready for strict JSON."""
        voice, lesson = voice or Voice(self.lang), self._lesson
        metrics = {
            name: {**fraction.value.to_dict(voice), "numerator": fraction.top, "denominator": fraction.bottom}
            for name, fraction in lesson.fractions.items()
        }
        explanation = {
            "class": lesson.label,
            "counts": dict(lesson.counts),
            "metrics": metrics,
            "thresholds": [] if lesson.thresholds is None else strict_rows(lesson.thresholds),
            "sections": blocks.as_dicts(sections(lesson, voice)),
        }
        return {**lesson.report.to_dict(voice), "explanation": explanation}

    def terminal(self, voice: Voice) -> Any:
        return blocks.as_terminal(sections(self._lesson, voice))

    def markdown(self, voice: Voice | None = None) -> str:
        return blocks.as_markdown(sections(self._lesson, voice or Voice(self.lang)))

    def html(self, voice: Voice) -> str:
        return blocks.as_page(sections(self._lesson, voice), voice.lang)

    def figure(self, voice: Voice) -> Figure:
        """The matrix with the class's four regions."""
        from fourfold.views.charts.style import new_figure

        figure = new_figure(7, 7)
        self._evaluation.plot.matrix(self._lesson.label, most=8, ax=figure.subplots(), lang=voice.lang)
        return figure

    def save(self, path: PathLike) -> None:
        """Write it in the format of the path's extension: html, md or json, or the matrix as png, svg or pdf."""
        from fourfold.api.saving import save

        with speaking(self.lang):
            save(self, path, Voice(self.lang))

    def __str__(self) -> str:
        return as_text(self.terminal(Voice(self.lang)))

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return blocks.as_html(sections(self._lesson, Voice(self.lang)), self.lang)


def explain(evaluation: Evaluation, cls: Label | None, lang: Language) -> Explanation:
    """By default the class is the positive one, or else the first that has true rows."""
    with speaking(lang):
        findings, report = evaluation.findings, evaluation.report(nearby=False)
        place = report.task.positive_index if cls is None else curves.class_place(findings, as_label(cls, "cls"))
        place = int(np.argmax(report.per_class.rows > 0)) if place is None else place
        return Explanation(evaluation, lesson_of(findings, report, place), lang)
