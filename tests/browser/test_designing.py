"""Editing a puzzle in the studio."""

import re

from conftest import until
from playwright.sync_api import expect

import tilefit as tf
from browser.editing import expect_counts, expect_puzzle, resize, stroke
from browser.pointing import button, centre_of, drawn
from tilefit.draw.colours import PENTOMINO_COLOURS
from tilefit.studio.service.link import link_to


def test_it_opens_on_a_solved_puzzle_in_the_briefs_colours(visit):
    page = visit()
    expect_counts(page, 2339, 9356)
    tiles = page.locator("#board .tile")
    expect(tiles).to_have_count(12)
    assert tf.from_line(" ".join(drawn(page, "#board", 10, 6)), tf.builtin("10x6")).is_solution
    colours = tiles.evaluate_all("all => all.map(t => [t.dataset.piece, t.getAttribute('color')])")
    assert dict(colours) == PENTOMINO_COLOURS
    expect(page.locator("#area")).to_contain_text("an exact match")
    expect(page.locator("#timing")).to_contain_text(re.compile(r"whole search took [\d.]+\s"))
    expect(page.locator("#found-at")).to_contain_text(re.compile(r"1 was found after [\d.]+\s"))


def test_letters_and_cell_size_are_chosen_and_kept(visit):
    page = visit()
    expect(page.locator("#board .letters text")).to_have_count(12)
    page.get_by_label("Letters on pieces").uncheck()
    page.get_by_label("Cell size").fill("20")
    page.reload()
    expect(page.locator("#board .tile")).to_have_count(12)
    expect(page.locator("#board .letters text")).to_have_count(0)
    (left, _), (right, _) = (centre_of(page, "#board", (0, column)) for column in (0, 9))
    assert round((right - left) / 9) == 20


def test_holes_and_optional_cells_are_painted_and_undone(visit):
    page = visit()
    resize(page, 8, 8)
    expect(page.locator("#area")).to_contain_text("4 too few")
    stroke(page, (3, 3), (3, 4), (4, 4), (4, 3))
    expect_counts(page, 65, 520)
    page.keyboard.press("Control+z")
    expect(page.locator("#verdict")).to_have_text("No solution")
    button(page, "Redo").click()
    expect_counts(page, 65, 520)

    stroke(page, (4, 3))
    page.get_by_label("Optional").check()
    stroke(page, (0, 0), (0, 3))  # one move of the pointer, which skips two cells
    board = tf.Board(8, 8, [(3, 3), (3, 4), (4, 4)], [(0, column) for column in range(4)])
    expect_puzzle(page, tf.Puzzle(board, "pentominoes"))


def test_pieces_and_moves_are_chosen(visit):
    page = visit("/#board=5x4&pieces=pentominoes")
    button(page, "None").click()
    expect(page.locator("#reason")).to_have_text("Choose at least one piece.")
    page.reload()  # even an unfinished design stays
    expect(page.locator("#piece-count")).to_have_text("0 of 12")
    for name in "LPTY":
        button(page, f"Use {name}").click()
    expect_puzzle(page, tf.Puzzle("5x4", "pentominoes:LPTY"))
    button(page, "All").click()
    page.get_by_label("Any number of each piece").check()
    pieces = [tf.Piece(piece.name, piece.shape, max="any") for piece in tf.PENTOMINOES]
    for switch, moves in (("Flip", "rotate"), ("Rotate", "fixed"), ("Flip", "flip")):
        page.get_by_role("switch", name=switch, exact=True).click()
        expect_puzzle(page, tf.Puzzle("5x4", pieces, moves=moves))


def test_other_sets_and_every_goal(visit):
    page = visit("/#board=4x3&pieces=pentominoes", refusals=[400])
    page.get_by_label("Set of pieces").select_option("tetrominoes")
    for goal in ("most", "most-pieces"):
        page.get_by_label("Goal").select_option(goal)
        expect_puzzle(page, tf.Puzzle("4x3", "tetrominoes", goal))
    expect(page.locator("#best")).to_contain_text("2 pieces; that is proved")
    button(page, "Mix sets").click()
    page.get_by_label("Sets", exact=True).fill("trominos")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("did you mean 'trominoes'?")
    page.get_by_label("Sets", exact=True).fill("trominoes+tetrominoes:T")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.get_by_label("Goal").select_option("fit")
    expect_puzzle(page, tf.Puzzle("4x3", "trominoes+tetrominoes:T", "fit"))


def test_a_piece_is_drawn_and_given_a_quantity_and_its_name_stays_text(visit):
    page = visit("/#board=4x3&pieces=dominoes")
    button(page, "Draw a piece").click()
    button(page, "Done").click()
    expect(page.get_by_role("dialog")).to_contain_text("Draw at least one cell.")
    stroke(page, (2, 2), (3, 2), (3, 3), surface="#piece-grid")
    page.locator("#piece-name").fill("D")
    expect(page.get_by_role("dialog")).to_contain_text("Another piece is named D.")
    page.locator("#piece-name").fill("<img/src=x>")
    page.get_by_label("Colour").fill("#123456")
    page.get_by_label("At least").fill("1")
    page.get_by_label("At most").fill("2")
    button(page, "Done").click()
    page.get_by_role("button", name="Edit D").click()
    page.get_by_label("Any number of copies").check()
    button(page, "Done").click()
    own = tf.Piece("<img/src=x>", "#./##", 1, 2, colour="#123456")
    expect_puzzle(page, tf.Puzzle("4x3", [tf.Piece("D", "##", max="any"), own]))
    expect(page.locator("#board .found .letters")).to_contain_text("<img/src=x>")
    expect(page.locator("main img")).to_have_count(0)


def test_placed_pieces_are_completed_and_counted(visit):
    page = visit("/#board=10x6&pieces=pentominoes")
    page.get_by_label("Place pieces").check()
    button(page, "Place I").click()
    page.keyboard.press("r")
    stroke(page, (0, 0))  # it slides along until it fits
    start = tf.Arrangement(tf.builtin("10x6")).place("I1", (0, 0)).placements
    expect_puzzle(page, tf.Puzzle("10x6", "pentominoes", placed=start))
    until(
        lambda: "." not in "".join(rows := drawn(page, "#board", 10, 6)) and rows[0][:5] == "I" * 5
    )

    button(page, "Place X").click()
    stroke(page, (5, 9))
    expect(page.locator("#notices")).to_contain_text("X does not fit there.")
    page.keyboard.press("Escape")
    stroke(page, (5, 9))  # with an empty hand, a click pins the solver's piece
    expect(page.locator("#board .pins circle")).to_have_count(2)
    stroke(page, (5, 9))
    expect(page.locator("#board .pins circle")).to_have_count(1)

    page.get_by_label("Holes", exact=True).check()
    stroke(page, (0, 2))
    expect(page.locator("#notices")).to_contain_text("covers the hole at (0, 2), so it was taken")
    button(page, "Undo").click()
    expect_puzzle(page, tf.Puzzle("10x6", "pentominoes", placed=start))


def test_a_reason_is_drawn_and_its_suggestion_is_one_click(visit):
    page = visit("/#board=B.../..../..../...B&pieces=dominoes")
    expect(page.locator("#reason")).to_contain_text("There is only one piece")
    button(page, "Any number of each piece").click()
    expect(page.locator("#reason")).to_contain_text("one dark cell and one light")
    expect(page.locator("#board .marks .shade")).to_have_count(1)
    button(page, "Cover the most cells").click()
    expect(page.locator("#best")).to_contain_text("12 cells; that is proved")
    expect(page.locator("#best")).to_contain_text("like a chessboard")
    expect(page.locator("#board .marks .shade")).to_have_count(0)


def test_the_gallery_and_the_calendars_date(visit):
    page = visit()
    button(page, "Gallery").click()
    scott = page.get_by_role("button", name="Dana Scott")
    expect(scott.locator(".tile")).to_have_count(12)
    scott.click()
    expect_puzzle(page, tf.builtin("scott"))
    button(page, "Gallery").click()
    page.get_by_label("Date").fill("2028-02-29")
    page.get_by_role("button", name="29 February").click()
    expect_puzzle(page, tf.builtin("calendar:02-29"))
    expect(page.locator("#board .today")).to_have_text(["Feb", "29"])


def test_work_survives_a_reload_a_bare_address_and_a_link(visit):
    page = visit(refusals=[400])
    resize(page, 15, 4)
    page.get_by_label("Title").fill("<b>Mine</b>")
    page.keyboard.press("Enter")
    mine = tf.Puzzle("15x4", "pentominoes", title="<b>Mine</b>")
    expect_puzzle(page, mine)
    for address in (page.url, "/", "/#board=nonsense"):
        page.goto("about:blank")
        page.goto(address)
        expect_puzzle(page, mine)
    expect(page.locator("#notices")).to_contain_text("The link: ")
    page.goto("about:blank")
    page.goto("/#board=20x3&pieces=pentominoes")
    expect_counts(page, 2, 8)
    button(page, "Undo").click()
    expect_puzzle(page, mine)
    expect(page.get_by_label("Title")).to_have_value("<b>Mine</b>")


def test_the_keyboard_alone_edits_and_places(visit):
    page = visit("/#board=3x3&pieces=trominoes%2Bdominoes")
    expect(page.locator("#verdict")).to_have_text("No solution")

    def tab_to(selector, key="Tab"):
        until(lambda: page.keyboard.press(key) or page.locator(f"{selector}:focus").count())

    tab_to("#board")
    for key in ("ArrowDown", "ArrowDown", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#board-voice")).to_have_text("Row 2, column 0: hole")
    expect_puzzle(page, tf.Puzzle(".../.../#..", "trominoes+dominoes"))
    tab_to("#tools input", "Shift+Tab")
    page.keyboard.press("ArrowLeft")
    tab_to("#strip button")
    page.keyboard.press("Enter")
    tab_to("#board")
    for key in ("ArrowUp", "ArrowUp", "Space"):
        page.keyboard.press(key)
    placed = [tf.Placement("I", [(0, 0), (0, 1), (0, 2)])]
    expect_puzzle(page, tf.Puzzle(".../.../#..", "trominoes+dominoes", placed=placed))
    tab_to("#pieces button", "Shift+Tab")
    for key in ("ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(button(page, "Use L")).to_have_attribute("aria-pressed", "false")
    expect(button(page, "Use L")).to_be_focused()


def test_a_finger_paints(visit):
    page = visit("/#board=3x3&pieces=dominoes&repeat=1", phone=True)
    expect(page.locator("#verdict")).to_have_text("No solution")
    page.touchscreen.tap(*centre_of(page, "#board", (1, 1)))
    expect_counts(page, 1, 2)


def test_each_tab_keeps_its_own_work_and_the_way_back_to_it(visit):
    page = visit("/#board=3x3&pieces=dominoes")
    button(page, "None").click()
    expect(page).to_have_url(re.compile("off=1"))
    other = page.context.new_page()
    other.goto("/#board=20x3&pieces=pentominoes")
    expect_counts(other, 2, 8)
    page.get_by_label("Title").fill("Half typed")
    page.reload()
    expect(page.locator("#piece-count")).to_have_text("0 of 1")
    expect(page.get_by_label("Title")).to_have_value("Half typed")
    other.reload()
    button(other, "Undo").click()
    expect(other.locator("#piece-count")).to_have_text("0 of 1")


def test_a_change_that_is_made_and_unmade_loses_nothing(visit):
    puzzle = tf.Puzzle("...../...../...../...../....#", "tetrominoes:ZTTSLO")
    page = visit(f"/#{link_to(puzzle)}")
    for key in ("ArrowDown", "ArrowUp"):
        page.get_by_label("Width").press(key)
        page.get_by_label("Any number of each piece").click()
    expect(page.get_by_label("Any number of each piece")).not_to_be_checked()
    expect_puzzle(page, puzzle)


def test_an_edit_that_the_server_missed_is_searched_again(visit):
    page = visit(f"/#{link_to(tf.builtin('20x3'))}", refusals=[503])
    expect_counts(page, 2, 8)
    page.route("**/describe?*", lambda route: route.fulfill(status=503), times=1)
    page.get_by_label("Width").press("ArrowDown")
    expect(page.locator("#verdict")).to_have_text("The search failed")
    expect(page.locator("#area")).to_be_empty()
    button(page, "Search again").click()
    expect(page.locator("#area")).to_contain_text("board has 57 cells")
    expect(page.get_by_label("Title")).to_have_value("")  # the built-in one no longer holds
