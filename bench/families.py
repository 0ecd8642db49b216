"""Large puzzles: the classics, generated families of their kind, and how the cost grows.

The generated puzzles have the right area, but not all are known to have a solution.
"""

import sys
from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from statistics import median

import tilefit as tf
from bench.beyond import unlimited
from bench.measure import Settings, heading, milliseconds, peak_megabytes, row

L_TROMINO, Y, V, L = "##/#.", "####/.#..", "###/..#/..#", "##/.#/.#/.#"
TIMEOUT, MEMORY, WORKERS = 10, 2**30, 2
SEEDS, FAMILY_SIZE = range(5), 10

Cells = set[tuple[int, int]]


def box(width: int, height: int, top: int = 0, left: int = 0) -> Cells:
    return set(product(range(top, top + height), range(left, left + width)))


def board_of(cells: Cells, optional: Cells | None = None) -> tf.Board:
    height, width = (max(axis) + 1 for axis in zip(*cells, strict=True))
    return tf.Board(width, height, box(width, height) - cells, optional or ())


def turned(cells: Cells, random: Random) -> tf.Board:
    """In one of its eight orientations."""
    down, across, step = (random.choice((1, -1)) for _ in range(3))
    images = [(down * r, across * c)[::step] for r, c in cells]
    top, left = (min(axis) for axis in zip(*images, strict=True))
    return board_of({(r - top, c - left) for r, c in images})


def v_and_l(board: tf.Board) -> tf.Puzzle:
    copies = len(board.cells) // 10
    return tf.Puzzle(board, [tf.Piece("V", V, copies, copies), tf.Piece("L", L, copies, copies)])


def fence(width: int, height: int) -> tf.Puzzle:
    """The pentominoes must cover a ring round a field, and may stick out from it."""
    whole = box(width + 8, height + 8) - box(width, height, 4, 4)
    return tf.Puzzle(board_of(whole, whole - box(width + 2, height + 2, 3, 3)), "pentominoes")


def classics() -> dict[str, tf.Puzzle]:
    small = "monominoes+dominoes+trominoes+tetrominoes+pentominoes+hexominoes+heptominoes"
    three_holes = tf.Board(33, 23, [(11, 5), (11, 16), (11, 27)])
    return {
        "108 heptominoes on 33x23 with three holes": tf.Puzzle(three_holes, "heptominoes"),
        "all polyominoes of up to 7 cells on 211x5": tf.Puzzle("211x5", small),
        "a pentomino fence round a 10x9 field": fence(10, 9),
        "384 V and 384 L on 64x60": v_and_l(tf.Board(64, 60)),
        "Y pentominoes on 45x45": unlimited("45x45", Y),
        "L trominoes on 99x99": unlimited("99x99", L_TROMINO),
        "Y hexominoes on 24x23": unlimited("24x23", "#####/.#..."),
        "most straight tetrominoes on 50x50": unlimited("50x50", "####", "most"),
    }


def seconds_to_settle(puzzle: tf.Puzzle, seed: int = 0) -> float | None:
    answer = tf.solve(puzzle, seed=seed, workers=WORKERS, timeout=TIMEOUT, memory=MEMORY)
    if answer.solution and not tf.Arrangement(puzzle, answer.solution.placements).is_solution:
        sys.exit("A solution is wrong.")
    return None if answer.stopped or not answer.solution else answer.milliseconds / 1000


def shown(seconds: float) -> str:
    return milliseconds(seconds) if seconds < TIMEOUT else f"over {TIMEOUT} s"


def large_classics(_: Settings) -> None:
    heading("Two workers, 1 GB", "Median of 5 seeds", "Slowest")
    for name, puzzle in classics().items():
        times = [seconds_to_settle(puzzle, seed) or TIMEOUT for seed in SEEDS]
        row(name, shown(median(times)), shown(max(times)))


def rectangle(random: Random, unit: int, least: int, most: int) -> Cells:
    """Its width is a multiple of the unit."""
    return box(random.randint(least, most) // unit * unit, random.randint(least, most))


def l_shape(random: Random, unit: int, least: int, most: int) -> Cells:
    """Two such rectangles, one on the other."""
    narrow, wide = (random.randint(least, most) // unit * unit for _ in range(2))
    upper, lower = random.randint(least, most), random.randint(least, most)
    return box(narrow, upper) | box(narrow + wide, lower, top=upper)


def with_holes(random: Random, size: int, least: int, most: int, count: int) -> Cells:
    """About so many single holes, apart and off the edge, that leave a multiple of the size."""
    width, height = random.randint(least, most), random.randint(least, most)
    spots = list(product(range(4, height - 4, 3), range(4, width - 4, 3)))
    count += (width * height - count) % size
    return box(width, height) - set(random.sample(spots, count))


def disc(random: Random, size: int) -> Cells:
    """Less a few cells at its centre, for the area."""
    radius = random.randint(15, 40)
    side = 2 * radius
    cells = {
        (r, c)
        for r, c in box(side, side)
        if abs(complex(r, c) - (radius - 0.5) * (1 + 1j)) < radius
    }
    return cells - box(len(cells) % size, 1, radius, radius)


def islands(random: Random) -> Cells:
    """Rectangles that Y tiles, with a column between each and the next."""
    cells, left = Cells(), 0
    for width, height in random.choices([(15, 15), (10, 14), (20, 9), (16, 15), (20, 11)], k=6):
        cells |= box(width, height, left=left)
        left += width + 1
    return cells


def heptomino_board(random: Random, l_shaped: bool) -> Cells:
    """756 cells, with one hole for the ring. What is over comes off a corner."""
    width = random.randint(9, 30)
    notch = box(width // 2, random.randint(8, 14)) if l_shaped else Cells()
    cells = sorted(box(width, 120) - notch)[:757]
    inner = [cell for cell in cells if box(5, 5, cell[0] - 2, cell[1] - 2) <= set(cells)]
    return set(cells) - {random.choice(inner)}


def _of(shapes: str, cells: Callable[[Random], Cells]) -> Callable[[Random], tf.Puzzle]:
    return lambda random: unlimited(turned(cells(random), random), shapes)


FAMILIES: dict[str, Callable[[Random], tf.Puzzle]] = {
    "L trominoes, rectangles": _of(L_TROMINO, lambda r: rectangle(r, 3, 40, 150)),
    "L trominoes, L shapes": _of(L_TROMINO, lambda r: l_shape(r, 3, 20, 70)),
    "L trominoes, with holes": _of(L_TROMINO, lambda r: with_holes(r, 3, 40, 120, 10)),
    "L trominoes, discs": _of(L_TROMINO, lambda r: disc(r, 3)),
    "Y, rectangles": _of(Y, lambda r: rectangle(r, 5, 25, 90)),
    "Y, L shapes": _of(Y, lambda r: l_shape(r, 5, 20, 45)),
    "Y, with holes": _of(Y, lambda r: with_holes(r, 5, 30, 60, 1)),
    "Y, six separate parts": _of(Y, islands),
    "V and L in equal numbers, rectangles": lambda r: v_and_l(turned(rectangle(r, 10, 30, 80), r)),
    "V and L, L shapes": lambda r: v_and_l(turned(l_shape(r, 10, 20, 45), r)),
    "V and L, with holes": lambda r: v_and_l(turned(with_holes(r, 10, 30, 70, 1), r)),
    "108 heptominoes, near rectangles": lambda r: tf.Puzzle(
        turned(heptomino_board(r, l_shaped=False), r), "heptominoes"
    ),
    "108 heptominoes, L shapes": lambda r: tf.Puzzle(
        turned(heptomino_board(r, l_shaped=True), r), "heptominoes"
    ),
}


def members(name: str) -> Iterator[tf.Puzzle]:
    return (FAMILIES[name](Random(number)) for number in range(FAMILY_SIZE))


def families(_: Settings) -> None:
    heading("Family", f"Solved in {TIMEOUT} s", "Median")
    for name in FAMILIES:
        times = [seconds_to_settle(puzzle) for puzzle in members(name)]
        solved = sum(each is not None for each in times)
        row(name, f"{solved} of {len(times)}", shown(median(each or TIMEOUT for each in times)))


def growth(_: Settings) -> None:
    """The memory is the whole process's, of which the interpreter has some 15 MB."""
    heading("Unlimited pieces, one worker", "Board", "Median of 5 seeds", "Peak memory")
    for name, shape, sizes in [
        ("L trominoes", L_TROMINO, ("21x19", "63x63", "201x199")),
        ("Y pentominoes", Y, ("20x19", "65x61", "205x195")),
    ]:
        for size in sizes:
            puzzle = unlimited(size, shape)
            times = [tf.solve(puzzle, seed=seed, workers=1).milliseconds / 1000 for seed in SEEDS]
            made = f"tf.Puzzle({size!r}, [tf.Piece('P', {shape!r}, max='any')])"
            script = f"import tilefit as tf; tf.solve({made}, workers=1)"
            megabytes = peak_megabytes([sys.executable, "-c", script])
            row(name, size, milliseconds(median(times)), f"{megabytes:.0f} MB")
