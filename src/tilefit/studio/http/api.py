"""Carrying a request to the service and its reply back. Each is answered on a thread of its own."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import closing, suppress
from functools import partial
from threading import Thread
from time import perf_counter
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from tilefit.cover.host import Machine
from tilefit.cover.race import Slice, Work
from tilefit.studio.service.jobs import Job, OneThread
from tilefit.studio.service.messages import Refusal, Reply, Statuses
from tilefit.studio.service.routes import INSTANT, Answering, Service, route_of

PATIENCE = 2.0  # seconds; a cancelled job takes a moment to make room
RETRY_SECONDS = 0.02


class Threads(Machine, OneThread):
    def side_by_side(self, *works: Work[None]) -> Work[None]:
        yield Slice(0)
        self.together([partial(_run_out, work) for work in works])


class Api:
    def __init__(self, service: Service) -> None:
        self._service = service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        name = f"{request.method} /{request.path_params['path']}"
        asked = name, request.query_params, await _json_of(request)
        give_up_at = perf_counter() + PATIENCE
        while True:
            job = Job(Threads)
            watching = asyncio.create_task(_abandon_when_gone(job, receive))
            try:
                return await _reply(
                    self._service.answer(job, *asked), route_of(name), request, send
                )
            except Refusal as refusal:
                if refusal.status != 429 or perf_counter() > give_up_at:
                    raise
            finally:
                watching.cancel()
                job.abandon()
            await asyncio.sleep(RETRY_SECONDS)


def _run_out(steps: Iterator[object]) -> None:
    deque(steps, maxlen=0)


async def _json_of(request: Request) -> object:
    if "json" not in request.headers.get("content-type", "").partition(";")[0]:
        return None
    try:
        return json.loads(await request.body() or "null")
    except (ValueError, RecursionError):
        raise Refusal(400, "body: it is not JSON") from None


async def _abandon_when_gone(job: Job, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    job.abandon()


async def _reply(steps: Answering, route: str, request: Request, send: Send) -> None:
    step = _advance(steps) if route in INSTANT else await run_in_threadpool(_advance, steps)
    if isinstance(step, Reply):
        headers = {"x-warnings": quote(step.warnings)} if step.warnings else None
        response = Response(step.data, 200 if step.media_type else 204, headers, step.media_type)
        await response(request.scope, request.receive, send)
    elif isinstance(step, Statuses):
        Thread(target=_run_out, args=[steps], daemon=True).start()
        lines = StreamingResponse(_statuses(step), media_type="application/x-ndjson")
        with suppress(OSError):
            await lines.stream_response(send)
    else:
        headers = {"content-disposition": "attachment"}
        lines = StreamingResponse(_text(step, steps), 200, headers, "text/plain")
        # If it fails, it is left unfinished, so that a short download never passes for a whole one.
        with closing(steps), suppress(Refusal, OSError):
            await lines.stream_response(send)


def _advance(steps: Answering) -> Reply | Statuses | bytes:
    """Runs slices until there is something to send."""
    try:
        while isinstance(step := next(steps), Slice):
            pass
    except StopIteration as end:
        reply: Reply = end.value
        return reply
    return step


async def _statuses(statuses: Statuses) -> AsyncIterator[str]:
    started = perf_counter()
    while True:
        status = statuses.read()
        yield json.dumps(status) + "\n"
        if not status["running"]:
            return
        await asyncio.sleep(min(max((perf_counter() - started) / 4, 0.005), 0.15))


async def _text(first: bytes, steps: Answering) -> AsyncIterator[bytes]:
    yield first
    while isinstance(step := await run_in_threadpool(_advance, steps), bytes):
        yield step
