"""The keys of a puzzle file that make its board."""

from collections.abc import Sequence

from tilefit.errors import PuzzleError, at
from tilefit.formats.freehand.labelled_board import typed_as_labels
from tilefit.formats.freehand.ragged import read_board
from tilefit.formats.toml.values import Table, drawing
from tilefit.model.board import Board
from tilefit.model.piece import Piece

BOARD_KEYS = ("board", "pattern", "labels")


def board_in(
    document: Table, pieces: Sequence[Piece], fill: bool
) -> tuple[Board | None, list[str]]:
    """With notes on how it was read. `fill` says that the pieces must be able to cover it."""
    markup = {key: document[key] for key in ("pattern", "labels") if key in document}
    board, notes = None, list[str]()
    if "board" in document:
        with at("board"):
            text = drawing(document["board"])
            if not (board := typed_as_labels(text)):
                board, notes = read_board(text, pieces, fill)
    elif "labels" in markup:
        with at("labels"):
            board = typed_as_labels(drawing(markup.pop("labels")))
    if not board and document.keys() & BOARD_KEYS:
        raise PuzzleError('a pattern or labels need a board, as in board = "8x8"')
    if board and markup:
        markup.setdefault("labels", board.labels or None)
        board = Board(board.width, board.height, board.holes, board.optional, **markup)
    return board, notes
