"""The one pass over a Spark frame: executors check its rows, count its labels and keep its scores."""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import functions, types

from fourfold.engines.loaded import Job
from fourfold.engines.memory import chosen_columns
from fourfold.engines.store import Store
from fourfold.inputs.batch import Batch, join, plain, read_arrays, title
from fourfold.inputs.coded import Grid
from fourfold.inputs.columns import Choice
from fourfold.inputs.scores import class_scores
from fourfold.messages import InputError, Message
from fourfold.messages import inputs as about
from fourfold.messages import scale as say

CHUNK_BYTES = 32 << 20
SCORES = ("score", "logits")


@dataclass(frozen=True, slots=True)
class Survey:
    """What the driver learns of some rows: their merged labels, or why they are refused.

    `outline` has the form of the scores, and of a lone score only the lowest and the highest. `place` is the
    partition and row where they begin.
    """

    labels: Batch | None = None
    outline: Any = None
    refusal: Message | None = None
    place: tuple[int, int] = (0, 0)

    def merge(self, other: Survey, name: str) -> Survey:
        if self.refusal or other.refusal:
            return _first_refusal(self, other)
        if self.labels is None or other.labels is None:
            return other if self.labels is None else self
        outlines = [survey.outline for survey in (self, other) if survey.outline is not None]
        try:
            return Survey(_merged([self.labels, other.labels]), _outline(join(outlines, name)) if outlines else None)
        except InputError as error:
            return Survey(refusal=error.message)


def _first_refusal(*surveys: Survey) -> Survey:
    """The earliest refusal, counting the rows of the other too if it is the same."""
    first, *later = sorted((survey for survey in surveys if survey.refusal), key=lambda survey: survey.place)
    own, other = first.refusal, later[0].refusal if later else None
    counted = own and other and own.text == other.text and {"name", "count"} <= own.values.keys()
    if own and other and counted and own.values["name"] == other.values["name"]:
        return replace(first, refusal=own.text(**{**own.values, "count": own.values["count"] + other.values["count"]}))
    return first


def _merged(batches: Iterable[Batch]) -> Batch:
    store = Store()
    for batch in batches:
        store.add(batch)
    store.require_few_labels()
    return store.batch()


def _outline(scores: Any) -> Any:
    return scores[:0] if isinstance(scores, Grid) else np.array([scores.min(), scores.max()])


def score_role(roles: Iterable[str]) -> str | None:
    return next((role for role in roles if role in SCORES), None)


def read_chunks(frame: Any, choice: Choice, job: Job) -> Any:
    """An RDD with a row for each chunk of the frame: its pickled `Survey`, and its pickled `Batch` if it has scores."""
    names = list(dict.fromkeys(name for names in choice.columns.values() for name in names))
    if any(frame.columns.count(name) > 1 for name in names):
        raise InputError(about.REPEATED_COLUMNS(name="data"))
    # By position, since Spark reads dots and backquotes in a name as syntax.
    numbered = frame.toDF(*(f"c{place}" for place in range(len(frame.columns))))
    fields = [numbered.schema.fields[frame.columns.index(name)] for name in names]
    chosen = numbered.select(*(_plain_column(field).alias(field.name) for field in fields))
    work = partial(_check_partition, names, choice, job.missing, job.wishes.kind == "multilabel")
    return chosen.mapInArrow(work, "survey binary, batch binary").rdd


def survey_of(chunks: Any, choice: Choice) -> Survey:
    name = title(score_role(choice.columns) or "score", choice.columns)
    surveys = chunks.map(lambda row: pickle.loads(row.survey))

    def merge(first: Survey, second: Survey) -> Survey:
        return first.merge(second, name)

    return surveys.treeAggregate(Survey(), merge, merge) if chunks.getNumPartitions() else Survey()


def _plain_column(field: Any) -> Any:
    column = functions.col(field.name)
    if type(field.dataType).__name__ == "VectorUDT":
        from pyspark.ml.functions import vector_to_array

        return functions.when(column.isNotNull(), vector_to_array(column))
    return column.cast("double") if isinstance(field.dataType, types.DecimalType) else column


def _check_partition(
    names: list[str], choice: Choice, missing: Any, multilabel: bool, pieces: Iterator[Any]
) -> Iterator[Any]:
    partition, start = TaskContext.get().partitionId(), 0
    for table in _tables(pieces):
        kept = None
        try:
            batch = _checked(dict(zip(names, table.columns, strict=True)), choice, missing, multilabel)
            role = score_role(batch.columns)
            labels = replace(batch, columns={key: column for key, column in batch.columns.items() if key != role})
            if role and len(batch):
                kept = pickle.dumps(((partition, start), replace(batch, origin=None)), pickle.HIGHEST_PROTOCOL)
            survey = Survey(_merged([labels]), _outline(batch.columns[role]) if role and kept else None)
        except InputError as error:
            survey = Survey(refusal=_located(error.message, partition, start), place=(partition, start))
        start += len(table)
        cells = {"survey": pickle.dumps(survey), "batch": kept}
        yield pa.record_batch({name: pa.array([cell], pa.binary()) for name, cell in cells.items()})


def _tables(pieces: Iterator[Any]) -> Iterator[Any]:
    """Spark's small batches, gathered until NumPy's cost per call no longer counts."""
    held, size = [], 0
    for piece in pieces:
        held.append(piece)
        size += piece.get_total_buffer_size()
        if size >= CHUNK_BYTES:
            yield pa.Table.from_batches(held)
            held, size = [], 0
    if any(map(len, held)):
        yield pa.Table.from_batches(held)


def _checked(columns: Mapping[str, Any], choice: Choice, missing: Any, multilabel: bool) -> Batch:
    given = chosen_columns(choice, columns)
    for role, column in given.items():
        if plain(role) in SCORES and isinstance(getattr(column, "type", None), pa.ListType | pa.LargeListType):
            given[role] = _matrix(column.combine_chunks(), title(role, choice.columns))
    batch = read_arrays(given, missing=missing, multilabel=multilabel, names=choice.columns)
    if isinstance(logits := batch.columns.get("logits"), Grid) and len(logits):
        # Softmax may refuse a row, and this is the pass that reports refusals.
        scores = class_scores(logits.cells, range(logits.width), None, "softmax", batch.title("logits"))
        columns = {**batch.columns, "logits": replace(logits, cells=scores.T)}
        return replace(batch, columns=columns)
    return batch


def _matrix(lists: Any, name: str) -> Any:
    """A column of equally long lists, without a Python object for each row. A null list is a row of NaN."""
    present = lists.is_valid().to_numpy(zero_copy_only=False)
    lengths = lists.value_lengths().drop_null().to_numpy()
    if not len(lengths):
        return np.full(len(lists), np.nan)
    if lengths.min() != lengths.max():
        raise InputError(about.RAGGED_SCORES(name=name))
    cells = lists.flatten().to_numpy(zero_copy_only=False).reshape(len(lengths), lengths[0])
    if present.all():
        return cells
    matrix = np.full((len(lists), lengths[0]), np.nan, np.promote_types(cells.dtype, np.float32))
    matrix[present] = cells
    return matrix


def _located(message: Message, partition: int, start: int) -> Message:
    where = message.values.get("where")
    if where is None:
        return message
    place = say.PARTITION_ROW(row=start + int(where.values["row"]), partition=partition)
    return message.text(**{**message.values, "where": place})
