"""Tasks on executors, and on a real Dask cluster whose processes all stay on loopback."""

import json
import logging
import multiprocessing
import os
import socket
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import repeat
from pathlib import Path

import pytest
from conftest import TILEFIT, until

import tilefit as tf
from tilefit.cover.cluster import dask, executor
from tilefit.cover.control import Pacer
from tilefit.cover.planning import plan_for
from tilefit.cover.tasks import Backlog, Grain
from tilefit.cover.walk import walk_task
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.options import control_for

TEN_BY_SIX = tf.builtin("10x6")
DASK = [sys.executable, "-m", "dask"]
PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

# A worker that dies with its third task in hand, whatever the machine's speed.
DOOMED = """
import os, signal
from tilefit.cover.cluster import worker as jobs

def set_up(job, real=jobs._set_up, tasks=[]):
    tasks.append(job)
    if len(tasks) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return real(job)

jobs._set_up = set_up
"""

# A worker that leaves a mark whenever it begins a task.
WATCHED = """
from pathlib import Path
from tilefit.cover.cluster import worker as jobs

def set_up(job, real=jobs._set_up):
    Path("busy").touch()
    return real(job)

jobs._set_up = set_up
"""


@pytest.fixture
def start(tmp_path):
    """Starts processes that cannot leave loopback, and ends them after the test."""
    strays = tmp_path / "strays"
    loopback = Path(__file__).parents[1] / "support" / "loopback"
    paths = [str(loopback), *os.environ.get("PYTHONPATH", "").split()]
    variables = {"PYTHONPATH": os.pathsep.join(paths), "STRAY_ADDRESSES": str(strays)}
    variables["DASK_TEMPORARY_DIRECTORY"] = str(tmp_path)
    with ExitStack() as stack:

        def started(*command, output=subprocess.PIPE):
            options = {"cwd": tmp_path, "env": os.environ | variables, "text": True}
            process = subprocess.Popen(command, stdout=output, stderr=output, **options)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield started
    assert not strays.exists(), strays.read_text()


def test_a_real_cluster(start, tmp_path):
    contact, quiet = tmp_path / "scheduler.json", {"output": subprocess.DEVNULL}
    flags = "--port", "0", "--scheduler-file", contact
    scheduler = start(*DASK, "scheduler", *PRIVATE, *flags, **quiet)
    until(lambda: scheduler.poll() or (contact.exists() and contact.read_text().endswith("}")))
    address = json.loads(contact.read_text())["address"]
    worker = *DASK, "worker", address, *PRIVATE, "--nthreads", "1", "--no-nanny"

    counting = start(*TILEFIT, "count", "10x6", "--json", "--cluster", address, "--checkpoint", "c")
    assert any("has no workers" in line for line in counting.stderr)
    (tmp_path / "doomed.py").write_text(DOOMED)
    assert start(*worker, "--preload", "doomed.py", **quiet).wait(120) == -9
    (tmp_path / "watched.py").write_text(WATCHED)
    start(*worker, "--preload", "watched.py", **quiet)
    answer = json.loads(counting.communicate(timeout=120)[0])
    assert (answer["total"], answer["unique"], answer["complete"]) == (9356, 2339, True)

    listing = start(*TILEFIT, "list", "10x6", "--cluster", address.removeprefix("tcp://"))
    lines = listing.communicate(timeout=120)[0].splitlines()
    assert lines == list(map(tf.to_line, tf.solutions(TEN_BY_SIX)))

    (tmp_path / "busy").unlink()
    endless = start(*TILEFIT, "count", "one-sided-10x9", "--cluster", address)
    until((tmp_path / "busy").exists)
    scheduler.kill()
    errors = endless.communicate(timeout=120)[1]
    assert (endless.returncode, "Traceback" in errors) == (2, False), errors
    assert f"tilefit: --cluster: lost the scheduler at {address}; with --checkpoint" in errors


@pytest.mark.parametrize("silent", [False, True], ids=["closed", "silent"])
def test_an_unreachable_scheduler(silent, start):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if silent:
            port.listen()
        address = f"tcp://127.0.0.1:{port.getsockname()[1]}"
        process = start(*TILEFIT, "count", "10x6", "--cluster", address)
        printed = process.communicate(timeout=120)
    assert printed == ("", f"tilefit: --cluster: no Dask scheduler answers at {address}\n")
    assert process.returncode == 2


@pytest.mark.parametrize("address", ["", "127.0.0.1:99999", "http://127.0.0.1:1"])
def test_a_bad_address(address, cli):
    result = cli("list", "10x6", "--cluster", address)
    assert (result.returncode, "give an address like" in result.stderr) == (2, True)


def test_an_ordinary_search_loads_neither_dask_nor_sqlite():
    script = "import sys, tilefit as t; t.count(t.builtin('20x3')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"dask", "distributed", "sqlite3"}.intersection(loaded)


def processes(size):
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"))


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, processes])
def test_any_executor_serves(pool):
    packings = tf.Puzzle("5x5", "tetrominoes:LLTTSO", goal="most")
    with pool(2) as executor:
        assert tf.count(TEN_BY_SIX, executor=executor).unique == 2339
        assert list(tf.solutions(TEN_BY_SIX, executor=executor)) == list(tf.solutions(TEN_BY_SIX))
        there, here = (tf.count(packings, labelled=True, executor=e) for e in (executor, None))
    assert (there.total, there.unique, there.labelled) == (here.total, here.unique, here.labelled)


def test_a_stopped_count_lets_its_threads_go():
    with ThreadPoolExecutor(2) as executor:  # leaving it waits for the tasks
        counts = tf.count(tf.builtin("one-sided-10x9"), executor=executor, timeout=0.5)
    assert counts.stopped == "time"


def test_a_task_whose_workers_keep_dying_is_sent_again_within_reason(monkeypatch):
    class KilledWorker(Exception):
        pass

    def dying(*arguments, real=executor.swept):
        if next(deaths, False):
            raise KilledWorker
        return real(*arguments)

    monkeypatch.setattr(executor, "swept", dying)
    monkeypatch.setattr(executor.Pool, "may_retry", dask._Cluster.may_retry)
    with ThreadPoolExecutor(1) as pool:
        deaths = repeat(True, executor.MOST_RETRIES)
        assert tf.count(TEN_BY_SIX, executor=pool).total == 9356
        deaths = repeat(True)
        with pytest.raises(tf.PuzzleError, match="a worker failed: KilledWorker"):
            tf.count(TEN_BY_SIX, executor=pool)


def test_a_bad_executor():
    with pytest.raises(tf.PuzzleError, match="must be an Executor"):
        tf.solutions(TEN_BY_SIX, executor=4)
    with ThreadPoolExecutor() as executor:
        pass
    with pytest.raises(tf.PuzzleError, match="after shutdown"):
        tf.count(TEN_BY_SIX, executor=executor)


def test_a_count_that_cannot_be_divided_says_so(caplog):
    puzzle = tf.Puzzle("12x12", [tf.Piece("D", "##", max="any")])
    with ThreadPoolExecutor(2) as executor, caplog.at_level(logging.WARNING):
        assert tf.count(puzzle, executor=executor).total == 53_060_477_521_960_000
    assert "on this machine alone" in caplog.text


def test_tasks_are_even_enough_for_many_workers():
    control = control_for()
    plan = plan_for(compile_puzzle(TEN_BY_SIX, control), control, 1e6).plan
    backlog, sizes = Backlog(plan.walk(), ordered=False), []
    while task := backlog.take(16, Grain(1000, 2**25, rechecked=True)):
        walk, pacer = plan.walk(memory=2**20), Pacer(control.host, 1)
        backlog.settle(task, outcome := walk_task(walk, pacer, task.start, task.stop, 10**6, bool))
        sizes.append(outcome.moves)
    loads = [0] * 16
    for size in sizes:
        loads[loads.index(min(loads))] += size
    assert sum(loads) / (16 * max(loads)) > 0.9
    assert backlog.fraction() == pytest.approx(1)
