"""What must be in view is in view, up to date, and under nothing else."""

import re
from functools import partial

import pytest
from conftest import until
from playwright.sync_api import expect

import tilefit as tf
from browser.editing import draw_piece, expect_counts, stroke
from browser.playing import CORNER_CUT_OFF, ZTTSL, Player, enter
from browser.pointing import button, downloaded, hand_over
from tilefit.model.builtin import BUILTINS

PHONES = pytest.mark.parametrize("width", [320, 390])

# Whatever has text or a ground of its own, and lies over one of the elements without being in it.
COVERING = """(elements) => [...document.querySelectorAll("p, .notice, button")].filter((other) => {
    const a = other.getBoundingClientRect();
    return a.height > 1 && elements.some((element) => {
        const b = element.getBoundingClientRect();
        const meets = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        return meets && !element.contains(other);
    });
}).map((other) => other.textContent)"""


def on_phone(visit, path, width, **options):
    return visit(path, phone=True, viewport={"width": width, "height": 640}, **options)


@PHONES
def test_neither_a_reason_nor_a_notice_covers_the_board(visit, width):
    page = on_phone(visit, "/#board=21x3&pieces=pentominoes", width, refusals=[400])
    expect(page.locator("#reason")).to_be_in_viewport()
    assert page.locator("#board").evaluate_all(COVERING) == []
    page.goto("/#board=9x21&pieces=pentominoes")
    expect(page.locator("#area")).to_contain_text("189")
    hand_over(page, "drop", "board = 3")
    expect(page.locator(".notice")).to_be_visible()
    assert page.locator("#board").evaluate_all(COVERING) == []


@PHONES
def test_the_calendar_is_the_first_puzzle_and_says_how_it_is_played(visit, width):
    page = on_phone(visit, "/play", width)
    expect(page.locator(".slot")).to_have_count(5)
    button(page, "Puzzles").tap()
    calendar = page.get_by_role("button", name="The calendar puzzle")
    expect(calendar).to_be_in_viewport(ratio=1)
    calendar.tap()
    expect(page.locator("#message")).to_contain_text(re.compile(r"all but \w+ \d+\. .*press Flip"))
    assert page.url.endswith("#builtin=calendar&v=1")
    page.locator(".slot[aria-label=L]").tap()
    expect(page.locator(".last .tile")).to_have_attribute("data-piece", "L")
    expect(button(page, "Flip L")).to_be_in_viewport()


def test_the_calendar_keeps_its_labels_and_its_frame(visit):
    page = visit("/#board=2x1&pieces=dominoes")
    button(page, "Gallery").click()
    page.get_by_label("Date").fill("2028-02-29")
    page.get_by_role("button", name="29 February").click()
    expect(page.locator("#board .covered text")).to_have_count(41)
    picture = downloaded(page, "This one as SVG")[1].decode()
    assert re.findall(r">(\w\w+)</text>", picture) == ["Feb", "29"]
    page.get_by_label("Holes", exact=True).check()
    expect(page.locator("#board .found .letters text")).to_have_count(8)
    page.get_by_label("Place pieces").check()
    expect(page.locator("#board .found .letters text")).to_have_count(0)
    button(page, "Clear").click()
    expect(page.locator("#area")).to_contain_text("board has 43 cells")
    page.get_by_label("Holes", exact=True).check()
    for cell in ((0, 0), (2, 4)):
        stroke(page, cell)
    expect(page.locator("#board .today")).to_have_text(["Jan", "5"])


def test_today_moves_on_in_tabs_that_are_left_open(visit, monkeypatch):
    def wake_on(day):
        monkeypatch.setitem(BUILTINS, "calendar", partial(tf.builtin, f"calendar:3-{day}"))
        studio.clock.set_fixed_time(f"2031-03-0{day}T12:00")
        button(studio, "Gallery").click()
        expect(studio.locator("#calendar")).to_contain_text(f"{day} March")
        studio.keyboard.press("Escape")

    studio = visit("/#board=2x1&pieces=dominoes")
    wake_on(1)
    game = studio.context.new_page()
    game.goto("/play#builtin=calendar")
    expect(game.locator("#name")).to_contain_text("1 March")
    wake_on(2)
    expect(game.locator("#name")).to_contain_text("2 March")
    button(game, "Hint").click()
    expect(game.locator("#target .movable")).to_have_count(1)
    wake_on(3)
    expect(game.locator("#notices")).to_contain_text("A new day")
    expect(game.locator("#target .movable")).to_have_count(1)


def test_a_new_piece_and_a_new_page_come_into_view(visit):
    page = visit("/#board=6x2&pieces=hexominoes")
    draw_piece(page, "new", (2, 2))
    expect(button(page, "Use new")).to_be_in_viewport()
    page.goto("/#board=6x6&pieces=dominoes&repeat=1")
    expect_counts(page, 930, 6728)
    for view, scroller in (("Sheet", "#sheet-view"), ("Text", "#lines")):
        page.get_by_label(view, exact=True).check()
        until(partial(page.locator(scroller).evaluate, "(e) => (e.scrollTop = 40, e.scrollTop)"))
        button(page, "Next").click()
        expect(page.locator(scroller)).to_have_js_property("scrollTop", 0)


def test_fillit_goes_to_its_fault_and_both_pages_remember(visit):
    page = visit("/fillit#text=")
    text = "##..\n##..\n....\n....\n\n" * 20 + "##..\n#x..\n....\n....\n"
    hand_over(page, "drop", text)
    expect(page.locator("#line-numbers mark")).to_have_text("102")
    expect(page.locator("#line-numbers mark")).to_be_in_viewport()
    button(page, "Go to line 102").click()
    selected = "(box) => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert page.locator("#text").evaluate(selected) == "#x.."

    page.get_by_role("link", name="Groups").click()
    button(page, "L").click()
    page.get_by_label("Only outlines").check()
    button(page, "Next").click()
    before = page.locator("main").inner_text()
    page.get_by_role("link", name="Fillit").click()
    expect(page.locator("#text")).to_have_value(text)
    page.get_by_role("link", name="Groups").click()
    expect(page.locator("#pager input")).to_have_value("2")
    assert page.locator("main").inner_text() == before


def test_the_game_shows_its_keys_keeps_a_hints_mark_and_obeys_its_settings(visit):
    page = visit("/play#puzzle=ZTTSL")
    player = Player(page, ZTTSL)
    expect(page.locator(".slot kbd:visible")).to_have_text(list("12345"))
    expect(page.get_by_placeholder("22, or letters: ZTTSL")).to_be_empty()
    player.place(CORNER_CUT_OFF)
    button(page, "Hint").click()
    expect(page.locator("#target .wrong")).to_have_count(1)
    player.turn(player.in_tray(player.slot_of("L")))
    expect(page.locator("#message")).to_have_text("The marked S has to come off.")
    expect(page.locator("#target .wrong")).to_have_count(1)

    button(page, "How to play").click()
    button(page, "Close").click()
    page.keyboard.press("Enter")
    expect(page.locator("#target .movable")).to_have_count(0)

    enter(page, "IIIIOOOOO")
    expect(page.locator("#facts")).to_contain_text(re.compile("^6.6"))
    button(page, "Settings").click()
    page.locator("[value='9x4']").check()
    expect(page.locator("#facts")).to_contain_text(re.compile("^9.4"))
