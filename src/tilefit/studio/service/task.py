"""Work that has one answer, such as a survey, and whose progress a page follows meanwhile."""

from collections.abc import Callable
from threading import Thread

from tilefit.errors import SearchStopped, TilefitError
from tilefit.search.control import Progress
from tilefit.search.entry import Search
from tilefit.studio.service.jobs import MEMORY, Jobs
from tilefit.studio.service.views import Data


class Task:
    def __init__(self, jobs: Jobs, work: Callable[[Search], Data], seed: int = 0) -> None:
        self.cancel = jobs.begin()
        self._fraction = 0.0
        self._outcome: Data = {"error": "the studio could not do that"}
        self._thread = Thread(target=self._run, args=[jobs, work, seed], daemon=True)
        self._thread.start()

    def status(self) -> Data:
        """The last one has an `answer`, an `error`, or the reason why it `stopped`."""
        if self._thread.is_alive():
            return {"running": True, "fraction": self._fraction}
        return {"running": False} | self._outcome

    def _run(self, jobs: Jobs, work: Callable[[Search], Data], seed: int) -> None:
        try:
            search = Search(
                {"memory": MEMORY, "cancel": self.cancel, "progress": self._note, "seed": seed}
            )
            self._outcome = {"answer": work(search)}
        except SearchStopped as stop:
            self._outcome = {"stopped": stop.cause}
        except MemoryError:
            self._outcome = {"stopped": "memory"}
        except TilefitError as error:
            self._outcome = {"error": str(error)}
        finally:
            jobs.end(self.cancel)

    def _note(self, progress: Progress) -> None:
        self._fraction = progress.fraction
