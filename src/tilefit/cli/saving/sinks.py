"""Where solutions go, unless a checkpoint has to keep track of them."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from os.path import lexists
from pathlib import Path
from typing import Protocol

from tilefit.cli.options.common import PICTURES
from tilefit.cli.output import note, picture
from tilefit.draw.contact import capacity, contact_sheet
from tilefit.draw.svg import svg
from tilefit.draw.text import text
from tilefit.errors import PuzzleError
from tilefit.formats.line.listing import line_writer
from tilefit.formats.storage import Draft, drafting, write_file
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import plural


def save_solution(solution: Arrangement | None, path: Path) -> None:
    if solution is None:
        note(f"With no solution, {path} was not written.")
        return
    extension = path.suffix.lower()
    if extension == ".png":
        from tilefit.draw.png import png

        data = png(solution)
    elif extension == ".svg":
        data = f"{svg(solution)}\n".encode()
    else:
        data = f"{line_writer(solution.puzzle, extension == '.jsonl')(solution)}\n".encode()
    write_file(path, data)
    note(f"Wrote {path}.")


class Sink(Protocol):
    def add(self, solution: Arrangement) -> bool:
        """False if there is no room for this solution, or for any more."""

    def finish(self, stopped: bool, at_limit: bool) -> str:
        """Keep what was added, and say where."""


@contextmanager
def destination(
    puzzle: Puzzle, path: Path | None, draw: bool, as_json: bool, noun: str
) -> Iterator[Sink]:
    """A place for a listing. No file changes until `finish`."""
    if path is None:
        yield _Printed(_drawn(picture) if draw else line_writer(puzzle, as_json))
        return
    extension = extension_for(path, draw, as_json)
    with drafting(path) as draft:
        if extension in PICTURES:
            yield _Pictures(draft, path, capacity(puzzle), noun)
        else:
            yield _Lines(draft, path, file_writer(puzzle, path, draw))


def extension_for(path: Path, draw: bool, as_json: bool) -> str:
    extension = path.suffix.lower()
    if (draw and extension == ".jsonl") or (as_json and extension != ".jsonl"):
        raise PuzzleError(f"{'--draw' if draw else '--json'} does not go with a {extension} file")
    return extension


def file_writer(puzzle: Puzzle, path: Path, draw: bool) -> Callable[[Arrangement], str]:
    return _drawn(text) if draw else line_writer(puzzle, path.suffix.lower() == ".jsonl")


def partial_name(path: Path, number: int) -> Path:
    """For a listing that is not whole. It lies beside the real file, which it may come to be."""
    beside = path.resolve() if path.is_symlink() else path
    tag = "partial" if number == 1 else f"partial-{number}"
    return beside.with_name(f"{path.stem}.{tag}{path.suffix}")


def _drawn(draw: Callable[[Arrangement], str]) -> Callable[[Arrangement], str]:
    return lambda solution: draw(solution) + "\n"


class _Printed:
    def __init__(self, written: Callable[[Arrangement], str]) -> None:
        self._written = written

    def add(self, solution: Arrangement) -> bool:
        sys.stdout.write(self._written(solution) + "\n")
        sys.stdout.flush()
        return True

    def finish(self, stopped: bool, at_limit: bool) -> str:
        return ""


class _Lines:
    def __init__(self, draft: Draft, path: Path, written: Callable[[Arrangement], str]) -> None:
        self._draft, self._path, self._written = draft, path, written

    def add(self, solution: Arrangement) -> bool:
        self._draft.stream.write(f"{self._written(solution)}\n".encode())
        return True

    def finish(self, stopped: bool, at_limit: bool) -> str:
        if stopped and not self._draft.stream.tell():
            return f"{self._path} was not written."
        return _publish(self._draft, self._path, stopped)


class _Pictures:
    def __init__(self, draft: Draft, path: Path, room: int, noun: str) -> None:
        self._draft, self._path, self._room, self._noun = draft, path, room, noun
        self._solutions: list[Arrangement] = []
        self._overflowed = False

    def add(self, solution: Arrangement) -> bool:
        self._overflowed = len(self._solutions) == self._room
        if not self._overflowed:
            self._solutions.append(solution)
        return not self._overflowed

    def finish(self, stopped: bool, at_limit: bool) -> str:
        if not self._solutions:
            return f"With nothing to draw, {self._path} was not written."
        summary = plural(len(self._solutions), self._noun)
        if self._overflowed:
            summary += ", and there are more"
        elif stopped or at_limit:
            summary += ", and there may be more"
        as_png = self._path.suffix.lower() == ".png"
        self._draft.stream.write(contact_sheet(self._solutions, summary, as_png))
        saved = _publish(self._draft, self._path, stopped)
        if self._overflowed:
            saved += f" There are more, but a sheet holds {self._room}; a .txt file takes them all."
        return saved


def _publish(draft: Draft, path: Path, stopped: bool) -> str:
    """A listing cut short gets a new name, so it neither passes for whole nor replaces one."""
    if not stopped:
        draft.publish(path)
        return f"Wrote {path}."
    names = (partial_name(path, number) for number in count(1))
    partial = next(name for name in names if not lexists(name))
    draft.publish(partial)
    return f"The listing is not whole, so it is in {partial}, and {path} was not written."
