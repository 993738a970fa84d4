"""fourfold's metrics as scorers for scikit-learn's searches."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.api.evaluate import evaluate
from fourfold.api.options import check_wishes
from fourfold.messages import InputError
from fourfold.messages import training as say
from fourfold.metrics.catalogue import find, lookup
from fourfold.metrics.kinds import EVERY_TASK, Metric
from fourfold.results.report import Label
from fourfold.thresholds.choice import Request, as_request
from fourfold.thresholds.goals import Cost, Goal

_SAME_FOR_EITHER_CLASS = ("roc_auc", "log_loss", "brier", "ks")


def scorer(metric: str, *, threshold: float | str | Goal | Cost | None = None, positive: Label | None = None) -> Scorer:
    """A metric for ``scoring=`` in ``GridSearchCV``, ``cross_validate`` and the like.

    Greater is better, as scikit-learn expects, so a metric such as ``log_loss`` is negated. An undefined value is NaN.

    Parameters
    ----------
    metric
        Any metric's name.
    threshold
        A number, a goal or a `Cost`. A goal is met anew on each validation fold, with that fold's own labels. That
        ranks candidates by the best that they can do, but flatters the score, and leaves the model's ``predict`` as
        it was. `train_and_evaluate` gives a threshold to use and a figure to quote. By default, metrics of labels
        use the estimator's own ``predict``.
    positive
        The positive class. It defaults only for 0/1, false/true and -1/+1.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = [[0], [1], [2], [3]], [0, 1, 0, 1]
    >>> scorer("precision", threshold="recall>=0.95")(LogisticRegression().fit(X, y), X, y)
    0.6666666666666666
    """
    found, request = _named(metric), as_request(threshold)
    if found.best is None:
        raise InputError(say.NO_BEST_VALUE(name=found.name))
    if request is not None and found.needs != "labels":
        raise InputError(say.THRESHOLD_UNUSED(name=found.name))
    if isinstance(request, Cost) and request.per_row:
        raise InputError(say.COSTS_PER_ROW())
    return Scorer(metric, request, check_wishes(positive).positive)


@dataclass(frozen=True)
class Scorer:
    """Scores a fitted estimator on some rows. It holds only plain values, so that it can be sent to other processes."""

    metric: str
    threshold: Request | None = None
    positive: Label | None = None

    def __call__(self, estimator: Any, X: Any, y: Any, sample_weight: Any = None) -> float:
        metric = _named(self.metric)
        given: dict[str, Any] = {"positive": self.positive}
        if metric.needs == "labels" and self.threshold is None:
            given["pred"] = estimator.predict(X)
        elif np.ndim(estimator.classes_[0]):
            # A forest fitted to several labels gives each a pair of columns.
            given |= {"score": np.column_stack([pair[:, -1] for pair in estimator.predict_proba(X)])}
            given |= {"threshold": self.threshold, "task": "multilabel"}
        else:
            classes = np.asarray(estimator.classes_).tolist()
            given |= {"score": scores_by_class(estimator, X, classes), "classes": classes, "threshold": self.threshold}
            if len(classes) == 2 and self.positive is None and np.ndim(y) == 1:
                if metric.name in _SAME_FOR_EITHER_CLASS:
                    given["positive"] = classes[1]
                else:
                    given["task"] = "binary" if "binary" in metric.tasks else "multiclass"
        value = evaluate(y, **given, weight=sample_weight, intervals="none")[self.metric].value
        return value if metric.best == "high" else -value


def _named(name: str) -> Metric:
    """A metric's definition, before the task is known."""
    found = (find(name, kind) for kind in EVERY_TASK if isinstance(name, str))
    return next(filter(None, found), None) or lookup(name, "binary")


def response_method(estimator: Any) -> str:
    """The method that gives an estimator's scores, in scikit-learn's order of preference."""
    for method in ("predict_proba", "decision_function"):
        if hasattr(estimator, method):
            return method
    raise InputError(say.NO_SCORES(kind=type(estimator).__name__))


def scores_by_class(estimator: Any, features: Any, classes: Sequence[Any]) -> NDArray[Any]:
    """A fitted estimator's scores, with one column for each of `classes`."""
    method = response_method(estimator)
    settings = estimator.get_params() if hasattr(estimator, "get_params") else {}
    shapes = [value for name, value in settings.items() if name.endswith("decision_function_shape")]
    if method == "decision_function" and "ovo" in shapes and len(estimator.classes_) > 2:
        # Three classes have three pairs, so the shape alone would not show it.
        raise InputError(say.SCORES_PER_PAIR())
    scores = np.asarray(getattr(estimator, method)(features))
    if scores.ndim == 1:
        scores = np.column_stack([-scores, scores])
    places = {label: place for place, label in enumerate(np.asarray(estimator.classes_).tolist())}
    if scores.shape[1:] != (len(places),):
        raise InputError(say.SCORES_NOT_PER_CLASS(shape=str(scores.shape), classes=len(places)))
    return scores[:, [places[label] for label in classes]]
