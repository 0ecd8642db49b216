"""Games and best times across tabs, ports and outages, and what counts as help."""

import re

import pytest
from conftest import until
from playwright.sync_api import expect

import tilefit as tf
from browser.conftest import OUTAGE
from browser.playing import CORNER_CUT_OFF, ZTTSL, Player, enter
from browser.pointing import button

GAME = "/play#puzzle=ZTTSL"


def let_pass(page, seconds):
    """Puts the page's stopwatch forward."""
    page.evaluate(
        """(seconds) => {
            const now = performance.now.bind(performance);
            performance.now = () => now() + 1000 * seconds;
        }""",
        seconds,
    )


def test_other_windows_leave_the_clock_the_undo_and_the_settings_alone(visit):
    page = visit(GAME)
    player = Player(page, ZTTSL)
    *early, last = tf.solve(ZTTSL).solution.placements
    for placement in early:
        player.place(placement)
    let_pass(page, 600)
    other = page.context.new_page()
    other.goto("/play#puzzle=2")
    expect(other.locator("#name")).to_have_text("Puzzle 2")
    for each, label in ((page, "Letters on pieces"), (other, "Warn me of dead ends")):
        each.bring_to_front()  # a click in a tab behind takes seconds
        button(each, "Settings").click()
        each.get_by_label(label).check()
    for each in (page, other):
        expect(each.locator("#letters:checked, #warn:checked")).to_have_count(2)
        each.keyboard.press("Escape")

    enter(other, "ZTTSL")
    expect(other.locator("#clock")).to_have_text(re.compile(r"1\d:"))
    button(page, "Undo").click()
    expect(other.locator("#target .movable")).to_have_count(3)
    button(other, "Undo").click()  # the other tab's move is a step like any other
    expect(page.locator("#target .movable")).to_have_count(4)
    page.bring_to_front()
    player.place(last)
    for each in (page, other):
        expect(each.locator("#record")).to_have_text(re.compile(r"Best 1\d:"))

    button(page, "Clear your record").click()
    button(page, "Clear").click()
    expect(page.locator("#record")).to_be_empty()
    other.reload()
    expect(other.locator("#name")).to_have_text("ZTTSL")
    expect(other.locator("#record")).to_be_empty()


@pytest.mark.parametrize("help_", ["Give up", "Hint"])
def test_help_is_remembered_until_the_record_is_cleared(visit, help_):
    page = visit("/play#puzzle=IIII")
    player = Player(page, tf.Puzzle("4x4", "tetrominoes:IIII"))
    button(page, help_).click()
    expect(page.locator("#target .movable").first).to_be_visible()
    if help_ == "Hint":
        button(page, "Restart").click()
    button(page, "Next").click()
    expect(page.locator("#name")).to_have_text("Puzzle 1")
    enter(page, "IIII")
    expect(page.locator("#name")).to_have_text("IIII")
    player.win()
    expect(page.locator("#message")).to_contain_text("with help")
    expect(page.locator("#record")).to_have_text("Solved")
    if help_ == "Hint":
        button(page, "Clear your record").click()
        button(page, "Clear").click()
        expect(page.locator("#record")).to_be_empty()
        page.keyboard.press("Enter")
        player.win()
        expect(page.locator("#record")).to_contain_text("Best")


def test_the_entry_box_never_wipes_the_game(visit):
    page = visit(GAME, refusals=[400])
    Player(page, ZTTSL).place(CORNER_CUT_OFF)
    for text, why in (("", "Type a number"), ("15X", "'15X' is no number")):
        enter(page, text)
        expect(page.locator("#message")).to_contain_text(why)
    enter(page, "zttsl")
    expect(page.locator("#entry")).to_be_empty()
    expect(page.locator("#target .movable")).to_have_count(1)
    button(page, "Undo").click()
    expect(page.locator("#target .movable")).to_have_count(0)


def test_a_win_in_an_outage_counts_and_shows_on_another_port(visit, second_studio, studio):
    page = visit(second_studio.url + GAME, refusals=[OUTAGE])
    player = Player(page, ZTTSL)
    second_studio.stop()
    player.win()
    expect(page.locator("#notices")).to_contain_text("not answering")
    best, context = page.locator("#record").inner_text(), page.context
    page.close()  # so that only the browser's storage has the win

    second_studio.start()
    page = context.new_page()
    page.goto(f"{second_studio.url}/play#puzzle=3")
    until(lambda: "best" not in page.evaluate("localStorage['tilefit.solved']"))
    expect(visit(GAME).locator("#record")).to_have_text(best)


def test_a_hint_that_was_asked_for_in_an_outage_comes_after_it(visit, second_studio):
    page = visit(second_studio.url + GAME, refusals=[OUTAGE])
    expect(page.locator(".slot")).to_have_count(5)
    second_studio.stop()
    button(page, "Hint").click()
    expect(page.locator("#notices")).to_contain_text("not answering")
    second_studio.start()
    expect(page.locator("#target .movable")).to_have_count(1)
    expect(page.locator("#notices")).to_be_empty()


def test_games_stay_in_the_browser_while_their_file_is_a_newer_releases(visit, studio):
    file = studio.service.store.folder / "tetrofit.json"
    file.parent.mkdir()
    file.write_text('{"format": 99}')
    page = visit(GAME, refusals=[409])
    Player(page, ZTTSL).place(CORNER_CUT_OFF)
    expect(page.locator("#notices")).to_contain_text("a newer tilefit wrote it")
    page.reload()
    expect(page.locator("#target .movable")).to_have_count(1)
    assert file.read_text() == '{"format": 99}'


def test_help_that_was_cleared_does_not_cling_to_a_restarted_game(visit):
    page = visit(GAME)
    for down in range(1, 6):
        button(page, "Hint").click()
        expect(page.locator("#target .movable")).to_have_count(down)
    expect(page.locator("#message")).to_contain_text("with help")
    button(page, "Restart").click()
    page.reload()
    button(page, "Clear your record").click()
    button(page, "Clear").click()
    expect(page.locator("#record")).to_be_empty()
    Player(page, ZTTSL).win()
    expect(page.locator("#record")).to_contain_text("Best")


def test_a_second_enter_leaves_the_game_that_the_first_resumed(visit):
    page = visit(GAME)
    player = Player(page, ZTTSL)
    player.place(CORNER_CUT_OFF)
    for entry, name in (("1", "Puzzle 1"), ("ZTTSL", "ZTTSL")):
        enter(page, entry)
        expect(page.locator("#name")).to_have_text(name)
    expect(page.locator("#entry")).not_to_be_focused()
    page.keyboard.press("Enter")
    assert player.target()[0] == ".SS.."


def test_the_same_pieces_in_any_order_share_a_record_and_its_help(visit):
    page = visit(GAME)
    Player(page, ZTTSL).win()
    best = page.locator("#record").inner_text()
    for entry, name in (("LSTTZ", "LSTTZ"), ("23", "Puzzle 23")):
        enter(page, entry)
        expect(page.locator("#name")).to_have_text(name)
        expect(page.locator("#record")).to_have_text(best)
    button(page, "Give up").click()
    expect(page.locator("#message")).to_have_text("Here is a solution.")
    enter(page, "TTZSL")
    expect(page.locator("#name")).to_have_text("TTZSL")
    Player(page, ZTTSL).win()
    expect(page.locator("#message")).to_contain_text("with help")


def test_the_settings_follow_to_another_port(visit, second_studio):
    page = visit("/play#puzzle=IIIIOOOOO")
    expect(page.locator(".slot")).to_have_count(9)
    button(page, "Settings").click()
    page.get_by_label("Piece size").fill("30")
    page.locator("#colours").get_by_label("O").fill("#123456")
    page.locator("[value='9x4']").check()
    expect(page.locator("#facts")).to_contain_text(re.compile("^9.4"))
    page.keyboard.press("Escape")
    until(lambda: "9x4" not in page.evaluate("String(localStorage['tilefit.changed-settings'])"))

    other = visit(f"{second_studio.url}/play#puzzle=1")
    expect(other.locator(".slot [data-piece=O]").first).to_have_attribute("color", "#123456")
    assert other.locator("#table").evaluate("e => e.style.getPropertyValue('--cell')") == "30px"
    enter(other, "IIIIOOOOO")
    expect(other.locator("#facts")).to_contain_text(re.compile("^9.4"))


def test_an_unfinished_calendar_of_another_day_is_in_the_list(visit):
    page = visit("/play#builtin=calendar:2-29")
    button(page, "Hint").click()
    expect(page.locator("#target .movable")).to_have_count(1)
    page.goto("/play#puzzle=1")
    expect(page.locator("#name")).to_have_text("Puzzle 1")
    button(page, "Puzzles").click()
    page.get_by_role("button", name=re.compile("29 February 1 piece down")).click()
    expect(page.locator("#name")).to_contain_text("29 February")
    expect(page.locator("#target .movable")).to_have_count(1)
