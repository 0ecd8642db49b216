"""Starting, watching and stopping searches, and reading their solutions."""

from collections.abc import AsyncIterator, Iterator
from decimal import Decimal
from math import prod
from typing import Annotated

import anyio
from fastapi import APIRouter, Query

from tilefit.formats.line.writer import LineWriter
from tilefit.studio.http.state import Studio
from tilefit.studio.http.streaming import Stream, followed
from tilefit.studio.service.design import Design
from tilefit.studio.service.jobs import Task
from tilefit.studio.service.page_data import Data, digits, placements_of
from tilefit.studio.service.refusal import Refusal
from tilefit.studio.service.solution_text import first_lines

MOST_AT_ONCE = 200
MOST_CELLS_AT_ONCE = 200_000

router = APIRouter(prefix="/searches")


@router.post("")
def start(design: Design, studio: Studio, every: bool = False) -> Stream:
    """Answers with a line of status now and then. The search lasts only while that is read."""
    search = studio.searches.start(design, every)

    def drop_if_unread() -> None:
        if search.running:
            studio.searches.forget(search.id)

    return followed(search.status, drop_if_unread)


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
    start: Annotated[str, Query(pattern="^[0-9]+$")] = "0",
    count: Annotated[int, Query(ge=1, le=MOST_AT_ONCE)] = 1,
) -> Data:
    search = studio.searches.get(search_id)
    board, line = search.puzzle.board, LineWriter(search.puzzle)
    count = max(min(count, MOST_CELLS_AT_ONCE // prod(board.extent)), 1)
    found = search.solutions(int(Decimal(start)), count)  # int() refuses over 4,300 digits
    return {
        "solutions": [
            {
                "placements": placements_of(search.puzzle, solution.placements),
                "line": line(solution),
                "found_at": time,
            }
            for solution, time in found
        ]
    }


@router.post("/{search_id}/set")
def build_set(search_id: str, studio: Studio) -> Stream:
    """Like a search, it answers with lines of status, and lasts only while they are read."""
    search = studio.searches.get(search_id)
    if not search.can_number:
        raise Refusal(409, "only a search that has counted some solutions and ended has a set")
    task = Task(studio.jobs, search.number_all)

    def status() -> Data:
        now = {"fraction": 0.0} | task.status()
        return now | {"ready": bool(search.numbered), "too_large": now.get("stopped") == "memory"}

    return followed(status, task.cancel.set)


@router.get("/{search_id}/shares")
def shares(search_id: str, studio: Studio, piece: str | None = None) -> Data:
    """For each cell, how many solutions cover it with the piece, or else leave it empty."""
    if not (numbered := studio.searches.get(search_id).numbered):
        raise Refusal(409, "this search's set of solutions has not been built")
    cells = [{"cell": c, "solutions": digits(n)} for c, n in numbered.covering(piece).items()]
    return {"total": digits(numbered.total), "cells": cells}


@router.get("/{search_id}/lines")
def lines(
    search_id: str, studio: Studio, count: Annotated[int | None, Query(ge=1, lt=2**63)] = None
) -> Stream:
    """The first `count` solutions, or all of them. Those that are kept need no new search."""
    search = studio.searches.get(search_id)
    if not search.can_list:
        raise Refusal(409, "this search has no solutions to list")
    cancel = studio.jobs.begin()
    text = first_lines(search.lines(count, cancel), count)
    headers = {"content-disposition": "attachment"}
    return Stream(_chunks(text), "text/plain", lambda: studio.jobs.end(cancel), headers)


async def _chunks(text: Iterator[bytes]) -> AsyncIterator[bytes]:
    while chunk := await anyio.to_thread.run_sync(lambda: next(text, b""), abandon_on_cancel=True):
        yield chunk
