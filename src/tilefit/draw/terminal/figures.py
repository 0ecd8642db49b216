"""Several pictures side by side, each under its caption."""

from collections.abc import Callable, Iterable

import click

from tilefit.draw.drawing import columns_of
from tilefit.formats.preview import side_by_side
from tilefit.model.drawable import Figure


def text_sheet(figures: Iterable[Figure], draw: Callable[[object], str], columns: int) -> str:
    """As many to a band as fit in the columns. A caption may have several lines, or be empty."""
    pictures = ([*caption.splitlines(), *draw(value).split("\n")] for caption, value in figures)
    return "\n\n".join(side_by_side(pictures, columns, lambda x: columns_of(click.unstyle(x))))
