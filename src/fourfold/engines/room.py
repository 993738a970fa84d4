"""This machine's memory: whether rows with scores will fit, and how it is reused."""

from __future__ import annotations

import math
import os
from pathlib import Path

import numpy as np

from fourfold.engines.store import cells_of
from fourfold.inputs.batch import Batch, plain
from fourfold.messages import InputError
from fourfold.messages import scale as say
from fourfold.parallel import BLOCK

# A container's limit, under version 2 and version 1 of Linux's control groups.
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
# Bytes per row that ranking takes when more than the class travels with each score.
_CARRYING = 28
_KEPT_BYTES = 16 << 20


class TooBig(InputError):
    """The scores cannot fit."""


def require_fit(batch: Batch, rows: int) -> None:
    """Refuse at once if this many rows like the batch's cannot fit in memory."""
    needed, memory = rows * bytes_per_row(batch), memory_bytes()
    if needed > memory:
        raise TooBig(say.SCORES_TOO_BIG(rows=int(float(f"{rows:.2g}")), needed=needed / 1e9, memory=memory / 1e9))


def keep_freed_blocks(rows: int) -> None:
    """Have the allocator reuse the temporaries of block-wise work, rather than fault them in again for each block.

    glibc keeps twice the largest freed allocation of up to 32 MB (mallopt(3), on the dynamic threshold). Until it
    has seen such a one, it hands each block's memory back to the system, and metrics take up to twice as long.
    """
    if rows >= BLOCK // 2:
        np.empty(_KEPT_BYTES if rows >= _KEPT_BYTES else _KEPT_BYTES // 4, np.uint8)


def memory_bytes() -> float:
    """All the memory of this machine or container. Infinite where the system does not say."""
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if hasattr(os, "sysconf") else math.inf
    texts = [path.read_text().strip() for path in map(Path, _CONTAINER_LIMITS) if os.access(path, os.R_OK)]
    return min([machine, *(int(text) for text in texts if text.isdigit())])


def bytes_per_row(batch: Batch) -> int:
    """About the most memory that each row like these takes, from being kept until it is ranked."""
    total = 0
    for role, column in batch.columns.items():
        cells = cells_of(column)
        own = cells.itemsize * math.prod(cells.shape[1:])
        if plain(role) not in ("score", "logits"):
            total += 2 * own
        elif cells.ndim == 2:
            total += 3 * own
        else:
            # Scores are sorted where they lie, with a byte more to mark those below zero.
            total += own + bool(np.min(cells, initial=0) < 0 < np.max(cells, initial=0))
    carrying = any(plain(role) in ("mass", "count", "by", "cluster") for role in batch.columns)
    return total + _CARRYING * carrying
