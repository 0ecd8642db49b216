"""A quick look for a reason not to make a puzzle, before any material is spent on it."""

from contextlib import suppress

from tilefit.design.cases import has_a_choice_left
from tilefit.design.survey import is_solvable, survey_of
from tilefit.design.survey_summary import named
from tilefit.errors import PuzzleError, SearchStopped
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import plural
from tilefit.search.entry import Search

SECONDS = 2


def warning_for(puzzle: Puzzle, search: Search) -> str | None:
    """None if the puzzle is proved to have a solution, for every choice of its open cells."""
    search.control.has_end = False  # so that no time left is forecast
    # A limit, or too many choices for a survey, leaves it unsettled.
    with suppress(SearchStopped, MemoryError, PuzzleError), search.control.at_most(SECONDS):
        if not has_a_choice_left(puzzle):
            if search.control.run(is_solvable(puzzle, search.control)):
                return None
            return "Warning: the puzzle has no solution; solve it to see why."
        survey = survey_of(puzzle, "open", search, solvable=True)
        if unsolvable := [case for case in survey if not case.solvable]:
            least = "" if survey.complete else "at least "
            choices = plural(len(unsolvable), "choice")
            return (
                f"Warning: there is no solution for {least}{choices} of open cells: "
                f"{named(unsolvable)}."
            )
        if survey.complete:
            return None
    return "A short search did not settle whether it can always be solved, so check that first."
