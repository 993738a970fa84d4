"""Write a file whole, or not at all."""

from __future__ import annotations

import os
import secrets
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fourfold.messages import InputError
from fourfold.messages import writing as say

PathLike = str | os.PathLike[str]
_STANDARD_INPUT = 0


def writable(path: PathLike, inputs: Iterable[PathLike] = ()) -> Path:
    """The file that `path` leads to, through any links. It is refused if it cannot be written or is one of `inputs`."""
    name = os.fspath(path)
    try:
        target = Path(os.path.realpath(os.path.expanduser(name)))
        if not target.parent.is_dir():
            raise InputError(say.NO_FOLDER(path=name))
        found = target.stat() if os.path.lexists(target) else None
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise _cannot_write(path, error) from error
    if found is not None:
        if not stat.S_ISREG(found.st_mode):
            raise InputError(say.NOT_A_FILE(path=name))
        if any(_is_same(found, source) for source in (*inputs, _STANDARD_INPUT)):
            raise InputError(say.IS_INPUT(path=name))
        if not os.access(target, os.W_OK):
            raise InputError(say.READ_ONLY(path=name))
    if not os.access(target.parent, os.W_OK):
        raise InputError(say.READ_ONLY(path=str(target.parent)))
    return target


def _is_same(found: os.stat_result, source: PathLike | int) -> bool:
    with suppress(OSError):
        return os.path.samestat(found, os.stat(source))
    return False


def _cannot_write(path: PathLike, error: Exception) -> InputError:
    return InputError(say.CANNOT_WRITE(path=os.fspath(path), cause=getattr(error, "strerror", None) or str(error)))


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield an empty temporary file beside `path`, with its extension, and rename it to `path` on success.

    After an error or an interrupt, what was at `path` is untouched and nothing else is left. A file that is replaced
    keeps its permissions, and a link stays a link. Errors of the operating system become `InputError`.
    """
    target = writable(path)
    temporary = target.with_name(f".fourfold-{secrets.token_hex(8)}{Path(path).suffix}")
    try:
        kept = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        temporary.touch(0o666 if kept is None else 0o600, exist_ok=False)
        yield temporary
        if kept is not None:
            temporary.chmod(kept)
        temporary.replace(target)
    except OSError as error:
        raise _cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            temporary.unlink()
