"""The members of a family of puzzles, and the puzzle that each stands for."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell
from tilefit.model.limits import within_limit
from tilefit.model.open_groups import cells_in
from tilefit.model.puzzle import Puzzle, rules_of, unchosen
from tilefit.model.rules import undecided_groups
from tilefit.record import replace

MOST_CASES = 2_000_000


class Case(NamedTuple):
    """One puzzle of a survey. `name` is for people: its labels, its pieces or its height.

    Just one of `open`, `pieces` and `height` is given. `total` is None if the survey asked only
    whether it is `solvable`, and `unique` is None unless the survey is by pieces.
    """

    name: str
    solvable: bool
    total: int | None = None
    unique: int | None = None
    open: tuple[Cell, ...] | None = None
    pieces: tuple[str, ...] | None = None
    height: int | None = None


def left_to_choose(puzzle: Puzzle) -> Puzzle:
    """If every open cell is chosen, as on today's calendar, the survey is of all the choices."""
    if not puzzle.open:
        raise PuzzleError("a survey by open cells needs an [[open]] group, and the puzzle has none")
    return (
        puzzle if any(group.left_open for group in undecided_groups(puzzle)) else unchosen(puzzle)
    )


def bits_of_open_cells(puzzle: Puzzle) -> dict[Cell, int]:
    cells = (cell for group in undecided_groups(puzzle) for cell in group.cells)
    return {cell: 1 << number for number, cell in enumerate(cells)}


def choices(puzzle: Puzzle, bits: dict[Cell, int]) -> list[tuple[str, tuple[Cell, ...], int]]:
    """Each choice's name, cells and sum of bits. The first group changes slowest."""
    groups = [group for group in undecided_groups(puzzle) if group.left_open]
    number = prod(comb(len(group.cells), group.left_open) for group in groups)
    within_limit(number, MOST_CASES, "choices of open cells")
    labels = dict(puzzle.board.labels)
    every: list[tuple[str, tuple[Cell, ...], int]] = [("", (), 0)]
    for index, group in enumerate(groups):
        names = {cell: labels.get(cell) or ",".join(map(str, cell)) for cell in group.cells}
        own = [
            (
                " " * bool(index) + " ".join(map(names.__getitem__, cells)),
                cells,
                sum(map(bits.__getitem__, cells)),
            )
            for cells in combinations(sorted(group.cells), group.left_open)
        ]
        every = [(a + name, b + cells, c + sum_) for a, b, c in every for name, cells, sum_ in own]
    return every


def selection_case(
    puzzle: Puzzle, copies: Sequence[int], total: int | None, unique: int | None
) -> Case:
    used = [(piece.name, n) for piece, n in zip(puzzle.pieces, copies, strict=True) if n]
    name = " ".join(name if n == 1 else f"{n}\u00d7{name}" for name, n in used)
    return Case(name, True, total, unique, pieces=tuple(name for name, n in used for _ in range(n)))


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
