"""Pieces that are already lettered in on a board."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from tilefit.errors import PuzzleError
from tilefit.formats.freehand.grid_finder import MarkGrid
from tilefit.grids.grid import Cell, marks_in
from tilefit.grids.square import regions
from tilefit.model.limits import MAX_CELLS
from tilefit.model.piece import Piece
from tilefit.model.placement import Placement
from tilefit.model.shape import Shape
from tilefit.model.wording import shown


def lettered_in(grid: MarkGrid, pieces: Sequence[Piece]) -> dict[str, list[Placement]]:
    """For each mark that draws only whole pieces, where they lie.

    A mark stands for the piece of that name, or else for the only piece of that shape.
    """
    places: dict[str, list[Cell]] = defaultdict(list)
    for cell, mark in marks_in(row.marks for row in grid.rows).items():
        if mark.isalnum():
            places[mark].append(cell)
    if sum(map(len, places.values())) > MAX_CELLS:
        return {}
    names = {piece.name: piece for piece in pieces}
    placed: dict[str, list[Placement]] = {}
    for mark in sorted(places, key=lambda mark: mark not in names):
        named = names.get(mark) or names.get(mark.swapcase())
        for candidates in [named] if named else [], pieces if len(places) > 1 else []:
            taken = [each.piece for others in placed.values() for each in others]
            if copies := _copies(places[mark], candidates, taken):
                placed[mark] = copies
                break
    return placed


def refuse_stray_letters(
    others: Collection[str], placed: Collection[str], pieces: Sequence[Piece]
) -> None:
    """A piece that is drawn wrong must not become holes. Only X or B is a usual mark for those."""
    letters = sorted(mark for mark in others if mark.isalpha())
    names = {piece.name for piece in pieces} - {"X", "B"}
    if letters[1:] or names.intersection(letters):
        raise PuzzleError(
            f"the letter {shown(letters[0])} draws none of the pieces, as {shown(min(placed))} "
            "does; mend it, or take it for a hole by giving the mark of a cell with --cell"
        )


def _copies(cells: list[Cell], pieces: Sequence[Piece], taken: list[str]) -> list[Placement]:
    parts = list(regions(cells))
    for piece in pieces:
        if len(cells) % len(piece.shape):
            continue
        own = [cells] if len(cells) == len(piece.shape) else parts
        has_enough = piece.max == "any" or len(own) + taken.count(piece.name) <= piece.max
        if has_enough and all(Shape(part) in piece.shape.orientations() for part in own):
            return [Placement(piece.name, part) for part in own]
    return []
