"""`tilefit challenges`."""

import json
import sys
from pathlib import Path
from random import randrange

from tilefit.cli.options.common import draw_option, json_option, one_output, output_option
from tilefit.cli.options.made_files import paper_option
from tilefit.cli.options.puzzle import puzzle_options
from tilefit.cli.options.search import search_options, searching
from tilefit.cli.output import Status, duration, echo, note, sheet, stop_status
from tilefit.cli.parsing.declare import option
from tilefit.cli.progress import ProgressLine
from tilefit.cli.saving.sinks import save_result
from tilefit.design.cases import has_a_choice_left
from tilefit.design.challenges import (
    MOST_CHALLENGES,
    USUAL_NUMBER,
    Challenge,
    Challenges,
    challenges_for,
)
from tilefit.draw.instructions import cells_in_words
from tilefit.draw.paper.sizes import MOST_IN_A_BOOKLET, Paper
from tilefit.errors import PuzzleError
from tilefit.formats.json import placement_data, placements_data
from tilefit.formats.line.writer import to_line
from tilefit.model.arrangement import Arrangement
from tilefit.model.limits import within_limit
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import plural
from tilefit.search.options import Options


@puzzle_options
@option(
    "--number",
    "-n",
    within=(0, MOST_CHALLENGES),
    default=USUAL_NUMBER,
    metavar="N",
    help=f"{USUAL_NUMBER} by default.",
)
@option("--vary-open", help="Give each its own open cells, such as a date.")
@draw_option
@paper_option
@output_option(".pdf", ".txt", ".jsonl")
@search_options
@json_option
def challenges(
    puzzle: Puzzle,
    number: int,
    vary_open: bool,
    draw: bool,
    paper: Paper,
    output: Path | None,
    options: Options,
    as_json: bool,
) -> Status:
    """Make graded challenges, or a booklet of them.

    A challenge is a start with exactly one way to finish. Each line has the level, the difficulty
    and the start. The difficulty measures the forced moves and the trials that the start needs.
    The same --seed gives the same ones; without it, each run differs. A .pdf is a booklet with the
    rules and the answers.

    \b
    tilefit challenges 10x6 --number 10 --draw
    tilefit challenges calendar --vary-open --seed 1 --output book.pdf
    """
    one_output(draw, as_json)
    extension = output.suffix.lower() if output else ""
    if draw and output:
        raise PuzzleError("--draw does not go with --output; a .pdf file has pictures")
    if extension == ".pdf":
        within_limit(number, MOST_IN_A_BOOKLET, "challenges for a booklet")
    if vary_open and not puzzle.open:
        raise PuzzleError("--vary-open: the puzzle has no open groups")
    if not vary_open and has_a_choice_left(puzzle):
        note("The player must find the open cells too; with --vary-open, each start shows them.")
    is_seeded = "seed" in options
    seed = options.setdefault("seed", randrange(10**6))
    with searching(options, progress=ProgressLine(with_found=True)) as search:
        made = challenges_for(puzzle, number, search, vary_open)

    if made and output:
        save_result(_file(made, extension, paper), output, "set", stopped=bool(made.stopped))
    if made and draw:
        echo(sheet((_caption(n, each), each.puzzle) for n, each in enumerate(made, 1)))
    elif made and (as_json or not output):
        echo(_lines(made, as_json))
    if shortfall := made.shortfall():
        note(shortfall + (f" {output} was not written." if output and not made else ""))
    elif output or sys.stdout.isatty():
        note(f"Made {plural(len(made), 'challenge')} in {duration(search.milliseconds / 1000)}.")
    if made and not is_seeded:
        note(f"The seed is {seed}.")
    return stop_status(made.stopped) if made or made.stopped else Status.NO_SOLUTIONS


def _file(made: Challenges, extension: str, paper: Paper) -> bytes:
    if extension == ".pdf":
        from tilefit.draw.paper.booklet import booklet_pdf

        return booklet_pdf(made, paper)
    return f"{_lines(made, as_json=extension == '.jsonl')}\n".encode()


def _lines(made: Challenges, as_json: bool) -> str:
    return "\n".join(json.dumps(_data(each)) if as_json else _line(each) for each in made)


def _data(challenge: Challenge) -> dict[str, object]:
    return {
        "placed": list(map(placement_data, challenge.placed)),
        "difficulty": challenge.difficulty,
        "depth": challenge.depth,
        "level": challenge.level,
        **({"open": challenge.open} if challenge.open else {}),
        "solution": placements_data(challenge.solution),
    }


def _line(challenge: Challenge) -> str:
    start = to_line(Arrangement(challenge.puzzle))
    return f"{challenge.level_name:<8}{challenge.difficulty:>4}  {start}{_open(challenge, '  ')}"


def _caption(number: int, challenge: Challenge) -> str:
    return f"{number}. {challenge.level_name} ({challenge.difficulty:,})" + _open(challenge, "\n")


def _open(challenge: Challenge, separator: str) -> str:
    cells = cells_in_words(challenge.puzzle, challenge.open)
    return cells and f"{separator}open: {cells}"
