"""A small change to an impossible puzzle that a quick trial shows to be solvable."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.problem import Impossible
from tilefit.cover.race import Method, Slice, within
from tilefit.cover.strategy.to_find import find_one
from tilefit.model.puzzle import BEST_GOALS, Puzzle, rules_of
from tilefit.record import Record, replace
from tilefit.search.compile.puzzle import compile_puzzle

Change = Literal[
    "lift",
    "turn",
    "flip",
    "turn-and-flip",
    "repeat",
    "repeat-most",
    "fit",
    "most",
    "most-pieces",
    "no-min",
    "drop-rules",
]

_TEXTS: dict[Change, str] = {
    "lift": "solvable without the pieces already placed",
    "turn": "solvable if pieces may turn",
    "flip": "solvable if pieces may flip",
    "turn-and-flip": "solvable if pieces may turn and flip",
    "repeat": "solvable with any number of each piece",
    "repeat-most": "allow any number of each piece, and cover all that can be with the goal 'most'",
    "fit": "the pieces fit with gaps: try the goal 'fit'",
    "most": "to cover all that can be, try the goal 'most'",
    "most-pieces": "pieces that keep apart leave gaps: try the goal 'most-pieces'",
    "no-min": "a best packing can be found if no piece has a min",
}


class Suggestion(Record):
    """A change in words, and the puzzle that it gives, which is known to have a solution.

    `kind` names the change, for a program that would word it in its own way: "lift" the placed
    pieces; let pieces "turn", "flip" or "turn-and-flip"; let them "repeat", or "repeat-most" with
    the goal "most" too; take the goal "fit", "most" or "most-pieces"; have "no-min" on the pieces;
    or "drop-rules". Later releases may add kinds.
    """

    text: str
    puzzle: Puzzle
    kind: Change | None = None


def suggested(kind: Change, puzzle: Puzzle, **changes: object) -> Suggestion:
    return Suggestion(_TEXTS[kind], replace(puzzle, **changes), kind)


def suggestion_for(puzzle: Puzzle, control: Control) -> Method[Suggestion]:
    for suggestion in _changes(puzzle):
        yield Slice(0)
        with suppress(Impossible):
            problem = compile_puzzle(suggestion.puzzle, control)
            trial = within(tuning.TRIAL_MOVES, find_one(problem, control, quiet=True))
            if (yield from trial):  # with no piece placed, it would be no help
                return suggestion
    return None


def wants_copies(puzzle: Puzzle) -> bool:
    """Whether the pieces are so far from filling the board that more copies were surely meant."""
    rules, board = rules_of(puzzle).values(), puzzle.board
    if puzzle.goal != "fill" or any(rule.max is None for rule in rules):
        return False
    area = sum(len(rule.shape) * (rule.max or 0) for rule in rules)
    return 2 * area <= len(board.cells) - len(board.optional)


def _changes(puzzle: Puzzle) -> Iterator[Suggestion]:
    rules = rules_of(puzzle).values()
    if wants_copies(puzzle):
        repeated = tuple(replace(piece, max="any") for piece in puzzle.pieces)
        yield suggested("repeat", puzzle, pieces=repeated)
        yield suggested("repeat-most", puzzle, pieces=repeated, goal="most")
    if puzzle.placed:
        yield suggested("lift", puzzle, placed=())
    if len(puzzle.board.cells) * len(rules) <= tuning.LARGE_SIZE:
        yield from _more_moves(puzzle)
    if puzzle.goal == "fill" and all(
        p.max != "any" and p.min in (None, p.max) for p in puzzle.pieces
    ):
        yield suggested("fit", puzzle, goal="fit")
    if puzzle.goal not in BEST_GOALS:
        yield suggested("most", puzzle, goal="most")
    if any(piece.min for piece in puzzle.pieces):
        pieces = tuple(replace(piece, min=None) for piece in puzzle.pieces)
        goal = puzzle.goal if puzzle.goal in BEST_GOALS else "most"
        yield suggested("no-min", puzzle, pieces=pieces, goal=goal)


def _more_moves(puzzle: Puzzle) -> Iterator[Suggestion]:
    rules = rules_of(puzzle).values()
    pieces = tuple(replace(piece, moves=None) for piece in puzzle.pieces)
    options = sum(len(rule.orientations) for rule in rules)
    turning = all(rule.moves in ("rotate", "free") for rule in rules)
    if all(rule.moves in ("fixed", "rotate") for rule in rules) and not turning:
        yield suggested("turn", puzzle, pieces=pieces, moves="rotate")
    can_flip = puzzle.board.geometry.default_moves == "free"  # no hand can mirror a solid piece
    if can_flip and sum(len(rule.shape.orientations()) for rule in rules) > options:
        kind: Change = "flip" if turning else "turn-and-flip"
        yield suggested(kind, puzzle, pieces=pieces, moves="free")
