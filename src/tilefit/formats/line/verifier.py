"""Passing right lines quickly. Like the checker behind it, it has none of the search's code.

The lines of a listing are made of the same few placements, over and over. Each is put to the full
checker once, and remembered. A line that is not plainly right is left to `LineReader`.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from tilefit.errors import PuzzleError
from tilefit.formats.line.writer import GAP, hole_mark
from tilefit.model.board import rows_of_places
from tilefit.model.check import check_placements
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, rules_of

MOST_REMEMBERED = 500_000
ROW_END = " "


class LineVerifier:
    """A line is a list of marks, in which the spaces between rows count too."""

    def __init__(self, puzzle: Puzzle, partial: bool, least_score: int = 0) -> None:
        board, rules = puzzle.board, rules_of(puzzle)
        self._puzzle, self._rules, self._hole = puzzle, rules, hole_mark(puzzle)
        self._cells = [place for row in rows_of_places(board) for place in (*row, ())][:-1]
        self._place_of = {cell: place for place, cell in enumerate(self._cells)}.__getitem__
        self._length = len(self._cells)
        self._row_ends = list(range(board.width, self._length, board.width + 1))
        self._holes = [n for n, cell in enumerate(self._cells) if cell and cell not in board.cells]
        self._groups = [(set(map(self._place_of, g.cells)), g.left_open) for g in rules.undecided]
        in_groups = {cell for group in rules.undecided for cell in group.cells}
        spare = board.cells if partial else rules.spare | (in_groups - puzzle.required)
        self._spare = set(map(self._place_of, spare))
        self._placed = {(p.piece, *map(self._place_of, p.cells)) for p in puzzle.placed}
        self._partial, self._least_score = partial, least_score
        self._legal: set[tuple[object, ...]] = set()  # names, each followed by places
        self._names: dict[str, str] = {}  # by label
        self._allowed: set[tuple[str, ...]] = set()  # choices of labels

    def __call__(self, line: str) -> bool:
        """Whether the line is written just as `list` would, and is right."""
        has_words = "," in line or self._puzzle.board.width == 1  # one column needs no commas
        marks = line.replace(ROW_END, f",{ROW_END},").split(",") if has_words else line
        if len(marks) != self._length:
            return False
        places: dict[str, list[int]] = {mark: [] for mark in set(marks)}
        for place, mark in enumerate(marks):
            places[mark].append(place)
        if (
            places.pop(ROW_END, []) != self._row_ends
            or places.pop(self._hole, []) != self._holes
            or not self._may_stay_empty(places.pop(GAP, []))
            or not (tuple(places) in self._allowed or self._allows(tuple(places)))
        ):
            return False
        names = self._names
        placements = {(names[label], *own) for label, own in places.items()}
        if self._rules.spacing:  # then a placement cannot be judged alone
            return self._placed <= placements and self._are_legal(placements)
        return self._placed <= placements and all(map(self._is_legal, placements - self._legal))

    def _may_stay_empty(self, gaps: list[int]) -> bool:
        for places, wanted in self._groups:
            empty = len(places.intersection(gaps))
            if empty < wanted or (empty > wanted and not self._partial):
                return False
        return self._spare.issuperset(gaps)

    def _allows(self, labels: tuple[str, ...]) -> bool:
        for label in labels:
            if label not in self._names:
                name, colon, number = label.partition(":")
                if name not in self._rules or (
                    colon and not (number.isascii() and number.isdecimal())
                ):
                    return False
                self._names[label] = name
        copies = Counter(map(self._names.__getitem__, labels))
        rules = self._rules
        if sum(rules[name].score * n for name, n in copies.items()) < self._least_score:
            return False
        for name, rule in rules.items():
            if (copies[name] < rule.min and not self._partial) or (
                rule.max is not None and copies[name] > rule.max
            ):
                return False
        if len(self._allowed) * len(labels) < MOST_REMEMBERED:
            self._allowed.add(labels)
        return True

    def _is_legal(self, placement: tuple[Any, ...]) -> bool:
        is_legal = self._are_legal([placement])
        if is_legal and len(self._legal) < MOST_REMEMBERED:
            self._legal.add(placement)
        return is_legal

    def _are_legal(self, placements: Iterable[tuple[Any, ...]]) -> bool:
        cell_at = self._cells.__getitem__
        try:
            laid = [Placement(name, list(map(cell_at, places))) for name, *places in placements]
            check_placements(self._puzzle, laid)
        except PuzzleError:
            return False
        return True
