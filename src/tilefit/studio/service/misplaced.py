"""Which of some placements cannot stay where they are, and why."""

from collections.abc import Sequence

from tilefit.model.check import Checker
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, rules_of


def misplaced(puzzle: Puzzle, placements: Sequence[Placement]) -> dict[int, str]:
    """By index. Of two that cannot lie together, the later is blamed."""
    checker, rules, faults = Checker(puzzle), rules_of(puzzle), dict[int, str]()
    for index, placement in enumerate(placements):
        name = placement.piece
        if name not in rules:
            faults[index] = f"piece {name!r} is no longer in the puzzle"
        elif checker.copies[name] == rules[name].max:
            faults[index] = f"piece {name!r} has no copy left"
        elif fault := checker.fault(placement):
            faults[index] = fault
        else:
            checker.accept(placement)
    return faults
