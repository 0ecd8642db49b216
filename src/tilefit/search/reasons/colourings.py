"""Finding a colouring by which the pieces cannot add up to the board."""

from collections.abc import Callable, Iterator
from itertools import product
from math import gcd
from operator import add, mul

from tilefit._kernel import Cover
from tilefit.cover.problem import Quantity
from tilefit.grids.grid import Cell, Grid, grid_named
from tilefit.record import Record
from tilefit.search.compile.puzzle import PuzzleProblem

MAX_PERIOD = 8
CHESSBOARD = "the board like a chessboard"
AS_SHOWN = "the cells as shown"

Pattern = Callable[[Cell], bool]


class Term(Record):
    """What a piece, or the gap, adds to the sum: `copies` times `weight`, at the least or most."""

    piece: int
    copies: int
    weight: int
    exact: bool  # whether every placement covers just that weight


class Colouring(Record):
    weights: list[int]  # for each of the problem's cells
    modulus: int  # or 0, where the pieces' sum must be too high or too low
    terms: list[Term]
    pattern: str | None  # in words, where it has a name


def readable(problem: PuzzleProblem, cover: Cover) -> Iterator[Colouring | None]:
    """A colouring, or None, for each pattern that a person might think of."""
    unfixed = any(quantity.min != quantity.max for quantity in problem.quantities)
    for name, share, shaded in shadings(problem):
        yield judged(problem, cover, shaded, name)
        # Where quantities may vary, weights that make a fair share 0 take them out of the sum.
        if unfixed:
            yield judged(problem, cover, [share * each - 1 for each in shaded])


def shadings(problem: PuzzleProblem) -> Iterator[tuple[str, int, list[int]]]:
    """Each pattern's name, one cell in how many it shades, and a 1 or a 0 for each cell."""
    periods = {2, 3, 4} | {
        quantity.size for quantity in problem.quantities if 4 < quantity.size <= MAX_PERIOD
    }
    for name, share, shades in _patterns(sorted(periods), grid_named(problem.puzzle.board.grid)):
        yield name, share, [int(shades(cell)) for cell in problem.cells]


def by_elimination(problem: PuzzleProblem, cover: Cover) -> Iterator[Colouring | None]:
    for modulus in (2, 3, 4):
        weights = cover.refute_modulo(modulus)
        yield judged(problem, cover, weights) if weights else None


def judged(
    problem: PuzzleProblem, cover: Cover, weights: list[int], pattern: str | None = None
) -> Colouring | None:
    """The argument that these weights make, if they make one."""
    spreads = enumerate(zip(problem.quantities, cover.weigh(weights), strict=True))
    kinds = [(p, s, low, high, step) for p, (s, (low, high, step)) in spreads if s.max and s.size]
    board = sum(weights)

    def extreme(quantity: Quantity, weight: int, sign: int) -> int:
        return quantity.max if sign * weight > 0 else quantity.min

    lows = [Term(p, extreme(s, low, -1), low, low == high) for p, s, low, high, _ in kinds]
    highs = [Term(p, extreme(s, high, 1), high, low == high) for p, s, low, high, _ in kinds]
    if total(lows) > board:
        return Colouring(weights, 0, lows, pattern)
    if total(highs) < board:
        return Colouring(weights, 0, highs, pattern)

    # Whatever changes from one solution to another changes the sum by a multiple of this.
    period = gcd(*(step if s.min == s.max else gcd(step, low) for _, s, low, _, step in kinds))
    for modulus in range(2, min(period, 64) + 1):
        if period % modulus == 0 and (total(lows) - board) % modulus:
            terms = [Term(t.piece, t.copies, t.weight % modulus, t.exact) for t in lows]
            return Colouring(weights, modulus, terms, pattern)
    return None


def total(terms: list[Term]) -> int:
    return sum(term.copies * term.weight for term in terms)


def _patterns(periods: list[int], grid: Grid) -> Iterator[tuple[str, int, Pattern]]:
    """Names, with one cell in how many each shades, and the patterns themselves."""

    def if_square(name: str) -> str:
        return name if grid.is_boxy and not grid.is_solid else AS_SHOWN

    axes = len(grid.axes)
    alternates = all(sum(each) % 2 for each in grid.neighbours((0,) * axes))
    yield CHESSBOARD if alternates else AS_SHOWN, 2, _stripes((1,) * axes, 2, 0)
    for period in periods:
        nth = {2: "other", 3: "third", 4: "fourth"}.get(period, f"{period}th")
        lines = [
            (f"every {nth} {axis}", tuple(int(each == axis) for each in grid.axes))
            for axis in grid.axes
        ]
        for signs in product((1, -1), repeat=axes - 1) if period > 2 else ():
            slope = "rising" if signs[0] > 0 else "falling"
            lines.append((if_square(f"every {nth} {slope} diagonal"), (1, *signs)))
        for shift in range(period):
            yield from ((name, period, _stripes(slopes, period, shift)) for name, slopes in lines)
    for period in (2, 3):
        name = f"one cell in each {'x'.join([str(period)] * axes)} block"
        for own in product(range(period), repeat=axes):
            yield name if grid.is_boxy else AS_SHOWN, period**axes, _dots(period, own)
    for shifts in product((0, 1), repeat=axes):
        yield if_square("a chessboard of 2x2 blocks"), 2, _blocks(shifts)


def _stripes(slopes: Cell, period: int, shift: int) -> Pattern:
    return lambda cell: sum(map(mul, slopes, cell)) % period == shift


def _dots(period: int, own: Cell) -> Pattern:
    return lambda cell: tuple([at % period for at in cell]) == own


def _blocks(shifts: Cell) -> Pattern:
    return lambda cell: sum([at // 2 for at in map(add, cell, shifts)]) % 2 == 0
