"""Counting the solutions under the rule `symmetric`, by folds.

A fold's options are orbits of placements. It needs no colours, so it can be swept. The fold by the
rule's motion gives the total, and those by it and one more symmetry give `unique`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.control import Control
from tilefit.cover.problem import CELL_BITS, Impossible, Placements, Problem, Quantity, Sharing
from tilefit.cover.race import Work
from tilefit.cover.solutions import Tally, with_fewest_orbits
from tilefit.cover.strategy.to_count import count_all
from tilefit.model.limits import MAX_PIECE_SIZE
from tilefit.model.puzzle import rules_of
from tilefit.search.compile.puzzle import PuzzleProblem

Options = dict[int, tuple[int, list[int]]]  # each code's piece and items
Images = dict[int, int]  # by code; a placement that cannot have its image has none


class _Fold(Problem):
    whole: Problem
    cell_of: dict[int, int]  # for each of the whole's

    def orders(self) -> Iterator[Sequence[int]]:
        for order in self.whole.orders():
            yield [*dict.fromkeys(map(self.cell_of.__getitem__, order))]


def can_be_folded(problem: PuzzleProblem) -> bool:
    """A placed piece's images and an open cell's are no placements of the same kind."""
    puzzle = problem.puzzle
    is_small = problem.largest_size * 4 * problem.group_size <= MAX_PIECE_SIZE
    return is_small and not (problem.quota or puzzle.placed or puzzle.open) and bool(problem.cover)


def count_symmetric(problem: PuzzleProblem, control: Control) -> Work[Tally]:
    assert problem.cover
    options = {
        code: (piece, items)
        for code, piece, items in problem.cover.placements()
        if problem.quantities[piece].size
    }
    by_rule, fixed = _by_rule(problem, options), []
    others = (dict(zip(options, own, strict=True)) for own in problem.kernel.images([*options]))
    try:
        for images in chain([by_rule], others):
            control.check()
            fixed.append((yield from _total(problem, options, [by_rule, images], control)))
            if not fixed[0]:
                break
    finally:  # a fold knows none of the symmetries
        control.seen = with_fewest_orbits(control.seen, problem.group_size)
    return Tally(fixed[0], sum(fixed) // problem.group_size, None)


def _by_rule(problem: PuzzleProblem, options: Options) -> Images:
    rules, shapes = rules_of(problem.puzzle), problem.placements.shapes
    assert rules.self_image
    names, image = dict(enumerate(rules)), rules.self_image
    codes = {
        (names.get(piece, ""), frozenset(shapes[code >> CELL_BITS][1])): code
        for code, (piece, _) in options.items()
    }
    return {
        code: codes[other] for spot, code in codes.items() if (other := image.of(spot)) in codes
    }


def _orbits(options: Options, generators: list[Images]) -> Iterator[list[int]]:
    """Those whose members are all options, and have no item in common."""
    met = set()
    for first in options:
        if first in met:
            continue
        orbit = [first]
        for code in orbit:
            orbit += {images.get(code, -1) for images in generators}.difference(orbit)
        met.update(orbit)
        if all(code in options for code in orbit):
            items = [item for code in orbit for item in options[code][1]]
            if len(set(items)) == len(items):
                yield orbit


def _total(
    whole: Problem, options: Options, generators: list[Images], control: Control
) -> Work[int]:
    orbits, having = list(_orbits(options, generators)), defaultdict(list)
    for number, orbit in enumerate(orbits):
        for item in chain(*(options[code][1] for code in orbit)):
            having[item].append(number)
    if any(cell not in having for cell in range(whole.cell_count)):
        return 0
    # Items with the same options become one, as those of an orbit do.
    numbers: dict[tuple[int, ...], int] = {}
    folded = {i: numbers.setdefault(tuple(having[i]), len(numbers)) for i in sorted(having)}
    area = len({folded[cell] for cell in range(whole.cell_count)})

    # A piece's copies become a total, since an orbit may hold several.
    limited = [n for n, each in enumerate(whole.quantities) if each.counted and each.size]
    totals = [*whole.sharing.totals, *(whole.quantities[piece][1:3] for piece in limited)]
    total_of = {piece: number for number, piece in enumerate(limited, len(whole.sharing.totals))}
    kinds: dict[int, int] = {}  # by size
    shapes: list[tuple[int, Sequence[int]]] = []
    extras, amounts = [], []
    for orbit in orbits:
        items = sorted({folded[item] for code in orbit for item in options[code][1]})
        cells = [item for item in items if item < area]
        shapes.append((kinds.setdefault(len(cells), len(kinds)), cells))
        extras.append([item - area for item in items[len(cells) :]])
        sums = Counter(total_of[piece] for code in orbit if (piece := options[code][0]) in total_of)
        for code in orbit if whole.sharing.amounts else ():
            sums.update(dict(whole.sharing.amounts[code >> CELL_BITS]))
        amounts.append(sorted(sums.items()))
    spare = range(len(numbers) - area)
    blanks = [Quantity(0, 0, len(spare), False)] * bool(spare) + [Quantity(1, 0, 0, False)]
    fold = _Fold(
        Placements(
            range(area),
            shapes + [(len(kinds), [])] * len(spare),
            False,
            extras + [[n] for n in spare],
        ),
        [Quantity(size, 0, area // size, False) for size in kinds] + blanks,
        values=[1] * len(kinds),
        sharing=Sharing(totals, amounts + [[]] * len(spare) if totals else ()),
    )
    fold.whole, fold.cell_of = whole, folded
    try:
        return (yield from count_all(fold, control, Recorder(control))).total
    except Impossible:
        return 0
