"""What was read from a file, drawn in plain text so that the user can compare it with the file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest

from tilefit.formats.draft import PuzzleDraft
from tilefit.model.board import Board
from tilefit.model.notation.boards import drawing_of
from tilefit.model.notation.other_grids import written
from tilefit.model.piece import Piece
from tilefit.model.placement import Placement
from tilefit.model.wording import plural

COLUMNS, ROWS, MOST_PIECES = 78, 40, 40  # what is larger is cut short
GUTTER = 3  # characters


def preview(draft: PuzzleDraft) -> str:
    parts = []
    if draft.board:
        parts.append(_board(draft.board, draft.placed or ()))
    if draft.pieces:
        parts += side_by_side(map(_piece, draft.pieces[:MOST_PIECES]), COLUMNS)
        if more := len(draft.pieces[MOST_PIECES:]):
            parts.append(f"and {plural(more, 'more piece')}")
    return "\n\n".join(parts)


def _board(board: Board, placed: Sequence[Placement]) -> str:
    letters = {cell: each.piece[0] for each in placed for cell in each.cells}
    caption = f"Board ({plural(len(board.cells), 'cell')}; '#' is a hole)"
    return "\n".join([caption, *_rows(drawing_of(board, letters))])


def _piece(piece: Piece) -> list[str]:
    copies = "" if piece.max == 1 else f" x{' ' * (piece.max == 'any')}{piece.max}"
    shape, grid = piece.shape, piece.shape.geometry
    blocks = {cell: grid.arrow(cell) or "#" for cell in shape}
    return [f"{piece.name}{copies}", *_rows(written(blocks, shape.extent, grid, "."))]


def _rows(drawing: str) -> list[str]:
    """With a solid's layers side by side, and cut short if they are large."""
    layers = [layer.split("\n") for layer in drawing.split("\n\n")]
    width = max(len(row) for layer in layers for row in layer)
    bands = zip_longest(*layers, fillvalue="")
    rows = [" | ".join(row.ljust(width) for row in band).rstrip() for band in bands]
    narrow = [row if len(row) <= COLUMNS else row[: COLUMNS - 6] + " (cut)" for row in rows[:ROWS]]
    return narrow + ["(cut)"] * (len(rows) > ROWS)


def side_by_side(
    pictures: Iterable[list[str]], columns: int, width_of: Callable[[str], int] = len
) -> Iterator[str]:
    """Bands of as many as there is room for. Each picture is a list of lines."""
    band: list[str] = []
    for lines in pictures:
        used = max(map(width_of, band), default=0) + GUTTER
        if band and used + max(map(width_of, lines)) <= columns:
            pairs = zip_longest(band, lines, fillvalue="")
            lines = [left + " " * (used - width_of(left)) + right for left, right in pairs]
        elif band:
            yield "\n".join(map(str.rstrip, band))
        band = lines
    yield "\n".join(map(str.rstrip, band))
