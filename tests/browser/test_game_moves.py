"""Whole games of Tetrofit, and every kind of move."""

import pytest
from conftest import until
from playwright.sync_api import expect

import tilefit as tf
from browser.playing import ZTTSL, PenPlayer, Player, TouchPlayer
from browser.pointing import button
from tilefit.game.catalogue import catalogue, tetrofit_puzzle

EMPTY = ["....."] * 4
PLAYERS = pytest.mark.parametrize("kind", [Player, TouchPlayer])


@PLAYERS
def test_a_whole_game(visit, kind):
    page = visit("/play#puzzle=322", phone=kind is TouchPlayer)
    kind(page, tetrofit_puzzle(*catalogue()[321][1:3])).win()
    expect(page.locator("#record")).to_contain_text("Best 0:")
    button(page, "Next puzzle").click()
    expect(page.locator("#name")).to_have_text("Puzzle 323")


@PLAYERS
def test_a_studio_puzzle_is_played_with_flips(visit, kind):
    page = visit("/#board=5x3&pieces=pentominoes:L,N,V", phone=kind is TouchPlayer)
    expect(page.locator("#unique")).to_have_text("1")
    page.get_by_role("link", name="Play this puzzle").click()
    player = kind(page, puzzle := tf.Puzzle("5x3", "pentominoes:LNV"))
    shapes = {piece.name: piece.shape for piece in puzzle.pieces}
    mirrored = next(
        solution.placements
        for solution in tf.solutions(puzzle, unique=False)
        for each in solution.placements
        if tf.Shape(each.cells) not in shapes[each.piece].orientations("rotate")
    )
    for placement in mirrored:
        player.place(placement)
    player.expect_won()


def test_todays_calendar_is_played(visit):
    page = visit("/play")
    button(page, "Puzzles").click()
    page.get_by_role("button", name="The calendar puzzle").click()
    expect(page.locator("#name")).to_have_text(tf.builtin("calendar").title)
    Player(page, tf.builtin("calendar")).win()


def test_a_whole_game_by_pen(visit):
    PenPlayer(visit("/play#puzzle=ZTTSL"), ZTTSL).win()


def test_a_whole_game_by_keyboard(visit):
    page = visit("/play#puzzle=ZTTSL")
    player, press = Player(page, ZTTSL), page.keyboard.press
    until(lambda: press("Tab") or page.locator(".slot:focus").count())
    press("Enter")
    expect(page.locator("#held .tile")).to_have_attribute("data-piece", "Z")
    for key in ("Space", "Delete", "2", "Escape"):
        press(key)
    assert player.target() == EMPTY

    for placement in tf.solve(ZTTSL).solution.placements:
        slot = player.slot_of(placement.piece)
        turns = [player.shape_in(slot).oriented(n) for n in range(4)]
        top, left = map(min, zip(*placement.cells, strict=True))
        press(str(int(page.locator(slot).get_attribute("data-slot")) + 1))
        for key in [
            *["r"] * turns.index(tf.Shape(placement.cells)),
            *["ArrowUp", "ArrowLeft"] * 4,
            *["ArrowDown"] * top,
            *["ArrowRight"] * left,
            "Space",
        ]:
            press(key)
    player.expect_won()


@PLAYERS
def test_every_kind_of_drop(visit, kind):
    page = visit("/play#puzzle=ZTTSL", phone=kind is TouchPlayer)
    player = kind(page, ZTTSL)
    z, t = player.slot_of("Z"), player.slot_of("T")
    home = player.in_tray(z)
    for miss in (player.on_target((0, 3)), player.on_target((3, 0)), player.in_tray(t), (3, 3)):
        player.drag(home, miss)
        assert (player.target(), player.in_tray(z)) == (EMPTY, home)

    player.drag(home, player.on_target((0.4, 0.6)))  # the nearest cell wins
    lying = [".ZZ..", "..ZZ.", ".....", "....."]
    assert player.target() == lying

    player.hold(player.in_tray(t), player.on_target((1, 0)))
    expect(page.locator("#message")).to_have_text("That would overlap another piece.")
    expect(page.locator("#target .landing.blocked")).to_be_visible()
    player.let_go()
    assert player.target() == lying
    expect(page.locator(t)).to_have_class("slot")

    player.drag(player.in_tray(t), player.on_target((2, 0)))
    both = [".ZZ..", "..ZZ.", "TTT..", ".T..."]
    player.drag(player.on_target((0, 1)), player.on_target((1, 1)))  # an overlap goes back
    assert player.target() == both
    player.drag(player.on_target((0, 1)), player.on_target((0, 2)))  # it is not in its own way
    assert player.target()[:2] == ["..ZZ.", "...ZZ"]
    player.drag(player.on_target((0, 2)), (3, 3))
    assert (player.target()[:2], player.in_tray(z)) == (EMPTY[:2], home)

    for name, rows in (
        ("Undo", ["..ZZ.", "...ZZ"]),
        ("Undo", both[:2]),
        ("Redo", ["..ZZ.", "...ZZ"]),
    ):
        button(page, name).click()
        assert player.target()[:2] == rows


@PLAYERS
def test_the_grabbed_cell_stays_under_the_pointer_through_a_turn(visit, kind):
    page = visit("/play#puzzle=ZTTSL", phone=kind is TouchPlayer)
    player = kind(page, ZTTSL)
    start, point = player.in_tray(player.slot_of("L")), player.on_target((2.3, 1.8))
    player.hold(start, point)  # by the tip of ..#/###
    if kind is TouchPlayer:
        player.touch("touchStart", point, (20, 600))
    else:
        page.mouse.down(button="right")
        page.mouse.up(button="right")
    grabbed = page.locator("#held .tile").evaluate(
        """(tile, [x, y]) => {
            const spot = new DOMPoint(x, y).matrixTransform(tile.getScreenCTM().inverse());
            return [spot.y, spot.x];
        }""",
        point,
    )
    assert grabbed == pytest.approx([2.5, 1.5], abs=0.1)  # the tip of #./#./##
    player.let_go()
    assert player.target() == [".L...", ".L...", ".LL..", "....."]


def test_a_piece_turns_where_it_lies_but_never_flips(visit):
    page = visit("/play#puzzle=ZTTSL")
    player = Player(page, ZTTSL)
    slot = player.slot_of("L")
    player.flip(slot)
    expect(page.locator("#message")).to_have_text("This piece may not flip.")
    expect(button(page, "Flip")).to_be_hidden()
    player.drag(player.in_tray(slot), player.on_target((1, 3)))
    player.turn(player.on_target((2, 2)))
    assert player.target() == [".....", "..L..", "..L..", "..LL."]


def test_a_cancelled_touch_leaves_the_piece_in_its_slot(visit):
    player = TouchPlayer(visit("/play#puzzle=ZTTSL", phone=True), ZTTSL)
    player.hold(player.in_tray(player.slot_of("Z")), player.on_target((0, 0)))
    player.touch("touchCancel")
    expect(player.page.locator("#held .tile")).to_have_count(0)
    assert player.target() == EMPTY


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_pieces_move_only_for_those_who_want_motion(visit, motion):
    page = visit("/play#puzzle=ZTTSL", reduced_motion=motion)
    player = Player(page, ZTTSL)
    page.evaluate(
        "addEventListener('pointerdown', () => window.moving = document.getAnimations().length)"
    )
    player.turn(player.in_tray(player.slot_of("L")))
    assert bool(page.evaluate("moving")) == (motion != "reduce")


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (844, 390), (1024, 768)], ids=str)
def test_the_whole_table_is_in_view(visit, size):
    page = visit("/play#puzzle=350", phone=True, viewport={"width": size[0], "height": size[1]})
    expect(page.locator(".slot")).to_have_count(10)
    extent = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert tuple(page.evaluate(extent)) == size
    assert page.locator("#target").bounding_box()["width"] > size[0] / 3
