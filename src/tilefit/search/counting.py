"""`count`: how many solutions a puzzle has."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Unpack

from tilefit.errors import SearchStopped, Stop
from tilefit.formats.storage import FilePath
from tilefit.model.puzzle import Puzzle
from tilefit.model.validation import instance
from tilefit.search.control import Control, Options
from tilefit.search.ledger import from_hex, ledger_at, to_hex
from tilefit.search.methods import count_all
from tilefit.search.race import log, run
from tilefit.search.solving import problem_at_its_best
from tilefit.search.stock import Impossible
from tilefit.search.tallying import Tally
from tilefit.search.venue import Venue, farm_of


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


def count(
    puzzle: Puzzle,
    *,
    labelled: bool = False,
    checkpoint: FilePath | None = None,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> Counts:
    """Count a puzzle's solutions, or its best packings, exactly. Options are as for `solve`.

    With `checkpoint`, a file, it saves its progress there, and the same call resumes. With an
    `executor` from `concurrent.futures`, it gives that its tasks.
    """
    control = Control(**options)
    farm = farm_of(executor, control, options.get("workers"))
    instance(puzzle, Puzzle, "the puzzle")
    with ledger_at(checkpoint, puzzle, question_for(labelled), control) as ledger:
        return count_at(Venue(ledger, farm), puzzle, bool(labelled), control)


def question_for(labelled: bool) -> str:
    return "a labelled count" if labelled else "a count"


def count_at(venue: Venue, puzzle: Puzzle, labelled: bool, control: Control) -> Counts:
    tally, ledger = Tally(), venue.ledger
    stopped: Stop | None = None
    try:
        if "answer" in ledger.facts:
            tally.raise_to(*from_hex(ledger.facts["answer"]))
        else:
            _fill_in(tally, puzzle, labelled, control, venue)
            ledger.finish(to_hex(tally.total, tally.unique, tally.labelled))
    except SearchStopped as stop:
        stopped = stop.cause
    except MemoryError:
        stopped = "memory"
    third = tally.labelled if labelled else None
    return Counts(tally.total, tally.unique, third, stopped, control.milliseconds)


def _fill_in(tally: Tally, puzzle: Puzzle, labelled: bool, control: Control, venue: Venue) -> None:
    try:
        problem = problem_at_its_best(puzzle, control, labelled, venue)
        run(count_all(problem, control, tally, venue), control)
    except Impossible as why:
        log.info("There is no solution: %s.", why.reason)
