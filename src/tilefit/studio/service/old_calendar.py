"""A link or a file of format 1 has no labels or groups. A calendar in one gets them back."""

from functools import cache

from tilefit.draw.labels import cell_labels
from tilefit.model.builtin import builtin
from tilefit.studio.service.design import Design


def with_calendar_markup(design: Design) -> Design:
    """It gets the labels that a picture would show, and the groups if they change no solution."""
    calendar = _calendar()
    if design.labels or design.open or design.size != calendar.size or not design.cells:
        return design
    if not cell_labels(Design(board=design.board, grid=design.grid, pieces=[]).whole_board()):
        return design
    chosen = [sorted(set(group.cells) - design.cells) for group in calendar.open]
    is_dated = design.goal == "fill" and "?" not in design.board and {*map(len, chosen)} == {1}
    groups = zip(calendar.open, chosen, strict=True) if is_dated else ()
    dated = [group.model_copy(update={"chosen": cells}) for group, cells in groups]
    return design.model_copy(update={"labels": calendar.labels, "open": dated})


@cache
def _calendar() -> Design:
    return Design.of(builtin("calendar:any"))
