"""How a scene looks: the one place that turns it into lines, areas and words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import dist

from tilefit.disassembly.steps import Step
from tilefit.draw.colours import GRID, HOLE, INK, OPEN_COLOURS, PAPER, WHITE, ink_on, mix, on_paper
from tilefit.draw.drawing import (
    HAIRLINE,
    Area,
    Disc,
    Drawing,
    Lines,
    Mark,
    Point,
    Words,
    columns_of,
    letter_size,
    translated,
)
from tilefit.draw.paint.layout import LAYER_GAP, Layout
from tilefit.draw.paint.outline import is_clockwise
from tilefit.draw.paint.perspective import in_perspective
from tilefit.draw.paint.seams import BORDER, seams, wrapped_axes
from tilefit.draw.paint.steps import step_drawing
from tilefit.draw.scene import Scene, Tile, scene_of
from tilefit.grids.grid import Cell
from tilefit.model.board import Board

FAINT = "#5d646d"
NOTE = 0.26  # the size of what is written beside a cell's main words
BALL, ROD = 0.45, 0.34
SHORT_NAME, LONG_NAME_SIZE = 3, 0.34  # a name of more letters lies along a row of its piece
MOST_IN_PLAIN_SIGHT = 5  # cells of a solid piece


def painted(value: object, letters: bool = True, for_print: bool = False) -> Drawing:
    """Without `letters`, pieces have no names. For print, they are paler and show their cells.

    A solid is shown in perspective, and beside that layer by layer.
    """
    if isinstance(value, Drawing):
        return value
    if isinstance(value, Step):
        return step_drawing(value)
    scene = scene_of(value)
    colours = {
        number: on_paper(tile.colour) if for_print else tile.colour
        for number, tile in enumerate(scene.tiles)
    }
    if not scene.grid.is_solid:
        across, down = (BORDER * is_wrapped for is_wrapped in wrapped_axes(scene.board))
        layout = Layout(scene.grid, [*scene.frame, *scene.line_totals], border=(across, down))
        marks = _Painter(scene, layout, colours, letters, for_print).marks()
        return Drawing(layout.width, layout.height, list(marks))

    whole = in_perspective(scene, colours)
    if not scene.board and _is_plain_to_see(tile := scene.tiles[0]):
        if not letters or not tile.name:
            return whole
        name = tile.name if tile.value is None else f"{tile.name}: {tile.value:,}"
        size = min(0.5, 1.4 * whole.width / columns_of(name))
        caption = Words(name, (whole.width / 2, whole.height + 0.45), size, INK)
        return Drawing(whole.width, whole.height + 0.7, [*whole.marks, caption])
    left, height = whole.width + 1.5 * LAYER_GAP, Layout(scene.grid, scene.frame).height
    layout = Layout(scene.grid, scene.frame, (left, max(whole.height - height, 0) / 2))
    marks = _Painter(scene, layout, colours, letters, for_print).marks()
    lowered = translated(whole.marks, 0, max(height - whole.height, 0) / 2)
    return Drawing(left + layout.width, max(whole.height, layout.height), [*lowered, *marks])


def _is_plain_to_see(tile: Tile) -> bool:
    """Whether a solid piece needs no layers: no cell could hide behind the others."""
    is_flat = any(len(set(axis)) == 1 for axis in zip(*tile.cells, strict=True))
    return not tile.letters and (is_flat or len(tile.cells) <= MOST_IN_PLAIN_SIGHT)


class _Painter:
    def __init__(
        self,
        scene: Scene,
        layout: Layout,
        colours: Mapping[int, str],
        letters: bool,
        for_print: bool,
    ) -> None:
        self._scene, self._layout, self._colours = scene, layout, colours
        self._letters, self._for_print = letters, for_print

    def marks(self) -> Iterator[Mark]:
        scene, layout = self._scene, self._layout
        tiles = [(tile, self._colours[number]) for number, tile in enumerate(scene.tiles)]
        across, down = layout.panel
        for x, y in layout.panels.values() if len(layout.panels) > 1 else ():
            # A ground of one size shows how each layer lies over the others.
            ground = [(x, y), (x + across, y), (x + across, y + down), (x, y + down)]
            yield Area([ground], WHITE, GRID, HAIRLINE)
        of_board, of_tile = (
            (self._hollows, self._balls) if scene.grid.is_round else (self._board, self._tile)
        )
        if scene.board:
            yield from of_board(scene.board)
        for tile, colour in tiles:
            yield from of_tile(tile, colour)
        if scene.board and scene.board.wrap:
            yield from seams(scene, scene.board, layout, self._colours)
        for tile, colour in tiles:
            yield from self._on_tile(tile, ink_on(colour))
        if scene.board:
            yield from self._on_board(scene.board)
        for number, (left, top) in enumerate(layout.panels.values()):
            if (count := len(layout.panels)) > 1:
                name = {0: "bottom", count - 1: "top"}.get(number, f"layer {number + 1}")
                size = min(0.4, (layout.panel[0] + LAYER_GAP) / 4.6)
                yield Words(name, (left + layout.panel[0] / 2, top - 0.4), size, FAINT)

    def _board(self, board: Board) -> Iterator[Mark]:
        scene, layout = self._scene, self._layout
        loops = layout.outlines(board.cells)
        # The outer loops alone, beneath the cells, leave the enclosed holes dark.
        if len(outer := list(filter(is_clockwise, loops))) < len(loops):
            yield from (Area([loop], HOLE) for loop in outer)
        yield Area(loops, WHITE if self._for_print and not scene.letters else PAPER)
        tinted: dict[str, list[Cell]] = {}
        for cell, tint in scene.tints.items():
            tinted.setdefault(tint, []).append(cell)
        for tint, cells in sorted(tinted.items()):
            yield Area(layout.outlines(cells), tint)
        is_full = sum(len(tile.cells) for tile in scene.tiles) == len(board.cells)
        if not is_full and (lines := layout.inner_lines(board.cells)):
            yield Lines(lines, mix(GRID, INK, 0.15) if self._for_print else GRID)
        for group, colour in scene.open_groups:
            yield Area(layout.outlines(group), None, mix(colour, INK, 0.3), 0.045)
        yield Area(loops, None, INK)
        for hole in sorted(scene.labels.keys() - board.cells):
            yield Area([layout.polygon(hole)], HOLE, INK)

    def _tile(self, tile: Tile, colour: str) -> Iterator[Mark]:
        loops = self._layout.outlines(tile.cells)
        if self._for_print and (lines := self._layout.inner_lines(tile.cells)):
            yield Area(loops, colour)
            yield Lines(lines, mix(colour, INK, 0.3), 0.6 * HAIRLINE)
            yield Area(loops, None, INK)
        else:
            yield Area(loops, colour, INK)

    def _hollows(self, board: Board) -> Iterator[Mark]:
        scene, layout = self._scene, self._layout
        for cell in sorted(board.cells | scene.labels.keys()):
            colour = scene.tints.get(cell, PAPER) if cell in board.cells else HOLE
            yield Disc(layout.centre(cell), BALL, colour, FAINT)

    def _balls(self, tile: Tile, colour: str) -> Iterator[Mark]:
        """A rod joins those that touch within a layer."""
        centre, cells = self._layout.centre, set(tile.cells)
        rods = [
            (centre(cell), centre(other))
            for cell in tile.cells
            for other in self._scene.grid.neighbours(cell)
            if other in cells and other > cell and other[0] == cell[0]
        ]
        if rods:
            yield Lines(rods, INK, ROD + 0.09)
        yield from (Disc(centre(cell), BALL, colour, INK, 0.045) for cell in tile.cells)
        if rods:
            yield Lines(rods, colour, ROD)

    def _on_tile(self, tile: Tile, ink: str) -> Iterator[Mark]:
        """A pattern's letters are discs. Each separate part of a piece has its name."""
        scene, layout = self._scene, self._layout
        for cell, letter in tile.letters:
            colour = scene.palette[letter]
            yield Disc(layout.centre(cell), 0.27 * layout.room, colour, INK)
            if colour not in (INK, WHITE):
                yield self._words(letter, cell, 0.32, ink_on(colour))
        parts: Iterable[Sequence[Cell]] = [tile.cells]
        if scene.grid.is_solid or (scene.board and scene.board.wrap):
            layers = (list(run) for _, run in groupby(tile.cells, lambda cell: cell[:-2]))
            parts = sorted(sorted(part) for each in layers for part in scene.grid.regions(each))
        for number, part in enumerate(parts):
            yield from self._name(tile, part, ink, None if number else tile.value)

    def _name(
        self, tile: Tile, cells: Sequence[Cell], ink: str, value: int | None
    ) -> Iterator[Mark]:
        """The name and the value go on a block with no disc, or else beside the first disc."""
        name, number = tile.name if self._letters else "", "" if value is None else f"{value:,}"
        if not name and not number:
            return
        if not (plain := sorted(set(cells) - dict(tile.letters).keys()) if tile.letters else cells):
            for text, down in (name, -0.33), (number, 0.33):
                if text:
                    yield self._words(text, cells[0], NOTE, ink, (-0.31 * (len(text) == 1), down))
            return
        is_long = columns_of(name) > SHORT_NAME
        row = _longest_row(plain) if is_long else [_middle(plain)]
        if name:
            size = LONG_NAME_SIZE if is_long else 0.42 if number else 0.5
            yield self._words_along(name, row, size, ink, -0.15 if number else 0)
        if number:
            yield self._words_along(number, row, 0.3, ink, 0.24 if name else 0)

    def _on_board(self, board: Board) -> Iterator[Mark]:
        scene, room = self._scene, self._layout.room
        for cell, label in scene.labels.items():
            # Smaller and fainter than the pieces' names, so that the two can be told apart.
            yield self._words(label, cell, 0.38, FAINT if cell in board.cells else ink_on(HOLE))
        for cell, letter in scene.letters.items():
            if scene.palette[letter] in (INK, WHITE):
                continue
            if cell in scene.labels or cell in scene.required:
                yield self._words(letter, cell, NOTE, FAINT, (-0.3, -0.31))
            else:
                yield self._words(letter, cell, 0.36, FAINT)
        for cell in scene.required:
            shift, radius = ((0.28, -0.28), 0.08) if cell in scene.labels else ((0, 0), 0.12)
            yield Disc(self._near(cell, shift), radius * room, INK)
        for cell, letters in scene.zone_letters.items():
            yield self._words(letters, cell, NOTE, FAINT, (0, 0.31))
        yield from self._totals()

    def _totals(self) -> Iterator[Mark]:
        scene, layout = self._scene, self._layout
        for place, number in scene.line_totals.items():
            yield Disc(layout.centre(place), 0.38 * layout.room, PAPER)  # a picture has no ground
            yield self._words(str(number), place, 0.5, INK)
        for index, (cells, number) in enumerate(scene.other_totals):
            colour = mix(OPEN_COLOURS[-1 - index % len(OPEN_COLOURS)], INK, 0.3)
            yield Area(layout.outlines(cells), None, colour, 0.09)
            corner = self._near(min(cells), (-0.3, -0.3))
            yield Disc(corner, 0.22 * layout.room, colour, WHITE)
            yield self._words(str(number), min(cells), 0.3, ink_on(colour), (-0.3, -0.3))

    def _words(self, text: str, cell: Cell, size: float, ink: str, shift: Point = (0, 0)) -> Words:
        size = min(size, letter_size(text)) * self._layout.room
        return Words(text, self._near(cell, shift), size, ink)

    def _words_along(
        self, text: str, row: Sequence[Cell], size: float, ink: str, down: float
    ) -> Words:
        (left, top), (right, bottom) = (self._near(row[end], (0, down)) for end in (0, -1))
        room = self._layout.room
        size = min(size * room, letter_size(text) * (room + right - left))
        return Words(text, ((left + right) / 2, (top + bottom) / 2), size, ink)

    def _near(self, cell: Cell, shift: Point) -> Point:
        (x, y), room = self._layout.centre(cell), self._layout.room
        return x + shift[0] * room, y + shift[1] * room


def _middle(cells: Sequence[Cell]) -> Cell:
    """The cell nearest to the centre of mass."""
    centre = [sum(axis) / len(cells) for axis in zip(*cells, strict=True)]
    return min(cells, key=lambda cell: round(dist(cell, centre), 9))


def _longest_row(cells: Sequence[Cell]) -> list[Cell]:
    """The most cells that lie side by side."""
    runs = groupby(enumerate(sorted(cells)), lambda each: (each[1][:-1], each[1][-1] - each[0]))
    return max(([cell for _, cell in run] for _, run in runs), key=len)
