"""Find a metric by name, and say which are always reported."""

from __future__ import annotations

import difflib
import re

from fourfold.messages import InputError, listed
from fourfold.messages import metrics as say
from fourfold.metrics import calibration, counts, margins, matrix, points, probability, ranking
from fourfold.metrics.kinds import FAMILIES, REGISTERED, CountMetric, Metric, PointMetric, RankAverage, RankMetric
from fourfold.results.report import Kind, Scale

# Importing these modules registers their metrics.
_DEFINITIONS = (counts, matrix, ranking, points, probability, calibration, margins)

PER_CLASS = (
    *("accuracy", "error_rate", "precision", "recall", "specificity", "f1"),
    *("npv", "fpr", "fnr", "balanced_accuracy", "mcc", "kappa"),
)
_AVERAGES = tuple(f"{name}_{how}" for how in ("macro", "weighted", "micro") for name in ("precision", "recall", "f1"))
_FROM_LABELS: dict[Kind, tuple[str, ...]] = {
    "binary": PER_CLASS,
    "multiclass": ("accuracy", "error_rate", "balanced_accuracy", *_AVERAGES, "mcc", "kappa"),
    "multilabel": ("subset_accuracy", "hamming_loss", *_AVERAGES),
}
FROM_ONE_SCORE = ("roc_auc", "average_precision")
_NUMBER = r"([0-9]{1,20}(?:\.[0-9]{1,20})?)"
_LONGEST_NAME = 100


def reported(kind: Kind, scale: Scale | None) -> tuple[str, ...]:
    """The metrics that a task always reports, given what its scores are."""
    ranked = (
        () if scale is None else FROM_ONE_SCORE if kind == "binary" else [f"{name}_macro" for name in FROM_ONE_SCORE]
    )
    return (*_FROM_LABELS[kind], *ranked, *(("log_loss", "brier") if scale in ("probability", "logit") else ()))


def every_metric() -> list[Metric]:
    """Each registered definition, and one example of each family."""
    examples = (find(example, kind) for _, example, _ in FAMILIES for kind in ("binary", "multiclass"))
    return [*REGISTERED, *{metric.name: metric for metric in reversed([*filter(None, examples)])}.values()]


def find(name: str, kind: Kind) -> Metric | None:
    """The definition that a name or alias has for a kind of task, if any."""
    key = name.strip().casefold().replace(" ", "_")
    if len(key) > _LONGEST_NAME:
        return None
    for metric in REGISTERED:
        if kind in metric.tasks and (key == metric.name or key in metric.aliases):
            return metric
    for pattern, _, build in FAMILIES:
        match = re.fullmatch(pattern.replace("#", _NUMBER), key.replace("sensitivity", "recall"))
        if match and (built := build(match[1])) is not None and kind in built.tasks:
            return built
    stem, _, how = key.rpartition("_")
    if key == "ece" and kind == "multiclass":
        stem, how = key, "top"
    base = find(stem, "binary") if how in say.AVERAGES else None
    if isinstance(base, CountMetric):
        return matrix.averaged(base, how, kind)
    if isinstance(base, RankMetric) and not isinstance(base, PointMetric) and kind != "binary" and how != "samples":
        if how in ("ovo", "top") and (kind, key) not in (("multiclass", "ece"), ("multiclass", f"{stem}_ovo")):
            return None
        if how == "ovo" and base is not ranking.roc_auc:
            return None
        return RankAverage(
            name=base.name if how == "top" else f"{base.name}_{how}",
            words=say.averaged(base.words, how),
            best=base.best,
            bounds=base.bounds,
            tasks=(kind,),
            needs=base.needs,
            base=base,
            how=how,  # type: ignore[arg-type]
        )
    return None


def lookup(name: str, kind: Kind) -> Metric:
    """Like `find`, but a name that means nothing here is refused, with the nearest that do."""
    if not isinstance(name, str):
        raise InputError(say.UNKNOWN_METRIC(name=listed([name]), names=_FROM_LABELS[kind][:6]))
    if (metric := find(name, kind)) is not None:
        return metric
    if kind != "binary" and (average := find(f"{name.strip()}_macro", kind)) is not None:
        raise InputError(say.NEEDS_AVERAGE(name=name, example=average.name))
    if kind == "multiclass" and find(name, "binary"):
        raise InputError(say.NEEDS_POSITIVE(name=name))
    if any(find(name, other) for other in _FROM_LABELS):
        raise InputError(say.NOT_FOR_TASK(name=name, task=say.TASKS[kind]))
    known = [*reported(kind, "probability"), *(known.name for known in every_metric() if kind in known.tasks)]
    near = difflib.get_close_matches(name[:_LONGEST_NAME].casefold(), dict.fromkeys(known), 4, 0.5)
    raise InputError(say.UNKNOWN_METRIC(name=listed([name]), names=near or known[:6]))
