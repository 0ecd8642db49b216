"""A drawing in millimetres for a laser cutter or scissors: red lines cut, and blue ones mark."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import sqrt
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from tilefit.draw.kit import lying
from tilefit.draw.shelves import Pair, on_shelves
from tilefit.draw.svg import as_text
from tilefit.grids.square import Cell
from tilefit.model.piece import Piece
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.shape import Shape

CUT, MARK = "#ff0000", "#0000ff"
LINE_WIDTH = 0.025  # mm; a laser behind a print driver engraves a wider line, and does not cut it
GAP, MARGIN, LEAST_RIM = 3.0, 5.0, 8.0  # mm


class _Path(NamedTuple):
    title: str
    outline: BaseGeometry
    corner: Pair  # of its place on the sheet


def cutting_svg(
    puzzle: Puzzle, kit: Sequence[Piece], cell: float, clearance: float
) -> tuple[str, Pair]:
    """The drawing and its size. The tray is a frame to glue onto a base.

    Each piece loses half the clearance on every side and the frame's opening gains as much, so
    that the gap between any two neighbours is the clearance.
    """
    rim = max(cell / 2, LEAST_RIM)
    opening = _outline(puzzle.board.cells, cell, clearance / 2)
    left, top, right, bottom = opening.bounds
    plate = shapely.box(left - rim, top - rim, right + rim, bottom + rim)
    tray = _size(plate)

    @cache
    def cut_out(shape: Shape) -> BaseGeometry:
        return _outline(shape.cells, cell, -clearance / 2)

    rules = rules_of(puzzle)
    outlines = [cut_out(lying(rules[piece.name])) for piece in kit]
    sizes = list(map(_size, outlines))
    area = sum((across + GAP) * (down + GAP) for across, down in sizes)
    width = max([2 * tray[0] + GAP, sqrt(area), *(across for across, _ in sizes)])
    pieces = [
        _Path(piece.name, outline, _corner(outline, x, y + tray[1] + GAP))
        for piece, outline, (x, y) in zip(kit, outlines, on_shelves(sizes, width, GAP), strict=True)
    ]
    frame, base = _corner(plate, 0, 0), _corner(plate, tray[0] + GAP, 0)
    plates = [_Path("frame", plate, frame), _Path("base", plate, base)]
    marks = [_Path(title, outline, base) for title, outline in _marks(puzzle, opening, cell)]
    marks += (
        _Path("this way up", _arrow(lying(rule), cell), path.corner)
        for path in pieces
        if len((rule := rules[path.title]).orientations) < len(rule.shape.orientations())
    )

    across, down = (
        max(path.corner[axis] + path.outline.bounds[axis + 2] for path in pieces + plates) + MARGIN
        for axis in (0, 1)
    )
    title = f"{puzzle.title or 'A puzzle'}: cells of {cell:g} mm, clearance {clearance:g} mm"
    # A cutter follows this order, and must finish the inside of a part before that part is loose.
    groups = [
        _group("marks", MARK, marks),
        _group("pieces", CUT, pieces),
        _group("tray", CUT, [_Path("opening", opening, frame), *plates]),
    ]
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_mm(across)}mm" height="{_mm(down)}mm" '
        f'viewBox="0 0 {_mm(across)} {_mm(down)}">\n<title>{as_text(title)}</title>\n'
        f"{''.join(groups)}</svg>\n"
    )
    return drawing, (across, down)


def _arrow(shape: Shape, cell: float) -> BaseGeometry:
    """On a piece whose moves are limited, it shows which face is up and which way."""
    row, column = shape.cells[0]
    corners = (0.5, 0.3), (0.65, 0.7), (0.35, 0.7)
    return shapely.Polygon([((column + x) * cell, (row + y) * cell) for x, y in corners])


def _marks(
    puzzle: Puzzle, opening: BaseGeometry, cell: float
) -> Iterable[tuple[str, BaseGeometry]]:
    """On the base: where to glue what falls out of the frame, and what the rules say of cells."""
    for part in shapely.get_parts(opening):
        for ring in part.interiors:
            yield "hole", shapely.Polygon(ring)
    for placement in puzzle.placed:
        yield f"{placement.piece} goes here", _outline(placement.cells, cell, -cell / 10)
    for spot in sorted(puzzle.board.optional):
        yield "optional cell", _outline([spot], cell, -0.4 * cell)


def _outline(cells: Iterable[Cell], size: float, growth: float) -> BaseGeometry:
    """The squares are joined in whole numbers, where their edges meet exactly."""
    joined = shapely.union_all([shapely.box(c, r, c + 1, r + 1) for r, c in cells])
    scaled = shapely.transform(joined.simplify(0), lambda points: points * size)
    return (scaled.buffer(growth, join_style="mitre") if growth else scaled).normalize()


def _size(outline: BaseGeometry) -> Pair:
    left, top, right, bottom = outline.bounds
    return right - left, bottom - top


def _corner(outline: BaseGeometry, x: float, y: float) -> Pair:
    """The shift that brings an outline's top left to a place within the margin."""
    return MARGIN + x - outline.bounds[0], MARGIN + y - outline.bounds[1]


def _group(name: str, colour: str, paths: Sequence[_Path]) -> str:
    if not paths:
        return ""
    lines = (f'<path d="{_data(p)}"><title>{as_text(p.title)}</title></path>\n' for p in paths)
    style = f'fill="none" stroke="{colour}" stroke-width="{LINE_WIDTH}"'
    return f'<g id="{name}" {style}>\n{"".join(lines)}</g>\n'


def _data(path: _Path) -> str:
    """Without transforms, which some cutters' programs get wrong."""
    left, top = path.corner
    parts = shapely.get_parts(path.outline)
    rings = (ring for part in parts for ring in (*part.interiors, part.exterior))
    loops = ([f"{_mm(left + x)} {_mm(top + y)}" for x, y in ring.coords[:-1]] for ring in rings)
    return "".join(f"M{'L'.join(loop)}Z" for loop in loops)


def _mm(length: float) -> str:
    return f"{length:.3f}".rstrip("0").rstrip(".")
