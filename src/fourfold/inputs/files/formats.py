"""Choosing the reader for a file, by what it holds and not by its name."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path

from fourfold.inputs.files.columnar import Columnar
from fourfold.inputs.files.decoding import TextFile
from fourfold.inputs.files.delimited import Delimited
from fourfold.inputs.files.options import FileOptions
from fourfold.inputs.files.part import Part
from fourfold.inputs.files.source import open_source
from fourfold.messages import files as say
from fourfold.messages.text import InputError, Message


def open_part(path: Path | None, name: Message, options: FileOptions, cleanup: ExitStack) -> Part:
    """Open one file, or standard input for None."""
    source, format_ = open_source(path, name, cleanup)
    if options.sheet is not None:
        raise InputError(say.NOT_A_WORKBOOK(file=name))
    if format_ != "text":
        return Columnar(source, format_)
    file = TextFile(source, options.encoding)
    try:
        return Delimited(file, options)
    except InputError as error:
        if file.encoding:
            raise InputError(say.READ_AS(error=error.message, encoding=file.encoding)) from None
        raise
