"""Choosing puzzles, getting help, and what the game remembers."""

import json
import re

import pytest
from playwright.sync_api import expect

import tilefit as tf
from browser.playing import CORNER_CUT_OFF, ZTTSL, Player, enter
from browser.pointing import button
from browser.tabs import NO_SCRIPT
from tilefit.game.catalogue import tetrofit_puzzle
from tilefit.studio.service.handlers import game


def storage(page):
    return page.evaluate("({...localStorage})")


def test_the_entry_box(visit, monkeypatch):
    monkeypatch.setattr(game, "SECONDS_TO_COUNT", 60)  # a busy machine would miss the counts
    page = visit("/play", refusals=[400])
    name, facts, message = (page.locator(each) for each in ("#name", "#facts", "#message"))
    expect(name).to_have_text("Puzzle 1")
    enter(page, "zttsl")
    expect(facts).to_contain_text("8 solutions, of which 4 look different")
    for text, why in (("351", "from 1 to 350"), ("IJL", "not 3"), ("IJ<b>", "'<' is no tetromino")):
        enter(page, text)
        expect(message).to_contain_text(why)
        expect(name).to_have_text("ZTTSL")
    enter(page, "IJLOT")
    expect(message).to_contain_text(re.compile(r"No solution: [^.]*chessboard[^.]*\.$"))
    button(page, "Why?").click()
    expect(page.get_by_role("dialog")).to_contain_text("each T covers an odd number")
    page.keyboard.press("Escape")
    expect(page.locator("#target .marks path")).to_have_count(1)

    enter(page, "O" * 9)
    expect(facts).to_contain_text(re.compile(r"^6.6"))
    button(page, "Settings").click()
    page.locator("[value='9x4']").check()
    page.keyboard.press("Escape")
    enter(page, "I" * 9)
    expect(name).to_have_text("I" * 9)
    expect(facts).to_contain_text(re.compile(r"^9.4"))
    expect(visit(page.url).locator("#facts")).to_have_text(facts.inner_text())

    enter(page, "350")
    expect(name).to_have_text("Puzzle 350")
    button(page, "Next").click()
    expect(name).to_have_text("Puzzle 1")
    button(page, "Random").click()
    expect(name).to_have_text(re.compile(r"^Puzzle (?!1$)\d+$"))


def test_enter_restarts(visit):
    page = visit("/play#puzzle=ZTTSL")
    Player(page, ZTTSL).place(CORNER_CUT_OFF)
    expect(page.locator("#clock")).not_to_have_text("0:00")
    page.keyboard.press("Enter")
    expect(page.locator("#target .movable")).to_have_count(0)
    expect(page.locator("#clock")).to_have_text("0:00")
    page.keyboard.press("Control+z")
    expect(page.locator("#target .movable")).to_have_count(1)
    expect(page.locator("#clock")).not_to_have_text("0:00")


def test_a_dead_end_is_announced_and_hints_lead_out_of_it_to_a_win(visit):
    page = visit("/play#puzzle=ZTTSL")
    player, message = Player(page, ZTTSL), page.locator("#message")
    player.place(CORNER_CUT_OFF)
    expect(message).to_be_empty()
    button(page, "Settings").click()
    page.get_by_label("Warn me of dead ends").check()
    page.keyboard.press("Escape")
    expect(message).to_contain_text("A dead end")

    button(page, "Hint").click()
    expect(message).to_have_text("The marked S has to come off.")
    expect(page.locator("#target .wrong .tile")).to_have_attribute("data-piece", "S")
    player.drag(player.on_target((0, 1)), (3, 3))
    for down in range(1, 6):
        page.keyboard.press("h")
        expect(page.locator("#target .movable")).to_have_count(down)
    player.expect_won()
    expect(page.locator("#record")).to_have_text("Solved")  # with help, there is no best time


def test_giving_up_shows_a_solution_and_solves_nothing(visit):
    page = visit("/play#puzzle=ZTTSL")
    player = Player(page, ZTTSL)
    player.place(CORNER_CUT_OFF)
    button(page, "Give up").click()
    expect(page.locator("#message")).to_have_text("Here is a solution.")
    solutions = tf.solutions(ZTTSL, unique=False)
    assert player.target() in [re.sub(r":\d|,", "", tf.to_line(each)).split() for each in solutions]
    expect(page.locator("#record")).to_be_empty()
    button(page, "Undo").click()
    assert player.target() == [".SS..", "SS...", ".....", "....."]
    button(page, "Give up").click()
    button(page, "Play again").click()
    player.win()
    expect(page.locator("#record")).to_have_text("Solved")  # a copied solution sets no best time


def test_a_second_tab_follows_the_game_and_does_not_undo_it(visit):
    page = visit("/play#puzzle=ZTTSL")
    player, idle = Player(page, ZTTSL), page.context.new_page()
    idle.goto(page.url)
    expect(idle.locator(".slot")).to_have_count(5)
    player.place(CORNER_CUT_OFF)
    expect(idle.locator("#target .movable")).to_have_count(1)
    page.close()
    idle.reload()
    expect(idle.locator("#target .movable")).to_have_count(1)


@pytest.mark.parametrize("is_known", [True, False])
def test_a_packing_is_won_at_its_best(visit, monkeypatch, is_known):
    if not is_known:
        monkeypatch.setattr(game, "SECONDS_TO_DEAL", 1e-9)
    page = visit("/play#board=5x1&pieces=dominoes&repeat=1&goal=most")
    player = Player(page, tf.Puzzle("5x1", "dominoes"))
    player.place(tf.Placement("D", [(0, 0), (0, 1)]))
    aim = "of a possible 4" if is_known else "so far"
    expect(page.locator("#message")).to_have_text(f"2 cells {aim}.")
    page.route("**/judge?*", lambda route: route.fulfill(json={"won": None}), times=1)
    player.place(tf.Placement("D", [(0, 3), (0, 4)]))
    if not is_known:
        expect(page.locator("#message")).to_contain_text("too hard to tell")
        button(page, "Hint").click()
    expect(page.locator("#message")).to_contain_text("Solved in")


def test_the_game_the_best_times_and_the_settings_survive_a_reload(visit):
    page = visit("/play#puzzle=1")
    Player(page, tetrofit_puzzle("5x4", "IIJLO")).win()
    best = page.locator("#record").inner_text()
    button(page, "Settings").click()
    page.get_by_label("Piece size").fill("30")
    page.get_by_label("L", exact=True).fill("#123456")
    page.keyboard.press("Escape")
    enter(page, "ZTTSL")
    expect(page.locator("#name")).to_have_text("ZTTSL")
    player = Player(page, ZTTSL)
    player.place(CORNER_CUT_OFF)
    player.turn(player.in_tray(slot := player.slot_of("L")))
    before = player.target(), player.shape_in(slot)
    expect(page.locator("#clock")).not_to_have_text("0:00")

    page.goto("about:blank")
    page.goto("/play")
    expect(page.locator("#target .movable")).to_have_count(1)
    assert page.locator("#clock").inner_text() != "0:00"
    assert (player.target(), player.shape_in(slot)) == before
    assert round(player.on_target((0, 1))[0] - player.on_target((0, 0))[0]) == 30
    expect(page.locator(f"{slot} .tile")).to_have_attribute("color", "#123456")
    button(page, "Puzzles").click()
    page.get_by_role("button", name="Puzzle 1, solved in").click()
    expect(page.locator("#record")).to_have_text(best)


def saved_game(*laid):
    shapes = [p.shape.cells for p in ZTTSL.pieces for _ in range(p.max)]
    progress = {
        "laid": laid,
        "shapes": shapes,
        "milliseconds": 61000,
        "helped": False,
        "over": None,
    }
    return json.dumps({"format": 1, "value": [{"link": "puzzle=ZTTSL&v=1", "progress": progress}]})


def with_stored(visit, key, text, **options):
    page = visit(NO_SCRIPT, **options)
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
    page.goto("/play#puzzle=ZTTSL")
    expect(page.locator(".slot")).to_have_count(5)
    return page


def test_a_game_of_format_1_opens(visit):
    page = with_stored(
        visit, "tilefit.games", saved_game({"slot": 3, "cells": CORNER_CUT_OFF.cells})
    )
    assert Player(page, ZTTSL).target()[:2] == [".SS..", "SS..."]
    expect(page.locator("#clock")).to_contain_text("1:")


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("tilefit.games", saved_game()[:40]),
        ("tilefit.games", saved_game({"slot": 9, "cells": CORNER_CUT_OFF.cells})),
        ("tilefit.games", saved_game({"slot": 0, "cells": CORNER_CUT_OFF.cells})),
        ("tilefit.solved", '{"format": 1, "value": [{"link": "puzzle=1&v=1", "best": "fast"}]}'),
        ("tilefit.game-settings", "null"),
    ],
    ids=["cut short", "no such slot", "wrong shape", "best times", "settings"],
)
def test_damaged_data_is_set_aside_with_a_message(visit, key, text):
    page = with_stored(visit, key, text, refusals=[400])
    expect(page.locator("#notices")).to_contain_text("could not be read. The data is set aside")
    [aside] = [v for k, v in storage(page).items() if k.startswith(f"{key}.damaged.")]
    if "slot" in text[40:]:  # the server took it over before its puzzle showed the fault
        aside, text = (json.loads(each)["value"][0]["progress"]["laid"] for each in (aside, text))
    assert aside == text
    expect(page.locator("#target .movable")).to_have_count(0)


def test_data_of_a_newer_format_is_left_alone(visit):
    page = with_stored(visit, "tilefit.games", newer := '{"format": 2}')
    expect(page.locator("#notices")).to_contain_text("A newer tilefit saved your games")
    Player(page, ZTTSL).place(CORNER_CUT_OFF)
    assert storage(page)["tilefit.games"] == newer
