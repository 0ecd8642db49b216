"""A Dask cluster as a pool. Dask itself runs a task again if its worker dies."""

import logging
import re
from asyncio import run_coroutine_threadsafe
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from threading import Thread
from time import perf_counter
from typing import Any

from tilefit.cover import log
from tilefit.cover.cluster.executor import Pool
from tilefit.cover.cluster.worker import abandon
from tilefit.errors import WorkerError

CONNECT_SECONDS = 3
ANSWER_SECONDS = 1
SECONDS_BETWEEN_CENSUSES = 1
SILENT_SECONDS = 60  # after which the scheduler counts as lost
DEFAULT_PORT = 8786

_ADDRESS = re.compile(r"(?:(tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:.]+\])(?::([0-9]{1,5}))?/?")


class _Cluster(Pool):
    """Workers may come and go, so it counts their threads now and then."""

    def __init__(self, client: Any, address: str, limit: int | None) -> None:  # noqa: ANN401
        super().__init__(client.get_executor(pure=False), 1)
        self._client, self._address, self._limit = client, address, limit
        self._threads = sum(client.nthreads().values())
        self._census: Any = None
        self._next_census = perf_counter() + SECONDS_BETWEEN_CENSUSES
        self._idle = False

    def workers(self) -> int:
        self._take_census()
        if not self._threads and not self._idle:
            log.warning("The cluster at %s has no workers; waiting for one.", self._address)
        self._idle = not self._threads
        return max(min(self._threads, self._limit or self._threads), 1)

    def room(self) -> int:
        return min(super().room(), self._limit) if self._limit else super().room()

    def abandon(self, job: str, futures: object) -> None:
        """Closing the client cancels the futures, and unlike `cancel` it waits only briefly."""
        if self._client.status == "running":
            with suppress(Exception):  # a task that is not told just runs to its end
                self._client.sync(self._client.run, abandon, job, callback_timeout=ANSWER_SECONDS)

    def may_retry(self, error: BaseException) -> bool:
        """Dask gives a task up once a few workers have died with it in hand."""
        return type(error).__name__ == "KilledWorker"

    def failure(self, error: BaseException) -> WorkerError:
        if self._client.status != "running" or isinstance(error, CancelledError):
            return WorkerError(f"lost the scheduler at {self._address}")
        if isinstance(error, ImportError) or "deserializ" in str(error):
            advice = "the scheduler and every worker need this release of tilefit"
            return WorkerError(f"a task could not be read there; {advice}")
        return super().failure(error)

    def _take_census(self) -> None:
        """In the background, since a scheduler that hangs must not hold up Ctrl-C."""

        async def count() -> int:
            return sum((await self._client.scheduler.ncores()).values())

        if self._client.status == "closed":
            raise self.failure(CancelledError())
        if self._census and self._census.done():
            with suppress(Exception):  # a task will show what is wrong
                self._threads = self._census.result()
            self._census, self._next_census = None, perf_counter() + SECONDS_BETWEEN_CENSUSES
        if self._census and perf_counter() > self._next_census + SILENT_SECONDS:
            raise self.failure(CancelledError())
        if not self._census and perf_counter() > self._next_census:
            self._next_census = perf_counter()
            self._census = run_coroutine_threadsafe(count(), self._client.loop.asyncio_loop)


@contextmanager
def cluster_at(address: str, workers: int | None) -> Iterator[Pool]:
    """With `workers`, no more tasks than that are out at once."""
    match = _ADDRESS.fullmatch(address.strip())
    if not match or not 0 < int(match[3] or DEFAULT_PORT) < 2**16:
        raise WorkerError(f"give an address like tcp://host:8786, not {address[:60]!r}")
    address = f"{match[1] or 'tcp'}://{match[2]}:{match[3] or DEFAULT_PORT}"
    try:
        from distributed import Client
    except ImportError:
        raise WorkerError("a cluster needs Dask: pip install 'dask[distributed]'") from None
    _quieten_dask()
    connecting: Future[tuple[Any, Pool]] = Future()

    def connect(make: Any = Client) -> None:  # noqa: ANN401
        try:
            client = make(address, timeout=CONNECT_SECONDS, set_as_default=False)
            connecting.set_result((client, _Cluster(client, address, workers)))
        except Exception as error:
            connecting.set_exception(error)

    # Dask's own timeout does not cover a port that accepts the connection and then says nothing.
    Thread(target=connect, daemon=True).start()
    try:
        client, cluster = connecting.result(CONNECT_SECONDS + 2 * ANSWER_SECONDS)
    except Exception as error:
        cause = "" if isinstance(error, OSError) else f": {' '.join(str(error).split())[:200]}"
        raise WorkerError(f"no Dask scheduler answers at {address}{cause}") from None
    try:
        yield cluster
    finally:
        with suppress(Exception):
            client.close(timeout=ANSWER_SECONDS)


def _quieten_dask() -> None:
    """It logs a traceback for each fault that is reported here in a line."""
    for name in ["tornado", "asyncio", *logging.root.manager.loggerDict]:
        if name.partition(".")[0] in ("distributed", "tornado", "asyncio"):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
