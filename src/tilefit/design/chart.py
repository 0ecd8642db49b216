"""A survey as a picture: a shaded table of its choices, or a bar for each case."""

from __future__ import annotations

from collections.abc import Sequence
from math import comb, prod
from typing import TYPE_CHECKING

from tilefit.design.cases import Case
from tilefit.design.summary import facts
from tilefit.draw.paint.charts import Entry, bars, shaded_table
from tilefit.model.drawable import Exhibit, Figure
from tilefit.model.rules import undecided_groups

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
    groups = [group for group in undecided_groups(survey.puzzle) if group.left_open]
    if survey.by != "open" or len(groups) < 2:
        return None
    sizes = [comb(len(group.cells), group.left_open) for group in groups]
    if max(sizes) > MOST_COLUMNS or prod(sizes) > MOST_ROWS * max(sizes):
        return None
    across, labels = groups[sizes.index(max(sizes))].cells, dict(survey.puzzle.board.labels)

    def name(case: Case, *, is_across: bool) -> str:
        cells = (cell for cell in case.open or () if (cell in across) == is_across)
        return " ".join(labels.get(cell) or ",".join(map(str, cell)) for cell in cells)

    # Two cells may share a label, so a row or a column is known by its cells.
    rows: dict[frozenset[object], tuple[str, list[Entry]]] = {}
    for case in survey.cases:
        key = frozenset[object](case.open or ()) - across
        rows.setdefault(key, (name(case, is_across=False), []))[1].append(_entry(case))
    first = next(iter(rows))
    columns = [name(c, is_across=True) for c in survey.cases if first <= set(c.open or ())]
    return "", shaded_table(columns, list(rows.values()))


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
