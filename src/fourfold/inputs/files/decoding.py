"""A text file in any encoding, as blocks of whole lines in UTF-8."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from fourfold.inputs.files import limits
from fourfold.inputs.files.source import Source
from fourfold.messages import files as say
from fourfold.messages.text import InputError, Message

_HEAD_BYTES = 1 << 17


@contextmanager
def naming_encoding(encoding: str | None) -> Iterator[None]:
    """Add an encoding other than UTF-8 to errors, as a wrong guess may be their cause."""
    try:
        yield
    except InputError as error:
        if encoding:
            raise InputError(say.READ_AS(error=error.message, encoding=encoding)) from None
        raise


class TextFile:
    """Opening one reads it through, since a byte that is not UTF-8 may come anywhere."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        self.source = source
        self.size = 0
        self._codec = codecs.lookup(encoding or self._find_encoding()).name.removesuffix("-sig")
        self.encoding = None if self._codec == "utf-8" else self._codec.upper()
        if encoding or self.encoding:
            self.size = sum(map(len, self._recoded(limits.BLOCK_BYTES)))
        start = next(self._recoded(_HEAD_BYTES), b"")
        self._old_mac_lines = start.count(b"\r") > 2 * start.count(b"\n")
        self._marked = start.startswith(codecs.BOM_UTF8)
        self.start = start.removeprefix(codecs.BOM_UTF8)
        if b"\0" in start[:8] or start.count(b"\0") > len(start) / 4:
            raise InputError(say.NOT_TEXT(file=source.name))

    def line(self, number: int) -> Message:
        return say.LINE(line=number, file=self.source.name)

    def head(self, lines: int = 40) -> tuple[bytes, bool]:
        """The first whole lines, at least this many if they are not huge, and whether they are the whole file."""
        head = b""
        for block, last in self.blocks(_HEAD_BYTES):
            head += block
            if last or head.count(b"\n") >= lines or len(head) > limits.BLOCK_BYTES:
                return head, last
        return head, True

    def blocks(self, size: int | None = None) -> Iterator[tuple[bytes, bool]]:
        """Blocks that end with a line break, each with whether it is the last."""
        pieces = self.pieces(size)
        held: list[bytes | memoryview] = []
        following, count = next(pieces, None), 0
        while (piece := following) is not None:
            following = next(pieces, None)
            first_end = piece.find(b"\n")
            if sum(map(len, held)) + (len(piece) if first_end < 0 else first_end) > limits.LINE_BYTES:
                line = 1 + sum(before.count(b"\n") for before in islice(self.pieces(size), count))
                raise InputError(say.LINE_TOO_LONG(place=self.line(line), limit=limits.LINE_BYTES))
            count += 1
            if following is None:
                yield b"".join([*held, piece, b"" if piece.endswith(b"\n") else b"\n"]), True
            elif first_end < 0:
                held.append(piece)
            else:
                end = piece.rfind(b"\n") + 1
                yield b"".join([*held, memoryview(piece)[:end]]), False
                held = [piece[end:]]

    def pieces(self, size: int | None = None) -> Iterator[bytes]:
        """The text cut anywhere, without its byte order mark."""
        size = size or limits.BLOCK_BYTES
        after_return = False
        for index, piece in enumerate(self._recoded(size) if self.encoding else self._raw(size)):
            if index == 0 and self._marked:
                piece = piece.removeprefix(codecs.BOM_UTF8)
            if self._old_mac_lines:
                whole = piece.removeprefix(b"\n") if after_return else piece
                after_return = piece.endswith(b"\r")
                piece = whole.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            yield piece

    def _raw(self, size: int) -> Iterator[bytes]:
        with self.source.open() as stream:
            while piece := stream.read(size):
                yield piece

    def _recoded(self, size: int, errors: str = "strict") -> Iterator[bytes]:
        try:
            for text in codecs.iterdecode(self._raw(size), self._codec, errors):
                yield text.encode()
        except UnicodeError:
            place = self.line(self._first_bad_line() if errors == "strict" else 1)
            raise InputError(say.UNDECODABLE(place=place, encoding=self._codec.upper())) from None

    def _first_bad_line(self) -> int:
        line = 1
        for piece in self._recoded(limits.BLOCK_BYTES, "replace"):
            before, bad, _ = piece.partition("\ufffd".encode())
            line += before.count(b"\n")
            if bad:
                break
        return line

    def _find_encoding(self) -> str:
        decoder = codecs.getincrementaldecoder("utf-8")()
        try:
            for piece in self._raw(1 << 20):
                if not piece.isascii() or decoder.getstate()[0]:
                    decoder.decode(piece)
                self.size += len(piece)
            decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            return self._guess_encoding()
        return "utf-8"

    def _guess_encoding(self) -> str:
        from bs4.dammit import EncodingDetector, UnicodeDammit

        if marked := EncodingDetector.strip_byte_order_mark(self.source.head())[1]:
            return marked
        with self.source.open() as stream:
            stream.seek(max(self.size - (1 << 20), 0))
            if self.size > 1 << 20:
                stream.readline(1 << 20)
            sample = stream.read(4 << 20) + stream.readline(limits.LINE_BYTES)
        found = UnicodeDammit(sample, user_encodings=["utf-8", "cp949", "cp932", "cp1252"])
        return found.original_encoding or "utf-8"
