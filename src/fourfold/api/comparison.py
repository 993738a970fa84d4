"""The result of a comparison."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from fourfold.api.demands import Demands, Inconclusive, given_demands
from fourfold.api.duel import Contender, Duel
from fourfold.api.evaluation import Evaluation
from fourfold.api.gate import Judge
from fourfold.api.options import speaking
from fourfold.inference.measure import estimates_of
from fourfold.inference.paired import holm
from fourfold.messages import InputError, Language, Message, Voice, listed
from fourfold.messages import comparison as say
from fourfold.metrics.kinds import Metric
from fourfold.parallel import lazy
from fourfold.results.comparison import ComparisonReport, Difference, Differences, GroupDifferences, stacked
from fourfold.results.estimate import Floats
from fourfold.results.report import Note
from fourfold.results.requirement import Gate
from fourfold.results.table import Table, label_column

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from fourfold.api.comparison_plots import ComparisonPlots


class Comparison:
    """Models against a baseline, on the same rows. Print it, index it by a metric's name, or take its tables.

    Attributes
    ----------
    models
        Each model's own `Evaluation`, the baseline first.
    baseline
        The baseline's name.
    gate
        The verdict on what `require` asked for, or None.
    """

    def __init__(self, contenders: Sequence[Contender], pairing: Message, demands: Demands | None) -> None:
        baseline, *others = contenders
        self.models: Mapping[str, Evaluation] = {one.name: one.evaluation for one in contenders}
        self.baseline, self.lang = baseline.name, baseline.evaluation.lang
        self._contenders, self._pairing, self._demands = contenders, pairing, demands
        self._findings = baseline.evaluation.findings
        self._duels = {one.name: Duel(baseline, one) for one in others}
        self._tested: dict[tuple[str, bool], dict[str, Differences]] = {}
        self.gate = None if demands is None else self._judged(demands)

    def __reduce__(self) -> tuple[Any, ...]:
        fresh = [Contender(one.name, one.kept, one.evaluation) for one in self._contenders]
        return Comparison, (fresh, self._pairing, self._demands)

    def __getitem__(self, key: str | tuple[str, str]) -> Difference:
        """The difference in any metric that applies: ``cmp["f1"]``, or with several models ``cmp["f1", "new"]``."""
        name, model = key if isinstance(key, tuple) else (key, None)
        with speaking(self.lang):
            duel, metric = self._duel(model), self._findings.metric(name)
            duel.contrast(metric)  # Refuses a metric that this pair cannot be compared on.
            return self._differences(metric)[duel.model.name][0]

    def _duel(self, model: str | None) -> Duel:
        if model is None and len(self._duels) > 1:
            raise InputError(say.WHICH_MODEL(models=listed(self._duels)))
        if model is not None and str(model) not in self._duels:
            raise InputError(say.NO_SUCH_MODEL(model=listed([model]), models=listed(self._duels)))
        return next(iter(self._duels.values())) if model is None else self._duels[str(model)]

    def _differences(self, metric: Metric, *, grouped: bool = False) -> dict[str, Differences]:
        """One metric's differences, by model. All its models and groups are one family of tests."""
        if (metric.name, grouped) in self._tested:
            return self._tested[metric.name, grouped]
        duels = {name: duel for name, duel in self._duels.items() if duel.can_compare(metric)}
        tests = [duel.tested(metric, grouped=grouped) for duel in duels.values()]
        found = self._tested[metric.name, grouped] = {}
        for (name, duel), (interval, alone), p in zip(
            duels.items(), tests, holm(np.array([p for _, p in tests])), strict=True
        ):
            contrast = duel.contrast(metric, grouped=grouped)
            value = contrast.value
            verdict = label_column([None] * len(p)) if interval is None else self._verdicts(metric, value, p)
            values = contrast.before, contrast.after, estimates_of(metric, value, interval)
            found[name] = Differences(
                name, self.baseline, metric.name, *values, p, alone, verdict, duel.is_tuned(metric)
            )
        return found

    def _verdicts(self, metric: Metric, value: Floats, p: Floats) -> Any:
        falls, rises = {"high": ("worse", "better"), "low": ("better", "worse"), None: ("different",) * 2}[metric.best]
        shown = p < 1 - self._findings.options.settings.level
        return np.where(shown, np.where(value > 0, rises, falls), "cannot tell").astype(object)

    def _reported(self, *, grouped: bool = False) -> list[Differences]:
        """For each model, the metrics that it and the baseline both report."""
        reported = []
        for name, duel in self._duels.items():
            own = {metric.name for metric in duel.model.evaluation.findings.metrics}
            for metric in self._findings.metrics:
                if metric.name in own and duel.can_compare(metric):
                    reported.append(self._differences(metric, grouped=grouped)[name])
        return reported

    @lazy
    def differences(self) -> tuple[Difference, ...]:
        """Every reported difference, model by model."""
        return tuple(differences[0] for differences in self._reported())

    def table(self) -> Table:
        """The differences as a table, with a row for each model and metric."""
        return stacked([differences.columns() for differences in self._reported()])

    @lazy
    def _groups(self) -> GroupDifferences | None:
        groups = self._findings.summaries.groups
        return (
            None if groups is None else GroupDifferences(groups.keys, groups.rows, tuple(self._reported(grouped=True)))
        )

    @property
    def groups(self) -> Table | None:
        """The same within each group of `by`."""
        return None if self._groups is None else self._groups.table()

    @property
    def changes(self) -> Table:
        """For each model and true class: its ``rows``, and how many of them were ``fixed`` and ``broken``."""
        return _by_model({name: duel.changes.by_class for name, duel in self._duels.items()})

    def changed_rows(self) -> Table:
        """For each model, every row that it broke and then every one that it fixed, with both predictions."""
        return _by_model({name: duel.changed_rows() for name, duel in self._duels.items()})

    def require(self, *requirements: str, inconclusive: Inconclusive | None = None) -> Gate:
        """Judge every model but the baseline, as in ``assert cmp.require("delta_f1>=-0.01", "recall>=0.9")``."""
        with speaking(self.lang):
            return self._judged(given_demands(requirements, inconclusive, differences=True))

    def _judged(self, demands: Demands) -> Gate:
        judges = (
            Judge(duel.model.evaluation.findings, duel.model.evaluation.reading, name, duel.measure, self._findings)
            for name, duel in self._duels.items()
        )
        return Gate(tuple(one for judge in judges for one in judge(demands)), demands.inconclusive, Voice(self.lang))

    @lazy
    def notes(self) -> tuple[Note, ...]:
        """The models' notes: once where all have the same, and otherwise under the model's name."""
        notes = {
            name: [note for note in one.notes if note.code != "threshold-tuned-here"]
            for name, one in self.models.items()
        }
        shared = [note for note in notes[self.baseline] if all(note in own for own in notes.values())]
        named = (
            replace(note, message=say.OF_MODEL(model=name, text=note.message))
            for name, own in notes.items()
            for note in own
            if note not in shared
        )
        return (*shared, *named)

    def report(self) -> ComparisonReport:
        """Everything that is reported, as the plain values that the views draw."""
        return ComparisonReport(
            models={name: evaluation.report(nearby=False) for name, evaluation in self.models.items()},
            pairing=self._pairing,
            differences=self.differences,
            groups=self._groups,
            changes=tuple(duel.changes for duel in self._duels.values()),
            requirements=() if self.gate is None else self.gate.requirements,
            notes=self.notes,
        )

    def to_dict(self, voice: Voice | None = None) -> dict[str, Any]:
        """Everything that is reported, ready for strict JSON."""
        return self.report().to_dict(voice or Voice(self.lang))

    def terminal(self, voice: Voice) -> Any:
        """The printed form, as something that Rich can draw."""
        from fourfold.views.comparison.terminal import comparison_view

        return comparison_view(self.report(), voice)

    def __str__(self) -> str:
        from fourfold.views.console import as_text

        return as_text(self.terminal(Voice(self.lang)))

    __repr__ = __str__

    def markdown(self, voice: Voice | None = None) -> str:
        """The comparison as Markdown, for a pull request."""
        from fourfold.views.comparison.document import comparison_markdown

        return comparison_markdown(self._shareable(), voice or Voice(self.lang))

    def html(self, voice: Voice | None = None) -> str:
        """The whole report as one HTML document that needs no other file."""
        from fourfold.api.recipe import typed_command
        from fourfold.views.comparison.page import POINTS, comparison_page

        curves = {
            name: {kind: evaluation.curve(kind, points=POINTS) for kind in ("roc", "pr")}
            for name, evaluation in self.models.items()
            if evaluation.findings.summary.ranking is not None
        }
        voice = voice or Voice(self.lang)
        return comparison_page(
            self._shareable(), curves, typed_command(self.input_paths) if voice.command else None, voice
        )

    def _repr_html_(self) -> str:
        from fourfold.views.comparison.page import notebook_page

        return notebook_page(self._shareable(), Voice(self.lang))

    def _shareable(self) -> ComparisonReport:
        from fourfold.api.recipe import without_folders

        report = self.report()
        models = {name: replace(one, reading=without_folders(one.reading)) for name, one in report.models.items()}
        return replace(report, models=models)

    @property
    def plot(self) -> ComparisonPlots:
        """Charts, such as ``cmp.plot.roc(ax=ax)``."""
        from fourfold.api.comparison_plots import ComparisonPlots

        return ComparisonPlots(self)

    def figure(self, voice: Voice | None = None) -> Figure:
        """The main charts, on a figure that pyplot does not know of."""
        from fourfold.views.charts.style import new_figure

        return self.plot.overview(figure=new_figure(), lang=voice.lang if voice else None)

    @property
    def input_paths(self) -> tuple[Any, ...]:
        """The files that were read, which saving never overwrites."""
        return tuple(dict.fromkeys(path for one in self.models.values() for path in one.reading.paths))

    def save(self, path: str | os.PathLike[str], *, lang: Language | None = None) -> None:
        """Write the result in the format of the path's extension: html, json, csv, md, png, svg or pdf."""
        from fourfold.api.saving import save

        with speaking(lang or self.lang):
            save(self, path, Voice(lang or self.lang))


def _by_model(tables: Mapping[str, Table]) -> Table:
    return stacked([{"model": label_column([name] * len(table)), **table.columns} for name, table in tables.items()])
