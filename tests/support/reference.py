"""A plain solver that follows the definitions word for word. It shares no code with tilefit."""

from collections import Counter
from math import factorial, prod

TURNS = [
    lambda r, c: (r, c),
    lambda r, c: (c, -r),
    lambda r, c: (-r, -c),
    lambda r, c: (-c, r),
]
FLIPS = [
    lambda r, c: (r, -c),
    lambda r, c: (-r, c),
    lambda r, c: (c, r),
    lambda r, c: (-c, -r),
]
MOVES = {
    "free": TURNS + FLIPS,
    "rotate": TURNS,
    "flip": [TURNS[0], TURNS[2], FLIPS[0], FLIPS[1]],
    "fixed": TURNS[:1],
}


def corner(cells):
    return min(r for r, _ in cells), min(c for _, c in cells)


def moved(cells, move):
    images = [move(*cell) for cell in cells]
    top, left = corner(images)
    return frozenset((r - top, c - left) for r, c in images)


def orientations(puzzle, piece):
    return frozenset(moved(piece.shape.cells, move) for move in MOVES[piece.moves or puzzle.moves])


def quantities(puzzle, piece):
    most = float("inf") if piece.max == "any" else piece.max
    default = most if puzzle.goal == "fit" else 0
    return (default if piece.min is None else piece.min), most


def as_set(placements):
    return frozenset((each.piece, frozenset(each.cells)) for each in placements)


def placements(puzzle):
    for piece in puzzle.pieces:
        for shape in orientations(puzzle, piece):
            r0, c0 = min(shape)
            for row, column in puzzle.board.cells:
                cells = frozenset((r - r0 + row, c - c0 + column) for r, c in shape)
                if cells <= puzzle.board.cells:
                    yield piece.name, cells


class TooMany(Exception):
    pass


def solutions(puzzle, limit=20_000):
    """Every solution, as a set of (name, cells). Raises TooMany past `limit` partial solutions."""
    board = puzzle.board
    spare = board.optional if puzzle.goal == "fill" else board.cells
    limits = {piece.name: quantities(puzzle, piece) for piece in puzzle.pieces}
    starting_at = {cell: [] for cell in board.cells}
    for name, cells in placements(puzzle):
        starting_at[min(cells)].append((name, cells))
    budget = iter(range(limit))

    def complete(chosen, empty):
        if next(budget, None) is None:
            raise TooMany
        used = Counter(name for name, _ in chosen)
        if not empty:
            if all(used[name] >= least for name, (least, _) in limits.items()):
                yield chosen
            return
        first = min(empty)
        for name, cells in starting_at[first]:
            if cells <= empty and used[name] < limits[name][1]:
                yield from complete(chosen | {(name, cells)}, empty - cells)
        if first in spare:
            yield from complete(chosen, empty - {first})

    placed = as_set(puzzle.placed)
    found = set(complete(placed, board.cells.difference(*(cells for _, cells in placed))))
    score = {"most": lambda s: sum(len(cells) for _, cells in s), "most-pieces": len}.get(
        puzzle.goal
    )
    if score:
        best = max(map(score, found), default=0)
        found = {solution for solution in found if score(solution) == best}
    return found


def partners(puzzle, move):
    def image(piece):
        shapes = frozenset(moved(shape, move) for shape in orientations(puzzle, piece))
        return shapes, quantities(puzzle, piece)

    def own(piece):
        return orientations(puzzle, piece), quantities(puzzle, piece)

    pairs = {piece.name: piece.name for piece in puzzle.pieces if image(piece) == own(piece)}
    for piece in puzzle.pieces:
        if piece.name not in pairs:
            free = [
                p for p in puzzle.pieces if p.name not in pairs.values() and own(p) == image(piece)
            ]
            if not free:
                return None
            pairs[piece.name] = free[0].name
    return pairs


def symmetries(puzzle):
    """Functions that map a solution to its image."""
    board = puzzle.board
    for move in MOVES["free"]:
        (top, left), (r0, c0) = corner(board.cells), corner([move(*c) for c in board.cells])
        where = {c: (move(*c)[0] - r0 + top, move(*c)[1] - c0 + left) for c in board.cells}
        pairs = partners(puzzle, move)

        def image(solution, where=where, pairs=pairs):
            return frozenset((pairs[n], frozenset(map(where.get, cells))) for n, cells in solution)

        if (
            pairs
            and set(where.values()) == board.cells
            and {where[cell] for cell in board.optional} == board.optional
            and image(as_set(puzzle.placed)) == as_set(puzzle.placed)
        ):
            yield image


def orbits(puzzle, found):
    group = list(symmetries(puzzle))
    return [frozenset(image(solution) for image in group) for solution in found]


def counts(puzzle, found):
    """The total, unique and labelled counts."""
    ways = (prod(map(factorial, Counter(name for name, _ in s).values())) for s in found)
    return len(found), len(set(orbits(puzzle, found))), sum(ways)
