"""The rotations, reflections and slides that map a puzzle onto itself."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from tilefit.cover.problem import Symmetry
from tilefit.grids.grid import Cell, CellMap, Moves
from tilefit.model.check import has_rules
from tilefit.model.puzzle import Puzzle, Rule, rules_of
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
    found, ruled = [], has_rules(puzzle)
    for motion, move in board.geometry.overlays(board.cells):
        pause()
        images = [cell_number.get(image, -1) for image in move(cells)]
        if -1 in images or not board.optional.issuperset(move(board.optional)):
            continue
        if ruled:
            partners = _ruled_partners(puzzle, motion, move, pause)
        else:
            partners = _partners(puzzle, motion, pause)
        if partners is not None and all(
            (partners[piece], frozenset(move(covered))) in placed for piece, covered in placed
        ):
            found.append(Symmetry(images, partners))
    return found


def _partners(puzzle: Puzzle, motion: int, pause: Callable[[], None]) -> list[int] | None:
    """Pair each piece with one that has its quantities and its orientations after a motion."""
    rules = list(rules_of(puzzle).values())
    allowed = puzzle.board.geometry.allowed
    if all(motion in allowed[rule.moves] for rule in rules):
        return list(range(len(rules)))

    def identity(rule: Rule, after: int) -> Hashable:
        pause()
        return _turned(rule.shape, rule.moves, after), rule.min, rule.max

    return _paired([identity(r, 0) for r in rules], [identity(r, motion) for r in rules])


def _ruled_partners(
    puzzle: Puzzle, motion: int, move: CellMap, pause: Callable[[], None]
) -> list[int] | None:
    """Likewise, if the symmetry keeps every rule. A partner has the images of a piece's rules."""
    from tilefit.model.rules import board_pattern, lettered_orientations, undecided_groups

    def identity(rule: Rule, after: int, image: CellMap) -> Hashable:
        pause()
        shapes: Hashable = _turned(rule.shape, rule.moves, after)
        if rule.pattern:
            shapes = lettered_orientations(rule.pattern, rule.moves, after, grid=rule.shape.grid)
        zones = tuple(zone and frozenset(image(zone)) for zone in (rule.within, rule.covers))
        return shapes, rule.min, rule.max, rule.score("most-value"), rule.apart, zones

    letters = board_pattern(puzzle)
    kept = [puzzle.required, *(group.cells for group in undecided_groups(puzzle))]
    moved = dict(zip(move(letters), letters.values(), strict=True))
    if moved != letters or any(cells != set(move(cells)) for cells in kept):
        return None
    rules = rules_of(puzzle).values()
    own = [identity(rule, 0, list) for rule in rules]
    return _paired(own, [identity(rule, motion, move) for rule in rules])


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
    return frozenset(shape.oriented(grid.then(move, motion)) for move in grid.allowed[moves])
