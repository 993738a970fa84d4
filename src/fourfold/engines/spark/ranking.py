"""A ranking whose blocks lie in Spark's range partitions, ordered by group and then by descending score."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

from fourfold.messages import InputError
from fourfold.messages import scale as say
from fourfold.results.estimate import Floats
from fourfold.summaries.ranking import Piece, Ranking
from fourfold.summaries.sorting import rank
from fourfold.summaries.steps import Levels, Sides, Steps
from fourfold.summaries.units import Units

R = TypeVar("R")
# Gives a chunk's place in the frame, its scores, which rows are positive, and what each row stands for.
Unpack = Callable[[Any], tuple[tuple[int, int], NDArray[Any], NDArray[np.bool_], Units]]

ROWS_PER_RANGE = 5_000_000
# A ranking with no more distinct scores than this may give them all to the driver, as a whole curve.
FEW_SCORES = 100_000
_SAMPLES_PER_RANGE = 200
_BULKY_BYTES_PER_SCORE = 16
_SMALL_BYTES = 1 << 16


class Entries(NamedTuple):
    """One entry for each side of each distinct score, in order. `square` is None without weights."""

    score: NDArray[Any]
    positive: NDArray[np.bool_]
    mass: Floats
    square: Floats | None
    group: NDArray[Any] | None

    def take(self, part: slice) -> Entries:
        return Entries(*(None if column is None else column[part] for column in self))  # type: ignore[arg-type]

    def keys(self) -> NDArray[np.complex128]:
        """Ascending keys, as NumPy orders complex numbers by one part and then by the other."""
        keys = np.empty(len(self.score), np.complex128)
        keys.real, keys.imag = 0 if self.group is None else self.group, -self.score
        return keys


@dataclass(frozen=True, slots=True)
class Contents:
    """What one range holds: the masses and first group of each block, and how many distinct scores in all."""

    masses: list[Sides]
    first_groups: list[int]
    scores: int
    extremes: tuple[float, float]

    def digest(self) -> Floats:
        """Enough to notice that Spark has computed the range again from other rows."""
        return np.array([len(self.masses), self.scores, *self.extremes, *np.hstack(self.masses).sum(axis=1)])


class SparkRanking(Ranking):
    """`ranges` is an RDD of shuffle files with nothing cached. Spark deletes them once nothing refers to it."""

    def __init__(self, ranges: Any, dtype: np.dtype[Any], *, weighted: bool, logits: bool) -> None:
        found: dict[int, Contents] = dict(sorted(ranges.map(lambda item: (item[0], item[1][0])).collect()))
        lowest, highest = zip(*(contents.extremes for contents in found.values()), strict=True)
        super().__init__(
            [block for contents in found.values() for block in contents.masses],
            [group for contents in found.values() for group in contents.first_groups],
            dtype,
            (min(lowest), max(highest)),
            weighted=weighted,
            logits=logits,
        )
        self.ranges, self.scores = ranges, sum(contents.scores for contents in found.values())
        offsets = np.cumsum([0, *(len(contents.masses) for contents in found.values())]).tolist()
        self._expected = {number: (offsets[at], found[number].digest()) for at, number in enumerate(found)}

    def __reduce__(self) -> NoReturn:
        raise InputError(say.STAYS_ON_SPARK())

    def fold(self, work: Callable[[Steps], R]) -> list[R]:
        done = self._run(work, withhold=self.groups == 1 and self.scores > FEW_SCORES)
        if any(results is None for _, results in done):
            if all(bulky for bulky, _ in done):
                raise InputError(say.EVERY_SCORE_TO_DRIVER(scores=self.scores))
            done = self._run(work, withhold=False)
        return [result for _, results in done for result in pickle.loads(zlib.decompress(results))]

    def _run(self, work: Callable[[Steps], Any], *, withhold: bool) -> list[tuple[bool, Any]]:
        """For each range: whether its results are as bulky as its scores, and those results unless withheld."""
        if self.ranges.context._jsc is None:
            raise InputError(say.SPARK_STOPPED())
        expected, before, totals, float_rules = self._expected, np.array(self.before), self.totals, np.geterr()

        def on_range(item: tuple[int, tuple[Contents, Sequence[Piece]]]) -> tuple[bool, bytes | None] | None:
            number, (contents, pieces) = item
            if number not in expected or not np.allclose(contents.digest(), expected[number][1], rtol=1e-12, atol=0):
                return None
            with np.errstate(**float_rules):
                results = [
                    work(Steps(piece.levels(), index, Sides(*before[index]), totals))
                    for index, piece in enumerate(pieces, expected[number][0])
                ]
            data = pickle.dumps(results, pickle.HIGHEST_PROTOCOL)
            bulky = len(data) >= _BULKY_BYTES_PER_SCORE * contents.scores
            return bulky, None if withhold and bulky and len(data) > _SMALL_BYTES else zlib.compress(data, 1)

        done = self.ranges.map(on_range).collect()
        if len(done) != len(expected) or None in done:
            raise InputError(say.FRAME_CHANGED())
        return done


def rank_chunks(chunks: Any, unpack: Unpack, rows: int, groups: int) -> Any:
    """An RDD with one item in each partition that is not empty: its number, then its `Contents` and its blocks."""
    ranges = max(chunks.context.defaultParallelism, -(-rows // ROWS_PER_RANGE))
    entries = chunks.map(lambda chunk: _entries(*unpack(chunk)))
    stride = max(rows // (ranges * _SAMPLES_PER_RANGE), 1)
    sample = np.sort(np.concatenate(entries.map(partial(_sample, stride)).collect()))
    # The bounds are fixed here, so that a task that runs again splits its rows as it did before.
    bounds = np.unique(sample[len(sample) * np.arange(1, ranges) // ranges]) if len(sample) else sample
    spread = entries.flatMap(partial(_split, bounds)).partitionBy(len(bounds) + 1, int)
    # A second shuffle moves nothing, but leaves the sorted blocks on disk for every fold to read.
    return spread.mapPartitionsWithIndex(partial(_sort_range, groups)).partitionBy(len(bounds) + 1, int)


def _entries(place: tuple[int, int], score: NDArray[Any], positive: NDArray[np.bool_], units: Units) -> Any:
    """Ties are merged before the shuffle, so that a score held by most rows crowds no partition."""
    levels = _joined(rank(score, positive, units).pieces)
    mass = np.column_stack([levels.pos, levels.neg]).ravel()
    held = np.flatnonzero(mass)
    square = None if levels.squares is None else np.column_stack(levels.squares).ravel()[held]
    group = None if levels.group is None else levels.group[held >> 1].astype(np.int32)
    return place, Entries(levels.score[held >> 1], held & 1 == 0, mass[held], square, group)


def _joined(pieces: Sequence[Piece]) -> Levels:
    blocks = [piece.levels() for piece in pieces]
    score, pos, neg, group = _end_to_end([(block.score, block.pos, block.neg, block.group) for block in blocks])
    squares = None if blocks[0].squares is None else Sides(*_end_to_end([block.squares for block in blocks]))
    return Levels(score, pos, neg, squares, group)


def _end_to_end(parts: Sequence[Any]) -> list[Any]:
    return [None if column[0] is None else np.concatenate(column) for column in zip(*parts, strict=True)]


def _sample(stride: int, item: tuple[tuple[int, int], Entries]) -> NDArray[np.complex128]:
    place, entries = item
    return entries.take(slice(np.random.default_rng(place).integers(stride), None, stride)).keys()


def _split(bounds: NDArray[np.complex128], item: tuple[tuple[int, int], Entries]) -> Iterator[tuple[int, Any]]:
    place, entries = item
    edges = [0, *entries.keys().searchsorted(bounds).tolist(), len(entries.score)]
    for number in np.flatnonzero(np.diff(edges)).tolist():
        yield number, (place, entries.take(slice(edges[number], edges[number + 1])))


def _sort_range(groups: int, number: int, items: Iterable[tuple[int, Any]]) -> Iterator[tuple[int, Any]]:
    # In the frame's order, so that weights round alike however the pieces arrive.
    parts = [entries for _, entries in sorted((part for _, part in items), key=lambda part: part[0])]
    if not parts:
        return
    score, positive, mass, square, group = _end_to_end(parts)
    if square is None and group is None and mass.sum() <= 2 * len(mass):
        # With few ties, plain rows are smaller and quicker than entries with counts.
        times = mass.astype(np.intp)
        local = rank(score.repeat(times), positive.repeat(times), overwrite=True)
    else:
        count, weight = (mass, None) if square is None else (None, mass)
        local = rank(score, positive, Units(len(score), count, weight, square, group, groups))
    blocks = [(levels.masses(), len(levels.score)) for levels in (piece.levels() for piece in local.pieces)]
    masses, sizes = zip(*blocks, strict=True)
    yield number, (Contents(list(masses), list(local.first_groups), sum(sizes), local.extremes), local.pieces)
