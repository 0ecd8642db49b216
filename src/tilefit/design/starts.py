"""Starts with exactly one completion, made by taking pieces off solutions.

Taking a piece off can only add completions. So the starts of a solution are all reached by taking
its pieces off one at a time, and a piece that is needed once stays needed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import ceil, exp, log
from random import Random
from typing import NamedTuple

from tilefit.cover.control import Control
from tilefit.cover.problem import Codes, Problem
from tilefit.cover.race import Slice, Work
from tilefit.design.difficulty import Effort, Grader, TooHard

HARDEST = 5000  # points; by then the solver has followed some hundreds of trials
# The first few starts are made as hard as can be, to learn the puzzle's range of difficulty.
SCOUTS, SCOUTS_SHARE = 10, 1 / 5  # at most so many, and at most this share of the set
DRAWS = 8  # random solutions to try, for one that is no answer yet, and for a start that is new
ORDERS = 4  # random orders to try for taking a solution's pieces off, to get near a ceiling
FAILURES = 4  # ceilings in a row that gave nothing new, after which chance is given up
BARREN = 2000  # solutions in a row with no new start, after which the listing is given up

Draw = Callable[[], Work[Codes]]  # a random solution
Key = tuple[tuple[int, ...], tuple[int, ...]]


class Start(NamedTuple):
    difficulty: int
    depth: int
    given: Codes
    solution: Codes


class Starts:
    """It gathers them in `found`, from the solutions that are wanted, up to a `number`.

    Each start that it measures is a slice. `open_items` says which items a solution's starts show
    empty.
    """

    def __init__(
        self,
        problem: Problem,
        grader: Grader,
        open_items: Callable[[Codes], list[int]],
        is_wanted: Callable[[Codes], bool],
        random: Random,
        number: int,
        control: Control,
    ) -> None:
        self._problem, self._grader = problem, grader
        self._open_items, self._is_wanted, self._random = open_items, is_wanted, random
        self._number, self._control = number, control
        self._keys: set[Key] = set()
        self._answers: set[Key] = set()
        self._has_skipped = False
        self.found: list[Start] = []

    def spread(self, draw: Draw) -> Work[None]:
        """From random solutions, under a range of ceilings on their difficulty."""
        for _ in range(min(SCOUTS, ceil(self._number * SCOUTS_SHARE))):
            yield from self._add_one(draw, HARDEST)
        if not self.found:
            return
        hardest = max(self.found)
        easiest = min(max(len(hardest.solution) // 3, 2) + 2, hardest.difficulty)
        top, bottom = log(max(hardest.difficulty, 2)), log(max(easiest, 2))
        steps, failures = self._number - len(self.found), 0
        # In a random order, so that a set which is cut short still has every level.
        for step in self._random.sample(range(steps), steps):
            # Points grow so fast with the depth of trial that even equal ratios would leave few
            # easy ones. So it is their logarithms that fall in equal ratios.
            ceiling = exp(top * (bottom / top) ** ((step + 1) / steps))
            # Where a level has run out, the others make up for it.
            is_added = yield from self._add_one(draw, round(ceiling))
            is_added = is_added or (yield from self._add_one(draw, HARDEST))
            failures = 0 if is_added else failures + 1
            if failures == FAILURES:
                return

    def gather(self, listing: Work[None]) -> Work[bool]:
        """From every start of each solution in turn. True if that proved there are no more."""
        barren, self._has_skipped = 0, False
        for done in listing:
            yield Slice(done.moves, self._fraction)
            for solution in filter(self._is_wanted, (codes for _, codes in done.found or ())):
                before = len(self.found)
                yield from self._add_every_start(solution)
                barren = 0 if len(self.found) > before else barren + 1
                if len(self.found) == self._number or barren == BARREN:
                    return False
        return not self._has_skipped

    def _add_one(self, draw: Draw, ceiling: int) -> Work[bool]:
        for _ in range(DRAWS):
            for _ in range(DRAWS):
                if self._key(solution := (yield from draw()), []) not in self._answers:
                    break
            if not self._is_wanted(solution):
                continue
            starts: list[Start] = []
            for _ in range(ORDERS):
                starts += filter(None, [(yield from self._barest(solution, ceiling))])
                if not starts or 2 * starts[-1].difficulty >= ceiling:
                    break
            if any(map(self._keep, sorted(starts, reverse=True))):
                return True
        return False

    def _barest(self, solution: Codes, ceiling: int) -> Work[Start | None]:
        """One that would lose its single completion, or pass the ceiling, with any piece fewer."""
        left_open, given, start = self._open_items(solution), list(solution), None
        doubtful = self._random.sample(solution, len(solution))
        while doubtful:
            before, too_hard = start, []
            for code in doubtful:
                fewer = [each for each in given if each != code]
                try:
                    if barer := (yield from self._measured(fewer, solution, left_open, ceiling)):
                        start, given = barer, fewer
                except TooHard:
                    too_hard.append(code)
            # Difficulty does not always rise as pieces come off, so these get another chance.
            doubtful = too_hard if start is not before else []
        return start

    def _add_every_start(self, solution: Codes) -> Work[None]:
        """Each comes after those that it holds."""
        left_open = self._open_items(solution)
        path: list[tuple[Start | None, Iterator[int]]] = [(None, iter(range(len(solution))))]
        while path and len(self.found) < self._number:
            start, places = path[-1]
            given = start.given if start else solution
            if (place := next(places, None)) is None:
                path.pop()
                if start:
                    self._keep(start)
                continue
            fewer = given[:place] + given[place + 1 :]
            with suppress(TooHard):
                if barer := (yield from self._measured(fewer, solution, left_open, HARDEST)):
                    path.append((barer, iter(range(place, len(fewer)))))

    def _measured(
        self, given: Codes, solution: Codes, left_open: list[int], ceiling: int
    ) -> Work[Start | None]:
        self._control.found = len(self.found)
        yield Slice(len(solution), self._fraction)
        to_place = len(solution) - len(given)
        try:
            effort: Effort | None = self._grader.effort(given, left_open, ceiling - to_place)
        except TooHard:
            self._has_skipped = True
            raise
        return effort and Start(to_place + effort.points, effort.depth, given, solution)

    def _fraction(self) -> float:
        return len(self.found) / self._number

    def _keep(self, start: Start) -> bool:
        key = self._key(start.given, self._open_items(start.solution))
        if key in self._keys:
            return False
        self._keys.add(key)
        self._answers.add(self._key(start.solution, []))
        self.found.append(start)
        return True

    def _key(self, codes: Codes, items: list[int]) -> Key:
        """The same for all that a symmetry turns into each other."""
        moved = ([each.cells[item] for item in items] for each in self._problem.symmetries)
        images = [(codes, items), *zip(self._problem.kernel.images(codes), moved, strict=True)]
        return min((tuple(sorted(some)), tuple(sorted(others))) for some, others in images)
