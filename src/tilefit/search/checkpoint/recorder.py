"""What a search notes in order to be resumed, and when it is saved.

The notes are true whenever a search gives the recorder a turn: what they count as done and what
they list as left make up the whole search, with no overlap. So any save is a good place to resume.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from tilefit.errors import SearchStopped, WorkerError
from tilefit.record import replace
from tilefit.search.checkpoint.schema import Notes, Setup
from tilefit.search.compile.planning import BarePlan, Forecast, forecast_for
from tilefit.search.compile.problem import Problem
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.control import Control

if TYPE_CHECKING:
    from tilefit._kernel import Branching
    from tilefit.model.puzzle import Puzzle
    from tilefit.search.checkpoint.file import CheckpointFile

SHARE_OF_TIME = 0.015  # for saving
SHORTEST_WAIT, LONGEST_WAIT = 0.5, 1.5  # seconds; a sweep's states may have to wait for longer
FIRST_SECONDS_PER_BYTE = 1 / 200e6
BYTES_WORTH_TIMING = 8e6
SAMPLES_FOR_PROGRESS = 256

_NO_SETUP, _NO_NOTES = Setup(), Notes()


class Recorder:
    """Without a file it saves nothing, so that a search need not ask whether there is one."""

    def __init__(self, control: Control, file: CheckpointFile | None = None) -> None:
        self.file, self._control = file, control
        self.setup, self.notes = (file.setup, file.notes) if file else (_NO_SETUP, _NO_NOTES)
        self.resumed = self.notes.seconds is not None
        self._was_laid_out = self.setup.plan is not None or self.setup.turns is not None
        control.earlier_seconds = self.notes.seconds or 0.0
        # Asked before each save. A listing makes its output safe here, or says that it is behind.
        self.may_save: Callable[[], bool] = lambda: True
        self._followed: list[Callable[[], None]] = []
        self._last_save = perf_counter()
        self._wait = SHORTEST_WAIT if file else inf
        self._seconds_per_byte = FIRST_SECONDS_PER_BYTE

    def note(self, **changes: object) -> None:
        self.notes = replace(self.notes, **changes)

    def problem(self, puzzle: Puzzle, make: Callable[[], PuzzleProblem]) -> PuzzleProblem:
        """The saved problem, or else a new one."""
        if not self.file:
            return make()
        from tilefit.search.checkpoint.saved_plan import restored_problem, saved_problem

        if not self.setup.problem:
            self.setup = Setup(saved_problem(problem := make()))
            return problem
        problem = restored_problem(self.setup.problem, PuzzleProblem)
        problem.puzzle, problem.target = puzzle, self.notes.best_score
        return problem

    def plan(
        self, problem: Problem, choose: Callable[[], Forecast | None], *, folded: bool = False
    ) -> Forecast | None:
        """The saved plan, or else a newly chosen one. A folded one lasts as long as its sweep."""
        if not self.file:
            return choose()
        if self.setup.branching:
            return None
        from tilefit.search.checkpoint.saved_plan import restored_plan, saved_plan

        saved = self.setup.plan
        if folded:
            saved = self.setup.folded_plan if self.notes.sweep else None
        if saved:
            plan = restored_plan(saved, problem, self._control.memory)
            return forecast_for(plan, SAMPLES_FOR_PROGRESS)
        if forecast := choose():
            name = "folded_plan" if folded else "plan"
            self.setup = replace(self.setup, **{name: saved_plan(forecast.plan)})
        return forecast

    def branching(
        self, problem: Problem, choose: Callable[[], Branching | None]
    ) -> Branching | None:
        """The saved one, or else a newly chosen one unless the search was begun in another way."""
        if not self.file:
            return choose()
        from tilefit.search.checkpoint.saved_plan import restored_branching, saved_branching

        if self.setup.branching:
            return restored_branching(self.setup.branching, problem)
        if self._was_laid_out or not (chosen := choose()):
            return None
        self.setup = Setup(self.setup.problem, branching=saved_branching(chosen))
        return chosen

    def bare_plan(self, problem: Problem) -> BarePlan:
        if self.setup.turns is None:
            self.setup = replace(self.setup, turns=problem.kernel.trial_turns(self._control.seed))
        return BarePlan(problem, self.setup.turns or ())

    @contextmanager
    def following(self, take_notes: Callable[[], None]) -> Iterator[None]:
        """Saves a search that is stopped or dropped. Other errors may strike in mid-change."""
        self._followed.append(take_notes)
        try:
            yield
        except (SearchStopped, GeneratorExit):
            self.save()
            raise
        except WorkerError as error:
            error.may_resume = True
            self.save()
            raise
        finally:
            self._followed.remove(take_notes)

    def save_if_due(self, state_bytes: int = 0) -> None:
        started = perf_counter()
        wait = max(self._wait, state_bytes * self._seconds_per_byte / SHARE_OF_TIME)
        if started - self._last_save < wait:
            return
        self.save()
        cost = perf_counter() - started
        if state_bytes > BYTES_WORTH_TIMING:
            self._seconds_per_byte = cost / state_bytes
        longest = inf if 0 < state_bytes <= BYTES_WORTH_TIMING else LONGEST_WAIT
        self._wait = min(max(cost / SHARE_OF_TIME, SHORTEST_WAIT), longest)

    def save(self) -> None:
        if not self.file or not self.may_save():
            return
        self.note(seconds=self._control.earlier_seconds + self._control.seconds)
        with self.file.saving():
            for take_notes in self._followed:
                take_notes()
            self.file.write(self.setup, self.notes)
        self._last_save = perf_counter()

    def finish(self, **answer: object) -> None:
        """Keep only the answer, which a later run then gives at once."""
        if self.file:
            self.setup, self.notes = _NO_SETUP, replace(_NO_NOTES, finished=True, **answer)
            self.save()
            self.file.shrink()
