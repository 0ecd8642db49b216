"""Pictures in colour, for a terminal."""

import click

from tilefit.draw.colours import BLACK, WHITE, channels, ink_on, mix
from tilefit.draw.scene import Scene, scene_of
from tilefit.grids.square import Cell, neighbours

# Touching copies of a piece take different shades of its colour.
SHADES = ((WHITE, 0.0), (WHITE, 0.4), (BLACK, 0.3), (WHITE, 0.68), (BLACK, 0.55), (WHITE, 0.2))


def coloured(value: object, true_colour: bool = True) -> str:
    """Each cell is at least two characters wide, which makes it about square."""
    scene = scene_of(value)
    owners, shades, board = scene.owners(), _shades(scene), scene.board
    code = channels if true_colour else _nearest_of_256
    width = max([2, *(len(tile.name) for tile in scene.tiles)])

    def drawn(cell: Cell) -> str:
        if cell in owners:
            tile, shade = scene.tiles[owners[cell]], shades[owners[cell]]
            name = tile.name if len(tile.name) == 1 or cell == tile.cells[0] else ""
            return click.style(name.ljust(width), fg=code(ink_on(shade)), bg=code(shade))
        if board and cell in board.cells:
            return click.style(("?" if cell in board.optional else ".").ljust(width), dim=True)
        return " " * width

    rows = ("".join(drawn((r, c)) for c in range(scene.width)) for r in range(scene.height))
    return "\n".join(rows)


def _nearest_of_256(colour: str) -> int:
    levels = (0, 95, 135, 175, 215, 255)
    red, green, blue = (min(range(6), key=lambda i: abs(levels[i] - c)) for c in channels(colour))
    return 16 + 36 * red + 6 * green + blue


def _shades(scene: Scene) -> list[str]:
    owners = scene.owners()
    colours: list[str] = []
    for index, tile in enumerate(scene.tiles):
        beside = (neighbour for cell in tile.cells for neighbour in neighbours(cell))
        taken = {colours[owners[cell]] for cell in beside if owners.get(cell, index) < index}
        shades = (mix(tile.colour, *shade) for shade in SHADES if tile.label != tile.name)
        colours.append(next((shade for shade in shades if shade not in taken), tile.colour))
    return colours
