"""Fillit's answer: the smallest square, with each tetromino in turn as early as it can be.

The order is kept apart from the search. A piece is fixed at its first position from which the rest
can still be packed in any order at all; kernel/fillit/ answers that question.

The strict `fillit` command loads this module, so it imports nothing but the kernel.
"""

from tilefit._kernel import Packer, packer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MAX_PIECES = 26
STRIDE = 16  # a cell is STRIDE * row + column, and a shape is a mask with a bit for each cell

Packing = list[tuple[int, int]]  # shapes, by index, and their top left corners

FIRST_BUDGET = 2000  # states
MAX_BUDGET = 500_000  # so that Ctrl-C is noticed
STATES_BEFORE_WEIGHING = 30_000  # about half of what weighing costs

# How much dearer each view tends to be. Fixed pieces gather at the top, so 2 and 6 meet them last.
HANDICAPS = (1.0, 1.0, 8.0, 2.0, 2.0, 2.0, 8.0, 2.0)
COST_PER_ROW = 3.0  # of a view whose search gets a row further before it fails
FAVOUR = 4.5  # for a view that settled the last hard questions


def first_square(
    pieces: list[int], pause: "Callable[[], None]" = lambda: None
) -> tuple[int, list[int]]:
    """The side of the square, and the top left corner of each piece. `pause` may raise."""
    shapes = list(dict.fromkeys(pieces))
    counts = [pieces.count(shape) for shape in shapes]
    race = _Race(pause)
    side = 2
    while side * side < 4 * len(pieces):
        side += 1
    while (witness := race.pack(square := packer(side, shapes, counts))) is None:
        side += 1

    corners = []
    for shape in map(shapes.index, pieces):
        # The last packing found vouches for one position, so only earlier ones need a search.
        vouched = min(corner for each, corner in witness if each == shape)
        for corner in square.positions(shape, vouched):
            square.place(shape, corner)
            if (packing := race.pack(square)) is not None:
                witness = packing
                break
            square.reject_last()
        else:
            corner = vouched
            square.place(shape, corner)
            witness.remove((shape, corner))
        corners.append(corner)
    return side, corners


class _Race:
    """Asks in all eight views by turns, giving most time to those that seem nearest an answer."""

    def __init__(self, pause: "Callable[[], None]") -> None:
        self._pause = pause
        self._merits = [0.0] * len(HANDICAPS)

    def pack(self, square: Packer) -> Packing | None:
        handicaps = [h / FAVOUR**merit for h, merit in zip(HANDICAPS, self._merits, strict=True)]
        spent = [0] * len(handicaps)
        costs: dict[int, float] = {}  # guesses, good only for comparing with each other
        view, turn, weighed = handicaps.index(min(handicaps)), 0, False
        while True:
            self._pause()
            budget = min(max(FIRST_BUDGET, spent[view] // 2), MAX_BUDGET)
            packable, packing, fraction, mean_row = square.attempt(view, turn, budget)
            if packable is not None:
                if sum(spent) > STATES_BEFORE_WEIGHING / 2:
                    self._merits = [(m + (v == view)) / 2 for v, m in enumerate(self._merits)]
                return packing if packable else None

            spent[view] += budget
            turn += 1
            if not weighed and sum(spent) > STATES_BEFORE_WEIGHING:
                square.weigh()
                weighed = True
            guess = budget / max(fraction, 1e-7) * COST_PER_ROW**mean_row
            costs[view] = (costs.get(view, guess) * guess) ** 0.5
            typical = sorted(costs.values())[len(costs) // 2]
            claims = [
                (spent[each] + FIRST_BUDGET)
                * handicap
                * (costs.get(each, typical) / typical) ** 0.7
                for each, handicap in enumerate(handicaps)
            ]
            view = claims.index(min(claims))
