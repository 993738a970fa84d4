"""Choosing the reader for a file, by what it holds and not by its name."""

from __future__ import annotations

import re
from contextlib import ExitStack
from pathlib import Path

from fourfold.inputs.files.columnar import Columnar
from fourfold.inputs.files.decoding import TextFile, naming_encoding
from fourfold.inputs.files.delimited import Delimited
from fourfold.inputs.files.json_document import JsonDocument
from fourfold.inputs.files.json_lines import JsonLines
from fourfold.inputs.files.json_rows import REMARK
from fourfold.inputs.files.options import FileOptions
from fourfold.inputs.files.part import Part
from fourfold.inputs.files.source import open_source
from fourfold.messages import files as say
from fourfold.messages.text import InputError, Message

_REMARKS = re.compile(rf"\A(?:\s|{REMARK})*+".encode())
_JSON_START = re.compile(rb'(\[\s*\{|\{\s*["\'}]|\[\s*\]\s*\Z)')
_LINES_SUFFIXES = {".jsonl", ".ndjson"}


def open_part(path: Path | None, name: Message, options: FileOptions, cleanup: ExitStack) -> Part:
    """Open one file, or standard input for None."""
    source, format_ = open_source(path, name, cleanup)
    if format_ == "workbook":
        from fourfold.inputs.files.workbook import Workbook

        return Workbook(source, options)
    if options.sheet is not None:
        raise InputError(say.NOT_A_WORKBOOK(file=name))
    if format_ != "text":
        return Columnar(source, format_)
    file = TextFile(source, options.encoding)
    with naming_encoding(file.encoding):
        return _text_reader(file, options)


def _text_reader(file: TextFile, options: FileOptions) -> Part:
    start, suffixes = _REMARKS.sub(b"", file.start), set(file.source.suffixes)
    named_json = bool(suffixes & {".json", *_LINES_SUFFIXES})
    if options.separator or not (_JSON_START.match(start) or (named_json and start[:1] in (b"[", b"{"))):
        return Delimited(file, options)
    if start.startswith(b"{") and _has_object_per_line(file):
        return JsonLines(file)
    return JsonDocument(file)


def _has_object_per_line(file: TextFile) -> bool:
    """Whether the first line ends an object and the next starts one. A lone line goes by the file's name."""
    seen = b""
    for piece in file.pieces(1 << 16):
        seen = _REMARKS.sub(b"", seen + piece)
        first, _, rest = seen.partition(b"\n")
        if rest.strip():
            return first.rstrip(b" \t\r,").endswith(b"}") or rest.lstrip().startswith(b"{")
        seen = seen and b"{" + seen[max(len(seen.rstrip()) - 1, 0) :]
    return bool(_LINES_SUFFIXES.intersection(file.source.suffixes))
