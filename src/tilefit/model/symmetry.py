"""The rotations, reflections and slides that map a puzzle onto itself."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from tilefit.cover.problem import Symmetry
from tilefit.grids.grid import Cell, CellMap, Moves
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.rules import PieceRule
from tilefit.model.shape import Shape


def symmetries(
    puzzle: Puzzle, cells: Sequence[Cell], pause: Callable[[], None] = lambda: None
) -> list[Symmetry]:
    """Every symmetry but the identity, as it moves `cells`: all of the board's, or the free ones.

    `pause` is called often, to let a caller give up.
    """
    board = puzzle.board
    piece_number = {name: number for number, name in enumerate(rules_of(puzzle))}
    cell_number = {cell: number for number, cell in enumerate(cells)}
    placed = {(piece_number[each.piece], frozenset(each.cells)) for each in puzzle.placed}
    found = []
    for motion, image in board.geometry.overlays(board.cells):
        pause()
        images = [cell_number.get(cell, -1) for cell in image(cells)]
        if -1 in images or not board.optional.issuperset(image(board.optional)):
            continue
        partners = _partners(puzzle, motion, image, pause)
        if partners is not None and all(
            (partners[piece], frozenset(image(covered))) in placed for piece, covered in placed
        ):
            found.append(Symmetry(images, partners))
    return found


def _partners(
    puzzle: Puzzle, motion: int, image: CellMap, pause: Callable[[], None]
) -> list[int] | None:
    """Pair each piece with one that has the images of its rules, if the motion keeps the others."""
    rules, allowed = rules_of(puzzle), puzzle.board.geometry.allowed
    if rules.is_plain and all(motion in allowed[rule.moves] for rule in rules.values()):
        return list(range(len(rules)))
    kept = [puzzle.required, *(group.cells for group in rules.undecided)]
    letters = dict(zip(image(rules.letters), rules.letters.values(), strict=True))
    if letters != rules.letters or any(cells != set(image(cells)) for cells in kept):
        return None

    def identity(rule: PieceRule, after: int, image: CellMap) -> Hashable:
        pause()
        shapes: Hashable = _turned(rule.shape, rule.moves, after)
        if rule.pattern:
            from tilefit.model.letters import lettered_orientations

            shapes = lettered_orientations(rule.pattern, rule.moves, after, grid=rule.shape.grid)
        within, covers = (zone and frozenset(image(zone)) for zone in (rule.within, rule.covers))
        value = len(rule.shape.cells) if rule.value is None else rule.value
        # A rule that is not named here must be the same in both.
        rest = rule._replace(moves="fixed", pattern=None, within=within, covers=covers, value=value)
        return shapes, rest[1:]  # all but the shape

    own = [identity(rule, 0, list) for rule in rules.values()]
    return _paired(own, [identity(rule, motion, image) for rule in rules.values()])


def _paired(own: Sequence[Hashable], images: Sequence[Hashable]) -> list[int] | None:
    """Pieces that are alike pair off in order, which makes each its own partner where it can be."""
    alike = defaultdict(list)
    for number, identity in reversed(list(enumerate(own))):
        alike[identity].append(number)
    try:
        return [alike[image].pop() for image in images]
    except IndexError:
        return None


@lru_cache(maxsize=1024)
def _turned(shape: Shape, moves: Moves, motion: int) -> frozenset[Shape]:
    grid = shape.geometry
    return frozenset(shape.oriented(grid.then(first, motion)) for first in grid.allowed[moves])
