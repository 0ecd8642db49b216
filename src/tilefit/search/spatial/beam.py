"""Running the beam search of kernel/find/beam.cpp, in orders of the cells that suit it.

The last few pieces of a set are far likelier to fill a plump space than a thin one. So for a set,
the order always takes a line off the short end of what is left, and closes in on a corner. How
densely unlimited pieces pack depends on the side from which they are laid, so all sides compete.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import permutations, product
from typing import TYPE_CHECKING

from tilefit._kernel import beam
from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.finding import by_finders
from tilefit.cover.packing import BestPacking
from tilefit.cover.problem import Codes, Problem
from tilefit.cover.race import Method, Slice, Work, within
from tilefit.search.spatial.subproblem import axes_of, separate_parts

if TYPE_CHECKING:
    from tilefit._kernel import Finder


def by_beams(problem: Problem, control: Control) -> Method[Codes]:
    order = yield from _closing_in(problem)
    makers = [_maker(problem, control, order, by_value=False)] * _threads(control)
    return (yield from by_finders(makers, control, control.seed))


def pack(best: BestPacking[Problem], control: Control) -> Method[bool]:
    """Offers ever better packings, and never ends."""
    problem = best.problem
    if any(each.counted for each in problem.pieces):
        order = yield from _closing_in(problem)
        makers = [_maker(problem, control, order, best.by_value)] * _threads(control)
        yield from by_finders(makers, control, control.seed, lambda _, codes: best.offer(codes))
    axes, threads = axes_of(problem), _threads(control)
    moves = float(tuning.HEAT_MOVES_PER_CELL * problem.cell_count)
    while True:
        # After each heat the worse half drops out, and the rest run for longer.
        sides = list(product(permutations(axes), product((1, -1), repeat=len(axes)), (True, False)))
        while sides:
            merits: list[tuple[int, float]] = []
            for first in range(0, len(sides), threads):
                orders = [_sweeping_order(*side) for side in sides[first : first + threads]]
                yield Slice(tuning.BEAM_MOVES_PER_CELL * problem.cell_count)
                merits += yield from _heat(best, control, orders, moves)
            ranks = sorted(range(len(sides)), key=merits.__getitem__, reverse=True)
            sides = [sides[number] for number in ranks[: len(sides) // 2]]
            moves *= tuning.HEAT_GROWTH
        moves /= tuning.HEAT_GROWTH**2


def _heat(
    best: BestPacking[Problem], control: Control, orders: Sequence[list[int]], moves: float
) -> Work[list[tuple[int, float]]]:
    """For each order, the best score that it reached and the moves that it then had to spare."""
    merits = [(-1, 0.0)] * len(orders)

    def keep(number: int, codes: Codes) -> None:
        merits[number] = best.score_of(codes), moves
        best.offer(codes)

    makers = [_maker(best.problem, control, order, best.by_value) for order in orders]
    seed = (control.seed + int(moves)) % 2**64
    with closing(within(moves, by_finders(makers, control, seed, keep))) as heat:
        for done in heat:
            moves -= done.moves
            yield done
    return merits


def _threads(control: Control) -> int:
    return min(control.workers, control.memory // (4 * tuning.BEAM_BYTES) + 1)


def _maker(
    problem: Problem, control: Control, order: list[int], by_value: bool
) -> Callable[[int], Finder]:
    kernel, memory = problem.plain_kernel, control.memory // 4 // _threads(control)
    return lambda seed: beam(kernel, problem.neighbours, order, by_value, seed, memory)


def _sweeping_order(
    axes: Sequence[Sequence[int]], signs: Sequence[int], diagonal: bool
) -> list[int]:
    turned = ([sign * at for at in axis] for axis, sign in zip(axes, signs, strict=True))
    keys = [(sum(point) * diagonal, point) for point in zip(*turned, strict=True)]
    return sorted(range(len(keys)), key=keys.__getitem__)


def _closing_in(problem: Problem) -> Work[list[int]]:
    """Part by part, and each towards its plumpest corner."""
    axes, order = axes_of(problem), list[int]()
    last = tuning.BEAM_LAST_PIECES * problem.largest_size
    for part in separate_parts(problem):
        orders = []
        for signs in product((1, -1), repeat=len(axes)):
            yield Slice(tuning.BEAM_MOVES_PER_CELL * len(part))
            orders.append(_closing_order(part, axes, signs))
            if len(part) > tuning.BEAM_CELLS_COMPARED:
                break
        order += max(orders, key=lambda each: _plumpness(problem, each[-last:]))
    return order


def _closing_order(
    cells: Sequence[int], axes: Sequence[Sequence[int]], signs: Sequence[int]
) -> list[int]:
    """It ends in the corner that the signs point to."""
    turned = ([sign * axis[c] for c in cells] for axis, sign in zip(axes, signs, strict=True))
    points = list(zip(*turned, strict=True))
    lines: list[dict[int, list[int]]] = [defaultdict(list) for _ in axes]
    for index in sorted(range(len(cells)), key=points.__getitem__):
        for along, coordinate in zip(lines, points[index], strict=True):
            along[coordinate].append(index)
    stacks = [[along[at] for at in sorted(along, reverse=True)] for along in lines]
    order: dict[int, None] = {}
    while len(order) < len(cells):
        order.update(dict.fromkeys(max(stacks, key=len).pop()))
    return [cells[index] for index in order]


def _plumpness(problem: Problem, cells: Sequence[int]) -> int:
    inside = set(cells)
    return sum(other in inside for cell in cells for other in problem.neighbours[cell])
