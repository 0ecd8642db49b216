"""The methods that race to bring a best packing and its bound together."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.problem import Codes, Problem
from tilefit.cover.race import Entrant, Method, Work, is_on, race, while_needed
from tilefit.cover.strategy.to_find import (
    find_one,
    repeats,
    suits_beam,
    suits_cpsat,
)

if TYPE_CHECKING:
    from tilefit.cover.packing import BestPacking


def pack_best(best: BestPacking[Problem], control: Control) -> Work[None]:
    """Brings the best packing and the bound together, or raises `Impossible`."""
    from tilefit.cover import packing

    def find(problem: Problem) -> Method[Codes]:
        return find_one(problem, control, quiet=True)

    def by_geometry(name: str, why: str, terms: tuple[float, ...]) -> Entrant[bool]:
        return Entrant(name, why, control.by_geometry(name, best), *terms)

    problem, cells = best.problem, best.problem.cell_count
    if best.score < 0:
        best.offer((yield from find(problem)))
    # On a large board, the blocks may reach the bound at once.
    sprint = tuning.HEAD_START_PER_CELL * cells if cells > tuning.LARGE_CELLS else 0
    descent = packing.descend(best, find)
    entrants = [
        Entrant("climb", "failing proves it best", packing.climb(best, find)),
        Entrant("descend", "failing lowers it", descent, tuning.DESCENT_SHARE, 0, sprint),
        by_geometry("colourings", "they may lower the bound", tuning.COLOURINGS),
    ]
    if suits_beam(problem):
        is_small = cells <= tuning.CELLS_SOON_PACKED
        terms = tuning.PACKING_BEAM_IF_SMALL if is_small else tuning.PACKING_BEAM
        entrants.append(by_geometry("packing-beam", "it packs densely", terms))
    why = "its linear bounds beat the kernel on large boards, though it is slow to load"
    entrants.append(
        Entrant("cp-sat", why, _packing_by_cpsat(best, control), *tuning.CPSAT_IN_PACKING)
    )
    if repeats(problem):
        why, blocks = "they leave no gaps but in a corner", _packing_by_blocks(best, control)
        entrants.append(Entrant("blocks", why, blocks, *tuning.BLOCKS_IN_PACKING))
    yield from while_needed(lambda _: not best.settled, race(entrants))


def _packing_by_blocks(best: BestPacking[Problem], control: Control) -> Method[bool]:
    best.offer((yield from control.by_geometry("blocks", best.problem)))
    return None


def _packing_by_cpsat(best: BestPacking[Problem], control: Control) -> Method[bool]:
    from tilefit.cover import cpsat

    if not suits_cpsat(best.problem, control):
        return None
    if is_on("rim") and best.problem.is_spatial:
        yield from control.by_geometry("rim", best)
    return (yield from cpsat.pack(best, control))
