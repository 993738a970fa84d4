"""The paired tests, against outside values, brute force and laws."""

import pickle

import numpy as np
import pytest
import reference
from scipy import optimize, stats
from sklearn import metrics as sklearn

import fourfold as ff
from fourfold.inference.paired import holm
from fourfold.messages.metrics import F1
from fourfold.metrics import kinds
from fourfold.metrics.catalogue import every_metric


def discordant(gained, lost, same):
    """Positives that only the new model finds, that only the old one does, and that both do; and some negatives."""
    old, new = [0] * gained + [1] * (lost + same), [1] * gained + [0] * lost + [1] * same
    return [1] * len(old) + [0] * 9, {"old": old + [0] * 9, "new": new + [0] * 9}


def numbers(comparison):
    return np.array([(one.value, one.low, one.high, one.p) for one in comparison.differences], float)


@pytest.mark.parametrize(("gained", "lost"), [(10, 2), (0, 7), (3, 3), (1, 0)])
@pytest.mark.parametrize("name", ["accuracy", "error_rate", "recall"])
def test_shares_get_mcnemars_test(gained, lost, name):
    truth, pred = discordant(gained, lost, 30)
    asymptotic = stats.chi2.sf((gained - lost) ** 2 / (gained + lost), 1)
    assert ff.compare(truth, pred)[name].p == pytest.approx(asymptotic)
    exact = stats.binomtest(gained, gained + lost).pvalue
    assert ff.compare(truth, pred, intervals="classic")[name].p == pytest.approx(exact)


@pytest.mark.parametrize(("gained", "lost", "same"), [(10, 2, 30), (0, 0, 25), (4, 0, 8)])
def test_limits_are_where_the_score_test_starts_to_reject(gained, lost, same):
    found, size = ff.compare(*discordant(gained, lost, same))["recall"], gained + lost + same
    for limit in (found.low, found.high):

        def misfit(losing, limit=limit):
            return -stats.multinomial.logpmf(
                [gained, lost, same], size, [losing + limit, losing, 1 - 2 * losing - limit]
            )

        span = max(0, -limit) + 1e-12, (1 - limit) / 2 - 1e-12
        losing = optimize.minimize_scalar(misfit, bounds=span, options={"xatol": 1e-10}).x
        assert abs(found - limit) / np.sqrt((2 * losing + limit - limit**2) / size) == pytest.approx(1.959964, 1e-4)


def test_delong_with_ties_is_that_of_all_pairs(two):
    score, positive = {name: values.round(1) for name, values in two.score.items()}, two.truth == 1
    old, new = (np.sign(values[positive, None] - values[~positive]) / 2 for values in score.values())
    se = np.sqrt(sum((new - old).mean(axis).var(ddof=1) / old.shape[1 - axis] for axis in (0, 1)))
    found = ff.compare(two.truth, score=score, intervals="classic")["auc"]
    assert (found.value, found.se) == pytest.approx(((new - old).mean(), se))


def test_auc_is_tested_with_the_variance_of_equally_good_models(two):
    positive = two.truth == 1
    old, new = (1.0 * (values[positive, None] > values[~positive]) for values in two.score.values())
    middle = (old.mean() + new.mean()) / 2

    def parts(pairs):
        return np.array([pairs.mean(axis).var(ddof=1) / pairs.shape[1 - axis] for axis in (1, 0)])

    def rescaled(pairs):
        return pairs * np.sqrt(middle * (1 - middle) / pairs.mean() / (1 - pairs.mean()))

    seen, null = parts(new - old), parts(rescaled(new) - rescaled(old))
    freedom = seen.sum() ** 2 / (seen**2 / (np.array(old.shape) - 1)).sum()
    found = ff.compare(two.truth, score=two.score)["auc"]
    assert stats.t.isf(found.p / 2, freedom) == pytest.approx((new - old).mean() / np.sqrt(null.sum()), 2e-3)


@pytest.mark.parametrize("cluster", [None, np.arange(240) // 12], ids=["rows", "clusters"])
@pytest.mark.parametrize("name", ["auc", "ap", "f1", "accuracy"])
def test_the_interval_ends_at_0_at_the_level_of_its_p_value(two, name, cluster):
    p = ff.compare(two.truth, score=two.score, cluster=cluster)[name].p
    found = ff.compare(two.truth, score=two.score, cluster=cluster, level=1 - p)[name]
    assert found.low == pytest.approx(0, abs=1e-7)


def test_f1_has_the_delta_methods_standard_error(two):
    def influence(flagged):
        hits, counted = 2 * flagged * two.truth, 1.0 * flagged + two.truth
        return (hits - hits.sum() / counted.sum() * counted) / counted.sum()

    se = np.linalg.norm(influence(two.new >= 0.5) - influence(two.old >= 0.5))
    assert ff.compare(two.truth, score=two.score)["f1"].se == pytest.approx(se)


@pytest.mark.parametrize("form", ["score", "logits"])
def test_a_loss_gets_the_paired_t_test(two, form):
    given = two.score if form == "score" else {name: np.log(p / (1 - p)) for name, p in two.score.items()}
    expected = stats.ttest_rel(*(-np.log(np.where(two.truth, p, 1 - p)) for p in (two.new, two.old)))
    found = ff.compare(two.truth, **{form: given})["log_loss"]
    assert (found.p, found.low, found.high) == pytest.approx((expected.pvalue, *expected.confidence_interval()))
    assert found.verdict == "better"


def test_so_does_an_unbounded_loss_of_any_score(two):
    score = {name: 20 * p - 10 for name, p in two.score.items()}
    old, new = (np.maximum(1 - (2 * two.truth - 1) * margin, 0) for margin in score.values())
    assert ff.compare(two.truth, score=score)["hinge_loss"].p == pytest.approx(stats.ttest_rel(new, old).pvalue)


@pytest.mark.parametrize("name", ["average_precision", "f1", "mcc", "precision"])
def test_weighted_standard_errors_are_near_the_jackknifes(two, name):
    weight = two.random.uniform(0.5, 2, 240)
    measure = {"f1": sklearn.f1_score, "mcc": sklearn.matthews_corrcoef, "precision": sklearn.precision_score}

    def value(score, weight):
        if name == "average_precision":
            return reference.average_precision(two.truth, score, weight)
        tp, fp, fn, tn = reference.counts(two.truth, score >= 0.5, weight).values()
        mcc = (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
        return {"f1": 2 * tp / (2 * tp + fp + fn), "mcc": mcc, "precision": tp / (tp + fp)}[name]

    without = [value(two.new, rest) - value(two.old, rest) for rest in weight * (1 - np.eye(240)) + 1e-12]
    found = ff.compare(two.truth, score=two.score, weight=weight)[name]
    assert found.se == pytest.approx(np.std(without) * np.sqrt(239), 0.06)
    if name in measure:
        assert found.model_value == pytest.approx(measure[name](two.truth, two.new >= 0.5, sample_weight=weight))


def tasks(two):
    many = two.random.integers(3, size=240)
    chances = [np.exp(np.eye(3)[many] * skill + two.random.normal(size=(240, 3))) for skill in (1, 2)]
    several = two.random.random((240, 3)) < 0.4
    return {
        "binary": (two.truth, two.old, two.new),
        "multiclass": (many, *(part / part.sum(axis=1, keepdims=True) for part in chances)),
        "multilabel": (several, *((several * skill + two.random.random((240, 3))) / 2 for skill in (0.3, 0.6))),
    }


@pytest.mark.parametrize("kind", ["binary", "multiclass", "multilabel"])
def test_every_metric_is_its_evaluations_and_is_zero_against_itself(two, kind):
    truth, old, new = tasks(two)[kind]
    names = [metric.name for metric in every_metric() if kind in metric.tasks]
    comparison = ff.compare(truth, score={"old": old, "new": new, "same": old}, metrics=names)
    assert len(comparison.differences) >= 2 * len(set(names))
    for one in comparison.differences:
        own = [comparison.models[model][one.metric].value for model in (one.baseline, one.model)]
        assert (one.baseline_value, one.model_value) == pytest.approx(own, nan_ok=True), one.metric
        if one.metric == "hinge_loss":  # Probabilities have no margin.
            assert (one.p, one.verdict) == (None, "cannot tell")
            continue
        assert (one.low > 0 or one.high < 0) == (one.p_unadjusted < 0.05), one.metric
        assert one.model == "new" or (one.value, one.p, one.verdict) == (0, 1, "cannot tell"), one.metric


@pytest.mark.parametrize(
    "options",
    [
        {"threshold": "f1"},
        {"threshold": "recall>=0.9", "cluster": np.arange(240) // 4},
        {"threshold": ff.Cost(1, np.arange(1, 241.0)), "count": np.arange(240) % 3},
        {"threshold": "f1", "prevalence": 0.1, "by": np.arange(240) % 2},
        {"intervals": "classic", "weight": np.linspace(0.1, 3, 240)},
        {"intervals": "bootstrap"},
    ],
    ids=lambda options: "+".join(options),
)
def test_a_model_against_itself_gives_0_and_p_1(two, options):
    comparison = ff.compare(two.truth, score={"old": two.old, "new": two.old.copy()}, **options)
    assert {(one.value, one.p) for one in comparison.differences} == {(0, 1)}


@pytest.mark.parametrize("threshold", [None, "f1"])
def test_each_model_has_the_evaluation_that_it_would_have_alone(two, threshold, monkeypatch):
    monkeypatch.setattr("fourfold.parallel.BLOCK", 16)
    monkeypatch.setattr("fourfold.parallel.THREADS_FROM", 1)
    score = two.new.round(2)
    inside = ff.compare(two.truth, score={"old": two.old, "new": score}, threshold=threshold).models["new"]
    alone = ff.evaluate(two.truth, score=score, threshold=threshold)
    assert (inside.threshold.value, inside.counts) == (alone.threshold.value, alone.counts)
    np.testing.assert_allclose(*([(one, one.low, one.high) for one in ev.metrics.values()] for ev in (inside, alone)))


def test_swapping_the_models_mirrors_everything(two):
    forwards, backwards = (numbers(ff.compare(two.truth, score=two.score, baseline=name)) for name in two.score)
    np.testing.assert_allclose(backwards[:, [0, 2, 1, 3]] * [-1, -1, -1, 1], forwards, atol=1e-9)


def test_counts_are_repeated_rows_and_weights_have_no_scale(two):
    count = two.random.integers(4, size=240)
    repeated = ff.compare(two.truth.repeat(count), score={name: p.repeat(count) for name, p in two.score.items()})
    counted = ff.compare(two.truth, score=two.score, count=count)
    np.testing.assert_allclose(numbers(counted), numbers(repeated), atol=1e-9)
    assert list(counted.changes) == list(repeated.changes)
    light, heavy = (
        numbers(ff.compare(two.truth, score=two.score, weight=(count + 1) * scale)) for scale in (1e-3, 1e4)
    )
    np.testing.assert_allclose(light, heavy, atol=1e-9)


def test_copies_within_a_cluster_add_no_certainty(two):
    once = ff.compare(two.truth, score=two.score)
    score = {name: p.repeat(5) for name, p in two.score.items()}
    copied = ff.compare(two.truth.repeat(5), score=score, cluster=np.arange(240).repeat(5))
    for first, second in zip(once.differences, copied.differences, strict=True):
        assert second.high - second.low == pytest.approx(first.high - first.low, 0.06), first.metric


def test_a_group_is_compared_as_its_rows_alone_would_be(two):
    group = np.arange(240) % 3
    table = ff.compare(two.truth, score=two.score, by=group).groups
    alone = ff.compare(two.truth[group == 1], score={name: p[group == 1] for name, p in two.score.items()}).table()
    for column in ("difference", "low", "high"):
        np.testing.assert_allclose(table[column][table["group"] == 1], alone[column], atol=1e-9)


def test_holm_adjusts_across_models(two):
    # In ascending order they are multiplied by 4, 3, 2 and 1, and never fall.
    np.testing.assert_allclose(holm(np.array([0.01, 0.04, np.nan, 0.03, 0.005])), [0.03, 0.06, np.nan, 0.06, 0.02])
    three = ff.compare(two.truth, score={**two.score, "same": two.old})
    assert three["auc", "new"].p == pytest.approx(2 * ff.compare(two.truth, score=two.score)["auc"].p)
    assert "Holm" in str(three)


def test_the_bootstrap_is_paired(two):
    closed, drawn = (ff.compare(two.truth, score=two.score, intervals=kind) for kind in ("auto", "bootstrap"))
    for name in ("f1", "auc"):
        assert drawn[name].method == "bootstrap"
        assert drawn[name].se == pytest.approx(closed[name].se, 0.1)


def test_tuning_is_not_rewarded():
    """The new model is the old one's scores; the old one is already cut at the best threshold of the population."""
    random, flattered, honest = np.random.default_rng(1), [], []
    for _ in range(60):
        truth = np.arange(80) % 2
        score = random.normal(truth - 0.5)
        found = ff.compare(truth, {"old": score > 0}, score={"new": score}, baseline="old", threshold="accuracy")
        flattered.append(found.models["new"].values()["accuracy"] - found["accuracy"].baseline_value)
        honest.append(found["accuracy"].value)
        assert found["accuracy"].baseline_value == np.mean((score > 0) == truth)
    assert np.mean(flattered) > 0.025
    assert -0.035 < np.mean(honest) < 0


def test_agreeing_on_few_rows_proves_no_equality():
    truth = np.arange(30) % 2
    perfect = ff.compare(truth, score={"old": truth * 0.8 + 0.1, "new": truth * 0.6 + 0.2})
    assert all(perfect[name].low < -0.03 for name in ("recall", "f1", "auc", "ap"))


def test_a_new_count_metric_needs_no_more_code(two, monkeypatch):
    def fowlkes(c):
        return kinds.ratio(c.tp, np.sqrt((c.tp + c.fp) * (c.tp + c.fn)))

    monkeypatch.setattr(
        "fourfold.metrics.catalogue.REGISTERED",
        [*kinds.REGISTERED, kinds.CountMetric(name="fowlkes", words=F1, formula=fowlkes)],
    )
    comparison = ff.compare(two.truth, score=two.score, require="delta_fowlkes>0")
    values = [np.sqrt(one["precision"] * one["recall"]) for one in comparison.models.values()]
    assert comparison["fowlkes"] == pytest.approx(values[1] - values[0])
    assert comparison["fowlkes"].p == pytest.approx(comparison["f1"].p, abs=0.01)
    assert comparison.gate


@pytest.mark.parametrize("truth", [[1], [0, 0, 0], [0, 1], [0, 0, 0, 1]])
@pytest.mark.parametrize("options", [{}, {"intervals": "classic"}, {"cluster": "one"}])
def test_too_few_rows_give_no_verdict(truth, options):
    options = {"cluster": [0] * len(truth)} if "cluster" in options else options
    score = {"old": [0.9 - 0.8 * label for label in truth], "new": [0.2 + 0.6 * label for label in truth]}
    comparison = ff.compare(truth, score=score, **options)
    assert comparison["auc"].verdict == comparison["recall"].verdict == "cannot tell"
    assert "cannot tell" in str(comparison)


def test_it_keeps_its_own_rows_and_pickles(two):
    expected = ff.compare(two.truth, score=two.score, require="delta_f1>0").to_dict()
    comparison = ff.compare(two.truth, score=two.score, require="delta_f1>0")
    two.truth[:], two.new[:] = 0, 0.5
    assert comparison.to_dict() == pickle.loads(pickle.dumps(comparison)).to_dict() == expected
    assert pickle.loads(pickle.dumps(comparison["f1"])).p == comparison["f1"].p
