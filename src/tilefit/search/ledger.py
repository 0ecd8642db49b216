"""What a search notes in order to be resumed, and when it is saved.

The facts are true whenever a search gives the ledger a turn: what they count as done and what they
list as left make up the whole search, with no overlap. So any save is a good place to resume.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, Any

from tilefit._kernel import Cover
from tilefit.errors import SearchStopped
from tilefit.formats.storage import FilePath, as_path
from tilefit.model.puzzle import Puzzle
from tilefit.search.control import Control
from tilefit.search.planning import Forecast, forecast_for
from tilefit.search.problem import Problem

if TYPE_CHECKING:
    from tilefit.search.checkpoint import CheckpointFile

Facts = dict[str, Any]  # fit for JSON
Noting = Callable[[], Sequence[range] | None]  # updates the facts, and gives the chunks they need

SHARE_OF_TIME = 0.015  # for saving
SHORTEST_WAIT, LONGEST_WAIT = 0.5, 1.5  # seconds; a sweep's states may have to wait for longer
FIRST_SECONDS_PER_BYTE = 1 / 200e6
BYTES_WORTH_TIMING = 8e6
SAMPLES_FOR_PROGRESS = 256


class Ledger:
    """Without a file it saves nothing, so that a search need not ask whether there is one."""

    def __init__(self, control: Control, file: "CheckpointFile | None" = None) -> None:
        self.file, self._control = file, control
        self.facts: Facts = file.facts if file else {}
        self.resumed = "seconds" in self.facts
        control.earlier_seconds = self.facts.get("seconds", 0.0)
        # Makes a listing's output safe and says where it stands, or gives None if it is behind.
        self.bookmark: Callable[[], Facts | None] = dict
        self._noting: Noting = tuple
        self._last_save = perf_counter()
        self._wait = SHORTEST_WAIT if file else inf
        self._seconds_per_byte = FIRST_SECONDS_PER_BYTE

    def plan(
        self, key: str, problem: Problem, cover: Cover | None, choose: Callable[[], Forecast | None]
    ) -> Forecast | None:
        """The plan that is noted under `key`, or else a newly chosen one."""
        if not self.file:
            return choose()
        from tilefit.search.recipe import OtherSearch, Recipe

        seed = self._control.seed
        if key not in self.facts:
            forecast = choose()
            self.facts[key] = Recipe.of(problem, forecast, seed)
            return forecast
        order, fingerprint = self.facts[key]
        try:
            plan = Recipe(order, fingerprint).plan(problem, cover, seed, self._control.memory)
        except OtherSearch:
            cause = "it was begun by a release of tilefit that searches differently"
            raise self.file.refusal(f"{cause}, and needs that one") from None
        return forecast_for(plan, order, SAMPLES_FOR_PROGRESS) if plan else None

    @contextmanager
    def following(self, noting: Noting) -> Iterator[None]:
        """Saves a search that is stopped or dropped. Other errors may strike in mid-change."""
        self._noting = noting
        try:
            yield
        except (SearchStopped, GeneratorExit):
            self.save()
            raise
        finally:
            self._noting = tuple

    def save_if_due(self, state_bytes: int = 0) -> None:
        started = perf_counter()
        wait = max(self._wait, state_bytes * self._seconds_per_byte / SHARE_OF_TIME)
        if started - self._last_save < wait:
            return
        self.save()
        cost = perf_counter() - started
        if state_bytes > BYTES_WORTH_TIMING:
            self._seconds_per_byte = cost / state_bytes
        longest = inf if 0 < state_bytes <= BYTES_WORTH_TIMING else LONGEST_WAIT
        self._wait = min(max(cost / SHARE_OF_TIME, SHORTEST_WAIT), longest)

    def save(self) -> None:
        if not self.file or (bookmark := self.bookmark()) is None:
            return
        self.facts |= bookmark
        self.facts["seconds"] = self._control.earlier_seconds + self._control.seconds
        with self.file.saving():
            self.file.write(self.facts, self._noting() or ())
        self._last_save = perf_counter()

    def finish(self, answer: object) -> None:
        """Keep only the answer, which a later run then gives at once."""
        if self.file:
            self.facts = {"answer": answer}
            self.save()
            self.file.shrink()


@contextmanager
def ledger_at(
    path: FilePath | None, puzzle: Puzzle, question: str, control: Control
) -> Iterator[Ledger]:
    if path is None:
        yield Ledger(control)
        return
    from tilefit.search.checkpoint import CheckpointFile, Subject
    from tilefit.search.recipe import puzzle_fingerprint

    seed = control.seed - 2**64 * (control.seed >= 2**63)  # as it was typed
    subject = Subject(puzzle_fingerprint(puzzle), question, seed)
    with closing(CheckpointFile(as_path(path), subject)) as file:
        yield Ledger(control, file)


def to_hex(*numbers: int) -> list[str]:
    """Python will not write or read a very long integer in decimal."""
    return list(map(hex, numbers))


def from_hex(numbers: Sequence[str]) -> list[int]:
    return [int(number, 16) for number in numbers]
