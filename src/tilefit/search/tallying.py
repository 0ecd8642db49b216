"""The methods that count. Each returns True once the tally is complete."""

from dataclasses import dataclass

from tilefit._kernel import Plan
from tilefit.search.control import Control
from tilefit.search.planning import Forecast, best_plan
from tilefit.search.problem import Problem
from tilefit.search.race import Method, Slice, log
from tilefit.search.sweeping import Sweeping
from tilefit.search.walking import Walking

SCOUT_SECONDS = 0.002


@dataclass
class Tally:
    """Lower bounds, until a method is done."""

    wants_labelled: bool
    total: int = 0
    unique: int = 0
    labelled: int = 0

    def raise_to(self, total: int, unique: int, labelled: int) -> None:
        self.total, self.unique = max(self.total, total), max(self.unique, unique)
        self.labelled = max(self.labelled, labelled)


def by_walking(
    problem: Problem, plan: Plan | None, control: Control, tally: Tally, scout: bool = False
) -> Method[bool]:
    """A scout goes in brief rounds on one thread, only so that there is something to show."""
    if scout:
        walking = Walking(problem, plan, control, seconds=SCOUT_SECONDS, workers=1)
    else:
        walking = Walking(problem, plan, control, ordered=False)
    total = unique = labelled = 0
    while not walking.finished:
        for orbit, codes in walking.advance():
            total, unique = total + orbit, unique + 1
            if tally.wants_labelled:
                labelled += orbit * problem.labellings(problem.copies_in(codes))
        tally.raise_to(total, unique, labelled)
        control.found = tally.total
        yield Slice(100_000) if scout else Slice(Walking.MOVES_PER_ROUND, walking.fraction)
    return True


def by_sweeping(
    problem: Problem, forecast: Forecast, control: Control, tally: Tally
) -> Method[bool]:
    sweeping = Sweeping(forecast, control)
    while not sweeping.finished:
        yield Slice(sweeping.advance(), sweeping.fraction)
    kernel = sweeping.kernel
    log.info(
        "The sweep made %s moves, with at most %s states at a step.",
        f"{kernel.moves:,}",
        f"{kernel.most_states:,}",
    )
    tallied = [piece for piece, stock in enumerate(problem.stock) if stock.tallied]
    total = labelled = 0
    for copies, solutions in sweeping.tally():
        total += solutions
        if tally.wants_labelled:
            labelled += solutions * problem.labellings(dict(zip(tallied, copies, strict=True)))
    del kernel, sweeping  # the next sweeps need the memory

    # Burnside's lemma: the orbits number the mean of the solutions that each symmetry fixes.
    fixed, group = total, len(problem.symmetries) + 1
    tally.raise_to(total, fixed // group, labelled)
    control.found = total
    for symmetry in range(group - 1 if total else 0):
        count = yield from _fixed_by(symmetry, problem, control)
        if count is None:
            log.info("The symmetric solutions are too awkward to sweep, so all are walked.")
            return (yield from by_walking(problem, forecast.plan, control, tally))
        fixed += count
    tally.raise_to(total, fixed // group, labelled)
    return True


def _fixed_by(symmetry: int, problem: Problem, control: Control) -> Method[int]:
    folded = problem.cover.fold(symmetry) if problem.cover else None
    if folded and folded.hopeless():
        return 0
    if not folded or not (forecast := best_plan(problem, folded, control)):
        return None
    sweeping = Sweeping(forecast, control)
    while not sweeping.finished:
        yield Slice(sweeping.advance(), lambda: 0.99)
    return sum(solutions for _, solutions in sweeping.tally())
