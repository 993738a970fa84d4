"""Say how a report can be made again, without giving away the folders of whoever made it."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fourfold.inference.spread import Settings
from fourfold.inputs.classes import sorted_labels
from fourfold.messages import Message, Voice
from fourfold.messages import page as say
from fourfold.messages.evaluation import TYPED_MATRIX
from fourfold.results.report import Reading
from fourfold.thresholds.choice import Request
from fourfold.thresholds.goals import Cost, Goal
from fourfold.views.page.report import Recipe

if TYPE_CHECKING:
    from fourfold.api.evaluation import Evaluation

_LONGEST_LIST = 20
_LONGEST_COMMAND = 4000


def without_folders(reading: Reading) -> Reading:
    """The same reading, with no absolute path in the words for its source."""
    folder = _shared_folder(reading.paths)

    def cleaned(value: Any) -> Any:
        if isinstance(value, Message):
            return replace(value, values={name: cleaned(part) for name, part in value.values.items()})
        return _local(value, folder) if isinstance(value, str) else value

    return replace(reading, source=cleaned(reading.source))


def _shared_folder(paths: Sequence[Path]) -> Path | None:
    """The folder that holds all the files, unless paths from there would still spell out a home folder."""
    folders = [Path(os.path.abspath(path)).parent for path in paths]
    if len({folder.anchor for folder in folders}) != 1:
        return None
    shared = Path(os.path.commonpath(folders))
    return None if shared in Path(os.path.expanduser("~")).parents else shared


def _local(text: str, folder: Path | None) -> str:
    """An absolute path as seen from `folder`, or just its name. Other text, such as the label /m/01g317, stays."""
    path = Path(text)
    if not path.is_absolute() or len(path.parts) < 2 or not os.path.isdir(Path(*path.parts[:2])):
        return text
    return path.relative_to(folder).as_posix() if folder and path.is_relative_to(folder) else path.name


def typed_command(paths: Sequence[Path]) -> Recipe:
    """The running command as it was typed, which read `paths`."""
    folder = _shared_folder(paths)

    def cleaned(word: str) -> str:
        flag = "".join(word.partition("=")[:2]) if word.startswith("--") else word[:2] if word.startswith("-") else ""
        return flag + _local(word.removeprefix(flag), folder)

    command = shlex.join(["fourfold", *map(cleaned, sys.argv[1:])])
    if len(command) > _LONGEST_COMMAND:
        # A shell may have expanded a pattern into thousands of files, with the options after them.
        command = f"{command[: _LONGEST_COMMAND // 2]} … {command[-_LONGEST_COMMAND // 2 :]}"
    return Recipe(say.RUN_COMMAND, [command])


def recipe_for(ev: Evaluation, voice: Voice) -> Recipe:
    """The command that is running, or else the Python call that gives the same evaluation."""
    if voice.command:
        return typed_command(ev.reading.paths)
    typed = ev.reading.source is not None and ev.reading.source.text == TYPED_MATRIX
    arguments = [*(_matrix(ev) if typed else _rows(ev)), *_options(ev, voice)]
    call = f"ev = ff.{'from_matrix' if typed else 'evaluate'}("
    one_line = f"{call}{', '.join(arguments)})"
    lines = [one_line] if len(one_line) <= 100 else [call, *(f"    {argument}," for argument in arguments), ")"]
    sentence = say.RUN_WITH_FILES if ev.reading.paths else say.RUN_WITH_ROWS
    return Recipe(sentence, ["import fourfold as ff", "", *lines, 'ev.save("report.html")'])


def _listing(values: Sequence[Any], stand_in: str) -> str:
    return repr(list(values)) if len(values) <= _LONGEST_LIST else stand_in


def _column(names: Sequence[str], stand_in: str) -> str:
    """A role's column names, or a variable to stand for values that were given as they are."""
    return repr(names[0]) if len(names) == 1 else _listing(names, stand_in) if names else stand_in


def _matrix(ev: Evaluation) -> Iterator[str]:
    # With a prevalence or one class against the rest, the reported matrix is not the typed one.
    as_typed = ev.reading.prevalence is None and not ev.findings.task.rest and len(ev.classes) <= _LONGEST_LIST
    yield repr(ev.confusion.to_numpy().tolist()) if as_typed and ev.confusion else "matrix"
    yield f"classes={_listing(ev.classes, 'classes') if not ev.findings.task.rest else 'classes'}"


def _rows(ev: Evaluation) -> Iterator[str]:
    reading = ev.reading
    from_table = bool(reading.paths) or all(reading.columns.values())
    roles: dict[str, list[str]] = {}
    for role, names in reading.columns.items():
        roles.setdefault(role.partition(":")[0], []).extend(names if from_table else ())
    for role, columns in roles.items():
        if not role.startswith("cost_"):
            yield f"{role}={_column(columns, role)}"
    if reading.paths:
        folder = _shared_folder(reading.paths)
        yield f"data={_column([_local(os.path.abspath(path), folder) for path in reading.paths], 'paths')}"
    elif from_table:
        yield "data=data"
    if (choice := ev.findings.choice) is not None and not choice.default:
        yield f"threshold={_request(choice.request, roles)}"
    if reading.dropped or reading.blank:
        yield f"missing={'wrong' if reading.blank else 'drop'!r}"
    if ev.task == "multilabel" or (ev.task == "multiclass" and len(ev.classes) <= 2):
        yield f"task={ev.task!r}"
    # Classes were named if they are out of order, or if one has no row.
    unseen = ev.task != "multilabel" and not (ev.per_class["rows"] + ev.per_class["fp"]).all()
    if not ev.findings.task.rest and (unseen or list(ev.classes) != list(sorted_labels(ev.classes))):
        yield f"classes={_listing(ev.classes, 'classes')}"


def _request(request: Request, roles: dict[str, list[str]]) -> str:
    if isinstance(request, Cost):
        fp, fn = (
            _column(roles.get(role, ()), role) if role in request.per_row else repr(float(cost))
            for role, cost in (("cost_fp", request.fp), ("cost_fn", request.fn))
        )
        return f"ff.Cost(fp={fp}, fn={fn})"
    if isinstance(request, Goal):
        return repr(request.text) if request == Goal(request.text) else f"ff.{request!r}"
    if isinstance(request, tuple):
        return _listing(request, "thresholds").replace("inf", "float('inf')")
    return repr(request if abs(request) < float("inf") else str(request))


def _options(ev: Evaluation, voice: Voice) -> Iterator[str]:
    """Those that differ from the defaults."""
    options, usual = ev.findings.options, Settings()
    settings = {name: getattr(options.settings, name) for name in ("intervals", "level", "seed")}
    given = {
        "positive": ev.positive,
        "prevalence": ev.reading.prevalence,
        "metrics": list(dict.fromkeys(options.metrics)) or None,
        **{name: value for name, value in settings.items() if value != getattr(usual, name)},
        "require": None if ev.gate is None else [one.require for one in ev.gate],
        "inconclusive": None if ev.gate is None else ev.gate.inconclusive,
        "lang": None if voice.lang == "en" else voice.lang,
    }
    return (f"{name}={value!r}" for name, value in given.items() if value is not None)
