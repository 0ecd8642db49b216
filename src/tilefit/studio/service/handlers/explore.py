"""Fillit's square, and the groups of two pieces."""

import re
from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from tilefit.draw.colours import colours_of
from tilefit.draw.terminal.plain import text
from tilefit.errors import PuzzleError, SearchStopped, at
from tilefit.fillit.examples import random_input
from tilefit.fillit.flaws import flaw_in
from tilefit.fillit.square import smallest_square
from tilefit.formats.files import read_fillit
from tilefit.groups.joining import find_groups
from tilefit.groups.outlines import by_outline, names_in, pairs_in
from tilefit.model.sets import piece_set
from tilefit.record import replace
from tilefit.studio.service.fillit_text import as_written
from tilefit.studio.service.handlers.files import Upload
from tilefit.studio.service.jobs import Job
from tilefit.studio.service.link import link_to
from tilefit.studio.service.messages import Body, Data
from tilefit.studio.service.page_data import picture_of

FILLIT_SECONDS = 20

GroupSet = Literal["pentominoes", "tetrominoes", "one-sided-tetrominoes", "trominoes"]


class FillitFile(Body):
    text: str


def square(file: FillitFile, job: Job) -> Data:
    """A file that is still being typed gets a `fault` and no error."""
    try:
        pieces = read_fillit(file.text.encode())
    except PuzzleError as error:
        place = re.match(r"line ([0-9]+)", str(error))
        return {"fault": str(error), "line": place and int(place[1])}
    workers = job.new_host().workers(None)
    answer = smallest_square(pieces, timeout=FILLIT_SECONDS, cancel=job.cancel, workers=workers)
    if not answer.solution:
        raise SearchStopped(answer.stopped or "time")
    return {
        "picture": picture_of(answer.solution),
        "text": text(answer.solution),
        "link": link_to(replace(answer.solution.puzzle, placed=answer.solution.placements)),
        "flaw": flaw_in(file.text.encode()),
        "milliseconds": answer.milliseconds,
    }


def text_of(upload: Upload) -> FillitFile:
    with at(upload.name):
        return FillitFile(text=as_written(upload.data))


def example(seed: int, count: Annotated[int, Field(ge=1, le=26)] = 12) -> FillitFile:
    return FillitFile(text=random_input(count, seed))


@cache
def groups(pieces: GroupSet = "pentominoes") -> Data:
    found = find_groups(pieces)
    outlines = {
        group: (number, len(pairs_in(same)))
        for number, same in enumerate(by_outline(found).values())
        for group in same
    }
    return {
        "colours": list(colours_of(piece_set(pieces)).items()),
        "pieces": [{"piece": each.name, "cells": each.shape.cells} for each in piece_set(pieces)],
        "groups": [
            {
                "placements": picture_of(group)["placements"],
                "names": names_in(group),
                "perimeter": group.perimeter,
                "outline": outlines[group][0],
                "pairs": outlines[group][1],
            }
            for group in found
        ],
    }
