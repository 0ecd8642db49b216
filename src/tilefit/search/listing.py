"""`solutions`: every solution of a puzzle, one at a time."""

from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from contextlib import closing
from typing import Unpack

from tilefit.errors import SearchStopped
from tilefit.formats.storage import FilePath, as_path
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.model.validation import instance
from tilefit.search.control import Control, Options
from tilefit.search.ledger import Ledger, ledger_at
from tilefit.search.methods import noted_plan, refute_quickly
from tilefit.search.problem import Problem
from tilefit.search.race import log, run
from tilefit.search.solving import problem_at_its_best
from tilefit.search.stock import Impossible
from tilefit.search.tasks import Backlog, Found
from tilefit.search.venue import Venue, farm_of
from tilefit.search.walking import new_walk

PLANNING_EFFORT = 3e6  # moves; the first solution should not wait long
ROUNDS_BEFORE_ARGUING = 4


def solutions(
    puzzle: Puzzle,
    *,
    unique: bool = True,
    checkpoint: FilePath | None = None,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> Iterator[Arrangement]:
    """A puzzle's solutions or best packings, found as they are asked for, in constant memory.

    Of solutions that are rotations or reflections of each other it gives one, unless `unique` is
    False. It takes the same options as `solve`, and the order does not depend on `workers`. At a
    limit the iterator raises `SearchStopped`, so a short list never passes for a whole one.

    `checkpoint` and `executor` are as for `count`. The same call goes on after the last solution
    that was given; after a crash, those since the last save come again.
    """
    instance(puzzle, Puzzle, "the puzzle")
    control, path = Control(**options), None if checkpoint is None else as_path(checkpoint)
    farm = farm_of(executor, control, options.get("workers"))

    def listed() -> Iterator[Arrangement]:
        with ledger_at(path, puzzle, question_for(not unique), control) as ledger:
            if earlier := given_before(ledger):
                log.warning("%s: earlier runs gave %s solutions, which are left out", path, earlier)
            yield from solutions_at(Venue(ledger, farm), puzzle, not unique, control)

    return listed()


def question_for(every: bool) -> str:
    return "a list of all solutions" if every else "a list of the unique solutions"


def given_before(ledger: Ledger) -> int:
    """How many solutions the earlier runs listed."""
    return int(ledger.facts.get("answer") or ledger.facts.get("given", 0))


def solutions_at(
    venue: Venue, puzzle: Puzzle, every: bool, control: Control
) -> Generator[Arrangement, None, None]:
    control.found = given_before(venue.ledger)
    if "answer" in venue.ledger.facts:
        return
    try:
        problem = problem_at_its_best(puzzle, control, venue=venue)
        with closing(walk_through(problem, every, control, venue)) as found:
            for _, codes in found:
                yield problem.arrangement(codes)
    except Impossible as why:
        log.info("There is no solution: %s.", why.reason)
    except MemoryError:
        raise SearchStopped("memory") from None
    venue.ledger.finish(control.found)


def walk_through(
    problem: Problem, every: bool, control: Control, venue: Venue | None = None
) -> Generator[Found, None, None]:
    """The solutions as the kernel gives them, which the studio keeps. May raise `Impossible`."""
    venue = venue or Venue(Ledger(control))
    ledger = venue.ledger
    forecast = noted_plan(problem, control, PLANNING_EFFORT, ledger)
    log.info("Trying depth-first search: it meets the solutions one at a time.")
    surveyor = new_walk(problem, forecast.plan if forecast else None, False, control.seed, 0)
    backlog = Backlog(surveyor, ordered=True, saved=ledger.facts.get("walk"))

    def note() -> None:
        ledger.facts |= {"walk": backlog.snapshot(), "given": control.found}

    rounds = 0
    with venue.walking(problem, forecast, control, every, backlog) as walk, ledger.following(note):
        while not backlog.finished:
            control.check()
            walk.advance()
            while backlog.due:
                control.check()
                control.found += 1
                yield backlog.due.popleft()
                ledger.save_if_due()
            ledger.save_if_due()
            control.report(backlog.fraction)
            rounds += 1
            if rounds == ROUNDS_BEFORE_ARGUING and not control.found:
                run(refute_quickly(problem, forecast, control), control)
