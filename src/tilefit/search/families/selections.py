"""The solutions for each selection of pieces. A sweep's last states already count them apart."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial

from tilefit.cover import log, tuning
from tilefit.cover.control import Control
from tilefit.cover.planning import Forecast, best_plan, plan_for
from tilefit.cover.problem import Impossible, Problem, Quantity
from tilefit.cover.race import Method, Slice, Work
from tilefit.cover.sweep import Sweeping, copies_in
from tilefit.errors import PuzzleError
from tilefit.model.puzzle import Puzzle
from tilefit.search.compile.quantities import placed_copies
from tilefit.search.families.open_cells import Choice
from tilefit.search.problems import problem_at_its_best

Selection = tuple[int, ...]  # the copies of each piece


def by_selections(
    puzzle: Puzzle, board_symmetries: int, control: Control
) -> Work[dict[Selection, tuple[int, int | None]]]:
    """`total` and `unique` for each selection of pieces that has a solution.

    `unique` is known only if all selections have the same symmetries. That is so where the puzzle
    has every one of the board's, and each of them turns each piece into itself.
    """
    try:
        whole = yield from problem_at_its_best(puzzle, control)
        own = list(range(len(whole.quantities) - 1))
        shares_symmetries = len(whole.symmetries) == board_symmetries and all(
            each.pieces == own for each in whole.symmetries
        )
        problem = whole.variant(_tallying_every_piece(whole), symmetric=shares_symmetries)
        totals, _ = yield from _swept(_plan_for(problem, control), control)
    except Impossible:
        return {}
    fixed = None
    if shares_symmetries and totals:
        fixed = yield from _fixed_by_symmetries(problem, control)
    selection = _decoder(puzzle, problem)
    return {
        selection(used): (n, None if fixed is None else (n + fixed[used]) // problem.group_size)
        for used, n in totals.items()
    }


def candidates_for_every_choice(
    puzzle: Puzzle,
    first: Choice,
    failures_of: Callable[[Selection], Work[Iterable[Choice]]],
    control: Control,
) -> Work[list[Selection]]:
    """Selections among which are all that solve every choice of open cells.

    They are those that solve a few choices, with a sweep for each. The next is the one on which a
    sample fails most, for as long as that rules out enough to repay its sweep.
    """
    choice, swept = first, set[Choice]()
    totals: dict[bytes, int] | None = None
    while True:
        swept.add(choice)
        try:
            whole = yield from problem_at_its_best(_opened(puzzle, choice), control)
            problem = whole.variant(_tallying_every_piece(whole), symmetric=False)
            totals, moves = yield from _swept(_plan_for(problem, control), control, totals)
        except Impossible:
            return []
        kept = list(totals)
        log.info("%s selections of pieces are left.", f"{len(kept):,}")
        selection, failures = _decoder(puzzle, problem), Counter[Choice]()
        needed = (moves + tuning.MOVES_PER_NARROWING) / tuning.MOVES_PER_SELECTION
        sample = kept[:: len(kept) // tuning.SAMPLED_SELECTIONS + 1] if len(kept) > needed else []
        for used in sample:
            failed = yield from failures_of(selection(used))
            failures.update(each for each in failed if each not in swept)
        choice, times = next(iter(failures.most_common(1)), (first, 0))
        if times * len(kept) <= needed * len(sample):
            return list(map(selection, kept))


def _opened(puzzle: Puzzle, choice: Choice) -> Puzzle:
    try:
        return puzzle.opened(*choice) if len(choice) < len(puzzle.board.cells) else puzzle
    except PuzzleError as fault:  # such as an open cell under a placed piece
        raise Impossible(str(fault)) from None


def _tallying_every_piece(problem: Problem) -> list[Quantity]:
    pieces = [
        each._replace(counted=True, tallied=True) if each.min < each.max else each
        for each in problem.pieces
    ]
    return [*pieces, *problem.quantities[len(pieces) :]]


def _plan_for(problem: Problem, control: Control) -> Forecast:
    if forecast := plan_for(problem, control, tuning.COUNTING_EFFORT):
        return forecast
    raise PuzzleError(
        "the puzzle is too large for a survey by pieces: its sweep would need keys of more "
        "than 512 bits. Try fewer kinds of piece, or a narrower board"
    )


def _fixed_by_symmetries(problem: Problem, control: Control) -> Method[Counter[bytes]]:
    """For Burnside's lemma, as in a count."""
    fixed: Counter[bytes] = Counter()
    assert problem.cover
    for symmetry in filter(problem.cover.may_be_symmetric, range(len(problem.symmetries))):
        if (folded := problem.cover.fold(symmetry)).hopeless():
            continue
        if not (forecast := best_plan(problem, folded, control, tuning.COUNTING_EFFORT)):
            return None
        fixed.update((yield from _swept(forecast, control))[0])
    return fixed


def _swept(
    forecast: Forecast, control: Control, wanted: Container[bytes] | None = None
) -> Work[tuple[dict[bytes, int], float]]:
    """The sweep's tally, or what is `wanted` of it; and its cost in moves."""
    sweeping, totals = Sweeping(forecast, control), dict[bytes, int]()
    yield from sweeping.slices()
    while some := sweeping.kernel.take_tally(tuning.LINKS_PER_SLICE):
        totals |= (
            some if wanted is None else {used: n for used, n in some.items() if used in wanted}
        )
        yield Slice(len(some))
    return totals, sweeping.kernel.moves * forecast.move_cost


def _decoder(puzzle: Puzzle, problem: Problem) -> Callable[[bytes], Selection]:
    pieces = zip(placed_copies(puzzle), problem.pieces, strict=True)
    return partial(_selection, [down + each.min * (not each.tallied) for down, each in pieces])


def _selection(untallied: Sequence[int], used: bytes) -> Selection:
    selection = list(untallied)
    for piece, copies in copies_in(used):
        selection[piece] += copies
    return tuple(selection)
