"""Pictures in colour, for a terminal."""

import click

from tilefit.draw.colours import BLACK, HOLE, OPTIONAL, WHITE, channels, ink_on, mix
from tilefit.draw.drawing import columns_of
from tilefit.draw.paint.seams import wrapped_axes
from tilefit.draw.scene import Scene, scene_of
from tilefit.draw.terminal.characters import in_lines
from tilefit.grids.grid import Cell

# Touching copies of a piece take different shades of its colour.
SHADES = ((WHITE, 0.0), (WHITE, 0.4), (BLACK, 0.3), (WHITE, 0.68), (BLACK, 0.55), (WHITE, 0.2))
FEW_LABELS = 3
# The half of a character on the left of a slope and the half on its right, by whether it rises.
HALVES = {True: ("\u25e4", "\u25e2"), False: ("\u25e3", "\u25e5")}


def coloured(value: object, true_colour: bool = True) -> str:
    """Each cell is at least two characters wide, which makes it about square."""
    scene = scene_of(value)
    cells = _Cells(scene, true_colour)
    lines = in_lines(scene, cells.drawn, cells.width, cells.slope, "   ")
    across, down = wrapped_axes(scene.board)
    if down:
        above, below = (arrow.ljust(cells.width) * scene.extent[-1] for arrow in "^v")
        above, below = (click.style("  " * across + each, dim=True) for each in (above, below))
    if across:
        before, after = (click.style(arrow, dim=True) for arrow in ("< ", " >"))
        lines = [f"{before}{line}{after}" for line in lines]
    return "\n".join([above, *lines, below] if down else lines)


class _Cells:
    def __init__(self, scene: Scene, true_colour: bool) -> None:
        self._scene, self._owners, self._shades = scene, scene.owners(), _shades(scene)
        self._code = channels if true_colour else _nearest_of_256
        self._blocks = {cell: letter for tile in scene.tiles for cell, letter in tile.letters}
        self._signs = dict.fromkeys(scene.required, "!") | scene.letters | scene.labels
        self._free = scene.board.cells if scene.board else frozenset()
        # Labels that lie side by side need a space between them.
        labels = [columns_of(x) + (len(scene.labels) > FEW_LABELS) for x in scene.labels.values()]
        least = 1 if scene.grid.alternates and not self._blocks else 2
        self.width = max([least, *labels, *(columns_of(tile.name) for tile in scene.tiles)])
        self.width += self.width % 2 * scene.grid.is_sheared

    def drawn(self, cell: Cell) -> str:
        scene, signs, width = self._scene, self._signs, self.width
        if cell in self._owners:
            tile, shade = scene.tiles[self._owners[cell]], self._shades[self._owners[cell]]
            name = tile.name if len(tile.name) == 1 or cell == tile.cells[0] else ""
            if (letter := self._blocks.get(cell)) and columns_of(name + letter) <= width:
                stripe = self._on(scene.palette[letter], letter.lower(), 0)
                return self._on(shade, name, width - columns_of(letter)) + stripe
            return self._on(shade, name, width)
        if not scene.board or cell not in self._free:
            return self._on(HOLE, signs[cell], width) if cell in signs else " " * width
        sign = signs.get(cell, "?" if cell in scene.board.optional else ".")
        if scene.tints.get(cell, OPTIONAL) != OPTIONAL:
            return self._on(scene.tints[cell], sign, width)
        return click.style(sign + " " * (width - columns_of(sign)), dim=cell not in signs)

    def slope(self, left: Cell, right: Cell, rises: bool) -> str:
        before, after = (
            self._shades[self._owners[c]] if c in self._owners else "" for c in (left, right)
        )
        if before == after and before:
            return self._on(before, " ", 1)
        if after:
            ground = self._code(before) if before else None
            return click.style(HALVES[rises][1], fg=self._code(after), bg=ground)
        if before:
            return click.style(HALVES[rises][0], fg=self._code(before))
        is_edge = left in self._free or right in self._free
        return click.style("/" if rises else "\\", dim=True) if is_edge else " "

    def _on(self, colour: str, text: str, columns: int) -> str:
        padded = text + " " * (columns - columns_of(text))
        return click.style(padded, fg=self._code(ink_on(colour)), bg=self._code(colour))


def _nearest_of_256(colour: str) -> int:
    levels = (0, 95, 135, 175, 215, 255)
    red, green, blue = (min(range(6), key=lambda i: abs(levels[i] - c)) for c in channels(colour))
    return 16 + 36 * red + 6 * green + blue


def _shades(scene: Scene) -> list[str]:
    owners, grid = scene.owners(), scene.board.geometry if scene.board else scene.grid
    colours: list[str] = []
    for index, tile in enumerate(scene.tiles):
        if tile.label == tile.name:
            colours.append(tile.colour)
            continue
        beside = (neighbour for cell in tile.cells for neighbour in grid.neighbours(cell))
        taken = {colours[owners[cell]] for cell in beside if owners.get(cell, index) < index}
        shades = (mix(tile.colour, *shade) for shade in SHADES)
        colours.append(next((shade for shade in shades if shade not in taken), tile.colour))
    return colours
