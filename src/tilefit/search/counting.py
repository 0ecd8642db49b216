"""`count`: how many solutions a puzzle has."""

from dataclasses import dataclass
from typing import Unpack

from tilefit.errors import SearchStopped, Stop
from tilefit.model.puzzle import Puzzle
from tilefit.search.control import Control, Options
from tilefit.search.methods import count_all
from tilefit.search.race import log, run
from tilefit.search.solving import problem_at_its_best
from tilefit.search.stock import Impossible
from tilefit.search.tallying import Tally


@dataclass(frozen=True)
class Counts:
    """The numbers of solutions. Unless `complete`, they are only those found before `stopped`.

    `total` counts different sets of placements. `unique` counts them up to the puzzle's rotations
    and reflections. `labelled` tells the copies of a piece apart, and is None unless asked for.
    """

    total: int
    unique: int
    labelled: int | None
    stopped: Stop | None
    milliseconds: float

    @property
    def complete(self) -> bool:
        return self.stopped is None

    def __repr__(self) -> str:
        # Python refuses to print a very long integer in decimal.
        def written(value: object) -> str:
            return (
                hex(value)
                if isinstance(value, int) and value.bit_length() > 14_000
                else repr(value)
            )

        return f"Counts({', '.join(f'{k}={written(v)}' for k, v in vars(self).items())})"


def count(puzzle: Puzzle, *, labelled: bool = False, **options: Unpack[Options]) -> Counts:
    """Count a puzzle's solutions, or its best packings, exactly. Options are as for `solve`."""
    control, tally = Control(**options), Tally(bool(labelled))
    stopped: Stop | None = None
    try:
        problem = problem_at_its_best(puzzle, control, tally.wants_labelled)
        run(count_all(problem, control, tally), control)
    except Impossible as why:
        log.info("There is no solution: %s.", why.reason)
    except SearchStopped as stop:
        stopped = stop.cause
    except MemoryError:
        stopped = "memory"
    third = tally.labelled if labelled else None
    return Counts(tally.total, tally.unique, third, stopped, control.milliseconds)
