"""Running the beam search of kernel/seek/beam.cpp, in orders of the cells that suit it.

The last few pieces of a set are far likelier to fill a plump space than a thin one. So for a set,
the order always takes a line off the short end of what is left, and closes in on a corner. How
densely unlimited pieces pack depends on the side from which they are laid, so all sides compete.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from itertools import permutations, product
from typing import TYPE_CHECKING

from tilefit._kernel import Seeker, beam
from tilefit.search.compile.part import axes_of, separate_parts
from tilefit.search.compile.problem import Codes, Problem
from tilefit.search.control import Control
from tilefit.search.engines.seekers import seeking
from tilefit.search.race import Method, Slice, within

if TYPE_CHECKING:
    from tilefit.search.engines.packing import Standing

BYTES_PER_BEAM = 16 * 2**20  # with less than this for each, fewer threads run one
MOVES_PER_CELL = 150  # to put it in order
MOST_CELLS_COMPARED = 5000  # a larger part takes the first corner
LAST_PIECES = 12
FIRST_MOVES_PER_CELL, HEAT_GROWTH = 5000, 3


def by_beams(problem: Problem, control: Control) -> Method[Codes]:
    order = yield from _closing_in(problem)
    makers = [_maker(problem, control, order, by_value=False)] * _threads(control)
    return (yield from seeking(makers, control.seed))


def pack(standing: Standing, control: Control) -> Method[bool]:
    """Offers ever better packings, and never ends."""
    problem = standing.problem
    if any(each.counted for each in problem.pieces):
        order = yield from _closing_in(problem)
        makers = [_maker(problem, control, order, standing.by_value)] * _threads(control)
        yield from seeking(makers, control.seed, lambda _, codes: standing.offer(codes))
    axes, threads = axes_of(problem), _threads(control)
    moves = float(FIRST_MOVES_PER_CELL * problem.cell_count)
    while True:
        # After each heat the worse half drops out, and the rest run for longer.
        sides = list(product(permutations(axes), product((1, -1), repeat=len(axes)), (True, False)))
        while sides:
            merits: list[tuple[int, float]] = []
            for first in range(0, len(sides), threads):
                orders = [_sweeping_order(*side) for side in sides[first : first + threads]]
                yield Slice(MOVES_PER_CELL * problem.cell_count)
                merits += (yield from _heat(standing, control, orders, moves)) or ()
            ranks = sorted(range(len(sides)), key=merits.__getitem__, reverse=True)
            sides = [sides[number] for number in ranks[: len(sides) // 2]]
            moves *= HEAT_GROWTH
        moves /= HEAT_GROWTH**2


def _heat(
    standing: Standing, control: Control, orders: Sequence[list[int]], moves: float
) -> Method[list[tuple[int, float]]]:
    """For each order, the best score that it reached and the moves that it then had to spare."""
    merits = [(-1, 0.0)] * len(orders)

    def keep(number: int, codes: Codes) -> None:
        merits[number] = standing.score_of(codes), moves
        standing.offer(codes)

    makers = [_maker(standing.problem, control, order, standing.by_value) for order in orders]
    seed = (control.seed + int(moves)) % 2**64
    with closing(within(moves, seeking(makers, seed, keep))) as heat:
        for done in heat:
            moves -= done.moves
            yield done
    return merits


def _threads(control: Control) -> int:
    return min(control.workers, control.memory // (4 * BYTES_PER_BEAM) + 1)


def _maker(
    problem: Problem, control: Control, order: list[int], by_value: bool
) -> Callable[[int], Seeker]:
    kernel, memory = problem.plain_kernel, control.memory // 4 // _threads(control)
    return lambda seed: beam(kernel, problem.neighbours, order, by_value, seed, memory)


def _sweeping_order(
    axes: Sequence[Sequence[int]], signs: Sequence[int], diagonal: bool
) -> list[int]:
    turned = ([sign * at for at in axis] for axis, sign in zip(axes, signs, strict=True))
    keys = [(sum(point) * diagonal, point) for point in zip(*turned, strict=True)]
    return sorted(range(len(keys)), key=keys.__getitem__)


def _closing_in(problem: Problem) -> Generator[Slice, None, list[int]]:
    """Part by part, and each towards its plumpest corner."""
    axes, order = axes_of(problem), list[int]()
    last = LAST_PIECES * max(quantity.size for quantity in problem.quantities)
    for part in separate_parts(problem):
        orders = []
        for signs in product((1, -1), repeat=len(axes)):
            yield Slice(MOVES_PER_CELL * len(part))
            orders.append(_closing_order(part, axes, signs))
            if len(part) > MOST_CELLS_COMPARED:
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
