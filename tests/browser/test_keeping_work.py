"""Nothing that is made in the studio is lost, or kept under a wrong name."""

import re

from conftest import until
from playwright.sync_api import expect

import tilefit as tf
from browser.editing import draw_piece, expect_counts, expect_puzzle, resize, save_as, stroke
from browser.pointing import button, centre_of, downloaded, drawn, hand_over

DOMINOES = "/#board=3x2&pieces=dominoes&repeat=1"
CORNER = [(2, 2), (3, 2), (3, 3)]


def test_a_piece_that_is_off_survives_the_list_a_file_and_a_bare_board(visit):
    page = visit(DOMINOES)
    draw_piece(page, "mine", *CORNER)
    button(page, "Use mine").click()
    save_as(page, "ListedSolutions")
    expect(page.locator("#notices")).to_contain_text("Saved as")
    button(page, "Save").click()
    text = downloaded(page, "Download as a file")[1].decode()
    for how in ("list", "file"):
        page.goto("/#board=2x2&pieces=trominoes")
        expect(button(page, "Use L")).to_be_visible()
        button(page, "Open").click()
        if how == "list":
            button(page, "ListedSolutions").click()
        else:
            hand_over(page, "paste", text)  # with the dialog that invites it open
        expect(button(page, "Use mine")).to_have_attribute("aria-pressed", "false")
        expect(page.get_by_role("dialog")).to_be_hidden()
    hand_over(page, "drop", "....\n....\n", "board.txt")
    expect_counts(page, 4, 5)
    expect(button(page, "Use mine")).to_be_visible()


def test_another_set_keeps_drawn_pieces_and_repeating_and_a_reload_keeps_redo(visit):
    page = visit(DOMINOES)
    repeat = page.get_by_label("Any number of each piece")
    draw_piece(page, "L", *CORNER, (3, 4), (3, 5))
    page.get_by_label("Set of pieces").select_option("trominoes")
    expect(page.locator("#notices")).to_contain_text("The set has a piece L, so yours is now L2.")
    button(page, "Mix sets").click()
    button(page, "Use these pieces").click()
    expect(page.locator("#piece-count")).to_have_text("14 of 14")
    expect(button(page, "Use L2")).to_be_visible()
    expect(repeat).to_be_checked()

    button(page, "Undo").click()
    expect(page.locator("#piece-count")).to_have_text("3 of 3")
    page.reload()
    expect(page.locator("#piece-count")).to_have_text("3 of 3")
    button(page, "Redo").click()
    expect(page.locator("#piece-count")).to_have_text("14 of 14")

    page.goto("/#board=3x2&piece=a:o&piece=b:oo&piece=c:ooo&piece=d:oooo")
    expect(page.locator("#piece-count")).to_have_text("4 of 4")
    page.get_by_label("Set of pieces").select_option("trominoes")
    button(page, "Remove them").click()
    expect(page.locator("#piece-count")).to_have_text("2 of 2")


def test_a_drawing_has_undo_and_is_not_dropped_unasked(visit):
    page = visit(DOMINOES)
    size, box = page.locator("#piece-size"), page.locator("#piece-dialog")
    button(page, "Draw a piece").click()
    page.keyboard.press("Escape")
    expect(box).to_be_hidden()
    button(page, "Draw a piece").click()
    stroke(page, *CORNER, surface="#piece-grid")
    stroke(page, (1, 2), surface="#piece-grid")
    page.keyboard.press("Control+z")
    expect(size).to_have_text("3 cells")
    button(page, "Redo a stroke").click()
    for _ in range(4):  # each Escape asks, or declines the question
        page.keyboard.press("Escape")
    expect(size).to_have_text("4 cells")
    button(page, "Close").click()
    button(page, "Discard").click()
    expect(box).to_be_hidden()


def test_the_piece_dialog_warns_at_once_and_changes_only_what_was_asked(visit):
    page = visit("/#board=5x3&pieces=pentominoes:LNV")
    button(page, "Edit F \N{MULTIPLICATION SIGN}1").click()
    page.get_by_label("At least").fill("2")
    expect(page.locator("#piece-fault")).to_contain_text("“At least” cannot be more than “At most”")
    page.get_by_label("At most").fill("2")
    expect(page.locator("#piece-fault")).to_be_empty()
    colour = page.get_by_label("Colour").input_value()
    page.locator("#piece-name").fill("X")
    button(page, "Done").click()
    expect(page.locator("#notices")).to_contain_text("X that is switched off is now named X2")
    expect(button(page, "Use X").locator(".tile")).to_have_attribute("color", colour)
    expect(page.locator("#piece-count")).to_have_text("3 of 12")


def test_a_held_piece_follows_its_shape_and_its_moves(visit):
    page = visit("/#board=4x3&piece=A:ooo&piece=B:o::any")
    page.get_by_label("Place pieces").check()
    button(page, "Place A").click()
    page.keyboard.press("r")
    page.get_by_role("switch", name="Rotate").uncheck()
    until(lambda: drawn(page, "#strip [aria-pressed=true]", 3, 1) == ["AAA"])
    page.get_by_role("button", name="Edit A").click()
    stroke(page, (1, 4), surface="#piece-grid")
    button(page, "Done").click()
    expect(page.locator("#piece-dialog")).to_be_hidden()
    stroke(page, (0, 1))
    expect(page).to_have_url(re.compile("placed=A:oooo:0:0"))


def test_a_puzzle_has_one_name_which_can_be_changed(visit, studio):
    page = visit(f"{DOMINOES}&title=Old", refusals=[409])
    expect_counts(page, 2, 3)
    button(page, "Save").dblclick()
    held = []
    page.route("**/saved/puzzle?*", lambda route: held.append(route))
    button(page, "Save to my puzzles").dblclick()
    expect(page.locator("#save-dialog")).to_be_visible()
    assert len(held) == 1
    held[0].continue_()
    expect(page.locator("#notices")).to_contain_text("Saved as “Old”")
    page.unroute("**/saved/puzzle?*")
    save_as(page, "New")
    expect(page.get_by_label("Title")).to_have_value("New")
    assert downloaded(page, "This one as SVG")[0] == "new-1.svg"

    button(page, "Open").dblclick()  # the second click is on the backdrop
    button(page, "Rename New").click()
    for name, fault in (("Old", "is saved already"), ("Newer", "")):
        page.get_by_label("New name").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("#open-fault")).to_contain_text(fault)
    expect(page.locator("#saved li")).to_have_text(["Newer", "Old"])
    expect(page.get_by_label("Title")).to_have_value("Newer")
    assert tf.load(studio.service.store.folder / "Newer.toml").title == "Newer"


def test_the_second_half_of_a_double_click_does_not_reach_the_board(visit):
    page = visit("/#board=8x8&pieces=monominoes&repeat=1")
    button(page, "Mix sets").click()
    box = button(page, "Close").bounding_box()
    corners = [centre_of(page, "#board", cell) for cell in ((0, 0), (7, 7))]
    assert all(corners[0][at] < box[axis] < corners[1][at] + 20 for at, axis in enumerate("xy"))
    button(page, "Close").dblclick()
    resize(page, 8, 7)
    expect_puzzle(page, tf.Puzzle("8x7", [tf.Piece("M", "#", max="any")]))


def test_a_design_with_no_pieces_has_an_address(visit):
    page = visit("/#board=B../...&pieces=trominoes&repeat=0")
    expect(page.locator("#piece-count")).to_have_text("2 of 2")
    expect(page.get_by_label("Any number of each piece")).not_to_be_checked()
    button(page, "None").click()
    expect(page).to_have_url(re.compile("off=1"))
    elsewhere = visit(page.url)
    expect(elsewhere.locator("#piece-count")).to_have_text("0 of 2")
    button(elsewhere, "All").click()
    expect(elsewhere.locator("#area")).to_contain_text("board has 5 cells")


def test_two_tabs_each_change_a_setting(visit):
    page = visit(DOMINOES)
    other = page.context.new_page()
    other.goto(DOMINOES)
    expect_counts(other, 2, 3)
    page.get_by_label("Letters on pieces").uncheck()
    expect(other.get_by_label("Letters on pieces")).not_to_be_checked()
    other.get_by_label("Cell size").fill("20")
    page.reload()
    expect(page.locator("#cell-pixels")).to_have_text("20 px")
    expect(page.get_by_label("Letters on pieces")).not_to_be_checked()
