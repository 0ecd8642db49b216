"""The goals, the moves and the rules in words, for the studio, the game, paper and the reasons."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tilefit.grids.grid import Cell, Moves
from tilefit.model.puzzle import Goal, Puzzle, rules_of
from tilefit.model.rules import Undecided, rules_in_use, undecided_groups
from tilefit.model.wording import listed, plural


class RuleWords(NamedTuple):
    title: str
    about: str
    phrase: str  # as in "that is due to the pattern"


_ZONES = RuleWords(
    "Zones", "A piece must lie within some cells, or cover one of them.", "the zones"
)
RULES = {  # by their keys in a puzzle file
    "labels": RuleWords(
        "Labels", "Words on the cells, such as months and days, by which to choose.", "the labels"
    ),
    "open": RuleWords(
        "Open groups",
        "In each group of cells, some stay uncovered: one month and one day, say.",
        "the open groups",
    ),
    "pattern": RuleWords(
        "Pattern",
        "Letters or colours on the pieces must match the board, as on a chessboard.",
        "the pattern",
    ),
    "within": _ZONES,
    "covers": _ZONES._replace(phrase="the cells that a piece must reach"),
    "required": RuleWords(
        "Required cells",
        "Some cells must be covered, even where the goal allows gaps.",
        "the required cells",
    ),
    "value": RuleWords(
        "Values",
        "Each piece is worth something, and the packing of greatest value wins.",
        "the values",
    ),
    "apart": RuleWords("Pieces apart", "No two pieces touch.", "keeping pieces apart"),
    "wrap": RuleWords(
        "Wrapping", "Opposite edges are joined, to make a cylinder or a torus.", "the joined edges"
    ),
}


class GoalWords(NamedTuple):
    title: str
    task: str  # it calls the pieces "them"


GOALS: dict[Goal, GoalWords] = {
    "fill": GoalWords("Fill the board", "cover the board with them"),
    "fit": GoalWords("Fit all the pieces", "fit them onto the board; gaps may remain"),
    "most": GoalWords("Cover the most cells", "cover as much as you can"),
    "most-pieces": GoalWords("Place the most pieces", "place as many as you can"),
    "most-value": GoalWords(
        "Pack the greatest value", "make the greatest sum of the numbers on them"
    ),
}
_SOLID_TASKS: dict[Goal, str] = {
    "fill": "build the figure from them",
    "fit": "fit them into the figure; gaps may remain",
}
_MOVES: dict[Moves, str] = {
    "free": "may be turned and flipped over",
    "rotate": "may be turned, but not flipped over",
    "flip": "may be flipped over or turned upside down, but not turned sideways",
    "fixed": "may only slide, with the letter upright",
}
_SOLID_MOVES: dict[Moves, str] = {
    "free": "may be turned any way, or changed for a mirror image",
    "rotate": "may be turned any way",
    "flip": "may be mirrored along any axis, but not turned onto another",
    "fixed": "may only slide",
}
WRAPS = {
    "left-right": "The left edge joins the right",
    "top-bottom": "The top edge joins the bottom",
    "both": "Opposite edges are joined",
}


class Pointing(NamedTuple):
    """How a screen or a page points at the cells of a rule, as in "the squares with a dot"."""

    required: str
    zone: Callable[[frozenset[Cell]], str]
    group: Callable[[Undecided], str]


def ways_to_touch(is_solid: bool) -> dict[str, str]:
    """What each kind of `apart` forbids."""
    return {
        "edges": "share a face" if is_solid else "share an edge",
        "corners": "touch, even at a corner",
    }


def no_two_pieces(apart: str, is_solid: bool) -> str:
    return f"no two pieces may {ways_to_touch(is_solid)[apart]}"


def task_for(goal: Goal, is_solid: bool) -> str:
    return (is_solid and _SOLID_TASKS.get(goal)) or GOALS[goal].task


def cell_noun(puzzle: Puzzle) -> str:
    return puzzle.board.geometry.noun.removesuffix("s")


def moves_of(puzzle: Puzzle) -> Iterator[str]:
    rules = rules_of(puzzle)
    kinds = Counter(rule.moves for rule in rules.values())
    (usual, _), *others = kinds.most_common()
    texts = _SOLID_MOVES if puzzle.board.geometry.is_solid else _MOVES
    for moves, _ in others:
        names = [name for name, rule in rules.items() if rule.moves == moves]
        yield f"{listed(names)} {texts[moves]}."
    yield f"{'Other pieces' if others else 'Pieces'} {texts[usual]}."


def least_copies(puzzle: Puzzle) -> Iterator[str]:
    placed, rules = Counter(each.piece for each in puzzle.placed), rules_of(puzzle)
    needed = [
        name if rule.min == 1 else f"at least {rule.min:,} copies of {name}"
        for name, rule in rules.items()
        if rule.min > placed[name]
    ]
    if needed:
        yield f"You must use {listed(needed)}."


def rule_sentences(puzzle: Puzzle, pointing: Pointing) -> Iterator[str]:
    """One for each rule about where pieces lie."""
    used = rules_in_use(puzzle)
    if wrap := puzzle.board.wrap:
        yield f"{WRAPS[wrap]}: a piece that goes out at one comes in at the other."
    if "required" in used:
        yield f"Cover {pointing.required}."
    if "pattern" in used:
        noun = cell_noun(puzzle)
        yield f"A disc on a piece must lie on a {noun} of its own colour or letter, or a plain one."
    yield from _zones(puzzle, pointing)
    yield from _spacing(puzzle)
    yield from dict.fromkeys(_open_groups(puzzle, pointing))


def _zones(puzzle: Puzzle, pointing: Pointing) -> Iterator[str]:
    tied: dict[str, list[str]] = {}
    for name, rule in rules_of(puzzle).items():
        for zone, verb in (rule.within, "lie within"), (rule.covers, "cover at least one of"):
            if zone:
                tied.setdefault(f"{verb} {pointing.zone(zone)}", []).append(name)
    for duty, names in tied.items():
        yield f"{'Piece' if len(names) == 1 else 'Each of'} {listed(names)} must {duty}."


def _spacing(puzzle: Puzzle) -> Iterator[str]:
    is_solid, rules = puzzle.board.geometry.is_solid, rules_of(puzzle).items()
    if puzzle.apart:
        yield f"{no_two_pieces(puzzle.apart, is_solid).capitalize()}."
    for apart, touch in ways_to_touch(is_solid).items():
        names = [name for name, rule in rules if rule.apart == apart and rule.max != 1]
        if len(names) == 1:
            yield f"No two copies of {names[0]} may {touch}."
        elif names:
            yield f"For each of {listed(names)}, no two copies may {touch}."


def _open_groups(puzzle: Puzzle, pointing: Pointing) -> Iterator[str]:
    for group in undecided_groups(puzzle):
        if group.left_open:
            cells = plural(group.left_open, "cell")
            yield f"Leave exactly {cells} uncovered in {pointing.group(group)}."
        elif group.cells:
            yield f"Cover all that is left of {pointing.group(group)}."
