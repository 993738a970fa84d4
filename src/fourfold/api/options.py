"""Check the options that the public functions share, before any row is read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, get_args

from fourfold.engines.loaded import Job
from fourfold.inference.spread import Method, Settings
from fourfold.inputs.batch import Missing
from fourfold.inputs.classes import Wishes
from fourfold.inputs.labels import as_label
from fourfold.messages import InputError, Language, Voice, listed
from fourfold.messages import evaluation as say
from fourfold.results.report import Kind
from fourfold.thresholds.choice import Request
from fourfold.thresholds.goals import Cost


@dataclass(frozen=True, slots=True)
class Options:
    """What to report once the rows are summarised: extra metrics, the kind of intervals, and the language."""

    metrics: tuple[str, ...] = ()
    settings: Settings = field(default_factory=Settings)
    lang: Language = "en"


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Refusals raised inside are worded in `lang`."""
    voice = Voice(one_of("lang", lang, get_args(Language)))
    try:
        yield
    except InputError as error:
        error.voice = voice
        raise


def one_of(option: str, value: Any, allowed: tuple[Any, ...]) -> Any:
    if not isinstance(value, str | None) or value not in allowed:
        raise InputError(say.NOT_AN_OPTION(option=option, value=listed([value]), allowed=listed(filter(None, allowed))))
    return value


def share(option: str, value: Any) -> float:
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise InputError(say.NOT_A_SHARE(option=option, value=listed([value])))
    return float(value)


def check_options(
    metrics: str | Iterable[str] | None = None,
    intervals: str = "auto",
    level: float = 0.95,
    seed: int = 0,
    lang: Language = "en",
) -> Options:
    if not isinstance(seed, Integral) or int(seed) < 0:
        raise InputError(say.BAD_SEED(value=listed([seed])))
    if share("level", level) < 0.5:
        raise InputError(say.LEVEL_TOO_LOW(value=level, meant=1 - level))
    names = (
        ()
        if metrics is None
        else tuple(metrics)
        if isinstance(metrics, Iterable) and not isinstance(metrics, str)
        else (metrics,)
    )
    return Options(names, Settings(one_of("intervals", intervals, get_args(Method)), float(level), int(seed)), lang)


def check_wishes(positive: Any = None, classes: Any = None, task: str | None = None, prevalence: Any = None) -> Wishes:
    if isinstance(classes, str | set | frozenset) or not isinstance(classes, Iterable | None):
        raise InputError(say.CLASSES_NEED_ORDER())
    positive, classes = _plain(positive), _plain(classes)
    return Wishes(
        None if positive is None else as_label(positive, "positive"),
        None if classes is None else tuple(as_label(label, "classes") for label in classes),
        one_of("task", task, (None, *get_args(Kind))),
        None if prevalence is None else share("prevalence", prevalence),
    )


def _plain(given: Any) -> Any:
    """An array, series or tensor as Python values."""
    return given.tolist() if hasattr(given, "tolist") else given


def check_job(
    given: Mapping[str, Any],
    request: Request | None,
    wishes: Wishes,
    options: Options,
    missing: str = "error",
    labels: str = "auto",
    **file_options: Any,
) -> Job:
    """The rows to read. Costs that are not plain numbers join them as columns."""
    if given.get("score") is not None and given.get("logits") is not None:
        raise InputError(say.SCORE_AND_LOGITS())
    return Job(
        {**given, **(request.per_row if isinstance(request, Cost) else {})},
        wishes,
        one_of("missing", missing, get_args(Missing)),
        request is not None,
        options.metrics,
        one_of("labels", labels, ("auto", "merge", "exact")),
        file_options,
    )
