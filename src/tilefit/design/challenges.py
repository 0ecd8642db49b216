"""Graded challenges: starts that have exactly one completion, from easy to hard."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, suppress
from random import Random
from typing import Unpack

from tilefit.cover import log, tuning
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.control import Control
from tilefit.cover.planning import plan_for
from tilefit.cover.problem import Codes, Impossible
from tilefit.cover.race import Slice, Work, within
from tilefit.cover.strategy.to_count import graph_of_solutions
from tilefit.design.dates import false_dates
from tilefit.design.difficulty import Grader
from tilefit.design.starts import Draw, Start, Starts
from tilefit.errors import STOP_TEXT, SearchStopped, Stop
from tilefit.grids.grid import Cell
from tilefit.model.arrangement import Arrangement, unchecked
from tilefit.model.drawable import Exhibit, Pictured
from tilefit.model.limits import within_limit
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, unchosen
from tilefit.model.validation import instance, whole_number
from tilefit.model.wording import plural
from tilefit.record import Record, replace
from tilefit.search.entry import Search
from tilefit.search.listing import Listing
from tilefit.search.options import Options
from tilefit.search.problems import find_solution, problem_at_its_best

USUAL_NUMBER, MOST_CHALLENGES = 30, 100_000
LEVEL_NAMES = ("Starter", "Easy", "Medium", "Hard", "Expert")
FEW_SEPARABLE = 1000  # solutions under that rule
GRAPH_BITS = 24  # a graph that is forecast to take more than 2^this moves is not worth the wait


class Challenge(Pictured, Record):
    """A start with exactly one completion. `puzzle` has the given pieces placed.

    `difficulty` counts 1 for each piece to place, 1 for each round of forced moves, and for each
    trial twice its depth. `depth` is that of the deepest trial, or 0 if forced moves are enough.
    `level` is from 1 to 5, and says in which fifth of its own set the challenge lies.
    """

    puzzle: Puzzle
    solution: Arrangement
    difficulty: int
    depth: int
    level: int

    @property
    def placed(self) -> tuple[Placement, ...]:
        return self.puzzle.placed

    @property
    def open(self) -> tuple[Cell, ...]:
        """The cells that are chosen to stay open."""
        holes = self.puzzle.board.holes
        return tuple(sorted(cell for each in self.puzzle.open for cell in holes & each.chosen))

    @property
    def level_name(self) -> str:
        return LEVEL_NAMES[self.level - 1]

    def __str__(self) -> str:
        return str(self.puzzle)

    def _exhibit(self) -> Exhibit:
        return "", [(f"{self.level_name}, difficulty {self.difficulty:,}", self.puzzle)]


class Challenges(Pictured, list[Challenge]):
    """A list, easiest first. If it is shorter than was `asked`, `shortfall()` says why.

    It is `exhausted` if it is proved that there are no more. A limit may have `stopped` it.
    """

    asked: int = 0
    exhausted: bool = False
    stopped: Stop | None = None
    _is_impossible: bool = False

    def shortfall(self) -> str:
        if len(self) >= self.asked:
            return ""
        some = f"only {len(self):,}" if self else "none"
        made = f"{some} of the {plural(self.asked, 'challenge')} asked for"
        if self.stopped:
            return f"Made {made}: {STOP_TEXT[self.stopped]}."
        if not self.exhausted:
            return f"Found {made}. It is not proved that there are no more."
        if self._is_impossible:
            return "There is no challenge: the puzzle has no solution."
        if not self:
            return "There is no challenge: no start has exactly one completion."
        return f"Made {made}: no more exist, apart from rotations and reflections."

    def _exhibit(self) -> Exhibit:
        figures = [(f"{n}. {each.level_name}", each.puzzle) for n, each in enumerate(self, 1)]
        return f"{plural(len(self), 'challenge')}\n{self.shortfall()}", figures


def challenges(
    puzzle: Puzzle,
    number: int = USUAL_NUMBER,
    *,
    vary_open: bool = False,
    **options: Unpack[Options],
) -> Challenges:
    """So many starts with exactly one completion each, easiest first.

    No two are rotations or reflections of each other, and the same `seed` gives the same ones. With
    `vary_open`, each makes its own choice of the open cells, such as a real date of a calendar.
    Options are as for `solve`. If there are too few, or a limit is met, the list is shorter and
    says why.
    """
    found = challenges_for(puzzle, number, Search(options, challenges), bool(vary_open))
    if shortfall := found.shortfall():
        log.warning("%s", shortfall)
    return found


def challenges_for(
    puzzle: Puzzle, number: int, search: Search, vary_open: bool = False
) -> Challenges:
    return search.control.run(finding_challenges(puzzle, number, search, vary_open))


def finding_challenges(
    puzzle: Puzzle, number: int, search: Search, vary_open: bool = False
) -> Work[Challenges]:
    instance(puzzle, Puzzle, "the puzzle")
    made = Challenges()
    made.asked = whole_number(number, "the number of challenges")
    within_limit(made.asked, MOST_CHALLENGES, "challenges")
    maker = _Maker(unchosen(puzzle) if vary_open else puzzle, search.control, vary_open)
    try:
        made.exhausted = made.asked > 0 and (yield from maker.make(made.asked))
    except Impossible as why:
        log.info("There is no solution: %s.", why.reason)
        made.exhausted = made._is_impossible = True
    except SearchStopped as stop:
        made.stopped = stop.cause
    except MemoryError:
        made.stopped = "memory"
    made += maker.graded()
    return made


class _Maker:
    def __init__(self, puzzle: Puzzle, control: Control, vary_open: bool) -> None:
        self._puzzle, self._control, self._vary_open = puzzle, control, vary_open
        self._random = Random(control.seed)
        self._found: list[Start] = []
        self._false_dates = false_dates(puzzle) if vary_open else []

    def make(self, number: int) -> Work[bool]:
        """Returns whether it proved that there are fewer."""
        control, recorder = self._control, Recorder(self._control)
        problem = self._problem = yield from problem_at_its_best(self._puzzle, control, recorder)
        if problem.cover and problem.cover.hopeless():
            raise Impossible("some cell or piece has no placement")
        grader = Grader(problem, control.memory, control.check)
        starts = Starts(
            problem, grader, self._open_items, self._is_wanted, self._random, number, control
        )
        self._found = starts.found
        yield from starts.spread((yield from self._random_solutions()))
        if len(self._found) == number:
            return False
        log.info("Going through every start: random ones have stopped being new.")
        with closing(Listing(self._puzzle, control, recorder, False, None).slices()) as listing:
            # A start with several assemblies is passed over, though just one may come apart.
            return (yield from starts.gather(listing)) and not self._puzzle.separable

    def graded(self) -> Iterator[Challenge]:
        """Equal difficulties get the same level."""
        starts = sorted(self._found, key=lambda start: start.difficulty)
        difficulties = [start.difficulty for start in starts]
        for start in starts:
            problem, puzzle = self._problem, self._puzzle
            if left_open := self._open_items(start.solution):
                puzzle = puzzle.opened(*(problem.cells[item] for item in left_open))
            puzzle = replace(puzzle, placed=problem.arrangement(start.given).placements)
            solution = unchecked(puzzle, problem.arrangement(start.solution).placements)
            rank, levels = bisect_left(difficulties, start.difficulty), len(LEVEL_NAMES)
            # With no others to compare it with, its depth of trial says how hard it is.
            is_ranked = difficulties[0] < difficulties[-1]
            step = levels * rank // (len(starts) - 1) if is_ranked else start.depth
            yield Challenge(puzzle, solution, start.difficulty, start.depth, min(1 + step, levels))

    def _random_solutions(self) -> Work[Draw]:
        """Uniform ones from the graph of solutions, or else those that other seeds find."""
        problem, control, graph = self._problem, self._control, None
        if self._puzzle.separable:
            return (yield from self._random_separable())
        forecast = plan_for(problem, control, tuning.LISTING_EFFORT)
        if forecast and forecast.log_cost <= GRAPH_BITS:
            with suppress(MemoryError):
                method = within(2 ** (GRAPH_BITS + 2), graph_of_solutions(problem, control))
                graph = yield from method
        control.preparation = control.seconds
        if not graph:
            log.info("Solving afresh for each challenge: the set of solutions is too large.")
            return self._solved_afresh
        if not (total := graph.total):
            raise Impossible("a complete search found no solution")

        def draw() -> Work[Codes]:
            yield from ()
            return graph.solution(self._random.randrange(total))

        return draw

    def _random_separable(self) -> Work[Draw]:
        """If they are few, each may take long to find, so they are listed once."""
        control, found = self._control, list[Codes]()
        listing = Listing(self._puzzle, control, Recorder(control), False, FEW_SEPARABLE)
        with closing(listing.slices()) as slices:
            for done in slices:
                found += (codes for _, codes in done.found or ())
                yield Slice(done.moves)
        if not found:
            raise Impossible("no assembly comes apart")

        def draw() -> Work[Codes]:
            yield from ()
            return self._random.choice(found)

        return draw if len(found) < FEW_SEPARABLE else self._solved_afresh

    def _solved_afresh(self) -> Work[Codes]:
        # Only on one thread does a seed always give the same solution.
        own = self._control.alone(self._random.getrandbits(63))
        return find_solution(self._problem, own, quiet=True)

    def _is_wanted(self, solution: Codes) -> bool:
        left_open = {self._problem.cells[item] for item in self._open_items(solution)}
        return not any(date <= left_open for date in self._false_dates)

    def _open_items(self, solution: Codes) -> list[int]:
        if not self._vary_open:
            return []
        covered = {cell for code in solution for cell in self._problem.placement(code).cells}
        uncovered = {cell for group in self._puzzle.open for cell in group.cells} - covered
        return [item for item, cell in enumerate(self._problem.cells) if cell in uncovered]
