"""Counting a whole family of puzzles with one sweep, for a survey.

Each function gives up where one sweep cannot serve, and the caller then counts case by case. None
raises `Impossible`: a case with no solution is just left out.
"""

from tilefit.search.families.heights import by_heights
from tilefit.search.families.open_cells import by_open_cells, walk_choices
from tilefit.search.families.selections import by_selections

__all__ = ["by_heights", "by_open_cells", "by_selections", "walk_choices"]
