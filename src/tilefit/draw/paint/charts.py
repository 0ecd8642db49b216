"""Numbers as a shaded table, or as bars."""

from collections.abc import Sequence
from decimal import Decimal
from math import log

from tilefit.draw.colours import INK, WHITE, ink_on, mix
from tilefit.draw.drawing import Area, Drawing, Mark, Words, columns_of, letter_size

Entry = int  # a count; or True or False, where it is known only whether there is any

PALEST, DARKEST, NONE = "#eef5fb", "#17568f", "#f6d3d0"
TEXT, LETTER = 0.4, 0.25  # the size of a name, and the width of its letters
BAR_LENGTH, BAR_PITCH = 12, 0.7
LONGEST_NAME = 40


def shaded_table(columns: Sequence[str], rows: Sequence[tuple[str, Sequence[Entry]]]) -> Drawing:
    """Each row has a name. A larger number is darker, and 0 is red."""
    left = _width_of([name for name, _ in rows])
    counts = [entry for _, entries in rows for entry in entries if entry] or [1]
    least, most = min(counts), max(counts)
    marks: list[Mark] = [_in_cell(name, left + x, 0, INK) for x, name in enumerate(columns)]
    for y, (name, entries) in enumerate(rows, 1):
        marks.append(_ending_at(name, left, y + 0.5))
        for x, entry in enumerate(entries):
            colour = mix(PALEST, DARKEST, _share(entry, least, most)) if entry else NONE
            marks.append(_box(left + x, y, 1, 1, colour))
            marks.append(_in_cell(_written(entry, 5).replace(",", ""), left + x, y, ink_on(colour)))
    return Drawing(left + len(columns), len(rows) + 1, marks)


def bars(rows: Sequence[tuple[str, Entry]]) -> Drawing:
    """Each has a name before it, and its number after it."""
    left, most = _width_of([name for name, _ in rows]), max(entry for _, entry in rows)
    longest = 1 if isinstance(most, bool) else BAR_LENGTH
    marks: list[Mark] = []
    for number, (name, entry) in enumerate(rows):
        top, length, text = number * BAR_PITCH, longest * entry / (most or 1), _written(entry, 15)
        middle = top + BAR_PITCH / 2
        marks.append(_ending_at(name, left, middle))
        marks.append(_box(left, top, length, BAR_PITCH, mix(PALEST, DARKEST, 0.7)))
        marks.append(Words(text, (left + length + _width_of([text]) / 2, middle), TEXT, INK))
    right = _width_of([_written(entry, 15) for _, entry in rows])
    return Drawing(left + longest + right, len(rows) * BAR_PITCH, marks)


def _share(count: int, least: int, most: int) -> float:
    """From 0 to 1. Counts that differ very widely are compared by their logarithms."""
    if most > 100 * least:
        return (log(count) - log(least)) / (log(most) - log(least))
    return (count - least) / (most - least) if most > least else 0.3


def _written(entry: Entry, digits: int) -> str:
    if isinstance(entry, bool):
        return "yes" if entry else "no"
    return f"{entry:,}" if entry < 10**digits else f"{Decimal(entry):.1e}".replace("+", "")


def _box(left: float, top: float, width: float, height: float, colour: str) -> Area:
    right, bottom = left + width, top + height
    return Area([[(left, top), (right, top), (right, bottom), (left, bottom)]], colour, WHITE)


def _in_cell(text: str, left: float, top: float, ink: str) -> Words:
    size = 1.25 / len(text) if text.isdigit() else letter_size(text)  # digits are narrow
    return Words(text, (left + 0.5, top + 0.5), min(TEXT, size), ink)


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "\u2026"


def _width_of(names: Sequence[str]) -> float:
    return LETTER * (max(columns_of(_shortened(name)) for name in names) + 2)


def _ending_at(name: str, right: float, middle: float) -> Words:
    return Words(_shortened(name), (right - _width_of([name]) / 2, middle), TEXT, INK)
