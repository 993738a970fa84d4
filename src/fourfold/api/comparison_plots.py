"""The charts of a comparison: this gathers their numbers, and `views.charts` draws them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from fourfold.api import plotted
from fourfold.api.options import speaking
from fourfold.messages import Language, Message, Voice
from fourfold.messages import comparison as say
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
            lines = self._lines("roc", cls)
            return curves.draw_roc(style.axes_or_new(ax, 5, self._height), lines, Voice(lang), self._detail(cls))

    def pr(self, cls: Label | None = None, *, ax: Axes | None = None, lang: Language | None = None) -> Axes:
        """Their precision-recall curves, each with its average precision."""
        with speaking(lang := lang or self._comparison.lang):
            lines = self._lines("pr", cls)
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
            voice = Voice(lang)
            names = [metrics] if isinstance(metrics, str) else list(metrics or self._main(model))
            found = [self._comparison[name if model is None else (name, model)] for name in names]
            pair = {role: label(getattr(found[0], role), style.LABEL_WIDTH).plain for role in ("model", "baseline")}
            detail = say.STAR() if any(one.expected for one in found) else None
            ax = intervals.draw_intervals(
                style.axes_or_new(ax, 7.0, intervals.height_for(len(found)) + 0.5),
                [content.title_of(self._first.task, one, voice) for one in found],
                found,
                voice,
                title=curves.titled(say.AGAINST(**pair), detail, voice),
                axis=voice(plotted.with_interval(self._first.findings, say.DIFFERENCE())),
                reference=(0, ""),
            )
            intervals.mark_verdicts(ax, found, voice)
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
        return wording.main_metrics(self._first.task, reported, (*_ALSO_MAIN, *self._first.findings.asked))

    def _detail(self, cls: Label | None) -> Message | None:
        return None if self._first.task == "binary" else curves.against_rest(cls)

    def _lines(self, kind: str, cls: Label | None) -> list[curves.Line]:
        # Where no model has scores, asking the first for its curve says so.
        models = self._scored or self._comparison.models
        return [plotted.curve_line(one, kind, cls, name) for name, one in models.items()]
