"""What the page remarks on a design: how the areas compare, and which rules have no effect."""

from math import inf

from tilefit.grids.grid import Cell
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.rule_words import GOALS
from tilefit.model.wording import plural
from tilefit.studio.service.design import Design
from tilefit.studio.service.design_parts import ZONES


def area_line(puzzle: Puzzle) -> tuple[str, bool]:
    """The line, and whether the areas alone leave the puzzle any chance."""
    rules, board = rules_of(puzzle).values(), puzzle.board
    left_open = rules_of(puzzle).left_open
    room = len(board.cells) - left_open
    needed = room - len(rules_of(puzzle).spare)
    least = sum(len(rule.shape) * rule.min for rule in rules)
    most = sum(inf if rule.max is None else len(rule.shape) * rule.max for rule in rules)

    cells = plural(len(board.cells), "cell")
    if puzzle.goal == "fill" and board.optional:
        cells += f" ({len(board.optional):,} optional)"
    if left_open:
        cells += f", less {left_open:,} left open"

    if most < needed:
        pieces = f"the pieces cover {most:,}: {needed - most:,} too few"
    elif least > room:
        pieces = f"the pieces that must be used cover {least:,}: {least - room:,} too many"
    elif most == inf:
        pieces = "the supply of pieces is unlimited"
    elif most > room:
        pieces = f"the pieces cover {most:,}, so some will be left over"
    elif most < room:
        pieces = f"the pieces cover {most:,}, so at least {room - most:,} will stay empty"
    else:
        pieces = f"the pieces cover {most:,}: an exact match"
    return f"The board has {cells}, and {pieces}.", needed <= most and least <= room


def idle_rules(design: Design) -> list[str]:
    """Sentences about rules that have no effect as things stand."""
    chosen = [piece for piece in design.pieces if not piece.off]
    notes = []
    if lost := len(_marked(design) - _marked(design.trimmed())):
        notes.append(
            f"the board no longer has {plural(lost, 'cell')} that the rules mark; files and links "
            "leave such marks out"
        )
    if any(piece.pattern for piece in chosen) != bool(design.pattern):
        other = "a piece" if design.pattern else "the board"
        notes.append(f"the pattern has no effect until {other} has letters too")
    if design.goal != "most-value" and any(piece.value is not None for piece in chosen):
        notes.append(f"values count only under the goal “{GOALS['most-value'].title}”")
    if design.goal != "fill" and "?" in design.board and not design.required:
        notes.append(
            "under this goal any cell may stay empty; to insist on some, add required cells"
        )
    return notes


def _marked(design: Design) -> set[Cell]:
    zones = [getattr(piece, key) or () for piece in design.pieces if not piece.off for key in ZONES]
    marks = {mark.cell for mark in (*design.pattern, *design.labels)}
    return marks.union(design.required, *zones, *(group.cells for group in design.open))
