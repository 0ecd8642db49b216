"""A puzzle's rules as a player is told them."""

import re

from tilefit.draw.instructions import least_copies, spacing_of, wrap_of
from tilefit.model.puzzle import Puzzle, Rule, rules_of
from tilefit.model.rules import rules_in_use, undecided_groups
from tilefit.model.wording import plural

MOST_NAMED = 4


def is_refereed(puzzle: Puzzle) -> bool:
    """Whether it has a rule that the page cannot check for itself."""
    return bool(set(rules_in_use(puzzle)) - {"value"})


def rules_in_words(puzzle: Puzzle) -> list[str]:
    """A sentence for each rule that a move can break, or that a win needs."""
    used, pieces = rules_in_use(puzzle), puzzle.pieces
    sentences = [*wrap_of(puzzle)]
    if not _needs_every_piece(puzzle):
        sentences += least_copies(puzzle)
    elif puzzle.goal != "fit":
        sentences.append("Use every piece.")
    if "pattern" in used:
        sentences.append("A letter on a piece must lie on the same letter, or on a plain cell.")
    if names := [piece.name for piece in pieces if piece.within]:
        sentences.append(f"Pick up {_either(names)} to see the zone that it must lie within.")
    if names := [piece.name for piece in pieces if piece.covers]:
        sentences.append(f"Pick up {_either(names)} to see its targets; it must cover one.")
    if "required" in used:
        sentences.append("The cells with an orange mark must be covered.")
    return [*sentences, *spacing_of(puzzle), *_open_groups(puzzle)]


def is_named(puzzle: Puzzle, rule: Rule) -> bool:
    """Whether those sentences speak of a piece by its name, which the tray must then show."""
    has_own_rule = rule.within or rule.covers or (rule.apart and rule.max != 1)
    return bool(has_own_rule or (rule.min and not _needs_every_piece(puzzle)))


def for_a_player(fault: str) -> str:
    """Without the coordinates, since the piece is marked."""
    return re.sub(r"(?: at|, but covers) \([0-9, ]+\)", "", fault)


def _needs_every_piece(puzzle: Puzzle) -> bool:
    return all(rule.min == rule.max for rule in rules_of(puzzle).values())


def _open_groups(puzzle: Puzzle) -> list[str]:
    groups = [group for group in undecided_groups(puzzle) if group.cells]
    counts = {group.left_open for group in groups}
    if len(groups) > 1 and len(counts) == 1 and 0 not in counts:
        return [f"Leave just {plural(min(counts), 'cell')} open in each coloured group."]
    return [
        f"Leave {left_open or 'none'} of the {plural(len(cells), 'cell')} of “{name}” open."
        for name, cells, left_open in groups
    ]


def _either(names: list[str]) -> str:
    *others, last = [*names[: MOST_NAMED - 1], "the like"] if len(names) > MOST_NAMED else names
    return f"{', '.join(others)} or {last}" if others else last
