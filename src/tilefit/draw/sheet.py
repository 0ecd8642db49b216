"""Several pictures side by side, each under its caption."""

from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import zip_longest

import click

from tilefit.draw.scene import scene_of
from tilefit.draw.svg import INK, document, drawn
from tilefit.model.colours import WHITE

Figure = tuple[str, object]  # a caption, and a value to draw

GUTTER = 3  # characters
SVG_GUTTER, SVG_CAPTION, SVG_LETTER = 0.8, 1.0, 0.3  # cells


def text_sheet(figures: Iterable[Figure], draw: Callable[[object], str], columns: int) -> str:
    """As many to a band as fit in the columns. A caption may have several lines, or be empty."""
    blocks = [[*caption.splitlines(), *draw(value).split("\n")] for caption, value in figures]
    widths = [max(map(_visible, block)) + GUTTER for block in blocks]
    bands = []
    for band in _bands(widths, columns + GUTTER):
        lines = (
            "".join(p + " " * (widths[n] - _visible(p)) for n, p in zip(band, parts, strict=True))
            for parts in zip_longest(*(blocks[n] for n in band), fillvalue="")
        )
        bands.append("\n".join(line.rstrip() for line in lines))
    return "\n\n".join(bands)


def svg_sheet(figures: Iterable[Figure], columns: int = 28) -> str:
    """As many to a band as fit in the columns, which are cells."""
    scenes = [(caption, scene_of(value)) for caption, value in figures]
    widths = [max(s.width, SVG_LETTER * len(caption)) + SVG_GUTTER for caption, s in scenes]
    parts, right, top = [], 0.0, 0.0
    for band in _bands(widths, columns + SVG_GUTTER):
        left, top = SVG_GUTTER / 2, top + SVG_CAPTION
        for number in band:
            caption, scene = scenes[number]
            parts.append(
                f'<g transform="translate({left:g} {top:g})"><text transform="scale(0.03)" y="-10" '
                f'font-size="16" font-family="sans-serif" fill="{INK}">{escape(caption)}</text>'
                f"{drawn(scene)}</g>"
            )
            left += widths[number]
        right = max(right, left - SVG_GUTTER / 2)
        top += max(scenes[number][1].height for number in band) + SVG_GUTTER / 2
    # The captions need a ground of their own, or a dark page would hide them.
    ground = f'<rect width="{right:g}" height="{top:g}" rx="0.2" fill="{WHITE}"/>'
    return document(right, top, ground + "".join(parts))


def _bands(widths: Iterable[float], room: float) -> Iterator[list[int]]:
    band: list[int] = []
    used = 0.0
    for number, width in enumerate(widths):
        if band and used + width > room:
            yield band
            band, used = [], 0.0
        band.append(number)
        used += width
    if band:
        yield band


def _visible(line: str) -> int:
    return len(click.unstyle(line))
