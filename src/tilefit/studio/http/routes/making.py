"""From a design to a puzzle on the table: surveys, challenges, a booklet, and files to make it."""

from base64 import b64encode
from collections.abc import Callable
from io import BytesIO
from typing import Annotated, Literal
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import APIRouter, Query
from pydantic import Field

from tilefit.design import print_and_cut
from tilefit.design.challenges import LEVEL_NAMES, USUAL_NUMBER, Challenge, challenges_for
from tilefit.design.survey import By, survey_of
from tilefit.draw.paper.sizes import Paper
from tilefit.errors import SearchStopped
from tilefit.model.arrangement import Arrangement
from tilefit.model.limits import MAX_CELLS
from tilefit.model.puzzle import unchosen
from tilefit.record import replace
from tilefit.search.entry import Search
from tilefit.studio.http.state import Studio
from tilefit.studio.http.streaming import Stream, followed
from tilefit.studio.service.body import Body
from tilefit.studio.service.design import Design
from tilefit.studio.service.design_parts import DesignPlacement
from tilefit.studio.service.jobs import Task
from tilefit.studio.service.link import link_to, puzzle_at
from tilefit.studio.service.page_data import Data, picture_of
from tilefit.studio.service.survey_case import ChosenCase, opened_case
from tilefit.studio.service.survey_view import survey_view

MOST_CHALLENGES = 200

router = APIRouter()


class Entry(Body):
    """A challenge, as the page hands it back for the booklet."""

    link: str
    solution: list[DesignPlacement] = Field(max_length=MAX_CELLS)
    difficulty: int = Field(ge=0, lt=2**63)
    depth: int = Field(ge=0, le=MAX_CELLS)
    level: int = Field(ge=1, le=len(LEVEL_NAMES))

    def challenge(self) -> Challenge:
        puzzle = puzzle_at(self.link)
        solution = Arrangement(puzzle, (each.value() for each in self.solution))
        return Challenge(puzzle, solution, self.difficulty, self.depth, self.level)


class Book(Body):
    challenges: list[Entry] = Field(max_length=MOST_CHALLENGES)
    paper: Paper = "a4"


class Order(Body):
    """Lengths are in millimetres."""

    design: Design
    kind: Literal["svg", "dxf", "stl", "3mf", "pdf"] = "svg"
    cell_size: float | None = None
    clearance: float = print_and_cut.USUAL_CLEARANCE
    kerf: float = 0
    bevel: float | None = None
    bed: tuple[float, float] | None = None
    paper: Paper = "a4"


@router.post("/survey")
def survey(design: Design, by: By, studio: Studio) -> Stream:
    puzzle = unchosen(design.puzzle()) if by == "open" else design.puzzle()

    def work(search: Search) -> Data:
        found = survey_of(puzzle, by, search)
        if found.stopped:
            raise SearchStopped(found.stopped)
        return survey_view(found)

    return _as_task(studio, work)


@router.post("/survey/case")
def survey_case(case: ChosenCase) -> Data:
    return opened_case(case)


@router.post("/tasks/{task_id}/stop", status_code=204)
async def stop(task_id: str, studio: Studio) -> None:
    studio.jobs.stop_task(task_id)


@router.post("/challenges")
def challenges(
    design: Design,
    studio: Studio,
    number: Annotated[int, Query(ge=1, le=MOST_CHALLENGES)] = USUAL_NUMBER,
    seed: Annotated[int, Query(ge=0, lt=2**53)] = 0,
    vary_open: bool = False,
) -> Stream:
    puzzle = design.puzzle_as_shown()

    def work(search: Search) -> Data:
        made = challenges_for(puzzle, number, search, vary_open)
        cards = [_card(number, each) for number, each in enumerate(made, 1)]
        return {"challenges": cards, "shortfall": made.shortfall()}

    return _as_task(studio, work, seed)


@router.post("/booklet")
def booklet(book: Book, studio: Studio) -> Stream:
    def work(search: Search) -> Data:
        from tilefit.draw.paper.booklet import booklet_pdf

        entries = [each.challenge() for each in book.challenges]
        return _download([booklet_pdf(entries, book.paper, search.check)], "pdf")

    return _as_task(studio, work)


@router.post("/cut")
def cut(order: Order, studio: Studio) -> Stream:
    """A PDF is the sheet to print. Several beds come as one ZIP file."""
    puzzle, extension = order.design.puzzle_as_shown(), f".{order.kind}"

    def work(search: Search) -> Data:
        if order.kind == "pdf":
            sheet = print_and_cut.sheet_file(
                puzzle, search, extension, order.cell_size, order.paper
            )
            return _download([sheet], order.kind, "Print it at actual size.")
        cell = print_and_cut.USUAL_CELL if order.cell_size is None else order.cell_size
        made = print_and_cut.cut_files(
            puzzle, search, extension, cell, order.clearance, order.kerf, order.bed, order.bevel
        )
        return _download(made.files, order.kind, made.advice)

    return _as_task(studio, work)


def _as_task(studio: Studio, work: Callable[[Search], Data], seed: int = 0) -> Stream:
    """Like a search, it answers with lines of status, and lasts only while they are read."""
    task = Task(studio.jobs, work, seed)
    return followed(task.status, task.cancel.set)


def _card(number: int, challenge: Challenge) -> Data:
    puzzle = challenge.puzzle
    entry = Entry(
        link=link_to(puzzle),
        solution=list(map(DesignPlacement.of, challenge.solution.placements)),
        difficulty=challenge.difficulty,
        depth=challenge.depth,
        level=challenge.level,
    )
    title = f"Challenge {number}" + (f": {puzzle.title}" if puzzle.title else "")
    return entry.model_dump() | {
        "level_name": challenge.level_name,
        "play": link_to(replace(puzzle, title=title)),
        "picture": picture_of(Arrangement(puzzle)),
    }


def _download(files: list[bytes], kind: str, advice: str = "") -> Data:
    data = files[0]
    if len(files) > 1:
        with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
            for number, each in enumerate(files, 1):
                archive.writestr(f"bed-{number}.{kind}", each)
        data, kind = buffer.getvalue(), "zip"
    return {"data": b64encode(data).decode(), "kind": kind, "advice": advice}
