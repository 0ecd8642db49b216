"""Telling a calendar's real dates from its other choices of open cells, such as 31 September."""

from tilefit.grids.grid import Cell
from tilefit.model.open_groups import cells_in
from tilefit.model.puzzle import Puzzle

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_LENGTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_DAYS = [str(day) for day in range(1, 32)]


def false_dates(puzzle: Puzzle) -> list[set[Cell]]:
    """Each is a month's cell and a day's. A calendar has a group of 12, and one labelled 1 to 31.

    Months that are not named in English go by reading order.
    """
    labels = {cell: label.lower().lstrip("0") for cell, label in puzzle.board.labels}
    groups = [sorted(cells_in(group.cells)) for group in puzzle.open if group.count == 1]
    months = next((cells for cells in groups if len(cells) == len(_MONTHS)), None)
    by_label = ({labels.get(cell): cell for cell in cells} for cells in groups)
    days = next((cells for cells in by_label if cells.keys() == set(_DAYS)), None)
    if not months or not days:
        return []
    named = {labels.get(cell, "")[:3]: cell for cell in months}
    if named.keys() == set(_MONTHS):
        months = [named[name] for name in _MONTHS]
    lengths = zip(months, _LENGTHS, strict=True)
    return [{month, days[day]} for month, length in lengths for day in _DAYS[length:]]
