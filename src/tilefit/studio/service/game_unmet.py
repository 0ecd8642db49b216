"""What a legal position lacks to be a win. The player's pieces are among the `placed` ones."""

from collections import Counter

from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.rule_words import GOALS, least_copies
from tilefit.record import replace
from tilefit.studio.service.player_rules import rules_in_words

LOCKED = "No straight slides could put the pieces together like this."


def unmet_rules(position: Puzzle) -> list[str]:
    """In the words that stand above the target."""
    empty = rules_of(position).free
    image = rules_of(position).self_image
    lacking = [t.stated for t in rules_of(position).totals if len(t.cells - empty) != t.covered]
    is_lopsided = image and image.lacking((p.piece, frozenset(p.cells)) for p in position.placed)
    unmet = replace(
        position,
        placed=(),
        required=empty & position.required,
        open=[each for each in position.open if each in lacking],
        total=[each for each in position.total if each in lacking],
        symmetric=position.symmetric if is_lopsided else None,
    )
    others = rules_in_words(replace(unmet, required=(), open=(), total=(), symmetric=None))
    sentences = [*least_copies(position), *(s for s in rules_in_words(unmet) if s not in others)]
    grouped = (group.cells for group in position.open)
    if position.goal == "fill" and empty.difference(position.board.optional, *grouped):
        spare = ", but for the dashed cells" if position.board.optional else ""
        sentences.append(f"{GOALS['fill'].title}{spare}.")
    return sentences


def looks_finished(position: Puzzle) -> bool:
    """Whether the goal seems met, or no piece that is left is small enough for the room."""
    empty, down = rules_of(position).free, Counter(each.piece for each in position.placed)
    if position.goal == "fill" and empty <= position.board.optional:
        return True
    if position.goal == "fit" and not any(least_copies(position)):
        return True
    room = len(empty) - rules_of(position).left_open
    return all(down[name] == r.max or len(r.shape) > room for name, r in rules_of(position).items())
