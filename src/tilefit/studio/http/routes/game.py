"""The game. A link names the puzzle in every request, so the server holds no game."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from threading import Event
from typing import NamedTuple

from fastapi import APIRouter
from pydantic import Field

from tilefit.errors import SearchStopped
from tilefit.formats.json import placement_data
from tilefit.game.catalogue import NINE_PIECE_BOARDS, catalogue, read_entry, tetrofit_puzzle
from tilefit.game.coach import Coach, Findings
from tilefit.model.builtin import builtin
from tilefit.model.limits import MAX_CELLS
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.search.entry import Search
from tilefit.search.functions import count, solve
from tilefit.studio.http.state import Errand
from tilefit.studio.service.body import Body
from tilefit.studio.service.design import DesignPlacement
from tilefit.studio.service.jobs import MEMORY
from tilefit.studio.service.link import fields_of, joined, link_to, puzzle_at
from tilefit.studio.service.views import Data, digits, handling_of, labels_of, marks_of

SECONDS_TO_DEAL = 1.0
SECONDS_TO_COUNT = 0.3
SECONDS_TO_LOOK_AHEAD = 1.0
SECONDS_TO_HELP = 10.0

router = APIRouter(prefix="/game")


class Position(Body):
    link: str
    placements: list[DesignPlacement] = Field(default=[], max_length=MAX_CELLS)

    def moves(self) -> list[Placement]:
        return [each.value() for each in self.placements]


class Game(NamedTuple):
    puzzle: Puzzle
    link: str  # the same for every way of asking for it
    number: int | None = None
    letters: str = ""
    address: str = ""  # if not the link: a built-in puzzle's name, whose meaning may change daily


@router.get("/puzzles")
def puzzles() -> Data:
    return {"puzzles": [entry._asdict() | {"link": _link(entry.number)} for entry in catalogue()]}


@router.post("/deal")
def deal(position: Position, cancel: Errand) -> Data:
    puzzle, link, number, letters, address = _game_at(position.link)
    answer = solve(puzzle, timeout=SECONDS_TO_DEAL, memory=MEMORY, cancel=cancel)
    counts = count(
        puzzle, labelled=bool(letters), timeout=SECONDS_TO_COUNT, memory=MEMORY, cancel=cancel
    )
    shapes = {piece.name: piece.shape.cells for piece in puzzle.pieces}
    return {
        "link": link,
        "address": address or link,
        "number": number,
        "letters": letters,
        "title": puzzle.title,
        "goal": puzzle.goal,
        "best": answer.score if answer.optimal else None,
        "board": puzzle.board.to_text(),
        "labels": labels_of(puzzle.board),
        "fixed": [placement_data(each) for each in puzzle.placed],
        "pieces": [
            piece | {"cells": shapes[piece["name"]], "copies": copies, "needed": needed}
            for piece, (needed, copies) in zip(
                handling_of(puzzle.pieces, puzzle.moves), _copies(puzzle), strict=True
            )
        ],
        "reason": answer.reason,
        "marks": marks_of(answer.marking),
        "total": digits(counts.total) if counts.complete else None,
        "labelled": digits(counts.labelled) if counts.complete and counts.labelled else None,
    }


@router.post("/judge")
def judge(position: Position, cancel: Errand, look_ahead: bool = False) -> Data:
    """`won` is null if the best packing is too hard to find. A dead end is always proved."""
    puzzle, moves = _game_at(position.link).puzzle, position.moves()
    won, dead_end = None, False
    with suppress(SearchStopped):
        won = _coach(puzzle, cancel, SECONDS_TO_HELP).is_won(moves)
        if look_ahead and moves and not won:
            dead_end = not _coach(puzzle, cancel, SECONDS_TO_LOOK_AHEAD).completion(moves)
    return {"won": won, "dead_end": dead_end}


@router.post("/hint")
def hint(position: Position, cancel: Errand) -> Data:
    coach = _coach(_game_at(position.link).puzzle, cancel, SECONDS_TO_HELP)
    place, remove = coach.hint(position.moves())
    return {
        "won": coach.is_won(position.moves()),
        "place": place and placement_data(place),
        "remove": list(map(placement_data, remove)),
    }


@router.post("/solution")
def solution(position: Position, cancel: Errand) -> Data:
    """It keeps the player's pieces where they lie, if a solution does. Null if there is none."""
    puzzle = _game_at(position.link).puzzle
    coach, given = _coach(puzzle, cancel, SECONDS_TO_HELP), set(puzzle.placed)
    found = coach.completion(position.moves()) or coach.completion(())
    return {"placements": found and [placement_data(p) for p in found.placements if p not in given]}


def _coach(puzzle: Puzzle, cancel: Event, seconds: float) -> Coach:
    search = Search({"timeout": seconds, "memory": MEMORY, "cancel": cancel})
    return Coach(puzzle, search, _findings_for(puzzle))


@lru_cache(maxsize=8)
def _findings_for(_: Puzzle) -> Findings:
    return Findings()


def _game_at(link: str) -> Game:
    fields = {key: values[-1] for key, values in fields_of(link).items()}
    if "board" in fields:
        puzzle = puzzle_at(link)
        return Game(puzzle, link_to(puzzle))
    if "builtin" in fields:
        puzzle = builtin(fields["builtin"])
        return Game(puzzle, link_to(puzzle), address=joined({"builtin": [fields["builtin"]]}))
    nine = fields.get("nine", NINE_PIECE_BOARDS[0])
    number, board, letters = read_entry(fields.get("puzzle", ""), nine)
    return Game(tetrofit_puzzle(board, letters), _link(number or letters, board), number, letters)


def _link(entry: int | str, board: str = "") -> str:
    nine = [board] if isinstance(entry, str) and board in NINE_PIECE_BOARDS else []
    return joined({"puzzle": [str(entry)], "nine": nine})


def _copies(puzzle: Puzzle) -> Iterator[tuple[int, int]]:
    """Of each piece, the copies that the player must place, and those that there is room for."""
    down = Counter(each.piece for each in puzzle.placed)
    for name, rule in rules_of(puzzle).items():
        room = max(len(puzzle.board.cells) // len(rule.shape), rule.min, 1)
        most = room if rule.max is None else min(rule.max, room)
        yield max(rule.min - down[name], 0), most - down[name]
