"""The one-line form of an arrangement: a label for each cell, and a space between rows."""

from __future__ import annotations

from collections import Counter
from itertools import product

from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.validation import instance

GAP = "."


def to_line(arrangement: Arrangement) -> str:
    """The one-line form: a label for each cell, and a space between rows.

    A hole is "B", or "#" if a piece has that name, and an empty cell is ".". Copies of a piece are
    numbered, as in "T:1". If any label is longer than a character, commas separate the cells.
    On a solid grid, the rows of each layer follow those of the one below.
    """
    return LineWriter(instance(arrangement, Arrangement, "the arrangement").puzzle)(arrangement)


def labels_of(arrangement: Arrangement) -> list[str]:
    """For each placement its piece's name, with a number where the piece is used more than once."""
    names = [placement.piece for placement in arrangement.placements]
    if len(set(names)) == len(names):
        return names
    copies, seen = Counter(names), Counter[str]()
    labels = []
    for name in names:
        seen[name] += 1
        labels.append(f"{name}:{seen[name]}" if copies[name] > 1 else name)
    return labels


def hole_mark(puzzle: Puzzle) -> str:
    return "#" if "B" in rules_of(puzzle) else "B"


class LineWriter:
    """Writes many arrangements of one puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        board = puzzle.board
        starts = product(*map(range, board.extent[:-1]))
        self._blank = {start: [hole_mark(puzzle)] * board.width for start in starts}
        for cell in board.cells:
            self._blank[cell[:-1]][cell[-1]] = GAP

    def __call__(self, arrangement: Arrangement) -> str:
        labels = labels_of(arrangement)
        rows = {start: row.copy() for start, row in self._blank.items()}
        for label, placement in zip(labels, arrangement.placements, strict=True):
            for cell in placement.cells:
                rows[cell[:-1]][cell[-1]] = label
        separator = "," if sum(map(len, labels)) > len(labels) else ""
        return " ".join(map(separator.join, rows.values()))
