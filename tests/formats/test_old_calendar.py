"""The first release's calendar gets its labels back, and no other board gets any."""

from dataclasses import replace

import pytest

import tilefit as tf
from tilefit.studio.service.link import link_to, puzzle_at

CALENDAR = tf.builtin("calendar:12-25")
TITLE = 'title = "The calendar puzzle for 25 December"\n'
ROWS = "......#\n.....##\n.......\n.......\n.......\n...#...\n...####\n"
BOARD = f'moves = "free"\ngoal = "fill"\nboard = """\n{ROWS}"""\n'
SHAPES = "###/### #./#./#./## .#/.#/##/#. ##/##/#. #.#/### ..#/..#/### .#/##/.#/.# ##./.#./.##"
PIECES = "".join(
    f'\n[[piece]]\nname = "{name}"\nshape = "{shape}"\n'
    for name, shape in zip("RLNPUVYZ", SHAPES.split(), strict=True)
)


def loaded(tmp_path, text):
    (tmp_path / "a.toml").write_text(text)
    return tf.load(tmp_path / "a.toml")


@pytest.mark.parametrize("title", [TITLE, ""])
def test_its_file_opens_whole(quick_cli, tmp_path, title):
    puzzle = loaded(tmp_path, f"format = 1\n{title}{BOARD}{PIECES}")
    assert puzzle == replace(CALENDAR, title=puzzle.title)
    assert "25,061 solutions" in quick_cli("survey", "a.toml").stdout


def test_it_gets_no_groups_that_would_change_its_solutions(tmp_path):
    puzzle = loaded(tmp_path, f"format = 1\n{BOARD.replace('fill', 'most')}{PIECES}")
    assert (puzzle.board, puzzle.open) == (CALENDAR.board, ())


@pytest.mark.parametrize(
    "text", [f'format = 1\n{BOARD}pieces = "pentominoes"', f"{TITLE}{BOARD}{PIECES}"]
)
def test_an_ordinary_board_of_that_outline_stays_as_it_is(quick_cli, tmp_path, text):
    puzzle = loaded(tmp_path, text)
    assert (puzzle.board, puzzle.open) == (tf.Board.from_text(ROWS), ())
    assert puzzle_at(link_to(puzzle)) == puzzle
    result = quick_cli("cut", "a.toml")
    assert (result.stdout[:4], 'id="marks"' in result.stdout) == ("<svg", False)
    assert "leave open" not in result.stderr
