"""Several pictures side by side, each under its caption."""

from collections.abc import Callable, Iterable
from itertools import zip_longest

import click

from tilefit.draw.drawing import columns_of, rows_that_fit
from tilefit.model.drawable import Figure

GUTTER = 3  # characters


def text_sheet(figures: Iterable[Figure], draw: Callable[[object], str], columns: int) -> str:
    """As many to a band as fit in the columns. A caption may have several lines, or be empty."""
    blocks = [[*caption.splitlines(), *draw(value).split("\n")] for caption, value in figures]
    widths = [max(map(_visible, block)) + GUTTER for block in blocks]
    bands = []
    for band in rows_that_fit(widths, columns + GUTTER):
        lines = (
            "".join(p + " " * (widths[n] - _visible(p)) for n, p in zip(band, parts, strict=True))
            for parts in zip_longest(*(blocks[n] for n in band), fillvalue="")
        )
        bands.append("\n".join(line.rstrip() for line in lines))
    return "\n\n".join(bands)


def _visible(line: str) -> int:
    return columns_of(click.unstyle(line))
