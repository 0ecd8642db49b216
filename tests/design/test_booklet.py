"""The PDFs, as a reader's program sees them."""

import re
from dataclasses import replace

import pypdfium2
import pytest

import tilefit as tf

MM = 72 / 25.4
SMALL = tf.Puzzle("6x5", "pentominoes:FILNPTUVY", title="Six by five")


def pages_of(path):
    """The words of each page, once it is sure that nothing reaches into the margins."""
    texts = []
    for page in pypdfium2.PdfDocument(path):
        picture = page.render(scale=1 / MM, grayscale=True).to_pil().point(lambda grey: grey < 250)
        left, top, right, bottom = picture.getbbox()
        assert min(left, top, picture.width - right, picture.height - bottom) >= 8
        texts.append(" ".join(page.get_textpage().get_text_range().split()))
    return texts


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_a_booklet_has_a_cover_rules_levels_and_answers(tmp_path, paper, size):
    made, path = tf.challenges(SMALL, 30), tmp_path / "book.pdf"
    tf.booklet(made, path, paper=paper)
    assert pypdfium2.PdfDocument(path)[0].get_size() == pytest.approx([x * MM for x in size])
    cover, rules, *others = pages_of(path)
    assert cover.startswith("Six by five 30 challenges, from Starter to Expert")
    assert "Pieces may be turned and flipped over" in rules
    assert "Some pieces may be left over" in rules
    questions, answers = " ".join(others).split("Answers")
    assert re.findall("Starter|Easy|Medium|Hard|Expert", questions) == [
        *dict.fromkeys(each.level_name for each in made)
    ]
    numbers = re.findall(r"(\d+) [A-Z ]*?([\d,]+) points", questions)
    assert numbers == [(str(n), f"{each.difficulty:,}") for n, each in enumerate(made, 1)]
    letters = re.sub("[^A-Z]", "", answers.replace("Six", ""))
    assert sorted(letters) == sorted(p.piece for each in made for p in each.solution.placements)
    first = path.read_bytes()
    tf.booklet(made, path, paper=paper)
    assert path.read_bytes() == first


def test_the_rules_hold_for_every_choice_of_open_cells(tmp_path):
    board, group = tf.Board(4, 1, labels="a b c d"), tf.OpenGroup("end", ["a", "b", "d"])
    puzzle = tf.Puzzle(board, [tf.Piece("D", "##"), tf.Piece("M", "#")], "fit", open=[group])
    made = tf.challenges(puzzle, 5, vary_open=True)
    assert len({each.open for each in made}) > 1
    tf.booklet(made, tmp_path / "book.pdf")
    assert (
        "exactly 1 cell uncovered in the group 'end': a, b and d"
        in pages_of(tmp_path / "book.pdf")[1]
    )


def test_any_script_and_any_length_stay_on_the_page(tmp_path):
    title = "Παζλ 日历 달력 (\\) <b> \x07\ud800 🀄 " + "W" * 300
    board = tf.Board(4, 2, labels=["Янв 月 שני -", "- - - -"])
    puzzle = tf.Puzzle(board, [tf.Piece("龍", "##", max=4)], title=title)
    tf.booklet(tf.challenges(puzzle, 3), tmp_path / "book.pdf")
    tf.sheet(puzzle, tmp_path / "sheet.pdf")
    for name in "book.pdf", "sheet.pdf":
        words = pages_of(tmp_path / name)[0]
        assert "?" not in words
        assert "(\\) <b>" in words


def test_a_sheet_is_at_its_true_size_and_its_pieces_show_their_squares(quick_cli, tmp_path):
    flags = "--board", "5x1", "--pieces", "pentominoes:I", "--cell-size", 20, "--paper", "letter"
    assert '"files": ["a.pdf"]' in quick_cli("sheet", *flags, "-o", "a.pdf", "--json").stdout
    question, answer = pages_of(tmp_path / "a.pdf")
    assert "Cut out the pieces and cover the board" in question
    assert answer.startswith("An answer")
    page = pypdfium2.PdfDocument(tmp_path / "a.pdf")[0]
    paths = [each for each in page.get_objects() if each.type == pypdfium2.raw.FPDF_PAGEOBJ_PATH]
    bounds = [getattr(each, "get_bounds", None) or each.get_pos for each in paths]
    widths = [round((right - left) / MM / 10) for left, _, right, _ in (get() for get in bounds)]
    assert widths == 2 * [10, 6, 10]  # the board and the piece: a fill, inner lines and an outline


def test_what_cannot_be_a_booklet_is_refused(tmp_path):
    one, other = tf.challenges(SMALL, 1), tf.challenges(replace(SMALL, board="5x6"), 1)
    for given, name, paper, message in [
        ([], "a.pdf", "a4", "no challenge"),
        (one + other, "a.pdf", "a4", "of one puzzle"),
        (one, "a.svg", "a4", "must end in .pdf"),
        (one, "a.pdf", "a5", "paper"),
    ]:
        with pytest.raises(tf.PuzzleError, match=message):
            tf.booklet(given, tmp_path / name, paper=paper)
    assert not list(tmp_path.iterdir())
