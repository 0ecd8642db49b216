"""What areas and values alone say about a packing's score: a knapsack, with no geometry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import gcd

from tilefit.cover import tuning
from tilefit.cover.problem import Impossible, Quantity
from tilefit.model.area import subset_sums


def aimed_at(
    target: int, pieces: Sequence[Quantity], values: Sequence[int], area: int
) -> tuple[list[Quantity], int, int]:
    """The quantities that can score so much, the most gaps, and the quota if one is needed."""
    if (room := area - sum(each.size * each.min for each in pieces)) < 0:
        return list(pieces), 0, 0  # which is impossible for a plainer reason
    price, scale, best = _by_fractions(pieces, values, room)
    if (slack := best - scale * target) < 0:
        raise Impossible(f"there is no room for a score of {target:,}")
    gaps = area - least_cost(pieces, [each.size for each in pieces], values, target)
    if target <= _owed(pieces, values) or _has_one_density(pieces, values):
        return list(pieces), gaps, 0
    # Each copy too many of a piece that pays less than the price of its area, and each copy too
    # few of one that pays more, takes the difference from the best that fractions could score.
    aimed = []
    for piece, value in zip(pieces, values, strict=True):
        profit, low, high = scale * value - price * piece.size, piece.min, _most(piece, room)
        if profit < 0:
            high = min(high, low + slack // -profit)
        elif profit > 0:
            low = max(low, high - slack // profit)
        aimed.append(piece._replace(min=low, max=high))
    return aimed, gaps, target


def possible_scores(
    pieces: Sequence[Quantity], values: Sequence[int], area: int, start: int
) -> Sequence[int]:
    """Rising, and counted from a `start`. It may hold some that no choice of pieces makes."""
    room = area - sum(each.size * each.min for each in pieces)
    owed = start + _owed(pieces, values)
    choices = [(p.size, v, _most(p, room) - p.min) for p, v in zip(pieces, values, strict=True)]
    choices = [(size, value, more) for size, value, more in choices if value and more]
    if all(size == value for size, value, _ in choices):
        bits = reversed(f"{subset_sums([(size, more) for size, _, more in choices], room):b}")
        return [owed + extra for extra, bit in enumerate(bits) if bit == "1"]
    if room * sum(more.bit_length() for _, _, more in choices) <= tuning.EXACT_KNAPSACK_STEPS:
        best = owed + _by_whole_pieces(choices, room)
    else:
        _, scale, scaled = _by_fractions(pieces, values, room)
        best = start + scaled // scale
    return range(owed, best + 1, gcd(*(value for _, value, _ in choices)))


def least_cost(
    pieces: Sequence[Quantity], costs: Sequence[int], gains: Sequence[int], wanted: int
) -> int:
    """No choice of copies that gains so much costs less. The last copy may be taken in part."""
    cost, wanted = _owed(pieces, costs), wanted - _owed(pieces, gains)
    choices = [(c, g, p.max - p.min) for p, c, g in zip(pieces, costs, gains, strict=True) if g]
    for each, gain, more in sorted(choices, key=lambda choice: choice[0] / choice[1]):
        if gain * more >= wanted:
            return cost - (-each * max(wanted, 0) // gain)
        cost, wanted = cost + each * more, wanted - gain * more
    return cost


def _owed(pieces: Sequence[Quantity], amounts: Sequence[int]) -> int:
    return sum(piece.min * amount for piece, amount in zip(pieces, amounts, strict=True))


def _most(piece: Quantity, room: int) -> int:
    return min(piece.max, piece.min + room // piece.size)


def _has_one_density(pieces: Sequence[Quantity], values: Sequence[int]) -> bool:
    return len({v / p.size for p, v in zip(pieces, values, strict=True) if p.max}) <= 1


def _by_fractions(
    pieces: Sequence[Quantity], values: Sequence[int], room: int
) -> tuple[int, int, int]:
    """If a copy may be placed in part: its value, its size, and the score times that size."""
    score, left = _owed(pieces, values), room
    kinds = zip(values, pieces, strict=True)
    for value, piece in sorted(kinds, key=lambda kind: -kind[0] / kind[1].size):
        more = _most(piece, room) - piece.min
        if more * piece.size > left:
            return value, piece.size, score * piece.size + value * left
        score, left = score + more * value, left - more * piece.size
    return 0, 1, score


def _by_whole_pieces(choices: Sequence[tuple[int, int, int]], room: int) -> int:
    best = [0] * (room + 1)  # for each area
    for size, value, more in choices:
        for copies in _doublings(more):
            area, gain = copies * size, copies * value
            best[area:] = [max(a, b + gain) for a, b in zip(best[area:], best, strict=False)]
    return best[-1]


def _doublings(total: int) -> Iterator[int]:
    """1, 2, 4 and so on, and the rest: some of them add up to any number up to the total."""
    part = 1
    while total:
        yield (part := min(part, total))
        total, part = total - part, 2 * part
