"""The main entry point."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal

from fourfold.api.demands import Inconclusive, check_demands
from fourfold.api.evaluation import Evaluation
from fourfold.api.kept import Kept
from fourfold.api.options import check_job, check_options, check_wishes, speaking
from fourfold.engines.loaded import reading_of
from fourfold.engines.run import is_spark, loading, run
from fourfold.inference.spread import Method
from fourfold.inputs.batch import Missing
from fourfold.inputs.rows import resolve
from fourfold.messages import InputError, Language
from fourfold.messages.gate import ID_ON_SPARK
from fourfold.results.report import Kind, Label
from fourfold.summaries.summary import summarise
from fourfold.thresholds.choice import as_request
from fourfold.thresholds.goals import Cost, Goal


def evaluate(
    truth: Any = None,
    pred: Any = None,
    *,
    score: Any = None,
    logits: Any = None,
    data: Any = None,
    positive: Label | None = None,
    classes: Iterable[Label] | None = None,
    task: Kind | None = None,
    threshold: float | Sequence[float] | str | Goal | Cost | None = None,
    weight: Any = None,
    count: Any = None,
    cluster: Any = None,
    by: Any = None,
    id: Any = None,
    prevalence: float | None = None,
    metrics: str | Iterable[str] | None = None,
    require: str | Iterable[str] | None = None,
    inconclusive: Inconclusive | None = None,
    missing: Missing = "error",
    intervals: Method = "auto",
    level: float = 0.95,
    seed: int = 0,
    lang: Language = "en",
    labels: Literal["auto", "merge", "exact"] = "auto",
    encoding: str | None = None,
    sheet: str | None = None,
    header: bool = True,
    separator: str | None = None,
    decimal: str | None = None,
    quotes: Literal["csv", "plain"] | None = None,
) -> Evaluation:
    """Evaluate a classifier from its predictions.

    Parameters
    ----------
    truth, pred
        True and predicted labels: one per row, one-hot rows, indicator columns or lists of labels.
    score, logits
        One number per row (higher means more positive), or one column per class. Give one or the other.
    data
        A data frame, path or glob. The other arguments then name its columns; a ``*`` names several.
    positive
        The positive class. Among many classes, that one against the rest. It defaults only for 0/1, false/true
        and -1/+1.
    classes
        All classes, in the order to report them and, where their names do not say, the order of the score columns.
    task
        ``"binary"``, ``"multiclass"`` or ``"multilabel"``, where the labels alone would say otherwise.
    threshold
        A number, a goal such as ``"f1"`` or ``"recall>=0.95"``, a `Goal` or a `Cost`. By default the matrix comes
        from `pred`; without it, probabilities are cut at 0.5, logits at 0 and other scores by Youden's J.
    weight, count
        Sampling weights, whose scale changes no rate or interval; and how many rows each row stands for.
    cluster, by
        Rows that are not independent, such as one customer's; and groups to report apart.
    id
        The rows' IDs, by which the most confident mistakes are listed.
    prevalence
        Report as if positives had this share.
    metrics
        Metrics to report beyond the usual ones.
    require, inconclusive
        Requirements such as ``"recall>=0.9"``, whose verdict is the result's `gate`; and ``"fail"`` or ``"pass"``
        to decide those that the rows cannot.
    missing
        What an empty value does: ``"error"``, ``"drop"`` the row, or count a blank prediction as ``"wrong"``.
    intervals, level, seed
        ``"auto"``, ``"classic"``, ``"bootstrap"`` or ``"none"``; their confidence; the seed of any resampling.
    lang
        ``"en"`` or ``"ko"``, for output and errors.
    labels, encoding, sheet, header, separator, decimal, quotes
        How to read a file, where it is ambiguous.

    Raises
    ------
    InputError
        If the input cannot be evaluated as it is.

    Examples
    --------
    >>> ev = evaluate([0, 0, 1, 1], score=[0.1, 0.6, 0.4, 0.9], threshold="f1")
    >>> ev.threshold.value, ev["f1"].value, ev["auc"].value
    (0.4, 0.8, 0.75)
    """
    with speaking(lang):
        request, demands = as_request(threshold), check_demands(require, inconclusive)
        options = check_options(metrics, intervals, level, seed, lang)
        if demands is not None:
            options = replace(options, metrics=(*options.metrics, *demands.metrics(delta=False)))
        given = {"truth": truth, "pred": pred, "score": score, "logits": logits}
        given |= {"weight": weight, "count": count, "cluster": cluster, "by": by} | ({} if id is None else {"id": id})
        files = {
            "encoding": encoding,
            "sheet": sheet,
            "header": header,
            "separator": separator,
            "decimal": decimal,
            "quotes": quotes,
        }
        wishes = check_wishes(positive, classes, task, prevalence)
        job = check_job(given, request, wishes, options, missing, labels, **files)
        if id is None:
            return Evaluation(*run(job, data), request, options, demands=demands)
        if is_spark(data):
            raise InputError(ID_ON_SPARK())
        with loading(job, data) as loaded:
            kept = Kept.of(resolve(loaded.batch, loaded.wishes, loaded.find), loaded.batch.columns["id"])
        summaries = summarise(kept.rows, restated=prevalence is not None)
        return Evaluation(summaries, reading_of(loaded, kept.rows), request, options, demands=demands, kept=kept)
