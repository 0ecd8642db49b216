"""Window repair: lift the pieces round an empty cell, and solve just that window afresh.

It needs no rectangle, nor any coordinates, and it proves nothing.
"""

from __future__ import annotations

from contextlib import suppress
from heapq import heapify, heappop, heappush
from random import Random

from tilefit.cover import tuning
from tilefit.cover.problem import Codes, Exhausted
from tilefit.cover.race import Method, Slice
from tilefit.search.spatial.subproblem import rings
from tilefit.search.spatial.tiling import Tiling, fill


def repair(tiling: Tiling, most_cells: float, moves: float, random: Random) -> Method[Codes]:
    """Completes a tiling. It gives up when a window of `most_cells` defeats so many `moves`.

    A few empty cells on their own can seldom be filled, as their area or their colours are wrong.
    So each window only pushes them towards one meeting place, the furthest first.
    """
    problem = tiling.problem
    # Empty cells do no harm where they are allowed and nothing is counted.
    free = not any(each.counted for each in problem.quantities)
    harmless = tiling.optional if free else frozenset()
    fewest, stalls = len(tiling.empty) + 1, 0
    while not tiling.is_solution:
        stalls += len(tiling.empty) >= fewest
        fewest = min(fewest, len(tiling.empty))
        if stalls > tuning.MOST_STALLS or not (faults := sorted(tiling.empty - harmless)):
            return None
        yield Slice(tuning.MOVES_PER_VISIT * problem.cell_count)
        around = rings(problem, random.choice(faults))
        distances = {cell: steps for steps, ring in enumerate(around) for cell in ring}
        queue = [(-distances[cell], cell) for cell in faults if cell in distances]
        heapify(queue)
        while queue and not tiling.is_solution:
            if (cell := heappop(queue)[1]) not in tiling.empty:
                continue
            left = yield from _push(tiling, cell, distances, harmless, most_cells, moves, random)
            if left is None:
                return None
            for cell in left:
                heappush(queue, (-distances[cell], cell))
    return tiling.codes


def _push(
    tiling: Tiling,
    cell: int,
    distances: dict[int, int],
    harmless: frozenset[int],
    most_cells: float,
    moves: float,
    random: Random,
) -> Method[list[int]]:
    """Covers a cell, in ever larger windows. Returns those that are now empty in its stead."""
    problem = tiling.problem
    size = tuning.WINDOW_PIECES * float(problem.largest_size)
    while size <= most_cells:
        before = len(tiling.empty)
        window, lifted = tiling.lift_round(cell, int(size))
        outside = len(tiling.empty) - len(window)
        nearest = min(distances.get(each, distances[cell]) for each in window)
        if nearest == 0:  # there is nowhere further to push them
            optional = [each for each in window if each in tiling.optional]
            gaps = len(optional) if harmless else max(problem.quantities[-1].max - outside, 0)
        else:
            line = (nearest + distances[cell] + 1) // 2
            optional = [c for c in window if distances.get(c, line) < line or c in harmless]
            gaps = before - outside + len(harmless.intersection(window))
        quantities = tiling.fair_share(len(window), min(gaps, len(optional)))
        effort = moves * min(size / most_cells, 1)
        codes = None
        with suppress(Exhausted):
            seed = random.getrandbits(64)
            codes = yield from fill(problem, window, quantities, effort, seed, optional)
        tiling.lay(lifted if codes is None else codes)
        if codes is not None:
            left = [each for each in optional if each in tiling.empty and each not in harmless]
            return left if nearest else []
        size *= tuning.WINDOW_GROWTH
    return None
