"""What the page asks while a puzzle is chosen and edited."""

from functools import lru_cache

from fastapi import APIRouter

from tilefit.errors import PuzzleError
from tilefit.grids.grid import GridName
from tilefit.model.arrangement import Arrangement
from tilefit.model.board import Board
from tilefit.model.builtin import BUILTINS, builtin
from tilefit.model.placement import in_reading_order
from tilefit.model.puzzle import Puzzle
from tilefit.model.rule_words import least_copies
from tilefit.model.sets import piece_set
from tilefit.search.functions import solve
from tilefit.search.reasons.suggestions import wants_copies
from tilefit.studio.service.aiming import Aim, first_allowed
from tilefit.studio.service.body import Body
from tilefit.studio.service.design import Design
from tilefit.studio.service.design_notes import area_line, idle_rules
from tilefit.studio.service.design_parts import DesignPlacement
from tilefit.studio.service.link import design_at, link_to, link_to_design
from tilefit.studio.service.misplaced import misplaced
from tilefit.studio.service.page_data import Data, handling_of, picture_of, placements_of, texts_of
from tilefit.studio.service.palette import palette_of, set_on, source_set, with_set
from tilefit.studio.service.player_rules import has_rules_to_check
from tilefit.studio.service.text_drawings import board_drawing

THUMBNAIL_SECONDS = 0.5

router = APIRouter()


class Link(Body):
    link: str


@router.post("/describe")
def describe(design: Design) -> Data:
    """An unfinished design is an ordinary step in editing, so it gets a `fault` and no error."""
    pieces = design.all_pieces()
    facts: Data = {"pieces": handling_of(pieces, design.moves), "misplaced": [], "labels": []}
    facts["idle"] = idle_rules(design)
    source = source_set(pieces) if pieces else None
    facts["set"] = source if source and len(piece_set(source)) == len(pieces) else None
    try:
        puzzle = design.puzzle(with_placed=False)
    except PuzzleError as error:
        return facts | {"fault": str(error), "link": link_to_design(design)}
    placed = [each.value() for each in design.placed]
    faults = misplaced(puzzle, placed)
    sound = in_reading_order(each for index, each in enumerate(placed) if index not in faults)
    legal = design.model_copy(update={"placed": list(map(DesignPlacement.of, sound))})
    area, areas_agree = area_line(puzzle)
    return facts | {
        "link": link_to_design(legal),
        "play": link_to(legal.puzzle_as_shown()) if len(puzzle.pieces) < len(pieces) else None,
        "refereed": has_rules_to_check(puzzle),
        "needed": "".join(least_copies(puzzle)) if puzzle.goal != "fit" else "",
        "misplaced": [{"index": index, "why": why} for index, why in faults.items()],
        "area": area,
        "areas_agree": areas_agree,
        "wants_copies": wants_copies(puzzle),
        "labels": texts_of(puzzle.board.labels),
        "placed": placements_of(puzzle, sound),
    }


@router.post("/aim")
def aim(aim: Aim) -> Data:
    return first_allowed(aim)


@router.post("/link")
def follow(link: Link) -> Design:
    return design_at(link.link)


@router.get("/pieces")
def pieces(name: str) -> Data:
    return {"pieces": palette_of(piece_set(name))}


@router.post("/pieces")
def choose_set(name: str, design: Design) -> Data:
    pieces, notes = with_set(design.pieces, piece_set(name), design.grid)
    own = len(pieces) - len(palette_of(set_on(name, design.grid)))  # they come last
    return {"pieces": pieces, "own": own, "notes": notes}


@router.get("/builtin")
def built_in(name: str) -> Data:
    return _card(name, builtin(name))


@router.get("/starter")
def starter(grid: GridName) -> Design:
    """The first built-in puzzle on a grid."""
    puzzles = (make() for make in BUILTINS.values())
    return Design.of_builtin(next(puzzle for puzzle in puzzles if puzzle.board.grid == grid))


@router.get("/board")
def figure(name: str, grid: GridName) -> Data:
    return {"board": board_drawing(Board.from_text(name, grid=grid))}


@router.get("/gallery")
def gallery() -> Data:
    return {"puzzles": [_card(name, make()) for name, make in BUILTINS.items()]}


@lru_cache(maxsize=4 * len(BUILTINS))
def _card(name: str, puzzle: Puzzle) -> Data:
    solution = solve(puzzle, timeout=THUMBNAIL_SECONDS).solution or Arrangement(puzzle)
    return {
        "name": name,
        "design": Design.of_builtin(puzzle),
        "link": link_to(puzzle),
        "picture": picture_of(solution),
    }
