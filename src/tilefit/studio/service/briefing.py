"""A puzzle's rules as a player is told them."""

import re

from tilefit.draw.instructions import spacing_of
from tilefit.model.puzzle import Puzzle
from tilefit.model.rules import rules_in_use, undecided_groups
from tilefit.model.wording import plural

MOST_NAMED = 4


def rules_in_words(puzzle: Puzzle) -> list[str]:
    """A sentence for each rule that a move can break, or that a win needs."""
    used, pieces, groups = rules_in_use(puzzle), puzzle.pieces, undecided_groups(puzzle)
    sentences = []
    if "pattern" in used:
        sentences.append("A letter on a piece may not lie on another letter.")
    if names := [piece.name for piece in pieces if piece.within]:
        sentences.append(f"Pick up {_either(names)} to see the zone that it must lie within.")
    if names := [piece.name for piece in pieces if piece.covers]:
        sentences.append(f"Pick up {_either(names)} to see its targets; it must cover one.")
    if "required" in used:
        sentences.append("The cells with an orange mark must be covered.")
    sentences += spacing_of(puzzle)
    if len(groups) > 1 and len(counts := {group.left_open for group in groups}) == 1:
        sentences.append(f"Leave just {plural(min(counts), 'cell')} open in each coloured group.")
    else:
        sentences += [
            f"Leave just {plural(g.left_open, 'cell')} of “{g.name}” open." for g in groups
        ]
    return sentences


def for_a_player(fault: str) -> str:
    """Without the coordinates, since the piece is marked."""
    return re.sub(r"(?: at|, but covers) \([0-9, ]+\)", "", fault)


def _either(names: list[str]) -> str:
    *others, last = [*names[: MOST_NAMED - 1], "the like"] if len(names) > MOST_NAMED else names
    return f"{', '.join(others)} or {last}" if others else last
