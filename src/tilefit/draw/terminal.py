"""Pictures in colour, for a terminal."""

from rich.text import Text

from tilefit.draw.scene import Scene, scene_of
from tilefit.model.colours import BLACK, WHITE, ink_on, mix

# Touching copies of a piece take different shades of its colour.
SHADES = ((WHITE, 0.0), (WHITE, 0.4), (BLACK, 0.3), (WHITE, 0.68), (BLACK, 0.55), (WHITE, 0.2))


def coloured(value: object) -> Text:
    """Each cell is at least two characters wide, which makes it about square."""
    scene = scene_of(value)
    owners = scene.owners()
    styles = [f"{ink_on(colour)} on {colour}" for colour in _shades(scene)]
    width = max([2, *(len(tile.name) for tile in scene.tiles)])
    board = scene.board
    picture = Text(no_wrap=True)
    for row in range(scene.height):
        picture.append("\n" if row else "")
        for column in range(scene.width):
            if (cell := (row, column)) in owners:
                tile = scene.tiles[owners[cell]]
                named = len(tile.name) == 1 or cell == tile.cells[0]
                picture.append((tile.name if named else "").ljust(width), styles[owners[cell]])
            elif board and cell in board.cells:
                picture.append(("?" if cell in board.optional else ".").ljust(width), "dim")
            else:
                picture.append(" " * width)
    return picture


def _shades(scene: Scene) -> list[str]:
    owners = scene.owners()
    colours: list[str] = []
    for index, tile in enumerate(scene.tiles):
        beside = (n for r, c in tile.cells for n in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)))
        taken = {colours[owners[cell]] for cell in beside if owners.get(cell, index) < index}
        shades = (mix(tile.colour, *shade) for shade in SHADES)
        colours.append(next((shade for shade in shades if shade not in taken), tile.colour))
    return colours
