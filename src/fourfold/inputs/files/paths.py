"""From what a user typed to the files that it names."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Sequence
from pathlib import Path

from fourfold.messages import files as say
from fourfold.messages.text import InputError

# Spark's marker of a finished job, and Excel's lock on an open workbook.
_NOT_DATA = ("_SUCCESS", "~$")


def find_paths(names: Sequence[str]) -> tuple[Path, ...]:
    """The local files that these names and patterns stand for, each once."""
    if not names:
        raise InputError(say.NO_PATHS())
    found: dict[str, Path] = {}
    for name in names:
        for path in _expand(name):
            if found.setdefault(os.path.realpath(path), path) is not path:
                raise InputError(say.GIVEN_TWICE(path=str(path)))
    return tuple(found.values())


def _expand(name: str) -> list[Path]:
    path = name if os.path.exists(name) else os.path.expanduser(name)
    if os.path.isdir(path):
        raise InputError(say.IS_FOLDER(path=name, pattern=os.path.join(name, "*.parquet")))
    if os.path.exists(path):
        return [Path(path)]
    if re.match(r"[A-Za-z][A-Za-z0-9+]+://", name):
        raise InputError(say.IS_URL(path=name))
    if glob.escape(path) == path or "\0" in path:
        raise InputError(say.NOT_FOUND(path=name))
    # Brackets, too, are part of a name before they are a pattern.
    matches = glob.glob(path.replace("[", "[[]"), recursive=True) or glob.glob(path, recursive=True)
    files = [Path(match) for match in sorted(set(matches), key=_natural_order) if os.path.isfile(match)]
    files = [file for file in files if not file.name.startswith(_NOT_DATA)]
    if not files:
        raise InputError(say.NO_MATCH(path=name))
    return files


def _natural_order(name: str) -> tuple[str, str]:
    """Puts part-2 before part-10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name), name
