"""The main flows in Firefox: by mouse on a desktop, by touch on two phones, and in two windows."""

import pytest
from conftest import until

import tilefit as tf
from browser.firefox import Window
from browser.playing import ZTTSL
from browser.pointing import COVERED, TO_SCREEN
from tilefit.studio.service.handlers.saved_puzzles import open_one

DESKTOP = {"size": (1280, 800), "device": "mouse"}
PHONES = [{"size": size, "device": "touch"} for size in ((320, 640), (390, 760))]


@pytest.fixture
def open_window(firefox, second_studio):
    """Firefox may send a closed window's last move late, so its server ends with the test."""
    user = firefox.send("browser.createUserContext")["userContext"]
    firefox.errors.clear()
    yield lambda path, **screen: Window(firefox, user, second_studio.url + path, **screen)
    firefox.send("browser.removeUserContext", userContext=user)
    assert firefox.errors == []


def centre_of(window, surface, cell):
    return window.evaluate(f"([svg], cell) => ({TO_SCREEN})(svg, cell)", f"{surface} > svg", cell)


def expect_no_sideways_scroll(window):
    assert window.evaluate("([page]) => page.scrollWidth <= innerWidth", "html")


@pytest.mark.parametrize("screen", [DESKTOP, PHONES[1]], ids=str)
def test_a_puzzle_is_designed_browsed_saved_and_downloaded(open_window, firefox, studio, screen):
    window = open_window("/#board=21x3&pieces=pentominoes", **screen)
    window.expect_text("#verdict", "No solution")
    for row in range(3):
        window.drag(centre_of(window, "#board", (row, 20)))
    window.expect_text("#outcome", "2 unique solutions, 8 in all")
    window.click("[aria-label=Last]")
    window.expect_text("#found-at", "Solution 2")
    expect_no_sideways_scroll(window)

    window.click("#draw-piece")
    window.drag(*(centre_of(window, "#piece-grid", cell) for cell in ((1, 1), (1, 3))))
    window.click("#piece-dialog .primary")
    window.click("[aria-label='Use A']")
    window.expect_text("#piece-count", "12 of 13")
    name = screen["device"]
    window.click("#save")
    window.type(*name)
    window.type("Enter")
    window.expect_text("#notices", "Saved as")
    assert open_one(name, studio.service.store)["pieces"][-1]["shape"] == "###"

    window.expect_text("#outcome", "2 unique solutions")
    window.click("#download-lines")
    file = firefox.downloads / f"{name}-unique.txt"
    until(lambda: file.exists() and len(file.read_text().splitlines()) == 2)


def place(window, placement, by_touch):
    slot = f".slot:not(.empty):has([data-piece={placement.piece}])"

    def shape():
        cells = [(row, column) for row in range(4) for column in range(4)]
        names = window.evaluate(f"([slot], cells) => ({COVERED})(slot, cells)", slot, cells)
        return tf.Shape(cell for cell, name in zip(cells, names, strict=True) if name != ".")

    for _ in range([shape().oriented(n) for n in range(4)].index(tf.Shape(placement.cells))):
        window.drag(centre_of(window, slot, shape().cells[0]), button=0 if by_touch else 2)
    start = centre_of(window, slot, shape().cells[0])
    window.drag(start, centre_of(window, "#target", placement.cells[0]))


@pytest.mark.parametrize("screen", [DESKTOP, PHONES[0]], ids=str)
def test_a_game_is_begun_in_one_window_and_won_in_another(open_window, screen):
    *early, last = tf.solve(ZTTSL).solution.placements
    first = open_window("/play#puzzle=ZTTSL", **screen)
    first.expect_count(".slot", 5)
    expect_no_sideways_scroll(first)
    for placement in early:
        place(first, placement, screen is not DESKTOP)
    first.expect_count("#target .movable", 4)
    first.click("#undo")
    first.expect_count("#target .movable", 3)
    first.click("#redo")

    second = open_window("/play", **screen)
    second.expect_count("#target .movable", 4)
    place(second, last, screen is not DESKTOP)
    for window in (second, first):
        window.expect_text("#message", "Solved in")
        window.expect_text("#record", "Best 0:")


def test_arrow_keys_only_look_through_the_list_of_grids(open_window):
    down, enter = "\ue015", "\ue007"
    window = open_window("/#board=3x2&pieces=dominoes&repeat=1", **DESKTOP)
    window.expect_text("#outcome", "2 unique solutions, 3 in all")
    window.evaluate("([list]) => list.focus() ?? 1", "#grid")
    window.type(down, down)
    window.expect_text("#notices", "Press Enter")
    assert "3x2" in window.evaluate("() => location.hash", "html")
    window.type(enter)
    window.expect_text("#notices", "a new puzzle of triangles")
