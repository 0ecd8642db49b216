"""Counting a whole family of puzzles with one sweep.

Each function gives up where one sweep cannot serve, and the caller then counts case by case. None
raises `Impossible`: a case with no solution is just left out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import accumulate
from operator import truediv
from time import perf_counter

from tilefit.grids.grid import Cell
from tilefit.model.puzzle import BEST_GOALS, Puzzle, rules_of, spare_cells
from tilefit.record import replace
from tilefit.search import log
from tilefit.search.checkpoint.recorder import Recorder
from tilefit.search.compile.planning import Forecast, best_plan, forecast_for
from tilefit.search.compile.problem import Impossible, Problem, Quantity
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.compile.quantities import placed_copies
from tilefit.search.control import SLICE_SECONDS, Control
from tilefit.search.engines.sweep import Sweeping, number_in
from tilefit.search.race import Method, Slice
from tilefit.search.solving import problem_at_its_best
from tilefit.search.strategy import (
    COUNTING_EFFORT,
    FINDING_EFFORT,
    graph_of_solutions,
    plan_for,
    suits_rows,
)

SLICE_MOVES = 3_000_000
SAMPLES = 64
PATIENCE, FEW_UNSETTLED, MOST_AT_ONCE = 1_000_000, 8, 256  # moves for a choice; then choices

Selection = tuple[int, ...]  # the copies of each piece


def by_open_cells(
    puzzle: Puzzle, bits: dict[Cell, int], control: Control
) -> Method[dict[int, int]]:
    """The total for each choice of open cells, given as the sum of their `bits`."""
    if puzzle.goal in BEST_GOALS:  # each case has a best score of its own
        return None
    try:
        problem = compile_puzzle(puzzle, control)
        if not (
            graph := (yield from graph_of_solutions(problem.variant(symmetric=False), control))
        ):
            return None
        choices = graph.open_choices(max(control.memory - graph.bytes, 0))
        steps = max(choices.step, 1)
        control.preparation = control.seconds
        while not choices.run(SLICE_MOVES):
            yield Slice(SLICE_MOVES, lambda: (1 - choices.step / steps) ** 2)
    except Impossible:
        return {}
    except MemoryError:
        log.info("The family's solutions do not fit in the memory.")
        return None
    links, found, totals = choices.result()
    sums = [0]
    for cell, rest in links[1:]:
        sums.append(sums[rest] + bits[problem.cells[cell]])
    return dict(zip(map(sums.__getitem__, found), _numbers(totals, len(found)), strict=True))


def solvable_choices(
    puzzle: Puzzle, choices: Sequence[Sequence[Cell]], control: Control
) -> Method[list[bool | None]]:
    """A short walk for each choice, or None where that settles nothing. It gives up if many do."""
    try:
        problem = compile_puzzle(puzzle, control).variant(symmetric=False)
        forecast = plan_for(problem, control, FINDING_EFFORT)
    except Impossible:
        return [False] * len(choices)
    numbers = {cell: number for number, cell in enumerate(problem.placements.cells)}
    if not forecast or not all(
        cell in numbers for group in puzzle.open for cell in group.cells - group.chosen
    ):
        return None

    def tried(some: Sequence[Sequence[Cell]]) -> list[bool | None]:
        cells = [numbers[cell] for choice in some for cell in choice]
        return forecast.plan.try_choices(cells, len(some[0]), PATIENCE)

    verdicts: list[bool | None] = []
    size, unsettled = 1, 0
    with ThreadPoolExecutor(control.workers) as pool:
        while rest := choices[len(verdicts) : len(verdicts) + size * control.workers]:
            started = perf_counter()
            for some in pool.map(tried, [rest[at : at + size] for at in range(0, len(rest), size)]):
                verdicts += some
                unsettled += some.count(None)
            if unsettled > FEW_UNSETTLED + len(verdicts) // 100:
                return None
            size = (
                min(2 * size, MOST_AT_ONCE)
                if perf_counter() - started < SLICE_SECONDS
                else size // 2 + 1
            )
            yield Slice(0, partial(truediv, len(verdicts), len(choices)))
    return verdicts


def _numbers(words: bytes, count: int) -> Sequence[int]:
    size = len(words) // max(count, 1)
    if size <= 8:
        return memoryview(words).cast("Q").tolist()
    return [int.from_bytes(words[at : at + size], "little") for at in range(0, len(words), size)]


def by_selections(
    puzzle: Puzzle, symmetries: int, control: Control
) -> Method[dict[Selection, tuple[int, int | None]]]:
    """The total for each selection of pieces that has a solution, and `unique`.

    That is None unless every selection has just the puzzle's symmetries: all the `symmetries` that
    the board has, with each piece its own image.
    """
    try:
        whole = problem_at_its_best(puzzle, control, Recorder(control))
        own = list(range(len(whole.quantities) - 1))
        alike = len(whole.symmetries) == symmetries and all(
            each.pieces == own for each in whole.symmetries
        )
        pieces = [
            each._replace(counted=True, tallied=True) if each.min < each.max else each
            for each in whole.pieces
        ]
        problem = whole.variant([*pieces, *whole.quantities[len(pieces) :]], symmetric=alike)
        if not (forecast := plan_for(problem, control, COUNTING_EFFORT)):
            return None
    except Impossible:
        return {}
    placed = placed_copies(puzzle)
    totals = yield from _tallied(forecast, pieces, placed, control)
    assert totals is not None
    fixed = (
        (yield from _fixed_by_symmetries(problem, placed, control)) if alike and totals else None
    )
    return {
        each: (total, None if fixed is None else (total + fixed[each]) // problem.group_size)
        for each, total in totals.items()
    }


def _fixed_by_symmetries(
    problem: Problem, placed: Sequence[int], control: Control
) -> Method[Counter[Selection]]:
    """For Burnside's lemma, as in a count."""
    fixed: Counter[Selection] = Counter()
    assert problem.cover
    for symmetry in filter(problem.cover.may_be_symmetric, range(len(problem.symmetries))):
        if (folded := problem.cover.fold(symmetry)).hopeless():
            continue
        if not (forecast := best_plan(problem, folded, control)):
            return None
        fixed.update((yield from _tallied(forecast, problem.pieces, placed, control)))
    return fixed


def _tallied(
    forecast: Forecast, pieces: Sequence[Quantity], placed: Sequence[int], control: Control
) -> Method[Counter[Selection]]:
    sweeping = Sweeping(forecast, control)
    yield from _swept(sweeping)
    tallied = [number for number, each in enumerate(pieces) if each.tallied]
    totals: Counter[Selection] = Counter()
    for copies, words in sweeping.kernel.tally():
        selection = [down + each.min for down, each in zip(placed, pieces, strict=True)]
        for piece, used in zip(tallied, copies, strict=True):
            selection[piece] = placed[piece] + used
        totals[tuple(selection)] = number_in(words)
    return totals


def by_heights(
    puzzle: Puzzle, control: Control, keep: Callable[[list[int]], object]
) -> Method[bool]:
    """Sweeps row by row, and halts after each. `keep` gets the totals, even if it is stopped."""
    board = puzzle.board
    is_cut_cleanly = not puzzle.placed and not puzzle.open and board.wrap in (None, "left-right")
    if puzzle.goal in BEST_GOALS or not is_cut_cleanly or not (problem := _loose(puzzle, control)):
        return None
    in_row = Counter(cell[0] for cell in board.cells)
    ends = list(accumulate(in_row[row] for row in range(board.extent[0])))
    cover = problem.kernel.cover(problem.neighbours, pruned=False)
    order, halts = range(problem.cell_count), sorted(set(ends[:-1]) - {0})
    if not cover or not (plan := cover.plan(order, 0, control.memory // 8, 2**16, halts=halts)):
        return None
    forecast = forecast_for(plan, SAMPLES)
    if not suits_rows(forecast, partial(best_plan, problem, cover, control), len(ends)):
        return None
    sweeping = Sweeping(forecast, control)
    try:
        yield from _swept(sweeping)
    finally:
        sweep = sweeping.kernel
        totals = {step: number_in(words) for step, words in sweep.at_halts()}
        totals[ends[-1]] = sum(number_in(words) for _, words in sweep.tally())
        # Once states have been set aside, no height is whole until the end.
        done = ends[-1] + 1 if sweeping.finished else sweep.step * (sweep.share == 1)
        keep([totals.get(end, 0) for end in ends if end < done])
    return True


def _loose(puzzle: Puzzle, control: Control) -> Problem | None:
    """With the quantities as they were given: what the whole board's area implies does not hold."""
    unlimited = [replace(piece, min=0, max="any") for piece in puzzle.pieces]
    area = len(puzzle.board.cells)
    with suppress(Impossible):
        problem = compile_puzzle(replace(puzzle, pieces=unlimited, goal="most"), control)
        pieces = []
        for shape, _, least, most, *_ in rules_of(puzzle).values():
            room = area // len(shape)
            most = room if most is None else min(most, room)
            pieces.append(Quantity(len(shape), least, most, counted=least > 0 or most < room))
        if problem.has_blanks or sum(each.size * each.min for each in pieces) > area:
            return None
        spare = spare_cells(puzzle)
        problem.optional = [number for number, cell in enumerate(problem.cells) if cell in spare]
        gap = Quantity(1, 0, len(problem.optional), counted=False)
        problem.symmetries = ()
        return problem.variant([*pieces, gap], symmetric=False)
    return None


def _swept(sweeping: Sweeping) -> Iterator[Slice]:
    sweeping.kernel.start([], [])
    while not sweeping.finished:
        yield Slice(sweeping.advance(), sweeping.fraction)
