"""A puzzle's rules in sentences, for someone who has it on paper."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tilefit.draw.drawing import columns_of
from tilefit.draw.labels import cell_labels
from tilefit.draw.scene import required_cells, zones_of
from tilefit.grids.grid import Cell, Moves
from tilefit.model.arrangement import Arrangement
from tilefit.model.notation.patterns import markup_of
from tilefit.model.puzzle import Puzzle, rules_of, score_of
from tilefit.model.rules import rules_in_use, undecided_groups
from tilefit.model.wording import listed, plural

MOST_NAMED = 12

_MOVES_TEXT: dict[Moves, str] = {
    "free": "may be turned and flipped over",
    "rotate": "may be turned, but not flipped over",
    "flip": "may be flipped over or turned upside down, but not turned sideways",
    "fixed": "may only slide, with the letter upright",
}
_SOLID_MOVES_TEXT: dict[Moves, str] = {
    "free": "may be turned any way, or changed for a mirror image",
    "rotate": "may be turned any way",
    "flip": "may be mirrored along any axis, but not turned onto another",
    "fixed": "may only slide",
}
_WRAP_TEXT = {
    "left-right": "The left edge joins the right",
    "top-bottom": "The top edge joins the bottom",
    "both": "Opposite edges are joined",
}
_APART_TEXT = {"edges": "share an edge", "corners": "touch, even at a corner"}


def task_of(solution: Arrangement) -> str:
    """What to do with some pieces, which it calls "them"."""
    puzzle = solution.puzzle
    best, is_solid = score_of(puzzle, solution.placements), puzzle.board.geometry.is_solid
    return {
        "fill": "build the figure from them" if is_solid else "cover the board with them",
        "fit": f"fit them {'into the figure' if is_solid else 'onto the board'}; gaps may remain",
        "most": f"cover as much as you can; the best is {plural(best, _noun(puzzle))}",
        "most-pieces": f"place as many as you can; the best is {best:,}",
        "most-value": f"make the greatest sum of the numbers on them; the best is {best:,}",
    }[puzzle.goal]


def moves_of(puzzle: Puzzle) -> Iterator[str]:
    rules = rules_of(puzzle)
    kinds = Counter(rule.moves for rule in rules.values())
    (usual, _), *others = kinds.most_common()
    texts = _SOLID_MOVES_TEXT if puzzle.board.geometry.is_solid else _MOVES_TEXT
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


def rules_for_cells(puzzle: Puzzle) -> Iterator[str]:
    """The rules about cells, in terms of the marks on a picture of the board."""
    noun, rules = _noun(puzzle), rules_of(puzzle).values()
    yield from wrap_of(puzzle)
    if puzzle.board.depth > 1:
        yield "Pictures show each layer from above."
    if puzzle.board.optional - puzzle.required and puzzle.goal == "fill":
        yield f"Blue {noun}s may stay empty."
    if required_cells(puzzle):
        yield f"{noun.capitalize()}s with a dot must be covered."
    if "pattern" in rules_in_use(puzzle):
        yield f"A disc on a piece must lie on a {noun} of its own colour, or on a plain one."
        if any(rule.pattern and rule.moves in ("free", "flip") for rule in rules):
            yield "A piece has the same discs on both sides."
    zones = {zone: f"the {noun}s marked {letter}" for zone, letter in zones_of(puzzle).items()}
    tied: dict[str, list[str]] = {}
    for name, rule in rules_of(puzzle).items():
        for zone, verb in (rule.within, "lie within"), (rule.covers, "cover at least one of"):
            if zone:
                cells = zones.get(zone) or cells_in_words(puzzle, zone)
                tied.setdefault(f"{verb} {cells}", []).append(name)
    for duty, names in tied.items():
        yield f"{'Piece' if len(names) == 1 else 'Pieces'} {listed(names)} must {duty}."
    yield from spacing_of(puzzle)
    yield from open_groups_of(puzzle)


def rules_in_letters(puzzle: Puzzle) -> Iterator[str]:
    """The lines that say what a picture in plain letters cannot."""
    for key, text in markup_of(puzzle.board).items():
        rows = [row.split(" ") for row in text.splitlines()]
        width = max(columns_of(word) for row in rows for word in row)
        for number, row in enumerate(rows):
            words = (word + " " * (width - columns_of(word)) for word in row)
            yield f"{'' if number else key:<11}{' '.join(words)}".rstrip()
    for name, rule in rules_of(puzzle).items():
        facts = [
            rule.pattern and f"has the pattern {rule.pattern}",
            puzzle.goal == "most-value" and f"is worth {rule.score(puzzle.goal):,}",
            rule.within and f"lies within {cells_in_words(puzzle, rule.within)}",
            rule.covers and f"covers at least one of {cells_in_words(puzzle, rule.covers)}",
        ]
        if any(facts):
            yield f"{name} {'; it '.join(fact for fact in facts if fact)}."
    if cells := required_cells(puzzle):
        yield f"Cover {cells_in_words(puzzle, cells)}."
    yield from wrap_of(puzzle)
    yield from spacing_of(puzzle)
    yield from open_groups_of(puzzle)


def wrap_of(puzzle: Puzzle) -> Iterator[str]:
    if wrap := puzzle.board.wrap:
        yield f"{_WRAP_TEXT[wrap]}: a piece that goes out at one comes in at the other."


def spacing_of(puzzle: Puzzle) -> Iterator[str]:
    texts = _APART_TEXT | ({"edges": "share a face"} if puzzle.board.geometry.is_solid else {})
    if puzzle.apart:
        yield f"No two pieces may {texts[puzzle.apart]}."
    for apart, text in texts.items():
        rules = rules_of(puzzle).items()
        if names := [name for name, rule in rules if rule.apart == apart and rule.max != 1]:
            if len(names) == 1:
                yield f"No two copies of {names[0]} may {text}."
            else:
                yield f"For each of {listed(names)}, no two copies may {text}."


def open_groups_of(puzzle: Puzzle) -> Iterator[str]:
    for name, cells, left_open in undecided_groups(puzzle):
        if left_open:
            group = f"the group {name!r}: {cells_in_words(puzzle, cells, 7)}"
            yield f"Leave exactly {plural(left_open, 'cell')} uncovered in {group}."
        elif cells:
            yield f"Cover the rest of the group {name!r}: {cells_in_words(puzzle, cells, 7)}."


def cells_in_words(puzzle: Puzzle, cells: Iterable[Cell], most: int = MOST_NAMED) -> str:
    labels = cell_labels(puzzle.board)
    return listed((labels.get(cell, str(cell)) for cell in sorted(cells)), most)


def _noun(puzzle: Puzzle) -> str:
    return puzzle.board.geometry.noun.removesuffix("s")
