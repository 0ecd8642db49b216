"""Exact covers in Knuth's format, for bench/covers.py. Each is a line of items, and the options."""

from collections.abc import Iterable
from itertools import chain, product
from random import Random

import tilefit as tf
from tilefit.model.positions import spots


def text_of(options: Iterable[Iterable[str]], secondary: Iterable[str] = ()) -> str:
    rows, others = [list(each) for each in options], dict.fromkeys(secondary)
    primary = dict.fromkeys(i for i in chain(*rows) if i.partition(":")[0] not in others)
    names = [*sorted(primary, key=lambda item: (item[0], len(item), item))]
    lines = [[*names, "|", *others] if others else names, *rows]
    return "".join(" ".join(line) + "\n" for line in lines)


def queens(n: int) -> str:
    options = [
        (f"r{r}", f"c{c}", f"a{r + c}", f"b{r - c + n - 1}") for r, c in product(range(n), repeat=2)
    ]
    return text_of(options, (f"{kind}{at}" for kind in "ab" for at in range(2 * n - 1)))


def langford(n: int) -> str:
    return text_of(
        (f"d{digit}", f"s{at}", f"s{at + digit + 1}")
        for digit in range(1, n + 1)
        for at in range(2 * n - digit - 1)
    )


def sudoku(side: int, clues: int, seed: int) -> str:
    """So many clues of a shuffled grid. Those that they rule out are no options."""
    random, n = Random(seed), side * side

    def shuffled() -> list[int]:
        bands = random.sample(range(side), side)
        return [side * band + at for band in bands for at in random.sample(range(side), side)]

    rows, columns, digits = shuffled(), shuffled(), random.sample(range(n), n)
    return _sudoku_with(
        side,
        [
            (r, c, digits[(side * rows[r] + rows[r] // side + columns[c]) % n])
            for r, c in random.sample([*product(range(n), repeat=2)], clues)
        ],
    )


def printed_sudoku(grid: str) -> str:
    """Row by row, with a dot for an empty cell."""
    marks = enumerate(grid.replace("/", ""))
    return _sudoku_with(3, [(*divmod(at, 9), int(mark) - 1) for at, mark in marks if mark != "."])


def _sudoku_with(side: int, clues: Iterable[tuple[int, int, int]]) -> str:
    def items(r: int, c: int, digit: int) -> list[str]:
        box = r // side * side + c // side
        return [f"p{r}.{c}", f"r{r}.{digit}", f"c{c}.{digit}", f"b{box}.{digit}"]

    taken = {item for clue in clues for item in items(*clue)}
    every = (items(*each) for each in product(range(side * side), repeat=3))
    return text_of(filter(taken.isdisjoint, every))


def word_square(n: int, words: int, seed: int) -> str:
    """Made-up words, whose letters are about as uneven as those of English."""
    random, found = Random(seed), dict[str, None]()
    weights = [1 / (rank + 3) for rank in range(26)]
    while len(found) < words:
        found["".join(random.choices("etaoinshrdlcumwfgypbvkjxqz", weights, k=n))] = None
    options = (
        [f"{way}{line}"]
        + [f"x{line}{at}:{c}" if way == "a" else f"x{at}{line}:{c}" for at, c in enumerate(word)]
        for way, line, word in product("ad", range(n), found)
    )
    return text_of(options, (f"x{r}{c}" for r, c in product(range(n), repeat=2)))


def tiling(board: str, pieces: str, *, repeat: bool = False, shuffled: bool = False) -> str:
    """With `shuffled`, neither the items' order nor the options' tells anything."""
    puzzle, random = tf.Puzzle(board, pieces), Random(1)
    cells = sorted(puzzle.board.cells)
    names = {
        c: f"c{n}" for n, c in enumerate(random.sample(cells, len(cells)) if shuffled else cells)
    }
    options = [
        [f"p{piece.name}"] * (not repeat) + [names[cell] for cell in spot]
        for piece in puzzle.pieces
        for spot in spots(puzzle, (), piece.name)
    ]
    return text_of(random.sample(options, len(options)) if shuffled else options)
