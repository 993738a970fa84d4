"""Every sentence exists in both languages, with the same blanks."""

import dataclasses
import importlib
import pkgutil
import re
import string

import pytest

from fourfold import messages
from fourfold.messages import Message, Text, Voice


def texts_in(value):
    if isinstance(value, Text):
        yield value
    elif isinstance(value, Message):
        yield value.text
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        yield from texts_in([getattr(value, field.name) for field in dataclasses.fields(value)])


def blanks(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def fault(text):
    if not (text.en.strip() and text.ko.strip()):
        return "one language is empty"
    if blanks(text.en) != blanks(text.ko):
        return "the blanks differ"
    # Abbreviations such as ROC AUC are the same in both languages.
    has_words = re.search(r"[A-Za-z][a-z]{2}", re.sub(r"\{.*?\}|<<.*?>>", "", text.ko))
    return "it is not translated" if has_words and not re.search("[가-힣]", text.ko) else None


@pytest.mark.parametrize("name", [module.name for module in pkgutil.iter_modules(messages.__path__)])
def test_every_message_has_both_languages(name):
    module = importlib.import_module(f"fourfold.messages.{name}")
    texts = list(texts_in([value for key, value in vars(module).items() if not key.startswith("__")]))
    assert texts
    assert [(text.en, problem) for text in texts if (problem := fault(text))] == []


def test_the_check_notices_a_missing_translation():
    assert all(map(fault, [Text("Rows", ""), Text("Rows", "Rows"), Text("{n} rows", "행")]))


def test_options_are_spelled_as_the_reader_types_them():
    text = Text("Use <<missing=drop>> or <<cost_fp>>.", "<<missing=drop>> 또는 <<cost_fp>>")
    assert Voice()(text) == 'Use missing="drop" or cost_fp=.'
    assert Voice(command=True)(text) == "Use --missing drop or --cost-fp."


@pytest.mark.parametrize(
    ("word", "wanted"), [("스팸", "스팸으로"), ("고양이", "고양이로"), ("'말'", "'말'로"), (0, "0으로"), (1, "1로")]
)
def test_korean_particles_follow_the_word(word, wanted):
    assert Voice("ko")(Text("{word}", "{word:으로/로}")(word=word)) == wanted
