"""The one way into the search, for the library, the commands and the studio alike."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from math import inf
from typing import TYPE_CHECKING

from tilefit.cover import log
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.checkpoint.schema import Question, saved_tally
from tilefit.cover.control import cause_of
from tilefit.cover.host import Host
from tilefit.cover.problem import Impossible
from tilefit.cover.race import Work
from tilefit.cover.solutions import NOTHING, Tally
from tilefit.cover.strategy.to_count import count_all
from tilefit.errors import PuzzleError, SearchStopped, Stop
from tilefit.model.puzzle import BEST_GOALS, Puzzle
from tilefit.model.validation import instance, whole_number
from tilefit.model.wording import hint, shown
from tilefit.search.counts import Counts
from tilefit.search.options import Options, control_for
from tilefit.search.problems import problem_at_its_best

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from tilefit.cover.cluster.executor import Pool
    from tilefit.formats.storage import FilePath
    from tilefit.model.arrangement import Arrangement
    from tilefit.model.exact_cover import ExactCover
    from tilefit.search.covers.questions import CoverAnswer, CoverListing
    from tilefit.search.listing import Listing
    from tilefit.search.solution_set import SolutionSet
    from tilefit.search.solving import Answer

NOTHING_TO_SAVE = "Nothing is saved: only a best packing's search has progress to keep."


class Search:
    """Limits, progress and a place to run, for one question or for several in a row.

    `solving`, `counting` and `building_set` give their work in slices, for `control.drive`.
    `solve`, `count` and `solution_set` drive it to its end. The `host` is by default this machine.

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
        host: Host | None = None,
        checkpoint: FilePath | None = None,
        executor: Executor | None = None,
        cluster: str | None = None,
        on_resume: Callable[[float, bool], object] | None = None,
    ) -> None:
        for name in options.keys() - Options.__optional_keys__:
            raise _unknown_option(name, caller or Search)
        self.control = control_for(host, **options)
        self._options = options
        self._cluster, self._on_resume, self._workers = cluster, on_resume, options.get("workers")
        self._checkpoint = None
        if checkpoint is not None:
            from tilefit.formats.storage import as_path

            self._checkpoint = as_path(checkpoint)
        self._pool = None if executor is None else self._pool_of(executor)

    @property
    def milliseconds(self) -> float:
        return self.control.milliseconds

    @property
    def best_packing(self) -> Arrangement | None:
        """While a best packing is sought, the best so far."""
        return getattr(self.control.packing, "arrangement", None)

    def check(self) -> None:
        """Raises `SearchStopped` if a limit has been met."""
        self.control.check()

    def holding_back_ctrl_c(self) -> AbstractContextManager[None]:
        """With a checkpoint, `KeyboardInterrupt` waits until the search has stopped and saved.

        It could otherwise strike in the middle of a step, where there is nothing sound to save.
        """
        return self._held_back() if self._checkpoint else nullcontext()

    @contextmanager
    def _held_back(self) -> Iterator[None]:
        from signal import SIGINT, default_int_handler, getsignal, signal
        from threading import current_thread, main_thread

        if current_thread() is not main_thread() or getsignal(SIGINT) is not default_int_handler:
            yield
            return
        signal(SIGINT, lambda *_: setattr(self.control, "is_interrupted", True))
        try:
            yield
        finally:
            signal(SIGINT, default_int_handler)
            if self.control.is_interrupted:
                raise KeyboardInterrupt from None

    def solve(self, puzzle: Puzzle, *, explain: bool = True) -> Answer:
        return self.control.run(self.solving(puzzle, explain=explain))

    def solving(self, puzzle: Puzzle, *, explain: bool = True) -> Work[Answer]:
        from tilefit.search.solving import answer_for

        control = self.control
        control.has_end = False
        if instance(puzzle, Puzzle, "the puzzle").goal in BEST_GOALS:
            with self._recorder(puzzle, Question(solving=True)) as recorder:
                return (yield from answer_for(puzzle, control, recorder, explain=explain))
        if self._checkpoint:
            log.warning(NOTHING_TO_SAVE)
        return (yield from answer_for(puzzle, control, Recorder(control), explain=explain))

    def solve_cover(self, cover: ExactCover) -> CoverAnswer:
        from tilefit.search.covers.questions import answer_for

        if self._checkpoint:
            log.warning(NOTHING_TO_SAVE)
        return self.control.run(answer_for(cover, self.control))

    def count(
        self, puzzle: Puzzle | ExactCover, *, labelled: bool = False, limit: int | None = None
    ) -> Counts:
        return self.control.run(self.counting(puzzle, labelled=labelled, limit=limit))

    def counting(
        self, puzzle: Puzzle | ExactCover, *, labelled: bool = False, limit: int | None = None
    ) -> Work[Counts]:
        control = self.control
        if not isinstance(puzzle, Puzzle):
            _check_cover(puzzle, labelled)
        control.enough = inf if limit is None else whole_number(limit, "the limit")
        stopped: Stop | None = None
        with self._recorder(puzzle, Question(labelled=labelled)) as recorder:
            try:
                tally = yield from self._tally(puzzle, labelled, recorder)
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
            yield Listing(puzzle, self.control, recorder, every, limit, self._pool)

    @contextmanager
    def listing_of_cover(
        self, cover: ExactCover, *, limit: int | None = None
    ) -> Iterator[CoverListing]:
        from tilefit.search.covers.questions import CoverListing

        with self._recorder(cover, Question(listing=True)) as recorder:
            yield CoverListing(cover, self.control, recorder, False, limit, self._pool)

    def solution_set(self, puzzle: Puzzle, *, best_score: int | None = None) -> SolutionSet:
        return self.control.run(self.building_set(puzzle, best_score=best_score))

    def building_set(self, puzzle: Puzzle, *, best_score: int | None = None) -> Work[SolutionSet]:
        from tilefit.search.solution_set import set_of

        instance(puzzle, Puzzle, "the puzzle")
        return set_of(puzzle, self.control, self._options, best_score)

    def _tally(
        self, puzzle: Puzzle | ExactCover, labelled: bool, recorder: Recorder
    ) -> Work[Tally]:
        if recorder.notes.finished and recorder.notes.counted:
            return Tally(*recorder.notes.counted)
        try:
            self.control.check()
            tally = yield from self._counted(puzzle, labelled, recorder)
        except Impossible as why:
            log.info("There is no solution: %s.", why.reason)
            tally = NOTHING
        recorder.finish(counted=saved_tally(tally))
        return tally

    def _counted(
        self, puzzle: Puzzle | ExactCover, labelled: bool, recorder: Recorder
    ) -> Work[Tally]:
        control, pool = self.control, self._pool
        if not isinstance(puzzle, Puzzle):
            from tilefit.search.covers.questions import problem_for

            return (yield from count_all(problem_for(puzzle, recorder), control, recorder, pool))
        problem = yield from problem_at_its_best(puzzle, control, recorder, labelled=labelled)
        if puzzle.separable:
            from tilefit.search.separable import count_separable

            return (yield from count_separable(problem, control, recorder, pool))
        if puzzle.symmetric and not (labelled or recorder.file or pool or control.enough < inf):
            from tilefit.search.symmetric_count import can_be_folded, count_symmetric

            if can_be_folded(problem):
                return (yield from count_symmetric(problem, control))
        return (yield from count_all(problem, control, recorder, pool))

    def _recorder(
        self, puzzle: Puzzle | ExactCover, question: Question
    ) -> AbstractContextManager[Recorder]:
        if self._checkpoint or self._pool or self._cluster is not None:
            return self._opened(puzzle, question)
        return nullcontext(Recorder(self.control))

    @contextmanager
    def _opened(self, puzzle: Puzzle | ExactCover, question: Question) -> Iterator[Recorder]:
        """Opens the checkpoint, and then the cluster unless there is nothing left to do."""
        control, file = self.control, None
        with ExitStack() as stack:
            if self._checkpoint:
                from tilefit.search.checkpoint.resuming import open_checkpoint

                with control.off_the_clock():
                    file = open_checkpoint(self._checkpoint, puzzle, question, control.seed)
                stack.enter_context(closing(file))
            recorder = Recorder(control, file)
            if recorder.resumed and self._on_resume:
                self._on_resume(control.earlier_seconds, recorder.notes.finished)
            if self._cluster is not None and not recorder.notes.finished:
                from tilefit.cover.cluster.dask import cluster_at

                self._pool = stack.enter_context(cluster_at(self._cluster, self._workers))
            seeks_best = isinstance(puzzle, Puzzle) and puzzle.goal in BEST_GOALS
            if self._pool and seeks_best and recorder.notes.best_score is None:
                log.warning("Finding the best score first, on this machine.")
            yield recorder

    def _pool_of(self, executor: Executor) -> Pool:
        """No executor tells its size in public, but the standard library's let it be seen."""
        from concurrent.futures import Executor

        from tilefit.cover.cluster.executor import Pool

        if not isinstance(executor, Executor):
            raise PuzzleError(f"the executor must be an Executor, not {shown(executor)}")
        size = getattr(executor, "_max_workers", None) if self._workers is None else None
        return Pool(executor, size if isinstance(size, int) else self.control.workers)


def _check_cover(cover: object, labelled: bool) -> None:
    from tilefit.model.exact_cover import ExactCover

    if not isinstance(cover, ExactCover):
        instance(cover, Puzzle, "the puzzle")
    if labelled:
        raise PuzzleError("an exact cover has no copies of a piece to tell apart")


def _unknown_option(name: str, caller: Callable[..., object]) -> TypeError:
    from inspect import signature

    own = [each.name for each in signature(caller).parameters.values() if each.name != "options"]
    advice = hint(name, [*own, *Options.__annotations__])
    return TypeError(f"{caller.__name__}() got an unexpected keyword argument {name!r}; {advice}")
