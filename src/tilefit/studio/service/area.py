"""The line that compares a board's area with the pieces'."""

from math import inf

from tilefit.model.puzzle import BEST_GOALS, Puzzle, rules_of, spare_cells
from tilefit.model.rules import undecided_groups
from tilefit.model.wording import plural


def area_line(puzzle: Puzzle) -> tuple[str, bool]:
    """The line, and whether the areas alone leave the puzzle any chance."""
    rules, board = rules_of(puzzle).values(), puzzle.board
    left_open = sum(group.left_open for group in undecided_groups(puzzle))
    room = len(board.cells) - left_open
    needed = room - len(spare_cells(puzzle))
    least = sum(len(rule.shape) * rule.min for rule in rules)
    most = sum(inf if rule.max is None else len(rule.shape) * rule.max for rule in rules)

    cells = plural(len(board.cells), "cell")
    if puzzle.goal == "fill" and board.optional:
        cells += f" ({len(board.optional):,} optional)"
    if left_open:
        cells += f", less {left_open:,} left open"
    if most == inf:
        pieces = f"{least:,} or more" if least else "unlimited"
    else:
        pieces = f"{least:,} to {most:,}" if 0 < least < most else f"{most:,}"

    if most < needed:
        verdict = f"{needed - most:,} too few"
    elif least > room:
        verdict = f"{least - room:,} too many"
    elif most == inf:
        verdict = ""
    elif most > room:
        verdict = f"{most - room:,} to spare"
    elif most < room:
        at_least = "at least " if puzzle.goal in BEST_GOALS else ""
        verdict = f"{at_least}{room - most:,} left empty"
    else:
        verdict = "an exact match"
    line = " \N{MIDDLE DOT} ".join(filter(None, [f"Board {cells}", f"pieces {pieces}", verdict]))
    return line, needed <= most and least <= room
