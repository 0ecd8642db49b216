"""How many copies of each piece to make, and of which hand, so that a puzzle can be played."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from tilefit.design.cases import every_choice, groups_to_choose, has_a_choice_left
from tilefit.draw.kit import KitPiece, ways_for
from tilefit.errors import PuzzleError, SearchStopped
from tilefit.model.arrangement import Arrangement
from tilefit.model.letters import as_placed
from tilefit.model.limits import within_limit
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.rules import PieceRule
from tilefit.model.shape import is_connected
from tilefit.record import replace
from tilefit.search.entry import Search

MAX_COPIES = 5000
SECONDS = 5  # for going through the choices of open cells


def kit_for(
    puzzle: Puzzle, solution: Arrangement | None, search: Search, *, hands: bool = False
) -> list[KitPiece]:
    """Every copy that the board has room for. Of an unlimited piece, and with `hands` of a mirror
    image, enough for the solution and for one of every choice of open cells that is left."""
    rules, handed = rules_of(puzzle), two_handed(puzzle) if hands else set()
    needed = _used_in(solution, handed) if solution else Counter[KitPiece]()
    if solution and (handed or is_unlimited(puzzle)) and has_a_choice_left(puzzle):
        needed = _for_every_choice(puzzle, needed, handed, search)
    kit: list[KitPiece] = []
    for piece in puzzle.pieces:
        rule, drawn, mirrored = rules[piece.name], KitPiece(piece.name), KitPiece(piece.name, True)
        least = 1 if rule.max is None else _room_for(rule, puzzle)
        own = [drawn] * max(needed[drawn], least - needed[mirrored]) + [mirrored] * needed[mirrored]
        if own and not is_connected(piece.shape):
            raise PuzzleError(
                f"piece {piece.name!r} would fall apart: its blocks are not all joined by a side"
            )
        kit += own
        within_limit(len(kit), MAX_COPIES, "or more pieces to make")
    return kit


def is_unlimited(puzzle: Puzzle) -> bool:
    return any(piece.max == "any" for piece in puzzle.pieces)


def two_handed(puzzle: Puzzle) -> set[str]:
    """The solid pieces whose moves allow a mirror image that no hand can turn them into."""
    return {name for name, rule in rules_of(puzzle).items() if ways_for(rule, is_mirrored=True)}


def _for_every_choice(
    puzzle: Puzzle, needed: Counter[KitPiece], handed: set[str], search: Search
) -> Counter[KitPiece]:
    """If the choices are too many or too hard to go through, all that any solution could use."""
    ample = Counter(
        {
            KitPiece(name, is_mirrored): _room_for(rule, puzzle)
            for name, rule in rules_of(puzzle).items()
            for is_mirrored in {False, name in handed}
        }
    )
    with suppress(SearchStopped, MemoryError, PuzzleError), search.control.at_most(SECONDS):
        for case in _cases(puzzle, search):
            if solution := _thrifty_solution(case, needed, search):
                needed = needed | _used_in(solution, handed)
        return needed
    return ample


def _cases(puzzle: Puzzle, search: Search) -> Iterator[Puzzle]:
    for cells in every_choice(groups_to_choose(puzzle)):
        search.check()
        with suppress(PuzzleError):  # such as an open cell under a placed piece
            yield puzzle.opened(*cells)


def _thrifty_solution(
    case: Puzzle, at_hand: Counter[KitPiece], search: Search
) -> Arrangement | None:
    """One that needs no further copy, if there is such a one."""
    rules, pieces = rules_of(case), []
    for piece in case.pieces:
        least = rules[piece.name].min
        most = max(at_hand[KitPiece(piece.name)] + at_hand[KitPiece(piece.name, True)], least, 1)
        pieces.append(replace(piece, min=least, max=most) if piece.max == "any" else piece)
    best = search.solve(case, explain=False)
    if best.stopped:
        raise SearchStopped(best.stopped)
    if not best.solution or not is_unlimited(case):
        return best.solution
    thrifty = search.solve(replace(case, pieces=pieces), explain=False)
    return thrifty.solution if thrifty.solution and thrifty.score == best.score else best.solution


def _used_in(solution: Arrangement, handed: set[str]) -> Counter[KitPiece]:
    rules, board = rules_of(solution.puzzle), solution.puzzle.board
    as_drawn = {name: ways_for(rules[name], is_mirrored=False) for name in handed}
    used = Counter[KitPiece]()
    for each in solution.placements:
        ways = as_drawn.get(each.piece)
        is_mirrored = ways and not as_placed(ways, each.cells, board.geometry, rules.letters)
        used[KitPiece(each.piece, bool(is_mirrored))] += 1
    return used


def _room_for(rule: PieceRule, puzzle: Puzzle) -> int:
    room = max(len(puzzle.board.cells) // len(rule.shape), 1)
    return room if rule.max is None else min(rule.max, room)
