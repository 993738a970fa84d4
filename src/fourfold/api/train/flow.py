"""The five steps. The test part's labels are first looked at when the model and its threshold are final."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.utils import _safe_indexing, get_tags
from sklearn.utils.parallel import Parallel, delayed

from fourfold.api.evaluate import evaluate
from fourfold.api.evaluation import Evaluation
from fourfold.api.options import Options
from fourfold.api.scoring import response_method, scores_by_class
from fourfold.api.train.cuts import HeldOut, cut_of, exact_when_widened
from fourfold.api.train.examples import Examples, labels_of
from fourfold.api.train.result import Training
from fourfold.api.train.splitting import FOLDS, Parts, class_places
from fourfold.inputs.labels import used_values
from fourfold.messages import InputError, Message, listed
from fourfold.messages import thresholds as about_thresholds
from fourfold.messages import training as say
from fourfold.metrics.catalogue import lookup
from fourfold.results.report import Reading, Task, Threshold
from fourfold.results.table import Table, label_column
from fourfold.results.training import Steps
from fourfold.thresholds.choice import Request
from fourfold.thresholds.goals import Goal

# Told how many models have been fitted, and how many there will be.
Progress = Callable[[int, int], None]
_USUAL_CUT = {"predict_proba": 0.5, "decision_function": 0.0}


def run(
    estimator: Any,
    parts: Parts,
    request: Request | None,
    options: Options,
    reading: Reading,
    *,
    described: Message | None = None,
    n_jobs: int | None = None,
    progress: Progress = lambda done, total: None,
) -> Training:
    """Train on one part and evaluate on the other. `reading` says where the test rows came from."""
    task = parts.task
    estimator = _fresh(estimator, options.settings.seed)
    method = response_method(estimator)
    for name in options.metrics:
        lookup(name, task.kind)
    if task.kind != "binary" and request not in (None, Goal("f1")):
        raise InputError(about_thresholds.THRESHOLD_NEEDS_POSITIVE())
    targets, fits = _targets(task), 1 if parts.folds is None else FOLDS + 1
    if task.rest:
        _fit_class_weights(estimator, targets.tolist())
    answers = targets[class_places(parts.training, task)]
    described = described or say.ESTIMATOR(name=_name_of(estimator))
    progress(0, fits)

    validation, cuts, model = None, {}, estimator
    if parts.folds is not None:
        positive = targets.tolist()[task.positive_index or 0]
        scores = _out_of_fold(estimator, parts, answers, positive, n_jobs, lambda done: progress(done, fits))
        usual = _USUAL_CUT[method]
        validation = _evaluated(parts.training, parts, options, scores, usual if request is None else request)
        cuts = {
            "chosen": cut_of(validation),
            "default": cut_of(validation.at(usual)),
            "fewest_errors": cut_of(validation.at("error_rate")),
        }
        # The goal's own metric is among these.
        counted = (metric.name for metric in validation.findings.metrics if metric.needs == "labels")
        options = replace(options, metrics=(*counted, *options.metrics))
        model = FixedThresholdClassifier(
            estimator, threshold=cuts["chosen"].value, pos_label=positive, response_method=method
        )
    model.fit(parts.training.features, answers)
    progress(fits, fits)

    columns: dict[str, NDArray[Any]] = {"row": parts.test.row, "truth": labels_of(parts.test.truth)}
    columns["pred"] = label_column(np.asarray(model.predict(parts.test.features)).tolist())
    scores = scores_by_class(model, parts.test.features, targets.tolist())
    if cuts:
        scores = scores[:, task.positive_index]
        cuts = {name: exact_when_widened(cut, scores) for name, cut in cuts.items()}
        evaluation = _evaluated(parts.test, parts, options, scores, cuts["chosen"].value)
        is_positive = (class_places(parts.test, task) == task.positive_index).astype(np.int64)
        columns |= {"score": scores.astype(np.float64), "is_positive": is_positive}
    else:
        evaluation = _evaluated(parts.test, parts, options, scores, None, columns["pred"])
        columns |= {f"score_{label}": scores[:, place] for place, label in enumerate(task.classes)}
    if parts.test.cluster is not None:
        columns["cluster"] = labels_of(parts.test.cluster)
    evaluation.reading = replace(
        evaluation.reading,
        source=reading.source,
        paths=reading.paths,
        dropped=parts.dropped,
        columns={**evaluation.reading.columns, **reading.columns},
        notes=(*reading.notes, *parts.notes, *evaluation.reading.notes),
    )
    clusters = parts.training.cluster
    steps = Steps(
        model=described,
        training_rows=len(parts.training),
        test_rows=len(parts.test),
        dropped=parts.dropped,
        given=parts.given,
        clusters=None if clusters is None else len(used_values(clusters)),
        repeats=parts.repeats,
        folds=None if parts.folds is None else FOLDS,
        seed=options.settings.seed,
        thresholds=_side_by_side(cuts, evaluation) if cuts else None,
    )
    return Training(
        HeldOut(evaluation, cuts["chosen"]) if cuts else evaluation, model, Table(columns), validation, steps
    )


def _fresh(estimator: Any, seed: int) -> Any:
    """An unfitted copy, with every random state that was left open set to the seed."""
    if isinstance(estimator, type) or not (hasattr(estimator, "fit") and hasattr(estimator, "get_params")):
        raise InputError(say.NOT_AN_ESTIMATOR(kind=type(estimator).__name__))
    if isinstance(estimator, FrozenEstimator):
        raise InputError(say.FROZEN())
    if get_tags(estimator).input_tags.pairwise:
        raise InputError(say.PRECOMPUTED())
    copy = clone(estimator)
    unset = [key for key, value in _params_called(copy, "random_state").items() if value is None]
    return copy.set_params(**dict.fromkeys(unset, seed % 2**32))


def _params_called(estimator: Any, name: str) -> dict[str, Any]:
    """That parameter of the estimator and of every one inside it."""
    return {key: value for key, value in estimator.get_params().items() if key.split("__")[-1] == name}


def _fit_class_weights(estimator: Any, targets: list[str]) -> None:
    """One class against the rest is learnt as two classes in text, which any weights must be for."""
    for key, weights in _params_called(estimator, "class_weight").items():
        if not isinstance(weights, dict):
            continue
        given = {str(label): weight for label, weight in weights.items()}
        if not given.keys() <= {*targets}:
            raise InputError(say.WEIGHTS_FOR_OTHER_CLASSES(name=key, given=listed(weights), classes=listed(targets)))
        by_text = {target: given.get(target, 1) for target in targets}
        # scikit-learn may look up a class that spells an integer as that integer.
        by_number = {int(text): weight for text, weight in by_text.items() if text.removeprefix("-").isdecimal()}
        estimator.set_params(**{key: by_text | by_number})


def _name_of(estimator: Any) -> str:
    steps = getattr(estimator, "steps", None)
    if steps is None:
        return type(estimator).__name__
    return " + ".join(_name_of(step) for _, step in steps if hasattr(step, "fit"))


def _targets(task: Task) -> NDArray[Any]:
    """The classes as the model learns them. scikit-learn wants them of one type."""
    if any(isinstance(label, str) for label in task.classes):
        return label_column([str(label) for label in task.classes])
    return np.array(task.classes)


def _out_of_fold(
    estimator: Any, parts: Parts, answers: NDArray[Any], positive: Any, n_jobs: int | None, tell: Callable[[int], None]
) -> NDArray[Any]:
    """Each training row's score, from a model that never saw the row or its cluster."""
    held = [np.flatnonzero(parts.folds == fold) for fold in range(FOLDS)]
    held = [rows for rows in held if rows.size]
    jobs = (delayed(_score_fold)(clone(estimator), parts.training.features, answers, rows, positive) for rows in held)
    scores = []
    for done, found in enumerate(Parallel(n_jobs, return_as="generator")(jobs), 1):
        scores.append(found)
        tell(done)
    return np.concatenate(scores)[np.concatenate(held).argsort()]


def _score_fold(estimator: Any, features: Any, answers: NDArray[Any], held: NDArray[np.intp], positive: Any) -> Any:
    rest = np.delete(np.arange(len(answers)), held)
    estimator.fit(_safe_indexing(features, rest), answers[rest])
    return scores_by_class(estimator, _safe_indexing(features, held), [positive])[:, 0]


def _evaluated(
    examples: Examples, parts: Parts, options: Options, scores: NDArray[Any], threshold: Any, pred: Any = None
) -> Evaluation:
    settings = options.settings
    return evaluate(
        labels_of(examples.truth),
        pred,
        score=scores,
        positive=parts.task.positive,
        classes=parts.classes,
        threshold=threshold,
        cluster=None if examples.cluster is None else examples.cluster.codes,
        metrics=options.metrics,
        intervals=settings.intervals,
        level=settings.level,
        seed=settings.seed,
        lang=options.lang,
    )


def _side_by_side(cuts: dict[str, Threshold], test: Evaluation) -> Table:
    results = [test.at(cut.value).findings for cut in cuts.values()]  # type: ignore[arg-type]
    counts = [result.counts or {} for result in results]
    return Table(
        {
            "choice": label_column(list(cuts)),
            "threshold": np.array([cut.value for cut in cuts.values()]),
            "text": label_column([cut.text for cut in cuts.values()]),
            **{name: np.array([count[name] for count in counts]) for name in counts[0]},
            **{
                name: np.array([result.value(name) for result in results])
                for name in ("error_rate", "precision", "recall", "f1")
            },
        }
    )
