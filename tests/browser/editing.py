"""Steps that the studio's tests share."""

import re

from conftest import until
from playwright.sync_api import expect

import tilefit as tf
from browser.pointing import button, centre_of
from tilefit.studio.service.link import link_to


def expect_counts(page, unique, total):
    expect(page.locator("#results")).to_have_attribute("data-state", "done")
    expect(page.locator("#outcome")).to_have_text(
        re.compile(f"^{unique:,} unique solutions?, {total:,} in all")
    )
    expect(page.locator("#unique")).to_have_text(f"{unique:,}")
    expect(page.locator("#total")).to_have_text(f"{total:,}")
    expect(page.locator("#unique-at-least")).to_be_hidden()


def expect_puzzle(page, puzzle):
    """The address describes it, and the counts are its own."""
    until(lambda: page.evaluate("location.hash") == f"#{link_to(puzzle)}")
    counts = tf.count(puzzle)
    expect_counts(page, counts.unique, counts.total)


def go_to(page, number):
    page.locator("#pager input").fill(str(number))
    page.keyboard.press("Enter")


def resize(page, width, height):
    for name, side in (("Width", width), ("Height", height)):
        page.get_by_label(name).fill(str(side))
        page.keyboard.press("Enter")


def stroke(page, *cells, surface="#board"):
    page.mouse.move(*centre_of(page, surface, cells[0]))
    page.mouse.down()
    for cell in cells[1:]:
        page.mouse.move(*centre_of(page, surface, cell))
    page.mouse.up()


def draw_piece(page, name, *cells):
    button(page, "Draw a piece").click()
    stroke(page, *cells, surface="#piece-grid")
    page.locator("#piece-name").fill(name)
    button(page, "Done").click()
    expect(page.locator("#piece-dialog")).to_be_hidden()


def save_as(page, name):
    button(page, "Save").click()
    page.locator("#save-name").fill(name)
    page.keyboard.press("Enter")


def add_rule(page, name):
    button(page, "Add a rule").click()
    page.locator("#rule-offers").get_by_text(name, exact=True).click()
