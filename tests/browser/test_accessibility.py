"""Every page and dialog under axe-core: light on a desktop, and dark on a phone."""

import pytest
from playwright.sync_api import expect

from browser.pointing import button

pytestmark = pytest.mark.parametrize(
    "device", [{"color_scheme": "light"}, {"color_scheme": "dark", "phone": True}], ids=str
)


def audit_dialogs(page, audit, openers):
    for name, contents in openers.items():
        button(page, name).click()
        expect(page.locator(f"dialog[open] {contents}").first).to_be_visible()
        audit(page)
        page.keyboard.press("Escape")


def test_the_studio(visit, audit, device):
    page = visit("/#board=20x3&pieces=pentominoes", **device)
    expect(page.locator("#board .tile")).to_have_count(12)
    page.get_by_label("Place pieces").check()
    audit(page)
    for view, contents in (("Sheet", ".card"), ("Text", "#lines")):
        page.get_by_label(view, exact=True).check()
        expect(page.locator(contents).first).to_be_visible()
        audit(page)
    button(page, "Save").click()
    page.locator("#save-name").fill("One")
    audit(page)
    page.keyboard.press("Enter")
    dialogs = {
        "Gallery": "#gallery .card",
        "Open": "li",
        "Draw a piece": "svg",
        "Mix sets": "input",
    }
    audit_dialogs(page, audit, dialogs)
    page.goto("/#board=9x7&pieces=pentominoes")
    expect(page.locator("#why-not")).to_be_visible()
    audit(page)
    page.goto("/#board=30x30&pieces=tetrominoes&repeat=1")
    expect(button(page, "Stop")).to_be_visible()
    audit(page)


def test_the_game(visit, audit, device):
    page = visit("/play#builtin=calendar", **device)
    button(page, "Hint").click()
    expect(page.locator("#target .movable")).to_have_count(1)
    audit(page)
    audit_dialogs(page, audit, {"Settings": "input", "How to play": "table", "Puzzles": ".card"})
    button(page, "Give up").click()
    expect(button(page, "Play again")).to_be_visible()
    audit(page)


@pytest.mark.parametrize(("path", "contents"), [("/fillit", "#square"), ("/groups", ".card")])
def test_the_other_pages(visit, audit, device, path, contents):
    page = visit(path, **device)
    expect(page.locator(f"{contents} svg").first).to_be_visible()
    audit(page)


def test_light_or_dark_follows_the_system_until_it_is_chosen(visit, device):
    page = visit("/fillit", **device)

    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0]) < 128

    assert is_dark() == (device["color_scheme"] == "dark")
    button(page, "Light or dark").click()
    page.goto("/play")
    assert is_dark() == (device["color_scheme"] == "light")
