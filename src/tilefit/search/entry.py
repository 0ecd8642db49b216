"""The one way into the search, for the library, the commands and the studio alike."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from math import inf
from signal import SIGINT, default_int_handler, getsignal, signal
from threading import current_thread, main_thread
from typing import TYPE_CHECKING

from tilefit.errors import SearchStopped, Stop
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import BEST_GOALS, Puzzle
from tilefit.model.validation import instance, whole_number
from tilefit.model.wording import hint
from tilefit.search import log
from tilefit.search.checkpoint.recorder import Recorder
from tilefit.search.checkpoint.schema import Question, saved_tally
from tilefit.search.compile.problem import Impossible
from tilefit.search.control import Control, Options, cause_of
from tilefit.search.counting import NOTHING, Counts, Tally
from tilefit.search.race import run
from tilefit.search.solving import Answer, answer_for, problem_at_its_best
from tilefit.search.strategy import count_all

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from tilefit.formats.storage import FilePath
    from tilefit.search.estimating import Estimate
    from tilefit.search.listing import Listing
    from tilefit.search.solution_set import SolutionSet


class Search:
    """Limits, progress and a place to run, for one question or for several in a row.

    Its clock starts when it is made. `caller` is the public function to blame for an unknown
    option. A count or a listing is saved in the `checkpoint`, and gives its tasks to the `executor`
    or to the Dask scheduler at the address `cluster`. If the checkpoint holds earlier runs,
    `on_resume` is given their seconds, and whether they finished.
    """

    def __init__(
        self,
        options: Options,
        caller: Callable[..., object] | None = None,
        *,
        checkpoint: FilePath | None = None,
        executor: Executor | None = None,
        cluster: str | None = None,
        on_resume: Callable[[float, bool], object] | None = None,
    ) -> None:
        for name in options.keys() - Options.__optional_keys__:
            raise _unknown_option(name, caller or Search)
        self._control = Control(**options)
        self._options = options
        self._cluster, self._on_resume, self._workers = cluster, on_resume, options.get("workers")
        self._checkpoint = None
        if checkpoint is not None:
            from tilefit.formats.storage import as_path

            self._checkpoint = as_path(checkpoint)
        if executor is not None:
            from tilefit.search.parallel.executor import pool_of

            self._control.pool = pool_of(executor, self._control, self._workers)

    @property
    def control(self) -> Control:
        """For the questions of design/, each of which is many searches under the same limits."""
        return self._control

    @property
    def milliseconds(self) -> float:
        return self._control.milliseconds

    @property
    def workers(self) -> int:
        return self._control.workers

    @property
    def best_packing(self) -> Arrangement | None:
        """Under the "most" goals, the best that has been found so far."""
        return self._control.packing

    @property
    def is_packing(self) -> bool:
        """Whether it is still looking for the best score."""
        return self._control.standing is not None

    def check(self) -> None:
        """Raises `SearchStopped` if a limit has been met."""
        self._control.check()

    @contextmanager
    def holding_back_ctrl_c(self) -> Iterator[None]:
        """With a checkpoint, `KeyboardInterrupt` waits until the search has stopped and saved.

        It could otherwise strike in the middle of a step, where there is nothing sound to save.
        """
        is_ours = current_thread() is main_thread() and getsignal(SIGINT) is default_int_handler
        if not self._checkpoint or not is_ours:
            yield
            return
        signal(SIGINT, lambda *_: setattr(self._control, "is_interrupted", True))
        try:
            yield
        finally:
            signal(SIGINT, default_int_handler)
            if self._control.is_interrupted:
                raise KeyboardInterrupt from None

    def solve(self, puzzle: Puzzle, *, explain: bool = True) -> Answer:
        self._control.has_end = False
        if instance(puzzle, Puzzle, "the puzzle").goal in BEST_GOALS:
            with self._recorder(puzzle, Question(solving=True)) as recorder:
                return answer_for(puzzle, self._control, recorder, explain=explain)
        if self._checkpoint:
            log.warning("Nothing is saved: only a best packing's search has progress to keep.")
        return answer_for(puzzle, self._control, Recorder(self._control), explain=explain)

    def smallest(self, puzzle_of: Callable[[int], Puzzle], sizes: range) -> Answer:
        from tilefit.search.smallest import smallest

        self._control.has_end = False
        return smallest(puzzle_of, sizes, self._control)

    def count(self, puzzle: Puzzle, *, labelled: bool = False, limit: int | None = None) -> Counts:
        control = self._control
        instance(puzzle, Puzzle, "the puzzle")
        control.enough = inf if limit is None else whole_number(limit, "the limit")
        stopped: Stop | None = None
        with self._recorder(puzzle, Question(labelled=labelled)) as recorder:
            try:
                tally = self._tally(puzzle, labelled, recorder)
            except (SearchStopped, MemoryError) as stop:
                stopped = cause_of(stop)
                tally = control.seen
            finally:
                control.seen, control.enough = NOTHING, inf
        total, unique, told_apart = saved_tally(tally)
        if limit is not None and total >= limit:
            total, unique, told_apart, stopped = limit, min(unique, limit), limit, "limit"
        return Counts(total, unique, told_apart if labelled else None, stopped, self.milliseconds)

    @contextmanager
    def listing(
        self,
        puzzle: Puzzle,
        *,
        every: bool = False,
        limit: int | None = None,
        best_score: int | None = None,
        file: str = "",
        drawn: bool = False,
    ) -> Iterator[Listing]:
        """A `best_score` that is known need not be proved again.

        A checkpoint goes on only with the same `file`, an extension, and the same `drawn`.
        """
        from tilefit.search.listing import Listing

        with self._recorder(puzzle, Question(True, False, every, file, drawn)) as recorder:
            if best_score is not None:
                recorder.note(best_score=best_score)
            yield Listing(puzzle, self._control, recorder, every, limit)

    def solution_set(self, puzzle: Puzzle, *, best_score: int | None = None) -> SolutionSet:
        from tilefit.search.solution_set import set_of

        instance(puzzle, Puzzle, "the puzzle")
        return set_of(puzzle, self._control, self._options, best_score)

    def estimate(self, puzzle: Puzzle) -> Estimate:
        from tilefit.search.estimating import estimate_within

        return estimate_within(instance(puzzle, Puzzle, "the puzzle"), self._control)

    def _tally(self, puzzle: Puzzle, labelled: bool, recorder: Recorder) -> Tally:
        if recorder.notes.finished and recorder.notes.counted:
            return Tally(*recorder.notes.counted)
        try:
            problem = problem_at_its_best(puzzle, self._control, recorder, labelled=labelled)
            tally = run(count_all(problem, self._control, recorder), self._control)
            assert tally  # a complete search never gives up
        except Impossible as why:
            log.info("There is no solution: %s.", why.reason)
            tally = NOTHING
        recorder.finish(counted=saved_tally(tally))
        return tally

    @contextmanager
    def _recorder(self, puzzle: Puzzle, question: Question) -> Iterator[Recorder]:
        """Opens the checkpoint, and then the cluster unless there is nothing left to do."""
        control, file = self._control, None
        with ExitStack() as stack:
            if self._checkpoint:
                from tilefit.search.checkpoint.file import CheckpointFile

                seed = control.seed - 2**64 * (control.seed >= 2**63)  # as it was typed
                file = CheckpointFile(self._checkpoint, puzzle, question, seed)
                stack.enter_context(closing(file))
            recorder = Recorder(control, file)
            if recorder.resumed and self._on_resume:
                self._on_resume(control.earlier_seconds, recorder.notes.finished)
            if self._cluster is not None and not recorder.notes.finished:
                from tilefit.search.parallel.dask import cluster_at

                control.pool = stack.enter_context(cluster_at(self._cluster, self._workers))
            yield recorder


def _unknown_option(name: str, caller: Callable[..., object]) -> TypeError:
    from inspect import signature

    own = [each.name for each in signature(caller).parameters.values() if each.name != "options"]
    advice = hint(name, [*own, *Options.__annotations__])
    return TypeError(f"{caller.__name__}() got an unexpected keyword argument {name!r}; {advice}")
