"""The methods that look for one solution. A complete one raises `Exhausted` if there is none."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from itertools import count

from tilefit._kernel import Cover, Seeker, Walk
from tilefit.search.batch import Batch
from tilefit.search.compile.planning import BarePlan, best_plan
from tilefit.search.compile.problem import Codes, Exhausted, Problem
from tilefit.search.control import Control
from tilefit.search.engines.sweep import Sweeping
from tilefit.search.race import Method, Slice, within

SLICE_MOVES = 50_000
LONG_SLICE_MOVES = 300_000  # where threads share a slice
SLICES_ALONE = 10  # before other threads are worth starting


def bare_walk(problem: Problem, seed: int) -> Walk:
    """Symmetries are no help to one solution."""
    kernel = problem.plain_kernel
    return kernel.walk(kernel.trial_turns(seed))


def by_walk(walk: Walk) -> Method[Codes]:
    walk.start([], [])
    while True:
        finished = walk.run(SLICE_MOVES, 1)
        if walk.found:
            return next(iter(Batch(*walk.take())))[1]
        if finished:
            raise Exhausted
        yield Slice(SLICE_MOVES, walk.progress)


def by_parallel_walk(problem: Problem, control: Control) -> Method[Codes]:
    from tilefit.search.engines.depth_first import MOVES_PER_ROUND, OnThreads
    from tilefit.search.parallel.tasks import Backlog

    plan = BarePlan.seeded(problem, control.seed)
    backlog = Backlog(plan.walk(), ordered=False)
    walk = OnThreads(problem, plan, control, backlog, every=False)
    while not backlog.finished:
        walk.advance()
        if backlog.due:
            return next(iter(backlog.due[0]))[1]
        yield Slice(MOVES_PER_ROUND, backlog.fraction)
    raise Exhausted


def by_reshuffling(problem: Problem, control: Control) -> Method[Codes]:
    """Short walks on the bare board, each in another order and a little longer than the last."""
    moves = 2.0 * SLICE_MOVES + 100 * problem.cell_count
    for attempt in count(1):
        walk = bare_walk(problem, (control.seed + attempt * 2**32) % 2**64)
        if (codes := (yield from within(moves, by_walk(walk)))) is not None:
            return codes
        moves *= 1.02
    return None


def by_restarts(cover: Cover, control: Control) -> Method[Codes]:
    return seeking([cover.restarts] * control.workers, control.seed)


def seeking(
    makers: Sequence[Callable[[int], Seeker]],
    seed: int,
    keep: Callable[[int, Codes], object] | None = None,
) -> Method[Codes]:
    """One seeker at first, and then all of them, each on its own thread and with its own seed.

    It returns the first solution, unless there is a `keep` for each, with its finder's number.
    """
    seekers, threads = [makers[0](seed)], len(makers)
    with ExitStack() as stack:
        for turn in count():
            if turn == SLICES_ALONE and threads > 1:
                from concurrent.futures import ThreadPoolExecutor

                pool = stack.enter_context(ThreadPoolExecutor(threads - 1))
            if turn >= SLICES_ALONE and (number := len(seekers)) < threads:
                seekers.append(makers[number]((seed + number * 2**32) % 2**64))
            moves = SLICE_MOVES if turn < SLICES_ALONE else LONG_SLICE_MOVES
            futures = [pool.submit(other.run, moves) for other in seekers[1:]]
            found = [seekers[0].run(moves), *(future.result() for future in futures)]
            for number, codes in enumerate(found):
                if codes is not None:
                    if not keep:
                        return codes
                    keep(number, codes)
            if any(seeker.exhausted for seeker in seekers):
                raise Exhausted
            yield Slice(moves)
    return None


def by_counting(problem: Problem, control: Control) -> Method[Codes]:
    """A sweep finds no solution to show, but it is the quickest to prove that there is none."""
    if not problem.cover or not (forecast := best_plan(problem, problem.cover, control, 2e6)):
        return None
    sweeping = Sweeping(forecast, control, share_of_memory=0.25)
    sweeping.kernel.start([], [])
    sweeping.note_step()
    try:
        while not sweeping.kernel.run(LONG_SLICE_MOVES):
            sweeping.note_step()
            yield Slice(LONG_SLICE_MOVES, sweeping.fraction)
    except MemoryError:
        return None
    if not sweeping.kernel.tally():
        raise Exhausted
    return None
