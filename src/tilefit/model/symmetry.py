"""The rotations and reflections that map a puzzle onto itself."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tilefit.grids.square import ALLOWED, TRANSFORMS, Cell, Moves, bounding_box, then
from tilefit.model.check import has_rules
from tilefit.model.puzzle import Puzzle, Rule, rules_of
from tilefit.model.shape import Shape


class Symmetry(NamedTuple):
    """A pair of permutations. Nothing that uses one needs to know which motion it came from."""

    cells: list[int]  # for each cell, the index of its image
    pieces: list[int]  # for each piece, the index of the piece that it turns into


def symmetries(
    puzzle: Puzzle, cells: Sequence[Cell], pause: Callable[[], None] = lambda: None
) -> list[Symmetry]:
    """Every symmetry but the identity, as it moves `cells`: all of the board's, or the free ones.

    `pause` is called often, to let a caller give up.
    """
    board = puzzle.board
    box = bounding_box(board.cells)
    piece_number = {name: number for number, name in enumerate(rules_of(puzzle))}
    cell_number = {cell: number for number, cell in enumerate(cells)}
    placed = {(piece_number[each.piece], frozenset(each.cells)) for each in puzzle.placed}
    (top, left), (bottom, right) = box
    found, ruled = [], has_rules(puzzle)
    for number, transform in enumerate(TRANSFORMS[1:], 1):
        pause()
        if transform.transpose and bottom - top != right - left:
            continue
        images = [cell_number.get(image, -1) for image in transform.apply(cells, box)]
        if -1 in images or not board.optional.issuperset(transform.apply(board.optional, box)):
            continue
        if ruled:
            partners = _ruled_partners(puzzle, number, pause)
        else:
            partners = _partners(puzzle, number, pause)
        if partners is not None and all(
            (partners[piece], frozenset(transform.apply(covered, box))) in placed
            for piece, covered in placed
        ):
            found.append(Symmetry(images, partners))
    return found


def _partners(puzzle: Puzzle, transform: int, pause: Callable[[], None]) -> list[int] | None:
    """Pair each piece with one that has its quantities and its orientations after a transform."""
    rules = list(rules_of(puzzle).values())
    if all(transform in ALLOWED[rule.moves] for rule in rules):
        return list(range(len(rules)))

    def identity(rule: Rule, after: int) -> Hashable:
        pause()
        return _turned(rule.shape, rule.moves, after), rule.min, rule.max

    return _paired([identity(r, 0) for r in rules], [identity(r, transform) for r in rules])


def _ruled_partners(puzzle: Puzzle, transform: int, pause: Callable[[], None]) -> list[int] | None:
    """Likewise, if the transform keeps every rule. A partner has the images of a piece's rules."""
    from tilefit.model.rules import board_pattern, lettered_orientations, undecided_groups

    box, letters = bounding_box(puzzle.board.cells), board_pattern(puzzle)

    def image(cells: frozenset[Cell] | None, after: int) -> frozenset[Cell] | None:
        return cells and frozenset(TRANSFORMS[after].apply(cells, box))

    def identity(rule: Rule, after: int) -> Hashable:
        pause()
        shapes: Hashable = _turned(rule.shape, rule.moves, after)
        if rule.pattern:
            shapes = lettered_orientations(rule.pattern, rule.moves, after)
        zones = image(rule.within, after), image(rule.covers, after)
        return shapes, rule.min, rule.max, rule.score("most-value"), rule.apart, zones

    kept = [puzzle.required, *(group.cells for group in undecided_groups(puzzle))]
    moved = dict(zip(TRANSFORMS[transform].apply(letters, box), letters.values(), strict=True))
    if moved != letters or any(image(cells, transform) != cells for cells in kept):
        return None
    rules = rules_of(puzzle).values()
    return _paired([identity(r, 0) for r in rules], [identity(r, transform) for r in rules])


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
def _turned(shape: Shape, moves: Moves, transform: int) -> frozenset[Shape]:
    return frozenset(shape.oriented(then(move, transform)) for move in ALLOWED[moves])
