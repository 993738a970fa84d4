"""Errors and warnings of the types that callers of `sklearn.metrics` catch and filter."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np

from fourfold.messages import InputError, Message, listed
from fourfold.messages import sklearn as say
from fourfold.messages.metrics import Words


class ArgumentError(InputError, TypeError):
    """An argument of the wrong type or value. As in scikit-learn, it is both a ValueError and a TypeError."""


class UndefinedMetricWarning(UserWarning):
    """A metric has no value for these rows. It stands in for scikit-learn's class while that is not loaded."""


def warn(message: Message, category: type[Warning] = UserWarning) -> None:
    """Warn at the line that called the drop-in."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(str(message), category, stacklevel=level)


def warn_undefined(message: Message) -> None:
    # Whoever has set a filter on scikit-learn's class has loaded it, so there is never a need to import it.
    warn(message, getattr(sys.modules.get("sklearn.exceptions"), "UndefinedMetricWarning", UndefinedMetricWarning))


def replaced(words: Words, value: float) -> Message:
    """Say that an undefined metric is given as `value`."""
    return say.UNDEFINED(metric=words.title, reason=words.undefined, value=value)


def bad_option(name: str, value: Any, allowed: Any) -> ArgumentError:
    return ArgumentError(say.BAD_OPTION(name=name, value=listed([value]), allowed=allowed))


def require_choice(name: str, value: Any, choices: Collection[str | None]) -> None:
    if not (value is None or isinstance(value, str)) or value not in choices:
        raise bad_option(name, value, listed(choices))


def require_flags(**flags: Any) -> None:
    for name, value in flags.items():
        if not isinstance(value, (bool, np.bool_)):
            raise bad_option(name, value, "True, False")


def is_between(value: Any, low: float, high: float, *, or_nan: bool = False) -> bool:
    return isinstance(value, (float, int, Real)) and (low <= float(value) <= high or (or_nan and value != value))


def require_whole(name: str, value: Any, least: int) -> None:
    if not isinstance(value, (int, Integral)) or value < least:
        raise bad_option(name, value, f"{least}, {least + 1}, {least + 2}, ...")
