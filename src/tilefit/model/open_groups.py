"""Cells of which some must stay uncovered, such as a calendar's months."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set

from tilefit.errors import PuzzleError, at
from tilefit.grids.grid import Cell
from tilefit.model.board import Board, cells_named, with_holes
from tilefit.model.limits import MAX_CELLS, MAX_OPEN_GROUPS, within_limit
from tilefit.model.piece import MAX_NAME_LENGTH, keywords_of
from tilefit.model.validation import Place, instance, items, place_set, whole_number
from tilefit.model.wording import hint, is_printable, plural, shown
from tilefit.record import Record, replace, set_fields


class OpenGroup(Record):
    """Exactly `count` of these cells stay uncovered. A label may stand for a cell.

    Those that are `chosen` already are holes of the puzzle's board; see `Puzzle.opened`.
    """

    name: str
    cells: frozenset[Place]
    count: int = 1
    chosen: frozenset[Place] = frozenset()

    def __init__(
        self, name: str, cells: Iterable[Place], count: int = 1, chosen: Iterable[Place] = ()
    ) -> None:
        within_limit(len(instance(name, str, "a name")), MAX_NAME_LENGTH, "characters in a name")
        if not name.strip() or not is_printable(name):
            raise PuzzleError(f"{name!r} cannot name an open group: a name is printable text")
        with at(f"open group {name!r}"):
            set_fields(
                self,
                name=name,
                cells=place_set(cells, "cells", MAX_CELLS),
                count=whole_number(count, "count"),
                chosen=place_set(chosen, "chosen cells", MAX_CELLS),
            )
            if not self.cells:
                raise PuzzleError("it has no cells")

    def __repr__(self) -> str:
        return f"OpenGroup({self.name!r}, {sorted(self.cells, key=str)!r}{keywords_of(self)})"


def cells_in(places: Iterable[Place]) -> frozenset[Cell]:
    """A puzzle has turned every label into cells; this says so to a type checker."""
    return frozenset(each for each in places if not isinstance(each, str))


def groups_on(board: Board, given: object) -> tuple[OpenGroup, ...]:
    """With cells in place of labels, checked against the board and against each other."""
    groups: list[OpenGroup] = []
    owners: dict[Cell, str] = {}
    for each in items(given, "open"):
        within_limit(len(groups) + 1, MAX_OPEN_GROUPS, "or more open groups")
        group = _from_mapping(each) if isinstance(each, Mapping) else each
        group = instance(group, OpenGroup, "each of open")
        with at(f"open group {group.name!r}"):
            cells, chosen = cells_named(board, group.cells), cells_named(board, group.chosen)
            _check(board, cells, chosen, group.count)
            if shared := cells & owners.keys():
                raise PuzzleError(f"{min(shared)} is in the group {owners[min(shared)]!r} too")
        owners.update(dict.fromkeys(cells, group.name))
        groups.append(replace(group, cells=cells, chosen=chosen))
    return tuple(groups)


def with_choice(board: Board, groups: Sequence[OpenGroup], cells: set[Cell]) -> list[OpenGroup]:
    """Each cell is chosen in its group, or else becomes a group of its own."""
    changed = []
    for group in groups:
        new = cells & group.cells
        both = group.chosen | new
        changed.append(replace(group, chosen=both if len(both) <= group.count else new))
    labels = dict(board.labels)
    for cell in sorted(cells.difference(*(group.cells for group in groups))):
        if cell not in board.cells:
            raise PuzzleError(f"{cell} is a hole already")
        changed.append(OpenGroup(labels.get(cell, str(cell)), [cell], chosen=[cell]))
    return changed


def with_holes_chosen(
    board: Board, groups: Sequence[OpenGroup], holes: Set[Cell]
) -> tuple[Board, tuple[OpenGroup, ...]]:
    """With more holes. Those in an open group are its choice, as if they had been opened.

    Holes that a group has no room for just leave it. But if they are as many as all the groups
    leave open, as with seven blockers that no roll of the dice gives, nothing more stays open.
    """
    groups = [
        replace(each, cells=cells_named(board, each.cells), chosen=cells_named(board, each.chosen))
        for each in groups
    ]
    inside = [sorted(holes & group.cells) for group in groups]
    surplus = {c for group, own in zip(groups, inside, strict=True) for c in own[group.count :]}
    earlier = cells_in(cell for group in groups for cell in group.chosen)
    if surplus and sum(map(len, inside)) >= sum(group.count for group in groups):
        groups = []
    choice = {cell for own in inside for cell in own} - surplus if groups else set()
    kept = [replace(g, cells=cells) for g in groups if (cells := g.cells - surplus)]
    kept = with_choice(board, [replace(g, chosen=g.chosen - surplus) for g in kept], choice)
    chosen = cells_in(cell for group in kept for cell in group.chosen)
    return with_holes(board, (board.holes - earlier) | holes | chosen), tuple(kept)


def _from_mapping(table: Mapping[str, object]) -> OpenGroup:
    for key in table.keys() - OpenGroup._fields.keys():
        raise PuzzleError(f"open: unknown key {shown(key)}; {hint(key, OpenGroup._fields)}")
    return OpenGroup(**{"name": "open", "cells": (), **table})  # type: ignore[arg-type]


def _check(board: Board, cells: frozenset[Cell], chosen: frozenset[Cell], count: int) -> None:
    if holes := cells - chosen - board.cells:
        raise PuzzleError(f"{min(holes)} is a hole")
    if strays := chosen - cells:
        raise PuzzleError(f"the chosen cell {min(strays)} is not one of its cells")
    if count > len(cells):
        raise PuzzleError(f"count is {count:,}, but it has only {plural(len(cells), 'cell')}")
    if len(chosen) > count:
        raise PuzzleError(f"{plural(len(chosen), 'cell')} chosen, but just {count:,} may stay open")
