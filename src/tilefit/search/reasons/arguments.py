"""Short arguments that a puzzle is impossible, from the plainest to the most abstract."""

from collections.abc import Iterator

from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.problem import Impossible
from tilefit.cover.race import Method, Slice
from tilefit.model.marking import Marking, refutes
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.reasons import colourings, linear, plain
from tilefit.search.reasons.wording import worded


def by_argument(problem: PuzzleProblem, control: Control) -> Method[None]:
    """Raises `Impossible` with the first argument that holds; gives up if none does."""
    if problem.argued:
        return None
    plain.check_regions(problem)
    plain.check_rings(problem)
    yield Slice(50 * len(problem.cells))
    if cover := problem.kernel.cover(problem.neighbours, pruned=False):
        plain.check_placements(problem, cover)
        for colouring in colourings.readable(problem, cover):
            yield from _trial(problem, colouring, cover.options // 4 + 5 * len(problem.cells))
        for colouring in colourings.by_elimination(problem, cover):
            yield from _trial(problem, colouring, 4 * cover.options)
        yield Slice(tuning.MOVES_BEFORE_LINEAR)
        for weights in (yield from linear.weightings(problem, cover, control)) or ():
            yield from _trial(problem, colourings.judged(problem, cover, weights), cover.options)
    problem.argued = True
    return None


def _trial(
    problem: PuzzleProblem, colouring: colourings.Colouring | None, moves: int
) -> Iterator[Slice]:
    if colouring:
        weights = {c: w for c, w in zip(problem.cells, colouring.weights, strict=True) if w}
        if refutes(problem.puzzle, weights, colouring.modulus):
            marking = Marking(problem.puzzle, tuple(weights.items()), colouring.modulus)
            raise Impossible(worded(problem, colouring), marking)
    yield Slice(moves)
