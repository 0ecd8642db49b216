"""Opening one of a survey's cases, so that the studio counts just what the survey did."""

from tilefit.design.cases import with_height
from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell
from tilefit.model.puzzle import Puzzle, rules_of, unchosen
from tilefit.studio.service.design import Design
from tilefit.studio.service.design_parts import DesignPiece
from tilefit.studio.service.messages import Body


class ChosenCase(Body):
    design: Design
    open: list[Cell] | None = None
    pieces: list[str] | None = None
    height: int | None = None


def opened_case(case: ChosenCase) -> dict[str, object]:
    """The `pieces` that it has, or the `fault` for which the survey counted none.

    An edit would mend such a fault, as by lifting a placed piece, and so give another puzzle.
    """
    design, puzzle = case.design, case.design.puzzle()
    if case.pieces is not None:
        return {"pieces": _selected(design, puzzle, case.pieces)}
    try:
        if case.height is None:
            puzzle = unchosen(puzzle).opened(*case.open or ())
        else:
            puzzle = with_height(puzzle, case.height)
    except PuzzleError as error:
        return {"fault": str(error)}
    unused = {piece.name for piece in puzzle.pieces if piece.max == 0}  # their zones are cut off
    off = {"off": True}
    return {"pieces": [p.model_copy(update=off) if p.name in unused else p for p in design.pieces]}


def _selected(design: Design, puzzle: Puzzle, names: list[str]) -> list[DesignPiece]:
    """A piece gets a minimum only if the selection has solutions that do without a copy of it."""
    rules = rules_of(puzzle)
    if strangers := set(names) - rules.keys():
        raise PuzzleError(f"this puzzle has no piece named {min(strangers)!r}")
    left_open = rules_of(puzzle).left_open
    needed = len(puzzle.board.cells) - left_open - len(rules_of(puzzle).spare)
    slack = sum(len(rules[name].shape) for name in names) - needed
    pieces = []
    for piece in design.pieces:
        change: dict[str, object] = {"off": True}
        if copies := names.count(piece.name):
            rule = rules[piece.name]
            if puzzle.goal == "fill":
                is_dispensable = len(rule.shape) <= slack
            else:
                is_dispensable = puzzle.goal == "fit" or not rule.score
            change = {"max": copies} | (
                {"min": copies} if is_dispensable and rule.min < copies else {}
            )
        pieces.append(piece.model_copy(update=change))
    return pieces
