"""Every solution of a puzzle, found as they are asked for."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from functools import cached_property
from itertools import count
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, Any

from tilefit.errors import SearchStopped
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.search import log
from tilefit.search.batch import Batch, Found
from tilefit.search.checkpoint.recorder import Recorder
from tilefit.search.checkpoint.schema import SavedOutput
from tilefit.search.compile.planning import Forecast
from tilefit.search.compile.problem import Impossible
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.control import Control
from tilefit.search.engines.depth_first import OnThreads, walking
from tilefit.search.engines.others import OtherSolutions
from tilefit.search.parallel.tasks import Backlog
from tilefit.search.race import Method
from tilefit.search.solving import problem_at_its_best
from tilefit.search.strategy import (
    FEWEST_OPTIONS,
    LISTING_EFFORT,
    Walked,
    aids_to_listing,
    branching_for,
    plan_for,
)

if TYPE_CHECKING:
    from tilefit.search.parallel.executor import OnPool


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
        branching = recorder.branching(problem, lambda: branching_for(problem, forecast, control))
        plan = branching or (forecast.plan if forecast else recorder.bare_plan(problem))
        method = FEWEST_OPTIONS if branching else "depth-first search"
        log.info("Trying %s: it meets the solutions one at a time.", method)
        backlog = Backlog(plan.walk(), ordered=True, saved=recorder.notes.walk)

        def take_notes() -> None:
            saved = backlog.snapshot()
            saved.due[:0] = self._in_hand
            recorder.note(walk=saved, given=self.given)

        control.enough = self._limit or inf
        with ExitStack() as stack:
            walk = stack.enter_context(walking(problem, plan, control, backlog, every=self._every))
            stack.enter_context(recorder.following(take_notes))
            rounds = stack.enter_context(
                closing(self._rounds(walk, forecast, backlog, is_guided=not branching))
            )
            while not backlog.finished:
                control.check()
                is_aided = next(rounds)
                while backlog.due:
                    yield self._next_batch(backlog)
                    if self._room() == 0:
                        return recorder.save()
                recorder.save_if_due()
                control.found = self.given
                # The walk's pace says nothing of the time left while an aid is at work, or of
                # the time to a limit while it has found nothing.
                is_telling = not is_aided and (self.given or not self._limit)
                control.report(backlog.fraction if is_telling else float)

    def _rounds(
        self,
        walk: "OnThreads | OnPool",
        forecast: Forecast | None,
        backlog: Backlog,
        *,
        is_guided: bool,
    ) -> Generator[bool, None, None]:
        """Rounds of the walk, and then a turn for its aids. Yields whether any is at work."""
        others = OtherSolutions(self.problem, self._every, backlog.due.append)
        # A checkpoint holds only the walk's place, and could not know the others again.
        wanted = self._limit if self._limit and not self._recorder.file else inf
        follow = walk.follow if is_guided and isinstance(walk, OnThreads) else None
        aids = aids_to_listing(self.problem, forecast, self._control, follow, others, wanted)
        walked, moves_at_last_find, is_aided = 0.0, 0, False
        try:
            for number in count(1):
                started = perf_counter()
                walk.advance()
                walked += (took := perf_counter() - started)
                if backlog.due:
                    moves_at_last_find = backlog.moves
                    for _ in range(len(backlog.due)):
                        backlog.due.append(others.new_in(backlog.due.popleft()))
                yield is_aided
                drought, is_aided = backlog.moves - moves_at_last_find, False
                so_far = Walked(number, walked, drought, bool(moves_at_last_find), self.given)
                for method, share_after in aids:
                    if not backlog.finished and (share := share_after(so_far)):
                        for _ in _turn(method, share * took):
                            yield (is_aided := True)
        finally:
            for method, _ in aids:
                method.close()

    def _next_batch(self, backlog: Backlog) -> Batch:
        batch, room = backlog.due.popleft(), self._room()
        if room is not None and room < len(batch):
            batch, rest = batch.split(room)
            backlog.due.appendleft(rest)
        self.given += len(batch)
        return batch


def _turn(method: Method[Any], seconds: float) -> Iterator[None]:
    until = perf_counter() + seconds
    for _ in method:
        yield
        if perf_counter() > until:
            return
