"""Text as Matplotlib must receive it: never read as mathematics or TeX, and in fonts that have its characters."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from matplotlib import font_manager, rcParams

from fourfold.messages import InputError, listed
from fourfold.messages import charts as say

_HANGUL = re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7a3]")
_PREFERRED = ("Malgun Gothic", "Apple SD Gothic Neo", "NanumGothic", "Noto Sans KR", "Noto Sans CJK", "AppleGothic")
# The first draws a box for any character. The others hold bitmaps, which Matplotlib cannot draw.
_USELESS = re.compile("Last ?Resort|Color Emoji", re.IGNORECASE)


def lettered(*texts: str) -> tuple[list[str], dict[str, Any]]:
    """The texts, and the properties with which Matplotlib draws them as they are.

    The user's own font comes first, then installed fonts for what it lacks. Hangul that no font has is refused, with
    a font to install. Other such characters are spelled as their codes, with a warning.
    """
    families = list(rcParams["font.family"])
    missing = {character for text in texts for character in text if not character.isascii()}
    for family in families:
        missing -= _characters(font_manager.findfont(font_manager.FontProperties(family=[family])))
    for family, path in _installed() if missing else ():
        if found := missing & _characters(path):
            families.append(family)
            if not (missing := missing - found):
                break
    if _HANGUL.search("".join(missing)):
        raise InputError(say.NO_HANGUL_FONT)
    if missing:
        warnings.warn(str(say.NO_FONT(characters=listed(sorted(missing)))), stacklevel=2)
    codes = {ord(character): ascii(character)[1:-1] for character in missing}
    return [text.translate(codes) for text in texts], {"fontfamily": families, "parse_math": False, "usetex": False}


def _installed() -> Iterator[tuple[str, str]]:
    """Families with their files, the likeliest first."""
    yield from _known()
    # Matplotlib's list is cached on disk, so it lacks the font that a user has just been told to install.
    known = {os.path.realpath(font.fname) for font in font_manager.fontManager.ttflist}
    for path in font_manager.findSystemFonts():
        if os.path.realpath(path) not in known:
            with suppress(OSError, RuntimeError):
                font_manager.fontManager.addfont(path)
    yield from _known()


def _known() -> list[tuple[str, str]]:
    fonts = [font for font in font_manager.fontManager.ttflist if font.style == "normal"]
    fonts.sort(key=lambda font: ([not font.name.startswith(name) for name in _PREFERRED], font.name))
    return [(font.name, font.fname) for font in fonts if font.weight == 400 and not _USELESS.search(font.name)]


@cache
def _characters(path: str) -> frozenset[str]:
    with suppress(OSError, RuntimeError):
        return frozenset(map(chr, font_manager.get_font(path).get_charmap()))
    return frozenset()
