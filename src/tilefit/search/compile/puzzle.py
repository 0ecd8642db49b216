"""A puzzle as a problem, and the problem's solutions as arrangements. The geometry ends here."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from tilefit.cover.control import Control
from tilefit.cover.problem import (
    CELL_BITS,
    NO_SHARING,
    Codes,
    Neighbours,
    Placements,
    Problem,
    Symmetry,
)
from tilefit.grids.grid import Cell
from tilefit.model.placement import Placement, unchecked_placement
from tilefit.model.puzzle import BEST_GOALS, Puzzle, rules_of
from tilefit.model.symmetry import symmetries
from tilefit.search.compile.orders import candidate_orders
from tilefit.search.compile.quantities import placed_copies, quantities_for, values_of

if TYPE_CHECKING:
    from tilefit.disassembly.sieve import Sieve
    from tilefit.model.arrangement import Arrangement
    from tilefit.search.compile.rules import ListedPlacements

MOST_DECODED = 20_000  # placements that are kept, as a listing meets the same ones again and again


class PuzzleProblem(Problem):
    """What is left to do once a puzzle's placed pieces are down."""

    puzzle: Puzzle
    listed: ListedPlacements | None = None  # if rules made them; a checkpoint does not keep it
    pause: Callable[[], None]  # called often during slow set-up; it may raise

    @property
    def cells(self) -> Sequence[Cell]:
        return self.placements.cells

    @cached_property
    def neighbours(self) -> Neighbours:
        numbers = {cell: number for number, cell in enumerate(self.cells)}
        neighbours = self.puzzle.board.geometry.neighbours
        return [[numbers[n] for n in neighbours(cell) if n in numbers] for cell in self.cells]

    @cached_property
    def symmetries(self) -> Sequence[Symmetry]:
        found, listed = symmetries(self.puzzle, self.cells, self.pause), self.listed
        return [listed.extended(each, len(self.quantities)) for each in found] if listed else found

    def orders(self) -> Iterator[Sequence[int]]:
        on_cells = [Symmetry(cells[: self.cell_count], pieces) for cells, pieces in self.symmetries]
        return candidate_orders(self.cells, on_cells, wraps=bool(self.puzzle.board.wrap))

    def sieve(self, control: Control) -> Sieve | None:
        """What a listing's solutions must pass, for the one rule that no cover can state."""
        if not self.puzzle.separable:
            return None
        from tilefit.disassembly.sieve import Sieve

        return Sieve(self.puzzle, self.placements, control)

    def arrangement(self, codes: Iterable[int]) -> Arrangement:
        return _unchecked()(self.puzzle, [*self.puzzle.placed, *map(self.placement, codes)])

    def placement(self, code: int) -> Placement:
        if (placement := self._decoded.get(code)) is None:
            name = self.puzzle.pieces[self.placements.piece_of(code)].name
            placement = unchecked_placement(name, tuple(self.placements.cells_of(code)))
            if len(self._decoded) < MOST_DECODED:
                self._decoded[code] = placement
        return placement

    def codes_of(self, arrangement: Arrangement) -> Codes:
        """For the pieces that the puzzle does not place itself."""
        given, slide = set(self.puzzle.placed), self.placements.slide
        numbers = {cell: number for number, cell in enumerate(self.cells)}
        normalised = self.puzzle.board.geometry.normalised
        return [
            self._shape_numbers[each.piece, tuple(normalised(each.cells)) if slide else each.cells]
            << CELL_BITS
            | numbers[each.cells[0]]
            for each in arrangement.placements
            if each not in given
        ]

    @cached_property
    def _decoded(self) -> dict[int, Placement]:
        return {}

    @cached_property
    def _shape_numbers(self) -> dict[tuple[str, tuple[Cell, ...]], int]:
        shapes, pieces = enumerate(self.placements.shapes), self.puzzle.pieces
        return {
            (pieces[piece].name, tuple(cells)): number
            for number, (piece, cells) in shapes
            if piece < len(pieces)
        }


@cache
def _unchecked() -> Callable[[Puzzle, Iterable[Placement]], Arrangement]:
    from tilefit.model.arrangement import unchecked  # a count starts sooner without it

    return unchecked


def compile_puzzle(
    puzzle: Puzzle,
    control: Control,
    *,
    labelled: bool = False,
    target: int | None = None,
    like: PuzzleProblem | None = None,
) -> PuzzleProblem:
    """Raises `Impossible` if the areas cannot add up.

    Under the "most" goals, a solution is any packing; or, with a `target`, one that scores at least
    that. A target changes only the quantities, so the rest may be taken from a problem `like` this.
    """
    rules = rules_of(puzzle)
    cells, spare = sorted(rules.free), rules.spare
    optional = [number for number, cell in enumerate(cells) if cell in spare] if spare else []
    listed = like.listed if like else _listed(puzzle, cells, control)
    placements = like.placements if like else listed.placements if listed else None
    useless: Collection[int] = ()
    if puzzle.goal == "most-value" or (listed and puzzle.goal in BEST_GOALS):
        # A piece that can never be placed would still raise every bound on the score.
        placements = placements or _sliding(puzzle, cells, control)
        useless = set(range(len(puzzle.pieces))).difference(placements.kernel.placeable_pieces())

    area = len(cells) - (listed.open_cells if listed else 0)
    quantities, quota = quantities_for(
        puzzle, area, len(optional), labelled=labelled, target=target, useless=useless
    )
    values = values_of(puzzle)
    if listed:
        quantities[-1:] = listed.blanks(quantities, values, quota)
    optional = [] if puzzle.symmetric else optional
    sharing = listed.sharing if listed else NO_SHARING
    placed = placed_copies(puzzle) if labelled else None
    placements = placements or _sliding(puzzle, cells, control)
    problem = PuzzleProblem(
        placements, quantities, optional, quota, placed, values=values, sharing=sharing
    )
    problem.puzzle, problem.target, problem.pause = puzzle, target, control.check
    problem.listed, problem.argued = listed, target is not None
    return problem


def _sliding(puzzle: Puzzle, cells: Sequence[Cell], control: Control) -> Placements[Cell]:
    shapes: list[tuple[int, Sequence[Cell]]] = []
    for number, rule in enumerate(rules_of(puzzle).values()):
        control.check()
        shapes += [(number, shape.cells) for shape in rule.orientations]
    return Placements(cells, shapes)


def _listed(puzzle: Puzzle, cells: Sequence[Cell], control: Control) -> ListedPlacements | None:
    """None unless a rule or the grid needs the placements to be written out."""
    if puzzle.board.geometry.slides_anywhere and {*rules_of(puzzle).in_use} <= {
        "required",
        "separable",
    }:
        return None
    from tilefit.search.compile.rules import ListedPlacements

    return ListedPlacements(puzzle, cells, control.check)
