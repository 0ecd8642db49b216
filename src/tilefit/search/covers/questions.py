"""One solution of an exact cover, a listing of them all, and all as a set."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Literal

from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.checkpoint.saved_plan import restored_problem, saved_problem
from tilefit.cover.checkpoint.schema import Setup
from tilefit.cover.control import Control, cause_of
from tilefit.cover.problem import Codes, Impossible
from tilefit.cover.race import Slice, Work
from tilefit.cover.strategy.to_find import find_one
from tilefit.errors import PuzzleError, SearchStopped, Stop
from tilefit.model.exact_cover import ONCE, Chosen, ExactCover
from tilefit.model.wording import shown
from tilefit.record import Record, replace
from tilefit.search.covers.compile import CoverProblem, compile_cover
from tilefit.search.listing import DecodedWalk
from tilefit.search.options import Options, control_for
from tilefit.search.solution_sources import IndexedSolutions, Source, source_for


class CoverAnswer(Record):
    """What `solve` found for an exact cover. Its fields are as in an `Answer`."""

    status: Literal["solved", "impossible", "unknown"]
    milliseconds: float
    solution: Chosen | None = None
    reason: str | None = None
    stopped: Stop | None = None

    def __bool__(self) -> bool:
        return self.solution is not None


def answer_for(cover: ExactCover, control: Control) -> Work[CoverAnswer]:
    control.has_end = False
    try:
        control.check()
        problem = compile_cover(cover)
        codes = yield from find_one(problem, control)
    except Impossible as why:
        return CoverAnswer("impossible", control.milliseconds, reason=why.reason)
    except (SearchStopped, MemoryError) as stop:
        return CoverAnswer("unknown", control.milliseconds, stopped=cause_of(stop))
    return CoverAnswer("solved", control.milliseconds, problem.chosen(codes))


def problem_for(cover: ExactCover, recorder: Recorder) -> CoverProblem:
    """A checkpoint's own problem is kept, since its paths and states mean nothing in another."""
    if recorder.setup.problem:
        problem = restored_problem(recorder.setup.problem, CoverProblem)
        problem.source = cover
        return problem
    problem = compile_cover(cover)
    if recorder.file:
        recorder.setup = Setup(saved_problem(problem))
    return problem


class CoverListing(DecodedWalk[ExactCover, CoverProblem, Chosen]):
    def _compiled(self) -> Work[CoverProblem]:
        yield Slice(0)
        return problem_for(self._subject, self.recorder)

    def _decoded(self, codes: Codes) -> Chosen:
        return self.problem.chosen(codes)


class CoverSolutions(IndexedSolutions[Chosen]):
    """Every solution of an exact cover. It is used as a `SolutionSet` is."""

    def __init__(
        self,
        cover: ExactCover,
        options: Options,
        problem: CoverProblem | None = None,
        source: Source | None = None,
    ) -> None:
        super().__init__(options, source)
        self._cover, self._problem = cover, problem

    def frequencies(self) -> dict[Hashable, int]:
        """For each option that occurs, the number of solutions that have it."""
        numbers: dict[Hashable, int] = {}
        counted = control_for(**self._options).run(self._source.frequencies())
        for code, number in sorted(counted.items()):
            (name,) = self._decoded([code])
            numbers[name] = numbers.get(name, 0) + number
        return numbers

    def given(self, *names: Hashable) -> CoverSolutions:
        """The set of the solutions that have all these options."""
        cover, wanted = self._cover, list(dict.fromkeys(names))
        for name in wanted:
            if name not in cover.names:
                raise PuzzleError(f"there is no option {shown(name)}")
        # Each becomes a primary item, which only it has. One that is never chosen stays so.
        shift, marks = len(wanted), {name: (number,) for number, name in enumerate(wanted)}
        forced = replace(
            cover,
            items=(*wanted, *cover.items),
            ranges=(ONCE,) * shift + cover.ranges,
            options=tuple(
                marks.get(name, ()) * (min(own, default=len(cover.ranges)) < len(cover.ranges))
                + tuple(item + shift for item in own)
                for name, own in zip(cover.names, cover.options, strict=True)
            ),
            colours=tuple(tuple((i + shift, c) for i, c in own) for own in cover.colours),
        )
        control = control_for(**self._options)
        return control.run(set_of(forced, control, self._options))

    def _decoded(self, codes: Codes) -> Chosen:
        assert self._problem
        return self._problem.chosen(codes)


def set_of(cover: ExactCover, control: Control, options: Options) -> Work[CoverSolutions]:
    try:
        control.check()
        problem = compile_cover(cover)
        source = yield from source_for(problem, control, Recorder(control))
    except Impossible:
        return CoverSolutions(cover, options)
    except MemoryError:
        raise SearchStopped("memory") from None
    return CoverSolutions(cover, options, problem, source)
