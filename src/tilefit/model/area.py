"""What the pieces' area says about a board."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tilefit.model.limits import MAX_CELLS
from tilefit.model.piece import Piece


def total_area(pieces: Sequence[Piece]) -> int | None:
    """The area of every copy of every piece; None if there is no limit."""
    areas = [None if piece.max == "any" else len(piece.shape) * piece.max for piece in pieces]
    return None if None in areas else sum(filter(None, areas))


def can_cover(pieces: Sequence[Piece], least: int, most: int) -> bool:
    """Whether some allowed choice of copies has an area from `least` to `most`."""
    forced = sum(len(piece.shape) * (piece.min or 0) for piece in pieces)
    if forced > most or least > MAX_CELLS:
        return False
    most = min(most, MAX_CELLS)
    spare = [(len(p.shape), most if p.max == "any" else p.max - (p.min or 0)) for p in pieces]
    return forced <= most and subset_sums(spare, most - forced) << forced >> least != 0


def subset_sums(sizes: Iterable[tuple[int, int]], limit: int) -> int:
    """A bit for each area up to `limit` that some choice makes, given sizes and their copies."""
    copies_by_size: dict[int, int] = {}
    for size, copies in sizes:
        copies_by_size[size] = copies_by_size.get(size, 0) + copies
    sums, mask = 1, (2 << limit) - 1
    for size, copies in copies_by_size.items():
        left, group = min(copies, limit // size), 1
        while left:  # groups of 1, 2, 4... copies can make up any number
            group = min(group, left)
            sums = (sums | sums << group * size) & mask
            left, group = left - group, 2 * group
    return sums
