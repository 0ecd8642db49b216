"""The exact-cover problem of a puzzle, as text for Knuth's DLX programs.

Its solutions match the puzzle's one to one. It needs DLX3 only where a quantity does.
"""

import re
from collections import Counter
from collections.abc import Iterator, Set
from typing import NamedTuple

from tilefit.errors import PuzzleError
from tilefit.grids.placements import Placements
from tilefit.grids.square import Cell
from tilefit.model.limits import within_limit
from tilefit.model.puzzle import BEST_GOALS, Puzzle, Rule, rules_of
from tilefit.model.wording import printable

# The sizes of the tables in Knuth's programs.
MAX_NODES = 25_000_000
MAX_DLX3_ITEMS, MAX_DLX3_LEVELS = 10_000, 500


class _Kind(NamedTuple):
    """A piece, less the copies that are placed."""

    name: str
    rule: Rule
    item: str  # empty where there is nothing to count
    least: int
    most: int

    @property
    def is_primary(self) -> bool:
        return bool(self.item) and (self.least, self.most) != (0, 1)

    @property
    def declaration(self) -> str:
        return self.item if self.most == 1 else f"{self.least}:{self.most}|{self.item}"


def lines(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.goal in BEST_GOALS:
        raise PuzzleError(f"DLX has no goal {puzzle.goal!r}: it does not seek a best packing")
    free = puzzle.board.cells.difference(*(each.cells for each in puzzle.placed))
    spare = free if puzzle.goal == "fit" else free & puzzle.board.optional
    kinds = _kinds(puzzle, len(free), len(free - spare))
    # An option needs a primary item. If one might have none, a gap becomes an option of its own.
    has_gaps = not kinds or not all(kind.is_primary for kind in kinds)
    secondary_cells = frozenset() if has_gaps else spare

    primary = [kind.declaration for kind in kinds if kind.is_primary]
    primary += map(_item, sorted(puzzle.board.cells - secondary_cells))
    secondary = [kind.item for kind in kinds if kind.item and not kind.is_primary]
    secondary += map(_item, sorted(secondary_cells))
    program = "DLX3" if any(kind.item and kind.most > 1 for kind in kinds) else "DLX1"
    items, gaps = len(primary) + len(secondary), len(spare) * has_gaps
    _check_size(puzzle, kinds, len(free), gaps, items, is_dlx3=program == "DLX3")
    yield f"| {printable(puzzle.title[:200]) or 'A puzzle'}: for {program}; a cell is ROW,COLUMN"
    yield " ".join([*primary, "|", *secondary] if secondary else primary)

    for placement in puzzle.placed:
        yield f"| piece {placement.piece}, placed"
        yield " ".join(map(_item, placement.cells))
    for kind in kinds:
        yield f"| piece {kind.name}"
        yield from _options(kind, free)
    if has_gaps and spare:
        yield "| cells left empty"
        yield from map(_item, sorted(spare))


def _check_size(
    puzzle: Puzzle, kinds: list[_Kind], room: int, gaps: int, items: int, is_dlx3: bool
) -> None:
    """By upper bounds, so that the refusal comes before the work."""
    # An option has a node for each of its items, and one that parts it from the next.
    per_cell = sum(len(k.rule.orientations) * (len(k.rule.shape) + 2) for k in kinds)
    placed = sum(len(each.cells) + 1 for each in puzzle.placed)
    nodes = items + placed + per_cell * room + 2 * gaps
    within_limit(nodes, MAX_NODES, "nodes may be needed, which Knuth's programs do not hold")
    if is_dlx3:
        within_limit(items, MAX_DLX3_ITEMS, "items, which DLX3 does not hold")
        smallest = min(len(kind.rule.shape) for kind in kinds)
        copies = min(sum(kind.most for kind in kinds), room // smallest)
        levels = len(puzzle.placed) + min(copies + gaps, room)
        within_limit(levels, MAX_DLX3_LEVELS, "levels may be needed, which DLX3 does not hold")


def _kinds(puzzle: Puzzle, room: int, needed: int) -> list[_Kind]:
    placed = Counter(each.piece for each in puzzle.placed)
    kinds = []
    for number, (name, rule) in enumerate(rules_of(puzzle).items(), 1):
        fitting = room // len(rule.shape)
        least = min(max(rule.min - placed[name], 0), fitting + 1)
        most = max(least, fitting if rule.max is None else min(rule.max - placed[name], fitting))
        # No piece's name has a comma, so a stand-in with one can clash with none.
        item = name if re.fullmatch(r"[!-{}~]{1,8}", name) else f"p,{number}"
        is_unlimited = least == 0 and most == fitting and rule.max != 1
        if most:
            kinds.append(_Kind(name, rule, "" if is_unlimited else item, least, most))
    if sum(kind.most * len(kind.rule.shape) for kind in kinds) == needed:
        # Every copy is needed, and a solver is much faster for knowing it.
        return [kind._replace(least=kind.most) for kind in kinds]
    return kinds


def _options(kind: _Kind, free: Set[Cell]) -> Iterator[str]:
    items = {cell: _item(cell) for cell in sorted(free)}
    head = [kind.item] if kind.item else []
    placements = Placements(list(items), [(0, shape.cells) for shape in kind.rule.orientations])
    for shape in range(len(placements.shapes)):
        for cells in placements.of_shape(shape):
            yield " ".join([*head, *map(items.__getitem__, cells)])


def _item(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
