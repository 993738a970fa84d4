"""Find the columns of a table that would flatter a model, or that it cannot use."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.tree import DecisionTreeClassifier

from fourfold.api.evaluate import evaluate
from fourfold.api.train.models import TableEncoder
from fourfold.api.train.splitting import Parts, class_places
from fourfold.messages import Text, listed
from fourfold.messages import training as say
from fourfold.results.figures import percent
from fourfold.results.report import Note

_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|idx|index|uuid|key|no))$|[a-z](Id|ID)$|(번호|아이디|순번|연번)$")
_FEWEST_FOR_ID = 20
_NEARLY_ALL = 0.95
_GIVES_AWAY_FROM = 0.98
_ROWS_TRIED = 4000


def column_notes(columns: Mapping[str, NDArray[Any]], *, chosen: bool) -> tuple[set[str], list[Note]]:
    """The columns to leave out, and notes on any that are doubtful. Those that the user has `chosen` all stay."""
    kinds: dict[tuple[str, Text], list[str]] = {}
    left_out = set()
    for name, cells in columns.items():
        if (doubt := _doubt(name, cells)) is not None:
            if doubt in ("id-column", "text-column") and not chosen:
                left_out.add(name)
            text = say.ID_KEPT if doubt in ("id-column", "text-column") and chosen else say.COLUMN_DOUBTS[doubt]
            kinds.setdefault((doubt, text), []).append(name)
    return left_out, [Note(code, text(columns=listed(names, 5))) for (code, text), names in kinds.items()]


def _doubt(name: str, cells: NDArray[Any]) -> str | None:
    numeric = cells.dtype.kind == "f"
    filled = cells[np.isfinite(cells)] if numeric else cells[cells.astype(bool)]
    if len(filled) < _FEWEST_FOR_ID or (numeric and (filled != np.floor(filled)).any()):
        return None
    distinct, named = set(filled.tolist()), bool(_ID_NAME.search(name))
    if not numeric and not named and len(distinct) >= _FEWEST_FOR_ID:
        numbers = sum(bool(re.fullmatch(r"[-+]?[0-9.,]+", text)) for text in distinct)
        if numbers >= 0.8 * len(distinct):
            return "numbers-as-categories"
    if len(distinct) < _NEARLY_ALL * len(filled):
        return "id-repeats" if named and len(distinct) >= _FEWEST_FOR_ID else None
    if numeric:
        # Measured whole numbers may all differ too, but not while packed this closely.
        return "id-column" if named or np.ptp(filled) < 2 * len(filled) else None
    sentences = sum(" " in text and any(map(str.isalpha, text)) for text in distinct)
    return "text-column" if sentences > len(distinct) / 2 else "id-column"


def giveaway_notes(parts: Parts, numbers: Sequence[str], categories: Sequence[str], seed: int) -> Iterator[Note]:
    """Features from which alone a tree tells the classes of the training rows."""
    places, classes = class_places(parts.training, parts.task), len(parts.task.classes)
    order = np.random.default_rng(seed).permutation(len(places))
    each = max(_ROWS_TRIED // classes, 2)
    rows = np.concatenate([order[places[order] == place][:each] for place in range(classes)])
    matrix = TableEncoder(tuple(numbers), tuple(categories)).fit_transform(parts.training.take(rows).features)
    truth = places[rows]
    # A tree with one leaf for each class cannot memorise. A deep one can, so it is tried on rows that it did not see.
    trials = ((classes, slice(None), slice(None)), (None, slice(0, None, 2), slice(1, None, 2)))
    for name, column in zip((*numbers, *categories), matrix.T, strict=True):
        # Trees work in float32, where large values would overflow or merge. Their order is all that they need.
        ranks = np.unique(column, return_inverse=True)[1][:, None]
        best = 0.0
        for leaves, taught, asked in trials:
            tree = DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0).fit(ranks[taught], truth[taught])
            best = max(best, evaluate(truth[asked], tree.predict(ranks[asked]), intervals="none")["balanced_accuracy"])
        if best >= _GIVES_AWAY_FROM:
            yield Note("feature-gives-away-label", say.GIVES_AWAY(column=listed([name]), share=percent(best)))
