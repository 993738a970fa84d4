"""Nested fields as columns of their own."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

KeyPath = tuple[str, ...]


def leaves(schema: Mapping[str, Any], above: KeyPath = ()) -> Iterator[KeyPath]:
    """The way to every column and field of a Polars schema, or every value of a JSON object, that holds no fields."""
    for key, inner in schema.items():
        fields = inner.to_schema() if isinstance(inner, pl.Struct) else inner
        if isinstance(fields, dict):
            yield from leaves(fields, (*above, key))
        else:
            yield (*above, key)


def field_at(frame: pl.DataFrame, path: KeyPath) -> pl.Series:
    column = frame.get_column(path[0])
    return field_at(column.struct.unnest(), path[1:]) if path[1:] else column
