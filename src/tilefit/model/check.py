"""Checking placements against a puzzle's rules. It shares no code with the search."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell, Grid
from tilefit.model.board import is_inside
from tilefit.model.letters import as_placed, ways_of
from tilefit.model.piece import Apart
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.rules import PieceRule, TotalRule
from tilefit.model.totals import total_name
from tilefit.model.wording import hint, plural, shown


class Checker:
    """Judges a placement beside those that it has accepted, straight from the definitions."""

    def __init__(self, puzzle: Puzzle, accepted: Iterable[Placement] = ()) -> None:
        self._puzzle, self._rules, self._grid = puzzle, rules_of(puzzle), puzzle.board.geometry
        self.owners: dict[Cell, str] = {}  # the piece on each cell
        self.copies: dict[str, int] = defaultdict(int)
        self._coverable = [total.covered for total in self._rules.totals]
        for placement in accepted:
            self.accept(placement)

    def accept(self, placement: Placement) -> None:
        self.owners.update(dict.fromkeys(placement.cells, placement.piece))
        self.copies[placement.piece] += 1
        for number, total in enumerate(self._rules.totals):
            self._coverable[number] -= len(total.cells.intersection(placement.cells))

    def fault(self, placement: Placement) -> str | None:
        name, rules = placement.piece, self._rules
        if name not in rules:
            return f"the puzzle has no piece {shown(name)}; {hint(name, rules)}"
        rule = rules[name]
        fault = _shape_fault(rule, placement, self._grid) or self._position_fault(placement)
        if not fault and self.copies[name] == rule.max:
            fault = f"is one copy too many: its max is {rule.max}"
        if not fault and rules.in_use:
            fault = self.broken_rule(placement)
        return fault and f"piece {name!r} at {placement.cells[0]} {fault}"

    def broken_rule(self, placement: Placement) -> str | None:
        """For a placement that is known to be of the right shape, and on free cells."""
        rule, cells = self._rules[placement.piece], placement.cells
        if rule.within is not None and (outside := set(cells) - rule.within):
            return f"must lie within its zone, but covers {min(outside)}"
        if rule.covers is not None and rule.covers.isdisjoint(cells):
            return "covers none of the cells of which it must cover one"
        if rule.pattern and not as_placed(ways_of(rule), cells, self._grid, self._rules.letters):
            return "does not match the board's pattern"
        return self._spacing_fault(placement) or self._total_fault(placement)

    def _position_fault(self, placement: Placement) -> str | None:
        board = self._puzzle.board
        for cell in placement.cells:
            if cell in self.owners:
                return f"overlaps piece {self.owners[cell]!r} at {cell}"
            if cell not in board.cells:
                inside = is_inside(cell, board.extent)
                return f"covers the hole at {cell}" if inside else f"crosses the edge, at {cell}"
        return None

    def _spacing_fault(self, placement: Placement) -> str | None:
        owners, spacing = self.owners, self._rules.spacing
        for only in filter(spacing.__contains__, (None, placement.piece)):
            for cell in placement.cells:
                for other in too_close(self._grid, cell, spacing[only]):
                    if other in owners and only in (None, owners[other]):
                        who = "its copies" if only else "pieces"
                        return (
                            f"touches piece {owners[other]!r} at {other}, but {who} must lie "
                            f"apart, sharing no {spacing[only]}"
                        )
        return None

    def _total_fault(self, placement: Placement) -> str | None:
        for total, coverable in zip(self._rules.totals, self._coverable, strict=True):
            if len(total.cells.intersection(placement.cells)) > coverable:
                name = total_name(self._puzzle.board, total)
                return f"covers too much of {name}, {_demand(total)}"
        return None


def check_placements(puzzle: Puzzle, placements: Iterable[Placement]) -> None:
    """Raise `PuzzleError` unless the placements can lie on the board together."""
    checker = Checker(puzzle)
    for placement in placements:
        if fault := checker.fault(placement):
            raise PuzzleError(fault)
        checker.accept(placement)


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
    for total in rules_of(puzzle).totals:
        if (covered := len(total.cells - empty)) != total.covered:
            has = plural(covered, "cell")
            return f"{total_name(board, total)} has {has} covered, not {total.covered:,}"
    spots = ((each.piece, frozenset(each.cells)) for each in placements)
    if (image := rules_of(puzzle).self_image) and (spot := image.lacking(spots)):
        return f"piece {spot[0]!r} at {min(spot[1])} has no image by {image.words}"
    copies = Counter(placement.piece for placement in placements)
    for name, rule in rules_of(puzzle).items():
        if copies[name] < rule.min:
            return f"piece {name!r} is used {plural(copies[name], 'time')}; its min is {rule.min}"
    return None


def _demand(total: TotalRule) -> str:
    if total.name:
        return f"in which {plural(total.left_open, 'cell')} must stay open"
    return f"whose total is {total.covered:,}"


def too_close(grid: Grid, cell: Cell, spacing: Apart) -> Sequence[Cell]:
    """Where no other piece may lie, if one lies on a cell."""
    return grid.neighbours(cell) if spacing == "edges" else grid.surrounding(cell)


def _shape_fault(rule: PieceRule, placement: Placement, grid: Grid) -> str | None:
    if len(placement.cells) != len(rule.shape.cells):
        return f"covers {plural(len(placement.cells), 'cell')}, not {len(rule.shape)}"
    if len(placement.cells[0]) != len(grid.axes):
        return f"is off the grid, where a cell is ({', '.join(grid.axes)})"
    if any(grid.matches([each.cells for each in rule.orientations], placement.cells)):
        return None
    if any(grid.matches([each.cells for each in rule.shape.orientations()], placement.cells)):
        return grid.may_not[rule.moves]
    return "has the wrong shape"
