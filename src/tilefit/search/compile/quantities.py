"""What the board's area says about how many copies of each piece a solution holds."""

from __future__ import annotations

from collections.abc import Sequence

from tilefit.model.area import subset_sums
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.wording import plural
from tilefit.search.compile.problem import Impossible, Quantity

Copies = tuple[int, int, int]  # a piece's size, and its least and most copies


def quantities_for(
    puzzle: Puzzle, area: int, optional: int, labelled: bool, target: int | None
) -> tuple[list[Quantity], int]:
    """The quantity of each piece and last of the gaps, and how many pieces there must be, or 0.

    Raises `Impossible` if the areas cannot add up.
    """
    placed = placed_copies(puzzle)
    wanted = [
        (len(shape), max(least - down, 0), area if most is None else most - down)
        for (shape, _, least, most, *_), down in zip(rules_of(puzzle).values(), placed, strict=True)
    ]
    gaps, quota = (optional, 0) if target is None else _aim(puzzle, wanted, area, target)
    least = sum([size * low for size, low, _ in wanted])
    most = sum([size * high for size, _, high in wanted])
    if fault := _area_fault(wanted, area, gaps, least, most):
        raise Impossible(f"apart from the placed pieces, {fault}" if puzzle.placed else fault)

    quantities = []
    for (size, low, high), down in zip(wanted, placed, strict=True):
        tight_low = max(low, high - (most - area + gaps) // size)
        tight_high = min(high, low + (area - least) // size)
        tallied = labelled and tight_high > 0 and down + tight_high > 1
        counted = low > 0 or high < area // size or tallied
        quantities.append(Quantity(size, tight_low, tight_high, counted, tallied))

    # Counting the gaps prunes the search, but beside an uncounted piece it also multiplies states.
    gaps = min(gaps, area - least)
    counted = gaps < optional and (
        target is not None or all(each.counted for each in quantities) or 2 * gaps <= optional
    )
    return [*quantities, Quantity(1, max(area - most, 0), gaps, counted)], quota


def placed_copies(puzzle: Puzzle) -> list[int]:
    copies = dict.fromkeys(rules_of(puzzle), 0)
    for placement in puzzle.placed:
        copies[placement.piece] += 1
    return list(copies.values())


def _aim(puzzle: Puzzle, wanted: list[Copies], area: int, target: int) -> tuple[int, int]:
    """The most gaps that a target allows, and the number of pieces unless the gaps settle that."""
    if puzzle.goal == "most":
        return min(len(puzzle.board.cells) - target, area), 0
    pieces = target - len(puzzle.placed)
    if pieces > len(cheapest := _cheapest_copies(wanted, area)):
        raise Impossible(f"there is no room for {plural(target, 'piece')}")
    one_size = len({size for size, _, _ in wanted}) == 1
    return area - sum(cheapest[:pieces]), 0 if one_size else pieces


def _cheapest_copies(wanted: Sequence[Copies], area: int) -> list[int]:
    """The sizes of the copies that must be placed, then of the smallest others that have room."""
    sizes = [size for size, least, _ in wanted for _ in range(min(least, area + 1))]
    room = area - sum(sizes)
    for size, least, most in sorted(wanted):
        copies = max(min(most - least, room // size), 0)
        sizes += [size] * copies
        room -= copies * size
    return sizes


def possible_scores(puzzle: Puzzle, quantities: Sequence[Quantity]) -> list[int]:
    """The scores under a "most" goal that areas alone allow, rising."""
    pieces = [(each.size, each.min, each.max) for each in quantities[:-1]]
    placed = sum(len(each.cells) for each in puzzle.placed)
    area = len(puzzle.board.cells) - placed
    if puzzle.goal == "most-pieces":
        return list(range(len(puzzle.placed) + len(_cheapest_copies(pieces, area)) + 1))
    least = sum(size * low for size, low, _ in pieces)
    bits = reversed(f"{_extra_areas(pieces, area - least):b}")
    return [placed + least + extra for extra, bit in enumerate(bits) if bit == "1"]


def _extra_areas(wanted: Sequence[Copies], limit: int) -> int:
    return subset_sums([(size, most - least) for size, least, most in wanted], limit)


def _area_fault(wanted: list[Copies], area: int, gaps: int, least: int, most: int) -> str | None:
    if least > area:
        return (
            f"the pieces that must be placed cover {plural(least, 'cell')} and the board has "
            f"room for {area:,}: {least - area:,} too many"
        )
    if most < area - gaps and sum(high for _, _, high in wanted) == 1:
        return (
            f"there is only one piece, which covers {most:,} of the {area - gaps:,} cells to fill"
        )
    if most < area - gaps:
        return (
            f"the pieces cover only {plural(most, 'cell')} and the board has {area - gaps:,} "
            f"to fill: {area - gaps - most:,} too few"
        )
    if not _extra_areas(wanted, area - least) >> max(area - least - gaps, 0):
        size, *other_sizes = {size for size, _, high in wanted if high}
        if not other_sizes and not gaps:
            return f"each piece covers {size:,} cells, and {area:,} is not a multiple of {size:,}"
        return f"no choice of pieces has the board's area of {plural(area, 'cell')}"
    return None
