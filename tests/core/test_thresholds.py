from fractions import Fraction

import numpy as np
import pytest
import reference
from pytest import approx
from scipy import stats

import fourfold as ff

GOALS = {
    "f1": lambda tp, fp, fn, tn: 2 * tp / (2 * tp + fp + fn),
    "f2": lambda tp, fp, fn, tn: 5 * tp / (5 * tp + fp + 4 * fn),
    "accuracy": lambda tp, fp, fn, tn: tp + tn,
    "error_rate": lambda tp, fp, fn, tn: -fp - fn,
    "youden": lambda tp, fp, fn, tn: tp / (tp + fn) - fp / (fp + tn),
    "balanced_accuracy": lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (fp + tn),
    "corner_distance": lambda tp, fp, fn, tn: -((fn / (tp + fn)) ** 2) - (fp / (fp + tn)) ** 2,
    "kappa": lambda tp, fp, fn, tn: (tp * tn - fp * fn) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)),
    ff.Cost(fp=0.1, fn=0.3): lambda tp, fp, fn, tn: -fp - 3 * fn,
}
CONSTRAINTS = {
    "recall>=0.8": lambda tp, fp, fn, tn: tp >= Fraction(4, 5) * (tp + fn) and (-fp, tp),
    "recall >= 100%": lambda tp, fp, fn, tn: fn == 0 and (-fp, tp),
    "fnr<=0.2": lambda tp, fp, fn, tn: fn <= Fraction(1, 5) * (tp + fn) and (-fp, tp),
    "precision>=0.6": lambda tp, fp, fn, tn: tp > 0 and tp >= Fraction(3, 5) * (tp + fp) and (tp, -fp),
    "specificity≥0.9": lambda tp, fp, fn, tn: tn >= Fraction(9, 10) * (fp + tn) and (tp, -fp),
    "fpr<=0.1": lambda tp, fp, fn, tn: fp <= Fraction(1, 10) * (fp + tn) and (tp, -fp),
    "flagged<=7": lambda tp, fp, fn, tn: tp + fp <= 7 and (tp, -fp),
    "flagged<=25%": lambda tp, fp, fn, tn: 4 * (tp + fp) <= tp + fp + fn + tn and (tp, -fp),
}


@pytest.mark.parametrize("goal", [*GOALS, *CONSTRAINTS], ids=str)
def test_the_search_matches_exact_arithmetic(blocks, goal):
    merit = {**GOALS, **CONSTRAINTS}[goal]
    for seed in range(12):
        truth, score = reference.rows(seed, 20 + 10 * (seed % 4), digits=seed % 3 + 1)
        merits = {threshold: merit(**counts) for threshold, counts in reference.every_threshold(truth, score)}
        merits = {threshold: value for threshold, value in merits.items() if value is not False}
        if not merits:
            with pytest.raises(ff.InputError, match="best precision"):
                ff.evaluate(truth, score=score, threshold=goal)
            continue
        ties = sorted(threshold for threshold, value in merits.items() if value == max(merits.values()))
        weights = [None] if goal == "flagged<=7" else [None, np.full(len(truth), 0.1)]
        for weight in weights:
            found = ff.evaluate(truth, score=score, threshold=goal, weight=weight, intervals="none").threshold
            assert (found.value, list(found.ties)) == (ties[-1], ties)


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
@pytest.mark.parametrize("shape", [lambda s: s, lambda s: 1 - s * 1e-3, lambda s: s * 1e4 - 9e3, lambda s: s * 1e-4])
def test_printed_thresholds_give_their_matrix_again(dtype, shape):
    for seed in range(4):
        truth, score = reference.rows(seed, 300)
        ev = ff.evaluate(truth, score=shape(score).astype(dtype), threshold="youden", intervals="none")
        assert ev.at(ev.threshold.text).counts == ev.counts
        for row in ev.report().nearby:
            assert ev.at(row["text"]).counts == {name: row[name] for name in ev.counts}


def test_moving_the_threshold_does_not_sort_again(monkeypatch):
    truth, score = reference.rows(0, 100)
    ev, wanted = ff.evaluate(truth, score=score), ff.evaluate(truth, score=score, threshold="youden").to_dict()
    monkeypatch.setattr("fourfold.summaries.sorting.sort_in_place", None)
    assert ev.at("youden").to_dict() == wanted
    assert ev.at(0.3).counts == reference.counts(truth, score >= 0.3)
    assert ev.threshold.value == 0.5


def test_a_threshold_overrides_predicted_labels():
    ev = ff.evaluate([0, 1, 1], [0, 0, 0], score=[0.1, 0.6, 0.9])
    assert (ev.threshold, ev.counts["tp"], ev.at(0.5).counts["tp"]) == (None, 0, 2)


def test_flagging_nothing_is_no_option_when_a_score_is_infinite():
    ev = ff.evaluate([0, 0, 0, 1], score=[np.inf, 3, 2, 1], threshold="accuracy")
    assert (ev.threshold.value, ev.counts["fp"]) == (np.inf, 1)


def test_costs_per_row_match_brute_force(blocks):
    truth, score = reference.rows(2, 80, digits=2)
    amount = np.random.default_rng(0).integers(0, 30, 80)

    def total(threshold):
        return (4 * ((score >= threshold) & (truth == 0)) + amount * ((score < threshold) & (truth == 1))).sum()

    best = min((threshold for threshold, _ in reference.every_threshold(truth, score)), key=total)
    found = ff.evaluate(truth, score=score, threshold=ff.Cost(fp=4, fn=amount)).threshold
    assert found.value == best
    assert (found.cost.total, found.cost.flag_all, found.cost.flag_none) == (total(best), total(0), total(2))
    assert found.cost.expected > found.cost.total


def test_prevalence_restates_metrics_and_the_search():
    truth, score = reference.rows(3, 200)
    weight = np.where(truth, 0.05 / truth.mean(), 0.95 / (1 - truth.mean()))
    restated = ff.evaluate(truth, score=score, prevalence=0.05, threshold="f1")
    weighted = ff.evaluate(truth, score=score, weight=weight, threshold="f1")
    assert restated.threshold.value == weighted.threshold.value
    assert restated.values() == approx(weighted.values())
    plain, moved = ff.evaluate(truth, score=score)["recall"], restated.at(0.5)["recall"]
    assert (moved.low, moved.high) == approx((plain.low, plain.high))


@pytest.mark.parametrize("options", [{}, {"cluster": np.arange(300) // 5}, {"weight": np.linspace(1, 3, 300)}])
def test_tuning_on_noise_is_expected_to_gain_nothing(options):
    random, tuned, expected = np.random.default_rng(0), [], []
    for _ in range(30):
        ev = ff.evaluate(random.integers(2, size=300), score=random.random(300), threshold="youden", **options)
        tuned.append(ev["youden"].value)
        expected.append(ev.threshold.expected["youden"].value)
        assert ev["youden"].low <= ev.threshold.expected["youden"].low
    assert np.mean(tuned) > 0.05
    assert abs(np.mean(expected)) < 0.03


def test_cross_fitting_keeps_clusters_whole():
    # Copies of a held-out row would otherwise help to choose its threshold.
    random, split, whole = np.random.default_rng(1), [], []
    for _ in range(20):
        truth, score = np.repeat(np.arange(40) % 2, 20), np.repeat(random.random(40), 20)
        for found, cluster in ((split, None), (whole, np.repeat(np.arange(40), 20))):
            ev = ff.evaluate(truth, score=score, threshold="youden", cluster=cluster, intervals="none")
            found.append(ev.threshold.expected["youden"].value)
    assert np.mean(split) > 0.1
    assert np.mean(whole) < 0.05


@pytest.mark.parametrize(("goal", "cell"), [("recall>=0.8", "fn"), ("specificity>=0.8", "fp"), ("fpr<=0.2", "fp")])
def test_a_guarantee_allows_the_misses_that_the_binomial_does(goal, cell):
    truth, score = np.arange(400) % 2, np.arange(400.0)
    allowed = max(k for k in range(200) if stats.binom.cdf(k, 200, 0.2) <= 0.05)
    assert ff.evaluate(truth, score=score, threshold=ff.Goal(goal, guarantee=0.95)).counts[cell] == allowed


def test_guaranteed_precision_holds_on_the_population():
    # Scores are calibrated and uniform, so precision at threshold t is (1 + t) / 2.
    random, chosen = np.random.default_rng(0), []
    for _ in range(100):
        score = random.random(1500)
        goal = ff.Goal("precision>=0.8", guarantee=0.9)
        chosen.append(ff.evaluate(random.random(1500) < score, score=score, threshold=goal).threshold.value)
    assert np.mean(np.array(chosen) < 0.6) <= 0.1
    assert np.median(chosen) < 0.72


def test_smoothing_lands_nearer_the_best_threshold():
    # Two unit normals of equal size cross at the midpoint of their means.
    random, truth, misses = np.random.default_rng(0), np.arange(200) % 2, {False: [], True: []}
    for _ in range(40):
        ev = ff.evaluate(truth, score=random.normal(2 * truth), intervals="none")
        for smooth, found in misses.items():
            found.append((ev.at(ff.Goal("accuracy", smooth=smooth)).findings.choice.values[0] - 1) ** 2)
    assert np.mean(misses[True]) < np.mean(misses[False]) / 2


def test_goal_text_is_parsed_or_refused():
    random = np.random.default_rng(0)
    parts = [
        "recall",
        "f",
        "flagged",
        "lr_plus",
        ">=",
        "<=",
        "=",
        ">",
        "0.5",
        "1e999",
        "-",
        "%",
        " ",
        "nan",
        "9" * 30,
        "{",
        "٣",
        "\0",
        "_macro",
    ]
    ev, accepted = ff.evaluate([0, 1, 0, 1], score=[0.1, 0.4, 0.5, 0.9]), 0
    for _ in range(3000):
        try:
            counts = ev.at("".join(random.choice(parts, random.integers(1, 5)))).counts
        except ff.InputError as error:
            assert str(error)
        else:
            accepted += 1
            assert sum(counts.values()) == 4
    assert accepted > 50
