"""Rows in files, read a batch at a time."""

from __future__ import annotations

from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from fourfold.engines import room
from fourfold.engines.loaded import Job, Loaded, labels_in
from fourfold.engines.picking import read_table
from fourfold.engines.progress import Progress
from fourfold.engines.store import Store
from fourfold.inputs.batch import AMOUNTS, Batch, Column, checked, plain, title
from fourfold.inputs.classes import Find
from fourfold.inputs.coded import Coded, CodedLists, Grid, Label
from fourfold.inputs.columns import Choice, is_column_name
from fourfold.inputs.files import FileOptions, FileTable, Kind, open_table
from fourfold.inputs.labels import from_lists, indicators, used_values
from fourfold.inputs.rows import rows_holding
from fourfold.inputs.spellings import Spellings, alike, read_group_names, read_spellings, spells_fraction
from fourfold.messages import InputError, Message, listed, scale
from fourfold.messages import inputs as say
from fourfold.messages.files import GROUPS_MAY_DIFFER
from fourfold.results.report import OUTPUTS, Note
from fourfold.summaries.tally import can_tally


@contextmanager
def opened(source: Any, options: Mapping[str, Any]) -> Iterator[FileTable]:
    """A file's table. A refusal raised while it is open says which encoding was read, unless that was UTF-8."""
    with open_table(source, FileOptions(**options)) as table:
        try:
            yield table
        except MemoryError:
            raise InputError(scale.OUT_OF_MEMORY()) from None
        except InputError as error:
            if table.encoding is None or table.encoding in str(error):
                raise
            raise InputError(say.WITH_ENCODING(problem=error.message, encoding=table.encoding)) from None


def load_table(job: Job, table: FileTable) -> Loaded:
    """Read an open table. The result's `find` reads it again, so resolve the rows before closing it."""
    for role, value in job.given.items():
        if value is not None and not is_column_name(value):
            raise InputError(say.ARRAY_BESIDE_FILE(role=plain(role)))
    return read_table(table.columns, job, lambda choice: _Reader(table, choice, job).load())


class _Reader:
    def __init__(self, table: FileTable, choice: Choice, job: Job) -> None:
        self.table, self.choice, self.job = table, choice, job

    def load(self) -> Loaded:
        store = Store()
        with Progress() as progress, closing(self._batches(self.choice.columns, progress)) as batches:
            for start, columns in batches:
                batch = self._checked(columns, start, progress.share)
                expected = 0
                if not can_tally(batch):
                    expected = int((store.size + len(batch)) / max(progress.share, 1e-9))
                    room.require_fit(batch, expected)
                store.add(batch, expected)
                store.require_few_labels()
        if not store.size:
            raise InputError(say.ALL_DROPPED(count=store.dropped) if store.dropped else say.NO_ROWS())
        return self._typed(store.batch())

    def _checked(self, columns: Mapping[str, Column], start: int, share: float) -> Batch:
        try:
            return checked(
                columns,
                missing=self.job.missing,
                names=self.choice.columns,
                locate=lambda row: self.table.locate(start + row),
            )
        except InputError as error:
            if share > 1 - 1e-9:
                raise
            raise InputError(scale.STOPPED_EARLY(problem=error.message, rows=start + len(columns["truth"]))) from None

    def _batches(
        self, roles: Collection[str], progress: Progress | None = None
    ) -> Generator[tuple[int, dict[str, Column]]]:
        wanted: list[tuple[str, Kind]] = [
            (name, "numbers" if plain(role) in ("score", "logits", *AMOUNTS) else "labels")
            for role in roles
            for name in self.choice.columns[role]
        ]
        start = 0
        for values in self.table.batches(wanted, progress):
            parts = iter(values)
            yield start, {role: self._column(role, [next(parts) for _ in self.choice.columns[role]]) for role in roles}
            start += len(values[0])

    def _column(self, role: str, parts: Sequence[Any]) -> Column:
        name, first = title(role, self.choice.columns), parts[0]
        nested = any(isinstance(part, CodedLists) or getattr(part, "ndim", 1) == 2 for part in parts)
        if nested and (len(parts) > 1 or plain(role) not in ("truth", *OUTPUTS)):
            raise InputError(say.ONE_COLUMN_ONLY(name=name))
        if isinstance(first, CodedLists):
            column = from_lists(replace(first, items=_as_switches(first.items)), name, multilabel=True)
            if isinstance(column, Grid) and not column.listed:
                return column
            return from_lists(first, name, multilabel=self.job.wishes.kind == "multilabel")
        if len(parts) == 1:
            return (Grid(first) if first.shape[1] > 1 else first[:, 0]) if nested else first
        # Without a header, columns are called by their positions, which name no class.
        names = self.choice.stems[role] if self.job.file_options.get("header", True) else None
        if isinstance(first, np.ndarray):
            return Grid(np.stack(parts).T, names)
        return Grid(np.hstack([indicators(_as_switches(part), name).cells for part in parts]), names)

    def _typed(self, batch: Batch) -> Loaded:
        """Text becomes labels only now, since how one spelling is read depends on all the others."""
        texts: dict[str, list[Any]] = {"truth": [], "pred": []}
        for role, column in batch.columns.items():
            texts.get(plain(role), []).extend(labels_in(column))
        spellings = read_spellings(texts["truth"], texts["pred"], self.job.labels)
        columns, merged = dict(batch.columns), [*spellings.merged]
        for role, column in batch.columns.items():
            if plain(role) in texts:
                columns[role] = _relabelled(column, spellings.labels)
            elif isinstance(column, Coded):
                if plain(role) == "by":
                    column, alike_groups = self._one_spelling(batch, role)
                    merged += alike_groups
                columns[role] = column.renamed(read_group_names(used_values(column)).get)  # type: ignore[arg-type]
        find = self._finder(spellings)
        if not any(map(spells_fraction, texts["truth"])) and not self.job.wishes.classes:
            for role in (role for role in columns if plain(role) == "pred"):
                if fractions := [label for label in labels_in(columns[role]) if spells_fraction(str(label))]:
                    raise InputError(
                        say.FRACTIONS_IN_FILE(
                            name=batch.title(role), values=listed(fractions, 3), rows=find(role, fractions)
                        )
                    )
        wishes = self.job.wishes
        positive = None if wishes.positive is None else spellings.match(wishes.positive)
        classes = None if wishes.classes is None else tuple(map(spellings.match, wishes.classes))
        shown = listed([" = ".join(group) for group in merged], 3)
        return Loaded(
            replace(batch, columns=columns),
            replace(wishes, positive=positive, classes=classes),
            find,
            self.table.description,
            tuple(path.absolute() for path in self.table.paths),
            (Note("labels-merged", say.LABELS_MERGED(spellings=shown)),) if merged else (),
            owned=True,
        )

    def _one_spelling(self, batch: Batch, role: str) -> tuple[Coded, list[tuple[str, ...]]]:
        """A grouping column with alike names under their commonest spelling, and those sets of names."""
        column: Any = batch.columns[role]
        if self.job.labels == "exact" or not (sets := alike(map(str, used_values(column)))):
            return column, []
        if self.job.labels == "auto":
            # Seoul and SEOUL are one city, but aB3 and Ab3 may be two customers.
            examples = listed([name for names in sets for name in sorted(names)])
            raise InputError(GROUPS_MAY_DIFFER(name=batch.title(role), spellings=examples))
        rows = np.bincount(column.codes, batch.columns.get("count"), len(column.values))
        sizes = dict(zip(column.values, rows, strict=True))
        ranked = [tuple(sorted(names, key=lambda name: (-sizes[name], name))) for names in sets]
        kept = {name: names[0] for names in ranked for name in names}
        return column.renamed(lambda name: kept.get(name, name)), ranked

    def _finder(self, spellings: Spellings) -> Find:
        def find(role: str, labels: Collection[Label]) -> Message:
            wanted = set(labels)
            texts = {text for text, label in spellings.labels.items() if label in wanted}
            count = first = 0
            for start, columns in self._batches([role]):
                rows = rows_holding(columns[role], texts)
                first = start + int(rows[0]) if rows.size and not count else first
                count += rows.size
            return say.ROWS_FROM(count=count, where=self.table.locate(first)) if count else say.SOME_ROWS()

        return find


def _as_switches(column: Coded) -> Coded:
    """Text that spells 0 or 1 as those numbers, for columns that may be indicators."""
    switches = {"0": 0, "0.0": 0, "false": 0, "1": 1, "1.0": 1, "true": 1}
    return column.renamed(lambda text: switches.get(text.casefold(), text))


def _relabelled(column: Column, labels: Mapping[Any, Label]) -> Column:
    if isinstance(column, Coded):
        return column.renamed(labels.get)
    if not (isinstance(column, Grid) and column.listed and column.names):
        return column
    names = Coded(np.arange(column.width), column.names).renamed(labels.get)
    cells = [column.cells[:, names.codes == place].max(axis=1) for place in range(len(names.values))]
    return Grid(np.column_stack(cells), tuple(names.values), listed=True)
