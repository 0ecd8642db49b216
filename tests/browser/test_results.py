"""Browsing and downloading solutions, and long searches."""

import io
import re
from xml.etree import ElementTree

from conftest import until
from PIL import Image
from playwright.sync_api import expect

import tilefit as tf
from browser.editing import expect_counts, resize
from browser.pointing import button, downloaded, drawn

ENDLESS = "/#board=30x30&pieces=tetrominoes&repeat=1"


def test_solutions_are_browsed_by_key_as_a_sheet_and_as_text(visit):
    page = visit("/#board=15x4&pieces=pentominoes&title=A+strip")
    expect_counts(page, 368, 1472)
    name, data = downloaded(page, "All solutions as text")
    lines = data.decode().splitlines()
    assert (name, len(set(lines))) == ("a-strip-unique.txt", 368)

    def expect_on_board(number):
        expect(page.locator("#pager input")).to_have_value(str(number))
        until(lambda: " ".join(drawn(page, "#board", 15, 4)) == lines[number - 1])

    for key, number in (("ArrowRight", 2), ("PageDown", 12), ("End", 368), ("ArrowLeft", 367)):
        page.keyboard.press(key)
        expect_on_board(number)
    page.get_by_label("Sheet").check()
    expect(page.locator("#sheet .card")).to_have_count(368 % 24)
    button(page, "Previous").click()
    page.get_by_role("button", name=re.compile(r"^340 ")).click()
    expect_on_board(340)
    page.get_by_label("Text", exact=True).check()
    until(lambda: page.locator("#lines").inner_text().splitlines() == lines[300:])

    page.get_by_label("Every one").check()
    expect(page.locator("#pager")).to_contain_text("of 15")
    name, data = downloaded(page, "All solutions as text")
    every = map(tf.to_line, tf.solutions(tf.builtin("15x4"), unique=False))
    assert (name, sorted(data.decode().splitlines())) == ("a-strip-all.txt", sorted(every))


def test_the_solution_on_show_is_exported(visit):
    page = visit("/#board=20x3&pieces=pentominoes")
    expect_counts(page, 2, 8)
    page.keyboard.press("End")
    expect(page.locator("#found-at")).to_contain_text("Solution 2")
    solution = tf.from_line(" ".join(drawn(page, "#board", 20, 3)), tf.builtin("20x3"))
    name, data = downloaded(page, "This one as SVG")
    assert name == "puzzle-2.svg"
    assert ElementTree.canonicalize(data.decode()) == ElementTree.canonicalize(
        solution._repr_svg_()
    )
    picture = Image.open(io.BytesIO(downloaded(page, "as PNG")[1]))
    assert picture.format == "PNG"
    assert picture.width > 5 * picture.height


def test_a_huge_count_is_exact_and_the_last_of_very_many_solutions_is_a_key_away(visit):
    page = visit("/#board=14x14&pieces=dominoes&repeat=1")
    expect(page.locator("#total")).to_have_text("112,202,208,776,036,178,000,000")  # A004003
    expect(page.locator("#kept-note")).to_contain_text("You can browse the first 81,634")
    page.get_by_label("Sheet").check()
    button(page, "Last").click()
    expect(page.locator("#sheet .card").last).to_contain_text("81,634")
    assert page.locator("#sheet .card").count() <= 24


def test_a_long_search_shows_progress_and_stops(visit, studio):
    page = visit(ENDLESS)
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#unique-at-least")).to_be_visible()
    button(page, "Stop").click()
    expect(page.locator("#timing")).to_contain_text("Stopped after")
    expect(page.locator("#unique-at-least")).to_be_visible()
    assert not studio.studio.jobs
    button(page, "Search again").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert studio.studio.jobs
    page.close()
    until(lambda: not studio.studio.jobs)


def test_the_best_packing_so_far_is_on_show(visit):
    page = visit("/#board=21x10&pieces=hexominoes&goal=most")  # too hard to prove best soon
    expect(page.locator("#best")).to_contain_text("The best so far has 204 cells")
    expect(page.locator("#board .tile")).to_have_count(34)
    expect(button(page, "Stop")).to_be_visible()
    expect(button(page, "All solutions as text")).to_be_hidden()


def test_answers_for_an_earlier_puzzle_never_appear(visit, studio):
    page = visit(ENDLESS)
    expect(page.locator("#board .tile").first).to_be_visible()
    held = []
    page.route("**/solutions?*", lambda route: held.append((route, route.fetch())), times=1)
    page.get_by_label("Sheet").check()
    page.get_by_label("Text", exact=True).check()
    page.get_by_label("Board", exact=True).and_(page.get_by_role("radio")).check()
    until(lambda: page.evaluate("1") and held)
    resize(page, 4, 2)
    expect_counts(page, 3, 4)
    route, late = held[0]
    route.fulfill(response=late)
    until(lambda: not studio.studio.jobs)
    expect_counts(page, 3, 4)
    assert page.locator("#board .pieces.found").bounding_box()["width"] < 400
    assert "." not in "".join(drawn(page, "#board", 4, 2))


def test_a_result_that_the_server_has_let_go_is_found_again(visit, studio):
    page = visit("/#board=15x4&pieces=pentominoes", refusals=[404])
    expect_counts(page, 368, 1472)
    studio.studio.searches._by_id.clear()
    with page.expect_request("**/searches?*"):
        page.keyboard.press("End")
    expect_counts(page, 368, 1472)
    expect(page.locator("#board .tile")).to_have_count(12)
