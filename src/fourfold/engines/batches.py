"""Rows that arrive a batch at a time, from a training loop or from other workers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fourfold.engines.loaded import Loaded, labels_in, some_rows
from fourfold.engines.memory import require_roles
from fourfold.engines.store import Store
from fourfold.inputs.batch import BY, Batch, Missing, read_arrays
from fourfold.inputs.classes import Find, Seen, Wishes, known_classes, require_few_enough, single_label_task
from fourfold.inputs.coded import Coded, Grid, Label
from fourfold.inputs.containers import as_array, is_a
from fourfold.inputs.rows import finder
from fourfold.messages import InputError, listed
from fourfold.messages import inputs as about
from fourfold.messages import scale as say

SIDES = ("truth", "pred")
# Small batches wait until they hold this many bytes, and are then read as one.
_WAITING_BYTES = 1 << 18
_UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}


class Gathering:
    """The batches so far. What would make the result impossible is refused with its batch, and changes nothing.

    `arguments` are those that every batch must have, or None before the first row.
    """

    def __init__(self, wishes: Wishes, missing: Missing) -> None:
        self.wishes, self.missing = wishes, missing
        self.arguments: frozenset[str] | None = None
        self._store = Store()
        self._seen: dict[str, dict[Label, None]] = {side: {} for side in SIDES}
        # The labels 0, 1, ... below this have all been accepted.
        self._run = 0
        self._form: list[tuple[Any, ...]] | None = None
        self._waiting: list[dict[str, NDArray[Any]]] = []
        self._waiting_bytes = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).holding, (self.wishes, self.missing, self.arguments, self.batch())

    @classmethod
    def holding(cls, wishes: Wishes, missing: Missing, arguments: frozenset[str] | None, batch: Batch) -> Self:
        gathering = cls(wishes, missing)
        gathering._add(batch, arguments, some_rows)
        return gathering

    def update(self, given: Mapping[str, Any]) -> None:
        """Add the caller's containers, by role."""
        arrays = _plain_arrays(given)
        form = arrays and [(role, array.dtype, array.shape[1:]) for role, array in arrays.items()]
        if arrays and form == self._form and self._is_like_before(arrays):
            self._wait(arrays)
            return
        require_roles(given)
        batch = self._read(arrays or given)
        by = [role for role in batch.columns if role.startswith(BY)]
        self._add(batch, frozenset([*(role for role in given if role != "by"), *by]), finder(batch))
        if len(batch):
            self._form = form or None

    def merge(self, other: Gathering) -> None:
        for option in ("positive", "classes", "kind", "missing"):
            own, theirs = (getattr(side if option == "missing" else side.wishes, option) for side in (self, other))
            if own != theirs:
                shown = {"own": listed([own]), "other": listed([theirs])}
                raise InputError(say.SETTINGS_DIFFER(option="task" if option == "kind" else option, **shown))
        self._add(other.batch(), other.arguments, some_rows)

    def batch(self) -> Batch:
        self._flush()
        return self._store.batch()

    def loaded(self, prevalence: float | None) -> Loaded:
        return Loaded(self.batch(), replace(self.wishes, prevalence=prevalence), some_rows)

    def _read(self, given: Mapping[str, Any]) -> Batch:
        return read_arrays(given, missing=self.missing, multilabel=self.wishes.kind == "multilabel")

    def _is_like_before(self, arrays: Mapping[str, NDArray[Any]]) -> bool:
        """Whether arrays of the last batch's form hold only accepted labels and finite scores, so need no checks."""
        size = len(arrays["truth"])
        for role, array in arrays.items():
            if len(array) != size or not size:
                return False
            if role in SIDES:
                # Read as unsigned, a negative is huge.
                unsigned = array.view(_UNSIGNED[array.itemsize])
                if unsigned.item(unsigned.argmax()) >= min(self._run, 1 << 8 * array.itemsize - 1):
                    return False
            elif np.count_nonzero(np.isfinite(array)) < array.size:
                return False
        return True

    def _wait(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._waiting.append({role: array.copy() for role, array in arrays.items()})
        # Each array costs its header too.
        self._waiting_bytes += sum([array.nbytes + 200 for array in arrays.values()])
        if self._waiting_bytes > _WAITING_BYTES:
            self._flush()

    def _flush(self) -> None:
        if waiting := self._waiting:
            self._store.add(self._read({role: np.concatenate([part[role] for part in waiting]) for role in waiting[0]}))
            self._waiting, self._waiting_bytes = [], 0

    def _add(self, batch: Batch, arguments: frozenset[str] | None, find: Find) -> None:
        self._flush()
        if not len(batch):
            self._store.add(batch)
            return
        if self.arguments not in (None, arguments):
            old, new = (sorted(roles or ()) for roles in (self.arguments, arguments))
            raise InputError(say.ARGUMENTS_DIFFER(old=old, new=new))
        found = {side: labels_in(batch.columns[side]) for side in SIDES if side in batch.columns}
        new_labels = {side: [label for label in found.get(side, ()) if label not in self._seen[side]] for side in SIDES}
        if any(new_labels.values()):
            truth, pred = ([*self._seen[side], *new_labels[side]] for side in SIDES)
            self._require_fitting(truth, pred, find)
        logits = batch.columns.get("logits")
        softmax = isinstance(logits, Grid) and isinstance(batch.columns["truth"], Coded)
        if softmax and self.wishes.kind != "multilabel" and not np.isfinite(logits.cells.max(axis=1)).all():  # type: ignore[union-attr]
            raise InputError(about.INFINITE_LOGITS(name="logits"))
        self._store.add(batch)
        self.arguments = arguments
        for side in SIDES:
            self._seen[side].update(dict.fromkeys(new_labels[side]))
        while any(self._run in labels for labels in self._seen.values()):
            self._run += 1

    def _require_fitting(self, truth: list[Label], pred: list[Label], find: Find) -> None:
        """The rules about labels that no later batch could satisfy again."""
        wishes, every = self.wishes, tuple(dict.fromkeys([*truth, *pred]))
        classes = known_classes(Seen(truth, pred, "truth", "pred"), wishes.classes or every, find)
        if wishes.kind == "binary" and len(classes) > 2:
            single_label_task(classes, wishes, lone_score=False)
        if wishes.classes is None:
            for side, labels in zip(SIDES, (truth, pred), strict=True):
                # Early batches of many classes look like IDs, so only the limit itself is applied.
                require_few_enough(len(labels), 0, side)


def _plain_arrays(given: Mapping[str, Any]) -> dict[str, NDArray[Any]] | None:
    """The arrays of a batch that has just integer labels and float scores, as most loops give. Otherwise None."""
    arrays = {}
    for role, value in given.items():
        if type(value) is not np.ndarray:
            if not is_a(value, "torch", "Tensor"):
                return None
            value = as_array(value, role)
        dtype = value.dtype
        labels = role in SIDES and dtype.kind in "biu" and value.ndim == 1
        if not dtype.isnative or not (labels or (role in ("score", "logits") and dtype.kind == "f" and value.ndim)):
            return None
        arrays[role] = value
    return arrays
