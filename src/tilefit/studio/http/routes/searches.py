"""Starting, watching and stopping searches, and reading their solutions."""

import json
from collections.abc import AsyncIterator, Iterator
from itertools import islice
from time import perf_counter
from typing import Annotated

import anyio
from fastapi import APIRouter, Query

from tilefit.formats.json import placements_data
from tilefit.formats.line.writer import LineWriter
from tilefit.studio.http.state import Studio
from tilefit.studio.http.streaming import Stream
from tilefit.studio.service.design import Design
from tilefit.studio.service.jobs import Refusal
from tilefit.studio.service.search import Search
from tilefit.studio.service.views import Data

MOST_AT_ONCE = 200
MOST_CELLS_AT_ONCE = 200_000
CHUNK_SECONDS = 0.05

router = APIRouter(prefix="/searches")


@router.post("")
def start(design: Design, studio: Studio, every: bool = False) -> Stream:
    """Answers with a line of status now and then. The search lasts only while that is read."""
    search = studio.searches.start(design, every)

    def drop_if_unread() -> None:
        if search.running:
            studio.searches.forget(search.id)

    return Stream(_statuses(search), "application/x-ndjson", drop_if_unread)


@router.get("/{search_id}")
async def status(search_id: str, studio: Studio) -> Data:
    return studio.searches.get(search_id).status()


@router.post("/{search_id}/stop", status_code=204)
async def stop(search_id: str, studio: Studio) -> None:
    studio.searches.get(search_id).cancel.set()


@router.delete("/{search_id}", status_code=204)
async def forget(search_id: str, studio: Studio) -> None:
    studio.searches.forget(search_id)


@router.get("/{search_id}/solutions")
def solutions(
    search_id: str,
    studio: Studio,
    start: Annotated[int, Query(ge=0)] = 0,
    count: Annotated[int, Query(ge=1, le=MOST_AT_ONCE)] = 1,
) -> Data:
    search = studio.searches.get(search_id)
    if not (kept := search.kept):
        return {"solutions": []}
    board, line = search.puzzle.board, LineWriter(search.puzzle)
    count = max(min(count, MOST_CELLS_AT_ONCE // (board.width * board.height)), 1)
    found = (kept[index] for index in range(start, min(start + count, len(kept))))
    return {
        "solutions": [
            {"placements": placements_data(solution), "line": line(solution), "found_at": time}
            for solution, time in found
        ]
    }


@router.get("/{search_id}/lines")
def lines(
    search_id: str, studio: Studio, count: Annotated[int | None, Query(ge=1, lt=2**63)] = None
) -> Stream:
    """The first `count` solutions, or all of them. Those that are kept need no new search."""
    search = studio.searches.get(search_id)
    if not search.can_list:
        raise Refusal(409, "this search has no solutions to list")
    cancel = studio.jobs.begin()
    solutions = search.solutions(search.every, cancel)
    if count and (kept := search.kept) and count <= len(kept):
        solutions = (kept[index][0] for index in range(count))
    text = map(LineWriter(search.puzzle), islice(solutions, count))
    headers = {"content-disposition": "attachment"}
    return Stream(_chunks(text), "text/plain", lambda: studio.jobs.end(cancel), headers)


async def _statuses(search: Search) -> AsyncIterator[str]:
    while True:
        status = search.status()
        yield json.dumps(status) + "\n"
        if not status["running"]:
            return
        await anyio.sleep(min(max(search.milliseconds / 4000, 0.005), 0.15))


async def _chunks(lines: Iterator[str]) -> AsyncIterator[str]:
    def next_chunk() -> str:
        until, chunk = perf_counter() + CHUNK_SECONDS, []
        for line in lines:
            chunk.append(line + "\n")
            if perf_counter() > until:
                break
        return "".join(chunk)

    while chunk := await anyio.to_thread.run_sync(next_chunk, abandon_on_cancel=True):
        yield chunk
