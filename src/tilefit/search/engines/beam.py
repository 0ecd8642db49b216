"""Running the beam search of kernel/seek/beam.cpp, in an order of the cells that suits it.

The last few pieces of a set are far likelier to fill a plump space than a thin one. So the order
always takes a line off the short end of what is left, and closes in on a corner.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product

from tilefit._kernel import Seeker, beam
from tilefit.search.compile.part import axes_of, separate_parts
from tilefit.search.compile.problem import Codes, Problem
from tilefit.search.control import Control
from tilefit.search.engines.seekers import seeking
from tilefit.search.race import Method, Slice

BYTES_PER_BEAM = 16 * 2**20  # with less than this for each, fewer threads run one
MOVES_PER_CELL = 150  # to put it in order
MOST_CELLS_COMPARED = 5000  # a larger part takes the first corner
LAST_PIECES = 12


def by_beams(
    problem: Problem,
    control: Control,
    keep: Callable[[Codes], object] | None = None,
    by_pieces: bool = False,
) -> Method[Codes]:
    """With `keep` it never ends, but passes on solutions with ever fewer gaps, or more pieces."""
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
    threads = min(control.workers, control.memory // (4 * BYTES_PER_BEAM) + 1)
    kernel, memory = problem.kernel_with(()), control.memory // 4 // threads

    def make(seed: int) -> Seeker:
        return beam(kernel, problem.neighbours, order, by_pieces, seed, memory)

    return (yield from seeking(make, threads, control, keep))


def _closing_order(
    cells: Sequence[int], axes: Sequence[Sequence[int]], signs: Sequence[int]
) -> list[int]:
    """It ends in the corner that the signs point to."""
    points = list(
        zip(*([sign * axis[c] for c in cells] for axis, sign in zip(axes, signs)), strict=True)  # noqa: B905
    )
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
