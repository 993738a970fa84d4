"""How much of a difference between models is the luck of where their thresholds fell."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.inference.measure import quietly
from fourfold.summaries.confusion import Counts
from fourfold.summaries.summary import Scored
from fourfold.summaries.units import Units
from fourfold.thresholds import crossfit
from fourfold.thresholds.choice import Tuning

_DEALS = 20
_HALVES_PER_DEAL = 5
_SHARES = 50


@quietly
def retuned(tuning: Tuning, scored: Scored) -> Counts:
    """The counts of all the rows, at each threshold that a random half of them would choose.

    A half's choice strays from the whole's about as far as the whole's from the population's. Models with the same
    rows and seed get the same halves.
    """
    chooser, random = tuning.chooser, np.random.default_rng(tuning.seed)
    entry, units = _dealable(scored.units, random)
    score, side = scored.columns[tuning.column][entry], scored.side(tuning.column)[entry]
    price = None if tuning.price is None else tuning.price[entry]
    halves = []
    for (deal,) in crossfit.deal_rows(chooser.table, score, side, units, [price], _DEALS, tuning.seed):
        folds = deal.shape[1]
        member = random.permuted(np.tile(np.arange(folds) % 2 == 0, (_HALVES_PER_DEAL, 1)), axis=1)
        halves.append(np.einsum("hf,sfb->shb", member.astype(np.float64), deal))
    chosen = chooser.thresholds(*np.concatenate(halves, axis=1))
    return chooser.table.counts.pick((-chooser.table.threshold[1:]).searchsorted(-chosen, "right"))


def _dealable(units: Units, random: np.random.Generator) -> tuple[Any, Units]:
    """Units that may be dealt whole, and the entry behind each. An entry that counts many rows is shared out."""
    if units.count is None or units.cluster is not None:
        return slice(None), units
    count, even = units.count, np.full(_SHARES, 1 / _SHARES)

    def shared_out(part: slice) -> NDArray[Any]:
        dealt = random.multinomial(count[part].astype(np.int64), even)
        entry, share = np.nonzero(dealt)
        return np.array([entry + part.start, share, dealt[entry, share]])

    entry, share, rows = np.hstack([shared_out(part) for part in parallel.blocks(units.size)])
    return entry, replace(units.take(entry).scaled(rows / count[entry]), cluster=share)
