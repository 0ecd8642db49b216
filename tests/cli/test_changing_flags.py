"""Flags change a puzzle as they say, keep the rest of it, and say what they cannot keep."""

import json
import shlex

import pytest

import tilefit as tf

DOMINOES = [tf.Piece("D", "##", max="any")]
OCTOBER_6 = "YYYYPP# NNY#PP# ZNNNP#L ZZZLLLL ..Z.... ....... ...####"


@pytest.fixture
def counted(quick_cli, tmp_path):
    tf.save(tf.Puzzle(tf.Board(4, 3, wrap="both"), DOMINOES), tmp_path / "torus.toml")

    def count(line):
        result = quick_cli("count", *shlex.split(line), "--json")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)["total"], result.stderr

    return count


@pytest.mark.parametrize(
    ("line", "total", "remark"),
    [
        ("torus.toml --board 4x3", 50, "keeps the puzzle's wrap"),
        ("torus.toml --shape '####/####/####'", 50, "keeps the puzzle's wrap"),
        ("torus.toml --board 4x3 --wrap none", 11, ""),
        ("torus.toml --board 2x2x2", 9, "does not keep the puzzle's wrap"),
        ("chequers --board 8x8", 6, "keeps the puzzle's pattern"),
        ("chequers --board 2x2", 1, "does not keep the puzzle's pattern"),
        ("calendar --board 3x2", 1, "does not keep the puzzle's labels and open groups"),
        ("calendar --board ......#/.....##/......./......./......./...#.../...####", 92, "keeps"),
        ("pyramid --board 11x5", 4_331_140, ""),
        ("--board 4x1 --pieces one-sided-tetrominoes:I --moves fixed", 1, "does not apply to I"),
        ("--board 5x4 --pieces tetrominoes:ZT --pieces tetrominoes:TSL", 24, ""),
        ("--board 5x1 --pieces dominoes --pieces trominoes", 2, ""),
    ],
)
def test_a_new_board_or_new_pieces(line, total, remark, counted):
    found, notes = counted(line)
    assert found == total
    assert remark in notes


def test_pieces_from_several_files_are_joined(counted, quick_cli, tmp_path):
    (tmp_path / "a.txt").write_text("##\n\n#\n")
    (tmp_path / "b.txt").write_text("###\n")
    assert counted("--board 6x1 --pieces a.txt --pieces=b.txt")[0] == 6
    result = quick_cli("rectangles", "--pieces", "a.txt", "--pieces", "b.txt")
    assert result.stdout.split() == ["6x1", "3x2"]


@pytest.mark.parametrize("name", ["calendar:any", "calendar:1-1", "calendar:12-1"])
def test_a_hole_in_an_open_group_is_its_choice(name, counted):
    assert counted(f"{name} --hole Dec --hole 25")[0] == 92
    assert counted(f"{name} --hole 1,5 --open 25")[0] == 92
    assert counted(f"{name} --line '{OCTOBER_6}'")[0] == 1


def test_a_title_loses_a_date_that_no_longer_holds(quick_cli):
    text = quick_cli("convert", "calendar:1-1", "--hole", "Dec", "-").stdout
    assert 'title = "The calendar puzzle"' in text


@pytest.mark.parametrize("holes", ["A1 B2 C3 C5 E4 F2 A6", "A1 C1 D1 D2 E2 F3 A6"])
def test_seven_holes_are_all_that_the_dice_leave_open(holes, counted):
    dice = tf.builtin("dice")
    board = tf.Board(6, 6, holes=map(dice.board.cell_of, holes.split()))
    flags = "".join(f" --hole {each}" for each in holes.split())
    assert counted(f"dice{flags}")[0] == tf.count(tf.Puzzle(board, dice.pieces)).total > 0


def test_a_line_chooses_open_cells_but_never_changes_a_choice(quick_cli):
    lines = quick_cli("list", "calendar:10-6").stdout
    assert quick_cli("check", "calendar:any", "-", stdin=lines).stdout.startswith("7 valid")
    assert quick_cli("check", "calendar:10-7", "-", stdin=lines).stdout.endswith("7 wrong\n")
    start = tf.from_line(OCTOBER_6, tf.builtin("calendar:any"))
    assert start.puzzle.open == tf.builtin("calendar:10-6").open


def test_the_encoding_is_named_for_every_file(quick_cli, tmp_path):
    puzzle = 'board = "2x1"\n[[piece]]\nname = "\u0416"\nshape = "##"\n'
    (tmp_path / "p.toml").write_bytes(puzzle.encode("cp1251"))
    (tmp_path / "lines.txt").write_bytes("\u0416\u0416\n".encode("cp1251"))
    assert "line 3" in quick_cli("solve", "p.toml").stderr
    for line in "solve p.toml", "shapes p.toml", "square --pieces p.toml":
        assert "\u0416" in quick_cli(*line.split(), "--encoding", "windows-1251").stdout
    assert quick_cli("check", "p.toml", "lines.txt", "--encoding", "cp1251").returncode == 0


@pytest.mark.parametrize("flag", ["--open", "--hole"])
def test_a_survey_keeps_the_choice_that_a_flag_makes(flag, quick_cli):
    names = quick_cli("survey", "calendar:3-3", flag, "Jan", "--all").stdout.splitlines()
    assert (len(names), names[24].split()) == (31, ["25", "216"])


def test_two_sizes_never_make_a_board_of_half_as_many_balls(quick_cli):
    result = quick_cli("solve", "pyramid", "--grid", "sphere", "--board", "11x5")
    assert (result.returncode, "a box of spheres has 3 sizes" in result.stderr) == (2, True)


def test_a_rule_in_loose_text_applies_whichever_flag_names_the_file(counted, tmp_path):
    (tmp_path / "pieces.txt").write_text("goal: fit\n\n##\n")
    (tmp_path / "board.json").write_text('{"board": [[1, 1], [1, 1]], "moves": "fixed"}')
    assert (
        counted("pieces.txt --board 4x3")[0] == counted("--pieces pieces.txt --board 4x3")[0] == 17
    )
    assert counted("--board board.json --pieces dominoes --repeat")[0] == 1
