"""Metrics of a whole matrix of many classes or labels, and the averages of any count metric."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from fourfold.messages import metrics as say
from fourfold.metrics import counts as formulas
from fourfold.metrics.kinds import CellMetric, CountMetric, Metric, OutcomeMean, RowFit, SummedMetric, ratio, register
from fourfold.results.estimate import Floats
from fourfold.results.report import Kind
from fourfold.summaries.confusion import Confusion, Counts


def _like(metric: Metric, **changes: Any) -> dict[str, Any]:
    facts = {name: getattr(metric, name) for name in ("name", "words", "best", "bounds", "aliases")}
    return {**facts, "tasks": ("multiclass",), **changes}


def _all_right(confusion: Confusion) -> Floats:
    return (confusion.per_unit.fp + confusion.per_unit.fn == 0).astype(np.float64)


accuracy = register(OutcomeMean(**_like(formulas.accuracy), per_unit=_all_right))
error_rate = register(OutcomeMean(**_like(formulas.error_rate), per_unit=lambda confusion: 1 - _all_right(confusion)))
subset_accuracy = register(
    OutcomeMean(name="subset_accuracy", words=say.SUBSET_ACCURACY, tasks=("multilabel",), per_unit=_all_right)
)
hamming_loss = register(
    OutcomeMean(
        name="hamming_loss",
        words=say.HAMMING_LOSS,
        best="low",
        tasks=("multilabel",),
        per_unit=lambda confusion: formulas.error_rate(confusion.per_unit),
    )
)


def _mean_recall_terms(c: Counts) -> tuple[Floats, ...]:
    return np.nan_to_num(formulas.recall(c)), (c.tp + c.fn > 0).astype(np.float64)


balanced_accuracy = register(SummedMetric(**_like(formulas.balanced_accuracy), terms=_mean_recall_terms, finish=ratio))


def _margin_terms(c: Counts) -> tuple[Floats, ...]:
    true, predicted = c.tp + c.fn, c.tp + c.fp
    return c.tp, true, predicted, true * predicted, true * true, predicted * predicted


def _mcc(right: Floats, total: Floats, answered: Floats, chance: Floats, true: Floats, predicted: Floats) -> Floats:
    # Blank answers form one more predicted class, which is never the true one.
    spreads = [
        _beyond_rounding(total**2 - squares, total**2) for squares in (true, predicted + (total - answered) ** 2)
    ]
    return np.clip(ratio(right * total - chance, np.sqrt(spreads[0]) * np.sqrt(spreads[1])), -1, 1)


def _kappa(right: Floats, total: Floats, answered: Floats, chance: Floats, *_: Floats) -> Floats:
    return ratio(right * total - chance, _beyond_rounding(total**2 - chance, total**2))


def _beyond_rounding(difference: Floats, size: Floats) -> Floats:
    return np.where(difference > 1e-15 * size, difference, 0)


mcc = register(SummedMetric(**_like(formulas.mcc), terms=_margin_terms, finish=_mcc))
kappa = register(SummedMetric(**_like(formulas.kappa), terms=_margin_terms, finish=_kappa))


def mean_distance(shares: Floats, power: int) -> Floats:
    """For each class, its mean distance in class order, to the given power, from a class drawn by `shares`."""
    place = np.arange(shares.shape[-1], dtype=np.float64)
    centre = (shares * place).sum(axis=-1, keepdims=True)
    if power == 2:
        return (place - centre) ** 2 + (shares * (place - centre) ** 2).sum(axis=-1, keepdims=True)
    below = place * shares.cumsum(axis=-1) - (shares * place).cumsum(axis=-1)
    return 2 * below + centre - place


def _ordinal_kappa(confusion: Confusion, power: int) -> RowFit:
    truth, pred, units, c = confusion.truth, confusion.pred, confusion.units, confusion.counts
    assert truth is not None and pred is not None
    true, predicted = (margin / units.total[:, None] for margin in (c.tp + c.fn, c.tp + c.fp))
    distance = np.where(pred < 0, np.nan, np.abs(truth.astype(np.float64) - pred) ** power)
    from_predicted, from_true = mean_distance(predicted, power), mean_distance(true, power)
    by_chance = _beyond_rounding((true * from_predicted).sum(axis=1), np.ones(1))
    shortfall = ratio(units.mean(distance), by_chance)

    def influence() -> Floats:
        width = confusion.classes
        chance = from_predicted.ravel()[units.index(truth, width)] + from_true.ravel()[units.index(pred, width)]
        change = units.per_entry(shortfall) * (chance - units.per_entry(by_chance)) - distance
        return ratio(change, units.per_entry(by_chance * units.total))

    return RowFit(1 - shortfall, influence)


kappa_linear, kappa_quadratic = (
    register(
        CellMetric(
            name=name,
            words=words,
            bounds=(-1, 1),
            tasks=("binary", "multiclass"),
            aliases=aliases,
            fit=lambda confusion, power=power: _ordinal_kappa(confusion, power),  # type: ignore[misc]
        )
    )
    for name, words, power, aliases in (
        ("kappa_linear", say.KAPPA_LINEAR, 1, ()),
        ("kappa_quadratic", say.KAPPA_QUADRATIC, 2, ("qwk",)),
    )
)


def averaged(base: CountMetric, how: str, kind: Kind) -> Metric | None:
    """The macro, micro, weighted or samples average of a count metric, or None where there is no such thing."""
    facts = _like(base, name=f"{base.name}_{how}", words=say.averaged(base.words, how), aliases=(), tasks=(kind,))

    def value(c: Counts) -> Floats:
        return np.nan_to_num(base(c)) if base.zero_in_averages else base(c)

    def shares(c: Counts) -> Floats:
        if how == "weighted":
            return c.tp + c.fn
        return np.ones_like(c.tp) if kind == "multilabel" else (c.tp + c.fp + c.fn > 0).astype(np.float64)

    def mean_terms(c: Counts) -> tuple[Floats, ...]:
        share = shares(c)
        return np.where(share > 0, share * value(c), 0), share

    def unknown(c: Counts) -> Floats:
        return ratio((shares(c) * np.isnan(base(c))).sum(axis=-1), shares(c).sum(axis=-1))

    if how in ("macro", "weighted"):
        return SummedMetric(**facts, terms=mean_terms, finish=ratio, biased=True, unknown=unknown)
    if how == "micro":
        return SummedMetric(**facts, terms=tuple, finish=lambda *sums: base(Counts(*sums)))
    if how == "samples" and kind == "multilabel":
        return OutcomeMean(**facts, per_unit=lambda confusion: value(confusion.per_unit))
    return None


def of_class(base: CountMetric, place: int) -> SummedMetric:
    """One class's count metric, as a metric of the whole matrix."""

    def terms(c: Counts) -> tuple[Floats, ...]:
        chosen = np.arange(c.tp.shape[-1]) == place
        return tuple(count * chosen for count in c)

    whole = SummedMetric(**_like(base), terms=terms, finish=lambda *sums: base(Counts(*sums)))
    return replace(whole, tasks=base.tasks)
