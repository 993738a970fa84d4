"""One input as bytes that can be read again: unpacked on the fly, or copied aside if it is a pipe."""

from __future__ import annotations

import bz2
import gzip
import lzma
import os
import re
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, Literal

from fourfold.messages import files as say
from fourfold.messages.text import InputError, Message

Format = Literal["parquet", "arrow", "arrow-stream", "workbook", "text"]

_PACKERS: dict[bytes, Callable[[Path], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9]1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_ZIP = b"PK\x03\x04"
_WORKBOOK_MEMBERS = {"[Content_Types].xml", "content.xml"}
_FORMATS: dict[bytes, Format] = {
    rb"PAR1[\x00-\x1f]": "parquet",
    rb"ARROW1\0": "arrow",
    rb"\xff\xff\xff\xff": "arrow-stream",
    _ZIP: "workbook",
    rb"\xd0\xcf\x11\xe0": "workbook",
}
_OTHER_FORMATS = {
    rb"\x28\xb5\x2f\xfd": "Zstandard",
    rb"\x93NUMPY": "NumPy",
    rb"\x80[\x02-\x05]": "pickle",
    rb"%PDF-": "PDF",
    rb"SQLite format": "SQLite",
    rb"(?i)\s*<(!doctype|html|table|\?xml)": "HTML/XML",
    rb"(?s).{257}ustar(  )?\0": "tar",
    rb"version https://git-lfs": "Git LFS pointer",
}


@dataclass(frozen=True)
class Source:
    """A file on disk, with the name that messages call it by."""

    path: Path
    name: Message
    suffixes: tuple[str, ...] = ()
    unpack: Callable[[Path], Any] | None = None

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The unpacked bytes. A failure to read them is an `InputError`."""
        try:
            with self.unpack(self.path) if self.unpack else self.path.open("rb") as stream:
                yield stream
        except (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
            if isinstance(error, OSError) and error.strerror:
                raise InputError(say.CANNOT_OPEN(file=self.name, cause=error.strerror)) from None
            raise self.damaged(error) from None

    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(512)

    def damaged(self, error: BaseException) -> InputError:
        return InputError(say.DAMAGED(file=self.name, cause=str(error).partition("\n")[0][:120] or say.NO_END_MARK))


def open_source(path: Path | None, name: Message, cleanup: ExitStack) -> tuple[Source, Format]:
    """Find out from its first bytes how a file, or standard input for None, is packed and what it holds."""
    if path is None:
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError(say.NOTHING_PIPED())
        source = Source(_copy_aside(sys.stdin.buffer, cleanup), name)
    else:
        source = Source(path.absolute(), name, tuple(suffix.lower() for suffix in path.suffixes))
        if not path.is_file():
            source = _spooled(source, cleanup)
    source = replace(source, unpack=_unpacker(source))
    head = source.head()
    for magic, other in _OTHER_FORMATS.items():
        if re.match(magic, head):
            raise InputError(say.OTHER_FORMAT(file=name, format=other))
    for magic, format_ in _FORMATS.items():
        if re.match(magic, head):
            return _spooled(source, cleanup) if source.unpack else source, format_
    return source, "text"


def _unpacker(source: Source) -> Callable[[Path], Any] | None:
    head = source.head()
    if not head.startswith(_ZIP):
        return next((unpack for magic, unpack in _PACKERS.items() if re.match(magic, head)), None)
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        members = [name for name in archive.namelist() if not name.endswith("/") and not name.startswith("__MACOSX/")]
    if _WORKBOOK_MEMBERS.intersection(members):
        return None
    if len(members) != 1:
        raise InputError(say.ARCHIVE(file=source.name, count=len(members)))

    def open_member(path: Path) -> IO[bytes]:
        with zipfile.ZipFile(path) as archive:
            try:
                return archive.open(members[0])
            except RuntimeError:  # It has a password, or is packed in a way that Python lacks.
                raise InputError(say.ARCHIVE(file=source.name, count=1)) from None

    return open_member


def _spooled(source: Source, cleanup: ExitStack) -> Source:
    with source.open() as stream:
        return replace(source, path=_copy_aside(stream, cleanup), unpack=None)


def _copy_aside(stream: IO[bytes], cleanup: ExitStack) -> Path:
    handle, name = tempfile.mkstemp(prefix="fourfold-")
    cleanup.callback(Path(name).unlink, missing_ok=True)
    with os.fdopen(handle, "wb") as copy:
        shutil.copyfileobj(stream, copy)
    return Path(name)
