"""The values in a link: numbers, sets of cells, pieces and labels."""

from collections.abc import Sequence
from itertools import product
from operator import sub

from tilefit.errors import PuzzleError
from tilefit.grids.grid import MOVES, Cell, shifted
from tilefit.model.board import is_inside
from tilefit.model.limits import MAX_SIDE, within_limit
from tilefit.model.piece import Piece
from tilefit.model.validation import keyword
from tilefit.model.wording import shown
from tilefit.record import changed_fields
from tilefit.studio.service.design_parts import DesignMark, DesignPiece
from tilefit.studio.service.text_drawings import drawing_of, marks_in

NO_LABEL = "-"


def piece_text(piece: Piece) -> str:
    changed = changed_fields(piece)
    extras = (str(changed.get(key, "")).lstrip("#") for key in ("min", "max", "moves", "colour"))
    shape = drawing_of(dict.fromkeys(piece.shape.cells, "o"))
    return ":".join([piece.name, shape, *extras]).rstrip(":")


def piece_from(text: str) -> DesignPiece:
    name, shape, least, most, moves, colour = parts_of(text, 6)
    return DesignPiece(
        name=name,
        shape=shape.replace("o", "#"),
        min=number_from(least) if least else None,
        max="any" if most == "any" else number_from(most or "1"),
        moves=keyword(moves, MOVES, "moves") if moves else None,
        colour=f"#{colour}" if colour else None,
    )


def cells_text(cells: Sequence[Cell]) -> str:
    """A drawing, and then the coordinates of its corner."""
    corner = [min(axis) for axis in zip(*cells, strict=True)]
    blocks = {tuple(map(sub, cell, corner)): "o" for cell in cells}
    return ":".join([drawing_of(blocks), *map(str, corner)])


def cells_from(text: str, axes: int) -> list[Cell]:
    drawing, *corner = parts_of(text, 1 + axes)
    blocks = marks_in(drawing, axes)
    if not blocks or set(blocks.values()) - {"o", "#"}:
        raise PuzzleError(f"{shown(drawing)} is no drawing with 'o' for a block and '.' for none")
    cells = shifted(blocks, *map(number_from, corner))
    within_limit(max(map(max, cells)), MAX_SIDE, "as a coordinate")
    return cells


def label_rows(labels: Sequence[DesignMark], size: Sequence[int]) -> list[str]:
    """A row of words for each row of the board, less any blanks at the end."""
    words = {label.cell: label.text for label in labels}
    rows = []
    for start in product(*map(range, size[:-1])) if words else ():
        row = [words.get((*start, column), NO_LABEL) for column in range(size[-1])]
        while len(row) > 1 and row[-1] == NO_LABEL:
            row.pop()
        rows.append(" ".join(row))
    return rows


def labels_from(rows: Sequence[str], size: Sequence[int]) -> list[DesignMark]:
    starts = product(*map(range, size[:-1]))
    words = {
        (*start, column): word
        for row in rows
        for start in [next(starts, size[:-1])]
        for column, word in enumerate(row.split())
    }
    return marks_from({cell: word for cell, word in words.items() if word != NO_LABEL}, size)


def marks_from(texts: dict[Cell, str], size: Sequence[int]) -> list[DesignMark]:
    for cell, text in texts.items():
        if not is_inside(cell, size):
            raise PuzzleError(f"{shown(text)} lies outside the board")
    return DesignMark.each_of(texts.items())


def parts_of(text: str, most: int) -> list[str]:
    parts = text.split(":", most - 1)
    return parts + [""] * (most - len(parts))


def number_from(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 20):
        raise PuzzleError(f"{shown(text)} is no whole number")
    return int(text)
