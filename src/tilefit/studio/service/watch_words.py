"""What each step of a watched search does, and why, in a pupil's words."""

from tilefit.model.puzzle import BEST_GOALS, Puzzle, rules_of
from tilefit.model.wording import listed, plural
from tilefit.search.watching import Order, Step

MOST_NAMES = 4


def words_for(step: Step, order: Order, puzzle: Puzzle) -> str:
    if step.kind == "try":
        return f"{_choice(step, order)}\n{_trial(step)}"
    if step.kind == "dead end":
        return f"Dead end: {_why_dead(step, puzzle)}."
    return "A solution!" if step.kind == "solution" else _retreat(step)


def _choice(step: Step, order: Order) -> str:
    options = plural(step.seen.options, "option")
    if order == "first":
        return f"The first empty cell has {options}."
    if step.marked_pieces:
        return f"Piece {step.marked_pieces[0]} has the fewest options: {step.seen.options:,}."
    subject = "The ringed cell" if step.marked_cells else "The choice of a cell to leave empty"
    return f"{subject} has the fewest options: {step.seen.options:,}."


def _trial(step: Step) -> str:
    move = "leave this cell empty" if step.piece is None else f"put {step.piece} here"
    return f"Option {step.seen.tried:,}: {move}."


def _why_dead(step: Step, puzzle: Puzzle) -> str:
    rules = rules_of(puzzle)
    if step.seen.outcome == "no score":
        return "what is left cannot make this one of the best packings"
    if step.seen.outcome == "no room":
        others = " and the cells that must stay open" * bool(rules.left_open)
        needed = "a best packing needs" if puzzle.goal in BEST_GOALS else "must be used"
        return f"that leaves too little room for the pieces that {needed}{others}"
    lawfully = " without breaking a rule" * bool(set(rules.in_use) - {"required", "open"})
    if cells := step.marked_cells:
        which = "the crossed cell" if len(cells) == 1 else "any crossed cell"
        could_be_empty = rules.spare.union(*(group.cells for group in rules.undecided))
        no_gap = ", and no more cells can stay empty" * (not could_be_empty.isdisjoint(cells))
        return f"no piece that is left can cover {which}{lawfully}{no_gap}"
    if names := step.marked_pieces:
        fit = "fits" if len(names) == 1 else "fit"
        return f"{listed(names, MOST_NAMES)} must be used, but {fit} nowhere{lawfully}"
    return "a cell must stay empty, but all those that could are covered"


def _retreat(step: Step) -> str:
    undoing = (
        "Go back on leaving that cell empty" if step.piece is None else f"Take {step.piece} back"
    )
    if step.seen.outcome == "solved":
        return f"{undoing}, to look for more solutions."
    if not (step.seen.is_retreat and step.seen.options):
        return f"{undoing}."
    subject = "".join(step.marked_pieces) or "the ringed cell" * len(step.marked_cells)
    return f"Every option{subject and ' for '}{subject} has been tried.\n{undoing}."
