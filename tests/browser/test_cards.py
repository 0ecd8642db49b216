"""Laying the pieces of a puzzle's card in the game, and getting a hint."""

from playwright.sync_api import expect

import tilefit as tf
from browser.pointing import button
from tilefit.grids.sphere import stack
from tilefit.studio.service.link import link_to

# Those of the board's drawing, which has its balls in the order of their cells.
BALLS = """(svg) => [...svg.querySelector(".cells").getAttribute("d").matchAll(/M(\\S+) (\\S+)a/g)]
    .map(([, x, y]) => new DOMPoint(+x + 0.5, +y).matrixTransform(svg.getScreenCTM()))
    .map(({x, y}) => [x, y])"""


def test_a_card_of_the_pyramid_by_touch(visit, audit):
    puzzle = tf.builtin("kanoodle-pyramid")
    *card, last = tf.solve(puzzle).solution.placements
    page = visit("/play", phone=True)
    button(page, "Puzzles").tap()
    button(page, puzzle.title).tap()
    expect(page.locator("#name")).to_have_text(puzzle.title)
    points = page.locator("#target > svg").evaluate(BALLS)
    at = dict(zip(sorted(puzzle.board.cells), points, strict=True))
    base = stack(5, 5, 1)[0]
    assert len({round(at[cell][1]) for cell in base[0]}) == 1  # a row is level, as on a card

    def lay(piece, cells):
        page.locator(f".slot[aria-label={piece}]").tap()
        for cell in cells:
            page.touchscreen.tap(*at[cell])

    lay("F", [base[0][0], base[4][4]])
    expect(page.locator("#message")).to_have_text("F cannot lie there.")
    audit(page)
    page.keyboard.press("Escape")
    for each in card:
        lay(each.piece, each.cells)
    pieces = page.locator("#target .movable")
    expect(pieces).to_have_count(11)
    page.touchscreen.tap(*at[card[0].cells[0]])
    expect(pieces).to_have_count(10)
    page.locator("#undo").tap()
    page.reload()
    expect(pieces).to_have_count(11)
    button(page, "Hint").tap()
    expect(page.locator("#message")).to_contain_text("with help")
    expect(pieces.last.locator(".tile")).to_have_attribute("data-piece", last.piece)


def test_a_solid_by_keyboard(visit):
    puzzle = tf.Puzzle("2x1x2", "trominoes:L+monominoes")
    page = visit(f"/play#{link_to(puzzle)}")
    expect(page.locator(".slot")).to_have_count(2)
    for key in "1", "Space", "ArrowRight", "Space", "PageUp", "Space", "2", "ArrowLeft", "Space":
        page.keyboard.press(key)
    expect(page.locator("#message")).to_contain_text("Solved in")


def test_a_roll_of_the_dice_is_tapped_in(visit):
    page = visit("/play#builtin=genius-square", phone=True)
    expect(page.locator("#message")).to_have_text("Tap the cells that your dice show.")
    box = page.locator("#target .cells").bounding_box()
    for row, column in "C1", "A1", "B2", "C3", "C5", "E4", "F2", "A6":  # the first is corrected
        x, y = int(column) - 0.5, "ABCDEF".index(row) + 0.5
        page.touchscreen.tap(box["x"] + x * box["width"] / 6, box["y"] + y * box["height"] / 6)
    expect(page.locator("#facts")).to_contain_text("637 solutions")


def test_the_caption_tells_turns_of_one_solution_from_other_solutions(visit):
    page = visit("/play#builtin=soma")
    expect(page.locator("#facts")).to_contain_text("240 unique solutions, 11,520 in all")


def test_no_button_takes_a_press_before_the_game_is_dealt(visit):
    page, deals = visit("/fillit"), []
    page.route("**/game/deal*", lambda route: deals.append(route))
    with page.expect_request("**/game/deal*"):
        page.goto("/play#builtin=calendar")
    expect(page.locator(".controls")).to_have_attribute("inert", "")
    deals[0].continue_()
    page.locator("#hint").click()
    expect(page.locator("#target .movable")).to_have_count(1)
    page.unroute("**/game/deal*")
