"""Work that takes time: limiting how much runs at once, following it, and stopping it."""

import secrets
from collections.abc import Callable
from threading import Event, Semaphore, Thread

from tilefit.cover.control import Progress
from tilefit.errors import SearchStopped, TilefitError
from tilefit.search.entry import Search
from tilefit.studio.service.page_data import Data
from tilefit.studio.service.refusal import Refusal

MOST_RUNNING = 4
PATIENCE = 2.0  # seconds; a cancelled job takes a moment to make room
MEMORY = 2**30  # for one job's tables


class Jobs:
    """A job is known by the event that cancels it."""

    def __init__(self) -> None:
        self._room = Semaphore(MOST_RUNNING)
        self._running: dict[Event, str] = {}  # a task's comes with its ID

    def __len__(self) -> int:
        return len(self._running)

    def begin(self, task_id: str = "") -> Event:
        if not self._room.acquire(timeout=PATIENCE):
            raise Refusal(
                429,
                f"{MOST_RUNNING} searches or downloads are running already; "
                "stop one, or close its tab",
            )
        self._running[cancel := Event()] = task_id
        return cancel

    def end(self, cancel: Event) -> None:
        cancel.set()
        del self._running[cancel]
        self._room.release()

    def stop_task(self, task_id: str) -> None:
        """It still gives its last status, with whatever it has made."""
        for cancel, each in self._running.copy().items():
            if each == task_id:
                cancel.set()

    def cancel_all(self) -> None:
        for cancel in self._running.copy():
            cancel.set()


class Task:
    """A job that has one answer, such as a survey. A page follows its progress meanwhile."""

    def __init__(self, jobs: Jobs, work: Callable[[Search], Data], seed: int = 0) -> None:
        self._id = secrets.token_hex(8)
        self.cancel = jobs.begin(self._id)
        self._fraction = 0.0
        self._outcome: Data = {"error": "the studio could not do that"}
        self._thread = Thread(target=self._run, args=[jobs, work, seed], daemon=True)
        self._thread.start()

    def status(self) -> Data:
        """The last one has an `answer`, an `error`, or the reason why it `stopped`."""
        if self._thread.is_alive():
            return {"running": True, "id": self._id, "fraction": self._fraction}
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
