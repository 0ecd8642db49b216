"""A survey as the data that its picture needs."""

from itertools import combinations
from math import comb

from tilefit.design.cases import Case
from tilefit.design.survey import Survey
from tilefit.model.rules import undecided_groups
from tilefit.studio.service.views import Data, digits

MOST_LISTED = 200
MOST_IN_A_TABLE = 100_000
MOST_ALONG_A_SIDE = 64


def survey_view(survey: Survey) -> Data:
    """It has every total if they make a table or fit on the board, and otherwise some `listed`."""
    solvable = [case for case in survey.cases if case.total]
    view = {
        "by": survey.by,
        "cases": len(survey.cases),
        "impossible": len(survey.cases) - len(solvable),
        "fewest": _case(min(solvable, key=_total)) if solvable else None,
        "most": _case(max(solvable, key=_total)) if solvable else None,
    }
    if survey.by == "open" and (axes := _axes(survey)):
        return view | {"axes": axes, "totals": [digits(_total(case)) for case in survey.cases]}
    ordered = survey.cases if survey.by == "height" else sorted(survey.cases, key=_total)
    return view | {"listed": list(map(_case, ordered[:MOST_LISTED]))}


def _axes(survey: Survey) -> list[Data]:
    """The choices of each group, in the order of the cases: the first group changes slowest."""
    groups = [group for group in undecided_groups(survey.puzzle) if group.left_open]
    longest = max((comb(len(group.cells), group.left_open) for group in groups), default=0)
    is_table = len(groups) > 1 and longest <= MOST_ALONG_A_SIDE
    if len(survey.cases) > MOST_IN_A_TABLE or not (
        is_table or [g.left_open for g in groups] == [1]
    ):
        return []
    labels = dict(survey.puzzle.board.labels)
    return [
        {
            "name": group.name,
            "choices": [
                {
                    "name": " ".join(labels.get(c) or ",".join(map(str, c)) for c in cells),
                    "open": cells,
                }
                for cells in combinations(sorted(group.cells), group.left_open)
            ],
        }
        for group in groups
    ]


def _case(case: Case) -> Data:
    choice = {"open": case.open, "pieces": case.pieces, "height": case.height}
    return {"name": case.name, "total": digits(_total(case))} | choice


def _total(case: Case) -> int:
    return case.total or 0
