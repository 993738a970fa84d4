"""The percentile bootstrap. Resamples are stacked as groups, so that the metrics' own formulas compute them all."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inference.spread import Settings, only_where
from fourfold.results.estimate import Floats, Interval
from fourfold.summaries.confusion import Confusion
from fourfold.summaries.curve import curve
from fourfold.summaries.summary import Scored, Summary
from fourfold.summaries.units import Units, times

DRAWS = 1000
_ENTRIES_AT_ONCE = 1 << 20
# Beyond this share of undefined resamples, the rest are no fair picture.
_MOST_UNDEFINED = 0.2


def resampled_masses(units: Units, strata: NDArray[Any] | None, seed: int, width: int = 1) -> Iterator[Floats]:
    """The units' masses in `DRAWS` resamples, some resamples at a time. Strata keep their total mass."""
    random = np.random.default_rng(seed)
    mass = times(units.mass, np.ones(units.size))
    if units.cluster is None:
        # An entry that merges rows of unequal weight counts as its effective number of equal ones.
        rows, owner = mass * mass / times(units.square, np.ones(units.size)), slice(None)
    else:
        owner, clusters = units.clusters  # type: ignore[assignment]
        rows = np.ones(clusters.size)
    at_once = max(1, _ENTRIES_AT_ONCE // max(units.size, width))
    for done in range(0, DRAWS, at_once):
        draws = _drawn(random, rows, min(at_once, DRAWS - done))
        masses = (draws / rows)[:, owner] * mass
        for stratum in () if strata is None else (strata == 0, strata != 0):
            masses[:, stratum] *= np.nan_to_num(
                mass[stratum].sum() / masses[:, stratum].sum(axis=1, keepdims=True), posinf=0
            )
        yield masses


def _drawn(random: np.random.Generator, rows: Floats, resamples: int) -> NDArray[Any]:
    """How often each unit is drawn in each resample, where it stands for so many `rows`."""
    total, size = round(rows.sum()), len(rows)
    if not np.allclose(rows, 1):
        return random.multinomial(total, rows / rows.sum(), resamples)
    # Single rows are drawn several times as fast one by one.
    return np.array([np.bincount(random.integers(size, size=size), minlength=size) for _ in range(resamples)])


def resampled_confusions(confusion: Confusion, restated: bool, seed: int) -> Iterator[Confusion]:
    size = confusion.units.size
    for masses in resampled_masses(confusion.units, confusion.truth if restated else None, seed, confusion.classes):
        draws = len(masses)
        units = Units(masses.size, weight=masses.ravel(), group=np.repeat(np.arange(draws), size), groups=draws)
        unit = (confusion.unit + size * np.arange(draws)[:, None]).ravel()
        repeated = (
            None if part is None else np.tile(part, draws)
            for part in (confusion.label, confusion.outcome, confusion.truth, confusion.pred)
        )
        yield Confusion(units, confusion.classes, unit, *repeated)  # type: ignore[arg-type]


def resampled_scores(summary: Summary, seed: int) -> Iterator[Summary]:
    scored = summary.scored or scored_from_table(summary)
    for masses in resampled_masses(scored.units, scored.truth if summary.restated else None, seed, scored.score.size):
        draw, row = np.nonzero(masses)
        units = Units(len(row), weight=masses[draw, row], group=draw, groups=len(masses))
        again = replace(scored, truth=scored.truth[row], score=scored.score[..., row], units=units)
        yield Summary(summary.task, None, again.ranking(0) if summary.ranking else None, again)


def scored_from_table(summary: Summary) -> Scored:
    """Rows that give a binary ranking again: one entry for each side at each score."""
    ranking, task = summary.ranking, summary.task
    assert ranking is not None and task.positive_index is not None
    table = curve(ranking)
    mass, square = (np.diff(np.array(sides), axis=1) for sides in ((table.tp, table.fp), table.squares))
    side, level = np.nonzero((mass > 0) & (square > 0))
    units = Units(len(level), weight=mass[side, level], weight_square=square[side, level])
    truth = np.where(side == 0, task.positive_index, 1 - task.positive_index)
    return Scored(task, truth, table.threshold[1:][level].astype(ranking.dtype), units, ranking.scale == "logit")


def percentile_interval(values: Floats, settings: Settings) -> Interval:
    """From one value for each resample, or a row of them."""
    values = values.reshape(DRAWS, -1)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        low, high = np.nanquantile(values, [(1 - settings.level) / 2, (1 + settings.level) / 2], axis=0)
        se = np.nanstd(values, axis=0, ddof=1)
    return only_where(np.isnan(values).mean(axis=0) <= _MOST_UNDEFINED, Interval(low, high, se, "bootstrap"))
