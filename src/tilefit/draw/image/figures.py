"""Several pictures side by side, each under its caption."""

from collections.abc import Iterable
from textwrap import wrap
from typing import NamedTuple

from tilefit.draw.colours import INK, WHITE
from tilefit.draw.drawing import Drawing, columns_of, rows_that_fit
from tilefit.draw.image.svg import as_text, document, group
from tilefit.draw.paint.painter import painted
from tilefit.model.drawable import Figure

GUTTER, CAPTION, LETTER = 0.8, 1.0, 0.3  # cells
HEADING = 1.4  # times as large as a caption
NOTE_LENGTH, LEADING = 72, 0.75  # letters to a line; its height, as a share of a caption's
LARGE_WIDTH = 30  # cells; a wider picture is shown smaller, so its captions grow to stay legible


class Spot(NamedTuple):
    caption: str
    drawing: Drawing
    left: float
    top: float


class Line(NamedTuple):
    """Of a heading, or of the notes under it."""

    text: str
    left: float
    top: float
    zoom: float


class FigureLayout(NamedTuple):
    """Where everything goes, in cells."""

    width: float
    height: float
    spots: list[Spot]
    zoom: float  # of the captions
    lines: list[Line]


def svg_sheet(figures: Iterable[Figure], columns: float = 28, heading: str = "") -> str:
    """As many to a band as fit in the columns, which are cells."""
    sheet = laid_out(figures, columns, heading)
    # The captions need a ground of their own, or a dark page would hide them.
    parts = [f'<rect width="{sheet.width:g}" height="{sheet.height:g}" rx="0.2" fill="{WHITE}"/>']
    parts += (
        f'<g transform="translate({spot.left:g} {spot.top:g})">'
        f"{_caption(spot.caption, sheet.zoom)}{group(spot.drawing)}</g>"
        for spot in sheet.spots
    )
    parts += (
        f'<g transform="translate({left:g} {top:g})">{_caption(text, zoom)}</g>'
        for text, left, top, zoom in sheet.lines
    )
    return document(sheet.width, sheet.height, "".join(parts), scrolls=True)


def laid_out(figures: Iterable[Figure], columns: float, heading: str = "") -> FigureLayout:
    """The heading's first line is large. Any others are notes, which are wrapped."""
    drawings = [(caption, painted(value)) for caption, value in figures]
    zoom = max([1, *(each.width / LARGE_WIDTH for _, each in drawings)])
    gutter, line, letter = GUTTER * zoom, CAPTION * zoom, LETTER * zoom
    widths = [max(s.width, letter * columns_of(caption)) + gutter for caption, s in drawings]
    spots, right, top = [], 0.0, 0.0
    title, *notes = heading.split("\n")
    texts = [(title, HEADING)] if title else []
    texts += ((text, 1) for note in notes for text in wrap(note, NOTE_LENGTH))
    lines: list[Line] = []
    for text, size in texts:
        right = max(right, size * letter * columns_of(text) + gutter)
        top += size * line * (LEADING if lines else 1)
        lines.append(Line(text, gutter / 2, top, size * zoom))
    for band in rows_that_fit(widths, columns + gutter):
        has_captions = any(drawings[number][0] for number in band)
        left, top = gutter / 2, top + (line if has_captions else gutter / 2)
        for number in band:
            spots.append(Spot(*drawings[number], left, top))
            left += widths[number]
        right = max(right, left - gutter / 2)
        top += max(drawings[number][1].height for number in band) + gutter / 2
    return FigureLayout(right, top if spots else top + gutter / 2, spots, zoom, lines)


def _caption(words: str, zoom: float) -> str:
    return (
        f'<text transform="scale({0.03 * zoom:g})" y="-10" font-size="16" '
        f'font-family="sans-serif" fill="{INK}">{as_text(words)}</text>'
    )
