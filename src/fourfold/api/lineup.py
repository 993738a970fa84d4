"""Read every model's rows, so that all have the same rows in the same order, and the same classes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from operator import length_hint
from typing import Any

import numpy as np

from fourfold.api.entrants import Entrants
from fourfold.api.joining import joined_by_id, naming, require_distinct_ids
from fourfold.api.kept import Kept
from fourfold.engines.loaded import Job, Loaded, reading_of
from fourfold.engines.memory import load_arrays, load_frame
from fourfold.engines.run import is_path, is_spark, loading
from fourfold.inputs.batch import Batch, plain
from fourfold.inputs.classes import sorted_labels
from fourfold.inputs.coded import Coded, Grid
from fourfold.inputs.columns import find_columns, is_column_name
from fourfold.inputs.containers import frame_columns
from fourfold.inputs.labels import used_values
from fourfold.inputs.rows import Rows, resolve
from fourfold.messages import InputError, Message, inputs, listed
from fourfold.messages import comparison as say
from fourfold.results.report import OUTPUTS, Reading
from fourfold.summaries.units import times

# Identical rows of labels are merged as they are read, unless they have a column in a role such as this.
_APART = "apart"
# With a file for each model, each reads those of these columns that it has.
_WHERE_PRESENT = (*OUTPUTS, "by", "cluster")
_ABOUT_CLASS_COLUMNS = (
    inputs.COLUMNS_MATCH_NO_CLASS,
    inputs.COLUMNS_AND_CLASSES,
    inputs.NOT_INDICATORS,
    inputs.NOT_ONE_HOT,
)


@dataclass(frozen=True, slots=True)
class Lineup:
    """Each model's rows and how they were read, the baseline first, and how rows were paired."""

    models: Mapping[str, tuple[Kept, Reading]]
    pairing: Message


def line_up(entrants: Entrants, job: Job, data: Any) -> Lineup:
    """`job` names all that the models share."""
    with _separate(entrants.sources, job) if entrants.sources else _together(entrants.outputs, job, data) as models:
        resolved = _of_one_task(models)
    batch = next(iter(models.values())).batch
    ids, key = batch.columns.get("id"), "id"
    if ids is None and not is_path(data):
        places = np.arange(len(batch)) if batch.origin is None else batch.origin
        ids, key = Coded(places, range(int(places[-1]) + 1)), "row"
    kept = {name: (Kept.of(rows, ids, key), _reading(models[name], rows)) for name, rows in resolved.items()}
    if entrants.sources:
        return Lineup(kept, say.BY_ID(column=listed(batch.names["id"])))
    return Lineup(kept, say.BY_POSITION() if data is None else say.SAME_ROWS())


def _reading(loaded: Loaded, rows: Rows) -> Reading:
    batch, pred = loaded.batch, loaded.batch.columns.get("pred")
    if not batch.blank or pred is None:
        return replace(reading_of(loaded, rows), blank=0)
    blank = (pred.cells[:, 0] if isinstance(pred, Grid) else pred.codes) < 0
    return replace(reading_of(loaded, rows), blank=int(times(batch.columns.get("count"), blank).sum()))


@contextmanager
def _together(outputs: Mapping[str, Mapping[str, Any]], job: Job, data: Any) -> Iterator[dict[str, Loaded]]:
    """The models are columns of one table, or arrays side by side."""
    given = {f"{role}:{name}": value for name, roles in outputs.items() for role, value in roles.items()}
    job = replace(job, given={**job.given, **given}, thresholded=True)
    with ExitStack() as files:
        if is_path(data) or is_spark(data):
            loaded = files.enter_context(loading(job, data))
        elif data is None:
            loaded = load_arrays(
                _unmerged(job, job.given["truth"]), {role: (role.partition(":")[2],) for role in given}
            )
        else:
            columns = frame_columns(data, "data")
            loaded = load_frame(_unmerged(job, next(iter(columns.values()), ())), columns)
        if "id" in loaded.batch.columns:
            require_distinct_ids(loaded.batch)
        yield {name: _of_model(loaded, name, named=data is not None) for name in outputs}


def _unmerged(job: Job, column: Any) -> Job:
    size = length_hint(column)
    return replace(job, given={**job.given, _APART: np.zeros(size, bool)}) if size else job


def _of_model(loaded: Loaded, model: str, *, named: bool) -> Loaded:
    own = {f"{role}:{model}": role for role in OUTPUTS}

    def picked(by_role: Mapping[str, Any]) -> dict[str, Any]:
        shared = {role: value for role, value in by_role.items() if plain(role) not in (*OUTPUTS, _APART)}
        return shared | {own[role]: value for role, value in by_role.items() if role in own}

    batch = replace(
        loaded.batch, columns=picked(loaded.batch.columns), names=picked(loaded.batch.names) if named else {}
    )
    return replace(
        loaded,
        batch=batch,
        find=lambda role, labels: loaded.find(f"{role}:{model}" if role in OUTPUTS else role, labels),
    )


@contextmanager
def _separate(sources: Mapping[str, Any], job: Job) -> Iterator[dict[str, Loaded]]:
    """Each model is a file or a frame of its own."""
    for role, value in job.given.items():
        if value is not None and not is_column_name(value):
            raise InputError(say.COLUMNS_FOR_SOURCES(role=role))
    with ExitStack() as files:
        tables = {name: _table(source, job, files) for name, source in sources.items()}
        headers = {
            name: list(map(str, table if isinstance(table, dict) else table.columns)) for name, table in tables.items()
        }
        anywhere = list(dict.fromkeys(column for header in headers.values() for column in header))
        for role in _WHERE_PRESENT:
            for column in _names(job.given[role]):
                find_columns(anywhere, column, role)
        jobs, models = {name: _fitted(job, header) for name, header in headers.items()}, {}
        with _suspecting_models_in_columns(list(jobs.values())):
            for name, table in tables.items():
                with naming(name):
                    models[name] = _load(table, jobs[name])
            batches = joined_by_id({name: loaded.batch for name, loaded in models.items()})
            yield {name: replace(loaded, batch=batches[name]) for name, loaded in models.items()}


@contextmanager
def _suspecting_models_in_columns(jobs: Sequence[Job]) -> Iterator[None]:
    """Where every file has a column for each model, advice about columns for each class would mislead."""
    try:
        yield
    except InputError as error:
        cause = error.message.values["text"].text if error.message.text is say.OF_MODEL else None
        for role in OUTPUTS if cause in _ABOUT_CLASS_COLUMNS else ():
            if all(len(_names(job.given[role])) == len(jobs) for job in jobs):
                columns = listed(_names(jobs[0].given[role]))
                raise InputError(say.MODELS_IN_EVERY_FILE(columns=columns, problem=error.message)) from None
        raise


def _table(source: Any, job: Job, files: ExitStack) -> Any:
    if not is_path(source):
        return frame_columns(source, "data")
    from fourfold.engines.files import opened

    return files.enter_context(opened(source, job.file_options))


def _load(table: Any, job: Job) -> Loaded:
    if isinstance(table, dict):
        return load_frame(job, table)
    from fourfold.engines.files import load_table

    return load_table(job, table)


def _names(given: Any) -> list[str]:
    return [given] if isinstance(given, str) else list(given or ())


def _fitted(job: Job, header: Sequence[str]) -> Job:
    def present(column: str, role: str) -> bool:
        try:
            return bool(find_columns(header, column, role))
        except InputError:
            return False

    found = {role: [name for name in _names(job.given[role]) if present(name, role)] or None for role in _WHERE_PRESENT}
    if not any(found[role] for role in OUTPUTS):
        # Reading will say which column it lacks.
        found |= {role: job.given[role] for role in OUTPUTS}
    return replace(job, given={**job.given, **found})


def _of_one_task(models: Mapping[str, Loaded]) -> dict[str, Rows]:
    """Where one model predicts a class that another never does, both get it."""

    def resolved(**wishes: Any) -> Iterator[tuple[str, Rows]]:
        for name, loaded in models.items():
            with naming(name):
                rows = resolve(loaded.batch, replace(loaded.wishes, **wishes), loaded.find)
            yield name, rows

    found = dict(resolved())
    if len({rows.task for rows in found.values()}) > 1:
        labels = [label for rows in found.values() if not rows.task.rest for label in rows.task.classes]
        labels += [label for loaded in models.values() for label in _labels(loaded.batch)]
        found = dict(resolved(classes=sorted_labels(labels)))
    first, *others = dict.fromkeys(rows.task for rows in found.values())
    if others:
        raise InputError(say.TASKS_DIFFER(first=listed(first.classes), other=listed(others[0].classes)))
    return found


def _labels(batch: Batch) -> list[Any]:
    sides = (batch.columns.get(role) for role in ("truth", "pred"))
    return [label for side in sides if isinstance(side, Coded) for label in used_values(side)]
