"""A batch of rows: one column for each role, checked once."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fourfold.inputs import limits
from fourfold.inputs.coded import MISSING, Coded, Grid, Label, code_type
from fourfold.inputs.containers import frame_columns, is_frame, require_room, require_same_index
from fourfold.inputs.labels import read_keys, read_labels
from fourfold.inputs.numbers import read_numbers, read_scores
from fourfold.messages import InputError, Message, listed
from fourfold.messages import inputs as say
from fourfold.parallel import each_block

Column = Coded | Grid | NDArray[Any]
Missing = Literal["error", "drop", "wrong"]
Locate = Callable[[int], Message]

BY = "by:"
AMOUNTS = ("weight", "count", "cost_fp", "cost_fn")


@dataclass(frozen=True, slots=True)
class Batch:
    """Checked columns of one length, by role.

    The roles are ``truth``, ``pred``, ``score`` or ``logits``, ``cluster``, ``cost_fp``, ``cost_fn`` and one
    ``by:NAME`` for each grouping column. Up to three more say what an entry stands for: ``count`` rows, whose
    weights add up to ``mass`` and whose squared weights add up to ``square``. Only ``pred`` may still have
    missing entries. The columns may be the caller's own buffers, so they are never written to.

    `rows` is the number of input rows behind the entries, and `names` the columns that each role was read from.
    """

    columns: Mapping[str, Any]
    rows: int
    dropped: int = 0
    blank: int = 0
    names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Each entry's position in the input, where some rows have left.
    origin: NDArray[np.intp] | None = None
    # The IDs of the dropped rows, where there is an ``id`` column. None is a blank one.
    gone: tuple[Label | None, ...] = ()

    def where(self, entry: int) -> Message:
        return by_position(entry if self.origin is None else int(self.origin[entry]))

    def __len__(self) -> int:
        return len(self.columns["truth"])

    def title(self, role: str) -> str:
        return title(role, self.names)

    def take(self, rows: Any) -> Batch:
        return replace(self, columns={role: column[rows] for role, column in self.columns.items()}, origin=None)


def title(role: str, names: Mapping[str, tuple[str, ...]]) -> str:
    """How errors refer to a role: its name, and the columns it was read from."""
    return f"{plain(role)} ({listed(names[role], 3)})" if names.get(role) else plain(role)


def plain(role: str) -> str:
    """A role without the name that tells it from others of its kind: ``by:country`` is a ``by``."""
    return role.partition(":")[0]


def by_position(row: int) -> Message:
    return say.ROW(row=row)


def read_arrays(
    given: Mapping[str, Any],
    *,
    missing: Missing = "error",
    multilabel: bool = False,
    names: Mapping[str, tuple[str, ...]] | None = None,
) -> Batch:
    """Read and check the caller's containers, given by role. ``by`` may be a column, a frame or a dict of columns."""
    names = names or {}
    given = {role: value for role, value in given.items() if value is not None}
    if "by" in given:
        given.update(_grouping(given.pop("by")))
    require_same_index(given)
    columns: dict[str, Column] = {}
    for role, value in given.items():
        name = title(role, names)
        if plain(role) in ("truth", "pred"):
            columns[role] = read_labels(value, name, multilabel=multilabel)
        elif plain(role) in ("score", "logits"):
            columns[role] = read_scores(value, name)
        else:
            columns[role] = read_numbers(value, name) if role in AMOUNTS else read_keys(value, name)
    return checked(columns, missing=missing, names=names)


def _grouping(by: Any) -> dict[str, Any]:
    if is_frame(by) or isinstance(by, Mapping):
        return {f"{BY}{name}": column for name, column in frame_columns(by, "by").items()}
    several = isinstance(by, list | tuple) and by and not isinstance(by[0], tuple) and np.ndim(by[0]) == 1
    columns = list(by) if several else list(by.T) if isinstance(by, np.ndarray) and by.ndim == 2 else [by]
    names = [str(getattr(column, "name", None) or "group") for column in columns]
    if len(set(names)) < len(names):
        names = [f"{name}_{place}" for place, name in enumerate(names, 1)]
    return {BY + name: column for name, column in zip(names, columns, strict=True)}


def checked(
    columns: Mapping[str, Any],
    *,
    missing: Missing,
    names: Mapping[str, tuple[str, ...]],
    locate: Locate = by_position,
) -> Batch:
    """Refuse or drop what cannot be evaluated, and leave out the rows of weight 0."""
    size = len(columns["truth"])
    absent: NDArray[np.bool_] | None = None
    blank = 0
    for role, column in columns.items():
        if len(column) != size:
            raise InputError(
                say.LENGTHS_DIFFER(name=title(role, names), size=len(column), truth=title("truth", names), rows=size)
            )
        gaps = _gaps(column)
        if gaps is None:
            continue
        if plain(role) == "pred" and missing == "wrong":
            blank += int(gaps.sum())
        elif missing == "drop":
            absent = gaps if absent is None else absent | gaps
        else:
            text = say.MISSING_PRED if plain(role) == "pred" else say.MISSING
            raise InputError(text(name=title(role, names), count=int(gaps.sum()), where=locate(int(gaps.argmax()))))
    dropped = 0 if absent is None else int(absent.sum())
    gone: tuple[Label | None, ...] = ()
    if dropped and (ids := columns.get("id")) is not None:
        gone = tuple(None if code < 0 else ids.values[code] for code in ids.codes[absent].tolist())
    columns = dict(columns)
    for role in AMOUNTS:
        if role in columns:
            amounts = columns[role] = columns[role].astype(np.float64, copy=False)
            lowest = _require_amounts(amounts, role, title(role, names), locate, absent)
            if lowest == 0 and role in ("weight", "count"):
                absent = amounts == 0 if absent is None else absent | (amounts == 0)
    kept = None if absent is None else np.flatnonzero(~absent)
    if kept is not None:
        columns = {role: column[kept] for role, column in columns.items()}
    if "weight" in columns:
        weight = columns.pop("weight")
        columns["mass"] = weight * columns["count"] if "count" in columns else weight
        if "count" in columns:
            columns["square"] = columns["mass"] * weight
    return Batch(columns, len(columns["truth"]), dropped, blank, names, kept, gone)


def _gaps(column: Column) -> NDArray[np.bool_] | None:
    """Which rows have something missing, or None in the usual case that none has."""
    cells = column.codes if isinstance(column, Coded) else column.cells if isinstance(column, Grid) else column
    if not cells.size:
        return None
    floats = cells.dtype.kind == "f"
    # A minimum passes NaN on, and needs no temporary.
    lowest = each_block(lambda rows: cells[rows].min(), len(cells), cells.nbytes // len(cells))
    if not any(value != value if floats else value < 0 for value in lowest):
        return None
    gaps: Any = np.isnan(cells) if floats else cells < 0
    return gaps.any(axis=1) if gaps.ndim == 2 else gaps


def _require_amounts(
    amounts: NDArray[Any], role: str, name: str, locate: Locate, absent: NDArray[np.bool_] | None
) -> float:
    kept = amounts if absent is None else amounts[~absent]
    lowest, highest = kept.min(initial=np.inf), kept.max(initial=0)
    tiny, huge = limits.WEIGHT_RANGE
    if lowest < 0:
        text, bad = say.NEGATIVE, amounts < 0
    elif highest > huge:
        text, bad = say.OUT_OF_SCALE, amounts > huge
    elif role == "weight" and 0 < highest < tiny:
        text, bad = say.OUT_OF_SCALE, amounts > 0
    elif role == "count" and (kept != np.floor(kept)).any():
        text, bad = say.FRACTIONAL_COUNT, amounts != np.floor(amounts)
    else:
        return float(lowest)
    rows = np.flatnonzero(bad if absent is None else bad & ~absent)
    raise InputError(text(name=name, count=rows.size, value=amounts[rows[0]], where=locate(int(rows[0]))))


def joined(batches: Sequence[Batch]) -> Batch:
    """Batches with the same roles, end to end. Labels merge by value."""
    if len(batches) == 1:
        return batches[0]
    filled = [batch for batch in batches if len(batch)] or batches[:1]
    first = filled[0]
    return Batch(
        {role: join([batch.columns[role] for batch in filled], first.title(role)) for role in first.columns},
        sum(batch.rows for batch in batches),
        sum(batch.dropped for batch in batches),
        sum(batch.blank for batch in batches),
        first.names,
    )


def join(parts: Sequence[Any], name: str) -> Column:
    """Pieces of one column, end to end."""
    if any(isinstance(part, Grid) and part.listed for part in parts):
        grids = [as_listed(part, name) for part in parts]
        labels = tuple(dict.fromkeys(label for grid in grids for label in grid.names or ()))
        require_room(sum(map(len, grids)), len(labels), name)
        return Grid(np.concatenate([widened(grid, labels) for grid in grids]), labels, listed=True)
    parts = [in_order_of(parts[0], part) for part in parts]
    if len({(type(part), getattr(part, "width", 0), getattr(part, "names", None)) for part in parts}) > 1:
        raise InputError(say.BATCHES_DIFFER(name=name))
    if isinstance(parts[0], Grid):
        return replace(parts[0], cells=np.concatenate([part.cells for part in parts]))
    if not isinstance(parts[0], Coded):
        return np.concatenate(parts)
    places: dict[Label, int] = {}
    moves = [[places.setdefault(value, len(places)) for value in part.values] for part in parts]
    codes = [part.moved(move, len(places)) for part, move in zip(parts, moves, strict=True)]
    return Coded(np.concatenate(codes, dtype=code_type(len(places))), list(places))


def in_order_of(first: Any, other: Any) -> Any:
    """`other`, with its columns in the order of `first` if both are grids with the same names."""
    if not (isinstance(first, Grid) and isinstance(other, Grid) and first.names and other.names):
        return other
    if first.names == other.names or set(first.names) != set(other.names) or first.width != other.width:
        return other
    places = {name: place for place, name in enumerate(other.names)}
    return replace(first, cells=other.cells[:, [places[name] for name in first.names]])


def as_listed(column: Coded | Grid, name: str) -> Grid:
    """A column of single labels as lists of one, to stand beside lists of labels."""
    if isinstance(column, Grid):
        if not column.listed:
            raise InputError(say.LISTS_AND_INDICATORS(name=name))
        return column
    require_room(len(column), len(column.values), name)
    used = np.unique(column.codes[column.codes >= 0])
    cells = (column.codes[:, None] == (used if used.size else [-2])).view(np.int8)
    cells[column.codes < 0] = MISSING
    return Grid(cells, tuple(column.values[code] for code in used), listed=True)


def widened(grid: Grid, labels: Sequence[Label]) -> NDArray[np.int8]:
    """A listed grid's cells, laid out for `labels`, which include its own."""
    places = {label: place for place, label in enumerate(labels)}
    cells = np.zeros((len(grid), max(len(labels), 1)), np.int8)
    if grid.names:
        cells[:, [places[label] for label in grid.names]] = grid.cells
    cells[grid.cells[:, 0] < 0] = MISSING
    return cells
