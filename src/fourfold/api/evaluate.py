"""The main entry point."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal

from fourfold.api.evaluation import Evaluation
from fourfold.api.options import check_job, check_options, check_wishes, speaking
from fourfold.engines.run import run
from fourfold.inference.spread import Method
from fourfold.inputs.batch import Missing
from fourfold.messages import Language
from fourfold.results.report import Kind, Label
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
    threshold: float | str | Goal | Cost | None = None,
    weight: Any = None,
    count: Any = None,
    cluster: Any = None,
    by: Any = None,
    prevalence: float | None = None,
    metrics: str | Iterable[str] | None = None,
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
    prevalence
        Report as if positives had this share.
    metrics
        Metrics to report beyond the usual ones.
    missing
        What an empty value does: ``"error"``, ``"drop"`` the row, or count a blank prediction as ``"wrong"``.
    intervals, level, seed
        ``"auto"``, ``"classic"``, ``"bootstrap"`` or ``"none"``; their confidence; the seed of any resampling.
    lang
        ``"en"`` or ``"ko"``, for output and errors.
    labels, encoding, sheet, header, separator, decimal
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
        request = as_request(threshold)
        options = check_options(metrics, intervals, level, seed, lang)
        given = {"truth": truth, "pred": pred, "score": score, "logits": logits}
        given |= {"weight": weight, "count": count, "cluster": cluster, "by": by}
        files = {"encoding": encoding, "sheet": sheet, "header": header, "separator": separator, "decimal": decimal}
        wishes = check_wishes(positive, classes, task, prevalence)
        summaries, reading = run(check_job(given, request, wishes, options, missing, labels, **files), data)
        return Evaluation(summaries, reading, request, options)
