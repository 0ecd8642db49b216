"""What the studio shows is true, is in a player's words, and is where it can be seen."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import until
from playwright.sync_api import expect

import tilefit as tf
from browser.editing import add_rule, expect_counts, expect_puzzle, stroke
from browser.pointing import button, centre_of, hand_over
from tilefit.design.starts import Starts
from tilefit.studio.service.link import link_to

DOMINOES = "/#board=3x2&pieces=dominoes&repeat=1"
MUTILATED = "/#board=B.../..../..../...B&pieces=dominoes&repeat=1"
FILLIT = (Path(__file__).parents[2] / "examples/four.fillit").read_text()


def test_labels_follow_each_other_however_they_are_written(visit):
    page = visit(DOMINOES)
    add_rule(page, "Labels")
    box = page.get_by_placeholder("Label")
    for word in "Jan", "Feb":
        box.fill(word)
        button(page, "Write").click()
    box.fill("Mar")
    box.press("Tab")
    page.keyboard.press("Enter")
    box.fill("x" * 41)
    box.press("Enter")
    box.fill("Apr")
    page.get_by_label("Title").click()
    board = tf.Board(3, 2, labels="Jan Feb Mar / Apr - -")
    expect_puzzle(page, tf.Puzzle(board, [tf.Piece("D", "##", max="any")]))


def test_a_placed_piece_is_blamed_before_the_pattern(visit):
    puzzle = tf.builtin("chequers")
    wrong = tf.Placement("F", [(2, 2), (3, 2), (3, 3), (3, 4), (4, 3)])
    page = visit(f"/#{link_to(replace(puzzle, placed=[wrong]))}")
    expect(page.locator("#reason")).to_contain_text("That is due to where F lies.")
    button(page, "Take the placed pieces off").click()
    expect_puzzle(page, puzzle)


def test_the_ghost_fits_only_where_the_rules_allow(visit):
    pieces = [tf.Piece("P", pattern="KW"), tf.Piece("M", "#", max="any")]
    puzzle = tf.Puzzle(tf.Board(5, 1, pattern="KWKKK"), pieces)
    page = visit(f"/#{link_to(puzzle)}")
    expect_puzzle(page, puzzle)
    page.get_by_label("Place pieces").check()
    button(page, "Place P").click()
    page.mouse.move(*centre_of(page, "#board", (0, 3)))
    expect(page.locator("#board .ghost.blocked")).to_be_visible()
    stroke(page, (0, 3))
    expect(page.locator("#notices")).to_have_text("Piece 'P' does not match the board's pattern.")
    page.mouse.move(*centre_of(page, "#board", (0, 1)))  # it slides to where it matches
    expect(page.locator("#board .ghost:not(.blocked)")).to_be_visible()
    stroke(page, (0, 1))
    expect_puzzle(page, replace(puzzle, placed=[tf.Placement("P", [(0, 0), (0, 1)])]))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_cells_that_a_reason_calls_dark_are_the_darker(visit, scheme):
    page = visit(MUTILATED, color_scheme=scheme)
    expect(page.locator("#reason")).to_contain_text("6 dark cells and 8 light")
    shade, cells = (
        sum(
            map(
                int,
                re.findall(r"\d+", page.locator(part).evaluate("e => getComputedStyle(e).fill")),
            )
        )
        for part in ("#board .marks .shade", "#board .cells")
    )
    assert shade < cells


@pytest.mark.parametrize("size", [(1024, 768), (900, 700), (768, 1024)])
def test_a_reason_is_in_view_beside_its_board(visit, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = visit("/#board=9x9&pieces=dominoes&repeat=1", viewport=viewport)
    expect(page.locator("#reason")).to_contain_text("not a multiple")
    for part in "#board", "#reason", "#suggestion":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_value_that_is_too_large_is_refused_in_its_box(visit):
    page = visit("/#board=3x2&piece=D:oo::3&goal=most-value&piece-value=D:7&v=2")
    box = page.get_by_label("Value of D")
    for value in "2000000", "9" * 22:
        box.fill(value)
        box.press("Enter")
        expect(box).to_have_value("7")
    expect(page.locator("#notices")).to_contain_text("from 0 to 1,000,000")
    expect(page.locator("#best")).to_contain_text("a value of 21")


def test_rules_sets_and_counts_are_in_a_players_words(visit):
    page = visit("/#board=4x4&pieces=dominoes&repeat=1")
    add_rule(page, "Pieces apart")
    button(page, "Place the most pieces").click()
    expect(page.locator("#best")).to_contain_text("4 pieces")
    page.goto("/#board=4x4&pieces=dominoes&repeat=1&open=2:o.../..../..../...o:0:0:ends&v=2")
    expect(button(page, "Do without the open groups")).to_be_visible()
    page.goto("/#board=2x1&pieces=dominoes")
    page.get_by_label("Heat map").check()
    expect(page.locator("#heat-caption")).to_contain_text("there is only one solution")
    page.get_by_label("Grid").select_option("hex")
    expect(page.get_by_label("Set of pieces")).to_contain_text("One-sided tetrahexes")


def test_the_heat_map_and_a_survey_on_the_board_keep_the_labels(visit):
    group = tf.OpenGroup("end", ["a", "c"], chosen=["c"])
    puzzle = tf.Puzzle(tf.Board(3, 1, labels="a b c"), "dominoes", open=[group])
    page = visit(f"/#{link_to(puzzle)}")
    for view, board in ("Heat map", "#heat-board"), ("Survey", "#survey-board"):
        page.get_by_label(view, exact=True).check()
        expect(page.locator(f"{board} .figures text")).to_have_count(2)
        assert set("abc") <= set(page.locator(f"{board} text").all_text_contents())


@pytest.mark.parametrize("path", ["/", "/fillit"])
def test_the_fillit_page_says_what_the_strict_command_rejects(visit, path):
    page = visit(path)
    expect(page.locator(".tile").first).to_be_visible()
    hand_over(page, "drop", FILLIT.replace("\n", "\r\n"))
    flaw, box = page.locator("#flaw"), page.get_by_label("Fillit file")
    expect(flaw).to_contain_text("CRLF")
    box.fill(FILLIT + "\n")
    expect(flaw).to_contain_text("ends in a blank line")
    box.fill(FILLIT)
    expect(page.locator("#square svg")).to_be_visible()
    expect(flaw).to_be_hidden()


def test_the_solution_shows_under_every_tool(visit):
    page = visit(DOMINOES)
    expect_counts(page, 2, 3)
    for rule in "Labels", "Open groups", "Pattern", "Zones", "Required cells":
        add_rule(page, rule)
        expect(page.locator("#board .found .tile")).to_be_visible()


def test_a_drawing_grows_on_every_side_and_is_chequered_at_once(visit):
    page = visit("/#board=9x2&pieces=monominoes&repeat=1")
    button(page, "Draw a piece").click()
    stroke(page, (0, 1), (0, 0), surface="#piece-grid")
    stroke(page, (1, 0), surface="#piece-grid")  # both have moved down and right
    page.get_by_text("Pattern and spacing").click()
    for _ in range(2):
        button(page, "Chequer the piece").click()
    button(page, "Done").click()
    expect(page).to_have_url(re.compile("piece=A:ooo:.*piece-pattern=A:WKW"))


@pytest.mark.parametrize(("name", "first"), [("Grid", "square"), ("Set of pieces", "dominoes")])
def test_stepping_through_a_list_changes_nothing_until_enter(visit, name, first):
    page = visit(DOMINOES)
    expect_counts(page, 2, 3)
    choice = page.get_by_label(name)
    for key in "ArrowDown", "Escape":
        choice.press(key)
    expect(choice).to_have_value(first)
    for key in "ArrowDown", "ArrowDown", "Enter":
        choice.press(key)
    expect(page).not_to_have_url(re.compile("dominoes"))
    button(page, "Undo").click()
    expect(choice).to_have_value(first)
    expect(button(page, "Undo")).to_be_disabled()


def test_stop_keeps_the_challenges_that_are_made(visit, monkeypatch):
    def endless(starts, draw, spread=Starts.spread):
        starts._number = 2
        yield from spread(starts, draw)
        made.append(len(starts.found))
        until(starts._grader._check)

    made = []
    monkeypatch.setattr(Starts, "spread", endless)
    page = visit("/#board=5x4&pieces=pentominoes")
    button(page, "Make challenges").click()
    until(lambda: made)
    page.get_by_role("dialog").get_by_role("button", name="Stop").click()
    expect(page.locator("#challenges .card")).to_have_count(2)
    expect(page.locator("#challenges-note")).to_contain_text("Made only 2 of the 20")
