"""A puzzle as a problem, and the problem's solutions as arrangements. The geometry ends here."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from tilefit.grids.placements import CELL_BITS, Placements
from tilefit.grids.square import Cell, neighbours
from tilefit.model.arrangement import Arrangement, unchecked
from tilefit.model.placement import Placement, unchecked_placement
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.shape import Shape
from tilefit.model.symmetry import Symmetry, symmetries
from tilefit.search.compile.orders import candidate_orders
from tilefit.search.compile.problem import Codes, Neighbours, Problem
from tilefit.search.compile.quantities import placed_copies, quantities_for
from tilefit.search.control import Control

MOST_DECODED = 20_000  # placements that are kept, as a listing meets the same ones again and again


class PuzzleProblem(Problem):
    """What is left to do once a puzzle's placed pieces are down."""

    puzzle: Puzzle
    target: int | None = None
    argued = False  # whether every short argument has been tried
    pause: Callable[[], None]  # called often during slow set-up; it may raise

    @property
    def cells(self) -> Sequence[Cell]:
        return self.placements.cells

    @cached_property
    def neighbours(self) -> Neighbours:
        numbers = {cell: number for number, cell in enumerate(self.cells)}
        return [[numbers[n] for n in neighbours(cell) if n in numbers] for cell in self.cells]

    @cached_property
    def symmetries(self) -> Sequence[Symmetry]:
        return symmetries(self.puzzle, self.cells, self.pause)

    def orders(self) -> Iterator[Sequence[int]]:
        return candidate_orders(self.cells, self.symmetries)

    def arrangement(self, codes: Iterable[int]) -> Arrangement:
        return unchecked(self.puzzle, [*self.puzzle.placed, *map(self.placement, codes)])

    def placement(self, code: int) -> Placement:
        if (placement := self._decoded.get(code)) is None:
            name = self.puzzle.pieces[self.placements.piece_of(code)].name
            placement = unchecked_placement(name, tuple(self.placements.cells_of(code)))
            if len(self._decoded) < MOST_DECODED:
                self._decoded[code] = placement
        return placement

    def codes_of(self, arrangement: Arrangement) -> Codes:
        """For the pieces that the puzzle does not place itself."""
        given = set(self.puzzle.placed)
        return [
            self._shape_numbers[each.piece, Shape(each.cells).cells] << CELL_BITS
            | bisect_left(self.cells, each.cells[0])
            for each in arrangement.placements
            if each not in given
        ]

    @cached_property
    def _decoded(self) -> dict[int, Placement]:
        return {}

    @cached_property
    def _shape_numbers(self) -> dict[tuple[str, tuple[Cell, ...]], int]:
        shapes, pieces = enumerate(self.placements.shapes), self.puzzle.pieces
        return {(pieces[piece].name, tuple(cells)): number for number, (piece, cells) in shapes}


def compile_puzzle(
    puzzle: Puzzle, control: Control, *, labelled: bool = False, target: int | None = None
) -> PuzzleProblem:
    """Raises `Impossible` if the areas cannot add up.

    Under the "most" goals, a solution is any packing; or, with a `target`, one that covers at least
    so many cells or has just so many pieces.
    """
    board = puzzle.board
    cells = sorted(board.cells.difference(*[each.cells for each in puzzle.placed]))
    spare = board.optional if puzzle.goal == "fill" else board.cells
    optional = [number for number, cell in enumerate(cells) if cell in spare] if spare else []
    quantities, quota = quantities_for(puzzle, len(cells), len(optional), labelled, target)

    shapes: list[tuple[int, Sequence[Cell]]] = []
    for number, rule in enumerate(rules_of(puzzle).values()):
        control.check()
        shapes += [(number, shape.cells) for shape in rule.orientations]
    placed = placed_copies(puzzle) if labelled else None
    problem = PuzzleProblem(Placements(cells, shapes), quantities, optional, quota, placed)
    problem.puzzle, problem.target, problem.pause = puzzle, target, control.check
    return problem
