"""One rate of the ROC curve where the other is fixed."""

import numpy as np
import pytest
import reference
from pytest import approx
from scipy import special
from sklearn.metrics import roc_curve

import fourfold as ff

NAMES = ("sensitivity_at_specificity_0.9", "recall_at_specificity_0.75", "specificity_at_sensitivity_0.9")


@pytest.mark.parametrize(
    ("marker", "wanted"),
    [
        ("s100b", (0.3902439024, 0.6341463415, 0.2305555556)),
        ("wfns", (0.5170731707, 0.7024390244, 0.5625)),
        ("ndka", (0.1951219512, 0.4146341463, 0.1666666667)),
    ],
)
def test_values_are_those_of_coords_in_proc_1_19(shared, marker, wanted):
    ev = ff.evaluate("outcome", score=marker, positive="Poor", data=shared / "data" / "asah.csv")
    assert [ev[name] for name in NAMES] == approx(wanted)


@pytest.mark.parametrize("digits", [None, 1])
def test_values_lie_on_scikit_learns_curve_in_every_group(blocks, digits):
    truth, score = reference.rows(1, 200, digits=digits)
    weight, by = np.random.default_rng(0).lognormal(size=200), np.arange(200) % 2
    names = ["recall_at_specificity_0.83", "specificity_at_recall_0.71"]
    for row in ff.evaluate(truth, score=score, weight=weight, by=by, metrics=names).groups:
        own = by == row["group"]
        fpr, tpr, _ = roc_curve(truth[own], score[own], sample_weight=weight[own])
        assert [row[name] for name in names] == approx([np.interp(0.17, fpr, tpr), 1 - np.interp(0.71, tpr, fpr)])


def test_a_corner_of_the_curve_gives_its_best_point():
    truth = [1, 0, 1, 1, 0, 0, 0, 1, *[0] * 6]
    ev = ff.evaluate(truth, score=-np.arange(14))
    assert ev["recall_at_specificity_0.9"] == ev.at("specificity>=0.9")["recall"] == 0.75
    assert ev["specificity_at_recall_0.75"] == ev.at("recall>=0.75")["specificity"] == 0.9


def test_the_standard_error_is_that_of_binormal_theory():
    rows, cut = 100_000, special.ndtri(0.9)
    truth = np.arange(2 * rows) % 2
    score = np.random.default_rng(0).normal(1.5 * truth)
    found, slope = special.ndtr(1.5 - cut), np.exp(1.5 * cut - 1.5**2 / 2)
    se = np.sqrt((found * (1 - found) + slope**2 * 0.09) / rows)
    for point in (ff.evaluate(truth, score=score)[NAMES[0]], ff.evaluate(1 - truth, score=-score)[NAMES[2]]):
        assert (point.se, point.high - point.low) == approx((se, 2 * 1.96 * se), rel=0.08)


def test_with_too_few_rows_beyond_the_cut_it_may_be_anywhere():
    truth, score = np.arange(60) < 15, -np.arange(60.0)
    point = ff.evaluate(truth, score=score)["specificity_at_recall_0.9"]
    assert (point.value, point.low) == (1, 0)
    assert ff.compare(truth, score={"old": score, "new": np.roll(score, 3)})["specificity_at_recall_0.9"].p is None


@pytest.mark.parametrize("name", ["recall_at_specificity_1", "specificity_at_recall_0", "recall_at_specificity_90"])
def test_the_fixed_rate_lies_between_0_and_1(name):
    with pytest.raises(ff.InputError, match="no metric"):
        ff.evaluate([0, 1], score=[0.1, 0.9])[name]


@pytest.mark.parametrize(("negatives", "bounded"), [(35, False), (36, True)])
def test_the_highest_negative_bounds_the_cut_once_the_binomial_allows(negatives, bounded):
    assert (0.9**negatives < 0.025) == bounded
    rows = np.arange(negatives + 200)
    assert (ff.evaluate(rows >= negatives, score=rows)["recall_at_specificity_0.9"].low > 0.98) == bounded


def test_among_many_classes_it_asks_for_a_positive():
    with pytest.raises(ff.InputError, match="positive="):
        ff.evaluate([0, 1, 2], score=np.eye(3), metrics="recall_at_specificity_0.9")
