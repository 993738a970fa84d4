"""Labelled rows, checked and ready to be split."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import _safe_indexing, indexable

from fourfold.inputs.batch import Batch, Missing, read_arrays
from fourfold.inputs.coded import Coded
from fourfold.inputs.containers import is_null, require_same_index
from fourfold.messages import InputError
from fourfold.messages import inputs as about_inputs
from fourfold.messages import training as say
from fourfold.results.table import label_column


@dataclass(frozen=True, slots=True)
class Examples:
    """What a model sees of each row, and what only the splitter and the evaluation see.

    Attributes
    ----------
    content
        A key that is equal for rows that say the same thing, where such rows must stay together.
    row
        Each row's position in the input.
    """

    features: Any
    truth: Coded
    cluster: Coded | None
    content: NDArray[Any] | None
    row: NDArray[np.intp]
    dropped: int = 0

    def __len__(self) -> int:
        return len(self.row)

    def take(self, rows: NDArray[np.intp]) -> Examples:
        return Examples(
            _safe_indexing(self.features, rows),
            self.truth[rows],
            None if self.cluster is None else self.cluster[rows],
            None if self.content is None else self.content[rows],
            self.row[rows],
        )


def from_batch(features: Any, content: NDArray[Any] | None, batch: Batch) -> Examples:
    """Join the features of every row that was read to the labels of those that were kept."""
    truth = batch.columns["truth"]
    if not isinstance(truth, Coded):
        raise InputError(say.ONE_LABEL_PER_ROW())
    if not len(batch):
        raise InputError(about_inputs.ALL_DROPPED(count=batch.dropped) if batch.dropped else about_inputs.NO_ROWS())
    examples = Examples(features, truth, batch.columns.get("cluster"), content, np.arange(len(batch)), batch.dropped)
    if (kept := batch.origin) is None:
        return examples
    content = None if content is None else content[kept]
    return replace(examples, features=_safe_indexing(features, kept), content=content, row=kept)


def from_arrays(features: Any, truth: Any, cluster: Any, missing: Missing) -> Examples:
    if isinstance(features, str | Mapping | set) or not (hasattr(features, "shape") or hasattr(features, "__len__")):
        raise InputError(say.BAD_FEATURES(kind=type(features).__name__))
    if truth is None:
        raise InputError(say.ONE_LABEL_PER_ROW())
    require_same_index({"X": features, "y": truth, "cluster": cluster})
    batch = read_arrays({"truth": truth, "cluster": cluster}, missing=missing)
    (features,) = indexable(features)
    size = features.shape[0] if hasattr(features, "shape") else len(features)
    if size != (rows := batch.rows + batch.dropped):
        raise InputError(about_inputs.LENGTHS_DIFFER(name="X", size=size, truth="y", rows=rows))
    one_column = len(getattr(features, "shape", [size])) == 1
    messages = one_column and any(isinstance(item, str) for item in features)
    return from_batch(features, message_keys(features) if messages else None, batch)


def tidy_message(message: Any) -> str:
    """A message as the default model reads it, without differences of case, width, composition or spacing."""
    return "" if is_null(message) else " ".join(unicodedata.normalize("NFKC", str(message)).casefold().split())


def message_keys(messages: Any) -> NDArray[np.object_]:
    return label_column([tidy_message(message) for message in messages])


def labels_of(column: Coded) -> NDArray[np.object_]:
    return label_column(column.values)[column.codes]
