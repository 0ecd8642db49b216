"""The joined edges of a wrapped board. What goes on across one reaches a little way past it."""

from collections.abc import Iterator, Mapping

from tilefit.draw.colours import GRID, INK, PAPER, mix
from tilefit.draw.drawing import HAIRLINE, OUTLINE, Area, Lines, Mark, Point
from tilefit.draw.paint.layout import Layout
from tilefit.draw.scene import BARE, Scene
from tilefit.grids.grid import Cell
from tilefit.model.board import Board

REACH, BORDER = 0.22, 0.6
OVERLAP = 0.04  # inwards, to hide the outline


def wrapped_axes(board: Board | None) -> tuple[bool, bool]:
    """Across, then down."""
    wrap = board.wrap if board else None
    return wrap in ("left-right", "both"), wrap in ("top-bottom", "both")


def seams(scene: Scene, board: Board, layout: Layout, colours: Mapping[int, str]) -> Iterator[Mark]:
    """`colours` has that of each tile, by its index."""
    owners = dict.fromkeys(board.cells, BARE) | scene.owners()
    across, down = wrapped_axes(board)
    columns = [[(row, c) for row in range(board.height)] for c in (0, board.width - 1)]
    rows = [[(r, column) for column in range(board.width)] for r in (0, board.height - 1)]
    for (first, last), (x, y) in [(columns, (1, 0))] * across + [(rows, (0, 1))] * down:
        crossing = [
            owners.get(near) if owners.get(near) == owners.get(far) else None
            for near, far in zip(first, last, strict=True)
        ]
        for cells, out in (first, (-x, -y)), (last, (x, y)):
            yield from _Side(layout, cells[0], out).marks(crossing, {BARE: PAPER, **colours})


class _Side:
    def __init__(self, layout: Layout, first: Cell, out: Point) -> None:
        self._centre, self._out = layout.centre(first), out

    def marks(self, crossing: list[int | None], colours: Mapping[int, str]) -> Iterator[Mark]:
        """`crossing` has the owner of what crosses at each place, if anything does."""
        at, heavy, light = self._at, [], []
        dashes: list[list[Point]] = []
        for n, owner in enumerate(crossing):
            if owner is not None:
                strip = [at(n, -OVERLAP), at(n + 1, -OVERLAP), at(n + 1, REACH), at(n, REACH)]
                yield Area([strip], colours[owner])
                dashes += (
                    [at(n + start, 0), at(n + start + 0.17, 0)] for start in (0.08, 0.42, 0.75)
                )
        for n, pair in enumerate(zip([None, *crossing], [*crossing, None], strict=True)):
            line = [at(n, -2 * OVERLAP), at(n, REACH)]
            if pair[0] != pair[1]:
                heavy.append(line)
            elif pair[0] == BARE:
                light.append(line)
        for lines, colour, width in (
            (light, GRID, HAIRLINE),
            (dashes, mix(GRID, INK, 0.7), HAIRLINE),
            (heavy, INK, OUTLINE),
        ):
            if lines:
                yield Lines(lines, colour, width)
        middle, base = len(crossing) / 2, REACH + 0.1
        yield Area([[at(middle - 0.2, base), at(middle, BORDER), at(middle + 0.2, base)]], INK)

    def _at(self, along: float, outwards: float) -> Point:
        (x, y), (across, down) = self._centre, self._out
        return (
            x + across * (0.5 + outwards) + abs(down) * (along - 0.5),
            y + down * (0.5 + outwards) + abs(across) * (along - 0.5),
        )
