"""Writing BurrTools' .xmpuzzle files."""

import gzip
from colorsys import hsv_to_rgb
from itertools import islice
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tilefit.errors import PuzzleError
from tilefit.formats.burrtools.colours import as_colours
from tilefit.formats.burrtools.voxels import GRID_TYPES, Voxel, Voxels, add_voxels, orientations
from tilefit.formats.storage import readable
from tilefit.model.board import Board
from tilefit.model.letters import ways_of
from tilefit.model.piece import UNDECIDED
from tilefit.model.positions import spots
from tilefit.model.puzzle import BEST_GOALS, Puzzle, rules_of
from tilefit.model.rules import PieceRule
from tilefit.model.wording import printable

COMMENT_HEADING = "# The puzzle as tilefit has it:"
MAX_COPIES = 65_535
_LACKING = {
    "covers": "it cannot make a piece cover a cell",
    "apart": "it cannot keep pieces apart",
    "open": "save it as .toml, or choose the cells that stay open with convert --open",
    "total": "it cannot count the cells that are covered",
    "symmetric": "it cannot ask for a symmetric solution",
}


def to_burrtools(puzzle: Puzzle) -> bytes:
    """Its comment is the puzzle file, which keeps what BurrTools has no place for."""
    from tilefit.formats.toml.writer import to_toml  # a file opens sooner without tomlkit

    root = tree_of(puzzle)
    SubElement(root, "comment").text = f"{COMMENT_HEADING}\n{to_toml(puzzle)}"
    indent(root, " ")
    text = f'<?xml version="1.0"?>\n{tostring(root, "unicode")}\n'
    return gzip.compress(readable(text).encode(), mtime=0)


def tree_of(puzzle: Puzzle) -> Element:
    """The same solutions, as one problem. Each cell that may stay empty is variable."""
    _check(puzzle)
    board, spare = puzzle.board, rules_of(puzzle).spare
    grounds, blocks, pairs = as_colours(puzzle)
    root = Element("puzzle", version="2")
    SubElement(root, "gridType", type=str(GRID_TYPES[board.grid]))
    _add_colours(root, max(max(each.values()) for each in (grounds, *blocks.values())))
    shapes = SubElement(root, "shapes")
    result = {cell: Voxel(cell in spare, colour) for cell, colour in grounds.items()}
    add_voxels(shapes, "board", Voxels(board.extent, result), board.grid)
    problems = SubElement(root, "problems")
    problem = SubElement(problems, "problem", name=printable(puzzle.title), state="0")
    parts = SubElement(problem, "shapes")
    groups: dict[str, int] = {}
    for index, (name, rule) in enumerate(rules_of(puzzle).items(), 1):
        own = {cell: Voxel(colour=colour) for cell, colour in blocks[name].items()}
        add_voxels(shapes, name, Voxels(rule.shape.extent, own), board.grid)
        quantity = _quantity(rule, board)
        if quantity != {"count": "0"}:  # which BurrTools' solver takes for 1
            part = SubElement(parts, "shape", {"id": str(index), **quantity})
            if rule.group and rule.group != UNDECIDED:
                part.set("group", str(groups.setdefault(rule.group, len(groups) + 1)))
    if not len(parts):
        raise PuzzleError("BurrTools needs a piece to place, and there is no copy of any")
    SubElement(problem, "result", id="0")
    bitmap = SubElement(problem, "bitmap")
    for block, ground in sorted(pairs):
        SubElement(bitmap, "pair", piece=str(block - 1), result=str(ground - 1))
    return root


def _check(puzzle: Puzzle) -> None:
    board, used = puzzle.board, rules_of(puzzle).in_use
    if board.grid not in GRID_TYPES:
        raise PuzzleError(f"BurrTools has no grid of {board.geometry.noun}")
    if board.wrap:
        raise PuzzleError("BurrTools has no 'wrap': it cannot join a board's edges")
    if puzzle.goal in BEST_GOALS:
        raise PuzzleError(f"BurrTools has no goal {puzzle.goal!r}: it does not seek a best packing")
    if lacking := [key for key in used if key in _LACKING]:
        raise PuzzleError(f"BurrTools has no rule {lacking[0]!r}: {_LACKING[lacking[0]]}")
    for name in (each.piece for each in puzzle.placed):
        # A box can lie in only one way, so it need not be placed.
        if not rules_of(puzzle)[name].min or len([*islice(spots(puzzle, (), name), 2)]) > 1:
            raise PuzzleError(f"BurrTools has no placed pieces, and piece {name!r} is placed")
    for name, rule in rules_of(puzzle).items():
        _check_moves(name, rule if "pattern" in used else rule._replace(pattern=None))
        if rule.min > MAX_COPIES:
            raise PuzzleError(f"BurrTools has at most {MAX_COPIES:,} copies of piece {name!r}")


def _check_moves(name: str, rule: PieceRule) -> None:
    shape, (as_drawn,) = rule.shape, ways_of(rule, "fixed")
    ours, theirs = ways_of(rule), orientations(dict(as_drawn), shape.grid)
    if ours - theirs:
        raise PuzzleError(f"BurrTools mirrors no solid piece, and piece {name!r} may be mirrored")
    if theirs - ours:
        ways = "turns and flips every piece"
        ways = "turns every piece in every way" if shape.geometry.is_solid else ways
        raise PuzzleError(
            f"BurrTools {ways}, and piece {name!r} {shape.geometry.may_not[rule.moves]}"
        )


def _add_colours(root: Element, number: int) -> None:
    colours = SubElement(root, "colors")
    for each in range(number):
        red, green, blue = (str(round(255 * x)) for x in hsv_to_rgb(each / number, 0.7, 0.9))
        SubElement(colours, "color", red=red, green=green, blue=blue)


def _quantity(rule: PieceRule, board: Board) -> dict[str, str]:
    most = rule.max
    if most is None or most > MAX_COPIES:
        most = max(rule.min, len(board.cells) // len(rule.shape), 1)
    return {"count": str(most)} if most == rule.min else {"min": str(rule.min), "max": str(most)}
