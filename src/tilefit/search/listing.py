"""Every solution of a puzzle, found as they are asked for."""

from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cached_property

from tilefit.errors import SearchStopped
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.search import log
from tilefit.search.batch import Batch, Found
from tilefit.search.checkpoint.recorder import Recorder
from tilefit.search.checkpoint.schema import SavedOutput
from tilefit.search.compile.problem import Impossible
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.control import Control
from tilefit.search.engines.depth_first import walking
from tilefit.search.parallel.tasks import Backlog
from tilefit.search.race import run
from tilefit.search.solving import problem_at_its_best
from tilefit.search.strategy import LISTING_EFFORT, plan_for, refute_quickly

ROUNDS_BEFORE_ARGUING = 4


class Listing:
    """Read it once, as `arrangements` or as `batches`. Both raise `SearchStopped` at a limit.

    `given` counts the solutions handed out, by earlier runs too. `output` is where the file of
    those runs stood.
    """

    def __init__(
        self, puzzle: Puzzle, control: Control, recorder: Recorder, every: bool, limit: int | None
    ) -> None:
        self._puzzle, self._control, self._recorder = puzzle, control, recorder
        self._every, self._limit = every, limit
        self._in_hand: deque[Found] = deque()  # of a batch that is being handed out one by one
        notes = recorder.notes
        self.given, self.finished, self.output = notes.given, notes.finished, notes.output

    @cached_property
    def problem(self) -> PuzzleProblem:
        """It gives the codes of a batch their meaning."""
        return problem_at_its_best(self._puzzle, self._control, self._recorder)

    def follow(
        self, written: Callable[[], int], make_safe: Callable[[], SavedOutput | None]
    ) -> None:
        """Ties the saves to an output, so that no solution is saved as given but never written."""

        def may_save() -> bool:
            if is_level := written() == self.given:
                self._recorder.note(output=make_safe())
            return is_level

        self._recorder.may_save = may_save
        if not self._recorder.resumed:
            self._recorder.save()

    def arrangements(self) -> Generator[Arrangement, None, None]:
        with closing(self.batches()) as batches:
            for batch in batches:
                self._in_hand += batch
                self.given -= len(batch)
                while self._in_hand:
                    self._control.check()
                    self.given += 1
                    yield self.problem.arrangement(self._in_hand.popleft()[1])
                    self._recorder.save_if_due()

    def batches(self) -> Generator[Batch, None, None]:
        if self.finished or self._room() == 0:
            return
        try:
            yield from self._walked()
        except Impossible as why:
            log.info("There is no solution: %s.", why.reason)
        except MemoryError:
            raise SearchStopped("memory") from None
        if self._room() != 0:
            self._recorder.finish(given=self.given)

    def _room(self) -> int | None:
        return None if self._limit is None else max(self._limit - self.given, 0)

    def _walked(self) -> Generator[Batch, None, None]:
        problem, control, recorder = self.problem, self._control, self._recorder
        forecast = None
        if recorder.setup.turns is None:
            forecast = recorder.plan(problem, lambda: plan_for(problem, control, LISTING_EFFORT))
        plan = forecast.plan if forecast else recorder.bare_plan(problem)
        log.info("Trying depth-first search: it meets the solutions one at a time.")
        backlog = Backlog(plan.walk(), ordered=True, saved=recorder.notes.walk)

        def take_notes() -> None:
            saved = backlog.snapshot()
            saved.due[:0] = self._in_hand
            recorder.note(walk=saved, given=self.given)

        rounds = 0
        with (
            walking(problem, plan, control, backlog, every=self._every) as walk,
            recorder.following(take_notes),
        ):
            while not backlog.finished:
                control.check()
                walk.advance()
                while backlog.due:
                    yield self._next_batch(backlog)
                    if self._room() == 0:
                        return recorder.save()
                recorder.save_if_due()
                control.found = self.given
                control.report(backlog.fraction)
                rounds += 1
                if rounds == ROUNDS_BEFORE_ARGUING and not self.given:
                    run(refute_quickly(problem, forecast, control), control)

    def _next_batch(self, backlog: Backlog) -> Batch:
        batch, room = backlog.due.popleft(), self._room()
        if room is not None and room < len(batch):
            batch, rest = batch.split(room)
            backlog.due.appendleft(rest)
        self.given += len(batch)
        return batch
