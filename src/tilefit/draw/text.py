"""Pictures in plain letters."""

from tilefit.draw.scene import scene_of


def text(value: object) -> str:
    """A line for each row: "." is an empty cell, "?" an optional one and "#" a hole."""
    scene = scene_of(value)
    if scene.board:
        rows = [list(line) for line in scene.board.to_text().splitlines()]
    else:
        rows = [["."] * scene.width for _ in range(scene.height)]
    for tile in scene.tiles:
        for row, column in tile.cells:
            rows[row][column] = tile.label
    width = max((len(tile.label) for tile in scene.tiles), default=1)
    separator = " " if width > 1 else ""
    return "\n".join(separator.join(mark.ljust(width) for mark in row).rstrip() for row in rows)
