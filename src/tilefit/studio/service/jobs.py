"""Limiting how much runs at once, and stopping it all."""

from threading import Event, Semaphore

from tilefit.errors import TilefitError

MOST_RUNNING = 4
PATIENCE = 2.0  # seconds; a cancelled job takes a moment to make room
MEMORY = 2**30  # for one job's tables


class Refusal(TilefitError):
    """A sound request that cannot be met, with its HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Jobs:
    """A job is known by the event that cancels it."""

    def __init__(self) -> None:
        self._room = Semaphore(MOST_RUNNING)
        self._running: set[Event] = set()

    def __len__(self) -> int:
        return len(self._running)

    def begin(self) -> Event:
        if not self._room.acquire(timeout=PATIENCE):
            raise Refusal(
                429,
                f"{MOST_RUNNING} searches or downloads are running already; "
                "stop one, or close its tab",
            )
        self._running.add(cancel := Event())
        return cancel

    def end(self, cancel: Event) -> None:
        cancel.set()
        self._running.remove(cancel)
        self._room.release()

    def cancel_all(self) -> None:
        for cancel in self._running.copy():
            cancel.set()
