"""Letters and labels on a board's places, and letters on a piece's blocks, as people type them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Set
from typing import Any

from tilefit.errors import PuzzleError
from tilefit.grids.square import Cell, bounding_box
from tilefit.model.board import Marks
from tilefit.model.drawing import closed_up, rows_of
from tilefit.model.limits import MAX_LABEL_LENGTH, MAX_PIECE_SIZE, within_limit
from tilefit.model.unicode import plain
from tilefit.model.validation import cell, instance, items
from tilefit.model.wording import plural, shown

ANY_BLOCK, ANY_CELL, NO_LABEL = ".", "#", "-"


def board_letters(given: object, width: int, height: int, cells: Set[Cell]) -> Marks:
    """From a drawing, its rows, a mapping or pairs. A hole may be drawn "#", as on the board."""
    marks = _by_place(given, width, height, words=False)
    for place, letter in marks.items():
        if len(letter) != 1 or letter.isspace() or letter == "/" or not letter.isprintable():
            raise PuzzleError(f"{shown(letter)} at {place} is not one letter")
        if letter == ANY_CELL and place in cells:
            raise PuzzleError(f"'#' marks a hole, but {place} is a cell; '.' takes any block")
    return tuple(sorted(each for each in marks.items() if each[1] not in (ANY_BLOCK, ANY_CELL)))


def board_labels(given: object, width: int, height: int) -> Marks:
    marks = _by_place(given, width, height, words=True)
    for place, label in marks.items():
        within_limit(len(label), MAX_LABEL_LENGTH, f"characters in the label at {place}")
        if not label.isprintable() or len(label.split()) != 1 or label != label.strip():
            raise PuzzleError(f"the label {shown(label)} at {place} is not one word")
    return tuple(sorted(each for each in marks.items() if each[1] != NO_LABEL))


def piece_letters(drawing: object) -> dict[Cell, str]:
    """Each block's letter, or "#", counting from the first row and column that have one."""
    rows = _letter_rows(instance(drawing, str, "a pattern"))
    within_limit(sum(len(row) - row.count(".") for row in rows), MAX_PIECE_SIZE, "cells")
    blocks = {(r, c): m for r, row in enumerate(rows) for c, m in enumerate(row) if m != "."}
    if not blocks:
        raise PuzzleError("the pattern is empty")
    (top, left), _ = bounding_box(blocks)
    return {(r - top, c - left): letter for (r, c), letter in blocks.items()}


def drawn(
    marks: Iterable[tuple[Cell, str]], width: int, height: int, blank: str
) -> list[list[str]]:
    rows = [[blank] * width for _ in range(height)]
    for (row, column), mark in marks:
        rows[row][column] = mark
    return rows


def _letter_rows(text: str) -> list[str]:
    letters = "".join(each for each in set(plain(text)) if each.isprintable() and each != "/")
    return closed_up(rows_of(text, letters + ".", "a letter, '#' or '.'"))


def _word_rows(text: str) -> list[list[str]]:
    """A label may hold a "/", so only one that stands alone ends a row."""
    spaced = re.sub(r"[\u200b\ufeff]", "", text)
    return [row.split() for row in re.split(r"\s/\s|[\r\n]", spaced) if row.strip()]


def _by_place(given: object, width: int, height: int, *, words: bool) -> dict[Cell, str]:
    noun = "label" if words else "letter"
    if isinstance(given, Mapping):
        given = list(given.items())
    parts: list[Any] = [given] if isinstance(given, str) else list(items(given, f"the {noun}s"))
    if all(_is_pair(each) for each in parts):
        marks = {cell(place): _text(mark, noun) for place, mark in parts}
        for row, column in marks:
            if not (0 <= row < height and 0 <= column < width):
                raise PuzzleError(f"{(row, column)} is outside the {width}x{height} board")
        return marks
    rows: list[list[str]]
    if all(isinstance(each, str) for each in parts):
        text = "\n".join(map(str, parts))
        rows = _word_rows(text) if words else list(map(list, _letter_rows(text)))
    else:
        rows = [[_text(mark, noun) for mark in items(each, "a row")] for each in parts]
    if len(rows) != height:
        raise PuzzleError(f"it has {plural(len(rows), 'row')}, and the board has {height:,}")
    for number, marked in enumerate(rows):
        if len(marked) != width:
            raise PuzzleError(
                f"row {number} has {plural(len(marked), noun)}, and the board has "
                f"{plural(width, 'column')}; write {NO_LABEL if words else ANY_BLOCK!r} for none"
            )
    return {(r, c): mark for r, marked in enumerate(rows) for c, mark in enumerate(marked)}


def _is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and type(value[0]) in (tuple, list)


def _text(mark: object, noun: str) -> str:
    return (
        str(mark) if type(mark) is int and abs(mark) < 2**64 else instance(mark, str, f"a {noun}")
    )
