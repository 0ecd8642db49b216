"""Solving the separate parts of a board one by one, so that their times add up and do not multiply.

Each part may draw on all the pieces. So if one has no solution, nor has the whole. If the parts'
solutions together take too many or too few copies, this gives up, and leaves the dealing of the
pieces to the blocks and the beam.
"""

from __future__ import annotations

from tilefit._kernel import shapes_hang_together
from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.problem import Codes, Exhausted, Impossible, Problem
from tilefit.cover.race import Method, Slice
from tilefit.cover.strategy.to_find import find_one
from tilefit.search.spatial.subproblem import Part, separate_parts
from tilefit.search.spatial.tiling import Tiling, adds_up


def by_parts(problem: Problem, control: Control) -> Method[Codes]:
    parts = separate_parts(problem)
    if len(parts) < 2 or not shapes_hang_together(problem.plain_kernel, problem.neighbours):
        return None
    *pieces, gap = problem.quantities
    # Where the parts compete only for the gaps, each takes as few as it can.
    thrifty = gap.counted and not any(each.counted for each in pieces)
    untouched, spare, codes = Tiling(problem), gap.max, list[int]()
    for cells in parts:
        optional = [cell for cell in cells if cell in untouched.optional]
        most = min(spare, len(optional))
        for gaps in range(most + 1) if thrifty else [most]:
            yield Slice(tuning.MOVES_PER_PART)
            quantities = untouched.share(len(cells), gaps, least=0)
            # With fewer gaps it has failed already.
            quantities[-1] = quantities[-1]._replace(
                min=gaps * thrifty, counted=gaps < len(optional)
            )
            if not adds_up(quantities, len(cells)):
                continue
            yield Slice(tuning.MOVES_PER_PART_CELL * len(cells))
            part = Part(
                problem, cells, [*quantities[:-1], quantities[-1]._replace(min=0)], optional
            )
            try:
                found = yield from find_one(part, control, quiet=True)
            except Impossible:
                continue
            codes += part.in_whole(found)
            spare -= gaps * thrifty
            break
        else:
            raise Exhausted
    return codes if Tiling(problem, codes).is_solution else None
