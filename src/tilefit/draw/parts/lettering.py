"""Words as outlines, since a cutter's program may lack the font, or not take text at all."""

from functools import cache

import shapely
from fontTools.pens.basePen import BasePen
from shapely.affinity import affine_transform, translate
from shapely.geometry.base import BaseGeometry

from tilefit.draw.drawing import BASELINE, Point, Words
from tilefit.draw.fonts import bold_font_with, font_in

STEPS = 4  # straight lines to a curve


def outline_of(words: Words) -> BaseGeometry | None:
    """None if a character is in no font."""
    glyphs, across = [], 0.0
    for character in words.text:
        if not (found := _glyph(character)):
            return None
        glyphs.append(translate(found[0], across))
        across += found[1]
    (x, y), size = words.centre, words.size
    place = [size, 0, 0, -size, x - size * across / 2, y + BASELINE * size]
    return affine_transform(shapely.union_all(glyphs), place)


@cache
def _glyph(character: str) -> tuple[BaseGeometry, float] | None:
    """Its outline and its width, in a font of size 1 with y going up."""
    if not (file := bold_font_with(character)):
        return None
    font = font_in(file)
    glyphs, unit = font.getGlyphSet(), font["head"].unitsPerEm
    glyph = glyphs[font.getBestCmap()[ord(character)]]
    glyph.draw(pen := _Flattener(glyphs))
    rings = [shapely.LinearRing(loop) for loop in pen.loops if len(loop) > 2]
    # The holes of a letter go round it the other way from its largest loop.
    rings.sort(key=lambda ring: -shapely.Polygon(ring).area)
    outline: BaseGeometry = shapely.Polygon()
    for ring in rings:
        combine = outline.union if ring.is_ccw == rings[0].is_ccw else outline.difference
        outline = combine(shapely.Polygon(ring).buffer(0))
    return shapely.transform(outline, lambda xy: xy / unit), glyph.width / unit


class _Flattener(BasePen):  # type: ignore[misc]
    def __init__(self, glyphs: object) -> None:
        super().__init__(glyphs)
        self.loops: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self.loops.append([point])

    def _lineTo(self, point: Point) -> None:
        self.loops[-1].append(point)

    def _curveToOne(self, second: Point, third: Point, last: Point) -> None:
        controls = self.loops[-1][-1], second, third, last
        for step in range(1, STEPS + 1):
            t = step / STEPS
            weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
            x, y = (
                sum(w * point[axis] for w, point in zip(weights, controls, strict=True))
                for axis in (0, 1)
            )
            self.loops[-1].append((x, y))
