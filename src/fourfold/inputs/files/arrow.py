"""Just enough of Arrow's framing to hand Polars a piece at a time, as it reads a stream only whole."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import IO, NamedTuple

from fourfold.inputs.files import limits

_MESSAGE_MARK = b"\xff\xff\xff\xff"
_END_MARK = _MESSAGE_MARK + bytes(4)
_DICTIONARY, _RECORD_BATCH = 2, 3


class _Table(NamedTuple):
    """A FlatBuffers table, whose fields are found by their place in Arrow's schema files."""

    data: bytes
    start: int

    @classmethod
    def root(cls, data: bytes) -> _Table:
        return cls(data, int.from_bytes(data[:4], "little"))

    def number(self, field: int, size: int) -> int:
        at = self._find(field)
        return self.read(at, size) if at else 0

    def follow(self, field: int) -> _Table:
        at = self._find(field)
        return _Table(self.data, at + self.read(at, 4) if at else len(self.data))

    def read(self, at: int, size: int) -> int:
        return int.from_bytes(self.data[at : at + size], "little", signed=size >= 4)

    def _find(self, field: int) -> int:
        fields = self.start - self.read(self.start, 4)
        offset = self.read(fields + 4 + 2 * field, 2) if 4 + 2 * field < self.read(fields, 2) else 0
        return offset and self.start + offset


class _Message(NamedTuple):
    start: int
    size: int
    kind: int
    header: _Table


def file_batches(file: IO[bytes]) -> int:
    """How many record batches the footer of an Arrow file lists."""
    file.seek(-10, io.SEEK_END)
    size = int.from_bytes(file.read(4), "little")
    file.seek(-10 - size, io.SEEK_END)
    batches = _Table.root(file.read(size)).follow(3)
    return batches.read(batches.start, 4)


def stream_rows(file: IO[bytes]) -> int:
    """The rows in an Arrow stream. `EOFError` if it is cut off."""
    return sum(message.header.number(0, 8) for message in _messages(file) if message.kind == _RECORD_BATCH)


def stream_pieces(file: IO[bytes]) -> Iterator[bytes]:
    """Short streams that together hold the rows of a long one. The first has the schema alone."""
    schema = b""
    dictionaries: dict[int, bytes] = {}
    held = bytearray()
    for message in _messages(file):
        file.seek(message.start)
        data = file.read(message.size)
        if not schema:
            schema = data
            yield schema + _END_MARK
            continue
        if not held:
            held += b"".join([schema, *dictionaries.values()])
        held += data
        if message.kind == _DICTIONARY:
            key, is_delta = message.header.number(0, 8), message.header.number(2, 1)
            dictionaries[key] = dictionaries.get(key, b"") + data if is_delta else data
        elif len(held) > limits.BLOCK_BYTES:
            yield b"".join([held, _END_MARK])
            held.clear()
    if held:
        yield b"".join([held, _END_MARK])


def _messages(file: IO[bytes]) -> Iterator[_Message]:
    start, end = 0, file.seek(0, io.SEEK_END)
    while True:
        file.seek(start)
        prefix = file.read(8)
        if prefix == _END_MARK:
            return
        length = int.from_bytes(prefix[4:], "little")
        if not prefix.startswith(_MESSAGE_MARK) or start + 8 + length > end:
            raise EOFError
        message = _Table.root(file.read(length))
        size = 8 + length + abs(message.number(3, 8))
        if start + size > end:
            raise EOFError
        yield _Message(start, size, message.number(1, 1), message.follow(2))
        start += size
