"""Puzzle files and links from an earlier release open whole, and give the same answers."""

import pytest

import tilefit as tf
from promises.samples import PUZZLES, STORED, stored

ANSWERS = stored("answers.json")
LINKS = stored("links.json")


def answers_to(puzzle):
    counts = tf.count(puzzle)
    return {
        "total": counts.total,
        "unique": counts.unique,
        "score": tf.solve(puzzle).score,
        "shapes": {piece.name: piece.shape.to_text() for piece in puzzle.pieces},
    }


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_file_opens(name):
    puzzle = tf.load(STORED / "puzzles" / f"{name}.toml")
    assert (puzzle, puzzle.title) == (PUZZLES[name], PUZZLES[name].title)
    assert answers_to(puzzle) == ANSWERS[name]


def test_a_typed_file_with_a_numbered_set_and_a_piece_of_its_own_opens():
    puzzle = tf.load(STORED / "puzzles" / "typed.toml")
    pieces = [tf.Piece("H7", "####/#..#"), tf.Piece("H12", "###./.###")]
    assert puzzle == tf.Puzzle("5x4", [*pieces, tf.Piece("dot", "#", max="any")])
    counts = tf.count(puzzle)
    assert (counts.total, counts.unique) == (105, 29)


def test_a_file_with_every_rule_opens():
    labels = "a b c d / 1 2 3 4 / x y z -"
    board = tf.Board(4, 3, holes=[(2, 3)], pattern="KWKW/WK.K/KWK.", labels=labels)
    pieces = [
        tf.Piece("D", pattern="KW", max=2, value=5, covers=["a", "2"], apart="corners"),
        tf.Piece("M", "#", max="any", value=1, within=["a", "d", "1", "4", "z"]),
    ]
    rules = {
        "apart": "edges",
        "required": ["a"],
        "open": [tf.OpenGroup("last", [*"xyz"], 2, ["y"])],
    }
    puzzle = tf.load(STORED / "puzzles" / "format-2-rules.toml")
    assert puzzle == tf.Puzzle(board, pieces, "most-value", title="Every rule", **rules)


@pytest.mark.parametrize(
    ("name", "total", "unique"),
    [
        ("hex", 6, 3),
        ("triangle", 80, 40),
        ("cube", 2, 2),
        ("sphere", 96, 12),
        ("wrapped", 140, 7),
    ],
)
def test_a_file_of_another_grid_opens(name, total, unique):
    counts = tf.count(tf.load(STORED / "puzzles" / f"format-2-{name}.toml"))
    assert (counts.total, counts.unique) == (total, unique)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_studio_link_opens(name, api, tmp_path):
    design = api.post("/link", json={"link": LINKS["studio"][name]}).raise_for_status().json()
    (path := tmp_path / "linked.toml").write_bytes(api.post("/file", json=design).content)
    puzzle = tf.load(path)
    assert (puzzle, puzzle.title) == (PUZZLES[name], PUZZLES[name].title)


@pytest.mark.parametrize("link", LINKS["game"])
def test_a_game_link_deals_the_same_game(link, api):
    """Its `link` too must stay as it is, since best times are kept under that."""
    deal = api.post("/game/deal", json={"link": link}).raise_for_status().json()
    deal["pieces"] = {piece["name"]: piece["copies"] for piece in deal["pieces"]}
    assert {key: deal[key] for key in LINKS["game"][link]} == LINKS["game"][link]
