"""Patterns, labels and the other rules, as pictures show them."""

from io import BytesIO
from xml.etree import ElementTree

import click
from PIL import Image, ImageColor

import tilefit as tf
from tilefit.draw.colours import INK, LETTER_COLOURS, PAPER, WHITE
from tilefit.draw.drawing import Words
from tilefit.draw.image.png import png
from tilefit.draw.paint.painter import painted
from tilefit.draw.terminal.coloured import coloured

BOARD = tf.Board(4, 2, pattern="WK.R/....", labels=["<a> - - -", "- - 月 b"])
PIECES = [tf.Piece("A", pattern="KW", value=12), tf.Piece("B", "#", within=[(1, 0)])]
PUZZLE = tf.Puzzle(
    BOARD, PIECES, "most-value", required=[(0, 2)], open=[tf.OpenGroup("day", ["月", "b"])]
)
BEGUN = tf.Arrangement(PUZZLE, [tf.Placement("A", [(0, 0), (0, 1)])])


def colour_at(value, row, column):
    image = Image.open(BytesIO(png(value, cell_pixels=40)))
    return "#" + bytes(image.getpixel((6 + int(40 * column), 6 + int(40 * row)))[:3]).hex()


def words_in(value):
    return sorted(ElementTree.fromstring(value._repr_svg_()).itertext())


def test_a_piece_shows_its_pattern_as_it_lies():
    assert [colour_at(PIECES[0], 0.5, x) for x in (0.5, 1.5)] == [INK, WHITE]
    assert [colour_at(BEGUN, 0.5, x) for x in (0.5, 1.5)] == [WHITE, INK]


def test_cells_show_their_rules_until_they_are_covered():
    assert words_in(PUZZLE) == ["<a>", "R", "a", "b", "月"]
    assert words_in(BEGUN) == ["12", "A", "R", "a", "b", "月"]
    assert colour_at(PUZZLE, 0.5, 2.5) == INK  # required
    black, red, plain, *group = (
        ImageColor.getrgb(colour_at(PUZZLE, row + 0.15, column + 0.15))
        for row, column in [(0, 1), (0, 3), (1, 1), (1, 2), (1, 3)]
    )
    assert max(black) < 180 < red[0] > red[1] + 40
    assert group[0] == group[1] != plain == ImageColor.getrgb(PAPER)


def test_a_terminal_shows_them_in_columns():
    assert click.unstyle(coloured(PUZZLE)).split("\n") == ["<a>K  !  R  ", ".  .  月 b  "]
    assert click.unstyle(coloured(BEGUN)).startswith("AwAk! R ")
    assert "48;2;{};{};{}".format(*ImageColor.getrgb(LETTER_COLOURS["K"])) in coloured(BEGUN)


def test_show_and_sheet_say_the_rules(quick_cli, tmp_path):
    tf.save(PUZZLE, tmp_path / "a.toml")
    assert quick_cli("show", "a.toml").stdout.split("\n\n")[-1].splitlines() == [
        "pattern    WK.R",
        "           ....",
        "labels     <a> -   -   -",
        "           -   -   月  b",
        "A has the pattern KW; it is worth 12.",
        "B is worth 1.",
        "Cover (0, 2).",
        "A disc on a piece must lie on a square of its own colour or letter, or a plain one.",
        "Piece B must lie within (1, 0).",
        "Leave exactly 1 cell uncovered in the group 'day': 月 and b.",
    ]
    page = quick_cli("sheet", "inventory").stdout + quick_cli("sheet", "chequers").stdout
    assert "the greatest sum of the numbers on them" in page
    assert "A disc on a piece must lie on a square of its own colour" in page


def test_a_day_of_the_calendar_is_plain_in_letters_and_labelled_in_pictures(quick_cli):
    solution = tf.solve(tf.builtin("calendar:12-25")).solution
    assert set(str(solution)) == set("RLNPUVYZ#\n")
    assert words_in(solution) == sorted(["Dec", "25", *"RLNPUVYZ"])
    assert "Dec" in coloured(solution)
    assert "Dec" not in quick_cli("show", "calendar:12-25").stdout
    unlabelled = tf.Board.from_text(solution.puzzle.board.to_text())
    assert words_in(unlabelled) == []


def test_a_long_name_lies_along_the_longest_row_of_its_piece():
    def name_on(shape):
        marks = painted(tf.Piece("Light-blue", shape)).marks
        return next(each for each in marks if isinstance(each, Words))

    cramped, roomy = name_on("#/#/#"), name_on("#.#.#/####./#....")
    assert roomy.size > 3 * cramped.size
    assert roomy.centre == (2, 1.5)


def test_totals_stand_beside_their_lines_and_on_their_outlines():
    puzzle = tf.Puzzle("3x2", "dominoes", "fit", total=[tf.Total([(0, 0), (1, 1)], 1)])
    drawing = painted(puzzle.with_totals(rows=[None, 2], columns=[0, None, None]))
    numbers = {mark.text: mark.centre for mark in drawing.marks if isinstance(mark, Words)}
    assert numbers == {"2": (3.5, 1.5), "0": (0.5, 2.5), "1": (0.2, 0.2)}
    assert (drawing.width, drawing.height) == (4, 3)
