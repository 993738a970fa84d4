"""The charts of a comparison: this gathers their numbers, and `views.charts` draws them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from fourfold.api.curves import class_place
from fourfold.api.options import speaking
from fourfold.messages import Language, Message, Voice
from fourfold.messages import charts as words
from fourfold.messages import comparison as say
from fourfold.results.comparison import Difference
from fourfold.results.report import Label
from fourfold.views import wording
from fourfold.views.charts import curves, intervals, sheet, style
from fourfold.views.comparison import content
from fourfold.views.console import label

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from fourfold.api.comparison import Comparison

_ALSO_MAIN = ("average_precision", "average_precision_macro", "log_loss")


class ComparisonPlots:
    """Charts of a comparison, as ``cmp.plot.roc(ax=ax)``.

    Each draws on `ax`, or on a new pyplot figure, and returns the axes. With several score columns, `cls` is the class
    to take against the rest.
    """

    def __init__(self, comparison: Comparison) -> None:
        self._comparison, self._first = comparison, comparison.models[comparison.baseline]
        self._scored = {name: one for name, one in comparison.models.items() if one.findings.summary.scale}

    def roc(self, cls: Label | None = None, *, ax: Axes | None = None, lang: Language | None = None) -> Axes:
        """The ROC curves of all models that have scores, each with its AUC and the point at which it predicts."""
        with speaking(lang := lang or self._comparison.lang):
            lines = self._lines("roc", cls, "roc_auc", ("fpr", "recall"))
            return curves.draw_roc(style.axes_or_new(ax, 5, self._height), lines, Voice(lang), self._detail(cls))

    def pr(self, cls: Label | None = None, *, ax: Axes | None = None, lang: Language | None = None) -> Axes:
        """Their precision-recall curves, each with its average precision."""
        with speaking(lang := lang or self._comparison.lang):
            lines = self._lines("pr", cls, "average_precision", ("recall", "precision"))
            # Flagging every row has the precision of chance.
            chance = float(lines[0].table["precision"][-1])
            return curves.draw_pr(style.axes_or_new(ax, 5, self._height), lines, Voice(lang), self._detail(cls), chance)

    def differences(
        self,
        metrics: str | Iterable[str] | None = None,
        *,
        model: str | None = None,
        ax: Axes | None = None,
        lang: Language | None = None,
    ) -> Axes:
        """One model's differences in the main metrics or those named, with their intervals, coloured by verdict.

        With more than two models, name the `model`.
        """
        with speaking(lang := lang or self._comparison.lang):
            voice, settings = Voice(lang), self._first.findings.options.settings
            names = [metrics] if isinstance(metrics, str) else list(metrics or self._main(model))
            found = [self._comparison[name if model is None else (name, model)] for name in names]
            axis = say.DIFFERENCE()
            if settings.intervals != "none":
                axis = words.WITH_INTERVAL(metric=axis, interval=wording.interval_title(settings.level))
            pair = {role: label(getattr(found[0], role), style.LABEL_WIDTH).plain for role in ("model", "baseline")}
            detail = say.STAR() if any(one.expected for one in found) else None
            ax = intervals.draw_intervals(
                style.axes_or_new(ax, 7.0, intervals.height_for(len(found)) + 0.5),
                [content.title_of(self._first.task, one, voice) for one in found],
                found,
                voice,
                title=curves.titled(say.AGAINST(**pair), detail, voice),
                axis=voice(axis),
                reference=(0, ""),
            )
            _mark_verdicts(ax, found, voice)
            return ax

    def overview(self, *, figure: Figure | None = None, lang: Language | None = None) -> Figure:
        """The main charts on one figure, as ``cmp.save("chart.png")`` writes them. An empty `figure` may be given."""

        def panel(chart: Any, height: float, **options: Any) -> sheet.Panel:
            return sheet.Panel(lambda ax: chart(ax=ax, lang=lang, **options), height)

        with speaking(lang := lang or self._comparison.lang):
            report, panels = self._comparison.report(), []
            if self._scored and self._first.task == "binary":
                panels += [panel(self.roc, self._height), panel(self.pr, self._height)]
            for changes in report.changes:
                height = intervals.height_for(len(self._main(changes.model))) + 0.7
                panels.append(panel(self.differences, height, model=changes.model))
            caption = [content.what_was_read(report, Voice(lang)), *map(Voice(lang), content.adjustment(report))]
            return sheet.draw_sheet(panels, caption, style.pyplot_figure() if figure is None else figure)

    @property
    def _height(self) -> float:
        return 5.2 + 0.19 * len(self._scored)

    def _main(self, model: str | None) -> list[str]:
        differences = self._comparison.differences
        reported = {one.metric for one in differences if model in (None, one.model)} or {differences[0].metric}
        return [*wording.main_metrics(self._first.task, reported), *(name for name in _ALSO_MAIN if name in reported)]

    def _detail(self, cls: Label | None) -> Message | None:
        return None if self._first.task == "binary" else words.AGAINST_REST(label=label(cls, style.LABEL_WIDTH).plain)

    def _lines(self, kind: str, cls: Label | None, area: str, axes: tuple[str, str]) -> list[curves.Line]:
        lines = []
        # Where no model has scores, asking the first for its curve says so.
        for name, one in (self._scored or self._comparison.models).items():
            table, per_class = one.curve(kind, cls, points=curves.POINTS), one.findings.per_class.metrics
            place = class_place(one.findings, one.positive if cls is None else cls)
            x, y = (float(per_class[axis].value[place]) for axis in axes)
            lines.append(
                curves.Line(table, name, one[area] if one.task == "binary" else per_class[area][place], (x, y))
            )
        return lines


def _mark_verdicts(ax: Axes, differences: list[Difference], voice: Voice) -> None:
    """Verdicts differ in shape as well as colour, so that they can be told apart in grey."""
    marks = {"better": (style.COLOURS[2], "^"), "worse": (style.COLOURS[1], "v"), "different": (style.COLOURS[3], "s")}
    entries: curves.Entries = []
    for verdict, (colour, marker) in {**marks, "cannot tell": (style.COLOURS[0], "o")}.items():
        if rows := [row for row, one in enumerate(differences) if one.verdict == verdict]:
            values, size = [differences[row] for row in rows], 9 if verdict in marks else 5
            entries.append(
                (ax.plot(values, rows, marker, color=colour, markersize=size)[0], voice(say.VERDICTS[verdict]))
            )
    if entries:
        style.legend(ax, entries, columns=len(entries))
