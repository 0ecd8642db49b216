"""Paragraphs and rows of pictures, set one below another, on as many pages as they need."""

from collections.abc import Callable, Iterable, Sequence

from tilefit.draw.drawing import MARGIN, Drawing, size_of
from tilefit.draw.paper.pdf import LEADING, Pages, fitted, wrapped
from tilefit.draw.paper.sizes import BOTTOM, TOP, WIDTH, Paper

TEXT, TITLE = 3.7, 6.0  # mm


class Flow:
    """`top` is where the next thing goes. `on_turn` is called at the end of each page."""

    def __init__(self, paper: Paper, title: str, on_turn: Callable[[Pages], None]) -> None:
        self.pages, self._on_turn = Pages(paper, title), on_turn
        self.left, self.top = (self.pages.width - WIDTH) / 2, TOP
        self.page_room = self.pages.height - TOP - BOTTOM

    def turn(self) -> None:
        self._on_turn(self.pages)
        self.pages.turn()
        self.top = TOP

    def finished(self) -> bytes:
        self._on_turn(self.pages)
        return self.pages.finished()

    def make_room(self, height: float) -> None:
        if self.top > TOP and self.top + height > TOP + self.page_room + 0.01:
            self.turn()

    def heading(self, text: str, size: float = TITLE) -> None:
        self._lines(fitted(text, WIDTH, size, bold=True, lines=2), size, 0, bold=True)
        self.top += 1.5

    def paragraph(self, text: str, bullet: bool = False) -> None:
        indent = 5 if bullet else 0
        if bullet:
            self.make_room(LEADING * TEXT)
            self.pages.write("\N{BULLET}", self.left + 1, self.top, TEXT)
        self._lines(wrapped(text, WIDTH - indent, TEXT), TEXT, indent, bold=False)
        self.top += 1 if bullet else 3

    def row(self, drawings: Sequence[Drawing], cell: float, gap: float) -> None:
        """Centred both ways."""
        sizes = [size_of(each, cell) for each in drawings]
        height = max(down for _, down in sizes)
        self.make_room(height)
        left = self.left + (WIDTH + gap - sum(across + gap for across, _ in sizes)) / 2
        for drawing, (across, down) in zip(drawings, sizes, strict=True):
            top = self.top + (height - down) / 2
            self.pages.draw(drawing, left + MARGIN * cell, top + MARGIN * cell, cell)
            left += across + gap
        self.top += height + gap

    def _lines(self, lines: Iterable[str], size: float, indent: float, bold: bool) -> None:
        for line in lines:
            self.make_room(LEADING * size)
            self.pages.write(line, self.left + indent, self.top, size, bold=bold)
            self.top += LEADING * size
