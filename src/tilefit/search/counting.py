"""`count`: how many solutions a puzzle has."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Unpack

from tilefit._kernel import Cover
from tilefit.errors import SearchStopped, Stop
from tilefit.model.puzzle import Puzzle
from tilefit.search.control import SLICE_SECONDS, Control, Options
from tilefit.search.planning import Forecast, best_plan
from tilefit.search.problem import Problem
from tilefit.search.stock import Impossible
from tilefit.search.sweeping import Sweeping
from tilefit.search.walking import Walking

SCOUT_SHARE = 0.02  # of a watched sweep's time, spent on finding solutions to show for it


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


def count(puzzle: Puzzle, *, labelled: bool = False, **options: Unpack[Options]) -> Counts:
    """Count a puzzle's solutions exactly. It takes the same options as `solve`."""
    control = Control(**options)
    counter = _Counter(control, bool(labelled))
    stopped: Stop | None = None
    try:
        with suppress(Impossible):
            counter.run(Problem(puzzle, control, counter.wants_labelled))
    except SearchStopped as stop:
        stopped = stop.cause
    except MemoryError:
        stopped = "memory"
    third = counter.labelled if labelled else None
    return Counts(counter.total, counter.unique, third, stopped, control.milliseconds)


class _Counter:
    """Its counts are lower bounds until `run` returns."""

    def __init__(self, control: Control, wants_labelled: bool) -> None:
        self.control = control
        self.wants_labelled = wants_labelled
        self.total = self.unique = self.labelled = 0

    def run(self, problem: Problem) -> None:
        cover = problem.kernel.cover()
        if cover and cover.hopeless():
            return
        forecast = best_plan(problem, cover, self.control) if cover else None
        if cover and forecast and self._sweep(problem, cover, forecast):
            return
        self.total = self.unique = self.labelled = 0
        walking = Walking(problem, forecast.plan if forecast else None, self.control, ordered=False)
        while not walking.finished:
            self.control.check()
            self._walk_on(problem, walking)
            self.control.report(walking.fraction, self.total)

    def _walk_on(self, problem: Problem, walking: Walking) -> None:
        for orbit, codes in walking.advance():
            self.total += orbit
            self.unique += 1
            if self.wants_labelled:
                self.labelled += orbit * problem.labellings(problem.copies_in(codes))

    def _sweep(self, problem: Problem, cover: Cover, forecast: Forecast) -> bool:
        """Returns False if some symmetry's solutions are too awkward to sweep."""
        tally = self._sweep_with_scout(problem, forecast)
        self.total = sum(solutions for _, solutions in tally)
        if self.wants_labelled:
            tallied = [piece for piece, stock in enumerate(problem.stock) if stock.tallied]
            self.labelled = sum(
                solutions * problem.labellings(dict(zip(tallied, copies, strict=True)))
                for copies, solutions in tally
            )
        # Burnside's lemma: the orbits number the mean of the solutions that each symmetry fixes.
        fixed, group = self.total, len(problem.symmetries) + 1
        for symmetry in range(group - 1 if self.total else 0):
            self.unique = -(-fixed // group)
            folded = cover.fold(symmetry)
            if folded.hopeless():
                continue
            if not (smaller := best_plan(problem, folded, self.control)):
                return False
            sweeping = Sweeping(smaller, self.control)
            while not sweeping.finished:
                self.control.check()
                sweeping.advance()
                self.control.report(lambda: 0.99, self.total)
            fixed += sum(solutions for _, solutions in sweeping.tally())
        self.unique = fixed // group
        return True

    def _sweep_with_scout(
        self, problem: Problem, forecast: Forecast
    ) -> list[tuple[list[int], int]]:
        """A sweep finds all its solutions at the very end, so a walk finds some along the way."""
        control = self.control
        sweeping = Sweeping(forecast, control)
        scout: Walking | None = None
        scouted = 0.0
        while not sweeping.finished:
            control.check()
            sweeping.advance()
            now = control.seconds
            if control.watched and now > SLICE_SECONDS and scouted < SCOUT_SHARE * now:
                scout = scout or Walking(problem, forecast.plan, control, seconds=0.002, workers=1)
                self._walk_on(problem, scout)
                scouted += control.seconds - now
            control.report(sweeping.fraction, self.total)
        return sweeping.tally()
