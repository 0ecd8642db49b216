"""Pictures as PNG, in the style of the SVG. Edges fall on whole pixels, so none is blurred."""

from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from math import ceil, isqrt

from PIL import Image, ImageDraw, ImageFont

from tilefit.draw.colours import WHITE, ink_on
from tilefit.draw.outline import is_clockwise, outlines, sides
from tilefit.draw.scene import HOLE, PAPER, Scene, Tile, scene_of
from tilefit.draw.sheet import HEADING, Figure, laid_out
from tilefit.draw.svg import GRID, INK, MARGIN, OPTIONAL, letter_size
from tilefit.grids.square import Cell
from tilefit.model.board import Board
from tilefit.model.limits import within_limit
from tilefit.model.validation import whole_number
from tilefit.model.wording import printable

CELL_PIXELS, LEAST_CELL_PIXELS = 64, 4
USUAL_PIXELS, MAX_PIXELS = 12_000_000, 80_000_000
LEAST_LETTER_PIXELS = 6

# Pillow's own font is the last resort, because it has only Latin letters.
_FONTS = ("DejaVuSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf", "LiberationSans-Bold.ttf")


def png(value: object, cell_pixels: int | None = None, letters: bool = True) -> bytes:
    """A value or a scene on a clear ground. By default, a large board gets smaller cells."""
    scene = scene_of(value)
    canvas = _Canvas(scene.width, scene.height, cell_pixels, ground=None)
    canvas.scene(scene, 0, 0, letters)
    return canvas.encoded()


def png_sheet(figures: Iterable[Figure], columns: float, heading: str = "") -> bytes:
    sheet = laid_out(figures, columns, heading)
    canvas = _Canvas(sheet.width, sheet.height, None, ground=WHITE)
    canvas.caption(heading, *sheet.heading_at, HEADING * sheet.zoom)
    for spot in sheet.spots:
        canvas.caption(spot.caption, spot.left, spot.top, sheet.zoom)
        canvas.scene(spot.scene, spot.left, spot.top, letters=True)
    return canvas.encoded()


class _Canvas:
    """Takes its measures in cells."""

    def __init__(self, width: float, height: float, unit: int | None, ground: str | None) -> None:
        if unit is None:
            roomy = isqrt(USUAL_PIXELS // ceil(width * height))
            unit = max(min(CELL_PIXELS, roomy), LEAST_CELL_PIXELS)
        self._unit = whole_number(unit, "the pixels of a cell", 1)
        self._margin = ceil(MARGIN * unit)
        across, down = (ceil(side * unit) + 2 * self._margin for side in (width, height))
        within_limit(across * down, MAX_PIXELS, "pixels in the picture")
        self._image = Image.new("RGB" if ground else "RGBA", (across, down), ground or 0)
        self._pen = ImageDraw.Draw(self._image)
        self._origin = (0, 0)

    def scene(self, scene: Scene, left: float, top: float, letters: bool) -> None:
        self._move_to(left, top)
        if scene.board:
            self._board(scene.board)
        for tile in scene.tiles:
            self._fill(tile.cells, tile.colour)
        for tile in scene.tiles:
            self._outline(tile.cells)
            if letters and tile.name:
                self._name(tile)
        for sign in scene.signs():
            if sign.colour == HOLE:
                self._fill(sign.cells, HOLE)
                self._outline(sign.cells)
            self._name(sign)
        if scene.board:
            self._outline(scene.board.cells)

    def caption(self, words: str, left: float, top: float, zoom: float) -> None:
        self._move_to(left, top)
        self._write(printable(words), self._point(0, -0.3 * zoom), 0.42 * zoom, INK, anchor="ls")

    def encoded(self) -> bytes:
        stream = BytesIO()
        self._image.save(stream, "PNG")
        return stream.getvalue()

    def _move_to(self, left: float, top: float) -> None:
        self._origin = (
            self._margin + round(left * self._unit),
            self._margin + round(top * self._unit),
        )

    def _point(self, x: float, y: float) -> tuple[int, int]:
        return self._origin[0] + round(x * self._unit), self._origin[1] + round(y * self._unit)

    def _board(self, board: Board) -> None:
        for loop in filter(is_clockwise, outlines(board.cells)):
            self._pen.polygon([self._point(*corner) for corner in loop], HOLE)
        for row, column in board.cells:
            colour = OPTIONAL if (row, column) in board.optional else PAPER
            self._pen.rectangle(self._square((row, column)), colour, GRID)

    def _name(self, tile: Tile) -> None:
        row, column = tile.middle
        size = letter_size(tile.name)
        baseline = self._point(column + 0.5, row + 0.5 + 0.35 * size)
        self._write(tile.name, baseline, size, ink_on(tile.colour), anchor="ms")

    def _fill(self, cells: Iterable[Cell], colour: str) -> None:
        for cell in cells:
            self._pen.rectangle(self._square(cell), colour)

    def _square(self, cell: Cell) -> tuple[int, int, int, int]:
        left, top = self._point(cell[1], cell[0])
        return left, top, left + self._unit, top + self._unit

    def _outline(self, cells: Iterable[Cell]) -> None:
        thickness = max(1, round(0.06 * self._unit))
        before, after = thickness // 2, (thickness - 1) // 2
        for loop in outlines(cells):
            for ends in sides(loop):
                (left, top), (right, bottom) = (self._point(*end) for end in sorted(ends))
                box = (left - before, top - before, right + after, bottom + after)
                self._pen.rectangle(box, INK)

    def _write(self, words: str, at: tuple[int, int], size: float, ink: str, anchor: str) -> None:
        if (pixels := round(size * self._unit)) >= LEAST_LETTER_PIXELS:
            self._pen.text(at, words, ink, _font(pixels), anchor)


@lru_cache(maxsize=32)
def _font(pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in _FONTS:
        try:
            return ImageFont.truetype(name, pixels)
        except OSError:
            continue
    return ImageFont.load_default(pixels)
