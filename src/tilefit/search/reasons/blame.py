"""Which rule makes a puzzle impossible, found by trying the puzzle without it."""

from contextlib import suppress

from tilefit.model.puzzle import Puzzle
from tilefit.model.rules import rules_in_use, undecided_groups
from tilefit.model.wording import listed
from tilefit.record import replace
from tilefit.search.compile.problem import Impossible
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.control import Control
from tilefit.search.race import Method, Slice, within
from tilefit.search.reasons.suggestions import MOVES_PER_TRIAL, Suggestion
from tilefit.search.strategy import find_one


def limiting_rules(puzzle: Puzzle) -> list[str]:
    return [key for key in rules_in_use(puzzle) if key != "value"]


def rules_to_blame(puzzle: Puzzle, control: Control) -> Method[tuple[str, Suggestion | None]]:
    """The end of a reason: one rule without which there is a solution, or else all of them."""
    keys = limiting_rules(puzzle)
    is_settled = True
    for dropped in [[key] for key in keys] + [keys] * (len(keys) > 1):
        yield Slice(0)
        eased, is_settled = _without(puzzle, dropped), True
        with suppress(Impossible):
            trial = find_one(compile_puzzle(eased, control), control, quiet=True)
            if (yield from within(MOVES_PER_TRIAL, trial)) is not None:
                text = f"solvable without {named(dropped)}"
                return f"That is due to {named(dropped)}", Suggestion(text, eased, "drop-rules")
            is_settled = False
    return ("", None) if is_settled else None


def named(keys: list[str]) -> str:
    return f"the rule{'s' * (len(keys) > 1)} {listed(map(repr, keys))}"


def _without(puzzle: Puzzle, keys: list[str]) -> Puzzle:
    own = dict.fromkeys(key for key in keys if key in ("within", "covers", "pattern", "apart"))
    changes: dict[str, object] = {"pieces": [replace(piece, **own) for piece in puzzle.pieces]}
    if "apart" in keys:
        changes["apart"] = None
    if "required" in keys:
        changes["required"] = ()
    if "open" in keys:
        undecided = {cell for group in undecided_groups(puzzle) for cell in group.cells}
        changes["open"] = [group for group in puzzle.open if undecided.isdisjoint(group.cells)]
    return replace(puzzle, **changes)
