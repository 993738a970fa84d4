"""Match score or indicator columns to classes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from os.path import commonprefix

from fourfold.inputs.coded import Grid, Label
from fourfold.messages import InputError, listed
from fourfold.messages import inputs as say


def column_order(grid: Grid, classes: Sequence[Label], name: str, *, declared: bool) -> list[int]:
    """For each class, the position of its column. With `declared`, the caller vouched for the order of `classes`."""
    if grid.names is not None and (order := _by_name(grid.names, classes)) is not None:
        return order
    if grid.names is not None and not declared:
        raise InputError(say.COLUMNS_MATCH_NO_CLASS(name=name, columns=listed(grid.names), classes=listed(classes)))
    if grid.names is not None and _contradicts(grid.names, classes):
        raise InputError(say.COLUMNS_OUT_OF_ORDER(name=name, columns=listed(grid.names), classes=listed(classes)))
    if grid.numbered and set(classes) == set(range(grid.width)) and list(classes) != sorted(classes):
        raise InputError(say.NUMBERED_COLUMNS(name=name, classes=listed(classes)))
    if grid.width != len(classes):
        raise InputError(
            say.COLUMNS_AND_CLASSES(name=name, columns=grid.width, count=len(classes), classes=listed(classes))
        )
    return list(range(grid.width))


def implied_classes(seen: Sequence[Label], width: int) -> tuple[Label, ...]:
    """The classes behind a bare matrix: integer labels index its columns if they can, or else the sorted labels."""
    indexes = all(not isinstance(label, str | float) and 0 <= label < width for label in seen) and 0 in seen
    return tuple(range(width)) if indexes and len(seen) != width else tuple(seen)


def _by_name(names: Sequence[Label], classes: Sequence[Label]) -> list[int] | None:
    if len(names) != len(classes):
        return None
    for spell in (str, _loosely):
        wanted = {frozenset(stems): stems for stems in reversed(list(_stems(classes, spell, whole_words=True)))}
        for stems in _stems(names, spell):
            if (match := wanted.get(frozenset(stems))) is not None:
                places = {stem: place for place, stem in enumerate(stems)}
                return [places[stem] for stem in match]
    return None


def _contradicts(names: Sequence[Label], classes: Sequence[Label]) -> bool:
    """Whether some column plainly names a class, but does not stand where that class does."""
    places = {_loosely(label): place for place, label in enumerate(classes)}
    # A number at the end of a name, as in p1 and p2, may just count the columns.
    texts = any(isinstance(label, str) for label in classes)
    spellings = _stems(names, _loosely, whole_words=True) if texts else [[*map(_loosely, names)]]
    return any(places.get(stem, place) != place for stems in spellings for place, stem in enumerate(stems))


def _stems(labels: Sequence[Label], spell: Callable[[str], str], *, whole_words: bool = False) -> Iterator[list[str]]:
    """The names whole, and with more and more of their shared start and end removed."""
    texts = [str(label) for label in labels]
    start, end = commonprefix(texts), commonprefix([text[::-1] for text in texts])  # noqa: RUF071
    cuts = [
        [cut for cut in range(len(shared) + 1) if not (whole_words and cut and shared[cut - 1] not in "_ .:")]
        for shared in (start, end)
    ]
    for head in cuts[0]:
        for tail in cuts[1]:
            stems = [spell(text[head : len(text) - tail]) for text in texts]
            if len(set(stems)) == len(stems):
                yield stems


def _loosely(label: Label) -> str:
    text = str(label).strip().casefold().replace(" ", "_")
    return {"true": "1", "false": "0"}.get(text, text.removesuffix(".0"))
