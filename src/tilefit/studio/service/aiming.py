"""Where a piece that the user holds may go, by all the rules."""

from pydantic import Field

from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell
from tilefit.model.check import check_placements
from tilefit.model.limits import MAX_PIECE_SIZE
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.validation import check_on_grid
from tilefit.studio.service.design import Design
from tilefit.studio.service.messages import Body
from tilefit.studio.service.piece_poses import breaks_pattern
from tilefit.studio.service.player_rules import without_coordinates


class Aim(Body):
    design: Design
    piece: str
    spots: list[list[Cell]] = Field(max_length=2 * MAX_PIECE_SIZE)  # each in the piece's own order


def first_allowed(aim: Aim) -> dict[str, object]:
    """The `index` of the first spot that keeps the rules, or else `why` the first does not."""
    puzzle, faults = aim.design.puzzle(), []
    if aim.piece not in rules_of(puzzle):
        raise PuzzleError(f"this puzzle has no piece named {aim.piece!r}")
    for index, cells in enumerate(aim.spots):
        if not (fault := _fault(puzzle, aim.piece, cells)):
            return {"index": index}
        faults.append(fault)
    return {"index": None, "why": without_coordinates(faults[0]) if faults else ""}


def _fault(puzzle: Puzzle, piece: str, cells: list[Cell]) -> str | None:
    geometry = puzzle.board.geometry
    check_on_grid(cells, geometry)
    try:
        check_placements(puzzle, [*puzzle.placed, Placement(piece, geometry.wrapped(cells))])
    except PuzzleError as error:
        return str(error)
    if breaks_pattern(puzzle, piece, cells):
        return f"piece {piece!r} matches the board's pattern there only if it is turned"
    return None
