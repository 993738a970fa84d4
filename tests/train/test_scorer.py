"""`ff.scorer` against scikit-learn's own scorers, and both it and training in other processes."""

import pickle

import numpy as np
import pytest
from joblib.externals.loky import get_reusable_executor
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer, precision_recall_curve
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.svm import LinearSVC

import fourfold as ff

X, Y = make_classification(300, 6, flip_y=0.2, random_state=0)
X3, Y3 = make_classification(300, 6, n_informative=4, n_classes=3, random_state=0)
NAMES = np.array(["spam", "ham", "eggs"])


@pytest.mark.parametrize(
    ("ours", "theirs", "features", "truth"),
    [
        ("f1", "f1", X, Y),
        ("f1_macro", "f1_macro", X, Y),
        ("auc", "roc_auc", X, NAMES[Y]),
        ("roc_auc_macro", "roc_auc", X, Y),
        ("average_precision", "average_precision", X, Y),
        ("accuracy", "accuracy", X, NAMES[Y]),
        ("log_loss", "neg_log_loss", X, NAMES[Y]),
        ("brier", "neg_brier_score", X, Y),
        ("mcc", "matthews_corrcoef", X3, Y3),
        ("f1_macro", "f1_macro", X3, NAMES[Y3]),
        ("roc_auc_macro", "roc_auc_ovr", X3, NAMES[Y3]),
        ("log_loss", "neg_log_loss", X3, Y3),
    ],
)
@pytest.mark.parametrize("weight", [None, np.linspace(1, 3, 300)], ids=["plain", "weighted"])
def test_agrees_with_scikit_learn(ours, theirs, features, truth, weight):
    model = LogisticRegression().fit(features, truth)
    expected = get_scorer(theirs)(model, features, truth, sample_weight=weight)
    assert ff.scorer(ours)(model, features, truth, sample_weight=weight) == pytest.approx(expected)


def test_a_goal_is_met_on_the_rows_being_scored():
    truth = NAMES[Y]
    model = LinearSVC().fit(X, truth)
    precision, recall, _ = precision_recall_curve(truth == "ham", -model.decision_function(X))
    found = ff.scorer("precision", threshold="recall>=0.95", positive="ham")(model, X, truth)
    assert found == pytest.approx(precision[recall >= 0.95].max())


def test_without_a_threshold_the_estimator_decides():
    model = FixedThresholdClassifier(LogisticRegression(), threshold=0.2).fit(X, Y)
    expected = (model.predict_proba(X)[Y == 1, 1] >= 0.2).mean()
    assert ff.scorer("recall")(model, X, Y) == ff.scorer("recall", threshold=0.2)(model.estimator_, X, Y) == expected
    assert ff.scorer("fnr")(model, X, Y) == pytest.approx(expected - 1)


def test_other_processes_give_the_same():
    scoring = pickle.loads(pickle.dumps(ff.scorer("precision", threshold="recall>=0.9")))
    search = GridSearchCV(LogisticRegression(), {"C": [1e-3, 1]}, scoring=scoring, error_score="raise")
    try:
        alone, shared = (clone(search).set_params(n_jobs=jobs).fit(X, Y).cv_results_ for jobs in (1, 2))
        one, two = (ff.train_and_evaluate(search, X, Y, n_jobs=jobs) for jobs in (1, 2))
    finally:
        get_reusable_executor().shutdown()
    np.testing.assert_allclose(alone["mean_test_score"], shared["mean_test_score"], equal_nan=False)
    assert one.evaluation.threshold == two.evaluation.threshold


@pytest.mark.parametrize(
    ("metric", "threshold", "words"),
    [
        ("presicion", None, "precision"),
        ("precision", "recall", "constraint"),
        ("auc", 0.5, "does not depend"),
        ("calibration_slope", None, "cannot rank"),
    ],
)
def test_mistakes_are_refused_before_any_search(metric, threshold, words):
    with pytest.raises(ff.InputError, match=words):
        ff.scorer(metric, threshold=threshold)
