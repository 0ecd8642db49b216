"""A tiling that is built a part at a time, and the exact search that fills one part.

Blocks, repairs and better packings all come down to one step: take some empty cells, give them
their share of the pieces that are left, and search just those.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from math import ceil, floor
from operator import mul

from tilefit._kernel import Cover
from tilefit.model.area import subset_sums
from tilefit.search.compile.part import Part, rings
from tilefit.search.compile.problem import Codes, Exhausted, Problem, Quantity
from tilefit.search.control import Control
from tilefit.search.engines.beam import by_beams
from tilefit.search.engines.seekers import SLICE_MOVES, by_walk
from tilefit.search.race import Entrant, Method, Slice, race, within

MOVES_PER_PART, MOVES_PER_CELL, MOVES_PER_OPTION = 5000, 150, 10  # to set a search up
MOST_CELLS_TIMES_OPTIONS = 4e8  # the search takes a bit for each
MOVES_BEFORE_WALK, WALK_BYTES, NARROW_BITS = 40_000, 4 * 2**20, 63
MOVES_BEFORE_BEAM, BEAM_MEMORY = 400_000, 128 * 2**20
ROUNDING = 1e-9


class Tiling:
    """Placements that do not overlap."""

    def __init__(self, problem: Problem, codes: Iterable[int] = ()) -> None:
        self.problem = problem
        self.optional = frozenset(problem.optional)
        self.empty = set(range(problem.cell_count))
        self.cells_of: dict[int, list[int]] = {}  # by code
        self.copies = [0] * (len(problem.quantities) - 1)
        self._owners: dict[int, int] = {}
        self.lay(codes)

    @property
    def codes(self) -> Codes:
        return list(self.cells_of)

    @property
    def value(self) -> int:
        return sum(map(mul, self.copies, self.problem.values))

    @property
    def is_solution(self) -> bool:
        *pieces, gap = self.problem.quantities
        return (
            len(self.empty) <= gap.max
            and self.empty <= self.optional
            and all(q.min <= n <= q.max for q, n in zip(pieces, self.copies, strict=True))
            and self.value >= self.problem.quota
        )

    def lay(self, codes: Iterable[int]) -> None:
        placements = self.problem.placements
        for code in codes:
            cells = self.cells_of[code] = placements.kernel.cells_of(code)
            self.copies[placements.piece_of(code)] += 1
            self.empty.difference_update(cells)
            self._owners.update(dict.fromkeys(cells, code))

    def lift_round(self, centre: int, size: int) -> tuple[list[int], Codes]:
        """Empties the `size` cells nearest to one. Returns all it opened, and what lay there."""
        window = set(islice(chain.from_iterable(rings(self.problem, centre)), size))
        lifted = sorted({self._owners[cell] for cell in window - self.empty})
        for code in lifted:
            window.update(self.cells_of.pop(code))
            self.copies[self.problem.placements.piece_of(code)] -= 1
        self.empty |= window
        return sorted(window), lifted

    def share(self, area: int, gaps: int = 0, least: float = 1, most: float = 1) -> list[Quantity]:
        """Quantities for some empty cells, as fractions of the copies still needed and allowed."""
        quantities = []
        for (size, low, high, counted, _), used in zip(
            self.problem.quantities, self.copies, strict=False
        ):
            low = floor(max(low - used, 0) * min(least, 1) + ROUNDING) if counted else 0
            high = ceil((high - used) * (min(most, 1) if counted else 1) - ROUNDING)
            quantities.append(Quantity(size, low, max(min(high, area // size), low), counted))
        return [*quantities, Quantity(1, 0, min(gaps, area), counted=True)]

    def fair_share(self, area: int, gaps: int = 0) -> list[Quantity]:
        """Each piece in proportion, so that what is left for last is as mixed as the rest."""
        to_cover = max(len(self.empty) - self.problem.quantities[-1].min, 1)
        return self.share(area, gaps, (area - gaps) / len(self.empty), area / to_cover)


def adds_up(quantities: Sequence[Quantity], area: int) -> bool:
    """Whether some choice of copies, and of gaps, has just this area."""
    rest = area - sum(each.size * each.min for each in quantities)
    choices = [(each.size, each.max - each.min) for each in quantities]
    return rest >= 0 and bool(subset_sums(choices, rest) >> rest)


def fill(
    problem: Problem,
    cells: Sequence[int],
    quantities: Sequence[Quantity],
    moves: float,
    seed: int,
    optional: Sequence[int] = (),
    quota: int = 0,
) -> Method[Codes]:
    """Covers just these cells, or gives up after so many moves. `Exhausted` speaks only of them."""
    yield Slice(MOVES_PER_PART)
    if not adds_up(quantities, len(cells)):
        raise Exhausted
    part = Part(problem, cells, quantities, optional, quota)
    cover = part.cover
    yield Slice(MOVES_PER_CELL * len(cells) + MOVES_PER_OPTION * (cover.options if cover else 0))
    if not cover or cover.options * len(cells) > MOST_CELLS_TIMES_OPTIONS:
        return None
    if cover.hopeless():
        raise Exhausted
    entrants = [
        Entrant("restarts", "", _by_restarts(cover, seed)),
        Entrant("a walk", "", _by_walk(part, cover, seed), after=MOVES_BEFORE_WALK),
        Entrant("a beam", "", _by_beam(part, seed), after=MOVES_BEFORE_BEAM),
    ]
    codes = yield from within(moves, race(entrants, quiet=True))
    return None if codes is None else part.in_whole(codes)


def _by_restarts(cover: Cover, seed: int) -> Method[Codes]:
    search = cover.restarts(seed)
    while True:
        before = search.moves
        codes = search.run(SLICE_MOVES)
        yield Slice(search.moves - before)
        if codes is not None:
            return codes
        if search.exhausted:
            raise Exhausted


def _by_walk(part: Part, cover: Cover, seed: int) -> Method[Codes]:
    """It remembers dead ends, and so is far quicker to rule out a narrow part."""
    plan = cover.plan(next(part.orders()), seed, WALK_BYTES, NARROW_BITS)
    yield Slice(MOVES_PER_OPTION * cover.options)
    return (yield from by_walk(plan.walk(memory=WALK_BYTES))) if plan else None


def _by_beam(part: Part, seed: int) -> Method[Codes]:
    """It is the quickest on a wide part with few tilings."""
    return by_beams(part, Control(workers=1, seed=seed, memory=BEAM_MEMORY))
