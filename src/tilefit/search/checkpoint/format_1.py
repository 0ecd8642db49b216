"""Checkpoints of format 1, converted to the records of format 2. Nothing here may ever change.

Format 1 stored an order of the cells and a fingerprint, but not what its paths and states meant.
So this module makes the choices that its release made, with none of today's search: the quantities,
the pruning, the anchor, the order of trial and the layout of a key. The fingerprint then shows that
they came out the same. Only the puzzle's fields and the numbers of the orientations come from
outside, and those are public.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from struct import pack
from typing import Any, NamedTuple

from tilefit.cover.checkpoint import schema
from tilefit.model.puzzle import Puzzle
from tilefit.search.checkpoint.subject import fingerprint, stated_rules

Cell = tuple[int, ...]
Motion = tuple[bool, bool, bool]  # flip the rows, flip the columns, and then transpose

_MOTIONS: Sequence[Motion] = [  # in the order of `Shape.oriented`
    (bool(bits & 4), bool(bits & 2), bool(bits & 1)) for bits in (0, 5, 6, 3, 2, 4, 1, 7)
]
_ALLOWED = {"free": range(8), "rotate": range(4), "flip": (0, 2, 4, 5), "fixed": (0,)}
_QUESTIONS = {
    "a count": schema.Question(),
    "a labelled count": schema.Question(labelled=True),
    **{
        f"a list of {which} solutions{' drawn' * drawn}{f' in a {file} file' * bool(file)}": (
            schema.Question(True, False, which == "all", file, drawn)
        )
        for which in ("all", "the unique")
        for file, drawn in (("", False), (".txt", False), (".txt", True), (".jsonl", False))
    },
}
_WORD = 2**64


def subject(text: bytes, puzzle: Puzzle) -> schema.Subject:
    saved, board = json.loads(text), puzzle.board
    pieces = [(name, sorted(shapes), low, high) for name, shapes, low, high in _rules(puzzle)]
    placed = [(each.piece, sorted(each.cells)) for each in puzzle.placed]
    cells = board.width, board.height, sorted(board.holes), sorted(board.optional)
    own = sha256(ascii((cells, pieces, puzzle.goal, placed)).encode()).hexdigest()
    theirs = fingerprint(puzzle) if own == saved["puzzle"] and not stated_rules(puzzle) else ""
    return schema.Subject(theirs, _QUESTIONS[saved["question"]], saved["seed"])


def converted(
    text: bytes, puzzle: Puzzle, about: schema.Subject
) -> tuple[schema.Setup, schema.Notes]:
    """Raises `ValueError` if a fingerprint differs."""
    facts = json.loads(text)["facts"]
    notes = _notes(facts, about.question)
    if "plan" not in facts:
        return schema.Setup(), notes
    problem = _Problem(puzzle, about.question.labelled, notes.best_score, about.seed % _WORD)
    order, expected = facts["plan"]
    if order is None:
        problem.verify(expected, b"", problem.bare_order() + problem.turns)
        return schema.Setup(problem.saved(), turns=problem.turns), notes
    cover, folded = problem.cover(), None
    if notes.sweep and notes.counted:
        symmetry = len(notes.fixed)
        folded = problem.plan(problem.fold(cover, symmetry), *facts[f"fold {symmetry}"])
    return schema.Setup(problem.saved(), problem.plan(cover, order, expected), None, folded), notes


def _notes(facts: dict[str, Any], question: schema.Question) -> schema.Notes:
    def tally(numbers: Sequence[str]) -> schema.SavedTally:
        """From all three, or from the total and the labelled count."""
        total, *unique, labelled = (int(each, 16) for each in numbers or ["0", "0"])
        return total, sum(unique), labelled

    def tasks(saved: dict[str, Any] | None) -> schema.SavedTasks | None:
        if not saved:
            return None
        each = [schema.SavedTask(*task) for task in saved["tasks"]]
        counted = tally(saved.get("tally") or saved.get("totals", []))
        return schema.SavedTasks(each, saved["done"], saved["due"], counted)

    finished, sweep = "answer" in facts, facts.get("sweep")
    counted = None if question.listing else facts.get("answer") or facts.get("swept")
    portions = [schema.Portion(*each) for each in sweep["portions"]] if sweep else []
    return schema.Notes(
        seconds=facts.get("seconds"),
        finished=finished,
        best_score=facts.get("best"),
        counted=tally(counted) if counted else None,
        fixed=tuple(int(each, 16) for each in facts.get("fixed", ())),
        sweep=schema.SavedSweep(tally(sweep["totals"]), portions, sweep["done"]) if sweep else None,
        swept_tasks=tasks(facts.get("tasks")),
        walk=tasks(facts.get("walk")),
        given=facts["answer"] if finished and question.listing else facts.get("given", 0),
        output=schema.SavedOutput(*facts["output"]) if "output" in facts else None,
    )


class _Quantity(NamedTuple):
    size: int
    min: int
    max: int
    counted: bool
    tallied: bool


class _Option(NamedTuple):
    code: int
    piece: int
    cells: list[int]
    copies: int
    members: int


class _Cover(NamedTuple):
    options: list[_Option]
    quantities: list[_Quantity]
    own_cell: Sequence[int]
    anchor: int = -1
    folded_by: int = -1


class _Problem:
    def __init__(self, puzzle: Puzzle, labelled: bool, target: int | None, seed: int) -> None:
        self.puzzle, self.labelled, self.target = puzzle, labelled, target
        self.rules, board = _rules(puzzle), puzzle.board
        self.cells = sorted(board.cells.difference(*(each.cells for each in puzzle.placed)))
        self.number = {cell: number for number, cell in enumerate(self.cells)}
        self.spare = board.optional if puzzle.goal == "fill" else board.cells
        self.optional = [number for number, cell in enumerate(self.cells) if cell in self.spare]
        down = Counter(each.piece for each in puzzle.placed)
        self.placed = [down[piece.name] for piece in puzzle.pieces]
        self.quantities, self.quota = self._quantities()
        self.gap = len(self.rules)
        self.shapes = [(n, shape) for n, rule in enumerate(self.rules) for shape in rule[1]]
        self.all_shapes = [*self.shapes, (self.gap, ((0, 0),))]
        self.shape_number = {shape: number for number, shape in enumerate(self.all_shapes)}
        self.neighbours = [
            [self.number[each] for each in _beside(cell) if each in self.number]
            for cell in self.cells
        ]
        self.motions = list(self._motions())
        self.symmetries = [
            ([self.number[each] for each in _moved(self.cells, motion, board.cells)], partners)
            for motion, partners in self.motions
        ]
        self.turns = self._turns(seed)

    def saved(self) -> schema.SavedProblem:
        return schema.SavedProblem(
            list(self.cells),
            [(piece, list(cells)) for piece, cells in self.shapes],
            True,
            list(self.quantities),
            self.optional,
            self.quota,
            self.placed if self.labelled else None,
            self.neighbours,
            self.symmetries,
        )

    def verify(self, expected: str, tables: bytes, trial_order: list[int] | None = None) -> None:
        given = (1, self.cells, sorted(self.spare), list(map(tuple, self.quantities)), self.shapes)
        text = ascii((*given, self.motions, self.target, trial_order))
        if sha256(text.encode() + tables).hexdigest() != expected:
            raise ValueError("the fingerprint differs")

    def bare_order(self) -> list[int]:
        height, width = _size(self.cells)
        order = sorted(self.cells, key=lambda cell: cell[::-1] if width > height else cell)
        return _places_in([self.number[cell] for cell in order])

    def _quantities(self) -> tuple[list[_Quantity], int]:
        area, gaps, quota = len(self.cells), len(self.optional), 0
        wanted = [
            (len(shapes[0]), max(low - down, 0), area if high is None else high - down)
            for (_, shapes, low, high), down in zip(self.rules, self.placed, strict=True)
        ]
        least = sum(size * low for size, low, _ in wanted)
        most = sum(size * high for size, _, high in wanted)
        if self.target is not None and self.puzzle.goal == "most":
            gaps = min(len(self.puzzle.board.cells) - self.target, area)
        elif self.target is not None:
            sizes = [size for size, low, _ in wanted for _ in range(low)]
            for size, low, high in sorted(wanted):
                sizes += [size] * max(min(high - low, (area - sum(sizes)) // size), 0)
            pieces = self.target - len(self.puzzle.placed)
            gaps = area - sum(sizes[:pieces])
            quota = 0 if len({size for size, _, _ in wanted}) == 1 else pieces

        quantities = []
        for (size, low, high), down in zip(wanted, self.placed, strict=True):
            tight_low = max(low, high - (most - area + gaps) // size)
            tight_high = min(high, low + (area - least) // size)
            tallied = self.labelled and tight_high > 0 and down + tight_high > 1
            counted = low > 0 or high < area // size or tallied
            quantities.append(_Quantity(size, tight_low, tight_high, counted, tallied))
        gaps, optional = min(gaps, area - least), len(self.optional)
        all_counted = all(each.counted for each in quantities)
        counted = gaps < optional and (
            self.target is not None or all_counted or 2 * gaps <= optional
        )
        return [*quantities, _Quantity(1, max(area - most, 0), gaps, counted, False)], quota

    def _motions(self) -> Iterator[tuple[Motion, list[int]]]:
        board = self.puzzle.board
        number = {piece.name: number for number, piece in enumerate(self.puzzle.pieces)}
        placed = {(number[each.piece], frozenset(each.cells)) for each in self.puzzle.placed}
        alike = defaultdict(list)
        for piece, (_, shapes, low, high) in enumerate(self.rules):
            alike[frozenset(shapes), low, high].append(piece)
        for motion in _MOTIONS[1:]:
            if any(set(_moved(s, motion, board.cells)) != s for s in (board.cells, board.optional)):
                continue
            partner: dict[int, int] = {}
            for (kind, low, high), pieces in alike.items():
                turned = frozenset(_normalised(_moved(each, motion, each)) for each in kind)
                if len(images := alike.get((turned, low, high), [])) == len(pieces):
                    partner.update(zip(pieces, images, strict=True))
            if len(partner) == len(self.rules) and all(
                (partner[piece], frozenset(_moved(cells, motion, board.cells))) in placed
                for piece, cells in placed
            ):
                yield motion, [partner[piece] for piece in range(len(partner))]

    def _turns(self, seed: int) -> list[int]:
        order, state = list(range(len(self.all_shapes))), seed
        for left in range(len(order) if seed else 0, 1, -1):  # a shuffle by SplitMix64
            mixed = state = (state + 0x9E3779B97F4A7C15) % _WORD
            mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % _WORD
            mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % _WORD
            other = (mixed ^ mixed >> 31) % left
            order[left - 1], order[other] = order[other], order[left - 1]

        def rank(shape: int) -> tuple[bool, bool, int]:
            piece = self.all_shapes[shape][0]
            return piece == self.gap, self.quantities[piece].min == 0, -self.quantities[piece].size

        return _places_in(sorted(order, key=rank))

    def cover(self) -> _Cover:
        options = []
        for shape, (piece, blocks) in enumerate(self.all_shapes):
            firsts = self.optional if piece == self.gap else range(len(self.cells))
            for first in firsts if self.quantities[piece].max else ():
                down, across = self.cells[first][0], self.cells[first][1] - blocks[0][1]
                cells = [self.number.get((r + down, c + across), -1) for r, c in blocks]
                if -1 not in cells:
                    options.append(_Option(shape << 16 | first, piece, cells, 1, piece != self.gap))
        options = self._pruned(options)

        sizes = Counter(option.piece for option in options)
        singles = [
            piece
            for piece in range(self.gap if self.symmetries else 0)
            if self.quantities[piece].max == 1
            and all(s[piece] == piece for _, s in self.symmetries)
        ]

        def merit(piece: int) -> tuple[int, int]:
            return (1, -sizes[piece]) if self.quantities[piece].min else (0, sizes[piece])

        anchor = max(singles, key=merit, default=-1)
        return _Cover(options, self.quantities, range(len(self.cells)), anchor)

    def _pruned(self, options: list[_Option]) -> list[_Option]:
        height, width = _size(self.cells)
        if (width + 1) * (height + 1) > 512 or len(options) > 40_000:
            return options
        if any(len(_regions(shapes[0])) > 1 for _, shapes, _, _ in self.rules):
            return options
        areas = 1
        for size, _, most, _, _ in self.quantities[:-1]:
            for _ in range(most):
                areas |= areas << size

        def fillable(region: list[Cell]) -> bool:
            gaps = min(len(self.spare.intersection(region)), self.quantities[-1].max)
            return bool(areas >> len(region) - gaps & (2 << gaps) - 1)

        def rest(option: _Option) -> set[Cell]:
            return set(self.cells).difference(self.cells[cell] for cell in option.cells)

        return [option for option in options if all(map(fillable, _regions(rest(option))))]

    def _image(self, symmetry: int, option: _Option) -> _Option:
        images, partners = self.symmetries[symmetry]
        cells, piece = sorted(images[c] for c in option.cells), [*partners, self.gap][option.piece]
        shape = self.shape_number[piece, _normalised([self.cells[cell] for cell in cells])]
        return option._replace(code=shape << 16 | cells[0], piece=piece, cells=cells)

    def fold(self, cover: _Cover, symmetry: int) -> _Cover:
        images, partners = self.symmetries[symmetry]
        own_cell, own_piece = _orbits(images), _orbits([*partners, self.gap])
        cells_in, pieces_in = Counter(own_cell), Counter(own_piece)
        options = []
        for option in cover.options:
            members, image = 1, self._image(symmetry, option)
            while image.code > option.code:
                members, image = members + 1, self._image(symmetry, image)
            cells, piece = sorted({own_cell[c] for c in option.cells}), own_piece[option.piece]
            copies = members // pieces_in[piece]
            if (
                image.code == option.code
                and sum(cells_in[cell] for cell in cells) == members * len(option.cells)
                and copies <= self.quantities[option.piece].max
                and not 0 < self.quota < members * option.members
            ):
                options.append(_Option(option.code, piece, cells, copies, members * option.members))
        quantities = [self.quantities[own_piece.index(piece)] for piece in range(len(pieces_in))]
        return _Cover(options, quantities, own_cell, -1, symmetry)

    def plan(self, cover: _Cover, cell_order: list[int], expected: str) -> schema.SavedPlan:
        order = list(dict.fromkeys(cover.own_cell[cell] for cell in cell_order))
        step_of, window_bits = _places_in(order), 1
        moves: list[list[tuple[_Option, int]]] = [[] for _ in order]
        for option in sorted(cover.options, key=lambda each: self.turns[each.code >> 16]):
            steps = [step_of[cell] for cell in option.cells]
            if weight := self._weight(option, step_of) if option.piece == cover.anchor else 1:
                moves[min(steps)].append((option, weight))
                window_bits = max(window_bits, max(steps) - min(steps) + 1)

        limits = [(n, q.min, q.max) for n, q in enumerate(cover.quantities) if q.counted]
        counters, first = [], window_bits
        for piece, low, high in [*limits, (-1, self.quota, self.quota)]:
            if high:
                counters.append((piece, first, (high - 1).bit_length(), low, high))
                first += (high - 1).bit_length() + 1
        plan = schema.SavedPlan(
            cover.folded_by,
            order,
            [[option.code for option, _ in each] for each in moves],
            cover.anchor,
            [(option.code, weight) for each in moves for option, weight in each if weight != 1],
            window_bits,
            counters,
        )
        self.verify(expected, self._tables(plan, moves, max(first, window_bits + 1)))
        return plan

    def _weight(self, option: _Option, step_of: list[int]) -> int:
        orbit = [option, *(self._image(each, option) for each in range(len(self.symmetries)))]
        first = min(orbit, key=lambda each: (min(step_of[c] for c in each.cells), each.code))
        return len({each.code for each in orbit}) if first.code == option.code else 0

    def _tables(
        self, plan: schema.SavedPlan, moves: list[list[tuple[_Option, int]]], key_bits: int
    ) -> bytes:
        """The words by which format 1 described a plan."""
        key_words = next(words for words in (1, 2, 4, 8) if key_bits <= 64 * words)
        step_of, first_bit = _places_in(plan.order), {each[0]: each[1] for each in plan.counters}

        def split(key: int) -> list[int]:
            return [key >> 64 * word for word in range(key_words)]

        words = [plan.window_bits, key_bits, plan.anchor, plan.folded_by >= 0]
        words += [number for counter in plan.counters for number in counter] + step_of + self.turns
        words += split(sum((1 << bits) - high << at for _, at, bits, _, high in plan.counters))
        words.append(0)
        for each in moves:
            words.append(words[-1] + len(each))
        for step, each in enumerate(moves):
            for (code, piece, cells, copies, members), weight in each:
                change = sum(1 << step_of[cell] - step for cell in cells)
                for counter, amount in (piece, copies), (-1, members):
                    change |= amount << first_bit[counter] if counter in first_bit else 0
                words += [weight, piece, code >> 16, code & 0xFFFF, *split(change)]
        return pack(f"{len(words)}Q", *(word % _WORD for word in words))


def _rules(puzzle: Puzzle) -> list[tuple[str, list[tuple[Cell, ...]], int, int | None]]:
    """Each piece's name, orientations, and least and most copies."""
    rules = []
    for piece in puzzle.pieces:
        turned = (piece.shape.oriented(n).cells for n in _ALLOWED[piece.moves or puzzle.moves])
        most = None if piece.max == "any" else piece.max
        least = ((most or 0) if puzzle.goal == "fit" else 0) if piece.min is None else piece.min
        rules.append((piece.name, list(dict.fromkeys(turned)), least, most))
    return rules


def _size(cells: Sequence[Cell]) -> tuple[int, int]:
    height, width = (max(axis) - min(axis) + 1 for axis in zip(*cells or [(0, 0)], strict=True))
    return height, width


def _moved(cells: Iterable[Cell], motion: Motion, within: Iterable[Cell]) -> list[Cell]:
    """The images of cells when the bounding box of `within` moves, keeping its first corner."""
    (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*within, strict=True))
    flip_rows, flip_columns, transpose = motion
    flipped = (
        (bottom - r if flip_rows else r - top, right - c if flip_columns else c - left)
        for r, c in cells
    )
    return [(top + c, left + r) if transpose else (top + r, left + c) for r, c in flipped]


def _normalised(cells: list[Cell]) -> tuple[Cell, ...]:
    top, left = map(min, zip(*cells, strict=True))
    return tuple(sorted((r - top, c - left) for r, c in cells))


def _beside(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]


def _regions(cells: Iterable[Cell]) -> list[list[Cell]]:
    left, regions = set(cells), []
    while left:
        regions.append(region := [left.pop()])
        for cell in region:
            region += (reached := left.intersection(_beside(cell)))
            left -= reached
    return regions


def _orbits(images: Sequence[int]) -> list[int]:
    """For each item the number of its orbit, counted in the order of their least members."""
    orbits, number = [-1] * len(images), 0
    for item in range(len(images)):
        if orbits[item] < 0:
            while orbits[item] < 0:
                orbits[item], item = number, images[item]
            number += 1
    return orbits


def _places_in(order: Sequence[int]) -> list[int]:
    return sorted(range(len(order)), key=order.__getitem__)
