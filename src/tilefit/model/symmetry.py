"""The rotations and reflections that map a puzzle onto itself."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tilefit.grids.square import ALLOWED, TRANSFORMS, Cell, Moves, bounding_box, then
from tilefit.model.puzzle import Puzzle, rules_of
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
    found = []
    for number, transform in enumerate(TRANSFORMS[1:], 1):
        pause()
        if transform.transpose and bottom - top != right - left:
            continue
        images = [cell_number.get(image, -1) for image in transform.apply(cells, box)]
        if -1 in images or not board.optional.issuperset(transform.apply(board.optional, box)):
            continue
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
    # Pieces that are alike pair off in order, which makes each its own partner where it can be.
    alike = defaultdict(list)
    for number, rule in enumerate(rules):
        pause()
        alike[_turned(rule.shape, rule.moves, 0), rule.min, rule.max].append(number)
    partners = [0] * len(rules)
    for numbers in alike.values():
        pause()
        shape, moves, least, most = rules[numbers[0]]
        images = alike.get((_turned(shape, moves, transform), least, most), [])
        if len(images) != len(numbers):
            return None
        for number, image in zip(numbers, images, strict=True):
            partners[number] = image
    return partners


@lru_cache(maxsize=1024)
def _turned(shape: Shape, moves: Moves, transform: int) -> frozenset[Shape]:
    return frozenset(shape.oriented(then(move, transform)) for move in ALLOWED[moves])
