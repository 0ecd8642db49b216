"""A link of format 1 has no labels or groups. The first release's calendar gets them back."""

from contextlib import suppress

from tilefit.errors import PuzzleError
from tilefit.formats.draft import PuzzleDraft
from tilefit.formats.old_calendar import restored_calendar
from tilefit.studio.service.design import Design
from tilefit.studio.service.design_parts import DesignGroup, DesignMark


def with_calendar_markup(design: Design) -> Design:
    if design.size != (7, 7) or design.has_markup:
        return design
    with suppress(PuzzleError):  # a design may be unfinished
        stored = PuzzleDraft(design.whole_board(), design.chosen(), design.goal, title=design.title)
        if (calendar := restored_calendar(stored)) and calendar.board:
            labels = DesignMark.each_of(calendar.board.labels)
            groups = list(map(DesignGroup.of, calendar.open or ()))
            return design.model_copy(update={"labels": labels, "open": groups})
    return design
