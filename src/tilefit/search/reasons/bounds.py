"""Colourings that limit a best packing's score.

Give each cell a weight. If every placement of a piece covers at least so much, the board's total
pays for only so many copies. The weights are the familiar shadings, and then the best of all: the
dual of the linear program in which pieces may be placed by fractions.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, zip_longest

from tilefit._kernel import Cover
from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.problem import Impossible, Problem
from tilefit.cover.race import Method, Slice
from tilefit.model.marking import Marking, ceiling, refutes
from tilefit.model.wording import listed, plural
from tilefit.search.packing import PuzzlePacking
from tilefit.search.reasons import colourings, linear
from tilefit.search.reasons.wording import worded


def by_bounds(best: PuzzlePacking, control: Control) -> Method[bool]:
    """Lowers the bound as far as colourings can, and then gives up."""
    if not (cover := _whole_cover(best.problem)):
        return None
    yield from _by_shadings(best, cover)
    yield from _by_remainders(best, best.bound)
    yield Slice(tuning.MOVES_BEFORE_LINEAR)
    for weights in (yield from linear.weightings(best.problem, cover, control, best.values)) or ():
        yield _weigh(best, cover, weights, None)
    return None


def explain_bound(best: PuzzlePacking) -> Method[bool]:
    """Looks for a familiar colouring that gives a bound which a search has proved."""
    if cover := _whole_cover(best.problem):
        remainders = _by_remainders(best, best.lowest_ruled_out)
        # Both kinds take the plainest patterns first, so they go side by side.
        for pair in zip_longest(_by_shadings(best, cover), remainders):
            if best.reason:
                break
            yield from filter(None, pair)
    return None


def _whole_cover(problem: Problem) -> Cover | None:
    return problem.plain_kernel.cover(problem.neighbours, pruned=False)


def _by_shadings(best: PuzzlePacking, cover: Cover) -> Iterator[Slice]:
    shadings = []
    for name, share, shaded in colourings.shadings(best.problem):
        yield _weigh(best, cover, shaded, name)
        shadings += [shaded] * (share == 2)
    # Of a shading of half the cells, the other half may be the smaller.
    for shaded in shadings:
        yield _weigh(best, cover, [1 - each for each in shaded], None)


def _weigh(best: PuzzlePacking, cover: Cover, weights: list[int], pattern: str | None) -> Slice:
    problem, values = best.problem, best.values
    done = Slice(cover.options // 2 + 10 * problem.cell_count)
    # A piece that has no placement weighs 0, even if every cell weighs 1.
    spreads = zip(
        cover.weigh(weights)[: len(values)], cover.weigh([1] * len(weights)), strict=False
    )
    costs = {piece: spread[0] for piece, (spread, size) in enumerate(spreads) if size[0]}
    quantities, most, budget = problem.quantities, best.placed_score, sum(weights)
    for piece, cost in costs.items():
        most += values[piece] * quantities[piece].min
        budget -= cost * quantities[piece].min
    for piece in sorted(
        filter(values.__getitem__, costs), key=lambda piece: costs[piece] / values[piece]
    ):
        more = quantities[piece].max - quantities[piece].min
        if more * costs[piece] > budget:
            most += values[piece] * budget // costs[piece]
            break
        most, budget = most + more * values[piece], budget - more * costs[piece]
    if not best.is_news(most):
        return done
    by_cell = {cell: weight for cell, weight in zip(problem.cells, weights, strict=True) if weight}
    if ceiling(problem.puzzle, by_cell) <= most:
        reason = _worded(best, weights, pattern, costs, most)
        best.rule_out(most + 1, reason, Marking(problem.puzzle, tuple(by_cell.items()), 0))
    return done


def _by_remainders(best: PuzzlePacking, score: int) -> Iterator[Slice]:
    """A packing with next to no gaps may fail by parity, just as a tiling does."""
    puzzle = best.problem.puzzle
    try:
        problem = best.aimed_at(score)
    except Impossible:
        return
    problem.neighbours = best.problem.neighbours
    if not (cover := _whole_cover(problem)):
        return
    trials = colourings.readable(problem, cover), colourings.by_elimination(problem, cover)
    for colouring in chain(*trials):
        yield Slice(cover.options // 4 + 5 * problem.cell_count)
        if colouring and best.is_news(score - 1):
            weights = {c: w for c, w in zip(problem.cells, colouring.weights, strict=True) if w}
            if refutes(puzzle, weights, colouring.modulus, score):
                reason = (
                    f"suppose that a packing scores {score:,}, and {worded(problem, colouring)}"
                )
                marking = Marking(puzzle, tuple(weights.items()), colouring.modulus)
                best.rule_out(score, reason, marking)


def _worded(
    best: PuzzlePacking, weights: list[int], pattern: str | None, costs: dict[int, int], most: int
) -> str:
    puzzle, board = best.problem.puzzle, sum(weights)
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
    elif puzzle.goal == "most-value":
        ending = f"So the pieces that there is room for are worth at most {most:,}"
    ending += ", counting those that are placed" * bool(puzzle.placed)
    if (whole := best.rounded_down(most)) < most:
        ending += f", and whole pieces make that {whole:,}"
    return f"{opening}, wherever it lies, {'; '.join(claims)}. {ending}"
