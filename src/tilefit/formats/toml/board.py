"""The keys of a puzzle file that make its board."""

from collections.abc import Sequence

from tilefit.errors import PuzzleError, at
from tilefit.formats.freehand.labelled_board import typed_as_labels
from tilefit.formats.freehand.ragged import read_board
from tilefit.formats.toml.values import Table, coordinates, drawing, places
from tilefit.grids.grid import GridName
from tilefit.model.board import Board
from tilefit.model.limits import MAX_CELLS
from tilefit.model.notation.figures import grid_shown, is_figure
from tilefit.model.notation.rows import grid_drawn
from tilefit.model.piece import Piece, grid_of
from tilefit.model.validation import grid_name, place_set
from tilefit.record import replace

BOARD_KEYS = ("board", "cells", "optional", "pattern", "labels", "wrap")


def stated_grid(document: Table, pieces: Sequence[Piece]) -> GridName | None:
    """The one that the file names, or else that its pieces or its board suggest."""
    if "grid" in document:
        return grid_name(document["grid"])
    if grid := grid_of(pieces):
        return grid
    grid, drawn = _grid_of_board(document), _grid_of_drawn_pieces(document)
    # A size suits any grid, and a figure such as "hexagon 3" suits triangles too.
    return drawn if grid in (None, "square") or drawn == "triangle" else grid


def _grid_of_drawn_pieces(document: Table) -> GridName | None:
    tables = document.get("piece")
    for table in tables if isinstance(tables, list) else ():
        for key, value in table.items() if isinstance(table, dict) else ():
            if key.lower() == "shape" and (grid := grid_drawn(str(value))):
                return grid
    return None


def _grid_of_board(document: Table) -> GridName | None:
    if "board" in document:
        with at("board"):
            text = drawing(document["board"])
            return None if typed_as_labels(text) else grid_shown(text)
    cells = document.get("cells")
    first = cells[0] if isinstance(cells, list) and cells else None
    return "cube" if isinstance(first, list) and len(first) == 3 else None


def board_in(
    document: Table, grid: GridName | None, pieces: Sequence[Piece], fill: bool
) -> tuple[Board | None, list[str]]:
    """With notes on how it was read. `fill` says that the pieces must be able to cover it."""
    extras = {key: document[key] for key in ("pattern", "labels", "wrap") if key in document}
    grid, board, notes = grid or grid_of(pieces) or "square", None, list[str]()
    if "board" in document and "cells" in document:
        raise PuzzleError("give the board either as 'board' or as 'cells', not as both")
    if "cells" in document:
        with at("cells"):
            board = Board(cells=coordinates(document["cells"]), grid=grid)
    elif "board" in document:
        with at("board"):
            text = drawing(document["board"])
            if grid != "square" or is_figure(text):
                board = Board.from_text(text, grid=grid)
            elif not (board := typed_as_labels(text)):
                board, notes = read_board(text, pieces, fill)
    elif "labels" in extras and grid == "square":
        with at("labels"):
            board = typed_as_labels(drawing(extras.pop("labels")))
    if not board:
        for key in BOARD_KEYS:
            if key in document:
                raise PuzzleError(f'{key!r} needs a board, as in board = "8x8"')
        return None, notes
    board = replace(board, **extras) if extras else board
    if "optional" in document:
        with at("optional"):
            given = places(document["optional"], {label for _, label in board.labels})
            optional = place_set(given, "cells", MAX_CELLS)
        board = replace(board, optional=board.optional | optional)
    return board, notes
