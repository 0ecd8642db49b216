"""Checking placements against a puzzle's rules. It shares no code with the search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell, Grid
from tilefit.model.board import Board, is_inside
from tilefit.model.placement import Placement
from tilefit.model.wording import hint, plural, shown

if TYPE_CHECKING:
    from tilefit.model.puzzle import Puzzle, Rule


def check_placements(puzzle: Puzzle, placements: Sequence[Placement]) -> None:
    """Raise `PuzzleError` unless the placements can lie on the board together."""
    rules: Mapping[str, Rule] = vars(puzzle)["_rules"]
    owners: dict[Cell, str] = {}
    copies: Counter[str] = Counter()
    referee, grid = None, puzzle.board.geometry
    if has_rules(puzzle):
        from tilefit.model.referee import Referee

        referee = Referee(puzzle)
    for placement in placements:
        name = placement.piece
        if name not in rules:
            raise PuzzleError(f"the puzzle has no piece {shown(name)}; {hint(name, rules)}")
        rule = rules[name]
        fault = _shape_fault(rule, placement, grid)
        fault = fault or _position_fault(puzzle.board, owners, placement)
        copies[name] += 1
        if not fault and rule.max is not None and copies[name] > rule.max:
            fault = f"is one copy too many: its max is {rule.max}"
        if not fault and referee:
            fault = referee.fault(placement, owners)
        if fault:
            raise PuzzleError(f"piece {name!r} at {placement.cells[0]} {fault}")
        if referee:
            referee.accept(placement)
        owners.update(dict.fromkeys(placement.cells, name))


def shortfall(puzzle: Puzzle, placements: Sequence[Placement]) -> str | None:
    """What legal placements still lack to be a solution, if anything."""
    board = puzzle.board
    empty = board.cells.difference(*[placement.cells for placement in placements])
    if puzzle.goal == "fill" and (
        bare := empty.difference(board.optional, *[group.cells for group in puzzle.open])
    ):
        return f"{plural(len(bare), 'cell')} left empty, the first at {min(bare)}"
    if bare := empty & puzzle.required:
        return f"{plural(len(bare), 'required cell')} left empty, the first at {min(bare)}"
    for group in puzzle.open:
        if (left := len(empty & group.cells) + len(group.chosen)) != group.count:
            return f"the open group {group.name!r} has {left:,} cells empty, not {group.count:,}"
    copies = Counter(placement.piece for placement in placements)
    for name, rule in vars(puzzle)["_rules"].items():
        if copies[name] < rule.min:
            return f"piece {name!r} is used {plural(copies[name], 'time')}; its min is {rule.min}"
    return None


def has_rules(puzzle: Puzzle) -> bool:
    """Whether it has any rule beyond shapes, moves and quantities. A plain puzzle loads less."""
    for each in puzzle.pieces:
        if each.within or each.covers or each.apart or each.pattern or each.value is not None:
            return True
    return bool(puzzle.apart or puzzle.required or puzzle.open or puzzle.board.pattern)


def forbidden_move(rule: Rule) -> str:
    return rule.shape.geometry.may_not[rule.moves]


def _shape_fault(rule: Rule, placement: Placement, grid: Grid) -> str | None:
    if len(placement.cells) != len(rule.shape):
        return f"covers {plural(len(placement.cells), 'cell')}, not {len(rule.shape)}"
    if len(placement.cells[0]) != len(grid.axes):
        return f"is off the grid, where a cell is ({', '.join(grid.axes)})"
    if any(grid.matches([each.cells for each in rule.orientations], placement.cells)):
        return None
    if any(grid.matches([each.cells for each in rule.shape.orientations()], placement.cells)):
        return forbidden_move(rule)
    return "has the wrong shape"


def _position_fault(board: Board, owners: Mapping[Cell, str], placement: Placement) -> str | None:
    for cell in placement.cells:
        if cell in owners:
            return f"overlaps piece {owners[cell]!r} at {cell}"
        if cell not in board.cells:
            inside = is_inside(cell, board.extent)
            return f"covers the hole at {cell}" if inside else f"crosses the edge, at {cell}"
    return None
