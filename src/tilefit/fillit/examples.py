"""Inputs on which to try a Fillit program."""

from collections.abc import Iterable
from random import Random

from tilefit.model.sets import piece_set
from tilefit.model.shape import Shape

SHAPES = tuple(piece.shape for piece in piece_set("fixed-tetrominoes"))


def random_input(count: int, seed: int) -> str:
    """A file of pieces drawn evenly from the 19 shapes. A seed always gives the same file."""
    random = Random(seed)
    return written([SHAPES[_below(len(SHAPES), random)] for _ in range(count)], random)


def written(shapes: Iterable[Shape], random: Random) -> str:
    """A strictly valid file, with each piece anywhere in its four by four."""
    drawings = []
    for shape in shapes:
        top, left = _below(5 - shape.height, random), _below(5 - shape.width, random)
        rows = ([".#"[(r - top, c - left) in shape.cells] for c in range(4)] for r in range(4))
        drawings.append("".join("".join(row) + "\n" for row in rows))
    return "\n".join(drawings)


def _below(limit: int, random: Random) -> int:
    return int(random.random() * limit)  # random() alone is the same in every version of Python
