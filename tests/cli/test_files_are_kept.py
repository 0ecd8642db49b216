"""No command replaces what it reads, nor a whole result by one that is cut short."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import count

import pytest
from conftest import TILEFIT

import tilefit as tf
from tilefit.cover import log
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.formats import storage
from tilefit.search.compile.puzzle import PuzzleProblem

MINE = 'title = "Mine"\nboard = "4x3"\npieces = "tetrominoes"\ngoal = "most"\n'
MOST = "--board 7x7 --pieces pentominoes --goal most"


@pytest.fixture
def folder(tmp_path):
    for name in "mine.toml", "mine.txt", "mine.svg":
        (tmp_path / name).write_text(MINE)
    (tmp_path / "link.toml").symlink_to("mine.toml")
    os.link(tmp_path / "mine.toml", tmp_path / "twin.toml")
    return tmp_path


@pytest.mark.parametrize(
    "line",
    [
        "convert mine.toml --board 6x2",
        "convert --board 6x2 mine.toml",
        "convert mine.toml mine.toml --board 6x2",
        "convert mine.toml link.toml",
        "convert twin.toml mine.toml",
        "convert --board 6x2 --pieces mine.toml --output mine.toml",
        "convert scott mine.toml --pieces dominoes --pieces mine.toml",
        "solve mine.txt -o ./mine.txt",
        "list --board mine.txt -o mine.txt",
        "survey 10x6 --pieces mine.txt -o mine.txt",
        "cut mine.svg -o mine.svg",
        "solve mine.toml --checkpoint new.txt -o new.txt",
        "list mine.toml --checkpoint new.txt -o new.txt",
    ],
)
def test_an_input_is_never_the_output(line, quick_cli, folder):
    before = {each.name: each.read_bytes() for each in folder.iterdir()}
    result = quick_cli(*line.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert "cannot be the output too" in result.stderr or "exists, so it may be" in result.stderr
    assert {each.name: each.read_bytes() for each in folder.iterdir()} == before


def test_nor_is_a_file_that_comes_as_standard_input(folder):
    with (folder / "mine.txt").open() as stdin:
        command = [*TILEFIT, "solve", "-", "-o", "mine.txt"]
        assert subprocess.run(command, stdin=stdin, cwd=folder).returncode == 2
    assert (folder / "mine.txt").read_text() == MINE


def test_convert_writes_over_a_file_that_is_plainly_its_output(quick_cli, folder):
    assert quick_cli("convert", "mine.txt", "--board", "6x2", "mine.toml").returncode == 0
    assert tf.load(folder / "mine.toml").board == tf.Board(6, 2)
    assert quick_cli("convert", "--board", "20x3", "-o", "mine.toml").returncode == 0
    assert tf.load(folder / "mine.toml").board == tf.Board(20, 3)
    tf.save(tf.builtin("scott"), folder / "mine.txt")  # the guard ends with the command


def test_an_unproved_packing_gets_a_name_of_its_own(quick_cli, folder, monkeypatch):
    def strike_at_a_packing(message, *_):
        if message.startswith("The best so far"):
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(log, "info", strike_at_a_packing)
    result = quick_cli("solve", *MOST.split(), "-o", "mine.txt")
    assert result.returncode == 130
    assert "is in mine.partial.txt" in result.stderr
    assert (folder / "mine.txt").read_text() == MINE
    assert quick_cli("check", *MOST.split(), "--partial", "mine.partial.txt").returncode == 0


def test_macos_is_asked_to_flush_its_drive(tmp_path, monkeypatch):
    import fcntl

    asked = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: asked.append(command))
    storage.write_file(tmp_path / "file", b"data")
    assert asked == [51]


@pytest.mark.parametrize("function", [tf.count, lambda *a, **k: list(tf.solutions(*a, **k))])
def test_ctrl_c_in_python_saves_the_checkpoint(function, tmp_path, monkeypatch):
    def strike_once(*_):
        if not struck:
            struck.append(True)
            signal.raise_signal(signal.SIGINT)

    struck, saved, save = [], [], Recorder.save
    monkeypatch.setattr(Recorder, "save_if_due", strike_once)  # in the search's own code
    monkeypatch.setattr(Recorder, "save", lambda self: (save(self), saved.append(self.file.notes)))
    with pytest.raises(KeyboardInterrupt):
        function(tf.builtin("one-sided-18x5"), checkpoint=tmp_path / "c", workers=1)
    assert saved[-1].sweep or saved[-1].walk
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_listing_is_saved_when_ctrl_c_ends_the_script_that_reads_it(tmp_path):
    script = (
        "import tilefit as tf\n"
        "listing = tf.solutions(tf.builtin('10x6'), checkpoint='c')\n"
        "for _ in range(5): next(listing)\n"
        "raise KeyboardInterrupt"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert len(list(tf.solutions(tf.builtin("10x6"), checkpoint=tmp_path / "c"))) == 2339 - 5


@pytest.mark.parametrize("where", ["save_if_due", "arrangement"])
def test_ctrl_c_drops_no_solution_from_a_listing(where, tmp_path, monkeypatch):
    owner = Recorder if where == "save_if_due" else PuzzleProblem
    real, calls, found = getattr(owner, where), count(1), []

    def striking(*arguments):
        if next(calls) % 50 == 0:
            signal.raise_signal(signal.SIGINT)
        return real(*arguments)

    monkeypatch.setattr(owner, where, striking)
    for _ in range(30):
        with suppress(KeyboardInterrupt):
            found.extend(tf.solutions(tf.builtin("15x4"), checkpoint=tmp_path / "c"))
    assert len(found) == len(set(found)) == 368
