import numpy as np
import pytest
import reference
from pytest import approx
from scipy import special, stats
from sklearn.calibration import calibration_curve
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression

import fourfold as ff
from fourfold.inference.columns import score_fit
from fourfold.inference.measure import quietly
from fourfold.inference.outcomes import outcome_fit
from fourfold.inference.spread import centred
from fourfold.metrics.catalogue import every_metric, lookup
from fourfold.results.report import Task
from fourfold.summaries.confusion import Confusion
from fourfold.summaries.summary import Scored
from fourfold.summaries.units import Units


def rows_for(kind, size=200):
    random = np.random.default_rng(0)
    if kind == "binary":
        return reference.rows(0, size, digits=2)
    truth = random.random((size, 3)) < 0.4 if kind == "multilabel" else random.integers(3, size=size)
    logits = random.normal(size=(size, 3)) + 1.5 * (truth if kind == "multilabel" else np.eye(3)[truth])
    return truth, special.expit(logits - 0.8) if kind == "multilabel" else special.softmax(logits, axis=1)


@pytest.mark.parametrize(("hits", "misses"), [(47, 14), (20, 0), (0, 9), (500, 4500)])
def test_rates_match_scipy(hits, misses):
    for kind, method in (("auto", "wilson"), ("classic", "exact")):
        found = ff.from_counts(tp=hits, fn=misses, fp=5, tn=5, intervals=kind, level=0.9)["recall"]
        assert (found.low, found.high) == approx(stats.binomtest(hits, hits + misses).proportion_ci(0.9, method))


def test_f1_takes_the_interval_of_jaccard():
    ev = ff.from_counts(tp=40, fp=12, fn=9, tn=100)
    limits = np.array(stats.binomtest(40, 61).proportion_ci(method="wilson"))
    assert (ev["f1"].low, ev["f1"].high) == approx(2 * limits / (1 + limits))


def test_youden_takes_newcombes_interval_for_a_difference():
    # Newcombe 1998, example (a): 56/70 against 48/80, by method 10.
    found = ff.from_counts(tp=56, fn=14, fp=48, tn=32)["youden"]
    assert (found.low, found.high) == approx((0.0524, 0.3339), abs=5e-5)


def test_delong_matches_brute_force(blocks):
    truth, score = rows_for("binary")
    high, low = score[truth == 1][:, None], score[truth == 0]
    wins = (high > low) + (high == low) / 2
    variance = sum(wins.mean(axis=axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1))
    assert ff.evaluate(truth, score=score, intervals="classic")["auc"].se == approx(np.sqrt(variance))


SMOOTH = {
    "binary": [
        "roc_auc",
        "average_precision",
        "partial_auc_0.23",
        "log_loss",
        "brier",
        "ece",
        "miscalibration",
        "discrimination",
        "calibration_slope",
        "net_benefit_0.3",
        "ks",
    ],
    "multiclass": [
        "roc_auc_macro",
        "roc_auc_weighted",
        "roc_auc_ovo",
        "average_precision_micro",
        "top_2_accuracy",
        "brier",
    ],
    "multilabel": ["average_precision_weighted", "roc_auc_micro", "log_loss"],
}


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind, names in SMOOTH.items() for name in names])
@quietly
def test_influence_is_the_derivative_by_a_rows_weight(blocks, kind, name):
    truth, score = rows_for(kind, 60)
    task, metric = (
        Task(kind, (0, 1) if kind == "binary" else (0, 1, 2), 1 if kind == "binary" else None),
        lookup(name, kind),
    )
    weight = np.random.default_rng(0).uniform(0.5, 2, 60)

    def fit(weight):
        return score_fit(metric, Scored(task, truth, np.ascontiguousarray(score.T), Units(60, weight=weight)))

    rows, step = np.arange(0, 60, 5), np.eye(60) * 1e-6
    wanted = [(fit(weight + step[row]).value - fit(weight - step[row]).value)[0] / 2e-6 for row in rows]
    assert centred(Units(60, weight=weight), fit(weight).influence())[rows] == approx(wanted, abs=1e-7)


@pytest.mark.parametrize(
    "name",
    [
        "f1_macro",
        "precision_weighted",
        "specificity_micro",
        "mcc",
        "kappa",
        "kappa_linear",
        "kappa_quadratic",
        "accuracy",
    ],
)
@quietly
def test_influence_on_a_matrix_is_what_leaving_a_row_out_does(name):
    truth, score = rows_for("multiclass", 3000)
    pred, metric = score.argmax(axis=1), lookup(name, "multiclass")
    fit = outcome_fit(metric, Confusion.of_labels(truth, pred, 3, Units(3000)))
    wanted = [fit.value[0] - ff.evaluate(np.delete(truth, row), np.delete(pred, row))[name] for row in range(20)]
    assert centred(Units(3000), fit.influence())[:20] == approx(wanted, abs=5e-6)


@pytest.mark.parametrize("kind", ["binary", "multiclass", "multilabel"])
@pytest.mark.parametrize("design", [{}, {"weight": np.linspace(1, 4, 200)}, {"cluster": np.arange(200) // 2}])
def test_every_metric_has_an_interval_about_as_wide_as_the_bootstraps(kind, design):
    truth, score = rows_for(kind)
    kinds = ("auto", "bootstrap")
    ev, resampled = (ff.evaluate(truth, score=score, intervals=how, **design) for how in kinds)
    names = {metric.name for metric in every_metric() if metric.name in ev} | set(ev.values())
    for name in sorted(names - {"top_5_accuracy", "miscalibration"}):
        if name == "hinge_loss":  # It is for margins, and undefined for probabilities.
            margins = (ff.evaluate(truth, score=np.log(score + 0.01), intervals=how, **design) for how in kinds)
            own, other = (found[name] for found in margins)
        else:
            own, other = ev[name], resampled[name]
        assert own.low <= own <= own.high and own.method and other.method == "bootstrap", name
        assert 0.8 < (own.high - own.low) / (other.high - other.low) < (2.2 if name == "ece" else 1.7), name
    for table in (ev.per_class, resampled.per_class):
        assert (table["f1_low"] < table["f1"]).all() and (table["f1"] < table["f1_high"]).all()


def test_the_bootstrap_is_seeded():
    truth, score = rows_for("binary")
    lows = [ff.evaluate(truth, score=score, intervals="bootstrap", seed=seed)["auc"].low for seed in (1, 1, 2)]
    assert lows[0] == lows[1] != lows[2]


@pytest.mark.parametrize("kind", ["binary", "multiclass", "multilabel"])
def test_copies_in_a_cluster_add_no_certainty(kind):
    truth, score = rows_for(kind)
    once = ff.evaluate(truth, score=score)
    copied = ff.evaluate(truth.repeat(10, axis=0), score=score.repeat(10, axis=0), cluster=np.arange(2000) // 10)
    for name, estimate in copied.metrics.items():
        assert estimate.high - estimate.low == approx(once[name].high - once[name].low, rel=0.2), name
    widths = [table["recall_high"] - table["recall_low"] for table in (copied.per_class, once.per_class)]
    assert widths[0] == approx(widths[1], rel=0.1)


def test_one_cluster_gives_no_interval():
    truth, score = rows_for("binary")
    for name, estimate in ff.evaluate(truth, score=score, cluster=np.zeros(200)).metrics.items():
        assert estimate.low is None and "clusters" in estimate.reason, name


@pytest.mark.parametrize("classes", [2, 3])
def test_a_perfect_small_sample_is_not_certain(classes):
    truth = np.arange(12) % classes
    ev = ff.evaluate(truth, score=np.eye(classes)[truth] * 0.9 + 0.1 / classes)
    for name, estimate in ev.metrics.items():
        assert estimate.high - estimate.low > 0.1, name


def test_no_intervals_on_request():
    truth, score = rows_for("binary")
    result = ff.evaluate(truth, score=score, threshold="f1", by=truth, intervals="none").to_dict()
    blocks = [
        result["metrics"],
        result["threshold"]["expected"],
        result["per_class"][0]["metrics"],
        result["groups"][0]["metrics"],
    ]
    assert {(e["low"], e["high"], e["se"], e["method"]) for block in blocks for e in block.values()} == {(None,) * 4}


def test_calibration_matches_other_libraries(blocks):
    truth, score = reference.rows(1, 300, digits=3)
    ev, fitted = ff.evaluate(truth, score=score), IsotonicRegression().fit_transform(score, truth)
    best = np.mean((fitted - truth) ** 2)
    assert (ev["miscalibration"], ev["discrimination"]) == approx((ev["brier"] - best, truth.var() - best))
    runs = ev.curve("calibration")
    assert runs["observed"][runs["highest"].searchsorted(score)] == approx(fitted)
    observed, predicted = calibration_curve(truth, score, n_bins=10)
    sizes = np.bincount(np.searchsorted(np.arange(1, 10) / 10, score))
    assert ev["ece"] == approx(np.average(np.abs(observed - predicted), weights=sizes[sizes > 0]))
    model = LogisticRegression(C=np.inf, tol=1e-10).fit(special.logit(score)[:, None], truth)
    assert ev["calibration_slope"] == approx(model.coef_[0, 0], rel=1e-5)


def test_a_slope_is_undefined_when_the_classes_separate():
    assert np.isnan(ff.evaluate([0, 0, 1, 1], score=[0.1, 0.2, 0.7, 0.9])["calibration_slope"])


def test_the_decision_curve_matches_brute_force(blocks):
    truth, score = rows_for("binary")
    ev = ff.evaluate(truth, score=score)
    for row in ev.curve("decision"):
        counts, odds = reference.counts(truth, score >= row["risk"]), row["risk"] / (1 - row["risk"])
        assert row["net_benefit"] == approx((counts["tp"] - counts["fp"] * odds) / 200)
        assert row["flag_all"] == approx(truth.mean() - (1 - truth.mean()) * odds)
    assert ev["net_benefit_0.2"] == approx(ev.curve("decision")["net_benefit"][19])


def test_a_class_that_is_never_predicted_leaves_macro_precision_open():
    found = ff.from_matrix([[5000, 0, 0], [0, 5000, 0], [20, 0, 0]])["precision_macro"]
    assert found < 0.67 and found.high > 0.99


def test_calibration_allows_for_mistakes_that_the_sample_lacks():
    truth = np.arange(100) % 2
    assert ff.evaluate(truth, score=np.where(truth, 0.999, 0.001))["ece"].high > 0.03


@pytest.mark.parametrize("name", ["roc_auc", "ks", "partial_auc_0.3"])
def test_rounding_in_weights_leaves_a_constant_score_its_wide_interval(name):
    truth = np.arange(90) % 3 == 0
    plain = ff.evaluate(truth, score=np.full(90, 0.3))[name]
    for seed in range(10):
        weight = np.random.default_rng(seed).uniform(0.999, 1.001, 90)
        found = ff.evaluate(truth, score=np.full(90, 0.3), weight=weight)[name]
        assert (found.low, found.high) == approx((plain.low, plain.high), abs=1e-3)


@pytest.mark.parametrize(
    "name", [metric.name for metric in every_metric() if metric.needs != "labels" and "binary" in metric.tasks]
)
def test_a_weighted_group_has_the_interval_that_it_has_alone(blocks, name):
    random = np.random.default_rng(0)
    truth, score = reference.rows(2, 600, digits=2)
    weight, by = random.integers(1, 10, 600) / 10, np.arange(600) // 20
    for row in ff.evaluate(truth, score=score, weight=weight, by=by, metrics=name).groups:
        own = by == row["group"]
        alone = ff.evaluate(truth[own], score=score[own], weight=weight[own])[name]
        limits = np.array([alone.low, alone.high], float)
        assert [row[f"{name}_low"], row[f"{name}_high"]] == approx(limits, abs=1e-7, nan_ok=True)
