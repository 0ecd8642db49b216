"""The rotations, reflections and slides that map a puzzle onto itself."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from tilefit.cover.problem import Symmetry
from tilefit.grids.grid import Cell, CellMap, grid_named
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.rules import PieceRule

SAMPLED_CELLS = 32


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

    def look_of(cell: Cell) -> Hashable:
        return cell in cell_number, cell in board.optional, letters.get(cell)

    # On a large board, a few cells are enough to rule out most motions.
    letters = rules_of(puzzle).letters
    sample = cells[:: len(cells) // SAMPLED_CELLS] if len(cells) > 4 * SAMPLED_CELLS else ()
    sampled_looks = [*map(look_of, sample)]
    looks = [*map(look_of, cells)] if board.optional or letters else []
    marked = list(board.optional.union(letters).difference(cell_number)) if placed else []

    def symmetry(motion: int, image: CellMap) -> Symmetry | None:
        if sample and [*map(look_of, image(sample))] != sampled_looks:
            return None
        images = [cell_number.get(cell, -1) for cell in image(cells)]
        if -1 in images or (looks and [looks[each] for each in images] != looks):
            return None
        if marked and [*map(look_of, image(marked))] != [*map(look_of, marked)]:
            return None
        partners = _partners(puzzle, motion, image, pause)
        if partners is None or not all(
            (partners[piece], frozenset(image(covered))) in placed for piece, covered in placed
        ):
            return None
        if not rules_of(puzzle).is_plain and not _keeps_self_image(puzzle, image, partners):
            return None
        return Symmetry(images, partners)

    # A solid has many motions. One that ends with a symmetry is as good as the motion before it.
    found, generators = [], list[tuple[int, Symmetry]]()
    products: dict[int, tuple[Symmetry | None, Symmetry]] = {}
    for motion, image in board.geometry.overlays(board.cells):
        pause()
        if motion in products:
            before, last = products[motion]
            own = before and Symmetry(*map(_composed, before, last))
        elif (own := symmetry(motion, image)) and board.geometry.is_solid:
            generators.append((motion, own))
        for other, last in generators:
            products[board.geometry.then(motion, other)] = own, last
        if own:
            found.append(own)
    return found


def _keeps_self_image(puzzle: Puzzle, image: CellMap, partners: Sequence[int]) -> bool:
    """Whether a motion turns the one that `symmetric` names into itself, or into its inverse."""
    if not (own := rules_of(puzzle).self_image):
        return True
    names = list(rules_of(puzzle))
    moved: dict[Hashable, Hashable] = dict(zip(own.cells, image(own.cells), strict=True))
    moved |= zip(names, map(names.__getitem__, partners), strict=True)
    pairs: set[tuple[Hashable, Hashable]] = {*own.cells.items(), *own.pieces.items()}
    images = {(moved[one], moved[other]) for one, other in pairs}
    return images in (pairs, {(other, one) for one, other in pairs})


def _composed(first: Sequence[int], second: Sequence[int]) -> list[int]:
    return [second[each] for each in first]


def _partners(
    puzzle: Puzzle, motion: int, image: CellMap, pause: Callable[[], None]
) -> list[int] | None:
    """Pair each piece with one that has the images of its rules, if the motion keeps the others."""
    rules, grid = rules_of(puzzle), grid_named(puzzle.board.grid)
    if rules.is_plain and all(motion in grid.allowed[rule.moves] for rule in rules.values()):
        return list(range(len(rules)))
    # A total may turn into another, but an open group's cells are told from those of the others.
    totals = {(number, each.cells, 0) for number, each in enumerate(rules.undecided, 1)}
    totals |= {(0, each.cells, each.covered) for each in rules.totals if not each.name}
    if totals != {(number, frozenset(image(cells)), covered) for number, cells, covered in totals}:
        return None
    if puzzle.required != set(image(puzzle.required)):
        return None

    def identity(rule: PieceRule, after: int, image: CellMap) -> Hashable:
        pause()
        within, covers = (zone and frozenset(image(zone)) for zone in (rule.within, rule.covers))
        value = len(rule.shape.cells) if rule.value is None else rule.value
        # A rule that is not named here must be the same in both.
        rest = rule._replace(moves="fixed", pattern=None, within=within, covers=covers, value=value)
        return rule.ways(after), rest[1:]  # all but the shape

    own = [identity(rule, 0, list) for rule in rules.values()]
    return _paired(own, (identity(rule, motion, image) for rule in rules.values()))


def _paired(own: Sequence[Hashable], images: Iterable[Hashable]) -> list[int] | None:
    """Pieces that are alike pair off in order, which makes each its own partner where it can be."""
    alike = defaultdict(list)
    for number, identity in reversed(list(enumerate(own))):
        alike[identity].append(number)
    try:
        return [alike[image].pop() for image in images]
    except IndexError:
        return None
