"""What the studio says of a design, and how designs are linked to, opened and saved."""

from base64 import b64encode
from io import BytesIO

import pytest
from asking import design, linked
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from promises.samples import STORED
from strategies import RULED_GOALS, puzzles

import tilefit as tf
from tilefit.model.builtin import BUILTINS
from tilefit.model.sets import GRID_SETS
from tilefit.studio.service.design import Design
from tilefit.studio.service.design_file import file_of, with_off_pieces
from tilefit.studio.service.design_notes import area_line
from tilefit.studio.service.link import design_at, link_to, puzzle_at
from tilefit.studio.service.palette import looks_own

ODD = tf.Puzzle(
    "3x2",
    [tf.Piece("<b>&=+%#", "##", 1, "any", "flip", "#abcdef"), tf.Piece("__proto__", "#", max=0)],
    title='a "title" & <i>more</i> + 100% #1 \N{GREEK CAPITAL LETTER OMEGA}',
)


def opened(api, name, data, **extra):
    return api.post("/open", json={"name": name, "data": b64encode(data).decode(), **extra})


ANY_PUZZLES = puzzles() | puzzles(goals=RULED_GOALS, ruled=True)


@given(ANY_PUZZLES | st.sampled_from([ODD, *map(tf.builtin, BUILTINS)]))
def test_a_link_and_a_design_each_give_the_puzzle_back(puzzle):
    assert puzzle_at(link_to(puzzle)) == puzzle
    assert Design.of(puzzle).puzzle() == puzzle


@pytest.mark.parametrize(
    ("link", "puzzle"),
    [
        ("board=10x6&pieces=pentominoes&v=1", tf.Puzzle("10x6", "pentominoes")),
        (
            "board=5x4&pieces=tetrominoes:Z,T,T,S,L&moves=rotate&v=1",
            tf.Puzzle("5x4", "tetrominoes:ZTTSL", moves="rotate"),
        ),
        (
            "board=B.?/...&piece=A:oo/o.:1:any:flip:ffcc00&goal=most&placed=A:.o/oo:0:1&v=1",
            tf.Puzzle(
                "#.?/...",
                [tf.Piece("A", "##/#.", 1, "any", "flip", "#ffcc00")],
                "most",
                placed=[tf.Placement("A", [(0, 2), (1, 1), (1, 2)])],
            ),
        ),
    ],
)
def test_links_of_format_1_keep_their_meaning(link, puzzle):
    assert puzzle_at(link) == puzzle
    assert link_to(puzzle) == link


@given(ANY_PUZZLES, st.integers(0, 300), st.integers(0, 3), st.text("=&:/%.,o1Bx", max_size=2))
def test_a_garbled_link_gives_a_puzzle_or_the_librarys_error(puzzle, start, lost, added):
    link = link_to(puzzle)
    start %= len(link)
    try:
        found, fault = puzzle_at(link[:start] + added + link[start + lost :]), None
    except tf.PuzzleError as error:
        found, fault = None, str(error)
    if not added and not lost:
        assert found == puzzle
    elif found:
        assert puzzle_at(link_to(found)) == found
    else:
        assert fault.startswith("the link")


def test_a_link_of_a_newer_format_is_refused():
    with pytest.raises(tf.PuzzleError, match="format '4'"):
        puzzle_at("board=10x6&pieces=pentominoes&v=4")


def test_a_choice_of_pentominoes_shows_the_others_switched_off():
    pieces = Design.of(tf.Puzzle("5x3", "pentominoes:LTY")).pieces
    assert "".join(p.name.lower() if p.off else p.name for p in pieces) == "fiLnpTuvwxYz"


@pytest.mark.parametrize(
    ("puzzle", "line", "agree"),
    [
        (tf.builtin("10x6"), "60 cells, and the pieces cover 60: an exact match.", True),
        (tf.Puzzle("9x7", "pentominoes"), "63 cells, and the pieces cover 60: 3 too few.", False),
        (tf.Puzzle("5x3", "pentominoes"), "cover 60, so some will be left over.", True),
        (tf.Puzzle("5x3", "pentominoes", "fit"), "must be used cover 60: 45 too many.", False),
        (tf.Puzzle("..?", "dominoes"), "(1 optional), and the pieces cover 2, so at least 1", True),
        (ODD, "The board has 6 cells, and the supply of pieces is unlimited.", True),
    ],
)
def test_the_area_line(puzzle, line, agree):
    said, is_possible = area_line(puzzle)
    assert line in said
    assert is_possible == agree


def test_an_edit_names_the_placed_pieces_that_it_leaves_no_room_for(api):
    body = linked(api, board="4x2", pieces="dominoes:DD")
    cells = [
        [(0, 0), (0, 1)],
        [(0, 1), (0, 2)],
        [(1, 3), (2, 3)],
        [(1, 0), (1, 1)],
        [(0, 3), (1, 3)],
    ]
    body["placed"] = [{"piece": "D", "cells": each} for each in cells]
    faults = {f["index"]: f["why"] for f in api.post("/describe", json=body).json()["misplaced"]}
    assert list(faults) == [1, 2, 4]
    assert all(map(str.__contains__, faults.values(), ["overlaps", "edge", "no copy left"]))


def test_a_file_is_the_command_lines_and_opens_again(api, tmp_path):
    tf.save(ODD, tmp_path / "odd.toml")
    data = api.post("/file", json=design(ODD)).content
    assert data == (tmp_path / "odd.toml").read_bytes()
    assert opened(api, "odd.toml", data).json()["design"] == design(ODD)


def test_a_bad_file_is_named_with_its_fault(api):
    response = opened(api, "mine.toml", b'board = "10x6"\npeices = "pentominoes"\n')
    assert response.status_code == 400
    assert response.json()["error"].startswith("mine.toml: ")
    assert "did you mean 'pieces'" in response.json()["error"]


NAMES = ["../up", "/etc/x", "..", ".hidden", "a\\b", "C:x", "con", "100%", "%2F", "<b>é?</b>", "*"]


def test_any_name_is_saved_inside_the_folder_and_comes_back(api, studio, tmp_path):
    for number, name in enumerate(NAMES, 1):
        body = design(tf.Puzzle(f"{number}x2", "dominoes"))
        assert api.put("/saved/puzzle", params={"name": name}, json=body).status_code == 204
    folder = studio.service.store.folder
    assert [path.parent for path in tmp_path.rglob("*") if path != folder] == [folder] * len(NAMES)
    assert sorted(api.get("/saved").json()["names"]) == sorted(NAMES)
    for number, name in enumerate(NAMES, 1):
        board = api.get("/saved/puzzle", params={"name": name}).json()["board"]
        assert board == tf.Board(number, 2).to_text()


def test_a_name_cannot_reach_a_file_outside_the_folder(api, tmp_path):
    tf.save(ODD, tmp_path / "outside.toml")
    api.put("/saved/puzzle", params={"name": "inside"}, json=design(ODD))
    for ask in (api.get, api.delete):
        assert ask("/saved/puzzle", params={"name": "../outside"}).status_code == 404
    assert tf.load(tmp_path / "outside.toml") == ODD


@pytest.mark.parametrize("name", [" ", "a\0b", "x" * 300])
def test_an_unusable_name_is_refused(api, name):
    assert api.put("/saved/puzzle", params={"name": name}, json=design(ODD)).status_code == 400


def test_a_saved_puzzle_is_replaced_only_on_request(api, studio):
    def put(puzzle, **parameters):
        return api.put("/saved/puzzle", params={"name": "mine", **parameters}, json=design(puzzle))

    path = studio.service.store.folder / "mine.toml"
    put(ODD)
    assert put(tf.builtin("scott")).status_code == 409
    assert tf.load(path) == ODD
    put(tf.builtin("scott"), replace=True)
    assert tf.load(path) == tf.builtin("scott")


OFF_PIECES = STORED / "studio/off-pieces.toml"


def test_pieces_that_are_off_are_comments_which_other_readers_pass_over():
    puzzle, text = tf.load(OFF_PIECES), OFF_PIECES.read_text()
    assert puzzle == tf.Puzzle("3x2", [tf.Piece("D", "##", max="any")])
    whole, notes = with_off_pieces(Design.of(puzzle), text)
    assert (whole.pieces[0].piece("square"), notes) == (
        tf.Piece("mine", "#./##", 1, 2, None, "#4f9d8f"),
        [],
    )
    assert whole.puzzle() == puzzle
    assert file_of(whole).decode() == text


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [("format 1:", "format 4:", "newer"), ("#./##", "?", "not be read"), ("}}", "", "not be read")],
)
def test_a_puzzle_opens_with_a_note_if_its_comments_do_not(old, new, note):
    plain = Design.of(tf.load(OFF_PIECES))
    opened, notes = with_off_pieces(plain, OFF_PIECES.read_text().replace(old, new))
    assert opened == plain
    assert note in notes[0]


def test_renaming_keeps_what_was_typed_into_the_file(api, studio):
    folder = studio.service.store.folder
    folder.mkdir()
    (folder / "old.toml").write_text("# by me\n" + OFF_PIECES.read_text())
    assert api.post("/saved/rename", params={"name": "old", "to": " a/b "}).json()["name"] == "a/b"
    [path] = folder.iterdir()
    assert path.read_text().startswith("# by me\n")
    renamed = api.get("/saved/puzzle", params={"name": "a/b"}).json()
    assert (renamed["title"], [piece["name"] for piece in renamed["pieces"]]) == (
        "a/b",
        ["mine", "D"],
    )


def test_no_piece_of_a_named_set_passes_for_the_users_own():
    names = [name for name, (grid, size, _) in GRID_SETS.items() if grid == "square" and size < 7]
    joined = ["pentominoes+tetrominoes:IJLOSTZ+trominoes", "fixed-trominoes+fixed-tetrominoes"]
    assert not any(looks_own(piece) for name in names + joined for piece in tf.piece_set(name))
    assert looks_own(tf.Piece("A", "##"))
    assert looks_own(tf.Piece("D", "##", colour="#123456"))


@pytest.mark.parametrize(
    "link",
    [
        "board=3x2&off=1&v=1",
        "board=B./..&pieces=trominoes&off=1&goal=most&title=Soon&v=1",
        "board=BB/BB&pieces=dominoes&v=1",
        "board=3x2&pieces=dominoes&repeat=1&goal=fit&v=1",
    ],
)
def test_a_design_that_is_no_puzzle_yet_has_a_link(api, link):
    facts = api.post("/describe", json=design_at(link).model_dump()).json()
    assert (bool(facts["fault"]), facts["link"]) == (True, link)
    assert api.post("/game/deal", json={"link": link}).status_code == 400


def test_the_calendars_png_has_its_date(api):
    puzzle = tf.builtin("calendar:1-17")
    body = {"design": design(puzzle), "letters": False}
    picture = Image.open(BytesIO(api.post("/picture?kind=png", json=body).content))
    for row, column in ((0, 0), (4, 2)):
        middle = picture.crop((20 + 64 * column, 25 + 64 * row, 64 + 64 * column, 60 + 64 * row))
        darkest, lightest = middle.convert("L").getextrema()
        assert 0 < darkest < 80 < 240 < lightest
