"""The core counts puzzles that are not made of squares, given only numbers."""

from itertools import permutations, product
from unittest.mock import patch

import pytest

from tilefit import _kernel
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.control import Control
from tilefit.cover.problem import Placements, Problem, Quantity, Symmetry
from tilefit.cover.strategy.to_count import count_all
from tilefit.cover.strategy.to_find import find_one

pytestmark = pytest.mark.kernel


@pytest.fixture(params=["planned", "without tables"])
def _each_way(request):
    plan = _kernel.Cover.plan if request.param == "planned" else lambda *_: None
    with patch("tilefit.cover.tuning.TINY_CELLS", -1), patch.object(_kernel.Cover, "plan", plan):
        yield


def numbered(cells, pieces, quantities, adjoin, motions):
    """The problem, from each piece's set of placements and from functions on cells."""
    number = {cell: n for n, cell in enumerate(cells)}
    rows = [(p, sorted(map(number.get, each))) for p, own in enumerate(pieces) for each in own]
    symmetries = []
    for move in motions[1:]:
        images = [{frozenset(map(move, each)) for each in own} for own in pieces]
        symmetries.append(Symmetry([number[move(c)] for c in cells], [*map(pieces.index, images)]))
    return Problem(
        Placements(range(len(cells)), rows, slide=False),
        [*quantities, Quantity(1, 0, 0, counted=False)],
        neighbours=[[number[b] for b in cells if adjoin(a, b)] for a in cells],
        symmetries=symmetries,
    )


def counted(problem):
    control = Control()
    tally = control.run(count_all(problem, control, Recorder(control)))
    return tally.total, tally.unique


@pytest.mark.usefixtures("_each_way")
def test_the_soma_cube_with_six_neighbours_and_48_symmetries():
    def motion(axes, signs):
        return lambda cell: tuple(sign * cell[a] for a, sign in zip(axes, signs, strict=True))

    def is_rotation(axes, signs):
        swaps = sum(a > b for n, a in enumerate(axes) for b in axes[n:])
        return (swaps + signs.count(-1)) % 2 == 0

    cube = list(product((-1, 0, 1), repeat=3))
    group = list(product(permutations(range(3)), product((1, -1), repeat=3)))
    drawings = "000 001 010", "000 001 002 010", "000 001 002 011", "000 001 011 012"
    drawings += "000 001 010 100", "000 001 010 110", "000 001 010 101"
    pieces = []
    for drawing in drawings:
        blocks = [tuple(map(int, block)) for block in drawing.split()]
        turned = [[*map(motion(*each), blocks)] for each in group if is_rotation(*each)]
        shifted = (
            frozenset(tuple(map(sum, zip(block, shift, strict=True))) for block in shape)
            for shape in turned
            for shift in cube
        )
        pieces.append({each for each in shifted if each <= set(cube)})
    problem = numbered(
        cube,
        pieces,
        [Quantity(len(drawing.split()), 1, 1, counted=True) for drawing in drawings],
        lambda a, b: sum(abs(x - y) for x, y in zip(a, b, strict=True)) == 1,
        [motion(*each) for each in group],
    )
    assert counted(problem) == (11_520, 240)  # Conway and Guy's 240
    codes = Control().run(find_one(problem, Control()))
    assert sorted(cell for code in codes for cell in problem.placements.cells_of(code)) == [
        *range(27)
    ]


@pytest.mark.usefixtures("_each_way")
def test_dominoes_on_a_torus_with_128_symmetries():
    def motion(down, across, rows, columns, step):
        return lambda c: ((rows * c[0] + down) % 4, (columns * c[1] + across) % 4)[::step]

    cells = list(product(range(4), repeat=2))
    dominoes = {
        frozenset([(r, c), ((r + down) % 4, (c + 1 - down) % 4)])
        for r, c in cells
        for down in (0, 1)
    }
    motions = [motion(*each) for each in product(range(4), range(4), *[(1, -1)] * 3)]

    def tilings(empty):
        covering = (each for each in dominoes if each <= empty and min(empty) in each)
        return [{d, *rest} for d in covering for rest in tilings(empty - d)] if empty else [set()]

    orbits = {
        frozenset(frozenset(frozenset(map(move, d)) for d in tiling) for move in motions)
        for tiling in tilings(frozenset(cells))
    }
    quantities = [Quantity(2, 0, 8, counted=False)]
    problem = numbered(cells, [dominoes], quantities, lambda *two: set(two) in dominoes, motions)
    assert counted(problem) == (272, len(orbits))  # Kasteleyn's 272


def test_an_anchor_that_stands_for_many_placements_in_a_count_of_many_words():
    """One straight tromino on a ring leaves a strip, which has a Fibonacci number of tilings."""
    size, fibonacci = 160, [1, 1]
    while len(fibonacci) <= size:
        fibonacci.append(sum(fibonacci[-2:]))
    arcs = [{frozenset((c + i) % size for i in range(n)) for c in range(size)} for n in (3, 2, 1)]
    quantities = [Quantity(3, 1, 1, True), Quantity(2, 0, 80, False), Quantity(1, 0, size, False)]
    turns = [lambda cell, by=by: (cell + by) % size for by in range(size)]
    problem = numbered(range(size), arcs, quantities, lambda *two: set(two) in arcs[1], turns)
    assert counted(problem) == (size * fibonacci[size - 3], fibonacci[size - 3])
