"""What one running studio holds."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from threading import Event
from typing import Annotated

from fastapi import Depends, Request

from tilefit.studio.service.jobs import Jobs
from tilefit.studio.service.recent_searches import RecentSearches
from tilefit.studio.service.saved_puzzles import SavedPuzzles


class State:
    def __init__(self, folder: Path) -> None:
        self.shelf = SavedPuzzles(folder)
        self.jobs = Jobs()
        # Brief work has room of its own, so that a hint never waits for a long count.
        self.errands = Jobs()
        self.searches = RecentSearches(self.jobs)

    def cancel_all(self) -> None:
        self.jobs.cancel_all()
        self.errands.cancel_all()


async def _state_of(request: Request) -> State:
    state: State = request.app.state.studio
    return state


Studio = Annotated[State, Depends(_state_of)]


async def _errand(request: Request, studio: Studio) -> AsyncIterator[Event]:
    async def cancel_when_abandoned() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        cancel.set()

    cancel = await asyncio.to_thread(studio.errands.begin)
    watching = asyncio.create_task(cancel_when_abandoned())
    try:
        yield cancel
    finally:
        watching.cancel()
        studio.errands.end(cancel)


# Room for a request to search, and the event that cancels it once nobody waits for the answer.
Errand = Annotated[Event, Depends(_errand)]
