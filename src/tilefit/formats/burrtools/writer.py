"""Writing BurrTools' .xmpuzzle files."""

import gzip
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tilefit.errors import PuzzleError
from tilefit.formats.storage import readable
from tilefit.model.board import Board
from tilefit.model.check import forbidden_move
from tilefit.model.puzzle import BEST_GOALS, Puzzle, Rule, rules_of
from tilefit.model.rules import rules_in_use
from tilefit.model.wording import printable

MAX_COPIES = 65_535


def to_burrtools(puzzle: Puzzle) -> bytes:
    """The same solutions, as one problem. The goal "fit" makes every cell variable."""
    _check(puzzle)
    root = Element("puzzle", version="2")
    SubElement(root, "gridType", type="0")
    SubElement(root, "colors")
    shapes = SubElement(root, "shapes")
    _add_voxel(shapes, "board", puzzle.board, variable=puzzle.goal == "fit")
    problems = SubElement(root, "problems")
    problem = SubElement(problems, "problem", name=printable(puzzle.title), state="0")
    parts = SubElement(problem, "shapes")
    for index, (name, rule) in enumerate(rules_of(puzzle).items(), 1):
        _add_voxel(shapes, name, Board.from_shape(rule.shape), variable=False)
        quantity = _quantity(rule, puzzle.board)
        if quantity != {"count": "0"}:  # which BurrTools' solver takes for 1
            SubElement(parts, "shape", {"id": str(index), **quantity})
    if not len(parts):
        raise PuzzleError("BurrTools needs a piece to place, and there is no copy of any")
    SubElement(problem, "result", id="0")
    SubElement(problem, "bitmap")
    SubElement(root, "comment")
    indent(root, " ")
    text = f'<?xml version="1.0"?>\n{tostring(root, "unicode")}\n'
    return gzip.compress(readable(text).encode(), mtime=0)


def _check(puzzle: Puzzle) -> None:
    if puzzle.board.grid != "square" or puzzle.board.wrap:
        raise PuzzleError("only flat boards of squares can be written for BurrTools")
    if puzzle.goal in BEST_GOALS:
        raise PuzzleError(f"BurrTools has no goal {puzzle.goal!r}: it does not seek a best packing")
    for key in rules_in_use(puzzle):
        raise PuzzleError(f"BurrTools has no rule like {key!r}")
    if puzzle.placed:
        name = puzzle.placed[0].piece
        raise PuzzleError(f"BurrTools has no placed pieces, and piece {name!r} is placed")
    for name, rule in rules_of(puzzle).items():
        if len(rule.orientations) < len(rule.shape.orientations()):
            raise PuzzleError(
                f"BurrTools turns and flips every piece, and piece {name!r} {forbidden_move(rule)}"
            )
        if rule.min > MAX_COPIES:
            raise PuzzleError(f"BurrTools has at most {MAX_COPIES:,} copies of piece {name!r}")


def _add_voxel(shapes: Element, name: str, board: Board, variable: bool) -> None:
    size = {"x": str(board.width), "y": str(board.height), "z": "1"}
    marks = str.maketrans(".?#", "++_" if variable else "#+_", "\n")
    SubElement(shapes, "voxel", size, name=name, type="0").text = board.to_text().translate(marks)


def _quantity(rule: Rule, board: Board) -> dict[str, str]:
    most = rule.max
    if most is None or most > MAX_COPIES:
        most = max(rule.min, len(board.cells) // len(rule.shape), 1)
    return {"count": str(most)} if most == rule.min else {"min": str(rule.min), "max": str(most)}
