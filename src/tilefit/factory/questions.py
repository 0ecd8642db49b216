"""Questions 1 to 10 and 21 to 25, each answered by computation."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tilefit.factory.rectangles import rectangles
from tilefit.formats.line.writer import to_line
from tilefit.groups.joining import find_groups
from tilefit.groups.outlines import (
    by_outline,
    has_square_box,
    names_in,
    pairs_in,
    perimeter_tally,
    shared_outlines,
)
from tilefit.model.arrangement import Arrangement
from tilefit.model.board import Board
from tilefit.model.builtin import builtin
from tilefit.model.orientation import oriented
from tilefit.model.puzzle import Puzzle
from tilefit.model.sets import PENTOMINOES
from tilefit.model.wording import listed, plural
from tilefit.search.functions import count, solutions

Groups = Sequence[Arrangement]
Figure = tuple[str, Arrangement]  # with its caption

MOST_FIGURES = 7


@dataclass(frozen=True)
class Finding:
    """A question and its answer: in words, as plain data, and in pictures."""

    question: str
    answer: str
    data: object
    figures: Sequence[Figure] = ()


def findings() -> dict[int, Finding]:
    groups, filled = find_groups(), list(rectangles())
    tally = perimeter_tally(groups)
    return {
        1: _smallest_rectangle(filled),
        2: _extreme_perimeter("smallest", min(tally), tally, groups),
        3: _extreme_perimeter("largest", max(tally), tally, groups),
        4: _square_groups(groups),
        5: _lookalike_groups(groups),
        6: _unique_solutions("20x3", builtin("20x3")),
        7: _unique_solutions("5x3", Puzzle("5x3", PENTOMINOES)),
        8: _unique_solutions("15x4", builtin("15x4")),
        9: _unique_solutions("21x3 with three holes", builtin("three-holes")),
        10: _larger_p(),
        21: _algorithm(),
        22: _rectangle_sizes(filled),
        23: _every_perimeter(tally, groups),
        24: _figure("the White Tower of Thessaloniki", "tower"),
        25: _figure("a symmetric butterfly", "butterfly"),
    }


def _smallest_rectangle(filled: Groups) -> Finding:
    cells = min(solution.filled for solution in filled)
    return Finding(
        "How many cells has the smallest rectangle that holds all 12 pentominoes?",
        f"{cells}. That is their area, and they fill such a rectangle exactly.",
        cells,
        [(_size(filled[-1]), filled[-1])],
    )


def _extreme_perimeter(end: str, perimeter: int, tally: dict[int, int], groups: Groups) -> Finding:
    extreme = (group for group in groups if group.perimeter == perimeter)
    return Finding(
        f"What is the {end} perimeter of a group?",
        f"{perimeter}, which {plural(tally[perimeter], 'outline')} have.",
        perimeter,
        _examples(same[0] for same in by_outline(extreme).values()),
    )


def _square_groups(groups: Groups) -> Finding:
    solid = [group for group in groups if not group.empty]
    boxed = list(filter(has_square_box, groups))
    squares = list(filter(has_square_box, solid))
    best = boxed[0]
    closest = [g for g in boxed if (g.empty, g.perimeter) == (best.empty, best.perimeter)]
    answer = (
        f"{listed(map(_letters, pairs_in(squares))) or 'None, as asked'}: a group has "
        f"{best.filled} cells, which is no square number, and {len(solid) or 'no'} groups make a "
        f"rectangle. The nearest reading is a square bounding box, which {len(boxed):,} groups "
        f"have. The most compact, in {_size(best)} with perimeter {best.perimeter}, are made by "
        f"{listed(map(_letters, pairs_in(closest)))}. 'tilefit groups --square' lists them all."
    )
    nearest = [
        {"pieces": names_in(g), "side": g.shape.width, "perimeter": g.perimeter, "line": to_line(g)}
        for g in boxed
    ]
    data = {"answer": answer, "pairs": pairs_in(squares), "nearest": nearest}
    return Finding("Which two pentominoes make a square group?", answer, data, _examples(closest))


def _lookalike_groups(groups: Groups) -> Finding:
    shared = shared_outlines(groups)
    most = pairs_in(shared[0])
    return Finding(
        "Which groups look the same as a group of another pair?",
        f"{len(shared)} outlines can be made by more than one pair, and at most by {len(most)}, as "
        f"this one is by {listed(map(_letters, most))}. 'tilefit groups --shared' lists them all.",
        {
            "count": len(shared),
            "most_pairs": len(most),
            "outlines": [{"shape": s[0].shape.to_text(), "pairs": pairs_in(s)} for s in shared],
        },
        _examples(shared[0]),
    )


def _unique_solutions(board: str, puzzle: Puzzle) -> Finding:
    counts = count(puzzle)
    return Finding(
        f"How many unique solutions has {board}?",
        f"{counts.unique:,}, or {counts.total:,} with rotations and reflections.",
        counts.unique,
        [("", next(solutions(puzzle)))],
    )


def _larger_p() -> Finding:
    p = Board.from_shape(oriented("P").shape)
    doubles = list(solutions(Puzzle(p.scaled(2), PENTOMINOES)))
    sets = Counter(_letters(sorted(each.piece for each in s.placements)) for s in doubles)
    triple = Puzzle(p.scaled(3), [piece for piece in PENTOMINOES if piece.name != "P"])
    triples = count(triple).unique
    return Finding(
        "Which pentominoes make a larger copy of P?",
        f"At double size there are {len(doubles)} tilings, from {len(sets)} sets of pieces: "
        f"{listed(sorted(sets))}. At triple size there are {triples} without P itself.",
        {
            "double": {"tilings": len(doubles), "sets": sorted(sets)},
            "triple_without_p": {"tilings": triples},
        },
        [("double", doubles[0]), ("triple", next(solutions(triple)))],
    )


def _algorithm() -> Finding:
    answer = (
        "Exact cover, always filling the first empty cell. Solutions come from a depth-first "
        "search that remembers dead ends. Counts come from dynamic programming, which merges "
        "partial tilings that leave the same cells and pieces, and from Burnside's lemma for "
        "symmetry. Groups come from trying every position of one piece against another."
    )
    return Finding("Which algorithm solves these?", answer, answer)


def _rectangle_sizes(filled: Groups) -> Finding:
    return Finding(
        "Which rectangles do the 12 pentominoes fill?",
        f"{listed(map(_size, filled))}. No other rectangle of that area can be filled.",
        [[solution.shape.width, solution.shape.height] for solution in filled],
        [(_size(solution), solution) for solution in filled],
    )


def _every_perimeter(tally: dict[int, int], groups: Groups) -> Finding:
    outlines = sum(tally.values())
    answer = (
        f"Because every group was tried. The {len(pairs_in(groups))} pairs, in every orientation "
        f"and position, make {len(groups):,} groups with {outlines:,} outlines, up to rotation and "
        f"flip. Of these, {listed(f'{n:,}' for n in tally.values())} have perimeter "
        f"{listed(map(str, tally))}."
    )
    examples = [(str(p), next(g for g in groups if g.perimeter == p)) for p in tally]
    data = {"answer": answer, "outlines": outlines, "perimeters": tally}
    return Finding("Why can a group have no other perimeter?", answer, data, examples)


def _figure(subject: str, name: str) -> Finding:
    found = list(solutions(builtin(name)))
    return Finding(
        f"Can the 12 pentominoes make {subject}?",
        f"Yes: the built-in puzzle {name!r} has {plural(len(found), 'unique solution')}.",
        {"puzzle": name, "unique": len(found), "line": to_line(found[0])},
        [("", found[0])],
    )


def _examples(groups: Iterable[Arrangement]) -> list[Figure]:
    """All the groups if they are few, or else one for each of the first few pairs."""
    figures = [(_letters(names_in(group)), group) for group in groups]
    return figures if len(figures) <= MOST_FIGURES else list(dict(figures).items())[:MOST_FIGURES]


def _letters(names: Iterable[str]) -> str:
    return "".join(names)


def _size(arrangement: Arrangement) -> str:
    return f"{arrangement.shape.width}x{arrangement.shape.height}"
