"""Building a finished search's set of solutions, when a page first has a use for it."""

from collections.abc import Callable
from threading import Event, Lock

from tilefit.errors import SearchStopped
from tilefit.model.puzzle import Puzzle
from tilefit.search import entry
from tilefit.search.control import Options, Progress
from tilefit.studio.service.jobs import MEMORY
from tilefit.studio.service.kept import Kept
from tilefit.studio.service.numbered import Numbered
from tilefit.studio.service.views import Data


class Numbering:
    """It is built once. It may be tried again if it was cancelled, but not if it is too large."""

    def __init__(self, puzzle: Puzzle, best_score: int | None, kept: Kept) -> None:
        self.numbered: Numbered | None = None
        self._puzzle, self._best_score, self._kept = puzzle, best_score, kept
        self._fraction = 0.0
        self._too_large = False
        self._lock = Lock()

    def build(self, cancel: Event, when_done: Callable[[], None]) -> None:
        options: Options = {"memory": MEMORY, "cancel": cancel, "progress": self._note}
        try:
            with self._lock:
                if not self.numbered and not self._too_large:
                    self._fraction = 0.0
                    search = entry.Search(options)
                    found = search.solution_set(self._puzzle, best_score=self._best_score)
                    self.numbered = Numbered(found, self._kept)
        except (SearchStopped, MemoryError) as stop:
            self._too_large = isinstance(stop, MemoryError) or stop.cause == "memory"
        finally:
            when_done()

    def status(self) -> Data:
        ready = self.numbered is not None
        return {"fraction": self._fraction, "ready": ready, "too_large": self._too_large}

    def _note(self, progress: Progress) -> None:
        self._fraction = progress.fraction
