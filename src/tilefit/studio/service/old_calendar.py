"""A link or a file of format 1 has no labels, and shows a calendar by the outline of its board."""

from functools import cache

from tilefit.draw.labels import MOST_UNCOVERED
from tilefit.model.builtin import builtin
from tilefit.studio.service.design import Design


def with_calendar_markup(design: Design) -> Design:
    """It gets the labels, and the groups too if they would change none of its solutions."""
    calendar = _calendar()
    if design.labels or design.open or design.size != calendar.size or design.grid != calendar.grid:
        return design
    holes = calendar.cells - design.cells
    if design.cells - calendar.cells or len(holes) > MOST_UNCOVERED:
        return design
    chosen = [sorted(holes.intersection(group.cells)) for group in calendar.open]
    is_dated = design.goal == "fill" and "?" not in design.board and {*map(len, chosen)} == {1}
    groups = zip(calendar.open, chosen, strict=True) if is_dated else ()
    dated = [group.model_copy(update={"chosen": cells}) for group, cells in groups]
    return design.model_copy(update={"labels": calendar.labels, "open": dated})


@cache
def _calendar() -> Design:
    return Design.of(builtin("calendar:any"))
