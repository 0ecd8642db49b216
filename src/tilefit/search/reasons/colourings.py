"""Finding a colouring by which the pieces cannot add up to the board."""

from collections.abc import Callable, Iterator
from math import gcd

from tilefit._kernel import Cover
from tilefit.record import Record
from tilefit.search.compile.problem import Quantity
from tilefit.search.compile.puzzle import PuzzleProblem

MAX_PERIOD = 8
CHESSBOARD = "the board like a chessboard"

Pattern = Callable[[int, int], bool]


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
    for name, share, shades in _patterns(sorted(periods)):
        yield name, share, [int(shades(*cell)) for cell in problem.cells]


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


def _patterns(periods: list[int]) -> Iterator[tuple[str, int, Pattern]]:
    """Names, with one cell in how many each shades, and the patterns themselves."""
    yield CHESSBOARD, 2, lambda r, c: (r + c) % 2 == 0
    for period in periods:
        nth = {2: "other", 3: "third", 4: "fourth"}.get(period, f"{period}th")
        lines = {"row": (1, 0), "column": (0, 1)}
        lines |= {"rising diagonal": (1, 1), "falling diagonal": (1, -1)} if period > 2 else {}
        for shift in range(period):
            for line, (down, across) in lines.items():
                yield f"every {nth} {line}", period, _stripes(down, across, period, shift)
    for period in (2, 3):
        for shift in range(period**2):
            name = f"one cell in each {period}x{period} block"
            yield name, period**2, _dots(period, *divmod(shift, period))
    for shift in range(4):
        yield "a chessboard of 2x2 blocks", 2, _blocks(*divmod(shift, 2))


def _stripes(down: int, across: int, period: int, shift: int) -> Pattern:
    return lambda r, c: (down * r + across * c) % period == shift


def _dots(period: int, row: int, column: int) -> Pattern:
    return lambda r, c: (r % period, c % period) == (row, column)


def _blocks(down: int, across: int) -> Pattern:
    return lambda r, c: ((r + down) // 2 + (c + across) // 2) % 2 == 0
