"""Requirements, in Python and as exit statuses."""

import json

import numpy as np
import pytest
from scipy import stats

import fourfold as ff


def found(tp, fn, **options):
    return ff.from_counts(tp=tp, fp=20, fn=fn, tn=200, **options)


@pytest.mark.parametrize("level", [0.9, 0.95])
def test_verdicts_turn_at_the_exact_one_sided_bounds(level):
    low, high = stats.beta.ppf(1 - level, 47, 15), stats.beta.ppf(level, 48, 14)
    gate = found(47, 14, level=level).require(
        *(f"recall>={at + nudge}" for at in (low, high) for nudge in (-1e-6, 1e-6))
    )
    assert [one.verdict for one in gate] == ["pass", "inconclusive", "inconclusive", "fail"]
    ceilings = found(47, 14, level=level).require(f"fnr<={1 - low + 1e-6}", f"fnr<{1 - high - 1e-6}")
    assert [one.verdict for one in ceilings] == ["pass", "fail"]


@pytest.mark.parametrize(("size", "floor"), [(25, 0.9), (40, 0.8), (60, 0.95)])
def test_a_model_at_the_floor_passes_at_most_one_time_in_twenty(size, floor):
    passing = [tp for tp in range(int(size * floor), size + 1) if found(tp, size - tp).require(f"recall>={floor}")]
    assert stats.binom.pmf(passing, size, floor).sum() <= 0.05


@pytest.mark.parametrize("floor", [0.72, 0.83])
def test_the_rows_needed_would_probably_settle_it(floor):
    (one,) = found(47, 14).require(f"recall>={floor}")
    positives = round(one.rows_needed * 61 / 281)
    hits = stats.binom.ppf(np.linspace(0.025, 0.975, 20), positives, 47 / 61)
    settled = [found(tp, positives - tp).require(one.require).verdict != "inconclusive" for tp in hits]
    assert 0.7 <= np.mean(settled) < 1


def test_an_undefined_metric_never_passes():
    gate = ff.evaluate([0, 1, 1], [0, 0, 0]).require("precision>=0", inconclusive="pass")
    assert not gate
    assert "undefined" in repr(gate)


def test_assert_shows_what_did_not_pass():
    with pytest.raises(AssertionError, match=r"INCONCLUSIVE recall>=0\.75: It is 0\.770, but may be"):
        assert found(47, 14).require("specificity>=0.5", "recall>=0.75")


def test_a_tuned_threshold_is_judged_by_what_to_expect(two):
    tuned = ff.evaluate(two.truth, score=two.old, threshold="f1", by=np.zeros(240, int))
    fixed = tuned.at(tuned.threshold.value)
    for text in ("f1>=0.5", "f1[1]>=0.5", "f1>=0.5 per group"):
        assert tuned.require(text)[0].estimate == pytest.approx(tuned.threshold.expected["f1"].value)
        assert tuned.require(text)[0].estimate.low < fixed.require(text)[0].estimate.low


def test_one_class_every_class_and_every_group():
    truth = np.repeat(["cat", "guinea pig", "owl"], 100)
    pred = np.where(np.arange(300) >= 240, "cat", truth)
    ev = ff.evaluate(truth, pred, by=np.where(np.arange(300) < 150, "KR", "BR"))
    assert ev.require("recall[guinea pig] >= 90%")
    for text, worst in (("recall>=0.9 per class", ("owl",)), ("accuracy>=0.9 per group", ("BR",))):
        (one,) = ev.require(text)
        assert (one.verdict, one.worst) == ("fail", worst)
    assert ev.require("accuracy>=0.4 per group")
    deltas = ff.compare(truth, {"old": truth, "new": pred}).require(
        "delta_recall[cat]>=-0.05", "delta_recall>=-0.05 per class"
    )
    assert [(one.verdict, one.estimate.value) for one in deltas] == [("pass", 0), ("fail", pytest.approx(-0.6))]


def test_chance_alone_fails_none_of_many_groups():
    right = np.random.default_rng(0).random(20_000) < 0.81
    ev = ff.evaluate(np.ones(20_000, int), right.astype(int), by=np.arange(20_000) % 200)
    assert ev.require("recall>=0.8 per group").verdict == "inconclusive"


def test_a_comparison_judges_every_model_but_the_baseline(two):
    gate = ff.compare(two.truth, score={**two.score, "junk": two.random.random(240)}, require="delta_auc>0").gate
    assert [(one.model, one.verdict) for one in gate] == [("new", "pass"), ("junk", "fail")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("recall", "in quotes"),
        ("recall=0.9", "no requirement"),
        (0.9, "no requirement"),
        ([], "at least one"),
        ("recal>=0.9", "recall"),
        ("recall>=90", "% sign"),
        ("error_rate>=0.1", "Use <="),
        ("delta_f1>=0", "compare"),
        ("auc>=0.9", "needs scores"),
        ("recall[2]>=0.9", "no class"),
        ("recall>=0.9 per group", "by="),
        ("recall[1]>=0.9 per group", "positive="),
    ],
)
def test_what_makes_no_sense_is_refused(text, words):
    with pytest.raises(ff.InputError, match=words):
        found(47, 14).require(text)


def test_a_range_may_have_both_limits():
    assert found(470, 140).require("recall>=0.7", "recall<=0.85")


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["recall>=0.6"], 0),
        (["recall>=0.6", "--intervals", "none"], 0),
        (["recall>=0.95", "--inconclusive", "pass"], 1),
        (["recall>=0.75", "--require", "recall>=0.95"], 1),
        (["recall>=0.75"], 3),
        (["recall>=0.75", "--inconclusive", "fail"], 1),
        (["recall>=0.75", "--inconclusive", "pass"], 0),
        (["recall"], 2),
    ],
)
def test_exit_statuses(command, words, status):
    done = command("evaluate", "p.csv", "--json", "--require", *words, p="label,pred\n" + "1,1\n" * 47 + "1,0\n" * 14)
    assert done.exit_code == status
    assert status == 2 or all(one["passed"] for one in json.loads(done.stdout)["requirements"]) == (status == 0)
