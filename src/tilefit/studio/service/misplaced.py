"""Which of some placements cannot stay where they are, and why."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell
from tilefit.model.check import check_placements
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, rules_of


def misplaced(puzzle: Puzzle, placements: Sequence[Placement]) -> dict[int, str]:
    """By index. Of two that cannot lie together, the later is blamed."""
    with suppress(PuzzleError):
        check_placements(puzzle, placements)
        return {}
    rules = rules_of(puzzle)
    reaches_far = rules.spacing or puzzle.open
    faults: dict[int, str] = {}
    sound: list[Placement] = []
    covered: dict[Cell, Placement] = {}
    copies: Counter[str] = Counter()
    for index, placement in enumerate(placements):
        name = placement.piece
        beneath = {covered[cell] for cell in placement.cells if cell in covered}
        try:
            if name not in rules:
                raise PuzzleError(f"piece {name!r} is no longer in the puzzle")
            if copies[name] == rules[name].max:
                raise PuzzleError(f"piece {name!r} has no copy left")
            check_placements(puzzle, [*(sound if reaches_far else beneath), placement])
        except PuzzleError as error:
            faults[index] = str(error)
        else:
            sound.append(placement)
            copies[name] += 1
            covered |= dict.fromkeys(placement.cells, placement)
    return faults
