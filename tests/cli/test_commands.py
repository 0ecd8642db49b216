"""`solve`, `count`, `list` and `puzzles`, run as a user runs them."""

import json
import os
import pty
import re
import signal
import subprocess

import pytest
from conftest import TILEFIT

import tilefit as tf

ZTTSL = ["--board", "5x4", "--pieces", "tetrominoes:ZTTSL", "--moves", "rotate"]


def test_count(cli):
    result = cli("count", "10x6")
    assert (result.returncode, result.stdout) == (0, "total    9356\nunique   2339\n")
    assert result.stderr.startswith("Counted in")
    data = json.loads(cli("count", *ZTTSL, "--labelled", "--json").stdout)
    assert data.pop("milliseconds") > 0
    assert data == {"total": 4, "unique": 2, "labelled": 8, "complete": True}


def test_solve(quick_cli):
    data = json.loads(quick_cli("solve", "scott", "--json").stdout)
    placements = [tf.Placement(**each) for each in data["placements"]]
    assert data["status"] == "solved"
    assert tf.Arrangement(tf.builtin("scott"), placements).is_solution
    assert quick_cli("solve", "--board", "5x1", "--pieces", "pentominoes").stdout == "IIIII\n"


def test_no_solution_is_status_1_for_solve_and_0_for_count(quick_cli):
    result = quick_cli("solve", "--board", "9x9", "--json")
    assert result.returncode == 1
    assert "21 too few" in json.loads(result.stdout)["reason"]
    assert quick_cli("count", "--board", "9x9").returncode == 0


def test_flags_change_a_file(quick_cli):
    text = 'board = "3x3"\nmoves = "fixed"\npieces = "dominoes"'

    def total(*flags):
        return json.loads(quick_cli("count", "-", "--json", *flags, stdin=text).stdout)["total"]

    assert total("--goal", "fit") == 6
    assert total("--goal", "fit", "--moves", "rotate") == 12
    assert total("--hole", "1,1", "--repeat", "--moves", "free") == 2
    assert total("--board", "2x2", "--pieces", "tetrominoes") == 1


def test_list(quick_cli):
    lines = quick_cli("list", *ZTTSL, "--all").stdout.splitlines()
    assert len(set(lines)) == 4
    assert "T:1,Z,Z,L,L T:1,T:1,Z,Z,L T:1,S,S,T:2,L S,S,T:2,T:2,T:2" in lines
    assert len(quick_cli("list", *ZTTSL).stdout.splitlines()) == 2
    limited = quick_cli("list", "scott", "--limit", 3)
    assert limited.returncode == 0
    assert [line.split()[3][3:5] for line in limited.stdout.splitlines()] == ["BB"] * 3


def test_the_hole_mark_gives_way_to_a_piece_named_b(quick_cli):
    text = 'board = "..#?"\n[[piece]]\nname = "B"\nshape = "##"'
    assert quick_cli("list", "-", stdin=text).stdout == "BB#.\n"


def test_list_ends_quietly_in_a_closed_pipe():
    command = [*TILEFIT, "list", "--board", "20x20", "--pieces", "dominoes", "--repeat"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"D:1,")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_timeout_is_status_3(cli):
    result = cli("count", "one-sided-10x9", "--timeout", 0.1, "--json")
    assert (result.returncode, json.loads(result.stdout)["complete"]) == (3, False)
    result = cli("solve", "10x6", "--timeout", 0, "--json")
    assert (result.returncode, json.loads(result.stdout)["status"]) == (3, "unknown")
    result = cli("list", "one-sided-10x9", "--timeout", 0.1)
    assert result.returncode == 3
    assert "there may be more" in result.stderr


@pytest.mark.parametrize("command", ["count", "list"])
def test_a_long_search_shows_progress_and_stops_at_ctrl_c(command, tmp_path):
    with (
        (tmp_path / "out").open("w") as out,
        subprocess.Popen(
            [*TILEFIT, command, "one-sided-10x9"], stdout=out, stderr=subprocess.PIPE, text=True
        ) as process,
    ):
        assert re.match("Searching for|[0-9]+% after", process.stderr.readline())
        process.send_signal(signal.SIGINT)
        assert "interrupted" in process.stderr.read()
        assert process.wait() == 130
    assert (tmp_path / "out").read_text()


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour(no_colour, coloured):
    screen, terminal = pty.openpty()
    variables = {"TERM": "xterm", "COLORTERM": "truecolor", "NO_COLOR": no_colour}
    command = [*TILEFIT, "solve", "--board", "5x1"]
    subprocess.run(command, stdout=terminal, env=os.environ | variables, check=True)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert (b"\x1b[48;2;156;21;22m" in shown) == (b"\x1b" in shown) == coloured


def test_every_listed_puzzle_can_be_solved(quick_cli):
    names = [each["name"] for each in json.loads(quick_cli("puzzles", "--json").stdout)]
    assert {"10x6", "scott", "one-sided-30x3", "calendar"} <= set(names)
    assert all(tf.solve(tf.builtin(name)).status == "solved" for name in names)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a puzzle"),
        (["missing.toml"], "missing.toml: cannot read it"),
        (["."], "is a directory"),
        (["--board", "5x5", "--pieces", "heptamonds"], "--pieces: unknown set"),
        (["10x6", "--hole", "3"], "--hole: write ROW,COL"),
        (["10x6", "--hole", "6,0"], "outside the 10x6 board"),
        (["10x6", "--memory", "lots"], "--memory: give at least 1MB"),
    ],
)
def test_bad_input_is_one_line_and_status_2(quick_cli, arguments, message):
    result = quick_cli("solve", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_solve_says_which_pieces_are_left_over(quick_cli):
    flags = "solve", "--board", "3x1", "--pieces", "trominoes:ILL+dominoes"
    assert quick_cli(*flags).stderr.endswith("Left over: L (2) and D.\n")
    assert json.loads(quick_cli(*flags, "--json").stdout)["left_over"] == {"L": 2, "D": 1}
    assert "Left over" not in quick_cli(*flags, "--repeat").stderr
