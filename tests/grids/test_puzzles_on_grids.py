"""Puzzles on the other grids: saying them, their published counts, files, lines and limits."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import OTHER_GRIDS, RULED_GOALS, puzzles

import tilefit as tf
from tilefit.formats.files import read_source
from tilefit.formats.toml.writer import to_toml
from tilefit.model.marking import refutes

DOMINOES = [tf.Piece("D", "##", max="any")]
LOZENGES = [tf.Piece("D", "^v", max="any")]


def read(text):
    return read_source(text.encode(), "").draft.puzzle()


@pytest.mark.parametrize(
    ("puzzle", "total", "unique"),
    [
        # From Polyform Puzzler, where a total is its count times the board's symmetries.
        ("soma", 11520, 240),
        ("soma-bathtub", 316, 79),
        ("soma-crystal", 2800, 1400),
        ("soma-wall", 92, 23),
        ("tetrahexes", 18, 9),
        ("hexiamonds", 624, 156),
        (("10x3x2", "pentominoes"), 96, 12),
        (("4x4x2", "tetracubes"), 11120, 695),
        (("hexagon 4", "trihexes+tetrahexes"), 147480, 12290),
        (("hexagon 3", LOZENGES), 980, 113),  # OEIS A008793 and A066931
        ((tf.Board(4, 4, wrap="both"), DOMINOES), 272, 13),  # the total is in OEIS A335586
        ((tf.Board(5, 4, wrap="left-right"), "tetrominoes"), 140, 7),  # from Edo Timmermans
    ],
)
def test_published_counts(puzzle, total, unique):
    counts = tf.count(tf.builtin(puzzle) if isinstance(puzzle, str) else tf.Puzzle(*puzzle))
    assert (counts.total, counts.unique) == (total, unique)


@pytest.mark.parametrize(("name", "unique"), [("hexagons", 2), ("triangles", 710), ("blocks", 1)])
def test_examples(name, unique):
    assert (
        tf.count(tf.load(Path(__file__).parents[2] / "examples" / f"{name}.toml")).unique == unique
    )


def test_sets_have_their_published_sizes_and_keep_their_names():
    # OEIS A000228, A006535, A000577, A006534 and A000162
    sizes = {"hexahexes": 82, "one-sided-pentahexes": 33, "octiamonds": 66, "heptiamonds": 24}
    sizes |= {"one-sided-hexiamonds": 19, "tetracubes": 8, "pentacubes": 29, "hexacubes": 166}
    assert {name: len(tf.piece_set(name)) for name in sizes} == sizes
    named = [(p.name, p.shape.cells) for name in (*sizes, "soma") for p in tf.piece_set(name)]
    assert sha256(repr(named).encode()).hexdigest()[:12] == "022333b4ebd1"
    assert [(p.name, p.max) for p in tf.piece_set("soma:VVP+pentacubes:X,C2")] == [
        ("V", 2),
        ("P", 1),
        ("X", 1),
        ("C2", 1),
    ]


@pytest.mark.parametrize(
    ("grid", "same"),
    [
        (
            "hex",
            [
                "hexagon 2",
                "Hexagon-2",
                " . .\n. . .\n . .",
                "#../.../..#",
                "# . .\n . . .\n  . . #",
            ],
        ),
        ("triangle", ["triangle 2", " ^\n^v^", "##.#/#...", "  ^\n^ v ^"]),
        ("cube", ["../..|../..", "2x2x2", "box 2 x 2 x 2"]),
        ("cube", ["../.#|.#/##", ".. | .#\n.# | ##", "..\n.#\n\n.#\n##", ". .\n. #\n\n\n. #\n# #"]),
        ("sphere", ["pyramid 2", "##.#/#.#./##.#|####/##.#/####", "  .\n . .\n  .\n\n #\n  ."]),
    ],
)
def test_ways_to_type_a_board(grid, same):
    assert len({tf.Board.from_text(text, grid=grid) for text in same}) == 1


def test_the_pieces_or_the_text_give_the_grid_and_the_grid_gives_the_moves():
    for board, pieces, grid, moves in [
        ("3x4x5", "pentominoes", "cube", "rotate"),
        ("pyramid 2", "pentominoes", "sphere", "rotate"),
        ("3x3", "soma", "cube", "rotate"),
        ("hexagon 2", "trihexes", "hex", "free"),
        ("hexagon 2", "diamonds", "triangle", "free"),
    ]:
        for puzzle in tf.Puzzle(board, pieces), read(f'board = "{board}"\npieces = "{pieces}"'):
            assert (puzzle.board.grid, puzzle.moves) == (grid, moves)
    assert tf.Puzzle("3x3x3", "soma", moves="free").moves == "free"


def test_cells_without_a_grid_are_taken_on_the_boards():
    upright = tf.Piece("D", cells=[(0, 2), (1, 2)], moves="fixed")
    odd = tf.Piece("D", cells=[(0, 1), (1, 1)], moves="fixed")  # these two meet only at their tips
    board = tf.Board(cells=[(0, 0), (1, 0)], grid="triangle")
    assert [tf.count(tf.Puzzle(board, [piece])).total for piece in (upright, odd)] == [1, 0]


@settings(max_examples=settings().max_examples // 5)
@given(st.sampled_from(OTHER_GRIDS).flatmap(lambda k: puzzles(False, RULED_GOALS, True, k)))
def test_a_puzzle_comes_back_from_its_file_and_from_its_repr(puzzle):
    labels = {cell: f"c{number}" for number, cell in enumerate(sorted(puzzle.board.cells)[1:])}
    puzzle = replace(puzzle, board=replace(puzzle.board, labels=labels))
    assert (
        read(to_toml(puzzle)) == puzzle == eval(repr(puzzle), {n: getattr(tf, n) for n in dir(tf)})
    )


def test_a_pattern_and_labels_may_follow_the_boards_own_shape():
    board = tf.Board.from_text("hexagon 2", pattern=" K W\nW . K\n K W", labels="a b / c d e / f g")
    assert (board.cell_of("a"), board.cell_of("g"), dict(board.pattern)[2, 1]) == (
        (0, 1),
        (2, 1),
        "W",
    )
    board = tf.Board.from_text("2x2x2", pattern="KW | WK\nWK | KW", labels="a b | e f\nc d | g h")
    assert (board.cell_of("f"), dict(board.pattern)[1, 0, 0]) == ((1, 0, 1), "W")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('grid = "octagon"\nboard = "3x3"', "unknown grid 'octagon'"),
        ('grid = "hex"\nboard = [". . .", ". . ."]', "board: row 1 is out of step"),
        ('grid = "hex"\nboard = "pyramid 3"', "hexagons make no board 'pyramid'"),
        ('grid = "hex"\nboard = "hexagon 3x4"', "a hexagon of hexagons has 1 size"),
        ('grid = "hex"\nboard = "3x3"', "piece 'M' is made of squares, but the board of hexagons"),
        ('board = "^v^/^v^"', "row 1, column 0 points the wrong way"),
        ('board = "../..|.."', "the layers are 2x2 and 2x1"),
        ('board = "../.|../.."', "layer 0: the drawing is ragged"),
        ('board = "..|.x"', "'x' at line 1, column 5 is no mark"),
        ('board = "2x2x2"\nwrap = "both"', "only a board of squares can wrap"),
        ('board = "2x2"\nwrap = "left"', "unknown wrap 'left'"),
        ('board = "2x2x2"\nrequired = [[0, 0]]', r"a cell of cubes is \(layer, row, column\)"),
        ('board = "2x2"\nrequired = [[0, 0, 0]]', r"a cell of squares is \(row, column\)"),
        ('grid = "sphere"\ncells = [[0, 0, 1]]', r"cells: \(0, 0, 1\) is no cell of spheres"),
        ("cells = [[0, -1]]", "coordinates count from 0"),
        ('cells = [[0, 0]]\nboard = "1x1"', "not as both"),
        ('board = "50x50x50"', "or more cells; the limit is 40,000"),
        ("cells = [[0, 0, 0], [999, 999, 999]]", "places in the board's box; the limit"),
        ('board = "40x40"\nwrap = "both"', "slides; the limit is 400,000"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(tf.PuzzleError, match=message):
        read(f'pieces = "monominoes"\n{text}')


def test_too_many_placements_are_refused():
    with pytest.raises(tf.PuzzleError, match=r"orientations.*the limit is 500,000"):
        tf.solve(tf.Puzzle("hexagon 40", "hexiamonds", "most"))


@pytest.mark.parametrize("question", [tf.find_groups, tf.smallest_square, tf.rectangles])
def test_what_belongs_to_squares_says_so(question):
    with pytest.raises(tf.PuzzleError, match="only for pieces of squares, not of cubes"):
        question("soma")


@pytest.mark.parametrize(
    "flags",
    [
        ["soma-bathtub"],
        ["tetrahexes"],
        ["hexiamonds"],
        ["torus"],
        ["--board", "pyramid 4", "--pieces", "trominoes+dominoes", "--repeat"],
        [
            "--board",
            "3x2x14",
            "--pieces",
            "tricubes",
            "--repeat",
            "--hole",
            "0,0,0",
            "--goal",
            "most",
        ],
    ],
    ids=str,
)
def test_lines_and_pictures_pass_the_check(quick_cli, flags):
    lines = quick_cli("list", *flags, "--limit", 2).stdout
    picture = quick_cli("solve", *flags).stdout
    coloured = re.sub("[A-Z]", "\x1b[31m\\g<0>\x1b[0m", picture)
    checked = quick_cli(
        "check", *flags, "-", stdin=f"{picture}\n{coloured}\n{lines.lower()}{lines}"
    )
    assert checked.stdout == "6 valid solutions, 0 wrong\n"
    first, *others = dict.fromkeys(filter(str.isalpha, lines.replace("B", "")))
    assert quick_cli("check", *flags, "-", stdin=lines.replace(first, others[0], 1)).returncode == 1


def test_placing_by_hand():
    start = tf.Arrangement(tf.builtin("torus"))
    assert start.place("I0", (0, 3)).placements[0].cells == ((0, 0), (0, 1), (0, 3), (0, 4))
    assert len(start.positions("I")) == 25  # upright, it goes right round
    with pytest.raises(tf.PuzzleError, match="overlap itself"):
        tf.Arrangement(tf.Puzzle(tf.Board(3, 3, wrap="both"), "tetrominoes")).place("I0", (0, 0))
    with pytest.raises(tf.PuzzleError, match="even sum"):
        tf.Arrangement(tf.builtin("hexiamonds")).place("A0", (0, 7))
    with pytest.raises(tf.PuzzleError, match="may not be mirrored"):
        tf.Arrangement(tf.builtin("soma")).place("A24", (0, 0, 0))


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (tf.Puzzle("triangle 4", LOZENGES), "10 dark cells and 6 light"),
        (tf.Puzzle(tf.Board(4, 4, [(0, 0, 0), (3, 3, 2)], depth=4), DOMINOES), "30 dark cells"),
        (tf.Puzzle(tf.Board(4, 4, [(0, 0), (1, 1)], wrap="both"), DOMINOES), "6 dark cells"),
    ],
)
def test_a_colouring_explains(puzzle, reason):
    answer = tf.solve(puzzle)
    assert reason in answer.reason
    assert refutes(puzzle, dict(answer.marking.weights), answer.marking.modulus)


@pytest.mark.parametrize("name", ["soma-bathtub", "hexiamonds", "torus"])
def test_a_listing_resumes_from_its_checkpoint(name, tmp_path):
    puzzle, path = tf.builtin(name), tmp_path / "saved"
    first = list(tf.solutions(puzzle, limit=3, checkpoint=path))
    assert first + list(tf.solutions(puzzle, checkpoint=path)) == list(tf.solutions(puzzle))


def test_workers_count_from_a_description_alone():
    with ThreadPoolExecutor(2) as executor:
        counts = [tf.count(tf.builtin(n), executor=executor) for n in ("soma-wall", "hexiamonds")]
    assert [(each.total, each.unique) for each in counts] == [(92, 23), (624, 156)]


def test_a_checkpoint_knows_its_grid_and_keeps_a_solid_packing(tmp_path):
    puzzle = tf.Puzzle("3x3x3", DOMINOES, "most")
    assert [tf.solve(puzzle, checkpoint=tmp_path / "a").score for _ in range(2)] == [26, 26]
    tf.count(tf.Puzzle("4x4", DOMINOES), checkpoint=tmp_path / "b")
    with pytest.raises(tf.PuzzleError, match="another puzzle"):
        tf.count(tf.Puzzle(tf.Board(4, 4, wrap="both"), DOMINOES), checkpoint=tmp_path / "b")
