"""The methods that look for one solution. A complete one raises `Exhausted` if there is none."""

from concurrent.futures import ThreadPoolExecutor

from tilefit._kernel import Plan, Walk
from tilefit.search.control import Control
from tilefit.search.planning import best_plan
from tilefit.search.problem import Codes, Problem
from tilefit.search.race import Method, Slice
from tilefit.search.stock import Impossible
from tilefit.search.sweeping import Sweeping
from tilefit.search.walking import Walking

SLICE_MOVES = 50_000


class Exhausted(Impossible):
    def __init__(self) -> None:
        super().__init__("a complete search found no solution")


def by_walk(walk: Walk) -> Method[Codes]:
    walk.start([])
    while True:
        finished = walk.run(SLICE_MOVES, 1)
        for _, codes in walk.take():
            return codes
        if finished:
            raise Exhausted
        yield Slice(SLICE_MOVES, walk.progress)


def by_parallel_walk(problem: Problem, control: Control) -> Method[Codes]:
    walking = Walking(problem, None, control, ordered=False)
    while not walking.finished:
        for _, codes in walking.advance():
            return codes
        yield Slice(Walking.MOVES_PER_ROUND, walking.fraction)
    raise Exhausted


def by_beams(plan: Plan, control: Control) -> Method[Codes]:
    """One beam at first, and then one for each worker, all with different seeds."""
    count = min(control.workers, control.memory // (4 * plan.bytes) + 1)
    seeds = [(control.seed + number * 2**32) % 2**64 for number in range(count)]
    beams = [plan.beam(seeds[0], control.memory // 4 // count)]
    for _ in range(10):
        if (codes := beams[0].run(SLICE_MOVES)) is not None:
            return codes
        yield Slice(SLICE_MOVES)
    with ThreadPoolExecutor(count) as pool:
        while True:
            if len(beams) < count:
                beams.append(plan.beam(seeds[len(beams)], control.memory // 4 // count))
            others = [pool.submit(beam.run, 6 * SLICE_MOVES) for beam in beams[1:]]
            for codes in [beams[0].run(6 * SLICE_MOVES), *(other.result() for other in others)]:
                if codes is not None:
                    return codes
            yield Slice(6 * SLICE_MOVES)


def by_counting(problem: Problem, control: Control) -> Method[Codes]:
    """A sweep finds no solution to show, but it is the quickest to prove that there is none."""
    if not problem.cover or not (forecast := best_plan(problem, problem.cover, control, 2e6)):
        return None
    sweeping = Sweeping(forecast, control, share_of_memory=0.25)
    try:
        while not sweeping.kernel.run(6 * SLICE_MOVES):
            sweeping.note_step()
            yield Slice(6 * SLICE_MOVES, sweeping.fraction)
    except MemoryError:
        return None
    if not sweeping.tally():
        raise Exhausted
    return None
