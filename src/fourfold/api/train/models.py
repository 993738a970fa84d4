"""The default model for messages, and the one for tables. Saved models refer to the names in this module."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from fourfold.api.train.examples import tidy_message
from fourfold.inputs.containers import as_array, frame_columns, is_null
from fourfold.inputs.files.cells import BadCell
from fourfold.inputs.files.numbers import NumberReader
from fourfold.inputs.files.part import trimmed
from fourfold.messages import InputError, listed
from fourfold.messages import inputs as about_inputs
from fourfold.messages import training as say
from fourfold.results.estimate import Floats

# The trees take 255 categories at most.
_MOST_CATEGORIES = 250
_MOST_NGRAMS = 100_000
# The solver holds some 25 copies of the weights, of which there is one for each class and n-gram.
_MOST_WEIGHTS = 2_000_000


def text_model(classes: int) -> Any:
    """Character n-grams need no tokeniser, so Korean and misspelt words work as any others do."""
    ngrams = TfidfVectorizer(
        analyzer="char_wb",
        ngram_range=(1, 4),
        preprocessor=tidy_message,
        sublinear_tf=True,
        max_features=min(_MOST_NGRAMS, max(_MOST_WEIGHTS // classes, 1000)),
    )
    return make_pipeline(ngrams, LogisticRegression(C=30, max_iter=1000))


def table_model(numbers: Sequence[str], categories: Sequence[str], rows: int) -> Any:
    trees = HistGradientBoostingClassifier(
        categorical_features=[False] * len(numbers) + [True] * len(categories),
        # The usual 20 would leave a small table without a single split.
        min_samples_leaf=min(max(rows // 20, 2), 20),
        l2_regularization=1.0,
        # It would split the rows once more, without regard to clusters.
        early_stopping=False,
    )
    return make_pipeline(TableEncoder(tuple(numbers), tuple(categories)), trees)


class TableEncoder(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Takes columns by name from a frame, a dict of columns or a list of dicts, and gives a matrix of floats.

    Categories become numbers. A blank, and a category that was rare or absent in training, become NaN.
    """

    def __init__(self, numbers: tuple[str, ...] = (), categories: tuple[str, ...] = ()) -> None:
        self.numbers, self.categories = numbers, categories

    def fit(self, X: Any, y: Any = None) -> Self:
        columns = self._columns(X)
        self.codes_ = {}
        for name in self.categories:
            counts = Counter(filter(None, map(category_key, columns[name].tolist())))
            self.codes_[name] = {key: code for code, (key, _) in enumerate(counts.most_common(_MOST_CATEGORIES))}
        self.empty_ = np.isnan(self._encoded(columns)).all(axis=0)
        return self

    def transform(self, X: Any) -> Floats:
        matrix = self._encoded(self._columns(X))
        # The trees cannot cut a column without any value into bins, nor find the middle between two infinities.
        matrix[:, self.empty_] = 0
        return matrix.clip(-1e300, 1e300, out=matrix)

    def _encoded(self, columns: Mapping[str, Any]) -> Floats:
        encoded: list[Any] = [_numbers(columns[name], name) for name in self.numbers]
        for name, codes in self.codes_.items():
            encoded.append([codes.get(category_key(cell), np.nan) for cell in columns[name].tolist()])
        return np.column_stack(encoded).astype(np.float64)

    def _columns(self, table: Any) -> dict[str, Any]:
        wanted = (*self.numbers, *self.categories)
        if isinstance(table, list | tuple) and all(isinstance(row, Mapping) for row in table):
            names = dict.fromkeys(name for row in table for name in row)
            table = {name: [row.get(name) for row in table] for name in names}
        found = {trimmed(str(name)): column for name, column in frame_columns(table, "X").items()}
        if absent := [name for name in wanted if name not in found]:
            raise InputError(say.FEATURES_ABSENT(absent=listed(absent), columns=listed(found)))
        columns = {name: as_array(found[name], name) for name in wanted}
        if nested := [name for name, column in columns.items() if column.ndim != 1]:
            raise InputError(about_inputs.ONE_COLUMN_ONLY(name=nested[0]))
        return columns


def category_key(cell: Any) -> str:
    """A category as text, the same whether a file or a program gave it: 3.0 is "3", and True is "true"."""
    if is_null(cell):
        return ""
    text = trimmed(str(cell))
    whole = text.removesuffix(".0")
    return text.lower() if text.lower() in ("true", "false") else whole if whole.lstrip("-").isdecimal() else text


def _numbers(cells: Any, name: str) -> Any:
    """Numbers that arrive as text are read as the training file's were."""
    if cells.dtype.kind in "biuf":
        return cells
    import polars as pl

    try:
        return NumberReader(None)(pl.Series([None if is_null(cell) else str(cell) for cell in cells], dtype=pl.String))
    except BadCell as bad:
        raise InputError(bad.text(column=name, place=about_inputs.ROW(row=bad.row), **bad.values)) from None
