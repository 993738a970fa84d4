"""Decide which columns of a frame or file play which role."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fourfold.inputs.batch import BY, plain
from fourfold.inputs.containers import is_a
from fourfold.messages import InputError, listed
from fourfold.messages import inputs as say
from fourfold.results.report import OUTPUTS

_USUAL = {
    "truth": """y_true y_test y_val true_label true_class true truth ground_truth gold gold_label label labels target
        actual actual_label actual_class observed obs y 실제 실제값 정답 레이블 라벨""",
    "pred": """y_pred y_hat pred preds pred_label pred_class predicted predicted_label predicted_class prediction
        predictions 예측 예측값""",
    "score": """y_score y_prob y_proba score scores prob proba probability pred_prob pred_proba predicted_probability
        점수 확률 예측확률 예측_확률""",
}
_SHOWN_COLUMNS = 20
_SEVERAL = ("truth", *OUTPUTS)


@dataclass(frozen=True, slots=True)
class Choice:
    """The columns for each role. `stems` holds what a ``*`` pattern left of their names, or the whole names."""

    columns: Mapping[str, tuple[str, ...]]
    stems: Mapping[str, tuple[str, ...]]
    guessed: frozenset[str]

    def without(self, role: str) -> Choice:
        columns, stems = (
            {key: names for key, names in part.items() if key != role} for part in (self.columns, self.stems)
        )
        return Choice(columns, stems, self.guessed - {role})


def is_column_name(value: Any) -> bool:
    """Whether an argument names columns, rather than holding a column's values."""
    listing = isinstance(value, list | tuple) or is_a(value, "pandas", "Index")
    several = listing and len(value) > 0 and all(isinstance(item, str) for item in value)
    return several or isinstance(value, str)


def choose_columns(available: Sequence[str], given: Mapping[str, Any]) -> Choice:
    """Resolve the names in `given`, and pick truth, predictions and score by their usual names where left out."""
    found: dict[str, list[tuple[str, str]]] = {}
    for role, value in given.items():
        if is_column_name(value):
            asked = [value] if isinstance(value, str) else value
            pairs = list(dict.fromkeys(pair for name in asked for pair in find_columns(available, name, plain(role))))
            if role == "by":
                found.update({BY + column: [(column, column)] for column, _ in pairs})
            elif len(pairs) > 1 and plain(role) not in _SEVERAL:
                raise InputError(say.ONE_COLUMN_ONLY(name=role))
            else:
                found[role] = pairs
    named = {plain(role) for role, value in given.items() if value is not None}
    taken = {column for pairs in found.values() for column, _ in pairs}
    guessed: set[str] = set()
    by_model = any(":" in role and plain(role) in _SEVERAL for role in given)
    for role in ("truth",) if by_model else ("truth", "score", "pred"):
        if role in named or (role == "score" and "logits" in named):
            continue
        fits = [
            column for column in available if column not in taken and _key(column) in map(_key, _USUAL[role].split())
        ]
        if len(fits) == 1:
            found[role] = [(fits[0], fits[0])]
            guessed.add(role)
        elif fits and (role == "truth" or not named & set(OUTPUTS)):
            raise InputError(say.SEVERAL_FIT[role](fits=listed(fits)))
    roles = named | guessed
    if "truth" not in roles or not roles & set(OUTPUTS):
        text = say.NO_TRUTH_COLUMN if "truth" not in roles else say.NO_OUTPUT_COLUMN
        raise InputError(text(columns=listed(available, _SHOWN_COLUMNS)))
    columns = {role: tuple(column for column, _ in pairs) for role, pairs in found.items()}
    for role in (role for role in columns if plain(role) in OUTPUTS):
        if both := set(columns.get("truth", ())) & set(columns.get(role, ())):
            raise InputError(say.SAME_COLUMN(columns=listed(sorted(both)), role=plain(role)))
    return Choice(
        columns, {role: tuple(stem for _, stem in pairs) for role, pairs in found.items()}, frozenset(guessed)
    )


def find_columns(available: Sequence[str], asked: str, role: str) -> list[tuple[str, str]]:
    """The columns that a name or ``*`` pattern means, each with its stem. An exact name wins over a loose one."""
    if asked in available:
        return [(asked, asked)]
    loose = [column for column in available if _key(column) == _key(asked)]
    if len(loose) == 1:
        return [(loose[0], loose[0])]
    head, star, rest = unicodedata.normalize("NFC", asked).partition("*")
    if star and "*" not in rest:
        pattern = re.compile(f"{re.escape(head)}(.+){re.escape(rest)}", re.IGNORECASE | re.DOTALL)
        if matches := [(column, match[1]) for column in available if (match := pattern.fullmatch(column))]:
            return matches
    fields = [(column, column[len(asked) + 1 :]) for column in available if column.startswith(f"{asked}.")]
    if role in ("score", "logits") and len(fields) > 1:
        # An object with a score for each class.
        return fields
    raise InputError(say.NO_SUCH_COLUMN(role=role, name=listed([asked]), columns=listed(available, _SHOWN_COLUMNS)))


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name).strip().casefold())
