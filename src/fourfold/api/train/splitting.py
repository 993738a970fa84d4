"""Set the test part aside, and deal the rest into folds."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from fourfold.api.train.examples import Examples
from fourfold.inputs.classes import Seen, Wishes, known_classes, require_few_enough, single_label_task, sorted_labels
from fourfold.inputs.coded import Label
from fourfold.inputs.labels import read_keys, used_values
from fourfold.inputs.rows import rows_holding
from fourfold.messages import InputError, Message, listed
from fourfold.messages import inputs as about_inputs
from fourfold.messages import training as say
from fourfold.results.report import Note, Task

Positions = NDArray[np.intp]

FOLDS = 5
_TEST_IS_ONE_IN = 5
# With two of them in the test part, a class still has one for each fold.
_FEWEST_FOR_BOTH = FOLDS + 2
_MANY_GROUPS = 1000


@dataclass(frozen=True, slots=True)
class Parts:
    """The training part and the test part.

    Attributes
    ----------
    classes
        Every class, also where `task` sets one against the rest.
    folds
        The fold of each training row. Many classes have no threshold to choose, and so no folds.
    given
        Whether the caller chose the test part.
    repeats
        How many rows say the same as an earlier one, and were kept with it.
    """

    training: Examples
    test: Examples
    classes: tuple[Label, ...]
    task: Task
    folds: Positions | None
    given: bool
    repeats: int
    dropped: int
    notes: tuple[Note, ...]


def split(examples: Examples, test: Examples | NDArray[np.bool_] | None, wishes: Wishes, seed: int) -> Parts:
    """`test` is the test part itself, a mask of the input's rows, or None to draw a fifth."""
    dropped = examples.dropped + (test.dropped if isinstance(test, Examples) else 0)
    if isinstance(test, np.ndarray):
        examples, test = _by_mask(examples, test[examples.row])
    given, repeats = test is not None, 0 if examples.content is None else len(examples) - len(set(examples.content))
    classes, task = _task_of(examples, wishes)
    binary, groups = task.kind == "binary", _groups(examples)
    needed = (FOLDS if binary else 1) if given else _FEWEST_FOR_BOTH if binary else _TEST_IS_ONE_IN
    _require_enough(class_places(examples, task), groups, task, needed)
    if test is None:
        examples, test = _by_mask(examples, _a_fifth(class_places(examples, task), groups, task, seed))
    notes = _check_given(examples, test, classes) if given else ()
    folds = None
    if binary:
        places = class_places(examples, task)
        folds = _deal(places, _groups(examples), FOLDS, seed)
        if any(len(np.unique(places[folds != fold])) < 2 for fold in range(FOLDS)):
            raise InputError(say.CLUSTERS_TOO_UNEVEN())
    return Parts(examples, test, classes, task, folds, given, repeats, dropped, notes)


def class_places(examples: Examples, task: Task) -> Positions:
    """Each row's position among the task's classes. A label that is not among them is one of the rest."""
    places = {task.positive: 1} if task.rest else {label: place for place, label in enumerate(task.classes)}
    return np.array([places.get(value, 0) for value in examples.truth.values], np.intp)[examples.truth.codes]


def _by_mask(examples: Examples, tested: NDArray[np.bool_]) -> tuple[Examples, Examples]:
    if tested.all() or not tested.any():
        raise InputError(say.EMPTY_PART())
    return examples.take(np.flatnonzero(~tested)), examples.take(np.flatnonzero(tested))


def _task_of(examples: Examples, wishes: Wishes) -> tuple[tuple[Label, ...], Task]:
    def find(role: str, labels: Any) -> Message:
        return about_inputs.SOME_ROWS()

    seen = used_values(examples.truth)
    require_few_enough(len(seen), len(examples), "truth")
    classes = known_classes(Seen(seen, (), "truth", "pred"), wishes.classes, find)
    if len(seen) < 2:
        raise InputError(say.ONE_CLASS(label=listed(seen)))
    return classes, single_label_task(classes, wishes, lone_score=len(classes) == 2)


def _groups(examples: Examples) -> Positions:
    """Number the sets of rows that a cluster or the same content ties together, directly or through other rows."""
    size = len(examples)
    content = None
    if examples.content is not None:
        # The prefix keeps an empty message from reading as a missing key.
        content = read_keys([f"_{key}" for key in examples.content], "content")
    ties = [column.codes for column in (examples.cluster, content) if column is not None]
    if not ties:
        return np.arange(size)
    firsts = []
    for codes in ties:
        _, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
        firsts.append(first[inverse])
    edges = (np.tile(np.arange(size), len(ties)), np.concatenate(firsts))
    return connected_components(coo_array((np.ones(len(edges[0])), edges), shape=(size, size)), directed=False)[1]


def _require_enough(places: Positions, groups: Positions, task: Task, needed: int) -> None:
    size = len(task.classes)
    rows = np.bincount(places, minlength=size)
    units = np.bincount(np.unique(groups.astype(np.int64) * size + places) % size, minlength=size)
    if (short := np.flatnonzero(units < needed)).size:
        fewest = short[units[short].argmin()]
        text = say.CLASS_TOO_SMALL if rows[fewest] < needed else say.CLASS_IN_FEW_CLUSTERS
        facts = {"rows": int(rows[fewest]), "clusters": int(units[fewest]), "needed": needed}
        problem = text(label=listed([task.classes[fewest]]), **facts)
        others = [task.classes[place] for place in short if place != fewest]
        raise InputError(say.OTHERS_TOO(problem=problem, labels=listed(others, 5)) if others else problem)


def _deal(places: Positions, groups: Positions, folds: int, seed: int) -> Positions:
    """Each row's fold, with the classes spread evenly and each group in one fold."""
    count, seed = int(groups.max()) + 1, seed % 2**32
    if count < folds:
        raise InputError(say.CLUSTERS_TOO_UNEVEN())
    if count < len(groups) and count <= _MANY_GROUPS:
        owner, dealt = np.arange(len(groups)), np.empty(len(groups), np.intp)
        splits = StratifiedGroupKFold(folds, shuffle=True, random_state=seed).split(places, places, groups)
    else:
        # Among many groups, sizes even out by chance, and weighing each group against each fold would take long.
        # So whole groups are dealt, each standing for the rarest class that it holds.
        rarity = np.bincount(places).argsort(kind="stable").argsort()[places]
        strata = np.full(count, rarity.max())
        np.minimum.at(strata, groups, rarity)
        owner, dealt = groups, np.empty(count, np.intp)
        splits = StratifiedKFold(folds, shuffle=True, random_state=seed).split(strata, strata)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # The callers check what they need.
        for fold, (_, held) in enumerate(splits):
            dealt[held] = fold
    return dealt[owner]


def _a_fifth(places: Positions, groups: Positions, task: Task, seed: int) -> NDArray[np.bool_]:
    """Of the folds that leave every class on both sides, the one nearest to a fifth of the rows."""
    cells = np.zeros((_TEST_IS_ONE_IN, len(task.classes)), np.intp)
    dealt = _deal(places, groups, _TEST_IS_ONE_IN, seed)
    np.add.at(cells, (dealt, places), 1)
    usable = np.flatnonzero(((cells > 0) & (cells < cells.sum(axis=0))).all(axis=1))
    if not usable.size:
        raise InputError(say.CLUSTERS_TOO_UNEVEN())
    return dealt == usable[np.abs(cells[usable].sum(axis=1) - len(places) / _TEST_IS_ONE_IN).argmin()]


def _check_given(training: Examples, test: Examples, classes: tuple[Label, ...]) -> tuple[Note, ...]:
    if strays := sorted_labels(set(used_values(test.truth)) - set(classes)):
        rows = len(rows_holding(test.truth, set(strays)))
        raise InputError(say.TEST_HAS_NEW_CLASS(labels=listed(strays), rows=rows, classes=listed(classes)))
    if training.cluster is not None and test.cluster is not None:
        if both := sorted_labels(set(used_values(training.cluster)) & set(used_values(test.cluster))):
            raise InputError(say.CLUSTERS_ON_BOTH_SIDES(count=len(both), clusters=listed(both, 3)))
    elif training.cluster is not test.cluster:
        raise InputError(say.CLUSTERS_OF_BOTH_PARTS())
    if training.content is None or test.content is None:
        return ()
    known = set(training.content)
    seen = sum(key in known for key in test.content)
    return (Note("test-rows-seen", say.TEST_ROWS_SEEN(count=seen)),) if seen else ()
