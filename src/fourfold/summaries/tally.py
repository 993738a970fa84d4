"""Merge identical rows, so that labels take constant memory however many rows there are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.inputs.batch import Batch, plain
from fourfold.inputs.coded import Coded, Grid, code_type
from fourfold.results.estimate import Floats

Codes = NDArray[Any]
_DENSE = 1 << 16
_WIDEST_KEY = 1 << 62


def cross_table(codes: Sequence[Codes], sizes: Sequence[int], weights: Floats | None = None) -> NDArray[Any]:
    """How often each combination of codes occurs, or its total weight, as a dense array of shape `sizes`.

    Every code lies in ``range(size)``.
    """
    cells, rows = prod(sizes), len(codes[0])
    if weights is None and tuple(sizes) == (2, 2):
        first, second = codes
        parts = parallel.each_block(lambda part: _two_by_two(first[part], second[part]), rows, first.itemsize)
        return np.array(parts[0] if len(parts) == 1 else np.sum(parts, axis=0)).reshape(2, 2)

    def count(part: slice) -> NDArray[Any]:
        keys = _keys([column[part] for column in codes], sizes)
        return np.bincount(keys, None if weights is None else weights[part], cells)

    # Each block makes a whole table, which pays only while the table is small.
    tables = parallel.each_block(count, rows) if cells <= _DENSE // 4 else [count(slice(None))]
    return (tables[0] if len(tables) == 1 else np.sum(tables, axis=0)).reshape(sizes)


def _two_by_two(first: Codes, second: Codes) -> tuple[int, int, int, int]:
    both, firsts, seconds = map(int, map(np.count_nonzero, (first & second, first, second)))
    return len(first) - firsts - seconds + both, seconds - both, firsts - both, both


def _keys(codes: Sequence[Codes], sizes: Sequence[int]) -> Codes:
    cells = prod(sizes)
    keys = codes[0].astype(code_type(cells + 1) if cells < 1 << 31 else np.int64)
    for place in range(1, len(codes)):
        keys *= sizes[place]
        keys += codes[place]
    return keys


def distinct(codes: Sequence[Codes], sizes: Sequence[int]) -> tuple[Codes, list[Codes]]:
    """Number the combinations of codes that occur, in sorted order: each row's number, and each number's codes."""
    if len(codes) > 2 and prod(sizes) > _WIDEST_KEY:
        head, head_codes = distinct(codes[:-1], sizes[:-1])
        numbers, (heads, last) = distinct([head, codes[-1]], [len(head_codes[0]), sizes[-1]])
        return numbers, [*(column[heads] for column in head_codes), last]
    keys, cells = _keys(codes, sizes), prod(sizes)
    if cells <= max(_DENSE, 2 * len(keys)):
        used = np.zeros(cells, bool)
        used[keys] = True
        found = np.flatnonzero(used)
        numbers = keys if len(found) == cells else (np.cumsum(used) - 1).astype(code_type(len(found)))[keys]
    else:
        found, numbers = np.unique(keys, return_inverse=True)
    return numbers, list(np.unravel_index(found, sizes))


def combine(
    codes: Sequence[Codes], sizes: Sequence[int], amounts: Sequence[Floats | None]
) -> tuple[list[Codes], list[Floats]]:
    """The combinations of codes that occur, and the total of each amount in each. The first amount is the count."""
    if prod(sizes) <= max(_DENSE, len(codes[0])):
        tables = [cross_table(codes, sizes, amount) for amount in amounts]
        found = tables[0].nonzero()
        return list(found), [table[found].astype(np.float64) for table in tables]
    if all(amount is None for amount in amounts) and prod(sizes) <= _WIDEST_KEY:
        keys, counts = np.unique(_keys(codes, sizes), return_counts=True)
        return list(np.unravel_index(keys, sizes)), [counts.astype(np.float64)]
    numbers, combinations = distinct(codes, sizes)
    return combinations, [np.bincount(numbers, amount).astype(np.float64, copy=False) for amount in amounts]


def amounts_of(count: Floats | None, mass: Floats | None, square: Floats | None) -> dict[str, Floats | None]:
    """The amounts to add up when rows merge: their count and, with weights, their mass and squared weights."""
    if mass is None:
        return {"count": count}
    return {"count": count, "mass": mass, "square": mass * mass if square is None else square}


def can_tally(batch: Batch) -> bool:
    return all(plain(role) in ("truth", "pred", "by", "cluster", "count", "mass", "square") for role in batch.columns)


def tally(batch: Batch) -> Batch:
    """The same rows, with identical ones merged into one entry. Only for batches without scores."""
    if not len(batch):
        return batch
    columns = batch.columns
    labels = {role: column for role, column in columns.items() if isinstance(column, Coded | Grid)}
    numbered = {role: _numbered(column, plain(role) == "pred" and batch.blank > 0) for role, column in labels.items()}
    amounts = amounts_of(columns.get("count"), columns.get("mass"), columns.get("square"))
    found, totals = combine(
        [codes for codes, _ in numbered.values()], [len(kinds) for _, kinds in numbered.values()], [*amounts.values()]
    )
    merged = {role: kinds[codes] for (role, (_, kinds)), codes in zip(numbered.items(), found, strict=True)}
    return replace(batch, columns={**merged, **dict(zip(amounts, totals, strict=True))}, origin=None)


def _numbered(column: Coded | Grid, has_blanks: bool) -> tuple[Codes, Coded | Grid]:
    """A number for each row, and one example row for each number."""
    if isinstance(column, Coded):
        size = len(column.values)
        kinds = Coded(np.arange(-has_blanks, size).astype(code_type(size)), column.values)
        return (column.codes.astype(code_type(size + 1)) + 1 if has_blanks else column.codes), kinds
    bits = np.packbits(np.hstack([column.cells > 0, column.cells[:, :1] < 0]), axis=1)
    words = np.pad(bits, ((0, 0), (0, bits.shape[1] % 2))).view(np.uint16)
    if words.shape[1] <= 3:
        numbers, _ = distinct(list(words.T), [1 << 16] * words.shape[1])
    else:
        numbers = np.unique(words.view(f"V{2 * words.shape[1]}").ravel(), return_inverse=True)[1]
    examples = np.empty(int(numbers.max()) + 1, np.intp)
    examples[numbers] = np.arange(len(numbers))
    return numbers, column[examples]
