"""How a scene looks: the one place that turns it into lines, areas and words."""

from collections.abc import Iterator

from tilefit.draw.colours import GRID, HOLE, INK, PAPER, WHITE, ink_on, mix, on_paper
from tilefit.draw.drawing import (
    HAIRLINE,
    Area,
    Disc,
    Drawing,
    Lines,
    Mark,
    Point,
    Words,
    letter_size,
)
from tilefit.draw.layout import Layout
from tilefit.draw.outline import is_clockwise
from tilefit.draw.scene import Scene, Tile, scene_of
from tilefit.grids.square import Cell
from tilefit.model.board import Board

FAINT = "#5d646d"
NOTE = 0.26  # the size of what is written beside a cell's main words


def painted(value: object, letters: bool = True, for_print: bool = False) -> Drawing:
    """Without `letters`, pieces have no names. For print, they are paler and show their cells."""
    scene = scene_of(value)
    layout = Layout(scene.width, scene.height)
    painter = _Painter(scene, layout, letters, for_print)
    return Drawing(layout.width, layout.height, list(painter.marks()))


class _Painter:
    def __init__(self, scene: Scene, layout: Layout, letters: bool, for_print: bool) -> None:
        self._scene, self._layout = scene, layout
        self._letters, self._for_print = letters, for_print

    def marks(self) -> Iterator[Mark]:
        scene = self._scene
        if scene.board:
            yield from self._board(scene.board)
        for tile in scene.tiles:
            yield from self._tile(tile)
        for tile in scene.tiles:
            yield from self._on_tile(tile)
        if scene.board:
            yield from self._on_board(scene.board)

    def _board(self, board: Board) -> Iterator[Mark]:
        scene, layout = self._scene, self._layout
        edges = layout.edges(board.cells)
        loops = layout.outlines(edges)
        # The outer loops alone, beneath the cells, leave the enclosed holes dark.
        if len(outer := list(filter(is_clockwise, loops))) < len(loops):
            yield from (Area([loop], HOLE) for loop in outer)
        yield Area(loops, WHITE if self._for_print and not scene.letters else PAPER)
        tinted: dict[str, list[Cell]] = {}
        for cell, tint in scene.tints.items():
            tinted.setdefault(tint, []).append(cell)
        for tint, cells in sorted(tinted.items()):
            yield Area(layout.outlines(layout.edges(cells)), tint)
        if lines := layout.inner_lines(edges):
            yield Lines(lines, mix(GRID, INK, 0.15) if self._for_print else GRID)
        for group, colour in scene.open_groups:
            yield Area(layout.outlines(layout.edges(group)), None, mix(colour, INK, 0.3), 0.045)
        yield Area(loops, None, INK)
        for hole in sorted(scene.labels.keys() - board.cells):
            yield Area(layout.outlines(layout.edges([hole])), HOLE, INK)

    def _tile(self, tile: Tile) -> Iterator[Mark]:
        layout, colour = self._layout, self._colour(tile)
        edges = layout.edges(tile.cells)
        loops = layout.outlines(edges)
        if self._for_print and (lines := layout.inner_lines(edges)):
            yield Area(loops, colour)
            yield Lines(lines, mix(colour, INK, 0.3), 0.6 * HAIRLINE)
            yield Area(loops, None, INK)
        else:
            yield Area(loops, colour, INK)

    def _on_tile(self, tile: Tile) -> Iterator[Mark]:
        """A pattern's letters are discs. The name and the value keep out of their way."""
        room, ink = self._layout.room, ink_on(self._colour(tile))
        for cell, letter in tile.letters:
            colour = self._scene.palette[letter]
            yield Disc(self._layout.centre(cell), 0.27 * room, colour, INK)
            if colour not in (INK, WHITE):
                yield self._words(letter, cell, 0.32, ink_on(colour))
        name, value = tile.name if self._letters else "", tile.value
        if not name and value is None:
            return
        plain = tuple(sorted(set(tile.cells) - dict(tile.letters).keys())) if tile.letters else None
        if plain == ():
            cell = tile.cells[0]
            for text, side in (name, -0.3), ("" if value is None else f"{value:,}", 0.3):
                if text:
                    yield self._words(text, cell, NOTE, ink, (-0.31 * (len(text) == 1), 1.1 * side))
            return
        cell = Tile(plain, "", "", "").middle if plain else tile.middle
        if name:
            yield self._words(name, cell, 0.5 if value is None else 0.42, ink, _rise(value))
        if value is not None:
            yield self._words(f"{value:,}", cell, 0.3, ink, (0, 0.24 if name else 0))

    def _on_board(self, board: Board) -> Iterator[Mark]:
        scene, room = self._scene, self._layout.room
        for cell, label in scene.labels.items():
            yield self._words(label, cell, 0.5, ink_on(PAPER if cell in board.cells else HOLE))
        for cell, letter in scene.letters.items():
            if scene.palette[letter] in (INK, WHITE):
                continue
            if cell in scene.labels or cell in scene.required:
                yield self._words(letter, cell, NOTE, FAINT, (-0.3, -0.31))
            else:
                yield self._words(letter, cell, 0.36, FAINT)
        for cell in scene.required:
            shift, radius = ((0.32, -0.32), 0.08) if cell in scene.labels else ((0, 0), 0.12)
            yield Disc(self._near(cell, shift), radius * room, INK)
        for cell, letters in scene.zone_letters.items():
            yield self._words(letters, cell, NOTE, FAINT, (0, 0.31))

    def _colour(self, tile: Tile) -> str:
        return on_paper(tile.colour) if self._for_print else tile.colour

    def _words(self, text: str, cell: Cell, size: float, ink: str, shift: Point = (0, 0)) -> Words:
        size = min(size, letter_size(text)) * self._layout.room
        return Words(text, self._near(cell, shift), size, ink)

    def _near(self, cell: Cell, shift: Point) -> Point:
        (x, y), room = self._layout.centre(cell), self._layout.room
        return x + shift[0] * room, y + shift[1] * room


def _rise(value: int | None) -> Point:
    """Of a name, to leave room for a value beneath it."""
    return (0, 0) if value is None else (0, -0.15)
