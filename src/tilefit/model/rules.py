"""A puzzle's rules, resolved once. The compiler, the checkers, pictures and words all read them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell, Grid, Moves
from tilefit.model.piece import Apart, Piece
from tilefit.model.shape import Shape, marked_images
from tilefit.record import Record

if TYPE_CHECKING:
    from tilefit.model.open_groups import OpenGroup
    from tilefit.model.puzzle import Puzzle
    from tilefit.model.self_image import SelfImage
    from tilefit.model.totals import Total


class PieceRule(NamedTuple):
    """What a piece may do in one puzzle, with the puzzle's defaults filled in."""

    shape: Shape
    moves: Moves
    min: int
    max: int | None  # None for any number
    score: int  # what a copy adds under one of the best goals
    value: int | None = None
    within: frozenset[Cell] | None = None  # of the board's cells, as is the next
    covers: frozenset[Cell] | None = None
    apart: Apart | None = None
    pattern: str | None = None
    group: str | None = None

    @property
    def orientations(self) -> tuple[Shape, ...]:
        return self.shape.orientations(self.moves)

    def ways(self, after: int = 0) -> frozenset[tuple[tuple[Cell, ...], str]]:
        """Its orientations, each turned `after` that by one more motion, with any letters."""
        grid = self.shape.geometry
        motions = grid.motions_after(self.moves, after)
        return marked_images(self.shape, letters_in(self.pattern, grid), motions)

    @property
    def shows_both_faces(self) -> bool:
        """Whether it has a pattern, and may be turned over."""
        return bool(self.pattern) and self.moves in ("free", "flip")


class TotalRule(Record):
    """Exactly `covered` of these cells of the board are covered.

    An open group is a total with a choice: any of its cells may be those that stay open, whatever
    the goal. It has a `name`, and has lost the cells that are chosen.
    """

    cells: frozenset[Cell]
    covered: int
    stated: "OpenGroup | Total"
    name: str = ""

    @property
    def left_open(self) -> int:
        return len(self.cells) - self.covered


class Rules(dict[str, PieceRule]):
    """Each piece's rule by name, in the puzzle's order; and what the rules say of the board."""

    is_plain: bool  # it states no rule beyond shapes, moves and quantities
    free: frozenset[Cell]  # the cells that no placed piece covers
    spare: frozenset[Cell]  # those that may stay empty, which an open group's are not among
    required: frozenset[Cell]  # those that must be covered, though the goal would spare them
    totals: Sequence[TotalRule] = ()  # the open groups come first
    undecided: Sequence[TotalRule] = ()  # the groups with a choice left, or that rule out a gap
    letters: dict[Cell, str]  # the board's pattern
    spacing: dict[str | None, Apart]  # by the piece whose copies it parts, or None for all pieces
    self_image: "SelfImage | None" = None  # under the rule `symmetric`
    in_use: list[str]  # the keys of the rules that may rule out a solution

    def __init__(self, puzzle: "Puzzle") -> None:
        board, cells = puzzle.board, puzzle.board.cells
        stated = puzzle.apart, puzzle.required, puzzle.open, board.pattern, puzzle.separable
        self.is_plain = not (any(stated) or puzzle.total or puzzle.symmetric)
        for each in puzzle.pieces:
            self[each.name] = _rule_for(each, puzzle)
            if each.within or each.covers or each.apart or each.pattern or each.value is not None:
                self.is_plain = False
        self.free = cells.difference(*[p.cells for p in puzzle.placed]) if puzzle.placed else cells
        self.spare = board.optional if puzzle.goal == "fill" else cells
        self.required = puzzle.required & self.spare
        self.letters, self.spacing, self.in_use = {}, {}, []
        if not self.is_plain:
            self._resolve_stated(puzzle)

    @property
    def left_open(self) -> int:
        """How many cells the open groups have yet to leave uncovered."""
        return sum([group.left_open for group in self.undecided])

    def _resolve_stated(self, puzzle: "Puzzle") -> None:
        cells, rules = puzzle.board.cells, self.values()
        self.totals = [
            TotalRule(cells & each.cells, len(each.cells) - each.count, each, each.name)
            for each in puzzle.open
        ] + [TotalRule(cells & each.cells, each.covered, each) for each in puzzle.total]
        self.undecided = [
            total
            for total, group in zip(self.totals, puzzle.open, strict=False)
            if not group.chosen or total.left_open or self.spare & group.cells
        ]
        self.spare = self.spare.difference(self.required, *(group.cells for group in puzzle.open))
        self.letters = {cell: letter for cell, letter in puzzle.board.pattern if cell in cells}
        self.spacing = {None: puzzle.apart} if puzzle.apart else {}
        self.spacing |= {name: r.apart for name, r in self.items() if r.apart and r.max != 1}
        if puzzle.symmetric:
            from tilefit.model.self_image import SelfImage

            self.self_image = SelfImage(puzzle, self)
        used = {
            "within": any(rule.within is not None for rule in rules),
            "covers": any(rule.covers is not None for rule in rules),
            "required": self.required,
            "pattern": puzzle.board.pattern and any(rule.pattern for rule in rules),
            "apart": self.spacing,
            "open": self.undecided,
            "separable": puzzle.separable,
            "total": puzzle.total,
            "symmetric": puzzle.symmetric,
        }
        self.in_use = [key for key, is_used in used.items() if is_used]


def letters_in(pattern: str | None, grid: Grid) -> str:
    """Those of a piece's blocks, in reading order."""
    return pattern.translate(dict.fromkeys(map(ord, f".{grid.breaks}"))) if pattern else ""


def _rule_for(piece: Piece, puzzle: "Puzzle") -> PieceRule:
    goal, cells, value = puzzle.goal, puzzle.board.cells, piece.value
    most = None if piece.max == "any" else piece.max
    least = piece.min
    if least is None:
        least = most if goal == "fit" else 0
    if least is None:
        raise PuzzleError(
            f"piece {piece.name!r}: under the goal 'fit', a piece with no limit on its copies "
            "needs a min"
        )
    score = 1 if goal == "most-pieces" else len(piece.shape.cells)
    if goal == "most-value" and value is not None:
        score = value
    within = None if piece.within is None else cells & piece.within
    covers = None if piece.covers is None else cells & piece.covers
    moves, as_stated = piece.moves or puzzle.moves, (piece.apart, piece.pattern, piece.group)
    return PieceRule(piece.shape, moves, least, most, score, value, within, covers, *as_stated)
