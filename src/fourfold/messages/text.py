"""Sentences in two languages, worded only when someone reads them."""

from __future__ import annotations

import re
import string
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Language = Literal["en", "ko"]

_OPTION = re.compile(r"<<([a-z_]+)(?:=(.*?))?>>")
# Control characters, line separators, lone surrogates and the marks that reorder text on screen.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FLAGS = {"metrics": "metric", "header": "no-header"}
_DIGITS_ENDING_IN_CONSONANT = "013678"


@dataclass(frozen=True, slots=True)
class Voice:
    """Who is reading: their language, and whether they type command-line flags or Python keywords."""

    lang: Language = "en"
    command: bool = False

    def __call__(self, message: Message | Text) -> str:
        """Word a message, or a text that has no blanks."""
        text, values = (message, {}) if isinstance(message, Text) else (message.text, message.values)
        template = _OPTION.sub(self._option, text.ko if self.lang == "ko" else text.en)
        return _Formatter(self).vformat(template, (), values)

    def _option(self, match: re.Match[str]) -> str:
        name, value = match.groups()
        if self.command:
            flag = "--" + _FLAGS.get(name, name).replace("_", "-")
            if value is None:
                return flag
            return f"{flag} '{value}'" if re.search("[<>* ]", value) else f"{flag} {value}"
        if name == "header":
            return "header=False"
        return f"{name}=" if value is None else f'{name}="{value}"'


@dataclass(frozen=True, slots=True)
class Text:
    """A sentence with blanks, in both languages. Call it with the blanks' values to get a `Message`.

    Beyond `str.format`:

    - ``{count:row|rows}`` gives "1 row" or "1,200 rows";
    - ``{name:이/가}`` adds the Korean particle that fits the value (the form after a consonant comes first);
    - ``<<missing=drop>>`` gives ``missing="drop"`` in Python and ``--missing drop`` in the command;
    - a value may itself be a `Message` or `Text`, and a tuple or list is joined with commas.
    """

    en: str
    ko: str

    def __call__(self, **values: Any) -> Message:
        return Message(self, values)


@dataclass(frozen=True, slots=True)
class Message:
    """A `Text` with its blanks filled, not yet put into a language."""

    text: Text
    values: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return Voice()(self)


class InputError(ValueError):
    """The input cannot be evaluated as it is. The message names the cause and the way out."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
        self.voice = Voice()

    def __str__(self) -> str:
        return self.voice(self.message)


class _Formatter(string.Formatter):
    def __init__(self, voice: Voice) -> None:
        self.voice = voice

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return f"{value:,} {one if value == 1 else many}"
        if "/" in format_spec:
            word = self.format_field(value, "")
            return word + _particle(word, *format_spec.split("/"))
        if isinstance(value, Message | Text):
            return self.voice(value)
        if isinstance(value, list | tuple):
            return ", ".join(self.format_field(item, format_spec) for item in value)
        return printable(format(value, format_spec))


def _particle(word: str, after_consonant: str, after_vowel: str) -> str:
    last = word.rstrip("'\")")[-1:]
    if "가" <= last <= "힣":
        final = (ord(last) - ord("가")) % 28
        consonant, rieul = final != 0, final == 8
    elif last.isdigit():
        consonant, rieul = last in _DIGITS_ENDING_IN_CONSONANT, last in "178"
    else:
        return f"{after_consonant}({after_vowel})"
    return after_consonant if consonant and not (rieul and after_vowel == "로") else after_vowel


def printable(text: str) -> str:
    """Users' text with control characters spelled out, so that it cannot steer a terminal."""
    return _UNPRINTABLE.sub(lambda match: ascii(match.group())[1:-1], text)


_AND_MORE = Text("{shown} and {more:,} more", "{shown} 외 {more:,}개")
_ALL = Text("{shown}", "{shown}")
_LONGEST_QUOTE = 60


def listed(values: Iterable[object], most: int = 8) -> Message:
    """The first few of users' values. Text is quoted, so that '1' differs from 1."""
    items = list(values)
    shown = [_quoted(item) for item in items[:most]]
    return _AND_MORE(shown=shown, more=len(items) - most) if len(items) > most else _ALL(shown=shown)


def _quoted(value: object) -> str:
    if not isinstance(value, str):
        return str(value)
    return repr(str(value) if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "…")
