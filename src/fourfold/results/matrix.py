"""The confusion matrix as users receive it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fourfold.messages import InputError
from fourfold.messages import evaluation as say
from fourfold.results.table import Table, label_column

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

WIDEST_SQUARE = 10_000
_PRINTED_SQUARE = 20


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Matrix:
    """A confusion matrix whose rows are true classes and whose columns are predicted ones.

    It holds the cells that are not zero, by class position. A `pred` of -1 is a blank answer, which the square forms
    show as one more column.
    """

    classes: Sequence[Any]
    truth: NDArray[np.intp]
    pred: NDArray[np.intp]
    count: NDArray[Any]

    @property
    def cells(self) -> Table:
        """One row for each cell that is not zero: ``truth``, ``pred`` and ``count``."""
        labels = label_column([*self.classes, None])
        return Table({"truth": labels[self.truth], "pred": labels[self.pred], "count": self.count})

    @property
    def predicted_classes(self) -> list[Any]:
        return [*self.classes, None] if (self.pred < 0).any() else list(self.classes)

    def mistakes_by_size(self) -> NDArray[np.intp]:
        """The positions of the cells off the diagonal, largest first."""
        wrong = np.flatnonzero(self.truth != self.pred)
        return wrong[np.argsort(-self.count[wrong], kind="stable")]

    def to_numpy(self) -> NDArray[Any]:
        if len(self.classes) > WIDEST_SQUARE:
            raise InputError(say.TOO_WIDE_FOR_SQUARE(classes=len(self.classes), limit=WIDEST_SQUARE))
        square = np.zeros((len(self.classes), len(self.predicted_classes)), self.count.dtype)
        square[self.truth, self.pred] = self.count
        return square

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.to_numpy(), dtype)

    def to_pandas(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(
            self.to_numpy(), pd.Index(self.classes, name="truth"), pd.Index(self.predicted_classes, name="pred")
        )

    def to_polars(self) -> pl.DataFrame:
        return self._wide().to_polars()

    def _wide(self) -> Table:
        names = ["blank" if label is None else f"pred_{label}" for label in self.predicted_classes]
        return Table({"truth": label_column(self.classes), **dict(zip(names, self.to_numpy().T, strict=True))})

    def __repr__(self) -> str:
        return repr(self._wide() if len(self.classes) <= _PRINTED_SQUARE else self.cells)
