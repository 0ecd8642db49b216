"""Window repair: lift the pieces round an empty cell, and solve just that window afresh.

It needs no rectangle, nor any coordinates, and it proves nothing.
"""

from __future__ import annotations

from contextlib import suppress
from heapq import heapify, heappop, heappush
from random import Random

from tilefit.search.compile.part import rings
from tilefit.search.compile.problem import Codes, Exhausted
from tilefit.search.engines.tiling import Tiling, fill
from tilefit.search.race import Method, Slice

FIRST_PIECES = 10  # that a window has room for
GROWTH = 1.3  # of a window, each time that it fails
MOST_STALLS = 3  # meeting places at which no more gets covered
MOVES_PER_CELL = 50  # to find its distance
PACKING_PIECES = 5, 16  # the least and most that a packing's window has room for
PACKING_MOVES = 100_000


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
        if stalls > MOST_STALLS or not (faults := sorted(tiling.empty - harmless)):
            return None
        yield Slice(MOVES_PER_CELL * problem.cell_count)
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
    size = FIRST_PIECES * float(max(each.size for each in problem.quantities))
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
        size *= GROWTH
    return None


def repack(tiling: Tiling, by_value: bool, random: Random) -> Method[bool]:
    """Tries one window of a packing, and returns whether the score rose. It never falls.

    Most windows only ask for another packing that is as good. The gaps then wander, until enough
    of them meet for one more piece.
    """
    problem = tiling.problem
    kinds = [
        (q.size, value) for q, value in zip(problem.pieces, problem.values, strict=True) if q.max
    ]
    centre = random.choice(tuple(tiling.empty) if tiling.empty else range(problem.cell_count))
    before = tiling.value if by_value else -len(tiling.empty)
    window, lifted = tiling.lift_round(centre, random.randint(*PACKING_PIECES) * max(kinds)[0])
    more = random.random() < 0.5
    if by_value:
        quota = before - tiling.value + more
        gaps = len(window) - min(-(-quota * size // value) for size, value in kinds if value)
    else:
        quota, gaps = 0, -before - (len(tiling.empty) - len(window)) - more
    codes = None
    with suppress(Exhausted):
        if gaps >= 0:
            quantities, seed = tiling.share(len(window), gaps), random.getrandbits(64)
            codes = yield from fill(problem, window, quantities, PACKING_MOVES, seed, window, quota)
    tiling.lay(lifted if codes is None else codes)
    yield Slice(MOVES_PER_CELL * len(window))
    return (tiling.value if by_value else -len(tiling.empty)) > before
