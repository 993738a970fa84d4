"""Work out the classes, and which is positive, from the labels that occur. Nothing here is guessed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from fourfold.inputs import limits
from fourfold.inputs.coded import Label
from fourfold.messages import InputError, Message, listed
from fourfold.messages import inputs as say
from fourfold.results.report import Kind, Note, Task

# Given a role and some labels: how many rows hold them, and where the first is.
Find = Callable[[str, Collection[Label]], Message]
_MISSING_WORDS = ("na", "n/a", "nan", "null", "<na>")


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the caller said about the task."""

    positive: Label | None = None
    classes: tuple[Label, ...] | None = None
    kind: Kind | None = None
    prevalence: float | None = None


@dataclass(frozen=True, slots=True)
class Seen:
    """The labels that occur on each side, and how errors refer to each side."""

    truth: Sequence[Label]
    pred: Sequence[Label]
    truth_name: str
    pred_name: str


def sorted_labels(labels: Collection[Label]) -> tuple[Label, ...]:
    """Distinct labels in order. True and False stay as they are only when no plain number is among them."""
    if not all(isinstance(label, bool) for label in labels):
        labels = [int(label) if isinstance(label, bool) else label for label in labels]
    return tuple(sorted(set(labels), key=lambda label: (isinstance(label, str), label)))


def known_classes(seen: Seen, declared: tuple[Label, ...] | None, find: Find) -> tuple[Label, ...]:
    """All classes in order: those declared, or else those that occur."""
    _require_one_type(seen)
    if declared is not None:
        if repeated := [label for label, times in Counter(declared).items() if times > 1]:
            raise InputError(say.REPEATED_CLASSES(labels=listed(repeated)))
        for role, name, labels in (("truth", seen.truth_name, seen.truth), ("pred", seen.pred_name, seen.pred)):
            if strays := sorted_labels(set(labels) - set(declared)):
                raise InputError(
                    say.OUTSIDE_CLASSES(
                        name=name, labels=listed(strays), classes=listed(declared), rows=find(role, strays)
                    )
                )
        return declared
    classes = sorted_labels([*seen.truth, *seen.pred])
    if seen.pred and len(classes) > 2 and len(classes) == len(seen.truth) + len(seen.pred):
        raise InputError(say.NO_SHARED_LABEL(**_sides(seen)))
    return classes


def require_few_enough(labels: int, rows: float, name: str) -> None:
    if labels >= limits.ID_SHARE * rows >= limits.ID_SHARE * limits.ID_ROWS:
        raise InputError(say.LOOKS_LIKE_IDS(name=name, labels=labels, rows=int(rows)))
    if labels > limits.CLASSES:
        raise InputError(say.TOO_MANY_CLASSES(name=name, limit=limits.CLASSES))


def _sides(seen: Seen) -> dict[str, object]:
    return {
        "truth": seen.truth_name,
        "pred": seen.pred_name,
        "true_labels": listed(sorted_labels(seen.truth), 5),
        "predicted_labels": listed(sorted_labels(seen.pred), 5),
    }


def _require_one_type(seen: Seen) -> None:
    kinds: list[bool] = []
    for name, labels in ((seen.truth_name, seen.truth), (seen.pred_name, seen.pred)):
        examples = {isinstance(label, str): label for label in reversed(labels)}
        if len(examples) > 1:
            raise InputError(say.TEXT_AND_NUMBERS(name=name, text=listed([examples[True]]), number=examples[False]))
        kinds += examples
    if len(set(kinds)) > 1:
        raise InputError(say.TEXT_AGAINST_NUMBERS(**_sides(seen)))


def single_label_task(classes: tuple[Label, ...], wishes: Wishes, *, lone_score: bool) -> Task:
    """Binary where a positive class is named or goes without saying, and otherwise multi-class."""
    positive, ordered = wishes.positive, wishes.classes is not None or not isinstance(classes[0], str)
    if wishes.kind == "multiclass":
        if positive is not None or lone_score:
            raise InputError(say.MULTICLASS_CONFLICT())
        return Task("multiclass", classes, ordered=ordered or len(classes) < 3)
    if wishes.kind == "binary" and len(classes) > 2:
        raise InputError(say.THIRD_CLASS(count=len(classes), classes=listed(classes)))
    if (pair := _usual_pair(classes)) is not None and positive in (None, *pair):
        classes = classes if len(classes) == 2 else pair
        return Task("binary", classes, classes.index(1 if positive is None else positive))
    if positive is None:
        if lone_score or wishes.kind == "binary":
            text = say.WHICH_POSITIVE if len(classes) <= 2 else say.ONE_SCORE_MANY_CLASSES
            raise InputError(text(classes=listed(classes)))
        return Task("multiclass", classes, ordered=ordered or len(classes) < 3)
    if positive not in classes:
        if len(classes) > 1 or wishes.classes or isinstance(positive, str) != isinstance(classes[0], str):
            raise InputError(say.POSITIVE_NOT_FOUND(positive=listed([positive]), classes=listed(classes)))
        classes = (classes[0], positive)
    if len(classes) <= 2:
        classes = classes if len(classes) == 2 else (f"not {positive}", *classes)
        return Task("binary", classes, classes.index(positive))
    if wishes.classes is None:
        _require_plain_rest(classes, positive)
    others = tuple(label for label in classes if label != positive)
    return Task("binary", (f"not {positive}", classes[classes.index(positive)]), 1, rest=others)


def _require_plain_rest(classes: tuple[Label, ...], positive: Label) -> None:
    """Once pooled as negatives, a missing value or another spelling of the positive class could not be seen."""
    doubtful = {*_MISSING_WORDS, _bare(positive)}
    if found := [label for label in classes if label != positive and _bare(label) in doubtful]:
        raise InputError(say.DOUBTFUL_REST(labels=listed(found), positive=listed([positive])))


def _bare(label: Label) -> str:
    return str(label).strip().removesuffix(".").casefold()


def _usual_pair(classes: tuple[Label, ...]) -> tuple[Label, ...] | None:
    if len(classes) > 2:
        return None
    if all(isinstance(label, bool) for label in classes):
        return (False, True)
    return next((pair for pair in ((0, 1), (-1, 1)) if set(classes) <= set(pair)), None)


def shift_notes(seen: Seen) -> tuple[Note, ...]:
    """Truth counted from 1 against predictions counted from 0, or the reverse."""
    truth, pred = set(seen.truth), set(seen.pred)
    if len(truth) < 2 or not pred or any(isinstance(label, str) for label in truth | pred):
        return ()
    for high, low in ((truth, pred), (pred, truth)):
        from_one = 0 in low and 0 not in high and max(high) == max(low) + 1  # type: ignore[operator]
        if from_one or (high, low) == ({0, 1}, {-1, 1}):
            return (Note("labels-shifted", say.LABELS_SHIFTED(**_sides(seen))),)
    return ()
