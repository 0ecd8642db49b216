"""A board, pieces and a goal."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal, NamedTuple, get_args

from tilefit.errors import PuzzleError
from tilefit.grids.square import MOVES, Moves
from tilefit.model.board import Board
from tilefit.model.check import check_placements
from tilefit.model.drawable import Drawable
from tilefit.model.limits import MAX_CELLS, MAX_PIECE_PLACES, MAX_PIECES, within_limit
from tilefit.model.piece import Piece
from tilefit.model.placement import Placement, in_reading_order
from tilefit.model.sets import piece_set
from tilefit.model.shape import Shape
from tilefit.model.validation import instance, items, keyword
from tilefit.record import Record, changed_fields, set_fields

Goal = Literal["fill", "fit", "most", "most-pieces"]
GOALS: tuple[Goal, ...] = get_args(Goal)
BEST_GOALS = ("most", "most-pieces")


class Rule(NamedTuple):
    """What a piece may do in one puzzle, with the puzzle's defaults filled in."""

    shape: Shape
    moves: Moves
    min: int
    max: int | None  # None for any number

    @property
    def orientations(self) -> tuple[Shape, ...]:
        return self.shape.orientations(self.moves)


class Puzzle(Drawable, Record):
    """A board, the pieces to put on it, and a goal.

    `board` and `pieces` may be text, as in a puzzle file: `Puzzle("10x6", "pentominoes")`. `moves`
    applies to each piece that has none of its own. Every solution holds the `placed` pieces.

    Goals: "fill" covers every cell that is not optional; "fit" places the pieces and leaves any
    gaps; "most" covers as many cells as it can, and "most-pieces" places as many pieces.
    """

    board: Board
    pieces: tuple[Piece, ...]
    goal: Goal = "fill"
    moves: Moves = "free"
    placed: tuple[Placement, ...] = ()
    title: str = ""

    def __init__(
        self,
        board: Board | str,
        pieces: Iterable[Piece] | str,
        goal: Goal = "fill",
        moves: Moves = "free",
        placed: Iterable[Placement] = (),
        title: str = "",
    ) -> None:
        board = Board.from_text(board) if isinstance(board, str) else board
        placements = islice(items(placed, "placed"), MAX_CELLS + 1)
        set_fields(
            self,
            board=instance(board, Board, "the board"),
            pieces=piece_set(pieces) if isinstance(pieces, str) else distinct_pieces(pieces),
            goal=keyword(goal, GOALS, "goal"),
            moves=keyword(moves, MOVES, "moves"),
            placed=in_reading_order(instance(p, Placement, "each of placed") for p in placements),
            title=instance(title, str, "the title"),
        )
        set_fields(self, _rules={piece.name: self._rule_for(piece) for piece in self.pieces})
        if self.placed:
            check_placements(self.board, rules_of(self), self.placed)

    def _rule_for(self, piece: Piece) -> Rule:
        most = None if piece.max == "any" else piece.max
        least = piece.min
        if least is None:
            least = most if self.goal == "fit" else 0
        if least is None:
            raise PuzzleError(
                f"piece {piece.name!r}: under the goal 'fit', a piece with no limit on its copies "
                "needs a min"
            )
        return Rule(piece.shape, piece.moves or self.moves, least, most)

    def __repr__(self) -> str:
        extras = "".join(f", {name}={value!r}" for name, value in changed_fields(self).items())
        return f"Puzzle({self.board!r}, {self.pieces!r}{extras})"


def rules_of(puzzle: Puzzle) -> dict[str, Rule]:
    """Each piece's rule by name, in the puzzle's order."""
    rules: dict[str, Rule] = vars(puzzle)["_rules"]
    return rules


def distinct_pieces(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    by_name: dict[str, Piece] = {}
    for each in items(pieces, "the pieces"):
        piece = instance(each, Piece, "each piece")
        if piece.name in by_name:
            raise PuzzleError(f"two pieces are named {piece.name!r}; for copies, raise its max")
        by_name[piece.name] = piece
        within_limit(len(by_name), MAX_PIECES, "or more kinds of piece")
    if not by_name:
        raise PuzzleError("the puzzle has no pieces")
    places = sum(piece.shape.width * piece.shape.height for piece in by_name.values())
    within_limit(places, MAX_PIECE_PLACES, "places in the pieces' bounding boxes")
    return tuple(by_name.values())
