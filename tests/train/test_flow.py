"""`ff.train_and_evaluate`: nothing leaks, and the model is the one that was evaluated."""

import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn import metrics
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC, LinearSVC

import fourfold as ff

X, Y = make_classification(300, 6, weights=[0.7], flip_y=0.1, random_state=0)
X3, Y3 = make_classification(300, 6, n_informative=4, n_classes=3, random_state=0)
NAMES = np.array(["ham", "spam", "eggs"])
LAST_THIRD = np.arange(300) >= 200


class Spy(ClassifierMixin, BaseEstimator):
    """Its one feature is the row's number. It records the rows that it learnt from whenever it scores some."""

    def __init__(self, log=None):
        self.log = log

    def __sklearn_clone__(self):
        return Spy(self.log)

    def fit(self, X, y):
        self.classes_, self.seen_ = np.unique(y), X[:, 0]
        return self

    def decision_function(self, X):
        self.log.append((self.seen_, X[:, 0]))
        return np.sin(X[:, 0])


def spied(truth, **options):
    log = []
    return ff.train_and_evaluate(Spy(log), np.arange(len(truth))[:, None], truth, **options), log


@pytest.mark.parametrize("estimator", [LogisticRegression(), RandomForestClassifier(10)], ids=type)
@pytest.mark.parametrize("as_mask", [True, False])
def test_test_labels_change_neither_model_nor_threshold(estimator, as_mask):
    def trained(truth):
        if as_mask:
            return ff.train_and_evaluate(estimator, X, truth, test=LAST_THIRD)
        return ff.train_and_evaluate(estimator, X[:200], truth[:200], test=(X[200:], truth[200:]))

    one, other = trained(Y), trained(np.where(LAST_THIRD, 1 - Y, Y))
    assert one.evaluation.threshold == other.evaluation.threshold
    assert one.thresholds["threshold"].tolist() == other.thresholds["threshold"].tolist()
    np.testing.assert_array_equal(one.model.predict_proba(X), other.model.predict_proba(X))
    assert one.evaluation["auc"] == pytest.approx(1 - other.evaluation["auc"])


def test_shuffled_labels_give_chance_even_to_a_model_that_memorises():
    random = np.random.default_rng(0)
    features, truth = make_classification(4000, 6, random_state=0)
    result = ff.train_and_evaluate(KNeighborsClassifier(1), features, random.permutation(truth))
    assert result.evaluation["auc"] == pytest.approx(0.5, abs=0.05)
    assert result.validation["auc"] == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("clusters", [40, 1500])
def test_no_model_scores_a_cluster_that_it_learnt_from(clusters):
    random = np.random.default_rng(1)
    cluster, truth = random.integers(clusters, size=4000), random.random(4000) < 0.2
    result, log = spied(truth, cluster=cluster)
    tested = set(result.predictions["row"])
    assert len(log) > 5
    for seen, scored in log:
        assert not set(cluster[seen]) & set(cluster[scored])
        assert not set(seen) & tested
    assert sorted(np.concatenate([scored for _, scored in log[:5]])) == sorted(set(range(4000)) - tested)
    assert len(tested) == pytest.approx(800, rel=0.1)
    assert result.evaluation.reading.clusters == len(set(cluster[list(tested)]))


def test_a_huge_cluster_is_not_made_the_test_part():
    cluster = np.maximum(np.arange(300), 180)
    assert ff.train_and_evaluate(LogisticRegression(), X, Y, cluster=cluster).evaluation.rows < 70


def test_identical_messages_and_clusters_hold_together():
    number = np.arange(600) % 200
    messages = [f"Offer {n}" if row < 300 else f" OFFER  {n}" for row, n in enumerate(number)]
    cluster = np.arange(600) // 2
    model = make_pipeline(CountVectorizer(), MultinomialNB())
    result = ff.train_and_evaluate(model, messages, number % 3 == 0, cluster=cluster)
    tested = np.isin(np.arange(600), result.predictions["row"])
    assert not set(number[tested]) & set(number[~tested])
    assert not set(cluster[tested]) & set(cluster[~tested])
    given = ff.train_and_evaluate(model, messages, number % 3 == 0, test=np.arange(600) >= 550)
    assert "50 test rows" in next(note.text for note in given.evaluation.notes if note.code == "test-rows-seen")


def test_the_split_is_a_seeded_stratified_fifth():
    one, same, other = (ff.train_and_evaluate(LogisticRegression(), X, Y, seed=seed) for seed in (0, 0, 1))
    rows = one.predictions["row"]
    assert len(rows) == 60
    assert abs(Y[rows].sum() - Y.sum() / 5) < 1
    assert one.to_dict() == same.to_dict()
    assert set(rows) != set(other.predictions["row"])


def test_thresholds_are_the_best_on_the_out_of_fold_scores():
    result, log = spied(Y)
    rows = np.concatenate([scored for _, scored in log[:5]])
    truth, score = Y[rows], np.sin(rows)
    chosen, usual, fewest = result.thresholds["threshold"]
    flags = score >= np.append(score, np.inf)[:, None]
    best_f1 = (2 * (flags & (truth == 1)).sum(axis=1) / (flags.sum(axis=1) + truth.sum())).max()
    assert metrics.f1_score(truth, score >= chosen) == pytest.approx(best_f1)
    assert ((score >= fewest) != truth).sum() == (flags != truth).sum(axis=1).min()
    assert usual == 0


def test_well_separated_classes_get_a_threshold_between_them():
    truth = np.arange(100) % 2
    result = ff.train_and_evaluate(KNeighborsClassifier(), truth[:, None], truth)
    assert result.evaluation.threshold.value == 0.5


@pytest.mark.parametrize("estimator", [LogisticRegression(), LinearSVC()], ids=type)
@pytest.mark.parametrize(("truth", "positive"), [(Y, None), (Y, 0), (Y == 1, None), (NAMES[Y], "ham")])
def test_the_model_predicts_what_was_evaluated(estimator, truth, positive):
    result = ff.train_and_evaluate(estimator, X, truth, positive=positive, threshold="recall>=0.9")
    rows, evaluation = result.predictions["row"], result.evaluation
    pred = result.model.predict(X[rows])
    assert isinstance(result.model, FixedThresholdClassifier)
    assert result.model.threshold == evaluation.threshold.value == float(evaluation.threshold.text)
    np.testing.assert_array_equal(evaluation.confusion, metrics.confusion_matrix(truth[rows], pred))
    assert result.predictions["pred"].tolist() == pred.tolist()
    assert evaluation["auc"] > 0.75
    assert not hasattr(estimator, "classes_")


def test_pickle_and_clone():
    result = ff.train_and_evaluate(LogisticRegression(), X, Y, threshold="f2")
    copy = pickle.loads(pickle.dumps(result))
    assert copy.to_dict() == result.to_dict()
    np.testing.assert_array_equal(copy.model.predict(X), result.model.predict(X))
    rest = np.delete(np.arange(300), result.predictions["row"])
    np.testing.assert_array_equal(clone(result.model).fit(X[rest], Y[rest]).predict(X), result.model.predict(X))


def test_the_report_names_the_goal_and_is_not_called_tuned(tmp_path):
    result = ff.train_and_evaluate(LogisticRegression(), X, Y, threshold="f2")
    result.save(tmp_path / "r.json")
    found = json.loads((tmp_path / "r.json").read_text("utf-8"))
    assert (found["threshold"]["goal"], found["threshold"]["expected"]) == ("f2", None)
    assert (found["training"]["rows_read"], found["training"]["folds"]) == (300, 5)
    assert [note["code"] for note in found["notes"]] == ["threshold-chosen-apart"]
    fixed = ff.evaluate(
        result.predictions["truth"], score=result.predictions["score"], threshold=found["threshold"]["value"]
    )
    assert found["metrics"]["f2"] == fixed["f2"].to_dict()
    assert [note.code for note in result.evaluation.at("f1").notes] == ["threshold-tuned-here"]
    for name in ("r.html", "r.md"):
        result.save(tmp_path / name)
        assert "without the test rows" in (tmp_path / name).read_text("utf-8")


@pytest.mark.parametrize(("threshold", "goal"), [(0.3, None), (None, None), (ff.Cost(1, 5), "cost")])
def test_other_kinds_of_threshold(threshold, goal):
    result = ff.train_and_evaluate(LogisticRegression(), X, Y, threshold=threshold)
    assert result.evaluation.threshold.goal == goal
    assert result.model.threshold < 0.5 if goal else result.model.threshold == (threshold or 0.5)
    assert result.evaluation.threshold.text in str(result)


@pytest.mark.parametrize("estimator", [LogisticRegression(), LinearSVC()], ids=type)
def test_many_classes(estimator):
    result = ff.train_and_evaluate(estimator, X3, NAMES[Y3], classes=NAMES)
    rows, truth = result.predictions["row"], NAMES[Y3][result.predictions["row"]]
    expected = metrics.confusion_matrix(truth, result.model.predict(X3[rows]), labels=NAMES)
    np.testing.assert_array_equal(result.evaluation.confusion, expected)
    aucs = [metrics.roc_auc_score(truth == name, result.predictions[f"score_{name}"]) for name in NAMES]
    assert result.evaluation["roc_auc_macro"] == pytest.approx(np.mean(aucs))
    assert min(aucs) > 0.6
    assert result.evaluation.threshold is None


def test_one_class_against_the_rest():
    result = ff.train_and_evaluate(LogisticRegression(), X3, Y3, positive=2)
    rows = result.predictions["row"]
    expected = metrics.confusion_matrix(Y3[rows] == 2, result.model.predict(X3[rows]) == "2")
    np.testing.assert_array_equal(result.evaluation.confusion, expected)


@pytest.mark.parametrize("contain", [np.ndarray.tolist, pd.DataFrame, pl.DataFrame, sparse.coo_array])
def test_containers_and_dropped_rows(contain):
    truth = np.where(np.arange(300) < 10, np.nan, Y)
    result = ff.train_and_evaluate(LogisticRegression(), contain(X), truth, missing="drop")
    plain = ff.train_and_evaluate(LogisticRegression(), X[10:], Y[10:])
    assert result.evaluation.counts == plain.evaluation.counts
    np.testing.assert_array_equal(result.predictions["row"], plain.predictions["row"] + 10)
    assert (result.evaluation.dropped, result.steps.rows_read) == (10, 300)


def test_the_smallest_class_that_can_be_split():
    for seed in range(5):
        result = ff.train_and_evaluate(LogisticRegression(), X[:41], np.arange(41) < 7, seed=seed)
        assert result.evaluation.counts["tp"] + result.evaluation.counts["fn"] in (1, 2)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"y": np.arange(300) < 6}, "True has 6 rows, too few to split: each class needs at least 7"),
        ({"y": np.arange(300) < 30, "cluster": np.arange(300) // 10}, "leaves 3 sets"),
        ({"y": np.ones(300)}, "nothing to learn"),
        ({"y": NAMES[Y]}, "Say which is positive"),
        ({"y": Y[1:]}, "X has 300 rows, but y has 299"),
        ({"y": np.eye(2)[Y]}, "one label for each row"),
        ({"y": [None, *Y[1:]]}, "missing"),
        ({"X": pd.DataFrame(X), "y": pd.Series(Y)[::-1]}, "different pandas index"),
        ({"y": Y3, "threshold": 0.4}, "no threshold"),
        ({"test": [1, 2, 3]}, "boolean mask"),
        ({"test": 0.3}, "boolean mask"),
        ({"test": np.ones(300, bool)}, "every row or none"),
        ({"test": (X3, Y3)}, "The test part has 2 in"),
        ({"test": LAST_THIRD, "cluster": np.arange(300) % 150}, "share 100 clusters"),
        ({"test": (X, Y), "cluster": np.arange(300)}, "both parts"),
        ({"threshold": ff.Goal("recall>=0.9", guarantee=0.95)}, "other models"),
        ({"threshold": "flagged<=30"}, "Give a share"),
        ({"threshold": ff.Cost(X[:, 0], 1)}, "one number"),
        ({"estimator": LogisticRegression}, "an instance"),
        ({"estimator": LinearRegression()}, "neither predict_proba"),
        ({"estimator": FrozenEstimator(LogisticRegression().fit(X, Y))}, "frozen"),
        ({"estimator": SVC(kernel="precomputed"), "X": X @ X.T}, "precomputed"),
    ],
)
def test_refusals(changes, words):
    with pytest.raises(ff.InputError, match=words):
        ff.train_and_evaluate(**{"estimator": LogisticRegression(), "X": X, "y": Y, **changes})


def test_class_weights_must_be_for_the_two_classes_that_are_learnt():
    X, y = make_classification(200, n_informative=4, n_classes=3, random_state=0)
    with pytest.raises(ff.InputError, match=r"class_weight is for 0, 1, 2, .* learnt as 'not 0', '0'"):
        ff.train_and_evaluate(LogisticRegression(class_weight={0: 5, 1: 1, 2: 1}), X, y, positive=0)
    wanted = LogisticRegression(class_weight={True: 5, False: 1}).fit(X[:150], y[:150] == 0).predict_proba(X[150:])
    for weights in ({0: 5}, {"0": 5, "not 0": 1}):
        found = ff.train_and_evaluate(
            LogisticRegression(class_weight=weights), X, y, positive=0, test=np.arange(200) >= 150
        )
        np.testing.assert_allclose(found.predictions["score"], wanted[:, 1], atol=1e-3)
