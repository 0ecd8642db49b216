"""A small change to an impossible puzzle that a quick trial shows to be solvable."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from tilefit.model.puzzle import BEST_GOALS, Puzzle, rules_of
from tilefit.search.control import Control
from tilefit.search.methods import LARGE, find_one
from tilefit.search.problem import Problem
from tilefit.search.race import Method, Slice, within
from tilefit.search.stock import Impossible

MOVES_PER_TRIAL = 1.5e6


@dataclass(frozen=True)
class Suggestion:
    """A change in words, and the puzzle that it gives, which is known to have a solution."""

    text: str
    puzzle: Puzzle


def suggestion_for(puzzle: Puzzle, control: Control) -> Method[Suggestion]:
    for suggestion in _changes(puzzle):
        yield Slice(0)
        with suppress(Impossible):
            problem = Problem(suggestion.puzzle, control)
            trial = within(MOVES_PER_TRIAL, find_one(problem, control, quiet=True))
            if (yield from trial):  # with no piece placed, it would be no help
                return suggestion
    return None


def _changes(puzzle: Puzzle) -> Iterator[Suggestion]:
    rules = rules_of(puzzle).values()
    if puzzle.placed:
        yield Suggestion("solvable without the pieces already placed", replace(puzzle, placed=()))
    if len(puzzle.board.cells) * len(rules) <= LARGE:
        yield from _more_moves(puzzle)
    if puzzle.goal == "fill" and all(
        p.max != "any" and p.min in (None, p.max) for p in puzzle.pieces
    ):
        yield Suggestion("the pieces fit with gaps: try --goal fit", replace(puzzle, goal="fit"))
    if puzzle.goal not in BEST_GOALS:
        yield Suggestion("to cover all that can be, try --goal most", replace(puzzle, goal="most"))
    if any(piece.min for piece in puzzle.pieces):
        pieces = tuple(replace(piece, min=None) for piece in puzzle.pieces)
        goal = puzzle.goal if puzzle.goal in BEST_GOALS else "most"
        text = f"with no min on the pieces, try --goal {goal}"
        yield Suggestion(text, replace(puzzle, pieces=pieces, goal=goal))


def _more_moves(puzzle: Puzzle) -> Iterator[Suggestion]:
    rules = rules_of(puzzle).values()
    pieces = tuple(replace(piece, moves=None) for piece in puzzle.pieces)
    options = sum(len(rule.orientations) for rule in rules)
    turning = all(rule.moves in ("rotate", "free") for rule in rules)
    if all(rule.moves in ("fixed", "rotate") for rule in rules) and not turning:
        yield Suggestion(
            "solvable if pieces may turn", replace(puzzle, pieces=pieces, moves="rotate")
        )
    if sum(len(rule.shape.orientations()) for rule in rules) > options:
        text = f"solvable if pieces may {'flip' if turning else 'turn and flip'}"
        yield Suggestion(text, replace(puzzle, pieces=pieces, moves="free"))
