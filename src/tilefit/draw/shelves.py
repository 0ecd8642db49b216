"""Laying boxes out in rows."""

from collections.abc import Sequence

Pair = tuple[float, float]  # across, then down


def on_shelves(sizes: Sequence[Pair], width: float, gap: float) -> list[Pair]:
    """The top left corner of each box. The tallest go first, each on the first shelf with room."""
    corners: dict[int, Pair] = {}
    shelves: list[Pair] = []  # where the next box would go on each
    bottom = 0.0
    for number in sorted(range(len(sizes)), key=lambda n: -sizes[n][1]):
        across, down = sizes[number]
        roomy = (n for n, (left, _) in enumerate(shelves) if left + across <= width)
        if (shelf := next(roomy, len(shelves))) == len(shelves):
            shelves.append((0, bottom))
            bottom += down + gap
        left, top = corners[number] = shelves[shelf]
        shelves[shelf] = (left + across + gap, top)
    return [corners[number] for number in range(len(sizes))]
