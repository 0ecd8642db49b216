"""A long response that learns at once when its reader has gone."""

import json
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from time import perf_counter

import anyio
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from tilefit.errors import SearchStopped
from tilefit.studio.service.page_data import Data


class Stream(StreamingResponse):
    """`when_over` is called however it ends.

    If its search is stopped, the response is left unfinished, so that a short download never
    passes for a whole one.
    """

    def __init__(
        self,
        content: AsyncIterator[str] | AsyncIterator[bytes],
        media_type: str,
        when_over: Callable[[], None],
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(content, headers=headers, media_type=media_type)
        self._when_over = when_over

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write() -> None:
            with suppress(SearchStopped, MemoryError, OSError):
                await self.stream_response(send)
            tasks.cancel_scope.cancel()

        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(write)
                await self.listen_for_disconnect(receive)
                tasks.cancel_scope.cancel()
        finally:
            self._when_over()


def followed(status: Callable[[], Data], when_over: Callable[[], None]) -> Stream:
    """A line of JSON now and then, until one says that the work is no longer `running`."""
    return Stream(_statuses(status), "application/x-ndjson", when_over)


async def _statuses(read: Callable[[], Data]) -> AsyncIterator[str]:
    started = perf_counter()
    while True:
        status = read()
        yield json.dumps(status) + "\n"
        if not status["running"]:
            return
        await anyio.sleep(min(max((perf_counter() - started) / 4, 0.005), 0.15))
