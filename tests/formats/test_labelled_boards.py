"""What a spreadsheet holds beside a board of labels never joins the board in silence."""

import calendar

import pytest

import tilefit as tf
from tilefit.formats.files import read_source

DAYS = "1,2,3,4,5,6,7\n8,9,10,11,12,13,14\n15,16,17,18,19,20,21\n22,23,24,25,26,27,28\n29,30,31"
MONTHS = "Jan,Feb,Mar,Apr,May,Jun\nJul,Aug,Sep,Oct,Nov,Dec\n"
BOARDS = {
    "calendar": MONTHS + DAYS,
    "weekdays": MONTHS + DAYS + ",Sun,Mon,Tues,Wed\n,,,,Thur,Fri,Sat",
    "week-last": MONTHS + DAYS + "\nSu,Mo,Tu,We,Th,Fr,Sa",
    "in-full": "{1},{2},{3},{4},{5},{6}\n{7},{8},{9},{10},{11},{12}\n".format(*calendar.month_name)
    + DAYS,
    "spanish": "Ene,Feb,Mar,Abr,May,Jun\nJul,Ago,Sep,Oct,Nov,Dic\n" + DAYS,
    "german": "Jan,Feb,Mär,Apr,Mai,Jun\nJul,Aug,Sep,Okt,Nov,Dez\n" + DAYS,
    "french": "janv,févr,mars,avr,mai,juin\njuil,août,sept,oct,nov,déc\n" + DAYS,
    "days": DAYS,
    "quarter": "Jan,Feb,Mar\n1,2,3\n4,5,6\n7,8,9",
    "downwards": "1,5,9,13\n2,6,10,14\n3,7,11,15\n4,8,12,16",
    "rooms": "101,102,103,104\n105,106,107,108\n109,110,111,112",
    "chess": "a3,b3,c3,d3\na2,b2,c2,d2\na1,b1,c1,d1",
}
EXTRAS = {
    "row-numbers": lambda rows: [[str(n), *row] for n, row in enumerate(rows, 1)],
    "numbers-after": lambda rows: [[*row, str(n)] for n, row in enumerate(rows, 1)],
    "row-names": lambda rows: [[f"Row {n}", *row] for n, row in enumerate(rows)],
    "note-apart": lambda rows: [[*row, "", "ok" * (n == 1)] for n, row in enumerate(rows)],
    "notes-apart": lambda rows: [
        [*row, "", f"remark {n}", f"{n + 50}"] for n, row in enumerate(rows)
    ],
    "note-beside": lambda rows: [[*row, "(start here)" * (n == 0)] for n, row in enumerate(rows)],
    "letters": lambda rows: [list("ABCDEFG"[: len(rows[0])]), *rows],
    "units": lambda rows: [["cm"] * len(rows[0]), *rows],
    "units-below": lambda rows: [rows[0], ["cm"] * len(rows[0]), *rows[1:]],
    "headings": lambda rows: [[f"Col{n}" for n in range(len(rows[0]))], *rows],
    "week-first": lambda rows: [list(calendar.day_abbr)[: len(rows[0])], *rows],
    "pandas": lambda rows: [
        ["", *map(str, range(len(rows[0])))],
        *([str(n), *row] for n, row in enumerate(rows)),
    ],
}


def table(name):
    rows = [line.split(",") for line in BOARDS[name].split("\n")]
    return [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]


def cells_of(rows):
    return {(r, c) for r, row in enumerate(rows) for c, word in enumerate(row) if word}


def cells_read(rows, between=",", **choices):
    text = "\n".join(map(between.join, rows))
    return set(read_source(text.encode(), "", wanted="board", **choices).draft.board.cells)


@pytest.mark.parametrize("between", ",\t")
@pytest.mark.parametrize("name", BOARDS)
def test_an_ordinary_board_needs_no_question(name, between):
    assert cells_read(table(name), between) == cells_of(table(name))


@pytest.mark.parametrize("extra", EXTRAS)
@pytest.mark.parametrize("name", BOARDS)
def test_an_extra_row_or_column_is_asked_about(name, extra):
    rows = EXTRAS[extra](table(name))
    with pytest.raises(tf.ChoiceNeeded) as asked:
        cells_read(rows)
    assert cells_of(table(name)) in [cells_read(rows, reading=each) for each in asked.value.choices]


def test_the_area_decides_either_way():
    rows = EXTRAS["row-numbers"](table("calendar"))
    for meant in cells_of(table("calendar")), cells_of(rows):
        assert cells_read(rows, pieces=[tf.Piece("M", "#", max=len(meant))]) == meant


def test_months_in_numbers_may_be_cells_though_they_come_again():
    rows = [list(map(str, range(start, start + 6))) for start in (1, 7)] + table("days")
    with pytest.raises(tf.ChoiceNeeded):
        cells_read(rows)
    assert cells_read(rows, reading="labels") == cells_of(rows)


@pytest.mark.parametrize("note", ["hole", "(unused)", "Leave empty"])
def test_a_note_among_the_labels_may_be_a_hole(note):
    text = f"1,2,3,4\n5,{note},6,7\n8,9,10,11".encode()
    with pytest.raises(tf.ChoiceNeeded, match="'labels' and 'without-notes'"):
        read_source(text, "", wanted="board")
    for area, holes in (11, {(1, 1)}), (12, set()):
        pieces = [tf.Piece("M", "#", max=area)]
        assert read_source(text, "", wanted="board", pieces=pieces).draft.board.holes == holes
