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


def blocks(piece):
    """Each cell of a piece, with its letter or "#"."""
    rows = (piece.pattern or piece.shape.to_text()).split("/")
    return {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "."}


def moved_blocks(marks, move):
    top, left = corner([move(*cell) for cell, _ in marks])
    return frozenset(((move(*c)[0] - top, move(*c)[1] - left), mark) for c, mark in marks)


def lettered_orientations(puzzle, piece):
    marks = blocks(piece).items()
    return frozenset(moved_blocks(marks, move) for move in MOVES[piece.moves or puzzle.moves])


def orientations(puzzle, piece):
    return frozenset(moved(piece.shape.cells, move) for move in MOVES[piece.moves or puzzle.moves])


def value(piece):
    return len(piece.shape) if piece.value is None else piece.value


def touch(cells, others, apart):
    steps = {(abs(r - r2), abs(c - c2)) for r, c in cells for r2, c2 in others}
    return bool(steps & {(0, 1), (1, 0)}) or (apart == "corners" and (1, 1) in steps)


def quantities(puzzle, piece):
    most = float("inf") if piece.max == "any" else piece.max
    default = most if puzzle.goal == "fit" else 0
    return (default if piece.min is None else piece.min), most


def as_set(placements):
    return frozenset((each.piece, frozenset(each.cells)) for each in placements)


def placements(puzzle):
    letters, found = dict(puzzle.board.pattern), set()
    for piece in puzzle.pieces:
        for shape in lettered_orientations(puzzle, piece):
            (r0, c0), _ = min(shape)
            for row, column in puzzle.board.cells:
                marks = {(r - r0 + row, c - c0 + column): mark for (r, c), mark in shape}
                cells = frozenset(marks)
                if (
                    cells <= puzzle.board.cells
                    and cells <= (piece.within or cells)
                    and cells & (piece.covers or cells)
                    and all(mark in ("#", letters.get(c, mark)) for c, mark in marks.items())
                ):
                    found.add((piece.name, cells))
    return found


class TooMany(Exception):
    pass


def score(puzzle, solution):
    """The same for every solution, unless the goal seeks the best."""
    values = {piece.name: value(piece) for piece in puzzle.pieces}
    return {
        "most": sum(len(cells) for _, cells in solution),
        "most-pieces": len(solution),
        "most-value": sum(values[name] for name, _ in solution),
    }.get(puzzle.goal, 0)


def solutions(puzzle, limit=20_000):
    """Every solution, as a set of (name, cells). Raises TooMany past `limit` partial solutions."""
    board = puzzle.board
    spare = board.optional if puzzle.goal == "fill" else board.cells
    spare = spare.union(*(group.cells for group in puzzle.open)) - puzzle.required
    limits = {piece.name: quantities(puzzle, piece) for piece in puzzle.pieces}
    own_apart = {piece.name: piece.apart for piece in puzzle.pieces}
    starting_at = {cell: [] for cell in board.cells}
    for name, cells in placements(puzzle):
        starting_at[min(cells)].append((name, cells))
    budget = iter(range(limit))

    def has_room(name, cells, chosen):
        return not any(
            apart and touch(cells, others, apart)
            for other, others in chosen
            for apart in (puzzle.apart, other == name and own_apart[name])
        )

    def leaves_open(chosen):
        covered = {cell for _, cells in chosen for cell in cells}
        return all(len(group.cells - covered) == group.count for group in puzzle.open)

    def complete(chosen, empty):
        if next(budget, None) is None:
            raise TooMany
        used = Counter(name for name, _ in chosen)
        if not empty:
            enough = all(used[name] >= least for name, (least, _) in limits.items())
            if enough and leaves_open(chosen):
                yield chosen
            return
        first = min(empty)
        for name, cells in starting_at[first]:
            if cells <= empty and used[name] < limits[name][1] and has_room(name, cells, chosen):
                yield from complete(chosen | {(name, cells)}, empty - cells)
        if first in spare:
            yield from complete(chosen, empty - {first})

    placed = as_set(puzzle.placed)
    found = set(complete(placed, board.cells.difference(*(cells for _, cells in placed))))
    best = max((score(puzzle, solution) for solution in found), default=0)
    return {solution for solution in found if score(puzzle, solution) == best}


def partners(puzzle, move, where):
    def described(piece, move=TURNS[0], image_of=lambda cell: cell):
        shapes = {moved_blocks(shape, move) for shape in lettered_orientations(puzzle, piece)}
        zones = [
            zone and {image_of(cell) for cell in zone & puzzle.board.cells}
            for zone in (piece.within, piece.covers)
        ]
        return shapes, quantities(puzzle, piece), value(piece), piece.apart, zones

    own = {piece.name: described(piece) for piece in puzzle.pieces}
    image = {piece.name: described(piece, move, where.get) for piece in puzzle.pieces}
    pairs = {name: name for name in own if image[name] == own[name]}
    for name in own:
        if name not in pairs:
            free = [p for p in own if p not in pairs.values() and own[p] == image[name]]
            if not free:
                return None
            pairs[name] = free[0]
    return pairs


def motions(board):
    """Each move that takes the board onto itself, with the image of each cell."""
    for move in MOVES["free"]:
        (top, left), (r0, c0) = corner(board.cells), corner([move(*c) for c in board.cells])
        where = {c: (move(*c)[0] - r0 + top, move(*c)[1] - c0 + left) for c in board.cells}
        if set(where.values()) == board.cells:
            yield move, where


def cell_maps(board):
    return [where for _, where in motions(board)]


def symmetries(puzzle):
    """Functions that map a solution to its image."""
    board = puzzle.board
    for move, where in motions(board):
        pairs = partners(puzzle, move, where)
        letters = {cell: letter for cell, letter in board.pattern if cell in board.cells}
        kept = [board.optional, puzzle.required, *(g.cells for g in puzzle.open if not g.chosen)]

        def image(solution, where=where, pairs=pairs):
            return frozenset((pairs[n], frozenset(map(where.get, cells))) for n, cells in solution)

        if (
            pairs
            and all({where[cell] for cell in cells} == cells for cells in kept)
            and {where[cell]: letter for cell, letter in letters.items()} == letters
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
