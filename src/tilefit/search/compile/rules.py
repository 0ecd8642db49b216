"""What a puzzle's rules make of its placements. No rule has a search of its own.

Zones and patterns filter the placements. An open group is a blank of one cell that lies only on
the group. A piece that keeps apart also takes the edges or corners round it, as extra items.
Triangles and wrapped boards come here even without rules, since their shapes do not simply slide.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell, Grid
from tilefit.grids.placements import CELL_BITS, Placements, check_listable, distinct, spots_of
from tilefit.model.limits import within_limit
from tilefit.model.piece import Apart
from tilefit.model.puzzle import Puzzle, Rule, rules_of
from tilefit.model.rules import board_pattern, lettered_orientations, undecided_groups
from tilefit.model.symmetry import Symmetry
from tilefit.model.wording import plural
from tilefit.search.compile.problem import Impossible, Quantity
from tilefit.search.compile.scores import least_cost

MAX_TRIALS = 3_000_000  # of a shape at a cell
MAX_ITEMS = (1 << CELL_BITS) - 1
EVERY_PIECE = -1
SHARE_WORTH_COUNTING = 1 / 3  # of the edges or corners; if more may be left, a count prunes little

Spot = tuple[Cell, ...]  # a placement's cells, rising
Test = Callable[[int, Sequence[Cell]], bool]  # of an orientation, and where each of its cells lies


class Junction(NamedTuple):
    """An edge or a corner, as an extra item. Only the cells that meet there tell it from others."""

    piece: int  # whose copies may not share it, or EVERY_PIECE
    cells: frozenset[int]
    twin: int  # its number among those where just the same cells meet, as on the board's rim


class Listed:
    """The placements that the rules allow on the free `cells`, and after them the blanks'.

    `obstacles` says, for each piece that a rule leaves no placement, which rule that is.
    """

    def __init__(self, puzzle: Puzzle, cells: Sequence[Cell], pause: Callable[[], None]) -> None:
        self._puzzle, self._cells, self._pause = puzzle, cells, pause
        self._numbers = {cell: number for number, cell in enumerate(cells)}
        self._letters, self._rules = board_pattern(puzzle), list(rules_of(puzzle).values())
        self._shapes: list[tuple[int, Sequence[Cell]]] = []
        self._extras: list[Sequence[int]] = []
        self._junctions: dict[Junction, int] = {}
        self._least_taken: list[int] = []  # by each piece, of the junctions of every piece
        self._open: list[Quantity] = []
        self.obstacles: dict[int, str] = {}

        self._grid = puzzle.board.geometry
        orientations = sum(len(rule.orientations) for rule in self._rules)
        if not self._grid.slides_anywhere:
            check_listable(len(cells), orientations)
        within_limit(len(cells) * orientations, MAX_TRIALS, "placements to try against the rules")
        shared = self._add_junctions(EVERY_PIECE, puzzle.apart)
        self._shared_count = len(self._junctions)
        for piece, rule in enumerate(self._rules):
            self._add_piece(piece, rule, shared)
        self._add_open_cells()
        self._add_untaken_junctions()
        self.placements = Placements(cells, self._shapes, slide=False, extras=self._extras)

    @property
    def open_cells(self) -> int:
        return sum(each.min for each in self._open)

    def blanks(
        self, quantities: Sequence[Quantity], values: Sequence[int], quota: int
    ) -> list[Quantity]:
        """Those that go between the pieces' `quantities` and the gap's, which is the last."""
        own_count = len(self._junctions) - self._shared_count
        blanks = list(self._open)
        if self._shared_count:
            blanks.append(self._untaken(quantities, values, quota))
        if own_count:
            blanks.append(Quantity(0, 0, own_count, counted=False))
        return blanks

    def extended(self, symmetry: Symmetry, quantities: int) -> Symmetry:
        """To the extra items, and to the blanks, each of which is its own image."""
        cells, pieces = symmetry
        images = (
            Junction(
                piece if piece == EVERY_PIECE else pieces[piece],
                frozenset(cells[c] for c in met),
                twin,
            )
            for piece, met, twin in self._junctions
        )
        extras = [len(cells) + self._junctions[image] for image in images]
        return Symmetry([*cells, *extras], [*pieces, *range(len(pieces), quantities - 1)])

    def _add_piece(self, piece: int, rule: Rule, shared: Sequence[list[int]]) -> None:
        spots = self._allowed(piece, rule)
        is_implied = rule.max == 1 or self._puzzle.apart in (rule.apart, "corners")
        own = self._add_junctions(piece, None if is_implied else rule.apart)
        self._shapes += [(piece, spot) for spot in spots]
        if not shared and not own:
            self._extras += [()] * len(spots)
            self._least_taken.append(0)
            return
        sizes = []
        for spot in spots:
            self._pause()
            numbers = [self._numbers[cell] for cell in spot]
            taken = {item for cell in numbers for item in shared[cell]} if shared else set()
            sizes.append(len(taken))
            taken.update(item for cell in (numbers if own else ()) for item in own[cell])
            self._extras.append(sorted(taken))
        self._least_taken.append(min(sizes, default=0))

    def _allowed(self, piece: int, rule: Rule) -> Sequence[Sequence[Cell]]:
        self._pause()
        shapes = [shape.cells for shape in rule.orientations]
        spots = list(spots_of(self._grid, self._cells, shapes))
        for passes, obstacle in self._filters(piece, rule) if spots else ():
            self._pause()
            if not (spots := [each for each in spots if passes(*each)]):
                self.obstacles[piece] = obstacle
                break
        # Where shapes slide, no two lie on the same cells, and each spot is rising.
        return [spot for _, spot in spots] if self._grid.slides_anywhere else distinct(spots)

    def _filters(self, piece: int, rule: Rule) -> Iterator[tuple[Test, str]]:
        """Tests of a shape at a spot, each with what to say if no placement passes it."""
        within, covers = rule.within, rule.covers
        if within is not None:
            yield lambda _, spot: within.issuperset(spot), "does not fit in its zone, 'within'"
        if covers is not None:
            there = " from its zone, 'within'" * (within is not None)
            yield (
                lambda _, spot: not covers.isdisjoint(spot),
                f"can reach no cell of 'covers'{there}",
            )
        if rule.pattern and self._letters:
            yield self._matcher(rule), self._pattern_obstacle(rule)
        if crowded := self._beside_placed(piece, rule):
            obstacle = "has no room to lie 'apart' from the placed pieces"
            yield lambda _, spot: crowded.isdisjoint(spot), obstacle

    def _matcher(self, rule: Rule) -> Test:
        wanted = defaultdict(list)  # for each shape, its ways of being lettered
        for lettered in lettered_orientations(rule.pattern or "", rule.moves, grid=rule.shape.grid):
            letters = [(index, mark) for index, (_, mark) in enumerate(lettered) if mark != "#"]
            wanted[tuple(cell for cell, _ in lettered)].append(letters)
        beneath, ways = self._letters.get, [wanted[shape.cells] for shape in rule.orientations]
        return lambda shape, spot: any(
            all(beneath(spot[index], mark) == mark for index, mark in way) for way in ways[shape]
        )

    def _pattern_obstacle(self, rule: Rule) -> str:
        lacking = set(rule.pattern or "").difference("#./|", self._letters.values())
        if lacking:
            return f"has the letter {min(lacking)!r}, which the board's 'pattern' lacks"
        there = " that its zones allow" * (rule.within is not None or rule.covers is not None)
        return f"matches the board's 'pattern' nowhere{there}"

    def _beside_placed(self, piece: int, rule: Rule) -> set[Cell]:
        crowded: set[Cell] = set()
        for apart, name in (
            (self._puzzle.apart, None),
            (rule.apart, self._puzzle.pieces[piece].name),
        ):
            placed = [each for each in self._puzzle.placed if apart and name in (None, each.piece)]
            if apart and placed:
                taken = {
                    j
                    for each in placed
                    for cell in each.cells
                    for j in _round(self._grid, cell, apart)
                }
                crowded.update(
                    c for c in self._cells if not taken.isdisjoint(_round(self._grid, c, apart))
                )
        return crowded

    def _add_junctions(self, piece: int, apart: Apart | None) -> list[list[int]]:
        """Returns the items round each cell.

        One that only a single cell touches keeps nothing apart. It is kept for every piece alone,
        where a piece must take all its rim for the count of those left over to prune well.
        """
        if not apart:
            return []
        meeting = defaultdict(list)
        for number, cell in enumerate(self._cells):
            for junction in _round(self._grid, cell, apart):
                meeting[junction].append(number)
        around: list[list[int]] = [[] for _ in self._cells]
        twins: Counter[frozenset[int]] = Counter()
        for cells in map(frozenset, meeting.values()):
            if piece == EVERY_PIECE or (len(cells) > 1 and not twins[cells]):
                item = self._junctions[Junction(piece, cells, twins[cells])] = len(self._junctions)
                twins[cells] += 1
                for number in cells:
                    around[number].append(item)
        if len(self._cells) + len(self._junctions) > MAX_ITEMS:
            raise PuzzleError(
                f"the board is too large for 'apart': its cells, and its {apart} once for each "
                f"piece with that rule, may number {MAX_ITEMS:,} in all"
            )
        return around

    def _add_open_cells(self) -> None:
        for name, cells, left_open in undecided_groups(self._puzzle):
            free = sorted(self._numbers.keys() & (cells - self._puzzle.required))
            if len(free) < left_open:
                raise Impossible(
                    f"the 'open' group {name!r} must leave {plural(left_open, 'cell')} uncovered, "
                    f"but 'required' leaves it only {len(free):,}"
                )
            if left_open:
                self._add_blanks(len(self._open), [([cell], []) for cell in free])
                self._open.append(Quantity(1, left_open, left_open, counted=True))

    def _add_untaken_junctions(self) -> None:
        shared, every = self._shared_count, len(self._junctions)
        for number, items in enumerate(filter(None, [range(shared), range(shared, every)])):
            self._add_blanks(len(self._open) + number, [([], [item]) for item in items])

    def _add_blanks(self, number: int, spots: Iterable[tuple[list[Cell], list[int]]]) -> None:
        for cells, extras in spots:
            self._shapes.append((len(self._rules) + number, cells))
            self._extras.append(extras)

    def _untaken(
        self, quantities: Sequence[Quantity], values: Sequence[int], quota: int
    ) -> Quantity:
        """The edges or corners must add up just as the area must, and are often far scarcer."""
        *pieces, gap = quantities
        to_cover = len(self._cells) - self.open_cells - gap.max
        needed = max(
            least_cost(pieces, self._least_taken, [each.size for each in pieces], to_cover),
            least_cost(pieces, self._least_taken, values, quota),
        )
        if (left := self._shared_count - needed) < 0:
            apart = self._puzzle.apart
            raise Impossible(
                f"to lie 'apart', each piece needs the {apart} of its cells to itself: that is at "
                f"least {needed:,} {apart}, and the board has {self._shared_count:,}"
            )
        return Quantity(
            0,
            0,
            left
            if (tight := left <= SHARE_WORTH_COUNTING * self._shared_count)
            else self._shared_count,
            tight,
        )


def _round(grid: Grid, cell: Cell, apart: Apart) -> Iterable[Hashable]:
    """A cell's edges or corners, each under the name that it has from every side."""
    if apart == "corners":
        return grid.corners(cell)
    return [frozenset((cell, other)) for other in grid.neighbours(cell)]
