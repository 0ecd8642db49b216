"""Where solutions go, unless a checkpoint has to keep track of them."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, islice
from os.path import lexists
from pathlib import Path

from tilefit.cli.options.common import PICTURES
from tilefit.cli.output import note, picture
from tilefit.cover.solutions import Batch
from tilefit.design.saving import save
from tilefit.errors import PuzzleError
from tilefit.formats.storage import FileDraft, drafting
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import plural
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.lines import BatchWriter

TITLE_LENGTH = 60


def save_solution(solution: Arrangement | None, path: Path, *, is_proved: bool = True) -> None:
    if solution is None:
        note(f"With no solution, {path} was not written.")
    elif is_proved:
        save(solution, path)
        note(f"Wrote {path}.")
    else:
        save(solution, partial := _unused_partial_name(path))
        note(f"The packing is not proved best, so it is in {partial}, and {path} was not written.")


def save_result(data: bytes, path: Path, noun: str, *, stopped: bool) -> None:
    with drafting(path) as draft:
        draft.stream.write(data)
        note(_publish(draft, path, stopped, noun))


class Sink(ABC):
    """A place for solutions. `taken` counts those that it has, and it may come to be `full`."""

    taken, full = 0, False

    @abstractmethod
    def add(self, batch: Batch, problem: PuzzleProblem) -> None: ...

    @abstractmethod
    def finish(self, stopped: bool, at_limit: bool) -> str:
        """Keep what was added, and say where."""


class TextSink(Sink):
    """It writes a line for each solution, or else what `draw` makes of it and a blank line."""

    def __init__(self, as_json: bool, draw: Callable[[Arrangement], str] | None) -> None:
        self._as_json, self._draw = as_json, draw
        self._lines: BatchWriter | None = None

    @abstractmethod
    def write(self, data: bytes) -> None: ...

    def add(self, batch: Batch, problem: PuzzleProblem) -> None:
        for solutions, data in self._chunks(batch, problem):
            self.write(data)
            self.taken += solutions

    def _chunks(self, batch: Batch, problem: PuzzleProblem) -> Iterator[tuple[int, bytes]]:
        if draw := self._draw:
            return ((1, f"{draw(problem.arrangement(codes))}\n\n".encode()) for _, codes in batch)
        self._lines = self._lines or BatchWriter(problem, self._as_json)
        return self._lines(batch)


@contextmanager
def destination(
    puzzle: Puzzle, path: Path | None, draw: bool, as_json: bool, noun: str
) -> Iterator[Sink]:
    """No file changes until `finish`."""
    if path is None:
        yield _Printed(as_json, picture if draw else None)
        return
    extension = extension_for(path, draw, as_json)
    with drafting(path) as draft:
        yield (
            _Pictures(draft, path, puzzle, noun)
            if extension in PICTURES
            else _Lines(draft, path, draw)
        )


def extension_for(path: Path, draw: bool, as_json: bool) -> str:
    extension = path.suffix.lower()
    if (draw and extension == ".jsonl") or (as_json and extension != ".jsonl"):
        raise PuzzleError(f"{'--draw' if draw else '--json'} does not go with a {extension} file")
    return extension


def style_of(path: Path, draw: bool) -> tuple[bool, Callable[[Arrangement], str] | None]:
    """The arguments of a `TextSink` for a file."""
    return path.suffix.lower() == ".jsonl", str if draw else None


def partial_name(path: Path, number: int) -> Path:
    """For a listing that is not whole. It lies beside the real file, which it may come to be."""
    beside = path.resolve() if path.is_symlink() else path
    tag = "partial" if number == 1 else f"partial-{number}"
    return beside.with_name(f"{path.stem}.{tag}{path.suffix}")


def _unused_partial_name(path: Path) -> Path:
    names = (partial_name(path, number) for number in count(1))
    return next(name for name in names if not lexists(name))


class _Printed(TextSink):
    def write(self, data: bytes) -> None:
        sys.stdout.write(data.decode())
        sys.stdout.flush()

    def finish(self, stopped: bool, at_limit: bool) -> str:
        return ""


class _Lines(TextSink):
    def __init__(self, draft: FileDraft, path: Path, draw: bool) -> None:
        super().__init__(*style_of(path, draw))
        self._draft, self._path = draft, path

    def write(self, data: bytes) -> None:
        self._draft.stream.write(data)

    def finish(self, stopped: bool, at_limit: bool) -> str:
        if stopped and not self._draft.stream.tell():
            return f"{self._path} was not written."
        return _publish(self._draft, self._path, stopped)


class _Pictures(Sink):
    def __init__(self, draft: FileDraft, path: Path, puzzle: Puzzle, noun: str) -> None:
        from tilefit.draw.image.exhibits import capacity

        self._draft, self._path, self._room, self._noun = draft, path, capacity(puzzle), noun
        self._solutions: list[Arrangement] = []

    def add(self, batch: Batch, problem: PuzzleProblem) -> None:
        self.full = self.taken + len(batch) > self._room
        fitting = islice(batch, self._room - self.taken)
        self._solutions += (problem.arrangement(codes) for _, codes in fitting)
        self.taken = len(self._solutions)

    def finish(self, stopped: bool, at_limit: bool) -> str:
        from textwrap import shorten

        from tilefit.draw.image.exhibits import NumberedPictures, image_file

        if not self._solutions:
            return f"With nothing to draw, {self._path} was not written."
        summary = plural(len(self._solutions), self._noun)
        if self.full:
            summary += ", and there are more"
        elif stopped or at_limit:
            summary += ", and there may be more"
        title = shorten(self._solutions[0].puzzle.title, TITLE_LENGTH)
        sheet = NumberedPictures(self._solutions, f"{title}: {summary}" if title else summary)
        self._draft.stream.write(image_file(sheet, self._path.suffix.lower()))
        saved = _publish(self._draft, self._path, stopped)
        if self.full:
            saved += f" There are more, but a sheet holds {self._room}; a .txt file takes them all."
        return saved


def _publish(draft: FileDraft, path: Path, stopped: bool, noun: str = "listing") -> str:
    """A result cut short gets a new name, so it neither passes for whole nor replaces one."""
    if not stopped:
        draft.publish(path)
        return f"Wrote {path}."
    draft.publish(partial := _unused_partial_name(path))
    return f"The {noun} is not whole, so it is in {partial}, and {path} was not written."
