"""A plain solver that follows the definitions word for word. It shares no code with tilefit."""

from collections import Counter
from functools import cache
from itertools import permutations, product
from math import cos, dist, factorial, floor, pi, prod, sin

# Every grid is treated as points in space, and a move as a matrix.
ROOT = 3**0.5 / 2
SIDES = {"square": 4, "hex": 6, "triangle": 6}
REACH = {  # between the centres of cells that share an edge, and at most a corner
    "square": (1, 2**0.5),
    "hex": (1, 1),
    "triangle": (1 / 3**0.5, 2 / 3**0.5),
    "cube": (1, 3**0.5),
    "sphere": (2**0.5, 2**0.5),
}


def centre(grid, cell):
    if grid == "hex":
        return cell[0] * ROOT, cell[1] + cell[0] / 2
    if grid == "triangle":  # from the top corner of the first one
        return (cell[0] + (1 if sum(cell) % 2 else 2) / 3) * ROOT, cell[1] / 2
    return cell


def cell_at(grid, point):
    if grid == "hex":
        return round(point[0] / ROOT), round(point[1] - point[0] / ROOT / 2)
    if grid == "triangle":
        return floor(point[0] / ROOT), round(2 * point[1])
    return tuple(map(round, point))


def matrices(grid):
    """Each with whether it is a rotation. The identity comes first."""
    if grid in SIDES:
        for sign, step in product((1, -1), range(SIDES[grid])):
            c, s = (f(2 * pi * step / SIDES[grid]) for f in (cos, sin))
            yield ((c, sign * s), (-s, sign * c)), sign == 1
        return
    for order, signs in product(permutations(range(3)), product((1, -1), repeat=3)):
        swaps = sum(order[i] > order[j] for j in range(3) for i in range(j))
        matrix = [
            [sign * (at == axis) for at in range(3)]
            for axis, sign in zip(order, signs, strict=True)
        ]
        yield matrix, (-1) ** swaps * prod(signs) == 1


@cache
def moves_of(grid, moves):
    """Functions from a cell to its image."""

    def as_function(matrix):
        @cache
        def move(cell):
            point = centre(grid, cell)
            return cell_at(grid, [sum(map(prod, zip(row, point, strict=True))) for row in matrix])

        return move

    return [
        as_function(matrix)
        for number, (matrix, is_rotation) in enumerate(matrices(grid))
        if {
            "free": True,
            "rotate": is_rotation,
            "flip": all(abs(row[axis]) > 0.99 for axis, row in enumerate(matrix)),
            "fixed": number == 0,
        }[moves]
    ]


def slide(grid, start, end):
    """The function that slides one cell onto another, or None if a triangle would have to turn."""
    if grid == "triangle" and (sum(start) - sum(end)) % 2:
        return None
    return lambda cell: tuple(x - a + b for x, a, b in zip(cell, start, end, strict=True))


def rounds(board):
    """The steps that go once round a wrapped board, and the step that goes nowhere."""
    if not board.wrap:
        return [(0,) * len(min(board.cells))]
    downs = [0] if board.wrap == "left-right" else [0, board.height, -board.height]
    return list(
        product(downs, [0] if board.wrap == "top-bottom" else [0, board.width, -board.width])
    )


def on_board(board, cell):
    if not board.wrap:
        return cell
    row = cell[0] if board.wrap == "left-right" else cell[0] % board.height
    return row, cell[1] if board.wrap == "top-bottom" else cell[1] % board.width


def blocks(piece):
    """Each cell of a piece, with its letter or "#"."""
    letters = [mark for mark in piece.pattern or "#" * len(piece.shape) if mark not in "./|"]
    return dict(zip(piece.shape.cells, letters, strict=True))


@cache
def moved_blocks(grid, marks, move):
    """With the first cell at the origin, or beside it."""
    first = min(move(cell) for cell, _ in marks)
    home = slide(grid, first, (0,) * len(first)) or slide(grid, first, (0, 1))
    return frozenset((home(move(cell)), mark) for cell, mark in marks)


def lettered_orientations(puzzle, piece):
    grid, marks = puzzle.board.grid, frozenset(blocks(piece).items())
    return every_way(grid, marks, piece.moves or puzzle.moves)


@cache
def every_way(grid, marks, moves):
    return frozenset(moved_blocks(grid, marks, move) for move in moves_of(grid, moves))


@cache
def all_moved(grid, shapes, move):
    return frozenset(moved_blocks(grid, shape, move) for shape in shapes)


def value(piece):
    return len(piece.shape) if piece.value is None else piece.value


def touch(cells, others, apart, board=None):
    """Without a board, they are squares."""
    grid, steps = (board.grid, rounds(board)) if board else ("square", [(0, 0)])
    images = [tuple(map(sum, zip(c, step, strict=True))) for c in others for step in steps]
    nearest = min(dist(centre(grid, a), centre(grid, b)) for a in cells for b in images)
    return nearest < REACH[grid][apart == "corners"] + 0.01


def quantities(puzzle, piece):
    most = float("inf") if piece.max == "any" else piece.max
    default = most if puzzle.goal == "fit" else 0
    return (default if piece.min is None else piece.min), most


def as_set(placements):
    return frozenset((each.piece, frozenset(each.cells)) for each in placements)


def placements(puzzle):
    board, letters, found = puzzle.board, dict(puzzle.board.pattern), set()
    for piece in puzzle.pieces:
        for shape in lettered_orientations(puzzle, piece):
            for slid in filter(None, (slide(board.grid, min(shape)[0], c) for c in board.cells)):
                marks = {on_board(board, slid(cell)): mark for cell, mark in shape}
                cells = frozenset(marks)
                if (
                    cells <= board.cells
                    and len(cells) == len(shape)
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
            apart and touch(cells, others, apart, board)
            for other, others in chosen
            for apart in (puzzle.apart, other == name and own_apart[name])
        )

    def leaves_open(chosen):
        covered = {cell for _, cells in chosen for cell in cells}
        return all(len(group.cells - covered) == group.count for group in puzzle.open) and all(
            len(total.cells & covered) == total.covered for total in puzzle.total
        )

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
    if puzzle.symmetric:
        where, names = self_image(puzzle)
        found = {
            s for s in found if s == {(names.get(n), frozenset(map(where.get, c))) for n, c in s}
        }
    best = max((score(puzzle, solution) for solution in found), default=0)
    return {solution for solution in found if score(puzzle, solution) == best}


NAMED_MOTIONS = {  # of a point's place down the picture, and across it
    "half-turn": lambda y, x: (-y, -x),
    "quarter-turn": lambda y, x: (x, -y),
    "left-right": lambda y, x: (y, -x),
    "top-bottom": lambda y, x: (-y, x),
}


def named_motion(board, name):
    """The move, and the image of each cell; or None if the board lacks that symmetry."""
    grid = board.grid
    for (matrix, _), move in zip(matrices(grid), moves_of(grid, "free"), strict=True):
        point = (5, 2, 3)[-len(matrix) :]
        image = [sum(map(prod, zip(row, point, strict=True))) for row in matrix]
        if dist(image, (*point[:-2], *NAMED_MOTIONS[name](*point[-2:]))) < 0.01:
            slid = slide(grid, min(map(move, board.cells)), min(board.cells))
            where = {cell: slid(move(cell)) for cell in board.cells} if slid else {}
            return (move, where) if set(where.values()) == board.cells else None
    return None


def self_image(puzzle):
    """The image of each cell, and of each piece that has one."""
    move, where = named_motion(puzzle.board, puzzle.symmetric)
    grid, names = puzzle.board.grid, {}
    shapes = {
        p.name: every_way(grid, frozenset((c, "#") for c in p.shape.cells), p.moves or puzzle.moves)
        for p in puzzle.pieces
    }
    for name, own in shapes.items():
        free = [
            n for n in shapes if n not in names.values() and shapes[n] == all_moved(grid, own, move)
        ]
        names |= {name: free[0]} if free else {}
    return where, names


def keeps_self_image(puzzle, where, pairs):
    cells, names = self_image(puzzle)
    arrows, image = {*cells.items(), *names.items()}, where | pairs
    return {(image[a], image[b]) for a, b in arrows} in (arrows, {(b, a) for a, b in arrows})


def partners(puzzle, move, where):
    grid = puzzle.board.grid

    def described(piece, move=tuple, image_of=tuple):
        shapes = all_moved(grid, lettered_orientations(puzzle, piece), move)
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
    first = min(board.cells)
    for move in moves_of(board.grid, "free"):
        # A loop round a wrapped board must become another, taken once.
        if board.wrap and set(map(move, rounds(board))) != set(rounds(board)):
            continue
        start = min(map(move, board.cells))
        for end in sorted(board.cells) if board.wrap else [first]:
            if slid := slide(board.grid, start, end):
                where = {cell: on_board(board, slid(move(cell))) for cell in board.cells}
                if set(where.values()) == board.cells:
                    yield move, where


def cell_maps(board):
    return [where for _, where in motions(board)]


def symmetries(puzzle):
    """Functions that map a solution to its image."""
    board = puzzle.board
    totals = {(total.cells & board.cells, total.covered) for total in puzzle.total}
    for move, where in motions(board):
        pairs = partners(puzzle, move, where)
        letters = {cell: letter for cell, letter in board.pattern if cell in board.cells}
        groups = (g for g in puzzle.open if not g.chosen or len(g.chosen) < g.count)
        kept = [board.optional, puzzle.required, *(g.cells & board.cells for g in groups)]

        def image(solution, where=where, pairs=pairs):
            return frozenset((pairs[n], frozenset(map(where.get, cells))) for n, cells in solution)

        if (
            pairs
            and all({where[cell] for cell in cells} == cells for cells in kept)
            and {where[cell]: letter for cell, letter in letters.items()} == letters
            and {(frozenset(map(where.get, cells)), n) for cells, n in totals} == totals
            and (not puzzle.symmetric or keeps_self_image(puzzle, where, pairs))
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
