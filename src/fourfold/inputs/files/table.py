"""One or several files as one table."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourfold.inputs.coded import Coded, CodedLists
from fourfold.inputs.files import limits
from fourfold.inputs.files.cells import BadCell, as_text
from fourfold.inputs.files.decoding import naming_encoding
from fourfold.inputs.files.formats import open_part
from fourfold.inputs.files.labels import LabelReader
from fourfold.inputs.files.numbers import NumberReader
from fourfold.inputs.files.options import FileOptions, Kind
from fourfold.inputs.files.part import Part, trimmed
from fourfold.inputs.files.paths import find_paths
from fourfold.messages import files as say
from fourfold.messages.text import InputError, Message, listed

Column = Coded | CodedLists | NDArray[Any]
PathName = str | os.PathLike[str]

_Batch = tuple[list[pl.Series], float]
_DEFAULTS = FileOptions()


def open_table(source: PathName | Sequence[PathName], options: FileOptions = _DEFAULTS) -> FileTable:
    """Open local files as one table.

    Parameters
    ----------
    source
        A path, a glob pattern, several of either, or ``"-"`` for standard input.
    options
        What the files leave open.
    """
    names = [os.fspath(name) for name in ([source] if isinstance(source, str | os.PathLike) else source)]
    with ExitStack() as cleanup:
        if names == ["-"]:
            paths: tuple[Path, ...] = ()
            parts = [open_part(None, say.STANDARD_INPUT(), options, cleanup)]
        else:
            paths = find_paths(names)
            distinct = len({path.name for path in paths}) == len(paths)
            shown = [say.NAMED(name=path.name if distinct else str(path)) for path in paths]
            parts = [open_part(path, name, options, cleanup) for path, name in zip(paths, shown, strict=True)]
        if len(parts) == 1:
            title = parts[0].name
        elif len(names) == 1:
            title = say.FILES_MATCHING(count=len(parts), pattern=names[0])
        else:
            title = say.SEVERAL_FILES(count=len(parts), first=parts[0].name, last=parts[-1].name)
        return FileTable(parts, paths, title, options, cleanup)


class FileTable:
    """Rows that can be read in batches, any number of times. Leaving its ``with`` block removes temporary files.

    Attributes
    ----------
    columns
        The names, trimmed and in NFC. Nested keys are dotted paths, and unnamed columns are left out.
    paths
        The input files. There are none for standard input.
    description
        What was read, and how.
    encoding
        The encoding, if it is not UTF-8.
    rows_hint
        The number of rows: an estimate for text files.
    """

    def __init__(
        self, parts: Sequence[Part], paths: tuple[Path, ...], title: Message, options: FileOptions, cleanup: ExitStack
    ) -> None:
        self._parts, self._title, self._options = parts, title, options
        self._rows: dict[int, int] = {}
        self.paths = paths
        self.columns = tuple(dict.fromkeys(name for part in parts for name in part.names if name))
        self.encoding = ", ".join(dict.fromkeys(part.encoding for part in parts if part.encoding)) or None
        self.rows_hint: int | None = sum(part.rows_hint for part in parts)
        details: list[object] = [self.encoding] if self.encoding else []
        details += [detail for detail in parts[0].details if all(detail in part.details for part in parts)]
        self.description = say.WITH_DETAILS(name=title, details=details) if details else title
        with naming_encoding(self.encoding):
            _check_same_columns(parts)
        self._cleanup = cleanup.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def batches(
        self, wanted: Sequence[tuple[str, Kind]], progress: Callable[[float], None] | None = None
    ) -> Iterator[list[Column]]:
        """Read these columns, each as its kind. A batch is a list parallel to `wanted`, and is never empty.

        ``"labels"`` gives `Coded` or `CodedLists` of trimmed text. ``"numbers"`` gives floats, with NaN for empty
        cells and two dimensions for lists. ``"text"`` gives objects that are text or None. Arrays may be read-only.
        `progress` is told the share done.
        """
        with naming_encoding(self.encoding):
            try:
                yield from self._batches(wanted, progress)
            except _BadColumn as bad:
                place = self._parts[bad.part].locate(bad.cell.row)
                raise InputError(bad.cell.text(column=bad.name, place=place, **bad.cell.values)) from None

    def is_numeric(self, name: str) -> bool:
        """Whether every cell that is not empty reads as one number."""
        with naming_encoding(self.encoding):
            try:
                return all(np.ndim(numbers) == 1 for (numbers,) in self._batches([(name, "numbers")]))  # type: ignore[arg-type]
            except _BadColumn as bad:
                if bad.cell.text is not say.WHICH_DECIMAL:
                    return False
        # They are numbers, and reading them will ask for the decimal mark.
        return True

    def locate(self, row: int) -> Message:
        """Where a data row is, counted from 0 over all batches and files. This may read the files again."""
        for index, part in enumerate(self._parts[:-1]):
            if index not in self._rows:
                self._rows[index] = sum(len(columns[0]) for columns, _ in part.frames([0]))
            if row < self._rows[index]:
                return part.locate(row)
            row -= self._rows[index]
        return self._parts[-1].locate(row)

    def _batches(
        self, wanted: Sequence[tuple[str, Kind]], progress: Callable[[float], None] | None = None
    ) -> Iterator[list[Column]]:
        names = [trimmed(name) for name, _ in wanted]
        readers = [self._reader(kind) for _, kind in wanted]
        known = set(self.columns)
        if unknown := [name for name in names if name not in known]:
            raise InputError(say.NO_COLUMN(file=self._title, column=unknown[0], columns=listed(self.columns, 20)))
        weights = np.array([part.rows_hint + 1 for part in self._parts]) / ((self.rows_hint or 0) + len(self._parts))
        for index, part in enumerate(self._parts):
            for reader in readers:
                if isinstance(reader, NumberReader):
                    reader.start_file(part.decimal_commas)
            rows = 0
            for columns, share in _read_ahead(_named_columns(part, names)):
                batch = []
                for name, reader, cells in zip(names, readers, columns, strict=True):
                    try:
                        batch.append(reader(cells))
                    except BadCell as cell:
                        cell.row += rows
                        raise _BadColumn(index, name, cell) from None
                rows += len(columns[0])
                if progress:
                    progress(min(float(weights[:index].sum() + weights[index] * share), 1.0))
                yield batch
            self._rows[index] = rows
        if progress:
            progress(1.0)

    def _reader(self, kind: Kind) -> Callable[[pl.Series], Column]:
        if kind == "text":
            return lambda cells: as_text(cells).replace("", None).to_numpy()
        return LabelReader() if kind == "labels" else NumberReader(self._options.decimal)


class _BadColumn(Exception):
    def __init__(self, part: int, name: str, cell: BadCell) -> None:
        self.part, self.name, self.cell = part, name, cell


def _named_columns(part: Part, names: Sequence[str]) -> Iterator[_Batch]:
    """The columns with these names, in batches of bounded length."""
    positions = {name: position for position, name in enumerate(part.names)}
    distinct = list(dict.fromkeys(names))
    if len(positions) < len(part.names):
        for name in distinct:
            if (count := part.names.count(name)) > 1:
                raise InputError(say.SAME_NAME(file=part.name, column=name, count=count))
    for columns, share in part.frames([positions[name] for name in distinct]):
        for start in range(0, len(columns[0]), limits.BATCH_ROWS):
            found = dict(zip(distinct, columns, strict=True))
            yield [found[name].slice(start, limits.BATCH_ROWS) for name in names], share


def _read_ahead(batches: Iterator[_Batch]) -> Iterator[_Batch]:
    """Parse the next batch while the caller works on this one."""
    with ThreadPoolExecutor(1) as pool:
        following = pool.submit(next, batches, None)
        while (batch := following.result()) is not None:
            following = pool.submit(next, batches, None)
            yield batch


def _check_same_columns(parts: Sequence[Part]) -> None:
    first = set(parts[0].names) - {""}
    for part in parts[1:]:
        if differing := first ^ (set(part.names) - {""}):
            raise InputError(say.COLUMNS_DIFFER(file=part.name, first=parts[0].name, columns=listed(sorted(differing))))
