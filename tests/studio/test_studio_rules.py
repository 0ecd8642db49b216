"""Rules in designs, links, files and the game."""

from base64 import b64encode
from dataclasses import replace

import pytest
from asking import design
from promises.samples import STORED, stored

import tilefit as tf
from tilefit.model.puzzle import unchosen
from tilefit.studio.service.design import Design
from tilefit.studio.service.design_file import file_of, whole_design_in, with_off_pieces
from tilefit.studio.service.link import design_at, link_to, link_to_design, puzzle_at

EVERY_RULE = tf.Puzzle(
    tf.Board.from_text(
        "..../..../...#", pattern="KW../..../...K", labels="a b&c - - / - - - - / x 1:2 - y"
    ),
    [
        tf.Piece("A", pattern="Ko/#.", value=7, covers=[(1, 0), (2, 2)]),
        tf.Piece(
            "D", "##", max=3, within=[(0, 2), (0, 3), (1, 3), (2, 1), (2, 2)], apart="corners"
        ),
    ],
    "most-value",
    apart="edges",
    required=[(1, 3)],
    open=[tf.OpenGroup("low: left", ["x", "1:2"], chosen=["x"])],
)
DOMINOES = tf.Puzzle(
    tf.Board(4, 2, pattern="KW../...."),
    [tf.Piece("P", pattern="KW"), tf.Piece("D", "##", max=2, apart="edges")],
    "most",
)


def test_a_stored_link_of_format_2_keeps_its_meaning():
    link = stored("links-format-2.json")["every rule"]
    assert puzzle_at(link) == EVERY_RULE
    assert link_to(EVERY_RULE) == link


def test_a_link_has_format_2_only_if_format_1_would_lose_something():
    calendar = tf.builtin("calendar:12-25")
    bare = replace(calendar, board=calendar.board.to_text(), open=())
    versions = {
        calendar: "1",
        bare: "2",
        unchosen(calendar): "2",
        replace(calendar, goal="most"): "2",
    }
    for puzzle, version in versions.items():
        assert link_to(puzzle).endswith(f"&v={version}")
        assert puzzle_at(link_to(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ("piece-value=Q:3", "no piece 'Q'"),
        ("piece-value=L:-3", "no whole number"),
        ("labels=a&labels=b&labels=c&labels=d", "'d' lies outside"),
        ("pattern=KKKKKK", "'K' lies outside"),
        ("required=xx:0:0", "no drawing"),
        ("open=1:o:0:0:a&open=1:oo:0:0:b", "in the group 'a' too"),
    ],
)
def test_a_mistyped_rule_in_a_link_is_named(fields, fault):
    with pytest.raises(tf.PuzzleError, match=fault):
        puzzle_at(f"board=5x3&pieces=pentominoes:LTY&{fields}&v=2")


def test_rules_on_cells_that_are_gone_are_reported_and_left_out(api):
    facts = api.post("/describe", json=design(EVERY_RULE) | {"board": "...\n..."}).json()
    assert "no longer has 6 cells" in facts["idle"][0]
    smaller = puzzle_at(facts["link"])
    assert (smaller.open, smaller.required, smaller.pieces[1].within) == ((), set(), {(0, 2)})
    facts = api.post("/describe", json=design(EVERY_RULE) | {"board": ".."}).json()
    assert "zone of A is off the board" in facts["fault"]


def test_optional_cells_are_said_to_be_idle_where_any_cell_may_stay_empty(api):
    for goal, notes in ("fill", 0), ("most", 1):
        facts = api.post("/describe", json=design(tf.Puzzle("..?", "dominoes", goal))).json()
        assert len(facts["idle"]) == notes


def test_a_piece_that_is_off_keeps_its_rules_in_a_file_of_format_2():
    path = STORED / "studio/off-pieces-format-2.toml"
    whole, notes = with_off_pieces(Design.of(tf.load(path)), path.read_text())
    assert (whole.all_pieces(), notes) == (list(EVERY_RULE.pieces), [])
    assert whole.pieces[0].off
    assert file_of(whole).decode().endswith(path.read_text().partition("\n# Pieces")[2])


def test_format_3_keeps_a_drawn_piece_that_is_off_and_a_second_hole_in_a_group():
    [link] = stored("links-format-3.json").values()
    path = STORED / "studio/whole-design.toml"
    whole = whole_design_in(path.read_text())
    assert design_at(link) == whole
    assert (link_to_design(whole), file_of(whole).decode()) == (link, path.read_text())
    assert [(piece.name, piece.off) for piece in whole.pieces] == [("D", False), ("O", True)]
    assert (len(whole.open[0].cells), whole.open[0].chosen) == (3, [(0, 2)])
    assert whole.puzzle() == tf.load(path)


def test_an_edit_of_a_file_counts_for_more_than_its_comments(api, studio):
    text = (STORED / "studio/unfinished.toml").read_text()
    assert whole_design_in(text.replace("Soon", "Later")).title == "Later"
    (folder := studio.service.store.folder).mkdir()
    (folder / "a.toml").write_text(text.replace("\nmoves", '\npieces = "dominoes"\nmoves'))
    pieces = api.get("/saved/puzzle", params={"name": "a"}).json()["pieces"]
    assert [(piece["name"], piece["off"]) for piece in pieces] == [("D", False), ("O", True)]


@pytest.mark.parametrize(
    "link",
    [
        "board=BB/BB&pieces=dominoes&title=Soon",
        "board=3x2&pieces=dominoes&repeat=1&goal=fit",
        "board=3x2&pieces=dominoes&open=3:oo:0:0:top&v=2",
        *(f"{link}&off=1" for link in stored("links-format-2.json").values()),
    ],
)
def test_a_design_that_is_no_puzzle_yet_has_a_file(link):
    unfinished = design_at(link).trimmed()
    assert unfinished.lack
    assert whole_design_in(file_of(unfinished).decode()) == unfinished


def test_new_pieces_keep_the_boards_rules_and_a_new_board_says_what_went(api):
    def opened(text, **choices):
        body = {"name": "a.txt", "data": b64encode(text).decode(), "design": design(EVERY_RULE)}
        body |= choices
        answer = api.post("/open", json=body).json()
        return Design(**answer["design"]).puzzle(), " ".join(answer["notes"])

    puzzle, _ = opened(b"A\n##\n#.\n\nC\n###\n\nE\n##\n##\n")
    assert puzzle == replace(EVERY_RULE, pieces=puzzle.pieces) != EVERY_RULE
    puzzle, notes = opened(b"......\n..#...\n......\n......\n", cell=".")
    assert (puzzle.open, puzzle.apart, puzzle.pieces[0].pattern) == ((), "edges", "Ko/#.")
    assert "rules on the last board went" in notes


def test_a_calendar_file_from_before_labels_gets_them(api, studio):
    calendar = tf.builtin("calendar:12-25")
    (folder := studio.service.store.folder).mkdir()
    tf.save(replace(calendar, board=calendar.board.to_text(), open=()), path := folder / "old.toml")
    path.write_text(path.read_text().replace("format = 2", "format = 1"))  # as it was then
    upload = {"name": "old.toml", "data": b64encode(path.read_bytes()).decode()}
    assert Design(**api.post("/open", json=upload).json()["design"]).puzzle() == calendar
    assert Design(**api.get("/saved/puzzle", params={"name": "old"}).json()).puzzle() == calendar


def test_the_game_names_the_rule_that_a_move_breaks(api):
    def asked(route, *moves):
        placements = [{"piece": piece, "cells": cells} for piece, cells in moves]
        return api.post(
            f"/game/{route}", json={"link": link_to(DOMINOES), "placements": placements}
        )

    right, turned = ("P", [[0, 0], [0, 1]]), ("P", [[0, 1], [0, 0]])
    left, beside = ("D", [[1, 0], [1, 1]]), ("D", [[1, 2], [1, 3]])
    assert asked("judge", right, left, ("D", [[0, 3], [1, 3]])).json()["won"]
    assert "pattern" in asked("judge", turned).json()["broken"]["why"]
    broken = asked("judge", left, beside).json()["broken"]
    assert broken["why"].startswith("piece 'D' touches piece 'D', but")
    assert broken["placements"] == asked("hint", left, beside).json()["remove"]
    assert broken["placements"] == [{"piece": "D", "cells": beside[1]}]
    assert len(asked("solution", turned, left, beside).json()["placements"]) == 3
    assert asked("judge", left, left).status_code == 400


@pytest.mark.parametrize(
    ("fields", "rule", "named", "refereed"),
    [
        ("piece=A:oo:1:2&piece=C:o&goal=most", "You must use A.", ["A"], False),
        ("piece=A:oo:2:2&piece=C:o:1&goal=most", "Use every piece.", [], False),
        ("piece=A:oo:2:2&piece=C:o:1&goal=fit&wrap=both", "edges are joined", [], False),
        ("piece=A:oo&goal=most&open=0:oo:0:0:top", "left of the coloured group “top”", [], True),
    ],
)
def test_the_game_tells_all_that_a_win_needs(api, fields, rule, named, refereed):
    deal = api.post("/game/deal", json={"link": f"board=3x2&{fields}&v=2"}).json()
    [sentence] = deal["rules"]
    assert rule in sentence
    assert [piece["name"] for piece in deal["pieces"] if piece["named"]] == named
    assert deal["refereed"] == refereed
