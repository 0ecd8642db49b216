"""The solutions that come apart: for the rule, for `solve`'s choice, and for `disassemble`."""

from __future__ import annotations

from contextlib import closing, suppress
from itertools import count
from typing import TYPE_CHECKING, Literal

from tilefit.cover import tuning
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.checkpoint.schema import saved_tally
from tilefit.cover.control import Control
from tilefit.cover.counting import tally_of
from tilefit.cover.problem import Codes, Impossible
from tilefit.cover.race import Entrant, Method, Slice, Work, race, within
from tilefit.cover.solutions import NOTHING, Tally, added
from tilefit.cover.strategy.to_find import find_one
from tilefit.disassembly.analysis import taking_apart
from tilefit.errors import PuzzleError, SearchStopped
from tilefit.model.arrangement import Arrangement
from tilefit.search.compile.puzzle import PuzzleProblem

if TYPE_CHECKING:
    from tilefit.cover.cluster.executor import Pool
    from tilefit.search.packing import PuzzlePacking

# "locked" speaks of the solution alone, and "all locked" of every other too.
Separability = Literal["separable", "locked", "all locked", "unsettled"]


class AllLocked(Impossible):
    def __init__(self, assemblies: int) -> None:
        none = (
            "its one assembly does not"
            if assemblies == 1
            else f"none of its {assemblies:,} assemblies can"
        )
        super().__init__(f"{none} come apart by straight slides")


def find_separable(problem: PuzzleProblem, control: Control, quiet: bool = False) -> Work[Codes]:
    """Raises `Impossible` if there is none."""
    first = yield from find_one(problem, control, quiet)
    check = taking_apart(problem.arrangement(first), control, planned=False)
    if (yield from within(tuning.MOVES_TO_PREFER_MANY, check)):
        return first
    codes = yield from _another(problem, control, len(first))
    assert codes is not None  # a listing never gives up
    return codes


def preferring_separable(
    first: Arrangement, among: PuzzleProblem | PuzzlePacking | None, control: Control
) -> Work[tuple[Arrangement, Separability]]:
    """The first solution, unless a short search finds that another comes apart, and it does not."""
    pieces, is_locked = len(first.placements), False
    moves = (
        tuning.MOVES_TO_PREFER if pieces <= tuning.MOST_TO_PREFER else tuning.MOVES_TO_PREFER_MANY
    )
    try:
        checked = yield from within(moves // 2, taking_apart(first, control, planned=False))
        if checked:
            return first, "separable"
        is_locked = checked is not None and checked.status == "locked"
        if among and (is_locked or pieces <= tuning.MOST_TO_PREFER):
            whole = among if isinstance(among, PuzzleProblem) else among.aimed_at(among.score)
            if (codes := (yield from within(moves, _another(whole, control, pieces)))) is not None:
                return whole.arrangement(codes), "separable"
    except AllLocked:
        return first, "all locked"
    except (SearchStopped, MemoryError, PuzzleError):
        pass  # it only adds to the answer
    return first, "locked" if is_locked else "unsettled"


def count_separable(
    problem: PuzzleProblem, control: Control, recorder: Recorder, pool: Pool | None
) -> Work[Tally]:
    """A sweep never sees a whole solution, so they are listed."""
    from tilefit.cover.listing import OrderedWalk

    tally, enough = Tally(*recorder.notes.counted or saved_tally(NOTHING)), control.enough
    walk = OrderedWalk(control, recorder, False, None, pool).walk(problem, problem.sieve(control))
    control.see(tally)
    with closing(walk):
        for done in walk:
            control.enough = enough
            if done.found is None:
                yield done
            else:
                control.see(tally := added(tally, tally_of([done.found], problem)))
                recorder.note(counted=saved_tally(tally))
    return tally


def _another(problem: PuzzleProblem, control: Control, pieces: int) -> Method[Codes]:
    """A listing may be held up for ever by its first few pieces, and is slow to start if large."""
    share, after = tuning.RESEEDING_SHARE, 0.0
    if pieces > tuning.MOST_TO_PREFER:
        share, after = 1, tuning.MOVES_TO_PREFER_MANY
    entrants = [
        Entrant("walk", "to take each apart", _by_listing(problem, control), after=after),
        Entrant("other-solutions", "other seeds may help", _by_reseeding(problem, control), share),
    ]
    return race(entrants, quiet=True)


def _by_listing(problem: PuzzleProblem, control: Control) -> Method[Codes]:
    from tilefit.cover.listing import OrderedWalk
    from tilefit.disassembly.sieve import Sieve, stop_if_unsettled

    sieve, enough = Sieve(problem.puzzle, problem.placements, control, strict=False), control.enough
    with closing(OrderedWalk(control, Recorder(control), False, None).walk(problem, sieve)) as walk:
        for done in walk:
            control.enough = enough
            for _, codes in done.found or ():
                return codes
            yield done
    stop_if_unsettled(sieve.out_of_memory, sieve.too_entangled)
    raise AllLocked(sieve.taken)


def _by_reseeding(problem: PuzzleProblem, control: Control) -> Method[Codes]:
    for attempt in count(1):
        yield Slice(
            tuning.MOVES_PER_RESEEDING + tuning.MOVES_PER_RESEEDED_CELL * problem.cell_count
        )
        own = control.alone((control.seed + attempt) % 2**64)
        with suppress(MemoryError):
            codes = yield from find_one(problem, own, quiet=True)
            check = taking_apart(problem.arrangement(codes), own, planned=False)
            if (yield from within(tuning.MOVES_TO_PREFER_MANY, check)):
                return codes
    return None
