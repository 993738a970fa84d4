"""Compare models whose thresholds were tuned on the same rows, without rewarding the tuning.

Both models are tuned afresh on the same resamples of the rows. That shows how far their difference varies, the luck
of the thresholds included, and how much tuning flatters each. Cross-fitted values would do the second job too, but
their own noise hides many of the real differences in small samples.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.inference.measure import quietly
from fourfold.inference.paired import Contrast
from fourfold.inference.spread import small_sample
from fourfold.inference.tuned import by_class
from fourfold.metrics.kinds import Metric
from fourfold.results.estimate import Floats
from fourfold.results.report import Task
from fourfold.summaries.confusion import Counts
from fourfold.summaries.summary import Scored, confusion_of
from fourfold.summaries.units import Units, times
from fourfold.thresholds.choice import Tuning
from fourfold.thresholds.crossfit import bundle_rows

_DRAWS = 200
_SHARES = 200
# A resample repeats rows, so it sees only part of what tuning gains (the factor comes from simulations).
_FLATTERY_SCALE = 1.4
# Two estimates of flattery are noisy enough that they must differ by this share of their sum to be believed in full.
_BELIEVED_FROM = 0.6
_FLATTERY_NOISE = 0.5


class Retuned(NamedTuple):
    """At each resample's own thresholds: a value or the counts of that resample, and of the rows as they are."""

    resampled: Any
    whole: Any


@dataclass(frozen=True)
class Resamples:
    """Rows packed into bundles that keep clusters whole, and how often each resample draws each bundle."""

    entry: Any
    units: Units
    draws: Floats
    restated: bool

    @classmethod
    def of(cls, units: Units, seed: int, restated: bool) -> Resamples:
        random = np.random.default_rng(seed)
        entry, units = _dealable(units, random)
        bundle, bundles = bundle_rows(units, random)
        # Over all resamples every bundle is drawn equally often, which takes most of the noise out of their means.
        drawn = random.permutation(np.tile(np.arange(bundles), _DRAWS)).reshape(_DRAWS, bundles)
        draws = np.bincount((drawn + bundles * np.arange(_DRAWS)[:, None]).ravel(), minlength=drawn.size)
        bundled = replace(units, group=bundle, groups=bundles, cluster=None)
        return cls(entry, bundled, draws.reshape(_DRAWS, bundles).astype(np.float64), restated)

    def _drawn(self, by_bundle: Floats, side: Floats) -> Floats:
        """Masses in each resample. A restated prevalence holds the total of their `side` fixed."""
        masses = self.draws @ by_bundle
        return masses * np.nan_to_num(side.sum(axis=0) / (self.draws @ side), posinf=0) if self.restated else masses

    @quietly
    def fixed(self, task: Task, truth: NDArray[Any], predicted: NDArray[Any]) -> Retuned:
        """The counts by class of a model that was not tuned."""
        c = confusion_of(task, truth[self.entry], predicted[self.entry], self.units).counts
        sides = (c.tp + c.fn, c.fp + c.tn) * 2
        tp, fp, fn, tn = (self._drawn(count, side) for count, side in zip(c, sides, strict=True))
        return Retuned(Counts(tp, fp, fn, tn), Counts(*(count.sum(axis=0, keepdims=True) for count in c)))

    @quietly
    def tuned(self, tunings: Sequence[Tuning], scored: Scored) -> Retuned:
        """The counts by class of a model that each resample tunes again."""
        columns = zip(*(self._column(tuning, scored) for tuning in tunings), strict=True)
        return Retuned(*(by_class(list(counts), scored.task.positive_index) for counts in columns))

    def _column(self, tuning: Tuning, scored: Scored) -> Retuned:
        table, units = tuning.chooser.table, self.units
        negated, positive = -table.threshold[1:], scored.side(tuning.column)[self.entry]
        level = negated.searchsorted(-scored.columns[tuning.column][self.entry])
        place = units.index(level, len(negated)) + ~positive * (units.groups * len(negated))

        def sides(mass: Floats | None) -> NDArray[Any]:
            return np.bincount(place, mass, 2 * units.groups * len(negated)).reshape(2, units.groups, -1)

        masses = sides(units.mass)
        totals = masses.sum(axis=2, keepdims=True)
        pos, neg = choosing = [*map(self._drawn, masses, totals)]
        if tuning.price is not None:
            choosing = [*map(self._drawn, sides(times(units.mass, tuning.price[self.entry])), totals)]
        flagged = negated.searchsorted(-tuning.chooser.thresholds(*choosing), "right")
        above = np.arange(len(negated)) < flagged[:, None]
        resampled = Counts(*((side * part).sum(axis=1) for part in (above, ~above) for side in (pos, neg)))
        return Retuned(resampled, table.counts.pick(flagged))


def _dealable(units: Units, random: np.random.Generator) -> tuple[Any, Units]:
    """Units that may be drawn whole, and the entry behind each. An entry that counts many rows is shared out."""
    if units.count is None or units.cluster is not None:
        return slice(None), units
    count, even = units.count, np.full(_SHARES, 1 / _SHARES)

    def shared_out(part: slice) -> NDArray[Any]:
        dealt = random.multinomial(count[part].astype(np.int64), even)
        entry, share = np.nonzero(dealt)
        return np.array([entry + part.start, share, dealt[entry, share]])

    entry, share, rows = np.hstack([shared_out(part) for part in parallel.blocks(units.size, 4096)])
    return entry, replace(units.take(entry).scaled(rows / count[entry]), cluster=share)


@quietly
def after_tuning(
    here: Contrast, metric: Metric, values: Sequence[Retuned], tuned: Sequence[bool], *, goal: bool, grouped: bool
) -> Contrast:
    """A contrast at the chosen thresholds, as one of what to expect on new rows. `goal` says that they optimise it."""
    first, second = values
    gains = np.array([one.resampled - one.whole for one in values])
    usable = np.isfinite(gains).all(axis=0)

    def variance(drawn: Floats) -> Any:
        clusters = 1 if here.freedom is None else small_sample(here.freedom + 1)
        return np.var(np.broadcast_to(drawn, usable.shape)[usable]) * clusters if usable.mean() > 0.5 else np.nan

    flattery = _FLATTERY_SCALE * np.where(usable, gains, 0).sum(axis=1) / usable.sum() * tuned
    gap = flattery[1] - flattery[0]
    belief = np.minimum(np.nan_to_num(gap / np.abs(flattery).sum() / _BELIEVED_FROM) ** 2, 1)
    flattery = np.nan_to_num(belief * flattery + (1 - belief) * flattery.mean())
    # Tuning flatters each group about as much as it flatters them all.
    before, after = here.before - flattery[0], here.after - flattery[1]
    if grouped:
        of_models = at_thresholds = here.variance + variance(second.whole - first.whole)
    else:
        of_models = variance(second.resampled - first.resampled)
        at_thresholds = np.maximum(of_models, variance(gains[1] - gains[0]))
    # The best that a model can do is known better than what it does at the threshold that it got.
    spared = (at_thresholds - of_models) * (1 - belief) * goal
    return replace(
        here,
        before=np.clip(before, *metric.bounds),
        after=np.clip(after, *metric.bounds),
        variance=at_thresholds - spared + (_FLATTERY_NOISE * belief * gap) ** 2 + 0 * here.variance,
        caution=spared,
        method="tango-retuned" if here.step is not None else "retuned",
        exact=False,
    )
