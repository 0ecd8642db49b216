"""`estimate`: how long a search would take and what it would find, by random probing."""

import time
from collections.abc import Sequence
from contextlib import closing, suppress
from math import e, exp2, fsum, hypot, inf, log2, sqrt
from typing import NamedTuple

from tilefit._kernel import Probe
from tilefit.cover import log, tuning
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.control import Control
from tilefit.cover.graph import graph_may_fit
from tilefit.cover.problem import Impossible
from tilefit.cover.progress import Progress
from tilefit.cover.race import within
from tilefit.cover.solutions import Batch, Tally
from tilefit.cover.strategy.layout import layout_for
from tilefit.cover.strategy.to_count import count_all
from tilefit.cover.tree_sampling import TreeSampler
from tilefit.errors import PuzzleError, SearchStopped
from tilefit.model.puzzle import Puzzle
from tilefit.record import Record
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.lines import BatchWriter
from tilefit.search.problems import problem_at_its_best

STANDARD_ERRORS = 3  # wide, because the rare large samples are usually missed
MOST_RELATIVE_ERROR = 0.5
DOUBT_OF_A_TIME = 1.4  # a factor for what no sample shows: caches, a machine's changing speed
MOST_DOUBT_SHOWN = 3  # a factor
MOST_BITS_OF_SECONDS = 1000
WELL_SAMPLED_BITS = 50  # in a larger tree, probes that all die early show nothing

Figure = tuple[int, tuple[int, float]]  # and its range


class Estimate(Record):
    """A prediction. Each figure has a range, its least and its greatest likely value.

    A time or a greatest value is infinite where the probes could not measure it.

    `seconds` is for listing the unique solutions; where its range is wide, trust only the range.
    `total` and `unique` are as in `Counts`; where `exact`, a count ended in the time of the
    estimate, and took `count_seconds`.
    Otherwise `count_seconds` is a rough guess, or is infinite if nothing shows it.
    """

    seconds: float
    seconds_range: tuple[float, float]
    total: int
    total_range: tuple[int, float]
    unique: int
    unique_range: tuple[int, float]
    exact: bool
    count_seconds: float
    milliseconds: float


def is_narrow(seconds: float, least: float, most: float) -> bool:
    """Whether a time is sure enough to be shown beside its range."""
    return seconds / MOST_DOUBT_SHOWN <= least <= most <= seconds * MOST_DOUBT_SHOWN < inf


class _Guess(NamedTuple):
    """In base-2 logarithms, since the figures may be beyond floating point."""

    value: float
    error: float

    @classmethod
    def mean_of(cls, logs: Sequence[float]) -> "_Guess":
        peak = max(logs)
        if peak == -inf:
            return cls(-inf, 0)
        values = [2 ** (each - peak) for each in logs]
        mean = fsum(values) / len(values)
        variance = fsum((each / mean - 1) ** 2 for each in values) / (len(values) - 1)
        return cls(peak + log2(mean), STANDARD_ERRORS * sqrt(variance / len(values)) * log2(e))

    def times(self, other: "_Guess") -> "_Guess":
        return _Guess(self.value + other.value, hypot(self.error, other.error))

    @property
    def is_settled(self) -> bool:
        """Where one or two samples make up the mean, far larger ones may have been missed."""
        return self.error < STANDARD_ERRORS * MOST_RELATIVE_ERROR * log2(e)

    def figure(self) -> Figure:
        high = _whole(self.value + self.error) if self.is_settled else inf
        return _whole(self.value), (_whole(self.value - self.error), high)


def estimate_within(puzzle: Puzzle, control: Control, may_count: bool = True) -> Estimate:
    if puzzle.separable:
        raise PuzzleError("an estimate cannot allow for the rule 'separable'; leave it out")
    try:
        with control.at_most(tuning.SECONDS_TO_PROVE_BEST if control.deadline == inf else inf):
            problem = control.run(problem_at_its_best(puzzle, control))
        layout = layout_for(
            problem, control, Recorder(control), tuning.LISTING_EFFORT, to_list=True
        )
        sampler = TreeSampler(problem, layout.forecast, control, layout.branching)
        set_up, seconds = (
            control.seconds,
            min(tuning.ESTIMATE_SECONDS, 0.6 * (control.deadline - time.perf_counter())),
        )
        brief = tuning.ESTIMATE_SHARES[0] * seconds
        counts, counting = _brief_count(problem, control, brief) if may_count else (None, inf)
        return _predict(problem, sampler, set_up, seconds, counts, counting)
    except Impossible as why:
        log.info("There is no solution: %s.", why.reason)
        took = control.seconds
        return Estimate(took, (took, took), 0, (0, 0), 0, (0, 0), True, took, control.milliseconds)
    except MemoryError:
        raise SearchStopped("memory") from None


def _brief_count(
    problem: PuzzleProblem, control: Control, seconds: float
) -> tuple[Tally | None, float]:
    """A sweep settles at once many a puzzle that no walk would ever finish.

    Returns the counts if it ended, and its time. If it did not, that is foretold by its pace, or is
    infinite where that is unsteady.
    """
    reports = [Progress(0, 0, 0)]
    own = control.alone(control.seed)
    own.workers, own.progress = min(control.workers, control.host.workers(None)), reports.append
    with suppress(SearchStopped, MemoryError), own.at_most(seconds):
        with closing(own.drive(count_all(problem, own, Recorder(own)))) as slices:
            tally = control.run(within(inf, slices))
        return tally, own.seconds
    control.check()
    left = reports[-1].seconds_left
    return None, inf if left is None else (own.seconds + left) * own.workers / control.workers


def _predict(
    problem: PuzzleProblem,
    sampler: TreeSampler,
    set_up: float,
    seconds: float,
    counts: Tally | None,
    counting: float,
) -> Estimate:
    control = sampler.control
    _, for_first_walk, for_probes, for_timing = (each * seconds for each in tuning.ESTIMATE_SHARES)
    rest, took = sampler.walk([], for_first_walk)
    if rest is None and counts:
        tree = walking = _Guess(log2(took), 0)
        probes = []
    else:
        probes = sampler.probes(for_probes)
        tree = _Guess.mean_of([each.log_moves for each in probes])
        walking = tree.times(_Guess.mean_of(sampler.paces(probes, for_timing)))
    total, unique = _counted(counts) if counts else _sampled(probes, sampler)
    per_line = log2(max(_seconds_per_line(problem, sampler), 1e-12))

    graph_bytes = counting * control.workers * tuning.GRAPH_BYTES_PER_SECOND
    has_graph = sampler.forecast and graph_bytes <= control.memory
    by_graph = tuning.COUNTS_FOR_A_GRAPH * counting if has_graph else inf

    # No probe shows what a lookahead or a graph will save, so the least time hopes for much.
    at_best = inf
    if forecast := sampler.forecast:
        bits = walking.value - walking.error + forecast.log_likely_cost - forecast.log_cost
        at_best = _seconds(bits) / control.workers
        if has_graph:
            at_best = min(at_best, counting)
        elif counting == inf and graph_may_fit(forecast, control):
            at_best = min(at_best, tuning.ESTIMATE_SHARES[0] * seconds)

    def listing(errors: int, solutions: float) -> float:
        """Workers share the walk, but one thread writes the lines."""
        walk = _seconds(walking.value + errors * walking.error) / control.workers
        walk = min(walk, by_graph, at_best if errors < 0 else inf)
        lines = _seconds(log2(solutions) + per_line) if 0 < solutions < inf else 0
        return (set_up + walk + lines) * DOUBT_OF_A_TIME**errors

    likely, least, most = listing(0, unique[0]), listing(-1, unique[1][0]), listing(1, unique[1][1])
    is_sampled_well = tree.is_settled and all(s.reached_bottom for s in probes)
    if not is_sampled_well and not (has_graph and counts):
        most = inf
    if counting == inf and is_sampled_well and not sampler.forecast:
        counting = likely  # it makes the same walk; a sweep's forecast says too little of its time
    times = likely, (least, most)
    return Estimate(*times, *total, *unique, bool(counts), counting, control.milliseconds)


def _seconds_per_line(problem: PuzzleProblem, sampler: TreeSampler) -> float:
    write, batch = BatchWriter(problem, False), Batch.from_solutions(sampler.examples)
    started = time.thread_time()
    lines, _ = next(write(batch), (1, b""))
    return (time.thread_time() - started) / lines


def _counted(counts: Tally) -> list[Figure]:
    return [(number, (number, number)) for number in (counts.total, counts.unique)]


def _sampled(probes: Sequence[Probe], sampler: TreeSampler) -> list[Figure]:
    """The total, and the unique solutions."""
    total = _Guess.mean_of([each.log_total for each in probes])
    unique = _Guess.mean_of([each.log_unique for each in probes])
    figures, bounded = [total.figure(), unique.figure()], True
    if total.value == -inf:
        # Probes that met none would likely have met one of three times what each stands for.
        tree = _Guess.mean_of([each.log_moves for each in probes])
        most = _whole(tree.value + log2(3 / (sampler.samples * len(probes))))
        seen, group = len(sampler.examples[:1]), sampler.problem.group_size
        figures = [(seen, (seen, max(most, seen) * images)) for images in (group, 1)]
        bounded = tree.value < WELL_SAMPLED_BITS
    if bounded and all(each.reached_bottom for each in probes):
        return figures
    return [(number, (least, inf)) for number, (least, _) in figures]


def _seconds(bits: float) -> float:
    return 2.0**bits if bits < MOST_BITS_OF_SECONDS else inf


def _whole(bits: float) -> int:
    shift = int(max(bits - 52, 0))
    return round(exp2(bits - shift)) << shift
