"""The classification report. Programs parse it, so its words and its layout are fixed."""

from __future__ import annotations

from typing import Any

import numpy as np

from fourfold.messages import InputError
from fourfold.messages import sklearn as say
from fourfold.sklearn.alerts import require_flags, require_whole, warn
from fourfold.sklearn.averages import F1, PRECISION, RECALL, over_classes, over_samples, require_zero_division, support
from fourfold.sklearn.outcomes import Cells, chosen_labels, read_outcomes

_COLUMNS = ("precision", "recall", "f1-score", "support")
_MEASURES = (PRECISION, RECALL, F1)
_ACCURACY = "accuracy"
Line = tuple[Any, ...]


def classification_report(
    y_true: Any,
    y_pred: Any,
    *,
    labels: Any = None,
    target_names: Any = None,
    sample_weight: Any = None,
    digits: int = 2,
    output_dict: bool = False,
    zero_division: Any = "warn",
) -> Any:
    """A table of each class's precision, recall, F1 and true rows, with their averages below.

    Parameters
    ----------
    y_true, y_pred, labels, sample_weight, zero_division
        As in `precision_recall_fscore_support`.
    target_names
        What to call each class, in order.
    digits
        The decimal places in the text.
    output_dict
        True gives a dict of dicts, with nothing rounded, instead of text.
    """
    require_flags(output_dict=output_dict)
    require_whole("digits", digits, 0)
    require_zero_division(zero_division)
    outcomes = read_outcomes(y_true, y_pred, sample_weight)
    chosen = chosen_labels(outcomes, labels)
    names = _names(outcomes.classes if chosen is None else chosen, target_names, strict=chosen is None)
    counts = outcomes.per_class(chosen)
    sizes = support(counts, outcomes)
    columns = [over_classes(counts, None).value(measure, zero_division).tolist() for measure in _MEASURES]
    classes = list(zip(names, *columns, sizes.tolist(), strict=False))

    complete = isinstance(outcomes, Cells) and (chosen is None or set(chosen) >= set(outcomes.classes))
    tallies = {
        _ACCURACY if complete else "micro avg": over_classes(counts, "micro"),
        "macro avg": over_classes(counts, "macro"),
        "weighted avg": over_classes(counts, "weighted"),
    }
    if not isinstance(outcomes, Cells):
        tallies["samples avg"] = over_samples(outcomes, chosen)
    total = sizes.sum().item()
    averages = [
        (name, *(tallied.value(measure, zero_division) for measure in _MEASURES), total)
        for name, tallied in tallies.items()
    ]
    return _as_dict(classes + averages, complete) if output_dict else _as_text(classes, averages, digits)


def _names(classes: Any, target_names: Any, *, strict: bool) -> list[Any]:
    if target_names is None:
        # In one array, 1 beside 2.0 is 1.0.
        return [str(label) for label in (classes if isinstance(classes[0], str) else np.array(classes).tolist())]
    if len(target_names) != len(classes):
        message = say.NAMES_FOR_LABELS(names=len(target_names), count=len(classes))
        if strict:
            raise InputError(message)
        warn(message)
    return list(target_names)


def _as_dict(lines: list[Line], has_accuracy: bool) -> dict[Any, Any]:
    report: dict[Any, Any] = {name: dict(zip(_COLUMNS, map(float, values), strict=True)) for name, *values in lines}
    if has_accuracy:
        report[_ACCURACY] = report[_ACCURACY]["precision"]
    return report


def _as_text(classes: list[Line], averages: list[Line], digits: int) -> str:
    width = max(digits, *(len(str(line[0])) for line in classes + averages))

    def laid_out(name: Any, *cells: Any) -> str:
        return f"{name!s:>{width}} " + "".join([f" {cell:>9}" for cell in cells]) + "\n"

    def worded(line: Line, blanks: int = 0) -> str:
        return laid_out(line[0], *[""] * blanks, *[f"{value:.{digits}f}" for value in line[1 + blanks : 4]], line[4])

    below = [worded(line, 2 if line[0] == _ACCURACY else 0) for line in averages]
    return "\n".join([laid_out("", *_COLUMNS), "".join(map(worded, classes)), "".join(below)])
