"""How every subcommand prints its result, and its refusals."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

import typer

from fourfold.messages import InputError, Language, Voice
from fourfold.messages import command as say
from fourfold.results.requirement import Gate

BAD_INPUT = 2
_STATUS = {"pass": 0, "fail": 1, "inconclusive": 3}


class Result(Protocol):
    def to_dict(self, voice: Voice) -> dict[str, Any]: ...

    def terminal(self, voice: Voice) -> Any: ...


@contextmanager
def refusing(lang: Language) -> Iterator[Voice]:
    """Run a subcommand's body. A refusal becomes one message on standard error, and exit status 2."""
    voice = Voice(lang, command=True)
    try:
        yield voice
    except InputError as error:
        print(voice(say.ERROR(problem=error.message)), file=sys.stderr)
        raise typer.Exit(BAD_INPUT) from None


def check_outputs(reports: Sequence[Path] | None, inputs: Sequence[Any], *others: Path | None) -> None:
    """Refuse a file that could not be written before the work is done, not after. `others` may have any extension."""
    if not reports and not any(others):
        return
    from fourfold.api.saving import check_target
    from fourfold.views.files import writable

    for path in reports or ():
        check_target(path, inputs)
    targets = [writable(path, inputs) for path in (*(reports or ()), *others) if path is not None]
    if twice := [target for target in targets if targets.count(target) > 1]:
        raise InputError(say.WRITTEN_TWICE(path=twice[0].name))


def deliver(result: Result, voice: Voice, as_json: bool, outputs: Sequence[Path] | None) -> None:
    """Print the result, then write the files, so that a file that cannot be written loses nothing."""
    if as_json:
        print(json.dumps(result.to_dict(voice), allow_nan=False))
    else:
        from fourfold.views.console import show

        show(result.terminal(voice))
    for path in outputs or ():
        write(result, path, voice)


def write(result: object, path: Path, voice: Voice) -> None:
    from fourfold.api.saving import save

    save(result, path, voice)
    tell_written(path, voice)


def tell_written(path: Path, voice: Voice) -> None:
    print(voice(say.WROTE(path=str(path))), file=sys.stderr)


def exit_by(gate: Gate | None) -> None:
    """End with the exit status of the requirements' verdict, if there were any."""
    if gate is not None:
        raise typer.Exit(_STATUS[gate.verdict])
