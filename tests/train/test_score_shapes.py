import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.svm import SVC

import fourfold as ff

X = np.random.default_rng(0).normal(size=(90, 3))


def test_scores_of_pairs_are_not_taken_for_scores_of_classes():
    y = X.argmax(axis=1)
    with pytest.raises(ff.InputError, match="ovr"):
        ff.scorer("roc_auc_macro")(SVC(decision_function_shape="ovo").fit(X, y), X, y)


def test_a_forest_fitted_to_several_labels_is_scored():
    y = X > 0
    forest = RandomForestClassifier(3, max_depth=1, random_state=0).fit(X, y)
    wanted = roc_auc_score(y, np.column_stack([pair[:, 1] for pair in forest.predict_proba(X)]))
    assert ff.scorer("roc_auc_macro")(forest, X, y) == pytest.approx(wanted)
