"""The members of a family of puzzles, and the puzzle that each stands for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations, product, repeat
from math import comb, prod
from operator import add
from typing import NamedTuple, TypeVar

from tilefit.design import dates
from tilefit.design.dates import calendar_groups, real_date_test
from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell
from tilefit.model.limits import within_limit
from tilefit.model.open_groups import cells_in
from tilefit.model.puzzle import Puzzle, rules_of, unchosen
from tilefit.model.rules import TotalRule
from tilefit.record import replace

MOST_CASES, FEW_CHOICES = 2_000_000, 100_000

Each = TypeVar("Each")


class Case(NamedTuple):
    """One puzzle of a survey. `name` is for people: its labels, its pieces or its height.

    Just one of `open`, `pieces` and `height` is given. `total` is None if the survey asked only
    whether it is `solvable`, and `unique` is None unless the survey is by pieces. If a selection of
    pieces has open cells to choose, it has `solved` so many of the choices, and `fewest` is the
    total of the hardest.
    """

    name: str
    solvable: bool
    total: int | None = None
    unique: int | None = None
    open: tuple[Cell, ...] | None = None
    pieces: tuple[str, ...] | None = None
    height: int | None = None
    solved: int | None = None
    fewest: int | None = None


class Choice(NamedTuple):
    """Cells to leave open, and their labels."""

    name: str
    cells: tuple[Cell, ...]


def left_to_choose(puzzle: Puzzle) -> Puzzle:
    """If every open cell is chosen, as on today's calendar, the survey is of all the choices."""
    if not puzzle.open and not (puzzle := with_calendar_groups(puzzle)).open:
        raise PuzzleError("a survey by open cells needs an [[open]] group, and the puzzle has none")
    return puzzle if has_a_choice_left(puzzle) else unchosen(puzzle)


def with_calendar_groups(puzzle: Puzzle) -> Puzzle:
    """A puzzle that has no open groups gets those that its labels suggest, if any."""
    return puzzle if puzzle.open else replace(puzzle, open=calendar_groups(puzzle.board))


def groups_to_choose(puzzle: Puzzle) -> list[TotalRule]:
    return [group for group in rules_of(puzzle).undecided if group.left_open]


def has_a_choice_left(puzzle: Puzzle) -> bool:
    return bool(groups_to_choose(puzzle))


def has_few_choices(puzzle: Puzzle) -> bool:
    """Whether it is worth trying them all on each selection of pieces, unasked."""
    return _number_of_choices(puzzle) <= FEW_CHOICES


def number_of_choices(puzzle: Puzzle) -> int:
    within_limit(number := _number_of_choices(puzzle), MOST_CASES, "choices of open cells")
    return number


def _number_of_choices(puzzle: Puzzle) -> int:
    return prod(comb(len(group.cells), group.left_open) for group in groups_to_choose(puzzle))


def choices_by_group(puzzle: Puzzle) -> list[tuple[str, list[Choice]]]:
    """The name and the choices of each group that has some left.

    A survey's cases are their product, in which the first group changes slowest.
    """
    number_of_choices(puzzle)
    name = namer(puzzle)
    return [
        (group.name, [Choice(name(cells), cells) for cells in every_choice([group])])
        for group in groups_to_choose(puzzle)
    ]


def every_choice(groups: Sequence[TotalRule]) -> Iterator[tuple[Cell, ...]]:
    """The cells of each, across all the groups. There may be millions, so they come one by one."""
    return _chosen([(sorted(group.cells), group.left_open) for group in groups])


def wanted_choices(puzzle: Puzzle, false_dates: bool = False) -> Iterator[tuple[Cell, ...]]:
    """Those that a good puzzle solves: as a rule, all but the days that no year has."""
    every = every_choice(groups_to_choose(puzzle))
    return every if false_dates else filter(real_date_test(puzzle), every)


def choice_noun(puzzle: Puzzle) -> str:
    return "date" if dates.false_dates(puzzle) else "choice"


def every_name(puzzle: Puzzle) -> Iterator[str]:
    """Those of `every_choice`, far sooner than by naming each."""
    name, groups = namer(puzzle), groups_to_choose(puzzle)
    words = [([name([cell]) for cell in sorted(g.cells)], g.left_open) for g in groups]
    return map(" ".join, _chosen(words))


def _chosen(groups: Sequence[tuple[Sequence[Each], int]]) -> Iterator[tuple[Each, ...]]:
    if all(count == 1 for _, count in groups):  # as with dice; this takes no step in Python
        return product(*(cells for cells, _ in groups))
    choices: Iterator[tuple[Each, ...]] = iter([()])
    for cells, count in groups:
        choices = _extended(choices, cells, count)
    return choices


def _extended(
    choices: Iterator[tuple[Each, ...]], cells: Sequence[Each], count: int
) -> Iterator[tuple[Each, ...]]:
    if count == len(cells):  # which spares a thousand such groups a thousand nested generators
        return map(add, choices, repeat(tuple(cells)))
    return (first + more for first in choices for more in combinations(cells, count))


def namer(puzzle: Puzzle) -> Callable[[Sequence[Cell]], str]:
    """Gives a choice of open cells its name: their labels, or else their coordinates."""
    labels = dict(puzzle.board.labels)
    cells = cells_in(cell for group in puzzle.open for cell in group.cells)
    word_for = {cell: labels.get(cell) or ",".join(map(str, cell)) for cell in cells}.__getitem__
    return lambda choice: " ".join(map(word_for, choice))


def selection(puzzle: Puzzle, copies: Sequence[int]) -> tuple[str, tuple[str, ...]]:
    """For so many copies of each piece: a name for people, and the name of every copy."""
    used = [(piece.name, n) for piece, n in zip(puzzle.pieces, copies, strict=True) if n]
    name = " ".join(name if n == 1 else f"{n}\u00d7{name}" for name, n in used)
    return name or "no piece", tuple(name for name, n in used for _ in range(n))


def with_pieces(puzzle: Puzzle, names: Sequence[str]) -> Puzzle:
    copies = {name: names.count(name) for name in set(names)}
    used = [replace(p, min=n, max=n) for p in puzzle.pieces if (n := copies.get(p.name))]
    return replace(puzzle, pieces=used or [replace(puzzle.pieces[0], min=0, max=0)])


def with_height(puzzle: Puzzle, height: int) -> Puzzle:
    """The first rows, or a solid's first layers. Raises `PuzzleError` if that breaks a rule."""
    board, rules = puzzle.board, rules_of(puzzle)

    def cut(cells: frozenset[Cell]) -> list[Cell]:
        return [cell for cell in cells if cell[0] < height]

    pieces = []
    for piece in puzzle.pieces:
        zones = {key: cut(zone) for key in ("within", "covers") if (zone := getattr(piece, key))}
        if all(zones.values()):
            pieces.append(replace(piece, **zones))
        elif rules[piece.name].min:
            raise PuzzleError(f"the zone of piece {piece.name!r} lies past the first {height:,}")
        else:
            pieces.append(replace(piece, min=0, max=0, within=None, covers=None))
    lower = replace(
        board,
        **{"depth" if board.geometry.is_solid else "height": height},
        cells=cut(board.cells),
        optional=cut(board.optional),
        pattern=[each for each in board.pattern if each[0][0] < height],
        labels=[each for each in board.labels if each[0][0] < height],
    )
    groups = [replace(group, cells=cut(cells_in(group.cells))) for group in puzzle.open]
    return replace(puzzle, board=lower, pieces=pieces, required=cut(puzzle.required), open=groups)


def early_heights(puzzle: Puzzle) -> int:
    """How many come before every piece fits every way round, and could run out of copies."""
    rules, in_row = rules_of(puzzle).values(), Counter(cell[0] for cell in puzzle.board.cells)
    areas = accumulate(in_row[row] for row in range(puzzle.board.extent[0]))
    tallest = max(shape.extent[0] for rule in rules for shape in rule.orientations)
    too_many = max((len(rule.shape) * (rule.max + 1) for rule in rules if rule.max), default=0)
    return max(tallest - 1, sum(area < too_many for area in areas))
