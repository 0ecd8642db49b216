"""Saving and opening in the studio, and the pages for Fillit and groups."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import tilefit as tf
from browser.editing import expect_counts, expect_puzzle, resize, save_as
from browser.pointing import button, downloaded, drawn, hand_over
from tilefit.studio.service.handlers.saved_puzzles import open_one

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_puzzle_is_saved_as_a_file_and_opened_again(visit, tmp_path):
    page = visit("/#board=.../.B./...&pieces=dominoes&repeat=1")
    button(page, "Save").click()
    page.locator("#save-name").fill("A ring")
    name, data = downloaded(page, "Download as a file")
    (tmp_path / name).write_bytes(data)
    ring = tf.Puzzle(".../.#./...", [tf.Piece("D", "##", max="any")], title="A ring")
    assert (name, tf.load(tmp_path / name)) == ("a-ring.toml", ring)
    resize(page, 6, 6)
    button(page, "Open").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a file").click()
    chooser.value.set_files(tmp_path / name)
    expect_puzzle(page, ring)


def test_the_named_list_asks_before_it_replaces_or_deletes(visit, studio):
    page = visit("/#board=20x3&pieces=pentominoes", refusals=[409])
    name, store = "../<b>Mine", studio.service.store

    save_as(page, name)
    expect(page.locator("#notices")).to_contain_text(f"Saved as “{name}”.")
    resize(page, 15, 4)
    save_as(page, name)
    button(page, "Cancel").click()
    assert open_one(name, store)["board"] == tf.Board(20, 3).to_text()
    button(page, "Save to my puzzles").click()
    button(page, "Replace").click()
    expect(page.locator("#save-dialog")).to_be_hidden()

    resize(page, 5, 3)
    button(page, "Open").click()
    button(page, name).click()
    expect_puzzle(page, tf.Puzzle("15x4", "pentominoes", title=name))
    button(page, "Open").click()
    button(page, f"Delete {name}").click()
    button(page, "Delete").click()
    expect(page.locator("#saved-place")).to_contain_text("None yet")
    assert store.names() == []


def test_a_bad_file_gets_a_message_and_the_work_stays(visit):
    page = visit("/#board=20x3&pieces=pentominoes", refusals=[400])
    expect_counts(page, 2, 8)
    hand_over(page, "drop", 'board = "5x5"\npieces = "pentominos"\n', "bad.toml")
    expect(page.locator("#notices")).to_contain_text("bad.toml: pieces: unknown set")
    hand_over(page, "drop", " " * (4 * 2**20 + 1), "big.toml")
    expect(page.locator("#notices")).to_contain_text("the limit is 4 MB")
    expect_puzzle(page, tf.Puzzle("20x3", "pentominoes"))


def test_a_bare_board_takes_the_present_pieces_and_asks_if_it_must(visit):
    page = visit("/#board=2x2&pieces=dominoes&repeat=1")
    expect_counts(page, 1, 2)
    hand_over(page, "drop", "x,x,o,o\nx,x,o,o\n", "board.csv")
    page.get_by_role("dialog").get_by_role("button", name="o", exact=True).click()
    expect_puzzle(page, tf.Puzzle("##../##..", [tf.Piece("D", "##", max="any")]))
    hand_over(page, "drop", '{"I": [[[1,1,1]], [[1],[1],[1]]], "O": [[[1,1],[1,1]]]}')
    reading = page.get_by_role("button", name="orientations")
    expect(reading.locator("pre")).to_contain_text("###")
    reading.click()
    expect(button(page, "Use O")).to_be_visible()


def test_each_reading_of_a_doubtful_file_is_drawn(visit):
    page = visit("/#board=4x4&pieces=dominoes&repeat=1")
    expect_counts(page, 9, 36)
    hand_over(page, "drop", "I\nIII\n\nO\nOO\nOO\n", "pieces.txt")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("pre")).to_contain_text(["I O ### ## ##", "I O #.. #. ### ## ##"])
    dialog.get_by_role("button", name="names").click()
    expect(page.locator("#notices")).to_contain_text("I (3) and O (4)")


@pytest.mark.parametrize("how", ["paste", "drop"])
def test_a_fillit_file_shows_its_square(visit, how):
    page = visit()
    expect_counts(page, 2339, 9356)
    path = EXAMPLES / "four.fillit"
    hand_over(page, how, path.read_text().replace("\n", "\r\n"))
    rows = str(tf.smallest_square(tf.load_fillit(path)).solution).split()
    expect(page.locator("#letters")).to_have_text("\n".join(rows))
    assert drawn(page, "#square", len(rows), len(rows)) == rows
    page.get_by_label("Fillit file").fill("###.\n....\n....\n....\n")
    expect(page.locator("#summary")).to_have_text("Line 1: piece A has 3 blocks, not 4.")
    expect(page.locator("#square svg")).to_have_count(0)
    hand_over(page, "drop", path.read_text())
    page.get_by_role("link", name="Open in the studio").click()
    expect_counts(page, 1, 1)
    assert drawn(page, "#board", len(rows), len(rows)) == rows


def test_groups_are_explored_by_piece_perimeter_and_outline(visit):
    page = visit("/groups")
    groups = tf.find_groups()
    summary = page.locator("#summary")
    outlines = len(tf.by_outline(groups))
    expect(summary).to_have_text(
        f"{len(groups):,} groups with {outlines:,} outlines and perimeters from 14 to 22."
    )
    for name in "UX":
        button(page, name).click()
    expect(summary).to_contain_text(f"{len(tf.find_groups('pentominoes:UX'))} groups")
    button(page, "Perimeter 14 1 group").click()
    expect(page.locator("#sheet .card")).to_have_text(["U + Xperimeter 14"])
    page.locator("#sheet .card").click()
    expect(summary).to_contain_text("with 1 outline and perimeter 14")
    assert page.locator("#sheet .card").count() > 1
    page.get_by_role("combobox").select_option("trominoes")
    expect(summary).to_contain_text(f"{len(tf.find_groups('trominoes'))} groups")
