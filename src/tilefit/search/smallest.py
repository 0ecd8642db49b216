"""The smallest puzzle of a row that has a solution, such as some pieces on ever larger squares.

A size that has a solution must leave every larger one with a solution too.
"""

from __future__ import annotations

from collections.abc import Callable

from tilefit.cover import tuning
from tilefit.cover.control import Control, cause_of
from tilefit.cover.problem import Impossible
from tilefit.cover.race import Entrant, Method, Work, race, while_needed, within
from tilefit.cover.strategy.to_find import find_one
from tilefit.errors import SearchStopped, Stop
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.solving import Answer


def smallest(puzzle_of: Callable[[int], Puzzle], sizes: range, control: Control) -> Work[Answer]:
    """The answer's `score` is its solution's size, and its `bound` the least not ruled out."""
    control.has_end = False
    sizing = _Sizing(puzzle_of, sizes, control)
    why = "the smallest size is slow to settle, and the search may be stopped"
    entrants = [
        Entrant("smallest-size", "it is not ruled out", sizing.from_below()),
        Entrant("larger-sizes", why, sizing.from_above(), *tuning.LARGER_SIZES),
    ]
    stopped: Stop | None = None
    try:
        yield from race(entrants)
    except (SearchStopped, MemoryError) as stop:
        stopped = cause_of(stop)
    if not sizing.best:
        return Answer("unknown", control.milliseconds, stopped=stopped)
    return Answer(
        "solved",
        control.milliseconds,
        sizing.best,
        stopped=stopped if sizing.least < sizing.solved else None,
        score=sizing.solved,
        bound=sizing.least,
    )


class _Sizing:
    def __init__(self, puzzle_of: Callable[[int], Puzzle], sizes: range, control: Control) -> None:
        self._puzzle_of, self._control = puzzle_of, control
        self.least, self.solved = sizes.start, sizes.stop
        self.best: Arrangement | None = None

    def from_below(self) -> Method[bool]:
        while not self.best or self.least < self.solved:
            yield from self._ask(self.least)
        return True

    def from_above(self) -> Method[bool]:
        """Leaps to a size that is easy, and then comes down."""
        size, moves = self.least, tuning.LARGER_SIZES[1]
        while self.least + 1 < self.solved:
            size = min(max(size, self.least) + 1 + size // 16, self.solved - 1)
            yield from within(moves, self._ask(size))
            if self.least <= size < self.solved:
                moves *= 1.5
        return None

    def _ask(self, size: int) -> Method[None]:
        try:
            problem = compile_puzzle(self._puzzle_of(size), self._control)
            search = find_one(problem, self._control, quiet=size > self.least)
            codes = yield from while_needed(lambda _: self._is_open(size), search)
            if codes is not None:
                self.best, self.solved = problem.arrangement(codes), size
        except Impossible:
            self.least = max(self.least, size + 1)
        return None

    def _is_open(self, size: int) -> bool:
        return self.least <= size and (size < self.solved or not self.best)
