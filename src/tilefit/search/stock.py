"""What the board's area says about how many copies of each piece a solution holds."""

from collections import Counter
from typing import NamedTuple

from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.values import plural


class Impossible(Exception):
    """The puzzle has no solution; the message says why."""


class Stock(NamedTuple):
    """The copies of a piece that are still to be placed."""

    size: int
    min: int
    max: int
    counted: bool  # whether the search must keep count of them
    tallied: bool = False  # whether a sweep reports its solutions by their number


def stock_for(puzzle: Puzzle, area: int, optional: int, labelled: bool) -> list[Stock]:
    """The stock of each piece, and last of the gaps, for `area` open cells."""
    placed = Counter(placement.piece for placement in puzzle.placed)
    wanted = [
        (
            len(rule.shape),
            max(rule.min - placed[name], 0),
            area if rule.max is None else rule.max - placed[name],
            placed[name],
        )
        for name, rule in rules_of(puzzle).items()
    ]
    least = sum(size * low for size, low, _, _ in wanted)
    most = sum(size * high for size, _, high, _ in wanted)
    _check_area(area, optional, least, most)
    extras = _sums([(size, high - low) for size, low, high, _ in wanted], area - least)
    if not extras >> max(area - least - optional, 0):
        raise Impossible(f"no choice of pieces has the board's area of {plural(area, 'cell')}")

    stock = []
    for size, low, high, down in wanted:
        tight_low = max(low, high - (most - area + optional) // size)
        tight_high = min(high, low + (area - least) // size)
        tallied = labelled and tight_high > 0 and down + tight_high > 1
        counted = low > 0 or high < area // size or tallied
        stock.append(Stock(size, tight_low, tight_high, counted, tallied))

    # Counting the gaps prunes the search, but beside an uncounted piece it also multiplies states.
    gaps = min(optional, area - least)
    worthwhile = all(each.counted for each in stock) or 2 * gaps <= optional
    return [*stock, Stock(1, max(area - most, 0), gaps, gaps < optional and worthwhile)]


def _check_area(area: int, optional: int, least: int, most: int) -> None:
    if least > area:
        raise Impossible(
            f"the pieces that must be placed cover {plural(least, 'cell')} and the board has "
            f"room for {area:,}: {least - area:,} too many"
        )
    if most < area - optional:
        raise Impossible(
            f"the pieces cover only {plural(most, 'cell')} and the board has {area - optional:,} "
            f"to fill: {area - optional - most:,} too few"
        )


def _sums(extras: list[tuple[int, int]], limit: int) -> int:
    """A bit for each area up to `limit` that some choice makes, given sizes and their copies."""
    copies_by_size = Counter[int]()
    for size, copies in extras:
        copies_by_size[size] += copies
    sums = 1
    for size, copies in copies_by_size.items():
        left, group = min(copies, limit // size), 1
        while left:  # groups of 1, 2, 4... copies can make up any number
            group = min(group, left)
            sums = (sums | sums << group * size) & ((2 << limit) - 1)
            left, group = left - group, 2 * group
    return sums
