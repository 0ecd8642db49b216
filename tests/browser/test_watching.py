"""The Watch view, and Share."""

import pytest
from conftest import until
from playwright.sync_api import expect

import tilefit as tf
from browser.editing import expect_counts, resize
from browser.firefox import Window
from browser.pointing import button, drawn
from tilefit.studio.service.link import link_to

READY = "Press Play, or Step for one move at a time."


def watching(visit, link, order="First empty cell", **device):
    page = visit(link, **device)
    expect(page.locator("#results")).to_have_attribute("data-state", "done")
    page.get_by_label("Watch", exact=True).check()
    page.get_by_role("radio", name=order).check()
    expect(page.locator(".watch-words")).to_have_text([READY] * (2 if order == "Compare" else 1))
    return page


def play_fast(page):
    page.get_by_label("Speed").fill("8")
    button(page, "Play").click()


def test_stepping_by_keyboard_shows_a_try_a_dead_end_and_a_retreat(visit):
    page = visit("/#board=.../B.B&piece=D:oo:0:2")  # it has no solution
    expect(page.locator("#why-not")).to_be_visible()
    page.get_by_label("Survey", exact=True).focus()
    page.keyboard.press("ArrowRight")
    words = page.locator(".watch-words")
    expect(words).to_have_text(READY)
    expect(page.locator("#board-view")).to_be_hidden()
    for key in ["Shift+Tab"] * 3 + ["Enter"]:
        page.keyboard.press(key)
    expect(words).to_have_text("The first empty cell has 1 option. Option 1: put D here.")
    assert drawn(page, ".watch-panel > svg", 3, 2) == ["DD.", "..."]
    page.keyboard.press("Space")
    expect(words).to_have_text("Dead end: no piece that is left can cover the crossed cell.")
    expect(words).to_have_attribute("aria-live", "polite")
    is_crossed = "(path) => path.isPointInFill(new DOMPoint(1.5, 1.5))"
    assert page.locator(".watch-dead").evaluate(is_crossed)
    page.keyboard.press("Enter")
    expect(words).to_have_text("Take D back.")
    assert drawn(page, ".watch-panel > svg", 3, 2) == ["...", "..."]
    page.keyboard.press("Enter")
    expect(words).to_have_text("Every option has been tried, so there is no solution.")
    expect(page.locator(".watch-counts")).to_have_text("1 try 1 dead end 0 solutions")
    expect(button(page, "Step")).to_be_disabled()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(words).to_have_text(READY)


@pytest.mark.parametrize("device", [{}, {"color_scheme": "dark", "phone": True}], ids=str)
def test_two_searches_each_wait_at_a_solution_and_then_find_them_all(visit, audit, device):
    page = watching(visit, "/#board=5x3&pieces=pentominoes", "Compare", **device)
    audit(page)
    for _ in range(2):
        button(page, "Step").click()
    expect(page.locator("[data-state='dead end']").first).to_be_visible()
    audit(page)
    play_fast(page)
    expect(page.locator(".watch-words")).to_have_text(["A solution!"] * 2)
    expect(page.locator(".watch-first")).to_contain_text(["came with try"] * 2)
    expect(page.locator(".watch-tray .used")).to_have_count(6)
    audit(page)
    page.get_by_label("Pause at each solution").uncheck()
    button(page, "Play").click()
    expect(page.locator(".watch-words")).to_contain_text(["no other solution"] * 2)
    expect(page.locator(".watch-counts")).to_contain_text(["28 solutions"] * 2)


def test_pausing_or_leaving_stops_it_and_an_edit_starts_it_again(visit):
    page = watching(visit, "/#board=10x6&pieces=pentominoes")
    page.get_by_label("Pause at each solution").uncheck()
    tries = page.locator(".watch-counts b").first
    two_frames = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    for stop in (button(page, "Pause"), page.get_by_label("Sheet", exact=True)):
        before = tries.text_content()
        play_fast(page)
        expect(tries).not_to_have_text(before)
        stop.click()
        page.get_by_label("Watch", exact=True).check()
        expect(button(page, "Play")).to_be_visible()
        stopped_at = tries.text_content()
        page.evaluate(two_frames)
        assert tries.text_content() == stopped_at != "0"
    resize(page, 9, 7)
    expect(page.locator(".watch-words")).to_contain_text("There is no search to watch")
    resize(page, 12, 5)
    expect(page.locator(".watch-words")).to_have_text(READY)
    expect(tries).to_have_text("0")


def test_a_solid_is_watched_by_its_layers(visit):
    page = watching(visit, "/#" + link_to(tf.builtin("soma")), "Fewest options")
    play_fast(page)
    expect(page.locator(".watch-words")).to_have_text("A solution!")
    expect(page.locator(".watch-panel .tried .tile")).to_have_count(7)


def test_it_plays_in_firefox(firefox, second_studio):
    user = firefox.send("browser.createUserContext")["userContext"]
    firefox.errors.clear()
    link = "/#board=2x2&pieces=dominoes&repeat=1"
    window = Window(firefox, user, second_studio.url + link, (1280, 800), "mouse")
    window.expect_text("#outcome", "2 in all")
    window.click("[value=watch]")
    window.expect_text(".watch-words", READY)
    window.click("#watch-play")
    window.expect_text(".watch-first", "The first solution came with try 2.")
    firefox.send("browser.removeUserContext", userContext=user)
    assert firefox.errors == []


def test_share_copies_the_link_or_says_that_it_cannot(visit):
    page = visit("/#board=4x3&pieces=dominoes&repeat=1")
    expect_counts(page, 5, 11)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    resize(page, 5, 2)
    button(page, "Share").click()
    expect(page.locator("#notices")).to_contain_text("Link copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    page.context.clear_permissions()
    assert "#board=5x2&" in copied
    until(lambda: page.evaluate("location.href") == copied)
    page.evaluate("void (navigator.clipboard.writeText = () => Promise.reject(new Error()))")
    button(page, "Share").click()
    expect(page.locator("#notices")).to_contain_text("Copy it from the address bar.")
