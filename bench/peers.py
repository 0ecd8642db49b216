"""The other solvers."""

import shlex
import subprocess
from collections.abc import Iterator
from functools import cache

import tilefit as tf
from bench.measure import Trial, timed
from tilefit.grids.grid import Cell
from tilefit.model.puzzle import rules_of
from tilefit.model.symmetry import symmetries

Option = tuple[str, frozenset[Cell]]


def native(command: str, case: str) -> Trial | None:
    """A peer that times itself, or None if it does not take this case."""

    def run() -> tuple[int, float]:
        arguments = [*shlex.split(command), case]
        count, seconds = subprocess.check_output(arguments, stderr=subprocess.DEVNULL).split()
        return int(count), float(seconds)

    try:
        run()
    except subprocess.CalledProcessError:
        return None
    return run


def xcover_total(puzzle: tf.Puzzle) -> Trial:
    """Counts every tiling by distinct pieces. Finding the placements and the JIT are not timed.

    If X must be used, it is restricted to one placement of each orbit, as one would do by hand.
    """
    compile_xcover()
    rules = rules_of(puzzle)
    area = sum(len(rule.shape) for rule in rules.values())
    spare = [
        name for name, rule in rules.items() if area > len(puzzle.board.cells) and not rule.min
    ]
    options = list(placements(puzzle))
    weights = {} if "X" in spare else _orbit_sizes(puzzle, [o for o in options if o[0] == "X"])
    options = [option for option in options if weights.get(option) != 0]
    weight = {index: weights[option] for index, option in enumerate(options) if option in weights}

    def total(covers: Iterator[list[int]]) -> int:
        return sum(max(weight.get(index, 1) for index in cover) for cover in covers)

    return lambda: timed(lambda: total(xcover_covers(puzzle, options, spare)))


def xcover_covers(
    puzzle: tf.Puzzle, options: list[Option], spare: list[str]
) -> Iterator[list[int]]:
    """Pieces with no limit get no item; those in `spare` may be left over."""
    import xcover

    single = [piece.name for piece in puzzle.pieces if piece.max == 1]
    primary = [*sorted(puzzle.board.cells), *(name for name in single if name not in spare)]
    rows = [[*sorted(cells), *([name] if name in single else [])] for name, cells in options]
    covers: Iterator[list[int]] = xcover.covers(rows, primary=primary, secondary=spare)
    return covers


def placements(puzzle: tf.Puzzle) -> Iterator[Option]:
    for name, rule in rules_of(puzzle).items():
        for shape in rule.orientations:
            for row in range(puzzle.board.height):
                for column in range(puzzle.board.width):
                    cells = frozenset((r + row, c + column) for r, c in shape)
                    if cells <= puzzle.board.cells:
                        yield name, cells


def _orbit_sizes(puzzle: tf.Puzzle, options: list[Option]) -> dict[Option, int]:
    """The size of its orbit for the first option of each, and 0 for the rest."""
    board = sorted(puzzle.board.cells)
    group = [
        {cell: board[image] for cell, image in zip(board, each.cells, strict=True)}
        for each in symmetries(puzzle, board)
    ]
    sizes: dict[Option, int] = {}
    for name, cells in options:
        if (name, cells) not in sizes:
            orbit = {cells, *(frozenset(map(image.__getitem__, cells)) for image in group)}
            sizes |= {(name, image): 0 for image in orbit} | {(name, cells): len(orbit)}
    return sizes


@cache
def compile_xcover() -> None:
    import xcover

    list(xcover.covers([[0, 1], [2], [0], [1, 2]]))
