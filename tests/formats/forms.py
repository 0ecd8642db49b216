"""Random pieces, printed in each of the forms in which people publish them."""

import json
from itertools import chain

import tilefit as tf

SHAPES = [
    piece.shape.oriented(turn)
    for piece in tf.piece_set("monominoes+dominoes+trominoes+tetrominoes+pentominoes")
    for turn in range(8)
]
WORDS = ["oak", "elm", "Ash", "Big L", "Tee", "bar", "zed"]


def some_shapes(random):
    """Small pieces are the ones that look like something else, so they are often chosen."""
    pool = SHAPES[: random.choice([32, 72, len(SHAPES)])]
    return [random.choice(pool) for _ in range(random.randint(1, 5))]


def some_bars(random):
    """Where no piece is two blocks wide, little shows which marks are blocks or what parts them."""
    pool = [shape for shape in SHAPES if shape.width == 1][: random.choice([8, 12, 24])]
    return [random.choice(pool) for _ in range(random.randint(1, 5))]


def some_names(random):
    return random.choice(
        [random.sample("FILNPTUVWYZ", 7), list("ABCDEFG"), list("1234567"), WORDS, list("abcdefg")]
    )


def matrix(shape, block=1, gap=0, side=0):
    height, width = max(shape.height, side), max(shape.width, side)
    return [[block if (r, c) in shape.cells else gap for c in range(width)] for r in range(height)]


def rows(shape, block="#", gap=".", between=""):
    return [between.join(row).rstrip() for row in matrix(shape, block, gap)]


def pairs(shape, random):
    start = random.choice([0, 0, 0, 1, -1])
    return [[r + start, c + start] for r, c in shape.cells]


def tables(shapes, random):
    """Each shape as plain data, all in one style."""
    side, gap = random.choice([0, 0, 5]), random.choice(". ")
    make = random.choice(
        [
            lambda n, shape: matrix(shape, side=side),
            lambda n, shape: matrix(shape, n + 1),
            lambda n, shape: matrix(shape, True, False),
            lambda n, shape: rows(shape, "X", gap),
            lambda n, shape: pairs(shape, random),
            lambda n, shape: [{"x": c, "y": r} for r, c in shape.cells],
        ]
    )
    return [make(n, shape) for n, shape in enumerate(shapes)]


def as_json(shapes, random):
    data, names = tables(shapes, random), some_names(random)
    key = random.choice(["shape", "grid", "cells", "body"])
    named = list(zip(names, data, strict=False))
    records = [{"name": name, key: each, "color": [255, 0, 0]} for name, each in named]
    whole = random.choice([data, dict(named), records, {"size": 5, "pieces": records}])
    return json.dumps(whole, indent=random.choice([None, 2]))


def as_python(shapes, random):
    data = tables(shapes, random)
    line = random.choice(["P{} = {}", "p{} = np.array({}, dtype=int)  # it's [1]", "# {}\nadd({})"])
    text = "\n".join(line.format(n, each) for n, each in enumerate(data))
    calls = ",\n".join(f"    Piece('n{n}', {each})" for n, each in enumerate(data))
    text = random.choice([text, f"pieces = [\n{calls},\n]", f"PIECES = {tuple(data)}"])
    return random.choice(["", "import numpy as np\n\n"]) + text


def as_javascript(shapes, random):
    items = (
        f"  {{ id: {n}, class: 'a', shape: {json.dumps(each)} }}, // it's ]\n"
        for n, each in enumerate(tables(shapes, random))
    )
    return f"/* [[1]] */\nexport const PIECES: Piece[] = [\n{''.join(items)}];\n"


def as_c(shapes, random):
    body = json.dumps([matrix(shape, side=5) for shape in shapes], indent=random.choice([None, 1]))
    return "int pieces[][5][5] = " + body.replace("[", "{").replace("]", "}") + ";"


def as_numpy_prints(shapes, random):
    one, zero = random.choice([("1", "0"), ("1.", "0.")])
    return "\n\n".join("[[" + "]\n [".join(rows(s, one, zero, " ")) + "]]" for s in shapes)


def as_coordinates(shapes, random):
    pair, between = random.choice(
        [("({},{})", " "), ("({}, {})", ", "), ("{},{}", " "), ("{} {}", "\n"), ("{},{}", "\n")]
    )
    head = random.choice(["", "", "{}:" + between[-1]])
    drawn = (between.join(pair.format(*cell) for cell in shape.cells) for shape in shapes)
    parts = (
        head.format(name) + each for name, each in zip(some_names(random), drawn, strict=False)
    )
    return ("\n\n" if between == "\n" else "\n").join(parts)


def as_drawings(shapes, random):
    block, gap = random.choice(["#.", "# ", "X.", "X ", "10", "*-", "0.", "o ", "XO"])
    between = random.choice(["", "", " ", ",", "\t"])
    heading = random.choice(["", "", "{}\n", "{}:\n", "{}\n\n"])
    parting = random.choice(
        ["\n\n", "\n\n", "\n---\n", "\n====\n"] + ["\n"] * (heading.count("\n") == 1)
    )
    parts = (
        heading.format(name) + "\n".join(rows(shape, block, gap, between))
        for name, shape in zip(some_names(random), shapes, strict=False)
    )
    return parting.join(parts)


def as_letters(shapes, random):
    gap, letters = random.choice(". "), random.choice(["ABCDE", "TLIPX", "abcde"])
    heading = random.choice(["", "", "", "{}\n"])
    parts = (
        heading.format(letter) + "\n".join(rows(shape, letter, gap))
        for letter, shape in zip(letters, shapes, strict=False)
    )
    top = random.choice(["", "", f"5 11 {len(shapes)}\nDEFAULT\n"])
    return top + random.choice(["\n", "\n\n"]).join(parts)


def as_sized_drawings(shapes, random):
    marks = random.choice([("#", " ", ""), ("#", ".", ""), ("1", "0", " "), ("1", "0", "")])
    size = random.choice(["{0} {1}", "{1} {0}", "{0}x{1}"])
    parts = ([size.format(shape.height, shape.width), *rows(shape, *marks)] for shape in shapes)
    top = random.choice([[], ["6 10"], ["6 10", str(len(shapes))]])
    return "\n".join([*top, *chain(*parts)])


def as_two_marks(shapes, random):
    """A pivot in each piece, or the colours of a chessboard."""
    first, second = random.choice(["#O", "XO", "BW", "#@"])
    is_pivot, parts = random.random() < 0.5, []
    for shape in shapes:
        grid = matrix(shape, first, ".")
        for r, c in [random.choice(shape.cells)] if is_pivot else shape.cells:
            grid[r][c] = second if is_pivot or (r + c) % 2 else first
        parts.append("\n".join(map("".join, grid)))
    return "\n\n".join(parts)


FORMS = [
    as_json,
    as_python,
    as_javascript,
    as_c,
    as_numpy_prints,
    as_coordinates,
    as_drawings,
    as_letters,
    as_sized_drawings,
    as_two_marks,
]
