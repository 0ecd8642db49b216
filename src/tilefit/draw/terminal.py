"""Pictures in colour, for a terminal."""

import click

from tilefit.draw.colours import BLACK, HOLE, OPTIONAL, WHITE, channels, ink_on, mix
from tilefit.draw.drawing import columns_of
from tilefit.draw.scene import Scene, scene_of
from tilefit.grids.square import Cell, neighbours

# Touching copies of a piece take different shades of its colour.
SHADES = ((WHITE, 0.0), (WHITE, 0.4), (BLACK, 0.3), (WHITE, 0.68), (BLACK, 0.55), (WHITE, 0.2))
FEW_LABELS = 3


def coloured(value: object, true_colour: bool = True) -> str:
    """Each cell is at least two characters wide, which makes it about square."""
    scene = scene_of(value)
    owners, shades, board = scene.owners(), _shades(scene), scene.board
    code = channels if true_colour else _nearest_of_256
    # Labels that lie side by side need a space between them.
    labels = [
        columns_of(label) + (len(scene.labels) > FEW_LABELS) for label in scene.labels.values()
    ]
    width = max([2, *labels, *(columns_of(tile.name) for tile in scene.tiles)])
    blocks = {cell: letter for tile in scene.tiles for cell, letter in tile.letters}
    signs = dict.fromkeys(scene.required, "!") | scene.letters | scene.labels

    def on(colour: str, text: str, columns: int = width) -> str:
        padded = text + " " * (columns - columns_of(text))
        return click.style(padded, fg=code(ink_on(colour)), bg=code(colour))

    def drawn(cell: Cell) -> str:
        if cell in owners:
            tile, shade = scene.tiles[owners[cell]], shades[owners[cell]]
            name = tile.name if len(tile.name) == 1 or cell == tile.cells[0] else ""
            if (letter := blocks.get(cell)) and columns_of(name + letter) <= width:
                rest = width - columns_of(letter)
                return on(shade, name, rest) + on(scene.palette[letter], letter.lower(), 0)
            return on(shade, name)
        if not board or cell not in board.cells:
            return on(HOLE, signs[cell]) if cell in signs else " " * width
        sign = signs.get(cell, "?" if cell in board.optional else ".")
        if scene.tints.get(cell, OPTIONAL) != OPTIONAL:
            return on(scene.tints[cell], sign)
        return click.style(sign + " " * (width - columns_of(sign)), dim=cell not in signs)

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
