"""Marks on a board that show why a puzzle is impossible."""

from __future__ import annotations

from tilefit.grids.square import Cell
from tilefit.model.drawable import Drawable
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.record import Record


class Marking(Drawable, Record):
    """The cells that a reason speaks of, each with a number: 1 where they are just shaded.

    `modulus` is None where the marks only point at cells. Otherwise they are a colouring, by which
    the pieces cannot add up to the board: modulo that number or, for 0, outright.
    """

    puzzle: Puzzle
    weights: tuple[tuple[Cell, int], ...]
    modulus: int | None = None

    @property
    def is_shading(self) -> bool:
        return all(weight == 1 for _, weight in self.weights)


def refutes(puzzle: Puzzle, weights: dict[Cell, int], modulus: int) -> bool:
    """Check a colouring from the definitions alone. It shares no code with the search."""
    cells = puzzle.board.cells.difference(*(each.cells for each in puzzle.placed))
    spare = cells & puzzle.board.optional if puzzle.goal == "fill" else cells
    # For each piece, and for the gaps: size, least and most copies, and the sums it can cover.
    kinds = [(1, 0, len(spare), {weights.get(cell, 0) for cell in spare})]
    for name, rule in rules_of(puzzle).items():
        sums = set()
        for shape in rule.orientations:
            for row, column in cells:
                spot = [(row + r, column + c - shape.cells[0][1]) for r, c in shape.cells]
                if cells.issuperset(spot):
                    sums.add(sum(weights.get(cell, 0) for cell in spot))
        down = sum(each.piece == name for each in puzzle.placed)
        most = len(cells) if rule.max is None else rule.max - down
        kinds.append((len(rule.shape), max(rule.min - down, 0), most, sums))

    room = len(cells) - sum(size * least for size, least, _, _ in kinds)
    excess = sum(size * most for size, _, most, _ in kinds) - len(cells)
    low = high = 0
    for size, least, most, sums in kinds:
        copies = max(least, most - excess // size), min(most, least + room // size)
        totals = [count * each for count in copies for each in sums] or [0]
        low, high = low + min(totals), high + max(totals)
        if modulus and copies[1] > 0:
            residues = {each % modulus for each in sums}
            if len(residues) > 1 or (copies[0] != copies[1] and any(residues)):
                return False
    board = sum(weights.get(cell, 0) for cell in cells)
    return (board - low) % modulus != 0 if modulus else not low <= board <= high
