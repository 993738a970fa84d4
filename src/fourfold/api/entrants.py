"""Which models a comparison has, and where each one's predictions are."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fourfold.engines.run import is_path
from fourfold.inputs.columns import is_column_name
from fourfold.inputs.containers import is_frame
from fourfold.messages import InputError, listed
from fourfold.messages import comparison as say
from fourfold.messages.evaluation import SCORE_AND_LOGITS


@dataclass(frozen=True, slots=True)
class Entrants:
    """The models by name, the baseline first. Each has its own `outputs` by role, or its own file or frame."""

    outputs: Mapping[str, Mapping[str, Any]]
    sources: Mapping[str, Any]


def entrants_of(outputs: Mapping[str, Any], data: Any, has_id: bool, names: Any, baseline: Any) -> Entrants:
    outputs = {role: given for role, given in outputs.items() if given is not None}
    if isinstance(data, Mapping) and data and all(is_path(part) or is_frame(part) for part in data.values()):
        sources = _named(list(data.values()), names or data)
    elif is_path(data) and isinstance(data, list | tuple) and len(data) > 1 and (has_id or _count(outputs) < 2):
        sources = _named(data, names or _file_names(data))
    else:
        return Entrants(_side_by_side(outputs, names, baseline), {})
    if not has_id:
        raise InputError(say.NEEDS_ID())
    for role, given in outputs.items():
        if not is_column_name(given):
            raise InputError(say.COLUMNS_FOR_SOURCES(role=role))
    return Entrants({}, _baseline_first(sources, baseline))


def _count(outputs: Mapping[str, Any]) -> int:
    return max(
        (len(given) if isinstance(given, Mapping | list | tuple) else 1 for given in outputs.values()), default=0
    )


def _file_names(paths: Sequence[Any]) -> list[str]:
    stems = [Path(path).name.removesuffix(".gz").rsplit(".", 1)[0] for path in paths]
    if len(set(stems)) == len(stems):
        return stems
    # Only the part of the paths that differs: reports are shared, and should not show anyone's folders.
    parts = [Path(os.path.abspath(path)).parts for path in paths]
    shared = len(os.path.commonprefix([own[:-1] for own in parts]))  # noqa: RUF071
    return _told_apart(["/".join(own[shared:]) for own in parts])


def _told_apart(names: Sequence[str]) -> list[str]:
    return [f"{name} ({place + 1})" if name in names[:place] else name for place, name in enumerate(names)]


def _named(things: Sequence[Any], names: Any) -> dict[str, Any]:
    texts = [names] if isinstance(names, str) else [str(name) for name in names]
    if not len(things) == len(texts) == len(set(texts)):
        raise InputError(say.NAMES_DO_NOT_FIT(names=listed(texts), count=len(things)))
    return dict(zip(texts, things, strict=True))


def _side_by_side(outputs: Mapping[str, Any], names: Any, baseline: Any) -> dict[str, dict[str, Any]]:
    models: dict[str, dict[str, Any]] = {}
    lineups = []
    for role, given in outputs.items():
        if isinstance(given, Mapping):
            named = _named(list(given.values()), given)
        elif is_column_name(given):
            columns = [given] if isinstance(given, str) else given
            named = _named(columns, names or _told_apart([_without_pattern(column) for column in columns]))
        else:
            raise InputError(say.TWO_MODELS())
        lineups.append(list(named))
        for name, output in named.items():
            if output is None:
                raise InputError(say.TWO_MODELS())
            models.setdefault(name, {})[role] = output
    if any("score" in roles and "logits" in roles for roles in models.values()):
        raise InputError(SCORE_AND_LOGITS())
    if names and all(isinstance(given, Mapping) for given in outputs.values()):
        # Dicts pair their models by key, whatever their order, and only then are renamed.
        models = _named(list(models.values()), names)
    if (
        baseline is None
        and len({frozenset(one) for one in lineups}) > 1
        and len({tuple(one[:1]) for one in lineups}) > 1
    ):
        raise InputError(say.WHICH_BASELINE(models=listed(models)))
    return _baseline_first(models, baseline)


def _without_pattern(column: str) -> str:
    return (column.replace("*", "").strip("_-. ") or column) if "*" in column else column


def _baseline_first(models: dict[str, Any], baseline: Any) -> dict[str, Any]:
    if len(models) < 2:
        raise InputError(say.TWO_MODELS())
    if baseline is None:
        return models
    if str(baseline) not in models:
        raise InputError(say.NO_SUCH_MODEL(model=listed([baseline]), models=listed(models)))
    return {str(baseline): models[str(baseline)], **models}
