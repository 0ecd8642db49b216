"""One puzzle's search: a solution first, then the count and the list side by side."""

import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager
from threading import Event
from time import perf_counter

from tilefit.cover.control import Progress
from tilefit.errors import SearchStopped, Stop
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.model.rule_words import GOALS
from tilefit.search import entry
from tilefit.search.counts import Counts
from tilefit.search.listing import Listing
from tilefit.search.options import Options
from tilefit.search.solving import Answer
from tilefit.studio.service.all_solutions import AllSolutions
from tilefit.studio.service.design import Design
from tilefit.studio.service.jobs import MEMORY
from tilefit.studio.service.listed_solutions import ListedSolutions, after_first
from tilefit.studio.service.page_data import Data, digits, marks_of
from tilefit.studio.service.solution_text import Chunks, kept_lines, line_of, lines_after

HEAD_START = 0.1  # seconds; most counts end sooner, if the listing leaves them the cores

_BUTTONS: dict[str | None, str] = {  # for each kind of suggestion
    "lift": "Take the placed pieces off",
    "turn": "Let pieces rotate",
    "flip": "Let pieces rotate and flip",
    "turn-and-flip": "Let pieces rotate and flip",
    "repeat": "Any number of each piece",
    "repeat-most": "Cover the most cells, with any number of each piece",
    **{str(goal): words.title for goal, words in GOALS.items()},
    "no-min": "Let any piece be left out",
}


class Search:
    """`run` works on a thread of its own, and `status` may be read at any moment."""

    def __init__(self, design: Design, puzzle: Puzzle, every: bool, cancel: Event) -> None:
        self.id = secrets.token_hex(8)
        self.puzzle, self.every, self.cancel = puzzle, every, cancel
        self.kept: ListedSolutions | None = None
        self.numbered: AllSolutions | None = None
        self._design = design
        self._started = perf_counter()
        self._took: float | None = None
        self._progress = Progress(0, 0, 0)
        self._answer: Answer | None = None
        self._why_not: Data | None = None
        self._counts: Counts | None = None
        self._seen_unique = self._seen_total = 0
        self._all_kept = False
        self._stopped: Stop | None = None

    @property
    def running(self) -> bool:
        return self._took is None

    @property
    def milliseconds(self) -> float:
        return 1000 * (perf_counter() - self._started) if self._took is None else self._took

    @property
    def can_list(self) -> bool:
        """A packing that is not known to be the best is no solution to list."""
        return bool(self._answer and self.kept and self._answer.optimal is not False)

    @property
    def can_number(self) -> bool:
        return not self.running and bool(self._counts and self._counts.complete)

    def run(self, when_done: Callable[[], None]) -> None:
        try:
            self._solve()
            if self.can_list:
                with ThreadPoolExecutor(1) as pool:
                    counting = pool.submit(self._count)
                    wait([counting], HEAD_START)
                    self._list()
                    counting.result()
        finally:
            when_done()
            self._took = self.milliseconds

    def status(self) -> Data:
        running = self.running  # read first, so that a last status lacks nothing
        answer, counts, progress = self._answer, self._counts, self._progress
        unique = max(self._seen_unique, counts.unique if counts else 0)
        total = max(self._seen_total, progress.found, counts.total if counts else 0)
        return {
            "id": self.id,
            "running": running,
            "milliseconds": self.milliseconds,
            "fraction": progress.fraction,
            "seconds_left": progress.seconds_left,
            "status": "unknown" if answer is None else answer.status,
            "stopped": self._stopped,
            "score": (progress if answer is None else answer).score,
            "bound": (progress if answer is None else answer).bound,
            "unique": digits(unique if self.can_list else 0),
            "total": digits(total if self.can_list else 0),
            "counted_in": counts.milliseconds if counts is not None and counts.complete else None,
            "kept": len(self.kept) if self.kept and (answer or progress.score) else 0,
            "all_kept": self._all_kept,
            "why_not": self._why_not,
            "why_no_more": answer.reason if answer else None,
        }

    def number_all(self, search: entry.Search) -> Data:
        """Builds the set of all the solutions, when a page first has a use for it."""
        assert self._answer
        assert self.kept
        if not self.numbered:
            found = search.solution_set(self.puzzle, best_score=self._answer.score)
            self.numbered = AllSolutions(found, self.kept)
        return {}

    def solutions(self, start: int, count: int) -> list[tuple[Arrangement, float | None]]:
        """Those that were kept come with their times. The rest need the set to be built."""
        kept, numbered = self.kept, self.numbered
        if not kept:
            return []
        end = min(start + count, numbered.total if numbered else len(kept))
        return [
            (numbered.beyond_kept(index), None) if numbered and index >= len(kept) else kept[index]
            for index in range(start, end)
        ]

    def lines(self, count: int | None, cancel: Event) -> Chunks:
        """At least so many, or all. Unless enough are kept, it lists afresh, in the same order."""
        assert self.kept
        if count and count <= len(self.kept):
            yield from kept_lines(self.kept)
            return
        yield line_of(self.kept.first)
        with self._listing(self.every, {"memory": MEMORY, "cancel": cancel}) as listing:
            yield from lines_after(self.kept.first, listing, self.every)

    def _solve(self) -> None:
        def show_the_best_so_far(progress: Progress) -> None:
            if search.best_packing:
                self._keep_first(search.best_packing)
            self._progress = progress

        search = entry.Search(self._options(show_the_best_so_far))
        answer = search.solve(self.puzzle)
        if answer.solution:
            self._keep_first(answer.solution)
            self._seen_unique = self._seen_total = 1
        elif answer.reason:
            self._why_not = {"reason": answer.reason, "marks": marks_of(answer.marking)}
            if idea := answer.suggestion:
                changed = self._design.changed_to(idea.puzzle).model_dump()
                text = _BUTTONS.get(idea.kind, idea.text.replace("solvable without", "Do without"))
                self._why_not["suggestion"] = {"text": text, "design": changed}
        self._progress, self._stopped, self._answer = Progress(0, 0, 0), answer.stopped, answer

    def _keep_first(self, solution: Arrangement) -> None:
        if not self.kept or self.kept.first is not solution:
            self.kept = ListedSolutions(solution, self.milliseconds)

    def _count(self) -> None:
        self._counts = entry.Search(self._options(self._note)).count(self.puzzle)
        self._stopped = self._counts.stopped or self._stopped

    def _list(self) -> None:
        assert self.kept
        try:
            with self._listing(
                self.every, self._options(self._note_listing, MEMORY // 4)
            ) as listing:
                self._keep_from(listing, self.kept)
        except SearchStopped as stop:
            self._stopped = stop.cause
        except MemoryError:
            self._stopped = "memory"

    def _keep_from(self, listing: Listing, kept: ListedSolutions) -> None:
        kept.problem = listing.problem
        self._seen_total = len(kept.problem.images(kept.problem.codes_of(kept.first)))
        for orbit, codes in after_first(kept.first, listing, self.every):
            if kept.fullness >= 1:
                return
            kept.add(codes, self.milliseconds)
            if self.every:
                self._seen_total = max(self._seen_total, len(kept))
            else:
                self._seen_unique, self._seen_total = len(kept), self._seen_total + orbit
        self._all_kept = True

    def _options(self, progress: Callable[[Progress], None], memory: int = MEMORY) -> Options:
        return {"memory": memory, "cancel": self.cancel, "progress": progress}

    def _listing(self, every: bool, options: Options) -> AbstractContextManager[Listing]:
        assert self._answer
        return entry.Search(options).listing(
            self.puzzle, every=every, best_score=self._answer.score
        )

    def _note(self, progress: Progress) -> None:
        self._progress = progress

    def _note_listing(self, progress: Progress) -> None:
        if self._counts and self.kept:  # until then, the count is what the user waits for
            listed = self._counts.total if self.every else self._counts.unique
            share = len(self.kept) / listed if self._counts.complete else 0
            self._progress = Progress(progress.seconds, min(max(share, self.kept.fullness), 1), 0)
