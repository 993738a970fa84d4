"""Counts per threshold as they would be if each class's scores were spread by a kernel."""

from __future__ import annotations

import numpy as np

from fourfold.messages import InputError
from fourfold.messages import thresholds as say
from fourfold.results.estimate import Floats
from fourfold.results.report import Scale
from fourfold.summaries.confusion import Counts

_GRID = 400
_FEWEST_SCORES = 10
# Wider than Silverman's 0.9, which suits a density: here only the crossing point of two densities matters.
_BANDWIDTH = 1.6
_EDGE = 1e-9


class Smoother:
    """Smooths any masses that sit at the given descending scores. Probabilities are smoothed as log odds."""

    def __init__(self, score: Floats, scale: Scale) -> None:
        finite = score[np.isfinite(score)]
        if len(finite) < _FEWEST_SCORES:
            raise InputError(say.TOO_FEW_TO_SMOOTH(count=len(finite), needed=_FEWEST_SCORES))
        if scale == "probability":
            # Scores of exactly 0 or 1 sit with their nearest neighbours, not infinitely far off.
            finite = finite[(finite > 0) & (finite < 1)]
        place = np.clip(score, finite[-1], finite[0])
        self.place = np.log(place) - np.log1p(-place) if scale == "probability" else place
        # Candidates follow the scores' own spacing, so that an outlier takes no resolution from the rest.
        ranks = np.arange(len(score))
        self.grid = np.interp(np.linspace(0, len(score) - 1, _GRID), ranks, self.place)
        self.thresholds = np.append(np.inf, 1 / (1 + np.exp(-self.grid)) if scale == "probability" else self.grid)
        self.thresholds[-1] = score[-1]

    def counts(self, pos: Floats, neg: Floats, sizes: tuple[float, float]) -> Counts:
        """Smoothed counts at `thresholds`. `sizes` holds the effective number of rows of each side."""
        tp, fp = self._above(pos, sizes[0]), self._above(neg, sizes[1])
        return Counts(tp, fp, tp[-1] - tp, fp[-1] - fp)

    def _above(self, mass: Floats, size: float) -> Floats:
        total = mass.sum()
        used = np.flatnonzero(mass > 0)
        if not used.size:
            return np.zeros(_GRID + 1)
        place, share = self.place[used], mass[used] / total
        mean = (share * place).sum()
        deviation = np.sqrt((share * (place - mean) ** 2).sum())
        upper, lower = place[share.cumsum().searchsorted([0.25, 0.75])]
        width = _BANDWIDTH * min(deviation, (upper - lower) / 1.349 or deviation) * max(size, 1) ** -0.2
        if width <= _EDGE * abs(mean):
            above = np.append(0, share.cumsum())[(-place).searchsorted(-self.grid, "right")]
        else:
            # A kernel adds variance. Shrinking towards the mean takes it back out (Jones 1991).
            stretched = mean + (self.grid - mean) * np.hypot(1, width / deviation)
            above = _kernel_survival(place / width, share, stretched / width)
        return np.concatenate([[0], np.minimum(above[:-1], 1), [1]]) * total


def _kernel_survival(place: Floats, share: Floats, at: Floats) -> Floats:
    """The share above each of `at`, once every point is spread by a standard normal."""
    from scipy.special import ndtr

    # Points a fraction of the kernel's width apart act as one.
    starts = np.flatnonzero(np.diff(np.floor(place * 4), prepend=np.inf))
    pooled = np.add.reduceat(share, starts)
    return (ndtr(np.add.reduceat(share * place, starts) / pooled - at[:, None]) * pooled).sum(axis=1)
