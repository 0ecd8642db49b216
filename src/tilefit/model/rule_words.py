"""The goals, the moves and the rules in words, for the studio, the game, paper and the reasons."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tilefit.grids.grid import Cell, Grid
from tilefit.model.puzzle import Goal, Puzzle, rules_of
from tilefit.model.rules import TotalRule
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
    "total": RuleWords(
        "Totals",
        "Each row or column has just so many cells covered, as in Battleships.",
        "the totals",
    ),
    "symmetric": RuleWords(
        "Symmetric",
        "A solution counts only if a turn or a mirror leaves it as it is.",
        "the need for symmetry",
    ),
    "apart": RuleWords("Pieces apart", "No two pieces touch.", "keeping pieces apart"),
    "separable": RuleWords(
        "Must come apart",
        "A solution counts only if straight slides take it wholly apart.",
        "the need to come apart",
    ),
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
WRAPS = {
    "left-right": "The left edge joins the right",
    "top-bottom": "The top edge joins the bottom",
    "both": "Opposite edges are joined",
}
SYMMETRIES = {
    "half-turn": "a half turn",
    "quarter-turn": "a quarter turn",
    "left-right": "a left-right mirror",
    "top-bottom": "a top-bottom mirror",
}


class Pointing(NamedTuple):
    """How a screen or a page points at the cells of a rule, as in "the squares with a dot"."""

    required: str
    zone: Callable[[frozenset[Cell]], str]
    group: Callable[[TotalRule], str]
    shows_totals: bool = False  # as numbers on the board


def ways_to_touch(grid: Grid) -> dict[str, str]:
    """What each kind of `apart` forbids."""
    return {"edges": f"share {grid.side}", "corners": "touch, even at a corner"}


def no_two_pieces(puzzle: Puzzle) -> str:
    """For a puzzle that keeps them all apart."""
    touch = ways_to_touch(puzzle.board.geometry)[rules_of(puzzle).spacing[None]]
    return f"no two pieces may {touch}"


def task_for(puzzle: Puzzle) -> str:
    return puzzle.board.geometry.tasks.get(puzzle.goal, GOALS[puzzle.goal].task)


def cell_noun(puzzle: Puzzle) -> str:
    return puzzle.board.geometry.noun.removesuffix("s")


def moves_of(puzzle: Puzzle) -> Iterator[str]:
    rules = rules_of(puzzle)
    kinds = Counter(rule.moves for rule in rules.values())
    (usual, _), *others = kinds.most_common()
    texts = puzzle.board.geometry.may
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
    used = rules_of(puzzle).in_use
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
    if "total" in used:
        yield from _totals(puzzle, pointing)
    if image := rules_of(puzzle).self_image:
        yield f"The whole must look the same after {image.words}."
    if "separable" in used:
        yield "The pieces must go together by straight slides."


def _zones(puzzle: Puzzle, pointing: Pointing) -> Iterator[str]:
    tied: dict[str, list[str]] = {}
    for name, rule in rules_of(puzzle).items():
        for zone, verb in (rule.within, "lie within"), (rule.covers, "cover at least one of"):
            if zone:
                tied.setdefault(f"{verb} {pointing.zone(zone)}", []).append(name)
    for duty, names in tied.items():
        yield f"{'Piece' if len(names) == 1 else 'Each of'} {listed(names)} must {duty}."


def _spacing(puzzle: Puzzle) -> Iterator[str]:
    spacing, touching = rules_of(puzzle).spacing, ways_to_touch(puzzle.board.geometry)
    if None in spacing:
        yield f"{no_two_pieces(puzzle).capitalize()}."
    for kind, touch in touching.items():
        names = [name for name, own in spacing.items() if name and own == kind]
        if len(names) == 1:
            yield f"No two copies of {names[0]} may {touch}."
        elif names:
            yield f"For each of {listed(names)}, no two copies may {touch}."


def _totals(puzzle: Puzzle, pointing: Pointing) -> Iterator[str]:
    from tilefit.model.open_groups import cells_in
    from tilefit.model.totals import lines_of, numbers_text

    (rows, columns, others), noun = lines_of(puzzle.board, puzzle.total), cell_noun(puzzle)
    if pointing.shows_totals:
        kinds = ["row"] * bool(rows) + ["column"] * bool(columns) + ["outline"] * bool(others)
        layers = ", over all layers" * puzzle.board.geometry.is_solid
        yield f"A number says how many {noun}s of its {' or '.join(kinds)} to cover{layers}."
        return
    for lines, numbers in ("row, from the top", rows), ("column, from the left", columns):
        if numbers:
            yield f"Cover just so many {noun}s in each {lines}: {numbers_text(numbers, ', ')}."
    for total in others:
        yield f"Cover exactly {total.covered:,} of {pointing.zone(cells_in(total.cells))}."


def _open_groups(puzzle: Puzzle, pointing: Pointing) -> Iterator[str]:
    for group in rules_of(puzzle).undecided:
        if group.left_open:
            cells = plural(group.left_open, "cell")
            yield f"Leave exactly {cells} uncovered in {pointing.group(group)}."
        elif group.cells:
            yield f"Cover all that is left of {pointing.group(group)}."
