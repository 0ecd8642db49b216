"""The game. A link names the puzzle in every request, so the server holds no game."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, reduce

from pydantic import Field

from tilefit.cover.race import Work
from tilefit.errors import SearchStopped
from tilefit.game.catalogue import catalogue
from tilefit.game.coach import Coach, Findings
from tilefit.game.dice import rolled
from tilefit.model.check import check_placements, shortfall
from tilefit.model.limits import MAX_CELLS
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.rule_words import GOALS
from tilefit.model.validation import check_on_grid
from tilefit.record import replace
from tilefit.studio.service.design_parts import PIECE_RULES, DesignPlacement
from tilefit.studio.service.game_links import entry_link, game_at, record_link
from tilefit.studio.service.game_unmet import LOCKED, looks_finished, unmet_rules
from tilefit.studio.service.jobs import Job
from tilefit.studio.service.link import link_to
from tilefit.studio.service.messages import Data, Linked
from tilefit.studio.service.misplaced import misplaced
from tilefit.studio.service.page_data import (
    board_of,
    digits,
    handling_of,
    marks_of,
    placements_of,
)
from tilefit.studio.service.piece_poses import breaks_pattern, cells_in_pose, letters_of
from tilefit.studio.service.player_rules import (
    has_rules_to_check,
    is_named,
    rules_in_words,
    without_coordinates,
)

SECONDS_TO_DEAL = 1.0
SECONDS_TO_COUNT = 0.3
SECONDS_TO_LOOK_AHEAD = 1.0
SECONDS_TO_HELP = 10.0
MOST_OPENED = 100


class Wish(Linked):
    opened: list[str] = Field(default=[], max_length=MOST_OPENED)  # labels, chosen in this order


class Position(Linked):
    placements: list[DesignPlacement] = Field(default=[], max_length=MAX_CELLS)

    def sorted_out(self, puzzle: Puzzle) -> tuple[list[Placement], dict[Placement, str]]:
        """The moves that keep the rules, and why each of the others does not.

        A move that no puzzle would allow, such as an overlap, is an error.
        """
        geometry = puzzle.board.geometry
        check_on_grid([cell for each in self.placements for cell in each.cells], geometry)
        moves = [Placement(each.piece, geometry.wrapped(each.cells)) for each in self.placements]
        if not has_rules_to_check(puzzle):
            return moves, {}
        check_placements(_without_rules(puzzle), [*puzzle.placed, *moves])
        broken = {
            move: f"piece {move.piece!r} does not match the board's pattern"
            for move, laid in zip(moves, self.placements, strict=True)
            if breaks_pattern(puzzle, laid.piece, laid.cells)
        }
        others = [*puzzle.placed, *(move for move in moves if move not in broken)]
        broken |= {others[index]: why for index, why in misplaced(puzzle, others).items()}
        return [move for move in moves if move not in broken], broken


def puzzles() -> Data:
    return {
        "puzzles": [entry._asdict() | {"link": entry_link(entry.number)} for entry in catalogue()]
    }


def deal(wish: Wish, job: Job) -> Work[Data]:
    puzzle, link, number, letters, address = game_at(wish.link)
    if wish.opened:
        puzzle = reduce(Puzzle.opened, wish.opened, puzzle)
        link = address = link_to(puzzle)
    search = job.search(timeout=SECONDS_TO_DEAL)
    answer = yield from search.control.drive(search.solving(puzzle))
    search = job.search(timeout=SECONDS_TO_COUNT)
    counts = yield from search.control.drive(search.counting(puzzle, labelled=bool(letters)))
    return board_of(puzzle) | {
        "link": link,
        "address": address or link,
        "record": record_link(link),
        "roll": link_to(roll) if (roll := rolled(puzzle)) else None,
        "number": number,
        "letters": letters,
        "title": puzzle.title,
        "goal": puzzle.goal,
        "task": GOALS[puzzle.goal].title,
        "best": answer.score if answer.optimal else None,
        "rules": rules_in_words(puzzle),
        "refereed": has_rules_to_check(puzzle),
        "fixed": placements_of(puzzle, puzzle.placed),
        "pieces": [
            handling | slot
            for handling, slot in zip(
                handling_of(puzzle.pieces, puzzle.moves), _slots(puzzle), strict=True
            )
        ],
        "reason": answer.reason,
        "marks": marks_of(answer.marking),
        "total": digits(counts.total) if counts.complete else None,
        "unique": digits(counts.unique) if counts.complete else None,
        "labelled": digits(counts.labelled) if counts.complete and counts.labelled else None,
    }


def judge(position: Position, job: Job, look_ahead: bool = False) -> Work[Data]:
    """`won` is null if the best packing is too hard to find. A dead end is always proved.

    `unmet` is what a win still needs, in words, and `finished` whether that is easy to overlook.
    """
    puzzle = game_at(position.link).puzzle
    moves, broken = position.sorted_out(puzzle)
    if broken:
        why = without_coordinates(next(reversed(broken.values())))
        return {
            "won": False,
            "dead_end": False,
            "broken": {"placements": DesignPlacement.each_of(broken), "why": why},
        }
    won, dead_end = None, False
    with suppress(SearchStopped):
        won = yield from _coach(puzzle, job, SECONDS_TO_HELP).is_won(moves)
        if look_ahead and moves and not won:
            dead_end = not (yield from _coach(puzzle, job, SECONDS_TO_LOOK_AHEAD).completion(moves))
    reached = replace(puzzle, placed=(*puzzle.placed, *moves))
    is_locked = won is False and puzzle.separable and not shortfall(puzzle, reached.placed)
    return {
        "won": won,
        "dead_end": dead_end,
        "unmet": [LOCKED] if is_locked else unmet_rules(reached),
        "finished": looks_finished(reached),
    }


def hint(position: Position, job: Job) -> Work[Data]:
    puzzle = game_at(position.link).puzzle
    moves, broken = position.sorted_out(puzzle)
    if broken:
        return {"won": False, "place": None, "remove": DesignPlacement.each_of(broken)}
    coach = _coach(puzzle, job, SECONDS_TO_HELP)
    place, remove = yield from (yield from coach.minding_locks(moves)).hint(moves)
    return {
        "won": (yield from coach.is_won(moves)),
        "place": place and _in_pose(puzzle, place),
        "remove": DesignPlacement.each_of(remove),
    }


def solution(position: Position, job: Job) -> Work[Data]:
    """It keeps the player's pieces where they lie, if a solution does. Null if there is none."""
    puzzle = game_at(position.link).puzzle
    moves, _ = position.sorted_out(puzzle)
    coach, given = _coach(puzzle, job, SECONDS_TO_HELP), set(puzzle.placed)
    coach = yield from coach.minding_locks(moves)
    found = (yield from coach.completion(moves)) or (yield from coach.completion(()))
    return {
        "placements": found and [_in_pose(puzzle, p) for p in found.placements if p not in given]
    }


def _in_pose(puzzle: Puzzle, placement: Placement) -> Data:
    return {"piece": placement.piece, "cells": cells_in_pose(puzzle, placement)}


def _without_rules(puzzle: Puzzle) -> Puzzle:
    pieces = [replace(piece, **dict.fromkeys(PIECE_RULES)) for piece in puzzle.pieces]
    return replace(puzzle, pieces=pieces, apart=None, open=())


def _coach(puzzle: Puzzle, job: Job, seconds: float) -> Coach:
    return Coach(puzzle, job.search(timeout=seconds), _findings_for(puzzle))


@lru_cache(maxsize=8)
def _findings_for(_: Puzzle) -> Findings:
    return Findings()


def _slots(puzzle: Puzzle) -> Iterator[Data]:
    """`needed` is the copies that the player must place, and `copies` those that have room."""
    down = Counter(each.piece for each in puzzle.placed)
    for name, rule in rules_of(puzzle).items():
        room = max(len(puzzle.board.cells) // len(rule.shape), rule.min, 1)
        most = room if rule.max is None else min(rule.max, room)
        yield {
            "cells": rule.shape.cells,
            "letters": letters_of(rule.pattern, rule.shape),
            "needed": max(rule.min - down[name], 0),
            "copies": most - down[name],
            "named": is_named(puzzle, name),
            "score": rule.score,
            "within": rule.within and sorted(rule.within),
            "covers": rule.covers and sorted(rule.covers),
        }
