"""Colourings that limit a best packing's score.

Give each cell a weight. If every placement of a piece covers at least so much, the board's total
pays for only so many copies. The weights are the familiar shadings, and then the best of all: the
dual of the linear program in which pieces may be placed by fractions.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from typing import TYPE_CHECKING

from tilefit._kernel import Cover
from tilefit.model.marking import Marking, ceiling, refutes
from tilefit.model.wording import listed, plural
from tilefit.search.compile.problem import Impossible
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.race import Method, Slice
from tilefit.search.reasons import colourings, linear
from tilefit.search.reasons.arguments import MOVES_BEFORE_LINEAR
from tilefit.search.reasons.wording import worded

if TYPE_CHECKING:
    from tilefit.search.engines.packing import Standing


def by_bounds(standing: Standing) -> Method[bool]:
    """Lowers the bound as far as colourings can, and then gives up."""
    problem = standing.problem
    if not (cover := problem.kernel_with(()).cover(problem.neighbours, pruned=False)):
        return None
    moves = cover.options // 2 + 10 * problem.cell_count
    for name, _, shaded in colourings.shadings(problem):
        _weigh(standing, cover, shaded, name)
        _weigh(standing, cover, [1 - each for each in shaded], None)
        yield Slice(moves)
    yield from _by_remainders(standing)
    yield Slice(MOVES_BEFORE_LINEAR)
    for weights in (yield from linear.prices(problem, cover, standing.values)) or ():
        _weigh(standing, cover, weights, None)
        yield Slice(moves)
    return None


def _weigh(standing: Standing, cover: Cover, weights: list[int], pattern: str | None) -> None:
    problem, values = standing.problem, standing.values
    spreads = enumerate(cover.weigh(weights)[:-1])
    sizes = cover.weigh([1] * len(weights))
    costs = {piece: least for piece, (least, _, _) in spreads if sizes[piece][0]}
    copies = {piece: Fraction(problem.quantities[piece].min) for piece in costs}
    budget = sum(weights) - sum(costs[piece] * number for piece, number in copies.items())
    for piece in sorted(costs, key=lambda piece: Fraction(costs[piece], values[piece])):
        more = Fraction(problem.quantities[piece].max - copies[piece])
        more = min(more, Fraction(budget, costs[piece])) if costs[piece] else more
        copies[piece] += more
        budget -= more * costs[piece]
    most = standing.placed_score + int(sum(values[piece] * n for piece, n in copies.items()))
    if most >= standing.bound:
        return
    by_cell = {cell: weight for cell, weight in zip(problem.cells, weights, strict=True) if weight}
    if ceiling(problem.puzzle, by_cell) <= most:
        reason = _worded(standing, weights, pattern, costs, most)
        standing.rule_out(most + 1, reason, Marking(problem.puzzle, tuple(by_cell.items()), 0))


def _by_remainders(standing: Standing) -> Iterator[Slice]:
    """A packing with next to no gaps may fail by parity, just as a tiling does."""
    puzzle, score = standing.problem.puzzle, standing.bound
    try:
        problem = compile_puzzle(puzzle, standing.control, target=score)
    except Impossible:
        return
    if not (cover := problem.kernel_with(()).cover(standing.problem.neighbours, pruned=False)):
        return
    trials = colourings.readable(problem, cover), colourings.by_elimination(problem, cover)
    for colouring in chain(*trials):
        yield Slice(cover.options // 4 + 5 * problem.cell_count)
        if colouring and score <= standing.bound:
            weights = {c: w for c, w in zip(problem.cells, colouring.weights, strict=True) if w}
            if refutes(puzzle, weights, colouring.modulus, score):
                reason = (
                    f"suppose that a packing scores {score:,}, and {worded(problem, colouring)}"
                )
                marking = Marking(puzzle, tuple(weights.items()), colouring.modulus)
                standing.rule_out(score, reason, marking)


def _worded(
    standing: Standing, weights: list[int], pattern: str | None, costs: dict[int, int], most: int
) -> str:
    puzzle, board = standing.problem.puzzle, sum(weights)
    opening = f"number the cells as shown: they add up to {board:,}. Of this sum"
    if set(weights) <= {0, 1}:
        shaded = pattern or "the cells as shown"
        opening = f"shade {shaded}: that is {plural(board, 'cell')}. Of these"
    names = defaultdict(list)
    for piece, cost in costs.items():
        names[cost].append(puzzle.pieces[piece].name)
    claims = [
        f"each {listed(names[cost], most=6)} covers at least {cost:,}"
        for cost in sorted(names, reverse=True)
    ]
    room = plural(most, "cell" if puzzle.goal == "most" else "piece")
    ending = f"So there is room for at most {room}"
    if puzzle.goal == "most":
        ending = f"So the pieces that there is room for cover at most {room}"
    ending += ", counting those that are placed" * bool(puzzle.placed)
    return f"{opening}, wherever it lies, {'; '.join(claims)}. {ending}"
