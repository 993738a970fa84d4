"""Pair the rows of separate files or frames by their IDs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inputs.batch import Batch, join, plain
from fourfold.inputs.coded import Coded, Grid
from fourfold.inputs.spellings import name_as_text
from fourfold.messages import InputError, Message, listed
from fourfold.messages import comparison as say
from fourfold.results.report import OUTPUTS


@contextmanager
def naming(model: str) -> Iterator[None]:
    """Refusals raised inside say which model they are about."""
    try:
        yield
    except InputError as error:
        raise InputError(say.OF_MODEL(model=model, text=error.message)) from None


def require_distinct_ids(batch: Batch) -> None:
    ids: Coded = batch.columns["id"]
    times = np.bincount(ids.codes)
    if (repeated := np.flatnonzero(times > 1)).size:
        facts = {"count": repeated.size, "rows": int(times[repeated].sum()), "examples": _examples(ids, repeated)}
        raise InputError(say.REPEATED_IDS(column=batch.title("id"), **facts))


def joined_by_id(batches: Mapping[str, Batch]) -> dict[str, Batch]:
    """Each model's rows in the first one's order. A row that one model dropped leaves them all."""
    for name, batch in batches.items():
        with naming(name):
            require_distinct_ids(batch)
    columns = [batch.columns["id"] for batch in batches.values()]
    if any(isinstance(ids.values[0], str) for ids in columns if len(ids.values)):
        # One odd ID makes its whole file's IDs text.
        columns = [ids.renamed(str) for ids in columns]
    every = join(columns, "id")
    assert isinstance(every, Coded)
    codes = np.split(every.codes, np.cumsum([len(ids) for ids in columns[:-1]]))
    entries = np.full((len(batches), len(every.values)), -1)
    for entry, own in zip(entries, codes, strict=True):
        entry[own] = np.arange(len(own))
    _require_same_ids(batches, entries >= 0, every)
    kept = codes[0][(entries[:, codes[0]] >= 0).all(axis=0)]
    most = max(batch.rows + batch.dropped for batch in batches.values())
    sizes: dict[str, Any] = {"rows": len(kept), "dropped": most - len(kept)}
    return _sharing(
        {
            name: replace(batch.take(entry[kept]), **sizes)
            for (name, batch), entry in zip(batches.items(), entries, strict=True)
        }
    )


def _require_same_ids(batches: Mapping[str, Batch], present: NDArray[np.bool_], ids: Coded) -> None:
    (first, own), *others = batches.items()
    for (other, theirs), has in zip(others, present[1:], strict=True):
        only_first = _unexplained(np.flatnonzero(present[0] & ~has), ids, theirs)
        only_other = _unexplained(np.flatnonzero(has & ~present[0]), ids, own)
        # A row that was dropped for its blank ID may be any of them.
        if only_first.size > theirs.gone.count(None) or only_other.size > own.gone.count(None):
            raise InputError(
                say.IDS_DIFFER(first=_only_in(first, only_first, ids), other=_only_in(other, only_other, ids))
            )


def _unexplained(codes: NDArray[np.intp], ids: Coded, lacking: Batch) -> NDArray[np.intp]:
    """Those of the IDs that a model lacks which were not on a row that it dropped."""
    texts = {str(one) for one in lacking.gone if one is not None}
    # A file's IDs were still text when they left, and the rest may since have become integers.
    texts |= set(map(name_as_text, texts))
    return codes[np.array([str(ids.values[code]) not in texts for code in codes.tolist()], bool)]


def _only_in(model: str, codes: NDArray[np.intp], ids: Coded) -> Message:
    text = say.ONLY_IN if codes.size else say.NONE_ONLY_IN
    return text(count=codes.size, model=model, examples=_examples(ids, codes))


def _examples(ids: Coded, codes: NDArray[Any]) -> Message:
    return listed([ids.values[code] for code in codes[:3]])


def _sharing(batches: Mapping[str, Batch]) -> dict[str, Batch]:
    """Give all models one copy of what describes the rows, once those that have it are seen to agree."""
    holders: dict[str, str] = {}
    for name, batch in batches.items():
        for role in batch.columns:
            if plain(role) in OUTPUTS or (holder := holders.setdefault(role, name)) == name or role == "id":
                continue
            if (rows := _disagreeing(batches[holder].columns[role], batch.columns[role])).size:
                ids, title = batch.columns["id"], batch.title("weight" if role in ("mass", "square") else role)
                facts = {"count": rows.size, "examples": _examples(ids, ids.codes[rows])}
                raise InputError(say.DISAGREE(name=title, first=holder, other=name, **facts))
    columns = {role: batches[name].columns[role] for role, name in holders.items()}
    names = {role: own for batch in batches.values() for role, own in batch.names.items() if plain(role) not in OUTPUTS}
    return {
        name: replace(batch, columns={**batch.columns, **columns}, names={**names, **batch.names})
        for name, batch in batches.items()
    }


def _disagreeing(first: Any, other: Any) -> NDArray[np.intp]:
    if isinstance(first, np.ndarray):
        # One file may have rounded its numbers.
        return np.flatnonzero(~np.isclose(first, other, rtol=1e-6, atol=0))
    try:
        both: Any = join([first, other], "")
    except InputError:  # They are not even laid out alike.
        return np.arange(len(first))
    cells = both.cells if isinstance(both, Grid) else both.codes[:, None]
    return np.flatnonzero((cells[: len(first)] != cells[len(first) :]).any(axis=1))
