"""From labelled rows to an evaluated model, in one call."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from fourfold.api.options import check_options, check_wishes, one_of, speaking
from fourfold.api.train import require_scikit_learn
from fourfold.api.train.cuts import check_request
from fourfold.inference.spread import Method
from fourfold.inputs.containers import as_array, require_same_index
from fourfold.messages import InputError, Language
from fourfold.messages import training as say
from fourfold.results.report import Label, Reading
from fourfold.thresholds.goals import Cost, Goal

if TYPE_CHECKING:
    from fourfold.api.train.result import Training


def train_and_evaluate(
    estimator: Any,
    X: Any,
    y: Any,
    *,
    threshold: float | str | Goal | Cost | None = "f1",
    positive: Label | None = None,
    classes: Iterable[Label] | None = None,
    test: Any = None,
    cluster: Any = None,
    metrics: str | Iterable[str] | None = None,
    missing: Literal["error", "drop"] = "error",
    intervals: Method = "auto",
    level: float = 0.95,
    seed: int = 0,
    n_jobs: int | None = None,
    lang: Language = "en",
) -> Training:
    """Train a classifier, choose its threshold without the test rows, and evaluate it on them once.

    A stratified fifth of the rows is set aside. The threshold is chosen on five-fold out-of-fold scores of the rest,
    to which the estimator is then refitted. This needs the extra ``fourfold[train]``.

    Parameters
    ----------
    estimator
        A scikit-learn classifier or pipeline with ``predict_proba`` or ``decision_function``. It is cloned, and any
        ``random_state`` that is None becomes `seed`.
    X, y
        What the estimator takes, and one label per row. If `X` is one column of text, identical messages stay on one
        side of every split.
    threshold
        A goal such as ``"f1"`` or ``"recall>=0.95"``, a `Goal`, a `Cost` or a number. With many classes and no
        `positive` there is no threshold, and the estimator's own ``predict`` decides.
    positive, classes
        The positive class, which among many is learnt against the rest; and all classes in the order to report them.
    test
        Your own test part: a boolean mask of the rows, or ``(X_test, y_test)``, with their clusters as a third item
        if `cluster` is given.
    cluster
        Rows that belong together, such as one patient's. They stay on one side of every split, and the intervals
        allow for them.
    missing
        What a row without a label or cluster does: ``"error"`` or ``"drop"``.
    metrics, intervals, level, lang
        As in `evaluate`.
    seed
        Of the splits, the estimator and any resampling.
    n_jobs
        How many folds to fit at once.

    Returns
    -------
    Training
        With ``evaluation``, ``model``, ``predictions``, ``thresholds`` and ``validation``.

    Raises
    ------
    InputError
        If the rows cannot be split or evaluated, such as when a class has too few.

    Examples
    --------
    >>> from sklearn.datasets import make_classification
    >>> from sklearn.linear_model import LogisticRegression
    >>> result = train_and_evaluate(LogisticRegression(), *make_classification(500, random_state=0))
    >>> result.evaluation.rows, result.evaluation.threshold.goal
    (100, 'f1')
    """
    with speaking(lang):
        require_scikit_learn()
        from fourfold.api.train.examples import from_arrays
        from fourfold.api.train.flow import run
        from fourfold.api.train.splitting import split

        request, wishes = check_request(threshold), check_wishes(positive, classes)
        options = check_options(metrics, intervals, level, seed, lang)
        examples = from_arrays(X, y, cluster, one_of("missing", missing, ("error", "drop")))
        if isinstance(test, tuple) and len(test) in (2, 3):
            test = from_arrays(test[0], test[1], test[2] if len(test) == 3 else None, missing)
        elif test is not None:
            require_same_index({"y": y, "test": test})
            test = as_array(test, "test") if hasattr(test, "__len__") else np.empty(0)
            if test.dtype != bool or test.shape != (len(examples) + examples.dropped,):
                raise InputError(say.BAD_TEST())
        parts = split(examples, test, wishes, options.settings.seed)
        return run(estimator, parts, request, options, Reading(0, source=say.TEST_PART()), n_jobs=n_jobs)
