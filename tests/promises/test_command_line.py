"""The exit statuses that the manual gives."""

import shlex

import pytest

MUTILATED = "--board '#.../..../..../...#' --pieces dominoes --repeat"
DOMINO = "--board 2x1 --pieces dominoes"
FILES = {"right.txt": "DD\n", "wrong.txt": "D.\n", "one.fillit": "##..\n##..\n....\n....\n"}
STATUSES = {
    "": 0,
    f"solve {DOMINO}": 0,
    f"solve {MUTILATED}": 1,
    f"count {MUTILATED}": 0,
    f"list {MUTILATED}": 0,
    "list 20x3 --limit 1": 0,
    f"check {DOMINO} right.txt": 0,
    f"check {DOMINO} wrong.txt": 1,
    "fillit one.fillit --check wrong.txt": 1,
    "fillit wrong.txt": 2,
    "solve": 2,
    "solve missing.toml": 2,
    "solve 10x6 --no-such-flag": 2,
    "solve 10x6 --moves sideways": 2,
    "no-such-command": 2,
    "play 351": 2,
    "count --board 30x30 --pieces pentominoes --repeat --timeout 0.01": 3,
}


@pytest.mark.parametrize("line", STATUSES)
def test_the_exit_status(line, quick_cli, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    assert quick_cli(*shlex.split(line)).returncode == STATUSES[line]
