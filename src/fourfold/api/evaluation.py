"""The result of an evaluation."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from fourfold.api import curves
from fourfold.api.demands import Demands, Inconclusive, given_demands
from fourfold.api.findings import Findings
from fourfold.api.gate import Judge
from fourfold.api.kept import Kept
from fourfold.api.notes import notes_on
from fourfold.api.options import Options, one_of, speaking
from fourfold.messages import InputError, Language, Voice
from fourfold.messages.thresholds import COSTS_NOT_KEPT
from fourfold.parallel import lazy
from fourfold.results.estimate import Estimate
from fourfold.results.matrix import Matrix
from fourfold.results.report import Kind, Label, Mistakes, Note, Reading, Report, Threshold
from fourfold.results.requirement import Gate
from fourfold.results.table import Table
from fourfold.summaries.summary import Summaries
from fourfold.thresholds.choice import Request, as_request, choose
from fourfold.thresholds.goals import Cost, Goal

if TYPE_CHECKING:
    from fourfold.api.explaining import Explanation
    from fourfold.api.plots import Plots

_MISTAKES_REPORTED = 100


class Evaluation:
    """How good a classifier is. Print it, index it by a metric's name, or take its tables.

    It shares no memory with the rows that it was made from. Metrics are computed when first asked for.
    """

    def __init__(
        self,
        summaries: Summaries,
        reading: Reading,
        request: Request | None,
        options: Options,
        like: Evaluation | None = None,
        demands: Demands | None = None,
        kept: Kept | None = None,
    ) -> None:
        self._request, self.reading, self.lang = request, reading, options.lang
        choice = choose(request, summaries, options.settings.seed)
        self.findings: Findings = Findings(summaries, choice, options, like.findings if like else None)
        self._demands, self._kept = demands, kept
        #: The verdict on what `require` asked for, or None.
        self.gate = None if demands is None else self._judged(demands)

    def __reduce__(self) -> tuple[Any, ...]:
        # Formulas are not stored: the copy finds them in the catalogue again.
        parts = self.findings.summaries, self.reading, self._request, self.findings.options
        return Evaluation, (*parts, None, self._demands, self._kept)

    def __getitem__(self, name: str) -> Estimate:
        """Any metric that applies, by name or alias, whether or not it was asked for."""
        with speaking(self.lang):
            return self.findings.estimates(self.findings.metric(name))[0]

    def __contains__(self, name: str) -> bool:
        try:
            self.findings.metric(name)
        except InputError:
            return False
        return True

    @property
    def metrics(self) -> Mapping[str, Estimate]:
        """The reported metrics, with their intervals."""
        return {metric.name: self.findings.estimates(metric)[0] for metric in self.findings.metrics}

    def values(self) -> dict[str, float]:
        """The reported metrics as plain floats, for loggers. No interval is computed."""
        return {metric.name: self.findings.value(metric.name) for metric in self.findings.metrics}

    @property
    def task(self) -> Kind:
        return self.findings.task.kind

    @property
    def classes(self) -> tuple[Label, ...]:
        return self.findings.task.classes

    @property
    def positive(self) -> Label | None:
        return self.findings.task.positive

    @property
    def rows(self) -> int:
        return self.reading.rows

    @property
    def dropped(self) -> int:
        return self.reading.dropped

    @property
    def threshold(self) -> Threshold | None:
        """Where scores were cut, or None where the matrix comes from predicted labels or the top class."""
        return self.findings.threshold

    @property
    def counts(self) -> Mapping[str, float] | None:
        """TP, FP, FN and TN of a binary task. Other tasks have theirs in `per_class`."""
        return self.findings.counts

    @property
    def confusion(self) -> Matrix | None:
        """The confusion matrix, or None for a multi-label task, whose counts are in `per_class`."""
        return self.findings.matrix

    @property
    def per_class(self) -> Table:
        """Each class against the rest: its counts, and its metrics with their ``_low`` and ``_high`` limits."""
        return self.findings.per_class.table()

    @property
    def groups(self) -> Table | None:
        """The same for each group of `by`, worst F1 first."""
        return None if self.findings.groups is None else self.findings.groups.table()

    @lazy
    def notes(self) -> tuple[Note, ...]:
        return tuple(replace(note, voice=Voice(self.lang)) for note in (*self.reading.notes, *notes_on(self.findings)))

    def at(self, threshold: float | str | Goal | Cost) -> Evaluation:
        """The same rows at another threshold or goal, without sorting them again."""
        with speaking(self.lang):
            request = as_request(threshold)
            if isinstance(request, Cost) and request is not self._request and request.per_row:
                raise InputError(COSTS_NOT_KEPT())
            summaries, options = self.findings.summaries, self.findings.options
            return Evaluation(summaries, self.reading, request, options, self, self._demands, self._kept)

    def require(self, *requirements: str, inconclusive: Inconclusive | None = None) -> Gate:
        """Judge requirements, as in ``assert ev.require("recall>=0.9", "precision>=0.8 per group")``.

        The result is true only if one-sided bounds show that all hold, or with ``inconclusive="pass"`` if none is
        shown not to. It prints why.
        """
        with speaking(self.lang):
            return self._judged(given_demands(requirements, inconclusive))

    def _judged(self, demands: Demands) -> Gate:
        return Gate(Judge(self.findings, self.reading)(demands), demands.inconclusive, Voice(self.lang))

    @property
    def mistakes(self) -> Table | None:
        """Every wrong row, the most confident first: ``id``, ``truth``, ``pred`` and ``score``. None without `id`."""
        return None if self._kept is None else self._kept.mistakes(self.findings.choice)[0]

    def curve(self, kind: str = "thresholds", cls: Label | None = None, *, points: int | None = None) -> Table:
        """A curve as a table.

        Parameters
        ----------
        kind
            ``"roc"``, ``"pr"``, ``"thresholds"`` (each with its counts and rates), ``"calibration"`` or ``"decision"``.
        cls
            With several score columns, the class to take against the rest.
        points
            Keep about this many thresholds, the chosen one among them. By default every one is kept.
        """
        with speaking(self.lang):
            return curves.curve_table(self.findings, one_of("curve", kind, curves.KINDS), cls, points)

    def report(self, *, nearby: bool = True) -> Report:
        """Everything that is reported, as the plain values that the views draw."""
        findings, settings = self.findings, self.findings.options.settings
        return Report(
            reading=self.reading,
            task=findings.task,
            scale=findings.summary.scale,
            threshold=findings.threshold,
            counts=findings.counts,
            matrix=findings.matrix,
            metrics=self.metrics,
            per_class=findings.per_class,
            groups=findings.groups,
            nearby=curves.nearby(findings) if nearby else None,
            notes=self.notes,
            intervals=settings.intervals,
            level=settings.level,
            asked=findings.asked,
            requirements=() if self.gate is None else self.gate.requirements,
            mistakes=None
            if self._kept is None
            else Mistakes(*self._kept.mistakes(findings.choice, _MISTAKES_REPORTED)),
        )

    def to_dict(self, voice: Voice | None = None) -> dict[str, Any]:
        """Everything that is reported, ready for strict JSON."""
        return self.report(nearby=False).to_dict(voice or Voice(self.lang))

    def terminal(self, voice: Voice) -> Any:
        """The printed form, as something that Rich can draw."""
        from fourfold.views.terminal import evaluation_view

        return evaluation_view(self.report(), voice)

    def __str__(self) -> str:
        from fourfold.views.console import as_text

        return as_text(self.terminal(Voice(self.lang)))

    __repr__ = __str__

    def _repr_html_(self) -> str:
        from fourfold.api.page import notebook_html

        return notebook_html(self)

    def explain(self, cls: Label | None = None, *, lang: Language | None = None) -> Explanation:
        """Walk through the numbers for one class, with these rows' own counts in each formula."""
        from fourfold.api.explaining import explain

        return explain(self, cls, lang or self.lang)

    @property
    def plot(self) -> Plots:
        """Charts, such as ``ev.plot.roc(ax=ax)``."""
        from fourfold.api.plots import Plots

        return Plots(self)

    def save(self, path: str | os.PathLike[str], *, lang: Language | None = None) -> None:
        """Write the result in the format of the path's extension: html, json, csv, md, png, svg or pdf."""
        from fourfold.api.saving import save

        with speaking(lang or self.lang):
            save(self, path, Voice(lang or self.lang))
