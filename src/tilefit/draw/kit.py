"""The loose pieces that someone needs in their hands to do a puzzle."""

from collections import Counter

from tilefit.draw.colours import colours_of
from tilefit.draw.scene import Letters, Scene, Tile, lettered, shown_value
from tilefit.errors import PuzzleError
from tilefit.model.arrangement import Arrangement
from tilefit.model.limits import within_limit
from tilefit.model.piece import Piece
from tilefit.model.puzzle import Puzzle, Rule, rules_of
from tilefit.model.rules import lettered_orientations

MAX_COPIES = 5000


def loose_pieces(puzzle: Puzzle) -> dict[str, Scene]:
    """Each kind by name, in its lowest allowed orientation, so that rows of them waste least."""
    colours, grid, scenes = colours_of(puzzle.pieces), puzzle.board.grid, {}
    for name, rule in rules_of(puzzle).items():
        shape = min(rule.orientations, key=lambda each: each.extent[:-1])
        letters: Letters = ()
        if rule.pattern:
            as_drawn = lettered_orientations(rule.pattern, "fixed", grid=grid)
            turned = [
                *as_drawn,
                *sorted(lettered_orientations(rule.pattern, rule.moves, grid=grid)),
            ]
            letters = next(each for each in turned if tuple(dict(each)) == shape.cells)
        value = shown_value(puzzle, rule)
        tile = Tile(shape.cells, name, name, colours[name], lettered(letters), value)
        scenes[name] = Scene(shape.geometry, shape.extent, (tile,), puzzle=puzzle)
    return scenes


def has_a_way_up(rule: Rule) -> bool:
    """Whether its moves rule out a way in which it could be put down."""
    if rule.pattern:
        allowed, every = (
            lettered_orientations(rule.pattern, moves, grid=rule.shape.grid)
            for moves in (rule.moves, "free")
        )
        return allowed != every
    return len(rule.orientations) < len(rule.shape.orientations("free"))


def is_unlimited(puzzle: Puzzle) -> bool:
    """Whether it takes a solution to say how many copies to make."""
    return any(piece.max == "any" for piece in puzzle.pieces)


def kit_for(puzzle: Puzzle, solution: Arrangement | None) -> list[Piece]:
    """Every copy that the board has room for; of an unlimited piece, those in the solution."""
    used = Counter(each.piece for each in solution.placements) if solution else Counter[str]()
    copies = {
        name: max(used[name], 1)
        if rule.max is None
        else min(rule.max, max(len(puzzle.board.cells) // len(rule.shape), 1))
        for name, rule in rules_of(puzzle).items()
    }
    within_limit(sum(copies.values()), MAX_COPIES, "pieces to cut out")
    for piece in puzzle.pieces:
        if copies[piece.name] and len(list(piece.shape.geometry.regions(piece.shape))) > 1:
            raise PuzzleError(
                f"piece {piece.name!r} would fall apart: its blocks are not all joined by a side"
            )
    return [piece for piece in puzzle.pieces for _ in range(copies[piece.name])]
