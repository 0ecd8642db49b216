"""Long searches: what a checkpoint costs, how good an estimate is, and how even the tasks are."""

import gc
import heapq
import io
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from dataclasses import replace
from functools import partial
from itertools import count
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from time import thread_time
from typing import Any, NamedTuple
from unittest.mock import patch

import tilefit as tf
from bench.measure import (
    TILEFIT,
    Settings,
    heading,
    medians,
    milliseconds,
    row,
    timed,
    unread,
    without,
)
from tilefit.cli.app import run
from tilefit.cover import tuning
from tilefit.cover.checkpoint.file import CheckpointFile
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.cluster import executor, worker
from tilefit.cover.planning import plan_for
from tilefit.cover.tasks import Backlog, Grain, Outcome, Task
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.entry import Search
from tilefit.search.estimating import estimate_within
from tilefit.search.lines import BatchWriter
from tilefit.search.options import control_for

CHECKPOINTED = ("count one-sided-15x6", "list one-sided-15x6 --output all.txt")
TASKS = (("one-sided-15x6", "swept", (4, 64, 1024)), ("one-sided-18x5", "walked", (64, 1024)))
ESTIMATED = {
    "the pentominoes and a square on 8x8": tf.Puzzle("8x8", "pentominoes+tetrominoes:O"),
    "any tetrominoes on 8x5": tf.Puzzle("8x5", [replace(p, max="any") for p in tf.TETROMINOES]),
    "10 of the one-sided pentominoes on 10x5": tf.Puzzle("10x5", "one-sided-pentominoes"),
    "the pentominoes and 3 gaps on 21x3": tf.Puzzle("21x3", "pentominoes", goal="fit"),
    "one-sided-18x5": tf.builtin("one-sided-18x5"),
}


@contextmanager
def _time_in_checkpoints() -> Iterator[dict[str, list[float]]]:
    """The seconds of each call that a run without a checkpoint does not make."""
    calls: dict[str, list[float]] = {}

    def timing(owner: type, name: str) -> Any:  # noqa: ANN401
        real, seconds = getattr(owner, name), calls.setdefault(name, [])

        def call(*arguments: object) -> None:
            seconds.append(timed(lambda: real(*arguments))[1])

        return patch.object(owner, name, call)

    with (
        timing(Recorder, "save"),
        timing(CheckpointFile, "__init__"),
        timing(CheckpointFile, "shrink"),
        timing(CheckpointFile, "close"),
    ):
        yield calls


def checkpoints(_: Settings) -> None:
    """The time within the checkpoint's calls is the surer figure, as two runs differ by more."""
    heading("Command", "Without", "With a checkpoint", "Saves", "Time in the checkpoint")
    for command in CHECKPOINTED:
        with TemporaryDirectory(dir=".") as folder:  # /tmp may not be a disk
            arguments = command.replace("all.txt", f"{folder}/all.txt").split()
            plain = _seconds_of(arguments)
            with _time_in_checkpoints() as calls:
                saving = _seconds_of([*arguments, "--checkpoint", str(Path(folder, "c"))])
        spent = sum(map(sum, calls.values()))
        share = f"{milliseconds(spent)} ({spent / (saving - spent):.1%})"
        row(f"`{command}`", f"{plain:.1f} s", f"{saving:.1f} s", len(calls["save"]), share)


def resuming(settings: Settings) -> None:
    """Whole commands, on one worker."""
    command = [TILEFIT, "count", "one-sided-15x6", "--workers", "1"]

    def in_runs(timeout: float) -> tuple[None, float]:
        with TemporaryDirectory(dir=".") as folder:
            own = [*command, "--timeout", str(timeout), "--checkpoint", f"{folder}/c"]
            runs = (subprocess.run(own, capture_output=True, check=False) for _ in range(50))
            return None, timed(lambda: next(each for each in runs if each.returncode == 0))[1]

    seconds = medians({"none": unread(command)}, settings.rounds)["none"]
    trials = {f"1/{parts}": partial(in_runs, seconds / parts) for parts in (6, 4, 3, 2)}
    whole, *others = medians({"none": unread(command), **trials}, settings.rounds).values()
    heading(f"Timeout, of the {milliseconds(whole)} of one run", *trials)
    row("All the runs, over one without", *(f"{each / whole:.2f}" for each in others))


def _seconds_of(arguments: list[str]) -> float:
    with redirect_stderr(io.StringIO()), patch("sys.stdout", io.StringIO()):
        status, seconds = timed(lambda: run([*arguments, "--workers", "1"]))
    assert status == 0
    return seconds


def estimates(_: Settings) -> None:
    """By probing alone: the command would often have the exact number, from a brief count."""
    heading("Puzzle", "Estimated time", "Time", "Ratio", "Estimated unique", "Unique", "Ratio")
    for name, puzzle in ESTIMATED.items():
        guess = estimate_within(puzzle, control_for(workers=1), may_count=False)
        started = thread_time()
        with Search({"workers": 1}).listing(puzzle) as listing, without("lookahead", "graph"):
            write = BatchWriter(listing.problem, as_json=False)
            unique = sum(lines for batch in listing.batches() for lines, _ in write(batch))
        seconds = thread_time() - started
        numbers = "{:,} ({:,} to {:,})".format(guess.unique, *guess.unique_range)
        ratios = f"{guess.seconds / seconds:.2f}", f"{guess.unique / unique:.2f}"
        row(
            name,
            f"{guess.seconds:.1f} s",
            f"{seconds:.1f} s",
            ratios[0],
            numbers,
            f"{unique:,}",
            ratios[1],
        )


class Simulated(NamedTuple):
    """The times are in seconds."""

    tasks: int
    lookahead: float
    work: float
    cutting: float
    makespan: float


def tasks(settings: Settings) -> None:
    def on_four() -> tuple[None, float]:
        made = _on_a_cluster("one-sided-15x6", "swept", 4)
        return None, made.lookahead + made.makespan

    def on_two() -> tuple[None, float]:
        return None, timed(lambda: tf.count(tf.builtin("one-sided-15x6"), workers=2))[1]

    two, four = medians({"two": on_two, "four": on_four}, settings.rounds).values()
    heading("Puzzle", "One machine, two cores", "Two such machines")
    row("one-sided-15x6", milliseconds(two), f"{milliseconds(four)} ({two / four:.2f}x)")
    print()
    parts = "Lookahead", "All", "Cutting", "Makespan"
    heading("Puzzle", "Workers", "Tasks", *parts, "Efficiency")
    for name, kind, sizes in TASKS:
        for workers in sizes:
            made = _on_a_cluster(name, kind, workers)
            times, efficiency = map(milliseconds, made[1:]), made.work / workers / made.makespan
            row(f"{name}, {kind}", f"{workers:,}", f"{made.tasks:,}", *times, f"{efficiency:.0%}")


def _on_a_cluster(name: str, kind: str, workers: int) -> Simulated:
    control = control_for()
    problem = compile_puzzle(tf.builtin(name), control)
    forecast = plan_for(problem, control, tuning.COUNTING_EFFORT)
    assert forecast
    job = executor.job_for(problem, forecast.plan, control, workers, every=False)
    work, grain = worker.walked, Grain(*tuning.CLUSTER_WALK_GRAIN, rechecked=True)
    if kind == "swept":
        work, grain = worker.swept, executor.sweep_grain(forecast)
    total = tf.count(tf.builtin(name)).total  # first, so that all that is timed has warm memory
    # Each machine sets the job up once, here with two cores.
    set_up = timed(partial(worker.swept, job, [0], [0], inf))[1]
    backlog = Backlog(forecast.plan.walk(), ordered=False)
    times, cutting, makespan = _simulate(backlog, grain, workers, partial(work, job), total)
    worker.abandon(job.name)
    return Simulated(len(times), set_up, sum(times), cutting, makespan)


def _simulate(
    backlog: Backlog, grain: Grain, workers: int, work: Callable[..., Outcome], total: int
) -> tuple[list[float], float, float]:
    """Runs the real tasks one by one, with the clock of workers that would run them at once."""
    running: list[tuple[float, int, Task, Outcome]] = []
    times, numbers = list[float](), count()
    clock = cutting = 0.0
    solutions = 0
    gc.disable()  # a collection of this process's heap would be charged to some task
    while not backlog.finished:
        while len(running) < workers:
            started = thread_time()
            task = backlog.take(workers, grain)
            cutting += (taken := thread_time()) - started
            if not task:
                break
            outcome = work(task.start, task.stop, inf)
            times.append(thread_time() - taken)
            solutions += outcome.counted.total + sum(batch.total for batch in outcome.found)
            entry = clock + times[-1], next(numbers), task, replace(outcome, found=[])
            heapq.heappush(running, entry)
        clock, number, task, outcome = heapq.heappop(running)
        backlog.settle(task, outcome)
        if number % workers == 0 or not running:
            backlog.collect()
    gc.enable()
    assert solutions == total
    return times, cutting, clock
