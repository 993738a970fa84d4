"""From the texts in a file's label columns to the classes that they mean."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from fourfold.inputs.coded import Label
from fourfold.messages import files as say
from fourfold.messages.text import InputError, listed

Mode = Literal["auto", "merge", "exact"]

# No leading zero, since 07 is a code, and few enough digits for 64 bits.
_INTEGER = re.compile(r"([+-]?(?:0|[1-9][0-9]{0,17}))(?:\.0+)?")
_PERCENT = re.compile(r"[0-9]+(?:[.,][0-9]+)? ?%")
_FRACTION = re.compile(r"[+-]?(?:0|[1-9][0-9]*)?\.[0-9]+")
# As NumPy and spreadsheets write it. The exponent's sign tells it from a code such as 2E5.
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:\.[0-9]+)?[eE][+-][0-9]{1,3}")
_BOOLEANS = {"false": False, "true": True}


@dataclass(frozen=True)
class Spellings:
    """What the texts of truth and predictions mean.

    Attributes
    ----------
    labels
        Every text, with its label.
    merged
        Each set of spellings that became one class, the kept one first.
    exact
        Whether spellings were kept apart on request.
    """

    labels: Mapping[str, Label]
    merged: tuple[tuple[str, ...], ...]
    exact: bool = False

    def match(self, asked: Label) -> Label:
        """The label that a user means by `asked`. One that matches nothing is typed as the others were."""
        text = unicodedata.normalize("NFC", str(asked)).strip()
        # Our own CSV files keep a label such as + from running as a formula by an apostrophe before it.
        for spelling in (text, f"'{text}"):
            if spelling in self.labels:
                return self.labels[spelling]
        key = self._key(text)
        if key in self._by_key:
            return self._by_key[key]
        some = next(iter(self.labels.values()), 0)
        value = None if isinstance(some, str) else _value(key)
        if value is None:
            return _plain(text)
        if isinstance(some, bool) and value in (0, 1):
            return bool(value)
        return int(value) if isinstance(value, bool) else value

    def _key(self, text: str) -> str:
        return _plain(text) if self.exact else _folded(text)

    @cached_property
    def _by_key(self) -> dict[str, Label]:
        return {self._key(text): label for text, label in self.labels.items()}


def read_spellings(truth: Iterable[str], pred: Iterable[str], mode: Mode = "auto") -> Spellings:
    """Type the texts of truth and predictions together, and merge spellings of one class.

    Parameters
    ----------
    truth, pred
        The distinct texts on each side, trimmed and in NFC. Their order does not matter.
    mode
        ``"merge"`` joins texts that differ only in case, width or a final period, and ``"exact"`` keeps them apart.
        ``"auto"`` merges unless they may be different classes, and then raises `InputError`.
    """
    true_texts, predicted_texts = set(truth), set(pred)
    plain = {text: _plain(text) for text in true_texts | predicted_texts}
    keys = plain if mode == "exact" else {text: _folded(text) for text in plain}
    if all(_value(key) is not None for key in keys.values()):
        # True and TRUE are one value, and no pair of spellings to ask about.
        plain = {text: name.lower() if name.lower() in _BOOLEANS else name for text, name in plain.items()}
    true_names = {plain[text] for text in true_texts}
    predicted_names = {plain[text] for text in predicted_texts}

    groups: dict[str, set[str]] = defaultdict(set)
    for text, key in keys.items():
        groups[key].add(plain[text])
    several = {key: names for key, names in groups.items() if len(names) > 1}
    if mode == "auto":
        one_class = len({keys[text] for text in true_texts}) == 1
        _refuse_doubtful(several, true_names, predicted_names, one_class)

    def preference(name: str) -> tuple[bool, bool, bool, bool, str]:
        untidy = _tidy(name) != name
        return name not in true_names, untidy, name not in predicted_names, not name.islower(), name

    ranked = {key: tuple(sorted(names, key=preference)) for key, names in sorted(several.items())}
    values = _values(groups, {keys[text] for text in true_texts})
    labels: dict[str, Label] = {}
    for text, key in sorted(keys.items()):
        labels[text] = values[key] if values else ranked[key][0] if key in ranked else plain[text]
    return Spellings(labels, tuple(ranked.values()), mode == "exact")


def read_group_names(values: Iterable[str]) -> Mapping[str, Label]:
    """Name groups or clusters: integers if every text is a plain integer, else the texts as they are."""
    texts = list(values)
    integers = {text: int(match[1]) for text in texts if (match := _INTEGER.fullmatch(text))}
    return integers if all(text in integers for text in texts) else {text: text for text in texts}


def name_as_text(text: str) -> str:
    """One ID or cluster as `read_group_names` would spell it, whatever the others are."""
    return str(read_group_names([text])[text])


def alike(texts: Iterable[str]) -> list[list[str]]:
    """The sets of texts that differ only in case, width or a final period, each in the order given."""
    sets: dict[str, list[str]] = defaultdict(list)
    for text in texts:
        sets[_loose(text)].append(text)
    return [spellings for spellings in sets.values() if len(spellings) > 1]


def _refuse_doubtful(several: Mapping[str, set[str]], truth: set[str], pred: set[str], one_class: bool) -> None:
    doubtful = [
        name
        for key, names in sorted(several.items())
        if len(names & truth) > 1 and (len(names & pred) > 1 or (len(key) == 1 and key.isalpha()) or one_class)
        for name in sorted(names)
    ]
    if doubtful:
        raise InputError(say.SPELLINGS_MAY_DIFFER(spellings=listed(doubtful)))


def _values(keys: Iterable[str], true_keys: set[str]) -> Mapping[str, Label]:
    """Every key as a number or a truth value, or nothing if any of them must stay text."""
    values: dict[str, bool | int | float] = {}
    for key in keys:
        if (value := _value(key)) is None:
            return {}
        values[key] = value
    if any(isinstance(values[key], float) for key in true_keys):
        # Such classes may be section numbers, where 1.10 is not 1.1.
        fractions = [key for key, value in values.items() if isinstance(value, float)]
        if len({values[key] for key in fractions}) < len(fractions) or any(
            key.endswith("0") and _FRACTION.fullmatch(key) for key in fractions
        ):
            return {}
    if set(values.values()) <= {0, 1} and all(isinstance(values[key], bool) for key in true_keys or values):
        return {key: bool(value) for key, value in values.items()}
    return {key: int(value) if isinstance(value, bool) else value for key, value in values.items()}


def _value(plain: str) -> bool | int | float | None:
    if match := _INTEGER.fullmatch(plain):
        return int(match[1])
    if (_FRACTION.fullmatch(plain) or _SCIENTIFIC.fullmatch(plain)) and not float(plain).is_integer():
        return float(plain)
    return _BOOLEANS.get(plain.lower())


def _plain(text: str) -> str:
    """The text, with a whole number written the shortest way."""
    if match := _INTEGER.fullmatch(text):
        return str(int(match[1]))
    if _SCIENTIFIC.fullmatch(text) and float(text).is_integer() and abs(float(text)) < 1e15:
        return str(int(float(text)))
    return text


def _tidy(text: str) -> str:
    narrow = unicodedata.normalize("NFKC", text)
    return narrow[:-1] if narrow.endswith((".", "。")) and narrow.strip(".。") else narrow


def _loose(text: str) -> str:
    return _tidy(text).casefold()


def _folded(text: str) -> str:
    return _plain(_loose(text))


def spells_fraction(text: str) -> bool:
    """Whether text is a number that no class would be called: 0.9, 0,9 or 90%."""
    return isinstance(_value(_plain(text.replace(",", ".", 1))), float) or bool(_PERCENT.fullmatch(text))
