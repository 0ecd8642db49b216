"""The methods that count. Each returns True once the tally is complete."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass

from tilefit._kernel import Plan
from tilefit.search.control import Control, Pacer
from tilefit.search.layers import LayeredSweep
from tilefit.search.ledger import Ledger, from_hex, to_hex
from tilefit.search.planning import Forecast, best_plan
from tilefit.search.problem import Problem
from tilefit.search.race import Method, Slice, log
from tilefit.search.sweeping import Totals
from tilefit.search.tasks import Backlog, Found
from tilefit.search.venue import Venue
from tilefit.search.walking import Walking, full_batch, new_walk

SCOUT_SECONDS = 0.002


@dataclass
class Tally:
    """Lower bounds, until a method is done."""

    total: int = 0
    unique: int = 0
    labelled: int = 0

    def raise_to(self, total: int, unique: int, labelled: int) -> None:
        self.total, self.unique = max(self.total, total), max(self.unique, unique)
        self.labelled = max(self.labelled, labelled)

    def add(self, found: Iterable[Found], problem: Problem) -> None:
        for orbit, codes in found:
            self.total += orbit
            self.unique += 1
            if problem.labelled:
                self.labelled += orbit * problem.labellings(problem.copies_in(codes))


def by_walking(
    problem: Problem, forecast: Forecast | None, control: Control, tally: Tally, venue: Venue
) -> Method[bool]:
    ledger, saved = venue.ledger, venue.ledger.facts.get("walk")
    surveyor = new_walk(problem, forecast.plan if forecast else None, False, control.seed, 0)
    backlog = Backlog(surveyor, ordered=False, saved=saved)
    own = Tally(*from_hex(saved["tally"] if saved else []))

    def note() -> None:
        counts = to_hex(own.total, own.unique, own.labelled)
        ledger.facts["walk"] = backlog.snapshot() | {"tally": counts}

    _show(own, tally, control)
    with venue.walking(problem, forecast, control, False, backlog) as walk, ledger.following(note):
        while not backlog.finished:
            walk.advance()
            own.add(backlog.due, problem)
            backlog.due.clear()
            _show(own, tally, control)
            ledger.save_if_due()
            yield Slice(Walking.MOVES_PER_ROUND, backlog.fraction)
    return True


def by_scouting(problem: Problem, plan: Plan, control: Control, tally: Tally) -> Method[bool]:
    """A walk in brief slices on one thread, only so that there is something to show."""
    walk, own = plan.walk(False, control.memory // 4), Tally()
    pacer = Pacer(seconds=SCOUT_SECONDS)
    walk.start([], [])
    while True:
        finished = pacer.run(walk.run, full_batch(problem))
        own.add(walk.take(), problem)
        _show(own, tally, control)
        if finished:
            return True
        yield Slice(100_000)


def by_sweeping(
    problem: Problem,
    forecast: Forecast,
    control: Control,
    tally: Tally,
    venue: Venue,
    in_tasks: bool = False,
) -> Method[bool]:
    ledger, group = venue.ledger, len(problem.symmetries) + 1
    if "swept" not in ledger.facts:
        totals = yield from (
            _sweep_tasks(problem, forecast, control, tally, venue)
            if in_tasks
            else LayeredSweep(forecast, problem, control, ledger).run()
        )
        assert totals is not None
        ledger.facts |= {"swept": to_hex(*totals), "fixed": []}
        ledger.save_if_due()
    total, labelled = from_hex(ledger.facts["swept"])
    _show(Tally(total, total // group, labelled), tally, control)

    # Burnside's lemma: the orbits number the mean of the solutions that each symmetry fixes.
    fixed = ledger.facts["fixed"]
    for symmetry in range(len(fixed), group - 1 if total else 0):
        count = yield from _fixed_by(symmetry, problem, control, ledger)
        if count is None:
            log.info("The symmetric solutions are too awkward to sweep, so all are walked.")
            return (yield from by_walking(problem, forecast, control, tally, venue))
        fixed += to_hex(count)
        ledger.save_if_due()
    tally.raise_to(total, (total + sum(from_hex(fixed))) // group, labelled)
    return True


def _sweep_tasks(
    problem: Problem, forecast: Forecast, control: Control, tally: Tally, venue: Venue
) -> Method[Totals]:
    """States merge only within a task, so this is more work than one sweep, but it divides."""
    from tilefit.search.farming import Farm, Farming, job_for, sweep_grain

    ledger, saved = venue.ledger, venue.ledger.facts.get("tasks")
    backlog = Backlog(forecast.plan.walk(False, 0), ordered=False, saved=saved)
    job = job_for(problem, forecast, control, every=False)
    with ExitStack() as stack:
        if not (farm := venue.farm):  # the checkpoint was begun on one
            farm = Farm(stack.enter_context(ThreadPoolExecutor(control.workers)), control.workers)
            job = job._replace(memory=int(control.memory * 0.625) // control.workers)
        farming = Farming(farm, job, problem, control, backlog, sweep_grain(forecast))
        farming.totals = Totals(*from_hex(saved["totals"] if saved else []))

        def note() -> None:
            ledger.facts["tasks"] = backlog.snapshot() | {"totals": to_hex(*farming.totals)}

        with closing(farming), ledger.following(note):
            while not backlog.finished:
                farming.advance()
                total, labelled = farming.totals
                _show(
                    Tally(total, total // (len(problem.symmetries) + 1), labelled), tally, control
                )
                ledger.save_if_due()
                yield Slice(Walking.MOVES_PER_ROUND, backlog.fraction)
    ledger.facts.pop("tasks", None)
    return farming.totals


def _fixed_by(symmetry: int, problem: Problem, control: Control, ledger: Ledger) -> Method[int]:
    folded = problem.cover.fold(symmetry) if problem.cover else None
    key = f"fold {symmetry}"
    if key not in ledger.facts and (not folded or folded.hopeless()):
        return 0 if folded else None
    forecast = ledger.plan(
        key, problem, folded, lambda: best_plan(problem, folded, control) if folded else None
    )
    if not forecast:
        return None
    totals = yield from LayeredSweep(forecast, None, control, ledger).run()
    assert totals is not None
    return totals.total


def _show(own: Tally, tally: Tally, control: Control) -> None:
    tally.raise_to(own.total, own.unique, own.labelled)
    control.found = tally.total
