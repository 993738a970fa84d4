"""Train a default model on a file."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from fourfold.api.options import Options
from fourfold.api.train.examples import Examples, from_batch, message_keys
from fourfold.api.train.features import column_notes, giveaway_notes
from fourfold.api.train.flow import Progress, run
from fourfold.api.train.models import table_model, text_model
from fourfold.api.train.result import Training
from fourfold.api.train.splitting import split
from fourfold.engines.files import opened
from fourfold.inputs.batch import Batch, Missing, checked, join, title
from fourfold.inputs.classes import Wishes
from fourfold.inputs.coded import Coded, Label
from fourfold.inputs.columns import choose_columns, find_columns
from fourfold.inputs.files import FileTable, Kind
from fourfold.inputs.labels import used_values
from fourfold.inputs.spellings import Mode, name_as_text, read_spellings
from fourfold.messages import InputError, listed
from fourfold.messages import inputs as about_inputs
from fourfold.messages import training as say
from fourfold.results.report import Note, Reading
from fourfold.thresholds.choice import Request

# Below this, threads spend longer waiting for each other than they save.
_THREADS_FROM = 50_000


@dataclass(frozen=True, slots=True)
class Source:
    """Which files to read, and how. Columns are named as the user typed them."""

    files: Sequence[str]
    test: Sequence[str] | None
    truth: str | None
    text: str | None
    features: Sequence[str]
    ignored: Sequence[str]
    cluster: str | None
    missing: Missing
    labels: Mode
    file_options: Mapping[str, Any]


def train_on_files(
    source: Source,
    wishes: Wishes,
    request: Request | None,
    options: Options,
    check_outputs: Callable[[Sequence[Any]], None],
    progress: Progress,
) -> Training:
    """`check_outputs` is given the paths that were read, before any time goes into training."""
    with opened(source.files, source.file_options) as table:
        roles, kinds = _plan(table, source)
        batch, columns = _read(table, roles, kinds, source.missing)
        spellings = read_spellings(map(str, used_values(batch.columns["truth"])), (), source.labels)
    notes = []
    if spellings.merged:
        merged = listed([" = ".join(group) for group in spellings.merged], 3)
        notes.append(Note("labels-merged", about_inputs.LABELS_MERGED(spellings=merged)))
    # scikit-learn takes no fractions as classes.
    as_text = any(isinstance(label, float) for label in spellings.labels.values())

    def label(text: Label) -> Label:
        return str(spellings.match(text)) if as_text else spellings.match(text)

    if source.text is None:
        left_out, doubts = column_notes(columns, chosen=bool(source.features))
        kinds, notes = {name: kind for name, kind in kinds.items() if name not in left_out}, notes + doubts
        if not kinds:
            raise InputError(say.ONLY_IDS(columns=listed(sorted(left_out))) if left_out else say.NO_FEATURES())
    examples = _examples(batch, {name: columns[name] for name in kinds}, label, source.text is not None)
    test, origin = None, table.description
    reading = Reading(0, source=say.TEST_PART_OF(source=origin), columns=roles, paths=table.paths)
    if source.test:
        with opened(source.test, source.file_options) as other:
            test = _examples(*_read(other, roles, kinds, source.missing), label, source.text is not None)
        origin = say.BOTH_SOURCES(training=origin, test=other.description)
        reading = replace(reading, source=other.description, paths=(*table.paths, *other.paths))
    check_outputs(reading.paths)

    positive = None if wishes.positive is None else label(wishes.positive)
    classes = None if wishes.classes is None else tuple(map(label, wishes.classes))
    parts = split(examples, test, Wishes(positive, classes), options.settings.seed)
    features: dict[str, tuple[str, ...]] = {"text": tuple(kinds)}
    if source.text is None:
        numbers = tuple(name for name, kind in kinds.items() if kind == "numbers")
        categories = tuple(name for name, kind in kinds.items() if kind != "numbers")
        features = {"numbers": numbers, "categories": categories}
        notes += giveaway_notes(parts, numbers, categories, options.settings.seed)
        model, described = table_model(numbers, categories, len(parts.training)), say.TABLE_MODEL()
    else:
        model, described = text_model(len(parts.task.classes)), say.TEXT_MODEL()
    reading = replace(reading, notes=tuple(notes))
    with threadpool_limits(1) if len(examples) < _THREADS_FROM else nullcontext():
        result = run(model, parts, request, options, reading, described=described, progress=progress)
    return replace(result, steps=replace(result.steps, source=origin, features=features))


def _plan(table: FileTable, source: Source) -> tuple[dict[str, tuple[str, ...]], dict[str, Kind]]:
    """The columns of the labels and clusters, and how to read each feature."""

    def named(asked: Sequence[str], role: str) -> list[str]:
        return [column for name in asked for column, _ in find_columns(table.columns, name, role)]

    # No predictions are looked for where some are given.
    choice = choose_columns(table.columns, {"truth": source.truth, "cluster": source.cluster, "pred": (), "score": ()})
    roles = dict(choice.columns)
    if len(roles["truth"]) > 1:
        raise InputError(say.ONE_LABEL_PER_ROW())
    if source.text is not None and (source.features or source.ignored):
        raise InputError(say.TEXT_AND_FEATURES())
    asked = named(source.features, "feature") if source.text is None else named([source.text], "text")
    if roles["truth"][0] in asked:
        raise InputError(about_inputs.SAME_COLUMN(columns=listed(roles["truth"]), role="feature"))
    if source.text is not None:
        if len(asked) > 1:
            raise InputError(about_inputs.ONE_COLUMN_ONLY(name="text"))
        return roles, {asked[0]: "text"}
    unused = {*named(source.ignored, "ignore"), *(() if asked else (name for role in roles.values() for name in role))}
    features = [name for name in asked or table.columns if name not in unused]
    return roles, {name: "numbers" if table.is_numeric(name) else "text" for name in features}


def _read(
    table: FileTable, roles: Mapping[str, tuple[str, ...]], kinds: Mapping[str, Kind], missing: Missing
) -> tuple[Batch, dict[str, NDArray[Any]]]:
    wanted: list[tuple[str, Kind]] = [(names[0], "labels") for names in roles.values()]
    pieces: list[Any] = list(zip(*table.batches([*wanted, *kinds.items()]), strict=True))
    if not pieces:
        raise InputError(about_inputs.NO_ROWS())
    labels = {}
    for role, parts in zip(roles, pieces, strict=False):
        if not all(isinstance(part, Coded) for part in parts):
            raise InputError(say.ONE_LABEL_PER_ROW() if role == "truth" else about_inputs.ONE_COLUMN_ONLY(name=role))
        labels[role] = join(parts, title(role, roles))
    features = {name: np.concatenate(parts) for name, parts in zip(kinds, pieces[len(roles) :], strict=True)}
    return checked(labels, missing=missing, names=roles, locate=table.locate), features


def _examples(
    batch: Batch, columns: Mapping[str, NDArray[Any]], label: Callable[[Label], Label], messages: bool
) -> Examples:
    labels = {**batch.columns, "truth": batch.columns["truth"].renamed(label)}
    if (cluster := labels.get("cluster")) is not None:
        # One name at a time, so that a cluster is called the same in both files whatever the others are called.
        labels["cluster"] = cluster.renamed(name_as_text)
    batch = replace(batch, columns=labels)
    if messages:
        texts = [text or "" for text in next(iter(columns.values()))]
        return from_batch(texts, message_keys(texts), batch)
    frame = pl.DataFrame(
        [
            pl.Series(name, cells.tolist(), pl.String) if cells.dtype == object else pl.Series(name, cells)
            for name, cells in columns.items()
        ]
    )
    # Where most rows differ, equal ones are probably copies. Among few possible rows, they are just alike.
    keys = frame.hash_rows()
    return from_batch(frame, keys.to_numpy() if keys.n_unique() >= len(frame) / 2 else None, batch)
