"""A tiling that is built a part at a time, and the exact search that fills one part.

Blocks and repairs both come down to one step: take some empty cells, give them their share of the
pieces that are left, and search just those.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from math import ceil, floor
from operator import mul

from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.problem import Codes, Exhausted, Problem, Quantity
from tilefit.cover.race import Method, Slice, within
from tilefit.cover.strategy.to_find import find_in_part, fits_restarts
from tilefit.model.area import subset_sums
from tilefit.search.spatial.beam import by_beams
from tilefit.search.spatial.subproblem import Part, rings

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
    def is_solution(self) -> bool:
        *pieces, gap = self.problem.quantities
        return (
            len(self.empty) <= gap.max
            and self.empty <= self.optional
            and all(q.min <= n <= q.max for q, n in zip(pieces, self.copies, strict=True))
            and sum(map(mul, self.copies, self.problem.values)) >= self.problem.quota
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
) -> Method[Codes]:
    """Covers just these cells, or gives up after so many moves. `Exhausted` speaks only of them."""
    yield Slice(tuning.MOVES_PER_PART)
    if not adds_up(quantities, len(cells)):
        raise Exhausted
    part = Part(problem, cells, quantities, optional)
    cover = part.cover
    yield Slice(
        tuning.MOVES_PER_PART_CELL * len(cells)
        + tuning.MOVES_PER_OPTION * (cover.options if cover else 0)
    )
    if not cover or not fits_restarts(part, cover, tuning.PART_MOST_BITS):
        return None
    if cover.hopeless():
        raise Exhausted
    alone = Control(seed=seed, memory=tuning.PART_BEAM_BYTES)
    codes = yield from within(moves, find_in_part(part, cover, seed, by_beams(part, alone)))
    return None if codes is None else part.in_whole(codes)
