"""Stopping, killing and resuming a search, and the checkpoints that must be refused."""

import json
import logging
import re
import resource
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count, islice
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
import reference
from conftest import TILEFIT
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_solved_puzzles

import tilefit as tf
from tilefit.cover import control, tuning
from tilefit.search.compile.puzzle import PuzzleProblem

TEN_BY_SIX = tf.builtin("10x6")


class After(threading.Event):
    """Cancels a search at a set step of it, whatever the machine's speed."""

    def __init__(self, steps):
        super().__init__()
        self.steps = steps

    def is_set(self):
        self.steps -= 1
        return self.steps < 0


def in_small_steps(patch, moves):
    patch.setattr(control.Pacer, "run", lambda _, run: run(moves))
    patch.setattr("tilefit.cover.walk.STEPS_PER_ROUND", 1)
    patch.setattr(tuning, "MOVES_BEFORE_THREADS", moves)
    patch.setattr(tuning, "TASK_SECONDS", 0)
    for name in "THREAD_GRAIN", "CLUSTER_WALK_GRAIN", "CLUSTER_SWEEP_GRAIN":
        patch.setattr(tuning, name, (moves, 4 * moves))


def stopped_sweep(path, puzzle=TEN_BY_SIX, **options):
    """Leaves a checkpoint that holds states."""
    with pytest.MonkeyPatch.context() as patch:
        in_small_steps(patch, 5000)
        assert not tf.count(
            puzzle, checkpoint=path, cancel=After(60), workers=1, **options
        ).complete
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT count(*) FROM chunks").fetchone()[0] > 2
    return path


@settings(max_examples=settings().max_examples // 4)
@given(any_solved_puzzles(symmetric=True), st.booleans(), st.randoms(use_true_random=True))
def test_a_search_that_is_stopped_again_and_again_is_exact(case, tables, random):
    puzzle, expected = case
    with TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        with pytest.MonkeyPatch.context() as patch:
            in_small_steps(patch, 10 + len(expected))
            if not tables:
                patch.setattr(PuzzleProblem, "cover", None)

            def ways(name):
                for attempt in count():
                    yield {
                        "checkpoint": Path(folder, name),
                        "cancel": After(int(8 * 1.4**attempt)),
                        "workers": random.randint(1, 3),
                        "executor": random.choice([None, pool]),
                    }

            runs = (tf.count(puzzle, labelled=True, **way) for way in ways("count"))
            counts = next(each for each in runs if each.complete)
            listed = []
            for way in ways("list"):
                with suppress(tf.SearchStopped):
                    listed.extend(tf.solutions(puzzle, unique=False, **way))
                    break
        assert (counts.total, counts.unique, counts.labelled) == reference.counts(puzzle, expected)
        assert len(listed) == len(expected)
        assert {reference.as_set(each.placements) for each in listed} == expected


def looking_ahead_on_any_puzzle(patch):
    for name, value in {"LEAST_BITS": 0, "COUNTER_BITS": 0, "SHARE": 1e4}.items():
        patch.setattr(tuning, f"LOOKAHEAD_{name}", value)
    patch.setattr(tuning, "LONG_SLICE", 5000)
    in_small_steps(patch, 1000)


@pytest.mark.kernel
@pytest.mark.parametrize(("first_steps", "is_cut_short"), [(9999, False), (30, True)])
def test_a_whole_lookahead_is_grown_once(first_steps, is_cut_short, tmp_path, monkeypatch, caplog):
    looking_ahead_on_any_puzzle(monkeypatch)
    path, steps = tmp_path / "c", After(first_steps)
    with caplog.at_level(logging.INFO, "tilefit"):
        monkeypatch.setattr(
            steps, "is_set", lambda: After.is_set(steps) or "Looking" in caplog.text
        )
        assert not tf.count(TEN_BY_SIX, checkpoint=path, cancel=steps).complete
        assert ("Looking ahead" not in caplog.text) == is_cut_short
        runs = (
            tf.count(TEN_BY_SIX, checkpoint=path, cancel=After(9999 if is_cut_short else 30))
            for _ in range(99)
        )
        assert next(each for each in runs if each.complete).unique == 2339
    assert caplog.text.count("Looking ahead") == 1


@pytest.mark.kernel
def test_runs_too_short_for_a_lookahead_keep_the_part_that_there_is(tmp_path, monkeypatch, caplog):
    looking_ahead_on_any_puzzle(monkeypatch)
    monkeypatch.setattr(tuning, "TIME_TO_REGROW", inf)
    with caplog.at_level(logging.INFO, "tilefit"):
        runs = (
            tf.count(TEN_BY_SIX, checkpoint=tmp_path / "c", cancel=After(40)) for _ in range(99)
        )
        assert next(each for each in runs if each.complete).unique == 2339
    assert "Looking ahead" not in caplog.text


@pytest.mark.parametrize("handicap", [-99, 99])
def test_a_count_resumes_with_the_method_in_reserve_too(handicap, tmp_path, monkeypatch, caplog):
    in_small_steps(monkeypatch, 300)
    terms = {
        "OVERRUN": 0,
        "RESERVES_WAIT": dict.fromkeys(tuning.RESERVES_WAIT, 0),
        "MOVES_BEFORE_RESERVES": 1000,
    }
    for name, value in {
        **terms,
        "BRANCHING_LEAST_BITS": 0,
        "NARROW_KEY_LEAD": handicap,
    }.items():
        monkeypatch.setattr(tuning, name, value)
    with caplog.at_level(logging.INFO, "tilefit"):
        runs = (
            tf.count(tf.builtin("15x4"), checkpoint=tmp_path / "c", cancel=After(45))
            for _ in range(99)
        )
        attempt, counts = next((n, each) for n, each in enumerate(runs) if each.complete)
    assert (counts.total, counts.unique, attempt > 0) == (1472, 368, True)
    assert caplog.text.count("slower than was forecast") > 1


@pytest.mark.kernel
@pytest.mark.parametrize("memories", [[2**30, 2**20], [2**22, 2**30, 2**20]])
def test_a_sweep_resumes_with_any_memory_and_workers(memories, tmp_path, monkeypatch):
    in_small_steps(monkeypatch, 4000)
    for attempt in count():
        options = {"memory": memories[attempt % len(memories)], "workers": 1 + attempt % 3}
        counts = tf.count(TEN_BY_SIX, checkpoint=tmp_path / "c", cancel=After(30), **options)
        if counts.complete:
            break
        assert counts.stopped == "cancelled"
    assert (counts.total, counts.unique, attempt > 2) == (9356, 2339, True)


@pytest.mark.kernel
def test_counts_of_many_words_survive(tmp_path, monkeypatch):
    puzzle = tf.Puzzle("300x4", [tf.Piece("D", "##", max="any")])
    expected = tf.count(puzzle)
    in_small_steps(monkeypatch, 100)
    runs = (tf.count(puzzle, checkpoint=tmp_path / "c", cancel=After(14)) for _ in range(1000))
    attempts, counts = next((n, each) for n, each in enumerate(runs) if each.complete)
    assert (counts.total, counts.unique, attempts > 3) == (expected.total, expected.unique, True)


def killed(folder, command, *variants):
    script = Path(__file__).parents[1] / "support" / "killing.py"
    commands = [f"{command} --checkpoint c {variant}" for variant in variants]
    result = subprocess.run(
        [sys.executable, script, "1", *commands], cwd=folder, capture_output=True, timeout=300
    )
    assert result.returncode == 0, result.stderr
    assert b"Resuming" in result.stderr
    return result.stdout.decode().splitlines()[:-1]


@pytest.mark.parametrize("where", ["", "--cluster threads"], ids=["sweep", "tasks"])
def test_a_count_is_exact_after_many_kills(where, tmp_path):
    command = f"count --board 10x5 --pieces one-sided-pentominoes --json {where}"
    answer = json.loads(killed(tmp_path, command, "--workers 1", "--workers 2 --memory 80MB")[-1])
    expected = tf.count(tf.Puzzle("10x5", "one-sided-pentominoes"))
    assert (answer["total"], answer["unique"]) == (expected.total, expected.unique)


def test_a_listed_file_has_each_solution_once_after_many_kills(tmp_path):
    killed(
        tmp_path, "list 10x6 --all -o all.txt", "--workers 1", "--workers 3", "--cluster threads"
    )
    expected = list(map(tf.to_line, tf.solutions(TEN_BY_SIX, unique=False)))
    assert (tmp_path / "all.txt").read_text().splitlines() == expected


def test_finished_tasks_are_saved_while_the_search_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "SHORTEST_WAIT", 0)
    solutions = tf.solutions(TEN_BY_SIX, checkpoint=tmp_path / "c")
    first = list(islice(solutions, 2))
    (tmp_path / "copy").write_bytes((tmp_path / "c").read_bytes())  # as a crash would leave it
    solutions.close()
    assert next(tf.solutions(TEN_BY_SIX, checkpoint=tmp_path / "copy")) == first[1]


def test_a_limit_counts_all_runs_and_may_be_raised(cli, tmp_path):
    command = "list", "10x6", "-o", "some.jsonl", "--checkpoint", "c", "--limit"
    for limit in (5, 5, 8):
        assert cli(*command, limit).returncode == 0
        lines = (tmp_path / "some.jsonl").read_text().splitlines()
        assert len(set(lines)) == len(lines) == limit
    assert "has listed 8 already" in cli(*command, 3).stderr
    (tmp_path / "some.jsonl").write_text("mine\n" * 1000)
    result = cli(*command, 9)
    assert (result.returncode, "or some.jsonl, or has changed" in result.stderr) == (2, True)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["c", "some.jsonl"]
    assert (tmp_path / "some.jsonl").read_text() == "mine\n" * 1000


def test_a_resumed_listing_leaves_other_files_whole(cli, tmp_path):
    command = "list", "10x6", "--checkpoint", "c", "-o"
    assert cli(*command, "first.txt", "--timeout", 0).returncode == 3
    (tmp_path / "second.partial.txt").write_text("another listing\n")
    assert cli(*command, "second.txt", "--limit", 2).returncode == 0
    assert (tmp_path / "second.partial.txt").read_text() == "another listing\n"
    assert f"use --output {tmp_path / 'second.txt'}" in cli(*command, "third.txt").stderr

    two = (tmp_path / "second.txt").read_text()
    assert with_room_for(100_000, tmp_path, [*command, "second.txt"])[0] == 2
    assert (tmp_path / "second.txt").read_text() == two


def test_lines_that_were_printed_earlier_are_accounted_for(cli):
    command = "list", "20x3", "--checkpoint", "c"
    assert ">>" in cli(*command, "--limit", 1).stderr
    assert "The first 1 were printed earlier" in cli(*command).stderr
    assert "All 2 were printed earlier" in cli(*command).stderr


@pytest.mark.parametrize("checkpoint", [[], ["--checkpoint", "c"]], ids=["plain", "checkpoint"])
def test_a_shutdown_ends_a_listing_in_good_order(checkpoint, tmp_path):
    command = [*TILEFIT, "list", "one-sided-10x9", "-o", "all.txt", *checkpoint]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while b"found" not in process.stderr.readline():
            assert process.poll() is None
        process.terminate()
        process.stderr.read()
    assert process.returncode == 130
    assert {each.name for each in tmp_path.iterdir()} == {"all.partial.txt", *checkpoint[1:]}


def test_a_finished_checkpoint_answers_without_a_search(tmp_path):
    path = stopped_sweep(tmp_path / "c")
    size = path.stat().st_size
    assert tf.count(TEN_BY_SIX, checkpoint=path).unique == 2339
    assert path.stat().st_size < size
    assert tf.count(replace(TEN_BY_SIX, title="Mine"), checkpoint=path, timeout=0).total == 9356


def test_a_search_that_has_changed_throughout_goes_on_as_it_was_saved(tmp_path, monkeypatch):
    counted, listed = stopped_sweep(tmp_path / "count"), tmp_path / "list"
    expected = list(tf.solutions(TEN_BY_SIX, limit=20))
    assert list(tf.solutions(TEN_BY_SIX, checkpoint=listed, limit=10)) == expected[:10]
    monkeypatch.setattr("tilefit.search.problems.compile_puzzle", None)
    monkeypatch.setattr(PuzzleProblem, "orders", lambda _: [range(60)])
    monkeypatch.setattr(
        PuzzleProblem, "cover", property(lambda p: p.kernel.cover(p.neighbours, pruned=False))
    )
    counts = tf.count(TEN_BY_SIX, checkpoint=counted)
    assert (counts.total, counts.unique) == (9356, 2339)
    assert list(tf.solutions(TEN_BY_SIX, checkpoint=listed, limit=20)) == expected[10:]


@pytest.mark.parametrize("memory", [2**20, 12 * 2**20], ids=["without tables", "in shares"])
def test_a_count_begun_with_little_memory_is_no_more_work_to_resume(memory, tmp_path, caplog):
    puzzle = tf.Puzzle("10x7", [replace(piece, max="any") for piece in tf.PENTOMINOES])
    options = {"checkpoint": tmp_path / "c", "workers": 1}
    with pytest.MonkeyPatch.context() as patch:
        in_small_steps(patch, 5000)
        patch.setattr(tuning, "SWEEP_MEMORY", 0.05)
        assert not tf.count(puzzle, memory=memory, cancel=After(150), **options).complete
    with caplog.at_level(logging.INFO, "tilefit"):
        assert tf.count(puzzle, **options).total == tf.count(puzzle, workers=1).total
    resumed, fresh = map(int, re.findall(r"made (\d+) moves", caplog.text.replace(",", "")))
    assert resumed <= fresh


def refusal(path, search=tf.count, puzzle=TEN_BY_SIX, **options):
    before = {each: each.read_bytes() for each in path.parent.iterdir()}
    with pytest.raises(tf.PuzzleError, match="left as it is") as error:
        list(search(puzzle, checkpoint=path, **options))
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == before
    return str(error.value)


def test_the_checkpoint_of_another_search_is_refused(tmp_path):
    path = stopped_sweep(tmp_path / "c")
    assert "another puzzle" in refusal(path, puzzle=tf.builtin("12x5"))
    assert "another puzzle" in refusal(path, puzzle=replace(TEN_BY_SIX, moves="rotate"))
    assert "holds a count, not a labelled count" in refusal(path, labelled=True)
    assert "not a list of the unique solutions" in refusal(path, tf.solutions)
    assert "the seed 0, not -4" in refusal(path, seed=-4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 3", "needs a newer tilefit"),
        ("PRAGMA application_id = 0", "not a tilefit checkpoint"),
        ("DELETE FROM chunks WHERE number = 1", "damaged"),
        ("DROP TABLE notes", "damaged"),
        ("UPDATE notes SET json = replace(json, '[0,', '[1,')", "damaged"),
    ],
)
def test_an_altered_database_is_refused(change, cause, tmp_path):
    path = stopped_sweep(tmp_path / "c")
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(change)
    assert cause in refusal(path)


def test_damage_is_refused_unless_it_is_harmless(tmp_path):
    path = stopped_sweep(tmp_path / "c")
    good, random = path.read_bytes(), Random(0)
    for data in (b"x", b"some notes\n" * 99, good[:50], good[:-1], good[:-16384], good + b"more"):
        path.write_bytes(data)
        assert "damaged" in refusal(path)
    refused = 0
    for at in [*range(16, 112, 4), *random.sample(range(len(good)), 40)]:
        path.write_bytes(damaged := good[:at] + bytes([good[at] ^ 0x91]) + good[at + 1 :])
        try:
            assert tf.count(TEN_BY_SIX, checkpoint=path, workers=1).total == 9356
        except tf.PuzzleError:
            refused += 1
            assert path.read_bytes() == damaged
    assert refused > 20


def test_a_checkpoint_in_use_is_refused(cli, tmp_path):
    with closing(tf.solutions(TEN_BY_SIX, checkpoint=tmp_path / "c")) as solutions:
        next(solutions)
        with pytest.raises(tf.PuzzleError, match="another run is using it"):
            next(tf.solutions(TEN_BY_SIX, checkpoint=tmp_path / "c"))
        changed = (tmp_path / "c").stat().st_mtime_ns  # to read it here would drop the lock
        result = cli("list", "10x6", "--checkpoint", "c")
        assert (result.returncode, result.stdout) == (2, "")
        assert (
            result.stderr
            == "tilefit: checkpoint c: another run is using it; it was left as it is\n"
        )
        assert (tmp_path / "c").stat().st_mtime_ns == changed
    assert len(list(tf.solutions(TEN_BY_SIX, checkpoint=tmp_path / "c"))) == 2338


def with_room_for(size, folder, command):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    result = subprocess.run(
        [*TILEFIT, *command],
        cwd=folder,
        capture_output=True,
        text=True,
        preexec_fn=limit,
        timeout=120,
    )
    assert "Traceback" not in result.stderr
    return result.returncode, result.stderr.splitlines()[-1]


def test_a_full_disk_under_the_output_loses_nothing(cli, tmp_path):
    command = "list", "10x6", "--all", "-o", "all.txt", "--checkpoint", "c"
    assert cli(*command, "--limit", 1000).returncode == 0
    status, message = with_room_for(300_001, tmp_path, command)
    assert (status, "all.partial.txt: cannot write it" in message) == (2, True)
    assert cli(*command).returncode == 0
    lines = (tmp_path / "all.txt").read_text().splitlines()
    assert len(set(lines)) == len(lines) == 9356


def test_a_full_disk_under_the_checkpoint_loses_nothing(tmp_path):
    path = stopped_sweep(tmp_path / "c")
    status, message = with_room_for(20_000, tmp_path, ["count", "10x6", "--checkpoint", "c"])
    assert (status, "cannot save" in message) == (2, True)
    assert tf.count(TEN_BY_SIX, checkpoint=path).total == 9356


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("count 10x6 --checkpoint nowhere/c", "its folder does not exist"),
        ("count 10x6 --checkpoint -", "needs the name of a file"),
        ("count 10x6 --checkpoint .", "not an ordinary file"),
        ("list 10x6 --checkpoint c -o sheet.svg", "goes with a .txt or .jsonl file"),
        ("list 10x6 --checkpoint a.txt -o a.txt", "a.txt is the checkpoint"),
    ],
)
def test_bad_places(arguments, message, cli, tmp_path):
    result = cli(*arguments.split())
    assert (result.returncode, message in result.stderr) == (2, True)
    assert not list(tmp_path.iterdir())
