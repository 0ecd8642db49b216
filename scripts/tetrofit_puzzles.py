"""Choose Tetrofit's built-in puzzles: `python scripts/tetrofit_puzzles.py` writes their file.

Players' links and best times go by a puzzle's number, so what this gives must never change. More
puzzles can only follow these.
"""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from pathlib import Path
from zlib import crc32

import tilefit as tf
from tilefit.game.catalogue import FORMAT, LETTERS, tetrofit_puzzle

BOARDS = ("5x4", "6x4", "7x4", "8x4", "6x6", "9x4", "8x5")
PER_BOARD = 50
FILE = Path(__file__).parents[1] / "src/tilefit/game/puzzles.json"

Row = tuple[str, str, int, int]  # board, pieces, total, labelled


def rows_for(board: str) -> list[Row]:
    """From most solutions to fewest, in steps as near to a constant ratio as there are sets for."""
    totals = _solvable(board)
    left = totals.copy()
    most, fewest = max(left.values()), min(left.values())
    steps = PER_BOARD - 1
    chosen = []
    for step in range(PER_BOARD):
        # The aim is the steps-th root of this. Whole numbers come out the same on every machine.
        aim = most ** (steps - step) * fewest**step
        below = max((t for t in set(left.values()) if t**steps <= aim), default=min(left.values()))
        letters = min((each for each in left if left[each] == below), key=_plainness)
        chosen.append(letters)
        del left[letters]
    chosen.sort(key=lambda letters: -totals[letters])
    return [(board, letters, totals[letters], _labelled(board, letters)) for letters in chosen]


def _solvable(board: str) -> dict[str, int]:
    """The sets to choose from, with their totals.

    A set and its mirror image are much the same puzzle, so both come only to make up the number.
    """
    counted = ((each, tf.count(tetrofit_puzzle(board, each), workers=1)) for each in _sets(board))
    totals = {letters: counts.total for letters, counts in counted if counts.total}
    mirrored = {_mirror(each): totals[each] for each in sorted(totals, key=_plainness)}
    extra = [(letters, total) for letters, total in mirrored.items() if letters not in totals]
    return totals | dict(extra[: max(PER_BOARD - len(totals), 0)])


def _sets(board: str) -> Iterator[str]:
    """A set that is mostly one piece has few solutions and yet is easy, so it is left out."""
    size = len(tf.Board.from_text(board).cells) // 4
    for letters in map("".join, combinations_with_replacement(LETTERS, size)):
        copies = Counter(letters)
        varied = len(copies) > size // 2 and max(copies.values()) <= 4
        if varied and _scramble(letters) <= _scramble(_mirror(letters)):
            yield letters


def _mirror(letters: str) -> str:
    return "".join(sorted(letters.translate(str.maketrans("JLSZ", "LJZS"))))


def _plainness(letters: str) -> tuple[int, int]:
    return -len(set(letters)), _scramble(letters)


def _scramble(letters: str) -> int:
    return crc32(letters.encode())


def _labelled(board: str, letters: str) -> int:
    return tf.count(tetrofit_puzzle(board, letters), labelled=True).labelled or 0


def main() -> None:
    rows = ",\n".join(json.dumps(row) for board in BOARDS for row in rows_for(board))
    FILE.write_text(f'{{"format": {FORMAT}, "puzzles": [\n{rows}\n]}}\n')


if __name__ == "__main__":
    main()
