"""Pictures as SVG. One unit is one cell."""

from collections.abc import Iterable
from html import escape

from tilefit.draw.colours import ink_on
from tilefit.draw.outline import Point, is_clockwise, outlines
from tilefit.draw.scene import HOLE, PAPER, Scene, Tile, scene_of
from tilefit.grids.square import Cell
from tilefit.model.board import Board
from tilefit.model.wording import printable

CELL_PIXELS = 32
MAX_PIXELS = 960
MARGIN = 0.15
INK, OPTIONAL, GRID = "#22262b", "#dbe7f0", "#c9c4b8"


def svg(value: object, letters: bool = True) -> str:
    scene = scene_of(value)
    return document(scene.width, scene.height, drawn(scene, letters))


def document(width: float, height: float, content: str) -> str:
    """A whole picture, around content that has its top left corner at the origin."""
    width, height = width + 2 * MARGIN, height + 2 * MARGIN
    scale = max(min(CELL_PIXELS, MAX_PIXELS / max(width, height)), 4)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.0f}" '
        f'height="{height * scale:.0f}" viewBox="{-MARGIN} {-MARGIN} {width:g} {height:g}" '
        f'role="img">{content}</svg>'
    )


def drawn(scene: Scene, letters: bool = True) -> str:
    """A scene as one SVG group, with its top left corner at the origin."""
    signs = scene.signs()
    parts = [_board(scene.board)] if scene.board else []
    parts += (
        f'<path d="{path(tile.cells)}" fill="{tile.colour}" stroke="{INK}"/>'
        for tile in [*(sign for sign in signs if sign.colour == HOLE), *scene.tiles]
    )
    parts += (_name(tile) for tile in scene.tiles if letters and tile.name)
    parts += map(_name, signs)
    return (
        '<g stroke-width="0.06" stroke-linejoin="round" font-family="sans-serif" '
        f'font-weight="600" text-anchor="middle">{"".join(parts)}</g>'
    )


def path(cells: Iterable[Cell]) -> str:
    return _loops(outlines(cells))


def as_text(words: str) -> str:
    """XML has no way to write most control characters, even escaped."""
    return escape(printable(words))


def letter_size(name: str) -> float:
    """In cells: small enough for the name to stay within one."""
    return min(0.5, 1.2 / len(name))


def _loops(loops: Iterable[list[Point]]) -> str:
    return "".join("M" + "L".join(f"{x} {y}" for x, y in loop) + "Z" for loop in loops)


def _board(board: Board) -> str:
    edge = path(board.cells)
    grid = "".join(f"M{c} {r + 1}v-1h1" for r, c in sorted(board.cells))
    optional = f'<path d="{path(board.optional)}" fill="{OPTIONAL}"/>' if board.optional else ""
    # The outer loops alone, beneath the cells, leave the enclosed holes dark.
    ground = _loops(loop for loop in outlines(board.cells) if is_clockwise(loop))
    return (
        f'<path d="{ground}" fill="{HOLE}"/><path d="{edge}" fill="{PAPER}"/>{optional}'
        f'<path d="{grid}" fill="none" stroke="{GRID}" stroke-width="0.03"/>'
        f'<path d="{edge}" fill="none" stroke="{INK}"/>'
    )


def _name(tile: Tile) -> str:
    row, column = tile.middle
    size = letter_size(tile.name)
    # Browsers round tiny font sizes, so the text is set large and scaled down.
    return (
        f'<text transform="translate({column + 0.5} {row + 0.5}) scale({size / 16:.4g})" y="5.6" '
        f'font-size="16" fill="{ink_on(tile.colour)}">{escape(tile.name)}</text>'
    )
