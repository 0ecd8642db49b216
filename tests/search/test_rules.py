"""The search under rules, on puzzles too large for the reference solver, and its reasons."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, product
from random import Random
from threading import Event

import pytest
import reference

import tilefit as tf

DOMINO = tf.Piece("D", "##", max="any")
UNLIKE = [replace(piece, max="any", apart="edges") for piece in tf.TETROMINOES]


def checked(answer, puzzle):
    assert tf.Arrangement(puzzle, answer.solution.placements).is_solution
    return answer


@pytest.mark.kernel
@pytest.mark.heavy
def test_eight_pentominoes_can_share_no_edge_on_8x8():
    puzzle = tf.Puzzle("8x8", "pentominoes", "most-pieces", apart="edges")
    answer = checked(tf.solve(puzzle), puzzle)
    assert (answer.score, answer.optimal) == (8, True)


@pytest.mark.kernel
def test_like_pieces_are_kept_apart_on_a_large_board():
    puzzle = tf.Puzzle("14x14", UNLIKE)
    placements = checked(tf.solve(puzzle), puzzle).solution.placements
    alike = [(a, b) for a, b in combinations(placements, 2) if a.piece == b.piece]
    assert alike
    assert not any(reference.touch(a.cells, b.cells, "edges") for a, b in alike)


# OEIS A018807, the most kings on a board of even side; A006506, cells that share no edge.
@pytest.mark.kernel
@pytest.mark.parametrize(
    ("goal", "apart", "total"), [("most", "corners", 281_571), ("fit", "edges", 660_647_962_955)]
)
@pytest.mark.parametrize("is_own", [False, True])
def test_single_cells_apart_give_the_published_counts(goal, apart, total, is_own):
    piece = tf.Piece("K", "#", 0, "any", apart=apart if is_own else None)
    assert tf.count(tf.Puzzle("8x8", [piece], goal, apart=None if is_own else apart)).total == total


@pytest.mark.kernel
@pytest.mark.parametrize("scale", [1, 9973])
def test_bars_in_a_row_are_a_knapsack(scale):
    random = Random(scale)
    items = [(random.randint(1, 9), random.randint(0, 100 * scale)) for _ in range(12)]
    pieces = [tf.Piece(f"B{n}", "#" * size, value=v) for n, (size, v) in enumerate(items)]
    choices = (
        [each for each, take in zip(items, mask, strict=True) if take]
        for mask in product((0, 1), repeat=12)
    )
    best = max(sum(v for _, v in some) for some in choices if sum(s for s, _ in some) <= 23)
    answer = tf.solve(tf.Puzzle("23x1", pieces, "most-value"))
    assert (answer.score, answer.optimal) == (best, True)


def test_a_piece_that_fits_nowhere_does_not_raise_the_bound():
    pieces = [tf.Piece("I", "#####", value=10**6), replace(DOMINO, value=3)]
    assert tf.solve(tf.Puzzle("4x4", pieces, "most-value")).score == 24


@pytest.mark.kernel
def test_an_open_group_counts_as_its_choices_together():
    # With any one cell left out, L trominoes tile 8x8 (Golomb, 1954).
    tromino = tf.Piece("L", "#./##", max="any")
    cells = [(0, 0), (1, 2), (3, 3), (7, 4)]
    puzzle = tf.Puzzle("8x8", [tromino], open=[tf.OpenGroup("one", cells)])
    each = [tf.count(tf.Puzzle(tf.Board(8, 8, [cell]), [tromino])).total for cell in cells]
    assert min(each) > 0
    assert [tf.count(puzzle.opened(cell)).total for cell in cells] == each
    with ThreadPoolExecutor(2) as pool:
        assert tf.count(puzzle).total == tf.count(puzzle, executor=pool).total == sum(each)


def test_the_corners_that_pieces_need_bound_a_packing_from_the_start():
    cancel = Event()
    puzzle = tf.Puzzle("31x31", [DOMINO], "most-pieces", apart="corners")
    answer = tf.solve(puzzle, cancel=cancel, progress=lambda each: each.score and cancel.set())
    assert answer.score <= answer.bound <= 32 * 32 // 6


def square(**rules):
    return tf.Piece("O", "##/##", min=1, **rules)


STRIPED = tf.Board(4, 4, pattern="KKKK/WWWW/KKKK/WWWW")
TOP = [(0, column) for column in range(4)]


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (tf.Puzzle("4x4", [square(within=TOP), DOMINO]), "O does not fit in its zone"),
        (
            tf.Puzzle("..../#.##/..../....", [square(covers=[(0, 3)]), DOMINO], "most"),
            "O can reach none of the cells",
        ),
        (tf.Puzzle(STRIPED, [square(pattern="KR/##"), DOMINO]), "'R', which the board's pattern"),
        (tf.Puzzle(STRIPED, [square(pattern="KW/WK"), DOMINO]), "the board's pattern nowhere"),
        (tf.Puzzle("4x4", [DOMINO], apart="edges"), "no room for the gaps between"),
        (tf.Puzzle("4x4", [replace(DOMINO, apart="edges")]), "due to keeping pieces apart"),
        (tf.Puzzle("4x4", [square()], "fit", required=[(0, 0), (3, 3)]), "the required cells"),
        (tf.Puzzle("4x4", [DOMINO], open=[tf.OpenGroup("top", TOP)]), "the open cells"),
        (
            tf.Puzzle("4x4", [DOMINO], open=[tf.OpenGroup("ends", [(0, 0), (3, 3)], 2)]),
            "open groups",
        ),
        (
            tf.Puzzle("4x4", [DOMINO], required=TOP[1:], open=[tf.OpenGroup("top", TOP, 2)]),
            "the required cells leave it only 1",
        ),
    ],
)
def test_a_contradiction_names_its_rule(puzzle, words):
    answer = tf.solve(puzzle)
    assert answer.status == "impossible"
    assert words in answer.reason
    assert tf.count(puzzle).total == 0
    if answer.suggestion:
        assert tf.solve(answer.suggestion.puzzle).solution


def test_a_rule_is_not_blamed_for_what_is_impossible_without_it():
    answer = tf.solve(tf.Puzzle("3x3", [replace(DOMINO, apart="edges")]))
    assert answer.reason == "each piece covers 2 cells, and 9 is not a multiple of 2"


@pytest.mark.parametrize(
    "change",
    [
        {"apart": "edges"},
        {"required": [(0, 0)]},
        {"open": [tf.OpenGroup("top", TOP, 2)]},
        {"board": STRIPED},
        {"pieces": [replace(DOMINO, within=TOP)]},
        {"pieces": [replace(DOMINO, value=5)]},
    ],
)
def test_a_checkpoint_knows_its_rules(change, tmp_path):
    puzzle, file = tf.Puzzle("4x4", [DOMINO], "most"), tmp_path / "saved"
    assert tf.count(puzzle, checkpoint=file).total == 36
    labelled = replace(puzzle, board=tf.Board(4, 4, labels={(0, 0): "start"}))
    assert tf.count(labelled, checkpoint=file).total == 36
    with pytest.raises(tf.PuzzleError, match="another puzzle"):
        tf.count(replace(puzzle, **change), checkpoint=file)


def test_a_best_packing_with_rules_is_read_back_from_its_checkpoint(tmp_path):
    puzzle = tf.Puzzle("5x5", [replace(DOMINO, value=7)], "most-value", apart="corners")
    first, again = (tf.solve(puzzle, checkpoint=tmp_path / "saved") for _ in range(2))
    assert (first.score, first.solution) == (again.score, again.solution)
    assert first.score == 7 * len(first.solution.placements) == 42
