"""Compare models on the same rows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal

from fourfold import parallel
from fourfold.api.comparison import Comparison
from fourfold.api.demands import Inconclusive, check_demands
from fourfold.api.duel import Contender
from fourfold.api.entrants import entrants_of
from fourfold.api.evaluation import Evaluation
from fourfold.api.joining import naming
from fourfold.api.lineup import line_up
from fourfold.api.options import check_job, check_options, check_wishes, speaking
from fourfold.inference.spread import Method
from fourfold.inputs.batch import Missing
from fourfold.messages import Language
from fourfold.results.report import Kind, Label
from fourfold.thresholds.choice import as_request
from fourfold.thresholds.goals import Cost, Goal


def compare(
    truth: Any = None,
    pred: Any = None,
    *,
    score: Any = None,
    logits: Any = None,
    data: Any = None,
    id: Any = None,
    names: Sequence[str] | None = None,
    baseline: str | None = None,
    positive: Label | None = None,
    classes: Iterable[Label] | None = None,
    task: Kind | None = None,
    threshold: float | Sequence[float] | str | Goal | Cost | None = None,
    weight: Any = None,
    count: Any = None,
    cluster: Any = None,
    by: Any = None,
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
) -> Comparison:
    """Compare two or more models on the same rows, with a paired test for every metric.

    The options that are not described here are those of `evaluate`.

    Parameters
    ----------
    pred, score, logits
        A dict from each model's name to its predictions. With `data`, also a list with a column or ``*`` pattern for
        each model. A name in both `pred` and `score` is one model.
    data
        A frame, path or glob with all the models. Or one for each model, as a dict by name or a list of paths; then
        `id` pairs their rows, and each reads those of the named predictions that it has.
    id
        The rows' IDs, which must not repeat.
    names
        What to call the models, in the order of their columns or files.
    baseline
        The model that the others are compared with. By default the first.
    threshold
        A number is used for every model that has scores. A goal picks each one's own threshold, and the models are
        then compared on what to expect on new rows.
    require
        Requirements on every model but the baseline, such as ``"recall>=0.9"`` or ``"delta_f1>=-0.01"``.

    Raises
    ------
    InputError
        If the input cannot be compared as it is.

    Examples
    --------
    >>> truth = [1] * 30 + [0] * 30
    >>> old, new = [0] * 12 + truth[12:], [0] * 2 + truth[2:]
    >>> found = compare(truth, pred={"old": old, "new": new})["accuracy"]
    >>> round(found, 3), round(found.p, 4), found.verdict
    (0.167, 0.0016, 'better')
    """
    with speaking(lang):
        request, demands = as_request(threshold), check_demands(require, inconclusive, differences=True)
        options = check_options(metrics, intervals, level, seed, lang)
        if demands is not None:
            options = replace(options, metrics=(*options.metrics, *demands.metrics(delta=True)))
        outputs = {"pred": pred, "score": score, "logits": logits}
        entrants = entrants_of(outputs, data, id is not None, names, baseline)
        given = {"truth": truth, "weight": weight, "count": count, "cluster": cluster, "by": by, "id": id}
        files = {
            "encoding": encoding,
            "sheet": sheet,
            "header": header,
            "separator": separator,
            "decimal": decimal,
            "quotes": quotes,
        }
        job = check_job(
            given, request, check_wishes(positive, classes, task, prevalence), options, missing, labels, **files
        )
        lineup = line_up(entrants, replace(job, given={**job.given, **outputs}) if entrants.sources else job, data)
        any_scores = any(kept.rows.score is not None for kept, _ in lineup.models.values())

        def contender(name: str) -> Contender:
            kept, reading = lineup.models[name]
            own = None if kept.rows.score is None and any_scores else request
            with naming(name):
                return Contender(
                    name, kept, Evaluation(kept.paired_summaries(prevalence is not None), reading, own, options)
                )

        rows = sum(len(kept.rows.truth) for kept, _ in lineup.models.values())
        return Comparison(parallel.each(contender, list(lineup.models), rows), lineup.pairing, demands)
