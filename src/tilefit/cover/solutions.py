"""What a search finds: numbers of solutions, and batches of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tilefit.cover.problem import Codes
from tilefit.record import Record

Found = tuple[int, Codes]  # the size of a solution's orbit, and its placements


class Tally(Record):
    """The numbers for a whole search, or for a part of one."""

    total: int
    unique: int
    labelled: int | None


NOTHING = Tally(0, 0, None)


def added(one: Tally, other: Tally) -> Tally:
    labelled = (one.labelled or 0) + (other.labelled or 0)
    return Tally(one.total + other.total, one.unique + other.unique, labelled)


def highest(one: Tally, other: Tally) -> Tally:
    labelled = max(one.labelled or 0, other.labelled or 0)
    return Tally(max(one.total, other.total), max(one.unique, other.unique), labelled)


def with_fewest_orbits(tally: Tally, group_size: int) -> Tally:
    """A lower bound for `unique`, from the total alone."""
    return Tally(tally.total, -(-tally.total // group_size), tally.labelled)


class Batch:
    """Solutions in the kernel's own packing, so that millions can pass with little work in Python.

    `words` are as kernel/walk/walk.hpp describes them. `total` is the sum of the orbits.
    """

    def __init__(self, size: int, total: int, words: bytes) -> None:
        self._size, self.total, self.words = size, total, words

    @classmethod
    def from_solutions(cls, solutions: Iterable[tuple[int, Sequence[int]]]) -> Batch:
        from struct import pack

        every = list(solutions)
        words = [word for orbit, codes in every for word in (orbit, len(codes), *codes)]
        return cls(len(every), sum(orbit for orbit, _ in every), pack(f"{len(words)}q", *words))

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Found]:
        words, start = memoryview(self.words).cast("q"), 0
        while start < len(words):
            end = start + 2 + words[start + 1]
            yield words[start], words[start + 2 : end].tolist()
            start = end

    def split(self, size: int) -> tuple[Batch, Batch]:
        """The first so many, and the rest."""
        solutions = iter(self)
        return Batch.from_solutions(islice(solutions, size)), Batch.from_solutions(solutions)
