"""Finding the named set that some pieces were chosen from, and those that belong to none."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from tilefit.model.builtin import BUILTINS
from tilefit.model.piece import Piece
from tilefit.model.sets import SETS, piece_set
from tilefit.model.shape import Shape

SEVEN_TETROMINOES = "tetrominoes:IJLOSTZ"


def source_set(pieces: Sequence[Piece]) -> str | None:
    """The smallest named set that has all the pieces of the commonest size."""
    size = Counter(len(piece.shape) for piece in pieces).most_common(1)[0][0]
    wanted = {_identity(piece) for piece in pieces if len(piece.shape) == size}
    moves = {moves for _, _, moves in wanted}
    names = [name for name, (cells, own) in SETS.items() if cells == size and {own} == moves]
    for name in [*names, SEVEN_TETROMINOES]:
        if wanted <= set(map(_identity, piece_set(name))):
            return name
    return None


def padded(pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces in their own order, with the rest of their set in between, to choose from."""
    name = source_set(pieces)
    whole = piece_set(name) if name else ()
    rank = {_identity(piece): number for number, piece in enumerate(whole)}
    taken = {piece.name for piece in pieces}
    spare = [piece for piece in reversed(whole) if piece.name not in taken]
    result = []
    for piece in pieces:
        while spare and rank[_identity(spare[-1])] < rank.get(_identity(piece), -1):
            result.append(spare.pop())
        result.append(piece)
    return result + spare[::-1]


def is_own(piece: Piece) -> bool:
    """Whether the user drew or named it, so that no set or built-in puzzle could bring it back."""
    size = len(piece.shape)
    unjoined = re.sub(f"{size}$", "", piece.name)  # joining sets may add the size to a name
    return _stock(size).isdisjoint({(piece.name, piece.shape), (unjoined, piece.shape)})


@cache
def _stock(size: int) -> frozenset[tuple[str, Shape]]:
    names = (name for name, (cells, _) in SETS.items() if cells == size)
    sets = [*map(piece_set, names), *(make().pieces for make in BUILTINS.values())]
    return frozenset((piece.name, piece.shape) for pieces in sets for piece in pieces)


def _identity(piece: Piece) -> tuple[str, object, str | None]:
    return piece.name, piece.shape, piece.moves
