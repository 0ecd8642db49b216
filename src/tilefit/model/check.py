"""Checking placements against a puzzle's rules. It shares no code with the search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tilefit.errors import PuzzleError
from tilefit.grids.square import Cell
from tilefit.model.board import Board
from tilefit.model.placement import Placement
from tilefit.model.shape import Shape
from tilefit.model.wording import hint, plural, shown

if TYPE_CHECKING:
    from tilefit.model.puzzle import Rule

_MOVES_TEXT = {"rotate": "flipped", "flip": "turned a quarter", "fixed": "turned or flipped"}


def check_placements(
    board: Board, rules: Mapping[str, Rule], placements: Sequence[Placement]
) -> None:
    """Raise `PuzzleError` unless the placements can lie on the board together."""
    owners: dict[Cell, str] = {}
    copies: Counter[str] = Counter()
    for placement in placements:
        name = placement.piece
        if name not in rules:
            raise PuzzleError(f"the puzzle has no piece {shown(name)}; {hint(name, rules)}")
        rule = rules[name]
        fault = _shape_fault(rule, placement) or _position_fault(board, owners, placement)
        copies[name] += 1
        if not fault and rule.max is not None and copies[name] > rule.max:
            fault = f"is one copy too many: its max is {rule.max}"
        if fault:
            raise PuzzleError(f"piece {name!r} at {placement.cells[0]} {fault}")
        owners.update(dict.fromkeys(placement.cells, name))


def shortfall(
    board: Board, rules: Mapping[str, Rule], placements: Sequence[Placement], fill: bool
) -> str | None:
    """What legal placements still lack to be a solution, if anything."""
    if fill:
        covered = {cell for placement in placements for cell in placement.cells}
        if empty := board.cells - board.optional - covered:
            return f"{plural(len(empty), 'cell')} left empty, the first at {min(empty)}"
    copies = Counter(placement.piece for placement in placements)
    for name, rule in rules.items():
        if copies[name] < rule.min:
            return f"piece {name!r} is used {plural(copies[name], 'time')}; its min is {rule.min}"
    return None


def forbidden_move(rule: Rule) -> str:
    return f"may not be {_MOVES_TEXT[rule.moves]}"


def _shape_fault(rule: Rule, placement: Placement) -> str | None:
    if len(placement.cells) != len(rule.shape):
        return f"covers {plural(len(placement.cells), 'cell')}, not {len(rule.shape)}"
    shape = Shape(placement.cells)
    if shape in rule.orientations:
        return None
    if shape in rule.shape.orientations():
        return forbidden_move(rule)
    return "has the wrong shape"


def _position_fault(board: Board, owners: Mapping[Cell, str], placement: Placement) -> str | None:
    for cell in placement.cells:
        if cell in owners:
            return f"overlaps piece {owners[cell]!r} at {cell}"
        if cell not in board.cells:
            inside = 0 <= cell[0] < board.height and 0 <= cell[1] < board.width
            return f"covers the hole at {cell}" if inside else f"crosses the edge, at {cell}"
    return None
