"""Finding things on a page as a user sees them."""

from pathlib import Path

TO_SCREEN = """(svg, [row, column]) => {
    const point = new DOMPoint(column + 0.5, row + 0.5).matrixTransform(svg.getScreenCTM());
    return [point.x, point.y];
}"""
COVERED = """(root, cells) => cells.map(([row, column]) => {
    const point = new DOMPoint(column + 0.5, row + 0.5);
    const tiles = [...root.querySelectorAll(".pieces:not(.ghost) .tile")];
    return tiles.find((tile) => tile.isPointInFill(point))?.dataset.piece ?? ".";
})"""


def centre_of(page, surface, cell):
    """Where a cell of a picture is on the screen."""
    return page.locator(f"{surface} > svg").evaluate(TO_SCREEN, list(cell))


def drawn(page, surface, width, height):
    """The names of the pieces that are painted on each cell, as rows."""
    cells = [[row, column] for row in range(height) for column in range(width)]
    names = page.locator(surface).evaluate(COVERED, cells)
    return ["".join(names[row * width : (row + 1) * width]) for row in range(height)]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def downloaded(page, name):
    with page.expect_download() as caught:
        button(page, name).click()
    return caught.value.suggested_filename, Path(caught.value.path()).read_bytes()


def hand_over(page, kind, text, name="file.txt"):
    """Pastes text, or drops a file."""
    page.evaluate(
        """([kind, text, name]) => {
            const data = new DataTransfer();
            if (kind === "drop") data.items.add(new File([text], name));
            else data.setData("text/plain", text);
            const init = {bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data};
            const Kind = kind === "drop" ? DragEvent : ClipboardEvent;
            document.body.dispatchEvent(new Kind(kind, init));
        }""",
        [kind, text, name],
    )
