"""The charts of an evaluation: this gathers their numbers, and `views.charts` draws them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from fourfold.api import plotted
from fourfold.api.curves import class_place, ranking_for
from fourfold.api.options import one_of, speaking
from fourfold.inference.measure import quietly, require_inputs
from fourfold.messages import InputError, Language, Message, Text, Voice, listed
from fourfold.messages import charts as say
from fourfold.messages import report as words
from fourfold.metrics.catalogue import lookup
from fourfold.metrics.kinds import CountMetric, Metric, ratio
from fourfold.results.estimate import Estimates
from fourfold.results.excerpt import Excerpt
from fourfold.results.figures import figure as as_figure
from fourfold.results.report import Label
from fourfold.results.table import Table
from fourfold.summaries.curve import curve
from fourfold.views import wording
from fourfold.views.charts import curves, intervals, matrix, scores, sheet, style
from fourfold.views.console import label

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from fourfold.api.evaluation import Evaluation

_MOST_LINES = len(style.COLOURS)
_MOST_IN_MATRIX = 1000
_USUAL_IN_MATRIX = 12
_MOST_ROWS = 200
_USUAL_ROWS = 20
_BINS = 40
_SUM_OVER = {"true": 1, "pred": 0, "all": None}


class Plots:
    """Charts of an evaluation, as ``ev.plot.roc(ax=ax)``.

    Each draws on `ax`, or on a new pyplot figure, and returns the axes. `lang` is the evaluation's unless given. With
    several score columns, `cls` is the class to take against the rest.
    """

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation, self._findings = evaluation, evaluation.findings

    def matrix(
        self,
        cls: Label | None = None,
        *,
        normalize: Literal["true", "pred", "all"] | None = None,
        most: int = _USUAL_IN_MATRIX,
        ax: Axes | None = None,
        lang: Language | None = None,
    ) -> Axes:
        """The confusion matrix, with the TP, FP, FN and TN regions of `cls` or of the positive class.

        `normalize` gives shares of each true class, of each predicted class, or of all rows. Of many classes, the
        `most` confused are shown, and the others are added together.
        """
        with self._voice(lang) as voice:
            one_of("normalize", normalize, (None, *_SUM_OVER))
            excerpt, classes = self._excerpt(cls, _checked(most, _MOST_IN_MATRIX)), self._evaluation.classes
            counts, detail = excerpt.counts, self._against_rest(cls)
            shares = ratio(counts, counts.sum(_SUM_OVER[normalize], keepdims=True)) if normalize else None
            if detail is None and not excerpt.is_whole:
                detail = say.MOST_CONFUSED(shown=len(excerpt.classes), count=len(classes))
            side = matrix.side_for(excerpt)
            return matrix.draw_matrix(style.axes_or_new(ax, side, side), excerpt, voice, detail, normalize, shares)

    def roc(self, cls: Label | None = None, *, ax: Axes | None = None, lang: Language | None = None) -> Axes:
        """The ROC curve with its AUC, the chance diagonal and the chosen point. Without `cls`, up to six classes'."""
        with self._voice(lang) as voice:
            places, detail = self._curve_classes(cls, "roc_auc")
            lines = self._lines("roc", places)
            return curves.draw_roc(_curve_axes(ax, len(lines)), lines, voice, detail)

    def pr(self, cls: Label | None = None, *, ax: Axes | None = None, lang: Language | None = None) -> Axes:
        """The precision-recall curve with its average precision, its baseline and the chosen point."""
        with self._voice(lang) as voice:
            places, detail = self._curve_classes(cls, "average_precision")
            lines = self._lines("pr", places)
            counts = self._findings.overall.confusion.counts.pick((0, places[0]))
            baseline = float((counts.tp + counts.fn) / counts.total) if len(places) == 1 else None
            return curves.draw_pr(_curve_axes(ax, len(lines)), lines, voice, detail, baseline)

    def thresholds(
        self,
        cls: Label | None = None,
        *,
        metrics: str | Iterable[str] = ("precision", "recall", "f1"),
        ax: Axes | None = None,
        lang: Language | None = None,
    ) -> Axes:
        """Count metrics against the threshold, with the chosen one marked."""
        with self._voice(lang) as voice:
            ranking, chosen = ranking_for(self._findings, cls)
            table = curve(ranking, curves.POINTS, chosen)
            columns = {"threshold": table.threshold}
            for name in [metrics] if isinstance(metrics, str) else metrics:
                if not isinstance(metric := lookup(name, "binary"), CountMetric):
                    raise InputError(say.NOT_BY_THRESHOLD(name=name))
                columns[metric.name] = quietly(metric.formula)(table.counts)
            rows, score = Table(columns).take(table.reachable), plotted.score_axis(self._findings, cls)
            return scores.draw_thresholds(_wide_axes(ax), rows, score, voice, self._against_rest(cls))

    def scores(self, cls: Label | None = None, *, ax: Axes | None = None, lang: Language | None = None) -> Axes:
        """Histograms of the scores of the positives and of the negatives, each adding up to 100%."""
        with self._voice(lang) as voice:
            score, task = plotted.score_axis(self._findings, cls), self._findings.task
            edges = np.linspace(*score.span, _BINS + 1)
            names = [label(cls, style.LABEL_WIDTH).plain, voice(say.REST)]
            if task.positive_index is not None:
                pair = task.classes[::-1] if task.positive_index else task.classes
                names = [label(name, style.LABEL_WIDTH).plain for name in pair]
            sides = list(zip(names, plotted.histograms(self._findings, cls, edges), strict=True))
            return scores.draw_scores(_wide_axes(ax), edges, sides, score, voice, self._against_rest(cls))

    def calibration(self, cls: Label | None = None, *, ax: Axes | None = None, lang: Language | None = None) -> Axes:
        """The share of positives at each predicted probability, fitted by isotonic regression rather than in bins."""
        with self._voice(lang) as voice:
            line, settings = curves.Line(self._evaluation.curve("calibration", cls)), self._findings.options.settings
            # The band treats rows as independent, which clustered rows are not.
            level = None if settings.intervals == "none" or self._evaluation.reading.clusters else settings.level
            return curves.draw_calibration(_curve_axes(ax, 1), [line], voice, self._against_rest(cls), level)

    def decision(self, cls: Label | None = None, *, ax: Axes | None = None, lang: Language | None = None) -> Axes:
        """Net benefit at each risk, against flagging all and flagging nothing."""
        with self._voice(lang) as voice:
            table = self._evaluation.curve("decision", cls)
            return scores.draw_decision(_wide_axes(ax), table, voice, self._against_rest(cls))

    def metrics(
        self, names: str | Iterable[str] | None = None, *, ax: Axes | None = None, lang: Language | None = None
    ) -> Axes:
        """The main metrics and any asked for, or those named, with their intervals and any expected values."""
        with self._voice(lang) as voice:
            findings = self._findings
            wanted = [names] if isinstance(names, str) else list(names or ())
            metrics = [*map(findings.metric, wanted or self._main)]
            expected = [np.nan if (found := findings.expected(one)) is None else found.value[0] for one in metrics]
            return intervals.draw_intervals(
                _row_axes(ax, len(metrics)),
                [voice(metric.words.title) for metric in metrics],
                [findings.estimates(metric)[0] for metric in metrics],
                voice,
                title=voice(say.METRICS),
                axis=voice(plotted.with_interval(findings, words.VALUE())),
                bounds=(min(one.bounds[0] for one in metrics), max(one.bounds[1] for one in metrics)),
                expected=None if np.isnan(expected).all() else expected,
            )

    def classes(
        self, metric: str = "f1", *, most: int = _USUAL_ROWS, ax: Axes | None = None, lang: Language | None = None
    ) -> Axes:
        """One metric for each class against the rest, with intervals, worst first. At `most` so many are shown."""
        with self._voice(lang) as voice:
            found = lookup(metric, "binary")
            require_inputs(found, self._findings.summary)
            if found.needs != "labels" and self._evaluation.task == "binary":
                raise InputError(say.NOT_BY_CLASS(name=metric))
            estimates, names = self._findings.estimates(found, per_class=True), [self._evaluation.classes]
            return self._worst_first(ax, names, found, estimates, most, (say.BY_CLASS, say.WORST_CLASSES), voice)

    def groups(
        self,
        metric: str | None = None,
        *,
        most: int = _USUAL_ROWS,
        ax: Axes | None = None,
        lang: Language | None = None,
    ) -> Axes:
        """One metric (by default F1) for each group, with intervals, worst first, beside its value on all rows."""
        with self._voice(lang) as voice:
            findings = self._findings
            if findings.grouped is None or findings.summaries.groups is None:
                raise InputError(say.NO_GROUPS())
            found = findings.metric(metric or ("f1" if findings.task.kind == "binary" else "f1_macro"))
            keys, estimates = list(findings.summaries.groups.keys.values()), findings.grouped.measure(found)
            overall = findings.value(found.name)
            reference = (overall, voice(say.OVERALL(value=as_figure(overall))))
            return self._worst_first(
                ax, keys, found, estimates, most, (say.BY_GROUP, say.WORST_GROUPS), voice, reference
            )

    def overview(self, *, figure: Figure | None = None, lang: Language | None = None) -> Figure:
        """The main charts on one figure, as ``ev.save("chart.png")`` writes them. An empty `figure` may be given."""
        with self._voice(lang) as voice:
            report = self._evaluation.report(nearby=False)
            caption = [
                " ".join(map(voice, wording.what_was_read(report))),
                *map(voice, wording.how_rows_were_classified(report)[:1]),
            ]
            panels = list(self._panels(voice.lang))
            return sheet.draw_sheet(panels, caption, style.pyplot_figure() if figure is None else figure)

    @property
    def _main(self) -> list[str]:
        findings = self._findings
        return wording.main_metrics(findings.task.kind, [metric.name for metric in findings.metrics], findings.asked)

    def _panels(self, lang: Language) -> Iterator[sheet.Panel]:
        def panel(chart: Any, height: float) -> sheet.Panel:
            draw = partial(chart, lang=lang)
            return sheet.Panel(lambda ax: draw(ax=ax), height)

        findings, kind = self._findings, self._evaluation.task
        rows = partial(min, _USUAL_ROWS)
        if kind != "multilabel":
            yield panel(self.matrix, min(matrix.side_for(self._excerpt(None, _USUAL_IN_MATRIX)), 6.5))
        if kind != "binary":
            yield panel(self.classes, intervals.height_for(rows(len(findings.task.classes))))
        if kind != "multiclass":
            yield panel(self.metrics, intervals.height_for(max(8, len(self._main))))
        if findings.summary.rankings:
            height = _curve_height(1 if kind == "binary" else min(len(findings.task.classes), _MOST_LINES))
            yield from (panel(self.roc, height + 0.6), panel(self.pr, height + 0.6))
            if kind == "binary":
                yield from (panel(self.thresholds, 4), panel(self.scores, 4))
        if kind == "multiclass":
            yield panel(self.metrics, intervals.height_for(max(8, len(self._main))))
        if findings.groups is not None:
            yield panel(self.groups, intervals.height_for(rows(len(findings.groups))))

    @contextmanager
    def _voice(self, lang: Language | None) -> Iterator[Voice]:
        with speaking(lang or self._evaluation.lang):
            yield Voice(lang or self._evaluation.lang)

    def _against_rest(self, cls: Label | None) -> Message | None:
        if cls is None or self._evaluation.task == "binary":
            return None
        return curves.against_rest(cls)

    def _excerpt(self, cls: Label | None, most: int) -> Excerpt:
        findings = self._findings
        place = findings.task.positive_index if cls is None else class_place(findings, cls)
        if findings.matrix is not None:
            return Excerpt.of(findings.matrix, most, place)
        if place is None:
            raise InputError(say.MATRIX_NEEDS_CLASS(classes=listed(findings.task.classes)))
        counts = {name: column[place] for name, column in findings.per_class.counts.items()}
        return Excerpt.of_one_class(findings.task.classes[place], counts)

    def _curve_classes(self, cls: Label | None, area: str) -> tuple[Sequence[int], Message | None]:
        """The classes whose curves are drawn, and what the title says of them."""
        findings, task = self._findings, self._findings.task
        if cls is not None or task.kind == "binary" or not findings.summary.rankings:
            ranking_for(findings, cls)
            return [class_place(findings, task.positive if cls is None else cls)], self._against_rest(cls)
        if len(task.classes) <= _MOST_LINES:
            return range(len(task.classes)), words.PER_CLASS()
        worst = np.argsort(findings.per_class.metrics[area].value, kind="stable")[:_MOST_LINES]
        return worst.tolist(), say.WORST_CLASSES(shown=len(worst), count=len(task.classes))

    def _lines(self, kind: str, places: Sequence[int]) -> list[curves.Line]:
        classes = [self._evaluation.classes[place] for place in places]
        return [plotted.curve_line(self._evaluation, kind, cls, cls if len(places) > 1 else None) for cls in classes]

    def _worst_first(
        self,
        ax: Axes | None,
        keys: Sequence[Any],
        metric: Metric,
        estimates: Estimates,
        most: int,
        titles: tuple[Text, Text],
        voice: Voice,
        reference: tuple[float, str] | None = None,
    ) -> Axes:
        values = -estimates.value if metric.best == "low" else estimates.value
        order = np.argsort(values, kind="stable")[: _checked(most, _MOST_ROWS)].tolist()
        detail = titles[1](shown=len(order), count=len(values)) if len(order) < len(values) else None
        return intervals.draw_intervals(
            _row_axes(ax, len(order)),
            [wording.key_text([key[at] for key in keys], voice) for at in order],
            [estimates[at] for at in order],
            voice,
            title=curves.titled(titles[0](metric=metric.words.title), detail, voice),
            axis=voice(plotted.with_interval(self._findings, metric.words.title)),
            bounds=metric.bounds,
            reference=reference,
        )


def _checked(most: Any, limit: int) -> int:
    if not isinstance(most, Integral) or not 1 <= int(most) <= limit:
        raise InputError(say.BAD_MOST(limit=limit, value=listed([most])))
    return int(most)


def _curve_height(lines: int) -> float:
    return 5.3 + 0.19 * lines


def _curve_axes(ax: Axes | None, lines: int) -> Axes:
    return style.axes_or_new(ax, 5.0 if lines == 1 else 5.6, _curve_height(lines))


def _wide_axes(ax: Axes | None) -> Axes:
    return style.axes_or_new(ax, 6.0, 4.4)


def _row_axes(ax: Axes | None, rows: int) -> Axes:
    return style.axes_or_new(ax, 7.0, intervals.height_for(rows))
