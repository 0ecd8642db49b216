"""What the pieces' area says about a board that could be read in several ways."""

from collections import Counter
from collections.abc import Sequence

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
    spare: Counter[int] = Counter()
    for piece in pieces:
        spare[len(piece.shape)] += most if piece.max == "any" else piece.max - (piece.min or 0)
    most = min(most, MAX_CELLS)
    sums, mask = 1 << forced, (2 << most) - 1  # a bit for each area
    for size, copies in spare.items():
        copies, batch = min(copies, most // size), 1
        while copies:
            batch = min(batch, copies)
            sums = (sums | sums << size * batch) & mask
            copies, batch = copies - batch, 2 * batch
    return sums >> least != 0
