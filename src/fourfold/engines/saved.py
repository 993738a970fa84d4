"""The file that an accumulator saves.

A first line names the format and its version. A second is JSON: the options, and each column's type, shape and
labels. The columns follow as raw little-endian arrays, and a SHA-256 of all that came before ends the file. Nothing is
compressed, so loading never takes much more memory than the file's own size.
"""

from __future__ import annotations

import hashlib
import json
import math
import os
import re
from pathlib import Path
from typing import IO, Any, get_args

import numpy as np

from fourfold.engines.batches import SIDES, Gathering
from fourfold.engines.store import cells_of
from fourfold.inputs import limits
from fourfold.inputs.batch import BY, Batch, Column, Missing, plain
from fourfold.inputs.classes import Wishes
from fourfold.inputs.coded import Coded, Grid
from fourfold.messages import InputError, Language
from fourfold.messages import scale as say
from fourfold.results.report import Kind

VERSION = 1
_NAME = b"fourfold accumulator, format "
_CODES, _FLOATS = ("|i1", "<i2", "<i4"), ("<f2", "<f4", "<f8")
_AMOUNTS = ("count", "mass", "square")
_CHECK_BYTES = 32


def write(file: IO[bytes], gathering: Gathering, lang: Language) -> None:
    batch, wishes = gathering.batch(), gathering.wishes
    columns = batch.columns if len(batch) else {}
    arrays = [np.ascontiguousarray(cells, cells.dtype.newbyteorder("<")) for cells in map(cells_of, columns.values())]
    header = {
        "positive": wishes.positive,
        "classes": wishes.classes,
        "task": wishes.kind,
        "missing": gathering.missing,
        "lang": lang,
        "arguments": sorted(gathering.arguments or ()),
        "rows": batch.rows,
        "dropped": batch.dropped,
        "blank": batch.blank,
        "columns": [
            {"role": role, "type": array.dtype.str, "shape": array.shape, **_labels_of(column)}
            for (role, column), array in zip(columns.items(), arrays, strict=True)
        ],
    }
    check = hashlib.sha256()
    parts: list[Any] = [b"%s%d\n%s\n" % (_NAME, VERSION, json.dumps(header).encode()), *arrays]
    for part in parts:
        check.update(part)
        file.write(part)
    file.write(check.digest())


def _labels_of(column: Column) -> dict[str, Any]:
    if isinstance(column, Grid):
        return {"names": column.names, "listed": column.listed, "numbered": column.numbered}
    return {"values": list(column.values)} if isinstance(column, Coded) else {}


def read(path: str | os.PathLike[str]) -> tuple[Gathering, Language]:
    name = os.fspath(path)
    try:
        with Path(name).expanduser().open("rb") as file:
            first = file.readline(len(_NAME) + 10)
            if not (named := re.fullmatch(_NAME + rb"(\d+)\n", first)):
                raise InputError(say.NOT_SAVED_HERE(file=name))
            if int(named[1]) != VERSION:
                raise InputError(say.OTHER_VERSION(file=name, found=int(named[1]), known=VERSION))
            rest = file.read()
    except OSError as error:
        raise InputError(say.CANNOT_READ(file=name, cause=error.strerror)) from None
    body, check = memoryview(rest)[:-_CHECK_BYTES], hashlib.sha256(first)
    check.update(body)
    try:
        _require(check.digest() == rest[-_CHECK_BYTES:])
        end = rest.index(b"\n")
        return _gathering(json.loads(rest[:end]), body[end + 1 :])
    # A sound checksum says only that the file is as someone wrote it.
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise InputError(say.DAMAGED(file=name)) from None


def _require(sound: object) -> None:
    if not sound:
        raise ValueError


def _gathering(header: Any, data: memoryview) -> tuple[Gathering, Language]:
    columns: dict[str, Column] = {}
    for entry in header["columns"]:
        role, shape = entry["role"], entry["shape"]
        _require(isinstance(role, str) and role not in columns and entry["type"] in (*_CODES, *_FLOATS))
        _require(len(shape) in (1, 2) and all(type(size) is int and size > 0 for size in shape))
        cells = np.frombuffer(data, entry["type"], math.prod(shape)).reshape(shape)
        columns[role], data = _column(role, cells, entry), data[cells.nbytes :]
    rows, dropped, blank = counts = [header[name] for name in ("rows", "dropped", "blank")]
    _require(not data and all(type(count) is int and 0 <= count <= limits.EXACT_INTEGER for count in counts))
    _require(all(isinstance(argument, str) for argument in header["arguments"]))
    arguments = frozenset(header["arguments"])
    if columns:
        _require_roles(set(columns), arguments)
        _require(rows >= len(columns["truth"]) and len({len(column) for column in columns.values()}) == 1)
        _require("pred" not in columns or cells_of(columns["pred"]).min() >= 0 or blank)
    _require(columns or not (rows or arguments))
    _require(header["missing"] in get_args(Missing) and header["lang"] in get_args(Language))
    _require(header["task"] in (None, *get_args(Kind)))
    positive, classes = header["positive"], header["classes"]
    wishes = Wishes(
        None if positive is None else _labels([positive], fractions=True)[0],
        None if classes is None else _labels(classes, fractions=True),
        header["task"],
    )
    batch = Batch(columns or {"truth": np.empty(0)}, rows, dropped, blank)
    return Gathering.holding(wishes, header["missing"], arguments, batch), header["lang"]


def _require_roles(roles: set[str], arguments: frozenset[str]) -> None:
    """The columns are just those that batches with these arguments leave."""
    scored = len({"score", "logits"} & roles)
    _require("truth" in roles and scored <= 1 and (scored or "pred" in roles))
    wanted = {"mass" if argument == "weight" else argument for argument in arguments}
    if not scored:
        wanted.add("count")
    if {"mass", "count"} <= wanted:
        wanted.add("square")
    _require(roles == wanted and not arguments & {"mass", "square"})


def _column(role: str, cells: Any, entry: Any) -> Column:
    lowest, highest = cells.min(), cells.max()
    if role in ("score", "logits", *_AMOUNTS):
        _require(entry["type"] in _FLOATS and not np.isnan(lowest))
        if role in _AMOUNTS:
            _require(entry["type"] == "<f8" and cells.ndim == 1 and lowest >= 0)
            _require(highest <= limits.EXACT_INTEGER * limits.WEIGHT_RANGE[1] ** (2 if role == "square" else 1))
            _require(lowest > 0 or role == "square")
            _require(role != "count" or (cells == np.floor(cells)).all())
        return cells if cells.ndim == 1 else _grid(cells, entry, listed=False)
    _require((role in (*SIDES, "cluster") or role.startswith(BY)) and entry["type"] in _CODES)
    _require(lowest >= (-1 if plain(role) == "pred" else 0))
    if cells.ndim == 2:
        _require(role in SIDES and entry["type"] == "|i1" and highest <= 1 and type(entry["listed"]) is bool)
        return _grid(cells, entry, listed=entry["listed"])
    values = _labels(entry["values"], fractions=role not in SIDES)
    _require(int(highest) < len(values))
    return Coded(cells, values)


def _grid(cells: Any, entry: Any, *, listed: bool) -> Grid:
    names = entry["names"]
    names = None if names is None and not listed else _labels(names, fractions=not listed)
    _require(names is None or max(len(names), 1) == cells.shape[1])
    return Grid(cells, names, listed, entry["numbered"] is True)


def _labels(values: Any, *, fractions: bool = False) -> tuple[Any, ...]:
    kinds = (str, int, bool, float) if fractions else (str, int, bool)
    _require(isinstance(values, list) and all(type(value) in kinds and value == value for value in values))
    _require(len(set(values)) == len(values))
    return tuple(values)
