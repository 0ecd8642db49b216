"""A player who sees only what is drawn, with a mouse or a finger."""

from playwright.sync_api import expect

import tilefit as tf
from browser.pointing import centre_of, drawn
from tilefit.game.catalogue import tetrofit_puzzle

ZTTSL = tetrofit_puzzle("5x4", "ZTTSL")
CORNER_CUT_OFF = tf.Placement("S", [(0, 1), (0, 2), (1, 0), (1, 1)])


def enter(page, text):
    page.locator("#entry").fill(text)
    page.keyboard.press("Enter")


class Player:
    def __init__(self, page, puzzle):
        self.page, self.puzzle = page, puzzle
        expect(page.locator(".slot").first).to_be_visible()

    def target(self):
        return drawn(self.page, "#target", self.puzzle.board.width, self.puzzle.board.height)

    def slot_of(self, name):
        slot = self.page.locator(f".slot:not(.empty):has([data-piece={name}])").first
        return f"[data-slot='{slot.get_attribute('data-slot')}']"

    def shape_in(self, slot):
        rows = drawn(self.page, slot, 5, 5)
        return tf.Shape((r, c) for r, row in enumerate(rows) for c, m in enumerate(row) if m != ".")

    def on_target(self, cell):
        return centre_of(self.page, "#target", cell)

    def in_tray(self, slot):
        """The first cell of the piece there."""
        return centre_of(self.page, slot, self.shape_in(slot).cells[0])

    def turn(self, point):
        self.page.mouse.click(*point, button="right")

    def flip(self, slot):
        self.page.keyboard.down("Shift")
        self.page.mouse.click(*self.in_tray(slot))
        self.page.keyboard.up("Shift")

    def hold(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)

    def let_go(self):
        self.page.mouse.up()

    def drag(self, start, end):
        self.hold(start, end)
        self.let_go()

    def place(self, placement):
        slot, wanted = self.slot_of(placement.piece), tf.Shape(placement.cells)
        if wanted not in self.shape_in(slot).orientations("rotate"):
            self.flip(slot)
        for _ in range([self.shape_in(slot).oriented(n) for n in range(4)].index(wanted)):
            self.turn(self.in_tray(slot))
        self.drag(self.in_tray(slot), self.on_target(placement.cells[0]))

    def win(self):
        for placement in tf.solve(self.puzzle).solution.placements:
            self.place(placement)
        self.expect_won()

    def expect_won(self):
        expect(self.page.locator("#message")).to_contain_text("Solved in")
        expect(self.page.locator("#clock")).to_have_class("won")
        assert "." not in "".join(self.target()) or self.puzzle.board.holes


class TouchPlayer(Player):
    def __init__(self, page, puzzle):
        super().__init__(page, puzzle)
        self._screen = page.context.new_cdp_session(page)

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def turn(self, point):
        self.page.touchscreen.tap(*point)

    def flip(self, slot):
        self.turn(self.in_tray(slot))  # the button acts on the piece that was touched last
        self.page.get_by_role("button", name="Flip").tap()

    def hold(self, start, end):
        self.touch("touchStart", start)
        self.touch("touchMove", [(a + b) / 2 for a, b in zip(start, end, strict=True)])
        self.touch("touchMove", end)

    def let_go(self):
        self.touch("touchEnd")


class PenPlayer(Player):
    def __init__(self, page, puzzle):
        super().__init__(page, puzzle)
        self._tablet = page.context.new_cdp_session(page)

    def _pen(self, kind, point):
        self._at = x, y = point
        down = {"button": "left", "buttons": int(kind != "mouseReleased"), "clickCount": 1}
        event = {"type": kind, "x": x, "y": y, "pointerType": "pen", **down}
        self._tablet.send("Input.dispatchMouseEvent", event)

    def turn(self, point):
        self._pen("mousePressed", point)
        self.let_go()

    def hold(self, start, end):
        self._pen("mousePressed", start)
        self._pen("mouseMoved", end)

    def let_go(self):
        self._pen("mouseReleased", self._at)
