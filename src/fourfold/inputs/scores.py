"""Lay out one score column per class, turning logits into probabilities."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fourfold.messages import InputError
from fourfold.messages import inputs as say
from fourfold.parallel import each_block
from fourfold.results.estimate import Floats


def sigmoid(logits: NDArray[Any]) -> Floats:
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-logits.astype(np.float64)))


def class_scores(
    cells: NDArray[Any], order: Sequence[int], only: int | None, link: Literal["softmax", "sigmoid"] | None, name: str
) -> NDArray[Any]:
    """A private matrix of classes by rows, from one of rows by columns; or the scores of `only` one class."""
    if only is not None and link is None:
        return cells[:, order[only]]
    size, width = cells.shape
    scores = np.empty((width if only is None else 1, size), np.float64 if link else cells.dtype)
    places = np.argsort(order)

    def lay_out(rows: slice) -> None:
        block = cells[rows].T
        if link is not None:
            block = _softmax(block, name) if link == "softmax" else sigmoid(block)
        if only is None:
            scores[places, rows] = block
        else:
            scores[0, rows] = block[order[only]]

    each_block(lay_out, size, 2 * width * cells.itemsize)
    return scores if only is None else scores[0]


def _softmax(logits: NDArray[Any], name: str) -> Floats:
    shifted = logits.astype(np.float64, order="C")
    top = shifted.max(axis=0)
    if not np.isfinite(top).all():
        raise InputError(say.INFINITE_LOGITS(name=name))
    shifted -= top
    np.exp(shifted, out=shifted)
    shifted /= shifted.sum(axis=0)
    return shifted
