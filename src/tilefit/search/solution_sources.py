"""All of a problem's solutions, held so that any can be read at once: in a graph, or a list."""

import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from random import Random
from typing import Any, Generic, SupportsIndex, TypeVar

from tilefit._kernel import Graph
from tilefit.cover import tuning
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.control import Control
from tilefit.cover.listing import OrderedWalk, Sieve
from tilefit.cover.problem import Codes, Problem
from tilefit.cover.race import Slice, Work
from tilefit.cover.strategy.to_count import graph_of_solutions
from tilefit.errors import PuzzleError
from tilefit.model.validation import whole_number
from tilefit.search.counts import written
from tilefit.search.options import Options

Solution = TypeVar("Solution")
BYTES_PER_CODE = 48  # in a list of lists


class _InGraph:
    def __init__(self, graph: Graph, problem: Problem) -> None:
        self._graph, self._problem = graph, problem
        self.total = graph.total

    def codes(self, index: int) -> Codes:
        return self._graph.solution(index)

    def frequencies(self) -> Work[Counter[int]]:
        """A path stands for its images too, so each orbit of placements shares its paths evenly."""
        sums = self._graph.frequencies()
        while not sums.run(tuning.LONG_SLICE):
            yield Slice(tuning.LONG_SLICE)
        paths = dict(sums.paths())
        shared = Counter(paths)
        for images in self._problem.kernel.images(list(paths)):
            shared.update(dict(zip(images, paths.values(), strict=True)))
        return Counter({code: sum_ // self._problem.group_size for code, sum_ in shared.items()})


class _InList:
    """For a puzzle too large for tables, and so for a graph."""

    def __init__(self, solutions: Sequence[Codes]) -> None:
        self._solutions, self.total = solutions, len(solutions)

    def codes(self, index: int) -> Codes:
        return self._solutions[index]

    def frequencies(self) -> Work[Counter[int]]:
        yield Slice(self.total)
        return Counter(code for codes in self._solutions for code in codes)


Source = _InGraph | _InList


class IndexedSolutions(Generic[Solution]):
    def __init__(self, options: Options, source: Source | None) -> None:
        self._options, self._source = options, source or _InList([])

    @property
    def total(self) -> int:
        return self._source.total

    def sample(self, n: int, seed: int | None = None) -> list[Solution]:
        """So many solutions, each exactly uniform and drawn independently, so some may repeat.

        A `seed` always gives the same ones. With no solution to draw, it raises `PuzzleError`.
        """
        wanted, draws = whole_number(n, "the number of samples"), sampled_codes(self, seed)
        if wanted and not self.total:
            raise PuzzleError("there is no solution to sample")
        return [self._decoded(next(draws)) for _ in range(wanted)]

    def __getitem__(self, index: SupportsIndex) -> Solution:
        number = operator.index(index)
        if not -self.total <= number < self.total:
            raise IndexError(f"there are {written(self.total)} solutions, numbered from 0")
        return self._decoded(self._source.codes(number % self.total))

    def __iter__(self) -> Iterator[Solution]:
        return map(self.__getitem__, range(self.total))

    def __len__(self) -> int:
        """As with a range, it overflows where `total` is too large for a machine's word."""
        return self.total

    def __bool__(self) -> bool:
        return self.total > 0

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {written(self.total)}>"

    def _decoded(self, codes: Codes) -> Solution:
        raise NotImplementedError


def sampled_codes(found: IndexedSolutions[Any], seed: int | None) -> Iterator[Codes]:
    random = Random(None if seed is None else whole_number(seed, "the seed", -(2**63)) % 2**64)
    return iter(lambda: found._source.codes(random.randrange(found.total)), None)


def source_for(
    problem: Problem, control: Control, recorder: Recorder, sieve: Sieve | None = None
) -> Work[Source]:
    if sieve is None and (graph := (yield from graph_of_solutions(problem, control))):
        return _InGraph(graph, problem)
    solutions: list[Codes] = []
    room = control.memory // 2 // BYTES_PER_CODE
    walk = OrderedWalk(control, recorder, every=True, limit=None)
    with closing(walk.walk(problem, sieve)) as slices:
        for done in slices:
            if done.found is None:
                yield done
                continue
            solutions += (codes for _, codes in done.found)
            if (room := room - len(done.found.words) // 8) < 0:
                raise MemoryError
    return _InList(solutions)
