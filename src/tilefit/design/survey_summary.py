"""A survey in a few lines, for people."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilefit.design.cases import Case
from tilefit.model.wording import plural
from tilefit.search.counts import solutions_in_words

if TYPE_CHECKING:
    from tilefit.design.survey import Survey

MOST_NAMED = 8
_NOUNS = {
    "open": ("choice of open cells", "choices of open cells"),
    "pieces": ("selection of pieces has a solution", "selections of pieces have a solution"),
    "height": ("height", "heights"),
}


def summary(survey: Survey) -> str:
    return "\n".join(f"{title:<13}{text}" for title, text in facts(survey))


def facts(survey: Survey) -> list[tuple[str, str]]:
    """Each with its title. The first is the number of cases."""
    cases = survey.cases
    lines = [("cases", plural(len(cases), *_NOUNS[survey.by]) + " so far" * (not survey.complete))]
    if survey.by != "pieces" and cases:
        unsolvable = [case for case in cases if not case.solvable]
        which = f"{plural(len(unsolvable), 'case')}: {named(unsolvable)}"
        lines.append(("no solution", which if unsolvable else "none"))
    if totals := [case.total for case in cases if case.total]:
        least, most = min(totals), max(totals)
        extremes = {"each": least} if least == most else {"hardest": least, "easiest": most}
        for title, total in extremes.items():
            which = named([case for case in cases if case.total == total])
            lines.append((title, f"{solutions_in_words(total)}: {which}"))
        lines.append(("in all", solutions_in_words(sum(totals))))
    return lines


def named(cases: Sequence[Case]) -> str:
    names = [f"height {case.height}" if case.height else case.name for case in cases[:MOST_NAMED]]
    more = len(cases) - len(names)
    return "; ".join(names) + (f"; and {more:,} more" if more else "")
