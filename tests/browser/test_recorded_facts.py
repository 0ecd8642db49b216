"""The studio records what a person made, and does not guess it from names and shapes."""

import re
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

from conftest import until
from playwright.sync_api import expect

import tilefit as tf
from browser.editing import add_rule, draw_piece, expect_counts, expect_puzzle, save_as, stroke
from browser.pointing import button, downloaded, hand_over
from tilefit.studio.service.link import link_to, puzzle_at

DOMINOES = "/#board=3x2&pieces=dominoes&repeat=1"
SQUARE = [(2, 2), (2, 3), (3, 3), (3, 2)]


def edit(page, name):
    page.get_by_role("button", name=f"Edit {name} ").click()


def test_a_drawn_piece_stays_though_a_set_has_its_name_and_shape(visit):
    page = visit("/#board=4x4&pieces=pentominoes")
    draw_piece(page, "O", *SQUARE)
    edit(page, "F")
    page.get_by_label("Colour").fill("#123456")
    button(page, "Done").click()
    expect(page).to_have_url(re.compile("123456"))
    elsewhere = visit(page.url)
    page.reload()
    for each in page, elsewhere:
        expect(each.locator("#piece-count")).to_have_text("13 of 13")
        each.get_by_label("Set of pieces").select_option("trominoes")
        expect(button(each, "Use P")).to_be_hidden()
        expect(button(each, "Use O")).to_be_visible()
    expect(page.locator("#piece-count")).to_have_text("3 of 3")
    expect(page.locator("#notices")).to_contain_text("What was set for F went with the last set")


def test_a_survey_leaves_no_minimum_that_is_needless_or_unseen(visit):
    page = visit("/#board=5x3&pieces=pentominoes")
    page.get_by_label("Survey", exact=True).check()
    page.locator("#survey-list").get_by_text("F P U").click()
    expect(page.locator("#piece-count")).to_have_text("3 of 12")
    button(page, "All").click()
    expect_counts(page, 7, 28)

    page.goto("/#board=..??&piece=D:oo&piece=M:o")
    page.get_by_label("Survey", exact=True).check()
    button(page, "D M 3 solutions").click()
    expect(page.locator("#total")).to_have_text("3")
    expect(button(page, "Edit M =1")).to_be_visible()
    expect(page.locator("#needed")).to_have_text("You must use M.")


def test_a_case_that_a_placed_piece_rules_out_does_not_open_as_another_puzzle(visit):
    calendar = tf.builtin("calendar:12-25")
    placed = [tf.Placement("R", [(row, column) for row in (0, 1) for column in (0, 1, 2)])]
    page = visit(f"/#{link_to(replace(calendar, placed=placed))}")
    page.get_by_label("Survey", exact=True).check()
    button(page, "Jan 3: 0 solutions").click()
    expect(page.locator("#notices")).to_contain_text("“Jan 3” has no solution, as piece 'R'")
    total = tf.count(replace(tf.builtin("calendar:5-3"), placed=placed)).total
    button(page, f"May 3: {total} solutions").click()
    expect(page.locator("#board .today")).to_have_text(["May", "3"])
    expect(page.locator("#total")).to_have_text(str(total))


def test_a_dialog_does_not_outlive_the_puzzle_that_it_was_about(visit):
    page = visit(f"{DOMINOES}&title=Mine")
    for width, name in enumerate(["Save", "Make challenges", "Cut or print it"], 4):
        button(page, name).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        text = f'title = "Other"\nboard = "{width}x1"\npieces = "dominoes:DDD"\ngoal = "most"\n'
        hand_over(page, "drop", text, "other.toml")
        expect(page.get_by_label("Width")).to_have_value(str(width))
        expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_link_and_a_file_keep_the_holes_of_a_group_and_a_piece_that_is_off(visit):
    group = tf.OpenGroup("top", [(0, 0), (0, 1), (0, 2)], chosen=[(0, 2)])
    puzzle = tf.Puzzle("3x3", [tf.Piece("D", "##", max="any")], open=[group])
    page = visit(f"/#{link_to(puzzle)}")
    draw_piece(page, "mine", *SQUARE)
    button(page, "Use mine").click()
    page.get_by_label("Holes", exact=True).check()
    stroke(page, (0, 0))
    expect(page).to_have_url(re.compile("board=B.B"))
    assert puzzle_at(page.url.partition("#")[2]).open[0].chosen == {(0, 2)}
    button(page, "Save").click()
    page.locator("#save-name").fill("")
    text = downloaded(page, "Download as a file")[1].decode()
    linked, filed = visit(page.url), visit(DOMINOES)
    expect_counts(filed, 2, 3)
    hand_over(filed, "drop", text, "mine.toml")
    for each in linked, filed:
        expect(button(each, "Use mine")).to_have_attribute("aria-pressed", "false")
        each.get_by_label("Holes", exact=True).check()
        stroke(each, (0, 0))
        button(each, "Edit mine \N{MULTIPLICATION SIGN}\N{INFINITY}").click()
        button(each, "Remove piece").click()
        expect_puzzle(each, puzzle)


def test_a_switch_or_a_rule_that_is_taken_back_restores_what_it_changed(visit):
    puzzle = tf.Puzzle("4x2", [tf.Piece("D", "##", max="any"), tf.Piece("A", "###", max=2)])
    page = visit(f"/#{link_to(puzzle)}")
    page.get_by_label("Any number of each piece").check()
    add_rule(page, "Values")
    edit(page, "A")
    button(page, "Done").click()
    expect(page.locator("#piece-dialog")).to_be_hidden()
    page.reload()
    button(page, "Remove the rule “Values”").click()
    page.get_by_label("Any number of each piece").uncheck()
    expect_puzzle(page, puzzle)


def test_only_the_gallerys_own_title_goes_with_an_edit(visit):
    def edited(title):
        expect(page.get_by_label("Title")).to_have_value(title)
        button(page, "Use F").click()
        expect(page.locator("#piece-count")).to_have_text("11 of 12")
        return page.get_by_label("Title").input_value()

    page = visit("/#board=5x3&pieces=pentominoes&title=A+butterfly")
    assert edited("A butterfly") == "A butterfly"
    for is_saved in False, True:
        button(page, "Gallery").click()
        button(page, "A butterfly").click()
        if is_saved:
            save_as(page, "A butterfly")
            expect(page.locator("#notices")).to_contain_text("Saved as")
        assert edited("A butterfly") == "A butterfly" * is_saved


def test_renaming_a_saved_puzzle_leaves_an_unrelated_one_of_that_title(visit):
    page = visit(DOMINOES)
    expect_counts(page, 2, 3)
    save_as(page, "Mine")
    expect(page.locator("#notices")).to_contain_text("Saved as")
    page.goto("/#board=2x2&pieces=dominoes&repeat=1&title=Mine")
    expect_counts(page, 1, 2)
    button(page, "Open").click()
    button(page, "Rename Mine").click()
    page.get_by_label("New name").fill("Older")
    page.keyboard.press("Enter")
    expect(page.locator("#saved li")).to_have_text(["Older"])
    expect(page.get_by_label("Title")).to_have_value("Mine")


def test_a_board_with_no_piece_yet_is_saved(visit, studio):
    page = visit("/#board=B../...&pieces=trominoes&off=1")
    expect(page.locator("#verdict")).to_have_text("Not a puzzle yet")
    save_as(page, "Soon")
    expect(page.locator("#notices")).to_contain_text("Saved as")
    path = studio.service.store.folder / "Soon.toml"
    assert tf.load(path, pieces="dominoes").board == tf.Board.from_text("#../...")
    page.goto(DOMINOES)
    expect_counts(page, 2, 3)
    button(page, "Open").click()
    button(page, "Soon").click()
    expect(page).to_have_url(re.compile("#board=B../...&pieces=trominoes&off=1&title=Soon"))


def test_pieces_keep_their_colours_everywhere_when_one_is_off(visit):
    def colours(place):
        place.first.wait_for()
        return dict(
            place.evaluate_all("all => all.map(t => [t.dataset.piece, t.getAttribute('color')])")
        )

    page = visit("/#board=3x3&piece=a:o&piece=b:oo&piece=c:ooo&piece=d:oo/oo")
    button(page, "Use a").click()
    expect(page).not_to_have_url(re.compile("piece=a:o&.*v=1"))
    expect(page.locator("#board .tile")).to_have_count(3)
    shown = colours(page.locator("#board .tile"))
    game = visit(page.locator("#play-this").get_attribute("href"))
    assert colours(game.locator(".slot .tile")) == shown
    button(page, "Make challenges").click()
    assert colours(page.locator("#challenges .tile")).items() <= shown.items()
    page.keyboard.press("Escape")
    button(page, "Cut or print it").click()
    page.locator("#cut-kind").select_option("3mf")
    model = ZipFile(BytesIO(downloaded(page, "Download")[1])).read("3D/3dmodel.model").decode()
    assert [name for name, colour in shown.items() if colour not in model.lower()] == []


def test_the_address_keeps_within_what_safari_allows_and_catches_up(visit):
    page = visit("/fillit")
    expect(page.locator("#square svg")).to_be_visible()
    page.evaluate(
        """() => {
            const [replace, times] = [history.replaceState.bind(history), []];
            history.replaceState = (...values) => {
                times.push(performance.now());
                if (times.at(-1) - times.at(-101) < 30_000) throw new Error("too many changes");
                replace(...values);
            };
            const box = document.getElementById("text");
            for (let length = 1; length <= 150; length++) {
                box.value = " ".repeat(length);
                box.dispatchEvent(new Event("input"));
            }
        }"""
    )
    until(lambda: page.evaluate("location.hash") == "#text=" + "+" * 150)
    page.get_by_label("Fillit file").fill("#")
    page.reload()
    expect(page.get_by_label("Fillit file")).to_have_value("#")
