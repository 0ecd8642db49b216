"""Running several methods by turns, until one of them has the answer."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from typing import Generic, TypeVar

from tilefit.record import Record
from tilefit.search import log
from tilefit.search.control import SLICE_SECONDS, Control

SPRINT = 12

Result = TypeVar("Result")


class Slice(Record):
    """A moment's work. Its cost is in moves, not seconds, so a race always goes the same way."""

    moves: float
    fraction: Callable[[], float] | None = None  # how near a complete method is to its end


# A method works slice by slice. It returns its answer, or None if it gives up.
Method = Generator[Slice, None, Result | None]


class Entrant(Record, Generic[Result]):
    name: str
    why: str
    method: Method[Result]
    share: float = 1  # of the work, beside the others' shares
    after: float = 0  # the moves that a rival with a share of 1 makes first
    sprint: float = 0  # its first moves, for which it has SPRINT times its share


def race(entrants: Sequence[Entrant[Result]], quiet: bool = False) -> Method[Result]:
    clocks = {number: entrant.after for number, entrant in enumerate(entrants)}
    spent: dict[int, float] = {}
    try:
        while clocks:
            number = min(clocks, key=clocks.__getitem__)
            entrant = entrants[number]
            if number not in spent and not quiet:
                log.info("Trying %s: %s.", entrant.name, entrant.why)
            spent.setdefault(number, 0)
            try:
                done = next(entrant.method)
            except StopIteration as end:
                del clocks[number]
                answer: Result | None = end.value
                if answer is not None:
                    if not quiet:
                        log.info("Answered by %s.", entrant.name)
                    return answer
            else:
                share = entrant.share * (SPRINT if spent[number] < entrant.sprint else 1)
                spent[number] += done.moves
                clocks[number] += done.moves / share
                yield done
        return None
    finally:
        for entrant in entrants:
            entrant.method.close()


def within(moves: float, method: Method[Result]) -> Method[Result]:
    """A method that gives up after so many moves."""
    try:
        while moves > 0:
            done = next(method)
            moves -= done.moves
            yield Slice(done.moves)
    except StopIteration as end:
        answer: Result | None = end.value
        return answer
    finally:
        method.close()
    return None


def while_needed(needed: Callable[[], bool], method: Method[Result]) -> Method[Result]:
    """A method that gives up when its answer no longer matters."""
    try:
        while needed():
            yield Slice(next(method).moves)
    except StopIteration as end:
        answer: Result | None = end.value
        return answer
    finally:
        method.close()
    return None


def lent(method: Method[Result]) -> Method[Result]:
    """A method that can go on after the race in which this runs has dropped it."""
    try:
        while True:
            yield next(method)
    except StopIteration as end:
        answer: Result | None = end.value
        return answer


def run(method: Method[Result], control: Control) -> Result | None:
    """Drive a method to its end, minding the limits and reporting progress."""
    fraction: Callable[[], float] = float
    try:
        while True:
            control.check()
            fraction = next(method).fraction or fraction
            control.report(fraction)
    except StopIteration as end:
        answer: Result | None = end.value
        return answer
    finally:
        method.close()


def in_background(work: Callable[[], Result | None], stop: Callable[[], object]) -> Method[Result]:
    """Wait for a library call that cannot work in slices. If dropped, it is told to `stop`."""
    from concurrent.futures import ThreadPoolExecutor, wait

    pool = ThreadPoolExecutor(1)
    future = pool.submit(work)
    try:
        while not wait([future], SLICE_SECONDS).done:
            yield Slice(0)
        return future.result()
    finally:
        stop()
        pool.shutdown(wait=future.done())
