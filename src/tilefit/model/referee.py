"""Judging placements by zones, patterns, spacing and open groups, straight from the definitions.

Like the rest of the checker, it shares no code with the search.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tilefit.grids.grid import Cell
from tilefit.model.board import Board
from tilefit.model.piece import Apart
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, Rule, rules_of
from tilefit.model.rules import board_pattern, lettered_orientations, may_lie_on
from tilefit.model.wording import plural


class Referee:
    """It is shown the placements one by one, each of the right shape and on free cells."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._letters = puzzle, board_pattern(puzzle)
        self._coverable = [len(group.cells) - group.count for group in puzzle.open]

    def fault(self, placement: Placement, owners: Mapping[Cell, str]) -> str | None:
        """`owners` gives the piece on each cell so far."""
        rule = rules_of(self._puzzle)[placement.piece]
        return (
            _zone_fault(rule, placement)
            or self._pattern_fault(rule, placement)
            or self._spacing_fault(rule, placement, owners)
            or self._open_fault(placement)
        )

    def accept(self, placement: Placement) -> None:
        for number, group in enumerate(self._puzzle.open):
            self._coverable[number] -= len(group.cells.intersection(placement.cells))

    def _pattern_fault(self, rule: Rule, placement: Placement) -> str | None:
        if not rule.pattern:
            return None
        ways = list(lettered_orientations(rule.pattern, rule.moves, grid=rule.shape.grid))
        shapes = [tuple(cell for cell, _ in way) for way in ways]
        for number, cells in self._puzzle.board.geometry.matches(shapes, placement.cells):
            blocks = (letter for _, letter in ways[number])
            if all(map(may_lie_on, blocks, map(self._letters.get, cells))):
                return None
        return "does not match the board's pattern"

    def _spacing_fault(
        self, rule: Rule, placement: Placement, owners: Mapping[Cell, str]
    ) -> str | None:
        for apart, only in (self._puzzle.apart, None), (rule.apart, placement.piece):
            for cell in placement.cells if apart else ():
                for other in too_close(self._puzzle.board, cell, apart):
                    if other in owners and only in (None, owners[other]):
                        who = "its copies" if only else "pieces"
                        return (
                            f"touches piece {owners[other]!r} at {other}, but {who} must lie "
                            f"apart, sharing no {apart}"
                        )
        return None

    def _open_fault(self, placement: Placement) -> str | None:
        for group, coverable in zip(self._puzzle.open, self._coverable, strict=True):
            if len(group.cells.intersection(placement.cells)) > coverable:
                cells = plural(group.count, "cell")
                return f"covers too much of the open group {group.name!r}: {cells} must stay open"
        return None


def too_close(board: Board, cell: Cell, apart: Apart | None) -> Sequence[Cell]:
    """Where no other piece may lie, if one lies on a cell."""
    return (board.geometry.neighbours if apart == "edges" else board.geometry.surrounding)(cell)


def _zone_fault(rule: Rule, placement: Placement) -> str | None:
    if rule.within is not None and (outside := set(placement.cells) - rule.within):
        return f"must lie within its zone, but covers {min(outside)}"
    if rule.covers is not None and rule.covers.isdisjoint(placement.cells):
        return "covers none of the cells of which it must cover one"
    return None
