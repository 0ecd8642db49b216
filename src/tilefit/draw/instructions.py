"""A puzzle's rules for someone who has it on paper or in a terminal, in terms of what is drawn."""

from collections.abc import Iterable, Iterator

from tilefit.draw.drawing import columns_of
from tilefit.draw.scene import zones_of
from tilefit.grids.grid import Cell
from tilefit.model.arrangement import Arrangement
from tilefit.model.notation.patterns import markup_of
from tilefit.model.puzzle import BEST_GOALS, Puzzle, rules_of, score_of
from tilefit.model.rule_words import Pointing, cell_noun, rule_sentences, task_for
from tilefit.model.wording import listed, plural

MOST_NAMED, MOST_OF_A_GROUP = 12, 7


def task_of(solution: Arrangement) -> str:
    """What to do with some pieces, which it calls "them"."""
    puzzle = solution.puzzle
    task = task_for(puzzle)
    if puzzle.goal not in BEST_GOALS:
        return task
    score = score_of(puzzle, solution.placements)
    best = plural(score, cell_noun(puzzle)) if puzzle.goal == "most" else f"{score:,}"
    return f"{task}; the best is {best}"


def rules_for_cells(puzzle: Puzzle) -> Iterator[str]:
    """The rules about cells, in terms of the marks on a picture of the board."""
    noun, rules, letters = cell_noun(puzzle), rules_of(puzzle), zones_of(puzzle)

    def marked(zone: frozenset[Cell]) -> str:
        letter = letters.get(zone)
        return f"the {noun}s marked {letter}" if letter else cells_in_words(puzzle, zone)

    if puzzle.board.depth > 1:
        yield "Pictures show each layer from above."
    if puzzle.board.optional - puzzle.required and puzzle.goal == "fill":
        yield f"Blue {noun}s may stay empty."
    pointing = _by_name(puzzle)._replace(required=f"every {noun} with a dot", zone=marked)
    yield from rule_sentences(puzzle, pointing)
    if "pattern" in rules.in_use and any(rule.shows_both_faces for rule in rules.values()):
        yield "A piece has the same discs on both sides."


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
            puzzle.goal == "most-value" and f"is worth {rule.score:,}",
        ]
        if any(facts):
            yield f"{name} {'; it '.join(fact for fact in facts if fact)}."
    yield from rule_sentences(puzzle, _by_name(puzzle))


def cells_in_words(puzzle: Puzzle, cells: Iterable[Cell], most: int = MOST_NAMED) -> str:
    labels = dict(puzzle.board.labels)
    return listed((labels.get(cell, str(cell)) for cell in sorted(cells)), most)


def _by_name(puzzle: Puzzle) -> Pointing:
    return Pointing(
        cells_in_words(puzzle, rules_of(puzzle).required),
        lambda zone: cells_in_words(puzzle, zone),
        lambda group: (
            f"the group {group.name!r}: {cells_in_words(puzzle, group.cells, MOST_OF_A_GROUP)}"
        ),
    )
