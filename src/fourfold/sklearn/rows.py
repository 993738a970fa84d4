"""Means over rows, taken a cache-sized block at a time."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.results.estimate import Floats


def over_rows(
    earned: Callable[[Any, Any], NDArray[Any]],
    truth: NDArray[Any],
    score: NDArray[Any],
    weight: Floats | None,
    *,
    normalize: bool = True,
) -> float:
    """The mean, or the sum, of ``earned(truth, score)``, which gets matrices as classes by rows."""

    def add(rows: slice) -> float:
        # NumPy is slow along a short axis, so the block is turned round.
        values = earned(np.ascontiguousarray(truth[rows].T), np.ascontiguousarray(score[rows].T))
        return float((values if weight is None else values * weight[rows]).sum())

    total = sum(parallel.each_block(add, len(score), 32 * (score.size // len(score))))
    return total / (len(score) if weight is None else float(weight.sum())) if normalize else total


def sums_to_one(score: NDArray[Any], slack: float) -> bool:
    def close(rows: slice) -> bool:
        return np.abs(np.einsum("nk->n", score[rows], dtype=np.float64) - 1).max() <= slack

    return all(parallel.each_block(close, len(score), 8 * score.shape[1]))
