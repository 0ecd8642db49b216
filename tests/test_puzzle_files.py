from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import puzzles

import tilefit as tf

EXAMPLE = Path(__file__).parent.parent / "examples" / "own-pieces.toml"
START = 'board = "4x2"\npieces = "tetrominoes"\n'


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("files") / "puzzle.toml"


@given(puzzles(), st.text(max_size=8))
def test_a_saved_puzzle_loads_unchanged(path, puzzle, title):
    puzzle = replace(puzzle, title=title)
    tf.save(puzzle, path)
    assert tf.load(path) == puzzle


def test_a_saved_file_has_a_version_and_names_its_set(path):
    tf.save(tf.builtin("10x6"), path)
    assert path.read_text().startswith("format = 1\n")
    assert 'pieces = "pentominoes"' in path.read_text()
    assert tf.load(path) == tf.builtin("10x6")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n  "])
def test_a_file_reads_the_same_however_it_was_saved(path, encoding, line_end):
    text = EXAMPLE.read_text().replace("A tray", "Caf\xe9").replace("\n", line_end)
    path.write_bytes(text.encode(encoding))
    assert tf.load(path) == replace(tf.load(EXAMPLE), title="Caf\xe9 with loose corners")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no board"),
        ('board = "4x2"', "there are no pieces"),
        ("board = 4x2", "not valid TOML: .*line 1"),
        (START + "format = 2", "format 2 needs a newer tilefit"),
        (START + 'gaol = "fit"', "unknown key 'gaol'; did you mean 'goal'"),
        (START + "title = 3", "title must be text"),
        ('board = "..../..."\npieces = "dominoes"', "ragged: row 1 has 3 marks"),
        (START + "[piece]", r"under \[\[piece\]\]"),
        (START + '[[piece]]\nname = "A"', r"\[\[piece\]\] 1: the key 'shape' is missing"),
        (START + '[[piece]]\nname = "A"\nshape = ""', "piece 'A': the shape is empty"),
        (START + '[[piece]]\nname = "A"\nshape = "#"\ngoal = "fit"', "must come before"),
        (START + '[[placed]]\npiece = "O"\ncells = [1]', r"\[\[placed\]\] 1: a cell must be"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="nested"),
        pytest.param("#" * (4 * 2**20 + 1), "limit is 4 MB", id="huge"),
    ],
)
def test_a_fault_is_named_with_its_place(path, text, message):
    path.write_text(text)
    with pytest.raises(tf.PuzzleError, match=f"puzzle.toml: .*{message}"):
        tf.load(path)


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    tf.save(tf.builtin("scott"), tmp_path / "a.toml")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(tf.PuzzleError, match="no space left"):
        tf.save(tf.builtin("10x6"), tmp_path / "a.toml")
    assert [tf.load(each) for each in tmp_path.iterdir()] == [tf.builtin("scott")]
    with pytest.raises(tf.PuzzleError, match="folder does not exist"):
        tf.save(tf.builtin("10x6"), tmp_path / "missing" / "a.toml")
