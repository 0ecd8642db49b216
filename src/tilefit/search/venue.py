"""Where a count or a listing runs, and where it is noted."""

from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from tilefit.errors import PuzzleError
from tilefit.model.wording import shown
from tilefit.search.control import Control
from tilefit.search.ledger import Ledger
from tilefit.search.planning import Forecast
from tilefit.search.problem import Problem
from tilefit.search.tasks import Backlog
from tilefit.search.walking import Walking

if TYPE_CHECKING:
    from tilefit.search.farming import Farm


class Rounds(Protocol):
    def advance(self) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Venue:
    ledger: Ledger
    farm: "Farm | None" = None

    def walking(
        self,
        problem: Problem,
        forecast: Forecast | None,
        control: Control,
        every: bool,
        backlog: Backlog,
    ) -> closing[Rounds]:
        if not self.farm:
            return closing(
                Walking(problem, forecast.plan if forecast else None, control, every, backlog)
            )
        from tilefit.search.farming import Farming, job_for

        job = job_for(problem, forecast, control, every)
        return closing(Farming(self.farm, job, problem, control, backlog))


def farm_of(executor: Executor | None, control: Control, workers: int | None) -> "Farm | None":
    """No executor tells its size in public, but those of the standard library let it be seen."""
    if executor is None:
        return None
    if not isinstance(executor, Executor):
        raise PuzzleError(f"the executor must be an Executor, not {shown(executor)}")
    from tilefit.search.farming import Farm

    size = getattr(executor, "_max_workers", None) if workers is None else None
    return Farm(executor, size if isinstance(size, int) else control.workers)
