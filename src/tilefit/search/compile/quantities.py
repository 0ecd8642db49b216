"""What the board's area says about how many copies of each piece a solution holds."""

from __future__ import annotations

from collections.abc import Collection

from tilefit.cover.problem import Impossible, Quantity
from tilefit.model.area import subset_sums
from tilefit.model.puzzle import Puzzle, rules_of, score_of
from tilefit.model.wording import listed, plural


def quantities_for(
    puzzle: Puzzle,
    area: int,
    optional: int,
    *,
    labelled: bool = False,
    target: int | None = None,
    useless: Collection[int] = (),
) -> tuple[list[Quantity], int]:
    """The quantity of each piece and last of the gaps, and the quota.

    `area` leaves out the cells that stay open. The `useless` pieces have no placement. Raises
    `Impossible` if the areas cannot add up.
    """
    placed, rules = placed_copies(puzzle), rules_of(puzzle).values()
    wanted = [
        Quantity(
            len(rule.shape.cells),
            max(rule.min - down, 0),
            area if rule.max is None else rule.max - down,
            False,
        )
        for rule, down in zip(rules, placed, strict=True)
    ]
    for piece in useless:
        wanted[piece] = wanted[piece]._replace(max=wanted[piece].min)
    gaps, quota = optional, 0
    if target is not None:
        from tilefit.search.compile.scores import aimed_at

        target -= score_of(puzzle, puzzle.placed)
        wanted, gaps, quota = aimed_at(target, wanted, values_of(puzzle), area)
        gaps = min(gaps, optional)
    least = most = 0
    for size, low, high, _, _ in wanted:
        least, most = least + size * low, most + size * high
    if fault := _area_fault(wanted, area, gaps, least, most):
        has_open = area < len(rules_of(puzzle).free)
        taken = ["the placed pieces"] * bool(puzzle.placed) + ["the open cells"] * has_open
        raise Impossible(f"apart from {listed(taken)}, {fault}" if taken else fault)

    quantities, surplus, room = [], most - area + gaps, area - least
    for (size, low, high, _, _), down in zip(wanted, placed, strict=True):
        tight_low, tight_high = max(low, high - surplus // size), min(high, low + room // size)
        tallied = labelled and tight_high > 0 and down + tight_high > 1
        counted = low > 0 or high < area // size or tallied
        quantities.append(Quantity(size, tight_low, tight_high, counted, tallied))

    # Counting the gaps prunes the search, but beside an uncounted piece it also multiplies states.
    gaps = min(gaps, area - least)
    counted = gaps < optional and (
        target is not None or all(each.counted for each in quantities) or 2 * gaps <= optional
    )
    return [*quantities, Quantity(1, max(area - most, 0), gaps, counted)], quota


def values_of(puzzle: Puzzle) -> list[int]:
    return [rule.score for rule in rules_of(puzzle).values()]


def placed_copies(puzzle: Puzzle) -> list[int]:
    copies = dict.fromkeys(rules_of(puzzle), 0)
    for placement in puzzle.placed:
        copies[placement.piece] += 1
    return list(copies.values())


def _area_fault(wanted: list[Quantity], area: int, gaps: int, least: int, most: int) -> str | None:
    if least > area:
        return (
            f"the pieces that must be placed cover {plural(least, 'cell')} and the board has "
            f"room for {area:,}: {least - area:,} too many"
        )
    if most < area - gaps and sum(each.max for each in wanted) == 1:
        return (
            f"there is only one piece, which covers {most:,} of the {area - gaps:,} cells to fill"
        )
    if most < area - gaps:
        return (
            f"the pieces cover only {plural(most, 'cell')} and the board has {area - gaps:,} "
            f"to fill: {area - gaps - most:,} too few"
        )
    if least >= area - gaps:
        return None
    extra_areas = subset_sums([(each.size, each.max - each.min) for each in wanted], area - least)
    if not extra_areas >> area - least - gaps:
        size, *other_sizes = {each.size for each in wanted if each.max}
        if not other_sizes and not gaps:
            return f"each piece covers {size:,} cells, and {area:,} is not a multiple of {size:,}"
        return f"no choice of pieces has the board's area of {plural(area, 'cell')}"
    return None
