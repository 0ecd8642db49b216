"""What the board's area says about how many copies of each piece a solution holds."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tilefit.model.marking import Marking
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.wording import plural


class Impossible(Exception):
    """The puzzle has no solution."""

    def __init__(self, reason: str, marking: Marking | None = None) -> None:
        super().__init__(reason)
        self.reason, self.marking = reason, marking


class Stock(NamedTuple):
    """The copies of a piece that are still to be placed."""

    size: int
    min: int
    max: int
    counted: bool  # whether the search must keep count of them
    tallied: bool = False  # whether a sweep reports its solutions by their number


def stock_for(
    puzzle: Puzzle, area: int, optional: int, labelled: bool, target: int | None
) -> tuple[list[Stock], int]:
    """The stock of each piece and last of the gaps, and how many pieces there must be, or 0."""
    placed = Counter(placement.piece for placement in puzzle.placed)
    wanted = [
        Stock(
            len(rule.shape),
            max(rule.min - placed[name], 0),
            area if rule.max is None else rule.max - placed[name],
            counted=False,
        )
        for name, rule in rules_of(puzzle).items()
    ]
    gaps, quota = (optional, 0) if target is None else _aim(puzzle, wanted, area, target)
    least = sum(each.size * each.min for each in wanted)
    most = sum(each.size * each.max for each in wanted)
    if fault := _area_fault(wanted, area, gaps, least, most):
        raise Impossible(f"apart from the placed pieces, {fault}" if placed else fault)

    stock = []
    for (size, low, high, *_), piece in zip(wanted, puzzle.pieces, strict=True):
        tight_low = max(low, high - (most - area + gaps) // size)
        tight_high = min(high, low + (area - least) // size)
        tallied = labelled and tight_high > 0 and placed[piece.name] + tight_high > 1
        counted = low > 0 or high < area // size or tallied
        stock.append(Stock(size, tight_low, tight_high, counted, tallied))

    # Counting the gaps prunes the search, but beside an uncounted piece it also multiplies states.
    gaps = min(gaps, area - least)
    worthwhile = target is not None or all(each.counted for each in stock) or 2 * gaps <= optional
    return [*stock, Stock(1, max(area - most, 0), gaps, gaps < optional and worthwhile)], quota


def _aim(puzzle: Puzzle, wanted: list[Stock], area: int, target: int) -> tuple[int, int]:
    """The most gaps that a target allows, and the number of pieces unless the gaps settle that."""
    if puzzle.goal == "most":
        return min(len(puzzle.board.cells) - target, area), 0
    pieces = target - len(puzzle.placed)
    one_size = len({each.size for each in wanted}) == 1
    return area - sum(_cheapest_copies(wanted, area)[:pieces]), 0 if one_size else pieces


def _cheapest_copies(stock: Sequence[Stock], area: int) -> list[int]:
    """The sizes of the copies that must be placed, then of the smallest others that have room."""
    sizes = [each.size for each in stock for _ in range(min(each.min, area + 1))]
    room = area - sum(sizes)
    for each in sorted(stock):
        copies = max(min(each.max - each.min, room // each.size), 0)
        sizes += [each.size] * copies
        room -= copies * each.size
    return sizes


def possible_scores(puzzle: Puzzle, stock: Sequence[Stock]) -> list[int]:
    """The scores under a "most" goal that areas alone allow, rising."""
    pieces, placed = stock[:-1], sum(len(each.cells) for each in puzzle.placed)
    area = len(puzzle.board.cells) - placed
    if puzzle.goal == "most-pieces":
        return list(range(len(puzzle.placed) + len(_cheapest_copies(pieces, area)) + 1))
    least = sum(each.size * each.min for each in pieces)
    bits = reversed(f"{_extra_areas(pieces, area - least):b}")
    return [placed + least + extra for extra, bit in enumerate(bits) if bit == "1"]


def _extra_areas(stock: Sequence[Stock], limit: int) -> int:
    return sums_of([(each.size, each.max - each.min) for each in stock], limit)


def _area_fault(wanted: list[Stock], area: int, gaps: int, least: int, most: int) -> str | None:
    if least > area:
        return (
            f"the pieces that must be placed cover {plural(least, 'cell')} and the board has "
            f"room for {area:,}: {least - area:,} too many"
        )
    if most < area - gaps:
        return (
            f"the pieces cover only {plural(most, 'cell')} and the board has {area - gaps:,} "
            f"to fill: {area - gaps - most:,} too few"
        )
    if not _extra_areas(wanted, area - least) >> max(area - least - gaps, 0):
        return f"no choice of pieces has the board's area of {plural(area, 'cell')}"
    return None


def sums_of(extras: list[tuple[int, int]], limit: int) -> int:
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
