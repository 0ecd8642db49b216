"""Every solution of a problem, in an order that does not depend on who walks which task."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from math import inf
from typing import TYPE_CHECKING, Protocol

from tilefit.cover import log, tuning
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.checkpoint.schema import SavedOutput
from tilefit.cover.control import Control
from tilefit.cover.other_solutions import OtherSolutions
from tilefit.cover.planning import Forecast
from tilefit.cover.problem import Problem
from tilefit.cover.race import Slice, Work
from tilefit.cover.solutions import Batch, Found
from tilefit.cover.strategy.layout import Layout, layout_for
from tilefit.cover.strategy.to_list import Walked, aids_to_listing, room_for_others
from tilefit.cover.tasks import Backlog
from tilefit.cover.walk import LocalWalk

if TYPE_CHECKING:
    from tilefit.cover.cluster.executor import Pool, RemoteWalk


class Sieve(Protocol):
    """A test on whole solutions, which holds some back while it judges them."""

    def sifting(self, rounds: Work[None], backlog: Backlog) -> Work[None]:
        """The same rounds, after each of which just the solutions that have passed are due."""

    def held(self) -> Batch: ...

    def __len__(self) -> int: ...


class OrderedWalk:
    """`given` counts the solutions handed out, by earlier runs too.

    `output` is where the file of those runs stood. Whoever holds back some of a batch puts them
    `in_hand` and takes them off `given`, so that a save keeps them.
    """

    def __init__(
        self,
        control: Control,
        recorder: Recorder,
        every: bool,
        limit: int | None,
        pool: Pool | None = None,
    ) -> None:
        self.control, self.recorder, self._pool = control, recorder, pool
        self._every, self._limit = every, limit
        self.in_hand: deque[Found] = deque()
        notes = recorder.notes
        self.given, self.finished, self.output = notes.given, notes.finished, notes.output

    @property
    def room(self) -> float:
        return inf if self._limit is None else max(self._limit - self.given, 0)

    def follow(
        self, written: Callable[[], int], make_safe: Callable[[], SavedOutput | None]
    ) -> None:
        """Ties the saves to an output, so that no solution is saved as given but never written."""

        def may_save() -> bool:
            if is_level := written() == self.given:
                self.recorder.note(output=make_safe())
            return is_level

        self.recorder.may_save = may_save
        if not self.recorder.resumed:
            self.recorder.save()

    def walk(self, problem: Problem, sieve: Sieve | None = None) -> Work[None]:
        """Some of its slices have `found` a batch. It may raise `Impossible`."""
        control, recorder, layout = self.control, self.recorder, Layout()
        if recorder.setup.turns is None:
            layout = layout_for(problem, control, recorder, tuning.LISTING_EFFORT, to_list=True)
        forecast, branching = layout.forecast, layout.branching
        plan = branching or (forecast.plan if forecast else recorder.bare_plan(problem))
        method = tuning.METHODS["fewest-options" if branching else "walk"]
        log.info("Trying %s: it meets the solutions one at a time.", method)
        backlog = Backlog(plan.walk(), ordered=True, saved=recorder.notes.walk)

        def take_notes() -> None:
            saved = backlog.snapshot()
            saved.due[:0] = self.in_hand
            saved.due.extend(sieve.held() if sieve else ())
            recorder.note(walk=saved, given=self.given)

        control.enough = self._limit or inf
        # A checkpoint holds only the walk's place, and could not know the others again.
        room = 0 if recorder.file else room_for_others(problem, layout, control)
        others = OtherSolutions(problem, self._every, backlog.due.append, room) if room else None
        control.is_paced = not others
        make_walk = self._pool.walk if self._pool else LocalWalk
        walk = make_walk(problem, plan, control, backlog, every=self._every)
        rounds = self._rounds(problem, walk, forecast, backlog, others, is_guided=not branching)
        rounds = rounds if sieve is None else sieve.sifting(rounds, backlog)
        with closing(walk), recorder.following(take_notes), closing(rounds):
            for done in rounds:
                while backlog.due:
                    yield Slice(0, found=self._next_batch(backlog))
                    if not self.room:
                        return recorder.save()
                if backlog.finished and not sieve:
                    break
                recorder.save_if_due()
                control.found = self.given
                yield done

    def _rounds(
        self,
        problem: Problem,
        walk: LocalWalk | RemoteWalk,
        forecast: Forecast | None,
        backlog: Backlog,
        others: OtherSolutions | None,
        *,
        is_guided: bool,
    ) -> Work[None]:
        """A round of the walk, and then a turn for each aid that has earned one."""
        follow = walk.follow if is_guided and isinstance(walk, LocalWalk) else None
        aids = aids_to_listing(problem, forecast, self.control, follow, others)
        credits, walked, dry, is_aided = [0.0] * len(aids), 0.0, 0.0, False
        with ExitStack() as stack:
            for method, _ in aids:
                stack.enter_context(closing(method))
            while True:
                moves = walk.advance()
                walked, dry = walked + moves, 0 if backlog.due else dry + moves
                if others:
                    for _ in range(len(backlog.due)):
                        backlog.due.append(others.new_in(backlog.due.popleft()))
                # The walk's pace says nothing of the time left while an aid is at work, or of
                # the time to a limit while it has found nothing.
                is_telling = not is_aided and (self.given or not self._limit)
                yield Slice(moves, backlog.fraction if is_telling else None)
                so_far, is_aided = Walked(walked, dry, self.given), False
                for number, (method, share_after) in enumerate(aids):
                    if share := share_after(so_far):
                        credits[number] += share * max(moves, 1)
                    while share and credits[number] > 0 and (done := next(method, None)):
                        credits[number], is_aided = credits[number] - done.moves, True
                        yield Slice(done.moves)

    def _next_batch(self, backlog: Backlog) -> Batch:
        batch = backlog.due.popleft()
        if self.room < len(batch):
            batch, rest = batch.split(int(self.room))
            backlog.due.appendleft(rest)
        self.given += len(batch)
        return batch
