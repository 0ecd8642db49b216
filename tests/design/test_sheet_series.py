"""Numbered sheets take the place of an earlier run's, and of nothing else."""

import pytest

import tilefit as tf

PUZZLE = tf.Puzzle("3x2", [tf.Piece("A", "###/###", max=1), *tf.piece_set("tetrominoes")])
SMALL, LARGE = (80, 60), (150, 80)


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir() if each.is_file()}


@pytest.mark.parametrize("kind", ["svg", "dxf", "stl", "3mf"])
def test_a_rerun_leaves_only_its_own_sheets(tmp_path, kind):
    (mine := tmp_path / f"parts-99.{kind}").write_text("mine")
    [other] = tf.cut(PUZZLE, tmp_path / f"parts-98.{kind}")
    numbers = []
    for bed in None, SMALL, LARGE, None:
        paths = tf.cut(PUZZLE, tmp_path / f"parts.{kind}", bed=bed)
        assert {*tmp_path.iterdir()} == {*paths, mine, other}
        numbers.append(len(paths))
    assert numbers[1] > numbers[2] > numbers[3] == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda paths: paths[1].write_text("mine"),
        lambda paths: tf.cut(PUZZLE, paths[1]),
        lambda paths: paths[1].write_bytes(paths[1].read_bytes() + b"<!-- edited -->"),
        lambda paths: paths[-1].write_bytes(paths[-1].read_bytes() + b"<!-- edited -->"),
        lambda paths: (paths[1].unlink(), paths[1].mkdir()),
    ],
    ids=["the user's", "another job's", "edited", "stale but edited", "a folder"],
)
def test_nothing_changes_if_a_file_is_in_the_way(tmp_path, spoil):
    spoil(tf.cut(PUZZLE, tmp_path / "parts.svg", bed=SMALL))
    before = contents(tmp_path)
    with pytest.raises(tf.PuzzleError, match=r"parts-\d\.svg"):
        tf.cut(PUZZLE, tmp_path / "parts.svg", bed=LARGE)
    assert contents(tmp_path) == before


def test_the_command_keeps_the_users_file(quick_cli, tmp_path):
    (tmp_path / "parts-2.svg").write_text("mine")
    result = quick_cli("cut", "scott", "--bed", "150x150", "-o", "parts.svg")
    assert (result.returncode, contents(tmp_path)) == (2, {"parts-2.svg": b"mine"})
    assert "parts-2.svg would be lost" in result.stderr
