"""What one running studio holds."""

from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from tilefit.studio.jobs import Jobs
from tilefit.studio.searches import Searches
from tilefit.studio.shelf import Shelf


class State:
    def __init__(self, folder: Path) -> None:
        self.shelf = Shelf(folder)
        self.jobs = Jobs()
        # Brief work has room of its own, so that a hint never waits for a long count.
        self.errands = Jobs()
        self.searches = Searches(self.jobs)

    def cancel_all(self) -> None:
        self.jobs.cancel_all()
        self.errands.cancel_all()


async def _state_of(request: Request) -> State:
    state: State = request.app.state.studio
    return state


Studio = Annotated[State, Depends(_state_of)]
