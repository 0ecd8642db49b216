"""A closed pipe, a closed terminal or a kill never costs more than it must."""

import os
import pty
import shlex
import signal
import subprocess
from functools import partial

import pytest
from conftest import TILEFIT, until

import tilefit as tf
from tilefit.formats.storage import drafting

LONG_LISTING = [*TILEFIT, "list", "one-sided-10x9", "-o", "a.txt", "--workers", "1"]


def has_begun(folder):
    return any(each.stat().st_size for each in folder.glob(".*-draft") if each.exists())


@pytest.mark.parametrize(
    ("line", "status", "output"),
    [
        ("solve 20x3 -o a.svg 2>&-", 0, "UU"),
        ("solve 20x3 -o a.svg 2>/dev/full", 0, "UU"),
        ("solve 20x3 -o a.svg >&-", 2, "cannot write the output: it is closed"),
        ("list 20x3 -o a.svg <&- >&- 2>&-", 0, ""),
    ],
)
def test_a_stream_that_fails_costs_no_file(tmp_path, line, status, output):
    command = f"{shlex.join(TILEFIT)} {line}"
    result = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, output in result.stdout + result.stderr) == (status, True)
    assert (tmp_path / "a.svg").read_text().startswith("<svg")


@pytest.mark.parametrize("command", ["solve", "list"])
def test_a_pipe_that_nobody_reads_costs_no_file(tmp_path, command):
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [*TILEFIT, command, "20x3", "-o", "a.txt", "--verbose"]
    assert subprocess.run(arguments, cwd=tmp_path, stdout=writer, stderr=writer).returncode == 0
    os.close(writer)
    assert "UU" in (tmp_path / "a.txt").read_text()


def test_a_hang_up_keeps_the_listing_so_far(tmp_path):
    terminal, line = pty.openpty()
    heed = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # under nohup, it is ignored
    with subprocess.Popen(
        LONG_LISTING, cwd=tmp_path, stdout=line, stderr=line, preexec_fn=heed
    ) as process:
        os.close(line)
        until(lambda: has_begun(tmp_path))
        os.close(terminal)
        process.send_signal(signal.SIGHUP)
        assert process.wait() == 130
    assert [each.name for each in tmp_path.iterdir()] == ["a.partial.txt"]


def test_a_killed_runs_draft_is_removed_and_a_live_one_is_not(tmp_path):
    with subprocess.Popen(LONG_LISTING, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        until(lambda: has_begun(tmp_path))
        process.kill()
    (abandoned,) = tmp_path.iterdir()
    with drafting(tmp_path / "b.txt") as live:
        tf.save(tf.builtin("scott"), tmp_path / "c.toml")
        assert (abandoned.exists(), live.path.exists()) == (False, True)
