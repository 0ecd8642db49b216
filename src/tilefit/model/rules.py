"""What a puzzle's rules come to, for whoever must know which of them matter."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from tilefit.grids.grid import Cell, GridName, Moves, grid_named
from tilefit.model.notation.patterns import ANY_CELL, piece_letters
from tilefit.model.puzzle import Puzzle, rules_of

Lettered = tuple[tuple[Cell, str], ...]  # a shape's cells in reading order, each with its letter


class Undecided(NamedTuple):
    """An open group, less the cells that are chosen."""

    name: str
    cells: frozenset[Cell]
    left_open: int


def undecided_groups(puzzle: Puzzle) -> list[Undecided]:
    """A group whose choice is made is left out, unless it still rules out a gap."""
    board = puzzle.board
    spare = board.optional if puzzle.goal == "fill" else board.cells
    return [
        Undecided(group.name, board.cells & group.cells, group.count - len(group.chosen))
        for group in puzzle.open
        if not group.chosen or len(group.chosen) < group.count or spare & group.cells
    ]


def board_pattern(puzzle: Puzzle) -> dict[Cell, str]:
    return {cell: letter for cell, letter in puzzle.board.pattern if cell in puzzle.board.cells}


@lru_cache(maxsize=4096)
def lettered_orientations(
    pattern: str, moves: Moves, after: int = 0, *, grid: GridName
) -> frozenset[Lettered]:
    """Of a piece's pattern, each turned `after` that by one more motion."""
    letters, geometry = piece_letters(pattern, grid), grid_named(grid)
    motions = (geometry.then(move, after) for move in geometry.allowed[moves])
    images = (geometry.turned(list(letters), motion) for motion in motions)
    return frozenset(tuple(sorted(zip(each, letters.values(), strict=True))) for each in images)


def may_lie_on(block: str, letter: str | None) -> bool:
    return letter is None or block in (letter, ANY_CELL)


def rules_in_use(puzzle: Puzzle) -> list[str]:
    """The keys of the rules that may change which solutions there are. Labels never do."""
    rules, board = rules_of(puzzle).values(), puzzle.board
    spare = board.optional if puzzle.goal == "fill" else board.cells
    used = {
        "value": puzzle.goal == "most-value",
        "within": any(rule.within is not None for rule in rules),
        "covers": any(rule.covers is not None for rule in rules),
        "required": puzzle.required & spare,
        "pattern": board.pattern and any(rule.pattern for rule in rules),
        "apart": puzzle.apart or any(rule.apart and rule.max != 1 for rule in rules),
        "open": undecided_groups(puzzle),
    }
    return [key for key, is_used in used.items() if is_used]
