"""The solutions for each choice of the cells that stay open, such as each date of a calendar."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from operator import truediv

from tilefit.cover import log, tuning
from tilefit.cover.control import Control
from tilefit.cover.planning import plan_for
from tilefit.cover.problem import Impossible
from tilefit.cover.race import Method, Slice
from tilefit.cover.strategy.to_count import graph_of_solutions
from tilefit.grids.grid import Cell
from tilefit.model.puzzle import BEST_GOALS, Puzzle
from tilefit.search.compile.puzzle import compile_puzzle

Choice = tuple[Cell, ...]
Verdict = bool | None  # whether a choice has a solution, or None if its walk was given up


def by_open_cells(
    puzzle: Puzzle, bits: dict[Cell, int], number: int, control: Control
) -> Method[dict[int, int]]:
    """The total for each of a `number` of choices, given as the sum of their cells' `bits`."""
    if puzzle.goal in BEST_GOALS:  # each case has a best score of its own
        return None
    try:
        # A symmetry would turn a solution for one choice into a solution for another.
        problem = compile_puzzle(puzzle, control).variant(symmetric=False)
        graph = yield from graph_of_solutions(problem, control, number)
        if not graph:
            return None
        choices = graph.open_choices(
            int(max(control.memory - graph.bytes, 0) * tuning.CHOICES_MEMORY)
        )
        steps = max(choices.step, 1)
        control.preparation = control.seconds
        while not choices.run(tuning.LONG_SLICE):
            yield Slice(tuning.LONG_SLICE, lambda: (1 - choices.step / steps) ** 2)
    except Impossible:
        return {}
    except MemoryError:
        log.info("The family's solutions do not fit in the memory.")
        return None
    links, found, totals = choices.result()
    sums, by_choice = [0], dict[int, int]()
    bit_of = [bits.get(cell, 0) for cell in problem.cells]
    for start in range(1, len(links), tuning.LINKS_PER_SLICE):
        for cell, rest in links[start : start + tuning.LINKS_PER_SLICE]:
            sums.append(sums[rest] + bit_of[cell])
        yield Slice(tuning.LINKS_PER_SLICE, lambda: 1)
    for start in range(0, len(found), tuning.LINKS_PER_SLICE):
        some = slice(start, start + tuning.LINKS_PER_SLICE)
        by_choice.update(zip(map(sums.__getitem__, found[some]), totals[some], strict=True))
        yield Slice(tuning.LINKS_PER_SLICE, lambda: 1)
    return by_choice


def walk_choices(
    puzzle: Puzzle,
    choices: Iterator[Choice],
    number: int,
    control: Control,
    keep: Callable[[Sequence[Choice], Sequence[Verdict]], object],
) -> Method[bool]:
    """Tries a short walk for each choice. It gives up if many of those settle nothing.

    The threads take batches of choices, which are sized to last about one slice.
    """
    try:
        problem = compile_puzzle(puzzle, control).variant(symmetric=False)
        forecast = plan_for(problem, control, tuning.FINDING_EFFORT)
    except Impossible:
        return None
    numbers = {cell: at for at, cell in enumerate(problem.cells)}
    are_free = all(cell in numbers for group in puzzle.open for cell in group.cells - group.chosen)
    if not forecast or not are_free:  # a placed piece lies on one
        return None

    def walk(batch: Sequence[Choice]) -> list[Verdict]:
        cells = [*map(numbers.__getitem__, chain(*batch))]
        return forecast.plan.try_choices(cells, len(batch[0]), tuning.CHOICE_MOVES)

    size, done, unsettled = 1, 0, 0
    while due := list(islice(choices, size * control.workers)):
        started = control.seconds
        jobs = [partial(walk, due[at : at + size]) for at in range(0, len(due), size)]
        verdicts = [*chain(*control.host.together(jobs))]
        keep(due, verdicts)
        done, unsettled = done + len(due), unsettled + verdicts.count(None)
        if unsettled > tuning.FEW_UNSETTLED + tuning.SHARE_UNSETTLED * done:
            return None
        was_quick = control.seconds - started < tuning.SLICE_SECONDS
        size = min(2 * size, tuning.CHOICES_AT_ONCE) if was_quick else size // 2 + 1
        yield Slice(0, partial(truediv, done, number))
    return True
