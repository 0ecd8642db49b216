"""Puzzles with rules, beside the CP-SAT model that their owners would write."""

import os
from collections import defaultdict
from functools import partial
from random import Random

import tilefit as tf
from bench.measure import Settings, Trial, heading, medians, milliseconds, row, timed

SEEDS = 5
CPSAT_SECONDS = 30
FULL_PORTFOLIO = 8  # workers; with fewer, CP-SAT leaves out some of its methods


def inventory(seed: int) -> tf.Puzzle:
    """Thirty items of two to six cells, each worth from 1 to 9 a cell, give or take."""
    random = Random(seed)
    sets = "dominoes", "trominoes", "tetrominoes", "pentominoes", "hexominoes"
    shapes = [random.choice(tf.piece_set(random.choice(sets))).shape for _ in range(30)]
    items = [
        tf.Piece(f"I{number}", shape, value=random.randint(len(shape), 9 * len(shape)))
        for number, shape in enumerate(shapes)
    ]
    return tf.Puzzle("8x6", items, "most-value", "rotate")


def by_cpsat(puzzle: tf.Puzzle, workers: int, seed: int) -> int | None:
    """A Boolean for each placement, and "at most one" on each cell and each edge kept apart."""
    from ortools.sat.python import cp_model

    model, score = cp_model.CpModel(), []
    on_cell, on_edge = defaultdict(list), defaultdict(list)
    for piece in puzzle.pieces:
        flags = []
        for shape in piece.shape.orientations(puzzle.moves):
            for top, left in puzzle.board.cells:
                cells = {(top + r, left + c) for r, c in shape}
                if not cells <= puzzle.board.cells:
                    continue
                flags.append(flag := model.new_bool_var(""))
                score.append((piece.value or 1) * flag)
                for cell in cells:
                    on_cell[cell].append(flag)
                sides = (0, 1), (1, 0), (0, -1), (-1, 0)
                edges = {(2 * r + dr, 2 * c + dc) for r, c in cells for dr, dc in sides}
                for edge in edges if puzzle.apart or piece.apart else ():
                    on_edge[piece.apart and piece.name, edge].append(flag)
        if piece.max != "any":
            model.add(sum(flags) <= piece.max)
    for flags in on_cell.values():
        (model.add_exactly_one if puzzle.goal == "fill" else model.add_at_most_one)(flags)
    for flags in on_edge.values():
        model.add_at_most_one(flags)
    if puzzle.goal != "fill":
        model.maximize(sum(score))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.random_seed = workers, seed
    solver.parameters.max_time_in_seconds = CPSAT_SECONDS
    if solver.solve(model) != cp_model.OPTIMAL:
        return -1
    return None if puzzle.goal == "fill" else round(solver.objective_value)


def against_cpsat(settings: Settings) -> None:
    import ortools.sat.python.cp_model  # noqa: F401 (loading it is not timed)

    cores = os.cpu_count() or 1

    def trials(puzzle: tf.Puzzle, seed: int) -> dict[str, Trial]:
        def peer(workers: int) -> tuple[object, float]:
            score, seconds = timed(partial(by_cpsat, puzzle, workers, seed))
            return own if score == -1 else score, seconds  # out of time, so it took at least that

        own = tf.solve(puzzle, seed=seed).score
        return {
            "tilefit": lambda: timed(lambda: tf.solve(puzzle, seed=seed).score),
            **{str(workers): partial(peer, workers) for workers in {cores, FULL_PORTFOLIO}},
        }

    spaced = tf.Puzzle("8x8", "pentominoes", "most-pieces", apart="edges")
    unlike = [tf.Piece(each.name, each.shape, max="any", apart="edges") for each in tf.TETROMINOES]
    heading("Puzzle", "Seeds", "tilefit", "CP-SAT", "Ratio: least, median")
    for name, puzzle_of in [
        ("The best value of 30 random items on 8x6", inventory),
        ("The most pentominoes on 8x8 that share no edge", lambda _: spaced),
        ("Tetrominoes on 10x10, like pieces apart", lambda _: tf.Puzzle("10x10", unlike)),
    ]:
        seeds = range(min(SEEDS, settings.rounds))
        runs = [list(medians(trials(puzzle_of(seed), seed), 1).values()) for seed in seeds]
        own, peer = sorted(run[0] for run in runs), sorted(min(run[1:]) for run in runs)
        ratios, middle = sorted(min(run[1:]) / run[0] for run in runs), len(runs) // 2
        times = milliseconds(own[middle]), milliseconds(peer[middle])
        row(name, len(runs), *times, f"{ratios[0]:.1f}, {ratios[middle]:.1f}")
