"""Cutting a large board into blocks, of which each different one is solved only once.

L trominoes on 99x99, say, come down to a handful of small rectangles. A box is cut in two near its
middle, and so on, backtracking until every block has a tiling. Any other region first has boxes cut
off it. What cannot be tiled like this stays empty, and is left to window repair.

A cut is straight along an axis, of however many there are. A block is an integer with a bit for
each cell, shifted to the corner, so that equal blocks are equal numbers wherever they lie.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, starmap
from math import prod
from operator import sub
from random import Random
from typing import NamedTuple

from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.problem import CELL_BITS, Codes, Exhausted, Problem, Quantity
from tilefit.cover.race import Method, Slice
from tilefit.grids.grid import Cell
from tilefit.model.area import subset_sums
from tilefit.search.spatial.repair import repair
from tilefit.search.spatial.subproblem import CELL_MASK, axes_of, separate_parts
from tilefit.search.spatial.tiling import Tiling, fill


def by_blocks(problem: Problem, control: Control) -> Method[Codes]:
    """Each attempt searches larger blocks and windows than the last, and for longer."""
    random = Random(control.seed)
    largest = problem.largest_size
    step = Slice(tuning.MOVES_PER_VISIT * problem.cell_count / 4)
    sites = _Sites(problem)
    yield step
    cutter, regions = _Cutter(problem, sites, random), []
    if problem.placements.slide and sites.count <= tuning.MOST_SITES_PER_CELL * problem.cell_count:
        yield step
        parts = separate_parts(problem)
        yield step
        regions = [sites.block_of(part) for part in parts]
    for attempt in count():
        cutter.begin(
            most_cells=tuning.SEARCHED_PIECES * largest * tuning.BLOCK_SIZE_GROWTH**attempt,
            moves=tuning.BLOCK_MOVES * tuning.BLOCK_MOVES_GROWTH**attempt,
        )
        tiling = Tiling(problem)
        yield step
        for region in regions:
            yield from cutter.cover(region, tiling)
        codes = yield from repair(tiling, 2 * cutter.most_cells, 2 * cutter.moves, random)
        if codes is not None:
            return codes
    return None


class Block(NamedTuple):
    bits: int
    sides: tuple[int, ...]  # of the smallest box that holds it
    corner: int  # that box's first site
    area: int

    @property
    def is_box(self) -> bool:
        return self.area == prod(self.sides)


Cut = tuple[int, int]  # an axis, and how far along it from the block's corner


class _Sites:
    """Numbers the sites of the board's bounding box, and cuts blocks."""

    def __init__(self, problem: Problem) -> None:
        axes = axes_of(problem)
        self._sides = tuple(max(axis) - min(axis) + 1 for axis in axes)
        self._strides = [prod(self._sides[axis + 1 :]) for axis in range(len(axes))]
        self.count = prod(self._sides)
        self.site_of = [0] * problem.cell_count
        for axis, stride in zip(axes, self._strides, strict=True):
            low = min(axis)
            self.site_of = [
                s + (at - low) * stride for s, at in zip(self.site_of, axis, strict=True)
            ]
        self.cell_on = {site: cell for cell, site in enumerate(self.site_of)}
        self._masks: dict[Cut, int] = {}

    def block_of(self, cells: Sequence[int]) -> Block:
        sites = [self.site_of[cell] for cell in cells]
        corner, sides = 0, []
        for stride, side in zip(self._strides, self._sides, strict=True):
            along = [site // stride % side for site in sites]
            corner += min(along) * stride
            sides.append(max(along) - min(along) + 1)
        digits = bytearray(b"0" * (sites[-1] - corner + 1))
        for site in sites:
            digits[corner - site - 1] = ord("1")
        return Block(int(digits, 2), tuple(sides), corner, len(cells))

    def cells_of(self, block: Block) -> list[int]:
        digits = enumerate(reversed(f"{block.bits:b}"), block.corner)
        return [self.cell_on[site] for site, digit in digits if digit == "1"]

    def halves(self, block: Block, cut: Cut) -> tuple[Block, Block]:
        near = block.bits & self._before(*cut)
        shift = cut[1] * self._strides[cut[0]]
        sides = list(block.sides)
        sides[cut[0]] = cut[1]
        first = self._trimmed(near, sides, block.corner)
        sides[cut[0]] = block.sides[cut[0]] - cut[1]
        return first, self._trimmed((block.bits ^ near) >> shift, sides, block.corner + shift)

    def steps(self, block: Block) -> Iterator[Cut]:
        """The first and last places along each axis where the block's cross-section changes."""
        for axis, (stride, side) in enumerate(zip(self._strides, block.sides, strict=True)):
            changes = (block.bits ^ block.bits >> stride) & self._before(axis, side - 1)
            if changes:
                yield axis, next(at for at in count(1) if changes & self._before(axis, at))
                from_far = count(side - 1, -1)
                yield axis, next(at for at in from_far if self._past(changes, axis, at - 1))

    def _trimmed(self, bits: int, box: Sequence[int], corner: int) -> Block:
        sides, area = list(box), bits.bit_count()
        for axis, stride in enumerate(self._strides if area < prod(sides) else ()):
            while not bits & self._before(axis, 1):
                bits, corner, sides[axis] = bits >> stride, corner + stride, sides[axis] - 1
            while not self._past(bits, axis, sides[axis] - 1):
                sides[axis] -= 1
        return Block(bits, tuple(sides), corner, area)

    def _past(self, bits: int, axis: int, at: int) -> bool:
        return bits & self._before(axis, at) != bits

    def _before(self, axis: int, at: int) -> int:
        """The sites whose coordinate on an axis is less than `at`."""
        if (axis, at) not in self._masks:
            stride, side = self._strides[axis], self._sides[axis]
            period = "0" * (side - at) * stride + "1" * at * stride
            self._masks[axis, at] = int(period * (self.count // len(period)), 2)
        return self._masks[axis, at]


class _Solution(NamedTuple):
    copies: list[int]  # of each piece
    placements: list[tuple[int, int]]  # a shape, and its first site from the block's corner


def _turns_every_way(problem: Problem) -> bool:
    """Whether a quarter turn makes each shape another of its piece, so a box may lie any way."""

    def from_first(piece: int, cells: Sequence[Cell]) -> tuple[int, frozenset[Cell]]:
        first = min(cells)
        return piece, frozenset(tuple(map(sub, cell, first)) for cell in cells)

    shapes = problem.placements.shapes
    if (
        not problem.placements.slide
        or len(shapes) * problem.largest_size > tuning.MOST_TURNED_CELLS
    ):
        return False
    known = set(starmap(from_first, shapes))
    return all(
        from_first(piece, [(*c[:axis], c[axis + 1], -c[axis], *c[axis + 2 :]) for c in cells])
        in known
        for piece, cells in shapes
        for axis in range(len(cells[0]) - 1)
    )


class _Cutter:
    """Remembers what it has learnt of blocks, and does not search a failed box on another side."""

    def __init__(self, problem: Problem, sites: _Sites, random: Random) -> None:
        self._problem, self._sites, self._random = problem, sites, random
        pieces = [each for each in problem.quantities[:-1] if each.max]
        self._reach = max((each.size for each in pieces), default=1)
        self._areas = subset_sums([(each.size, each.max) for each in pieces], problem.cell_count)
        kinds = sum(each.counted for each in pieces)
        self._few_cells = max(tuning.UNCUT_PIECES, 4 * kinds) * self._reach
        self._untouched = Tiling(problem)
        self._cuts: dict[int, Cut] = {}  # into two blocks that have tilings
        self._solutions: dict[int, list[_Solution]] = {}
        self._impossible: set[tuple[object, tuple[Quantity, ...]]] = set()
        self._boxes_turn = _turns_every_way(problem)
        self.begin(0, 0)

    def begin(self, most_cells: float, moves: float) -> None:
        """Sets the limits of a search, and forgets what failed only for the old ones."""
        self.most_cells, self.moves = most_cells, moves
        self._failed = set(self._impossible)
        self._uncut: set[int] = set()

    def cover(self, region: Block, tiling: Tiling) -> Method[None]:
        """Lays all the blocks that it can."""
        waiting = [region]
        while waiting:
            block = waiting.pop()
            tiled = yield from self._tiles(block)
            if block.bits in self._cuts:
                waiting += self._sites.halves(block, self._cuts[block.bits])
            elif tiled:
                yield from self._lay(block, tiling)
            elif block.area > self.most_cells and (cut := (yield from self._best_cut(block))):
                waiting += self._sites.halves(block, cut)
        return None

    def _tiles(self, block: Block) -> Method[bool]:
        """Whether the block has a tiling with its share of the pieces, as far as can be found."""
        if block.bits in self._cuts or block.bits in self._solutions:
            return True
        if block.bits in self._uncut or not self._adds_up(block.area):
            return False
        if block.is_box and block.area > self._few_cells:
            cuts = self._middle_cuts(block)
            yield Slice(tuning.MOVES_PER_CUT * len(cuts) / 4)
            for axis, at in cuts:
                area = block.area // block.sides[axis] * at
                if not (self._adds_up(area) and self._adds_up(block.area - area)):
                    continue
                yield Slice(tuning.MOVES_PER_CUT)
                small, large = sorted(self._sites.halves(block, (axis, at)), key=lambda b: b.area)
                if (yield from self._tiles(small)) and (yield from self._tiles(large)):
                    self._cuts[block.bits] = axis, at
                    return True
        if block.area <= self.most_cells:
            share = self._untouched.fair_share(block.area)
            if (yield from self._solve(block, share)):
                return True
        self._uncut.add(block.bits)
        return False

    def _best_cut(self, block: Block) -> Method[Cut]:
        """Of a block that has no tiling as a whole. Best is a cut that leaves nothing to repair."""
        cuts = list(dict.fromkeys([*self._sites.steps(block), *self._middle_cuts(block)]))
        halves = {}
        for cut in cuts:
            yield Slice(4 * tuning.MOVES_PER_CUT)
            halves[cut] = self._sites.halves(block, cut)
        for cut, (a, b) in halves.items():
            if (
                a.is_box
                and b.is_box
                and (yield from self._tiles(a))
                and (yield from self._tiles(b))
            ):
                return cut
        thick = 2 * self._reach
        for cut, (a, b) in halves.items():
            for box, rest in (a, b), (b, a):
                if box.is_box and rest.sides[cut[0]] >= thick and (yield from self._tiles(box)):
                    return cut

        def merit(cut: Cut) -> tuple[bool, int, int]:
            a, b = halves[cut]
            thinnest = min(a.sides[cut[0]], b.sides[cut[0]])
            return thinnest >= self._reach, self._adds_up(a.area) + self._adds_up(b.area), thinnest

        return max(cuts, key=merit, default=None)

    def _middle_cuts(self, block: Block) -> list[Cut]:
        """A box that can be cut at all can usually be cut within two pieces of its middle."""
        cuts = []
        for axis, side in sorted(enumerate(block.sides), key=lambda each: -each[1]):
            first = max(side // 2 - 2 * self._reach, 1)
            last = side // 2 if block.is_box else side - first
            places = range(first, last + 1) if side > 1 else range(0)
            nearest = sorted(places, key=lambda at: abs(side / 2 - at) + 3 * self._random.random())
            cuts += [(axis, at) for at in nearest]
        return cuts

    def _adds_up(self, area: int) -> bool:
        return bool(self._areas >> area & 1)

    def _solve(self, block: Block, share: list[Quantity]) -> Method[_Solution]:
        """A known solution that has these quantities, or else a new one."""
        for known in self._solutions.get(block.bits, ()):
            if all(q.min <= n <= q.max for q, n in zip(share, known.copies, strict=False)):
                return known
        form = tuple(sorted(block.sides)) if block.is_box and self._boxes_turn else block.bits
        if (question := (form, tuple(share))) in self._failed:
            return None
        cells, seed, codes = self._sites.cells_of(block), self._random.getrandbits(64), None
        try:
            codes = yield from fill(self._problem, cells, share, self.moves, seed)
        except Exhausted:
            self._impossible.add(question)
        if codes is None:
            self._failed.add(question)
            return None
        solution = _Solution([0] * (len(share) - 1), [])
        for code in codes:
            solution.copies[self._problem.placements.piece_of(code)] += 1
            site = self._sites.site_of[code & CELL_MASK] - block.corner
            solution.placements.append((code >> CELL_BITS, site))
        self._solutions.setdefault(block.bits, []).append(solution)
        return solution

    def _lay(self, block: Block, tiling: Tiling) -> Method[None]:
        """With a fair share of the pieces that are left, or failing that with any of them."""
        solution = yield from self._solve(block, tiling.fair_share(block.area))
        solution = solution or (yield from self._solve(block, tiling.share(block.area, least=0)))
        yield Slice(tuning.MOVES_PER_VISIT * block.area)
        if solution:
            cell_on, corner = self._sites.cell_on, block.corner
            tiling.lay(s << CELL_BITS | cell_on[corner + site] for s, site in solution.placements)
        return None
