"""A survey as a picture: a shaded table of its choices, or a bar for each case."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import TYPE_CHECKING

from tilefit.design.cases import Case, Choice, choices_by_group
from tilefit.design.survey_summary import facts
from tilefit.draw.paint.charts import Entry, bars, shaded_table
from tilefit.model.drawable import Exhibit, Figure

if TYPE_CHECKING:
    from tilefit.design.survey import Survey

MOST_COLUMNS, MOST_ROWS, MOST_BARS = 40, 100, 20


def exhibit_of(survey: Survey) -> Exhibit:
    (_, cases), *others = facts(survey)
    notes = (f"{title.capitalize()}: {text}" for title, text in others)
    figure = (_table(survey) or _bars(survey)) if survey.cases else None
    return "\n".join([cases, *notes]), [figure] if figure else []


def _entry(case: Case) -> Entry:
    return case.solvable if case.total is None else case.total


def _table(survey: Survey) -> Figure | None:
    """The group with the most choices runs across, as the days of a calendar do."""
    groups = (
        [choices for _, choices in choices_by_group(survey.puzzle)] if survey.by == "open" else []
    )
    if len(groups) < 2:
        return None
    across = max(groups, key=len)
    if len(across) > MOST_COLUMNS or prod(map(len, groups)) > MOST_ROWS * len(across):
        return None
    rows: dict[tuple[Choice, ...], list[Entry]] = {}
    for choices, case in zip(product(*groups), survey.cases, strict=False):  # it may have stopped
        row = tuple(each for each in choices if each not in across)
        rows.setdefault(row, []).append(_entry(case))
    named = [(" ".join(each.name for each in row), entries) for row, entries in rows.items()]
    return "", shaded_table([each.name for each in across], named)


def _bars(survey: Survey) -> Figure | None:
    """Of many cases that are only yes or no, the summary says all that a few bars could."""
    cases: Sequence[Case] = survey.cases
    caption, half = "", MOST_BARS // 2
    if len(cases) > MOST_BARS and survey.by == "height":
        caption, cases = f"The first {MOST_BARS}", cases[:MOST_BARS]
    elif len(cases) > MOST_BARS:
        if cases[0].total is None:
            return None
        cases = sorted(cases, key=_entry)
        caption = f"The {half} with the fewest solutions, and the {half} with the most"
        cases = [*cases[:half], *cases[-half:]]
    return caption, bars([(case.name, _entry(case)) for case in cases])
