"""Marks on a board that show why a puzzle is impossible, or why no packing scores more.

The checks here work from the definitions alone, and share no code with the search.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from tilefit.grids.grid import Cell, Grid
from tilefit.model.check import Checker
from tilefit.model.drawable import Drawable
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, rules_of, score_of
from tilefit.record import Record, replace


class Marking(Drawable, Record):
    """The cells that a reason speaks of, each with a number: 1 where they are just shaded.

    `modulus` is None where the marks only point at cells. Otherwise they are a colouring, by which
    the pieces cannot add up to the board, or to a better packing: modulo that number or, for 0,
    outright.
    """

    puzzle: Puzzle
    weights: tuple[tuple[Cell, int], ...]
    modulus: int | None = None

    @property
    def is_shading(self) -> bool:
        return all(weight == 1 for _, weight in self.weights)


# For each placement of a shape, where its first cell lies and the weight that it covers.
Sums = Callable[[Sequence[Cell]], Iterable[tuple[Cell, int]]]
Supply = tuple[int, int, int, set[int]]  # a size, least and most copies, and the sums it can cover


def refutes(
    puzzle: Puzzle, weights: dict[Cell, int], modulus: int, score: int | None = None
) -> bool:
    """Whether a colouring rules out every solution, or every packing that reaches a `score`."""
    rules = rules_of(puzzle)
    cells, spare, kinds = rules.free, rules.free & rules.spare, _kinds(puzzle, weights)
    gaps = len(cells)
    if score is not None:
        wanted = score - score_of(puzzle, puzzle.placed)
        areas = [
            -(-wanted * len(rule.shape) // rule.score) for rule in rules.values() if rule.score
        ]
        gaps -= min(areas, default=0)
    for group in rules.undecided:
        openable = {weights.get(cell, 0) for cell in (group.cells & cells) - puzzle.required}
        kinds.append((1, group.left_open, group.left_open, openable))
    gaps -= rules.left_open
    kinds.append((1, 0, min(gaps, len(spare)), {weights.get(cell, 0) for cell in spare}))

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


def ceiling(puzzle: Puzzle, weights: dict[Cell, int]) -> int:
    """A score that no packing passes, since its pieces cover no more weight than the board has."""
    cells = rules_of(puzzle).free
    budget = sum(max(weights.get(cell, 0), 0) for cell in cells)
    score = score_of(puzzle, puzzle.placed)
    kinds = _kinds(puzzle, weights)
    room = len(cells) - sum(size * least for size, least, _, _ in kinds)
    choices = []
    for (size, least, most, sums), rule in zip(kinds, rules_of(puzzle).values(), strict=True):
        if sums and (value := rule.score):
            cost = min(sums)
            score, budget = score + least * value, budget - least * cost
            choices.append((cost, value, min(most - least, room // size)))
    # At best the budget goes to the pieces that score most for it, and the last fits in part.
    for cost, value, copies in sorted(choices, key=lambda each: each[0] / each[1]):
        if cost > 0 and cost * copies > budget:
            return score + value * budget // cost
        score, budget = score + copies * value, budget - copies * cost
    return score


def _kinds(puzzle: Puzzle, weights: dict[Cell, int]) -> list[Supply]:
    """For each piece, leaving out the copies that are placed."""
    weight_at = {cell: weights.get(cell, 0) for cell in rules_of(puzzle).free}
    grid, kinds = puzzle.board.geometry, []
    sums_of = _sliding_sums(puzzle, weight_at) if grid.slides_anywhere else _sums(grid, weight_at)
    checker = Checker(replace(puzzle, open=()) if puzzle.open else puzzle, puzzle.placed)
    for name, rule in rules_of(puzzle).items():
        sums: set[int] = set()
        for shape in rule.orientations:
            for first, total in sums_of(shape.cells):
                spot = None if total in sums else grid.slid_onto(shape.cells, first)
                if spot and not checker.broken_rule(Placement(name, spot)):
                    sums.add(total)
        down = checker.copies[name]
        most = len(weight_at) if rule.max is None else rule.max - down
        kinds.append((len(rule.shape), max(rule.min - down, 0), most, sums))
    return kinds


def _sums(grid: Grid, weight_at: dict[Cell, int]) -> Sums:
    def sums_of(shape: Sequence[Cell]) -> Iterable[tuple[Cell, int]]:
        for cell in weight_at:
            if (laid := grid.slid_onto(shape, cell)) and all(each in weight_at for each in laid):
                yield cell, sum(weight_at[each] for each in laid)

    return sums_of


def _sliding_sums(puzzle: Puzzle, weights: dict[Cell, int]) -> Sums:
    """The same, but quick enough for a large board: a cell is one number, and a slide adds one."""
    # Rows lie so far apart that no piece reaches from the end of one to the start of the next.
    stride = max(puzzle.board.extent) + 2 * max(max(each.shape.extent) for each in puzzle.pieces)

    def number(cell: Cell) -> int:
        return reduce(lambda high, low: high * stride + low, cell)

    cell_at = {number(cell): cell for cell in weights}
    weight_at = {at: weights[cell] for at, cell in cell_at.items()}

    def sums_of(shape: Sequence[Cell]) -> Iterable[tuple[Cell, int]]:
        totals = dict.fromkeys(weight_at, 0)  # by the place of the shape's first cell
        for cell in shape:
            step = number(cell) - number(shape[0])
            totals = {
                at: total + weight_at[at + step]
                for at, total in totals.items()
                if at + step in weight_at
            }
        return zip(map(cell_at.__getitem__, totals), totals.values(), strict=True)

    return sums_of
