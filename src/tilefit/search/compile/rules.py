"""What a puzzle's rules make of its placements. No rule has a search of its own.

Zones and patterns filter the placements. A piece that keeps apart also takes extra items; see
junctions.py. For totals and open groups, see totals.py; for symmetry, symmetric.py.
Triangles and wrapped boards come here even without rules, since their shapes do not simply slide.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress

from tilefit.cover import tuning
from tilefit.cover.problem import Impossible, Placements, Quantity, Sharing, Symmetry
from tilefit.grids.grid import Cell
from tilefit.grids.placements import check_listable, distinct, spots_of
from tilefit.model.letters import ANY_CELL
from tilefit.model.limits import MAX_SHARES, MAX_TRIALS, within_limit
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.rule_words import no_two_pieces
from tilefit.model.rules import PieceRule
from tilefit.search.compile.junctions import EVERY_PIECE, Junctions
from tilefit.search.compile.scores import least_cost
from tilefit.search.compile.symmetric import Orbits
from tilefit.search.compile.totals import Totals

Test = Callable[[int, Sequence[Cell]], bool]  # of an orientation, and where each of its cells lies


class ListedPlacements:
    """The placements that the rules allow on the free `cells`, and after them the blanks'.

    `obstacles` says, for each piece that a rule leaves no placement, which rule that is.
    """

    def __init__(self, puzzle: Puzzle, cells: Sequence[Cell], pause: Callable[[], None]) -> None:
        self._puzzle, self._cells, self._pause = puzzle, cells, pause
        self._numbers = {cell: number for number, cell in enumerate(cells)}
        self._letters, self._rules = rules_of(puzzle).letters, list(rules_of(puzzle).values())
        self._shapes: list[tuple[int, Sequence[Cell]]] = []
        self._extras: list[Sequence[int]] = []
        self._least_taken: list[int] = []  # by each piece, of the junctions of every piece
        self._open: list[Quantity] = []
        self._barred_by_mark: dict[str, set[Cell]] = {}
        self.obstacles: dict[int, str] = {}

        self._grid = puzzle.board.geometry
        self._junctions = Junctions(self._grid, cells)
        orientations = sum(len(rule.orientations) for rule in self._rules)
        if not self._grid.slides_anywhere:
            check_listable(len(cells), orientations)
        within_limit(len(cells) * orientations, MAX_TRIALS, "placements to try against the rules")
        shared = self._junctions.add(EVERY_PIECE, puzzle.apart) if puzzle.apart else []
        self._shared_count = len(self._junctions)
        totals = Totals(puzzle)
        self._totals = totals if totals.lacks else None
        self._orbits: Orbits | None = None
        spots = [self._allowed(piece, rule) for piece, rule in enumerate(self._rules)]
        for piece, own in enumerate(self._with_images(spots)):
            self._add_piece(piece, own, shared)
        for openable, count in totals.openings:
            blanks = [([cell], list[int]()) for cell in filter(self._may_stay_empty, openable)]
            self._add_blanks(len(self._open), blanks)
            self._open.append(Quantity(1, count, count, counted=True))
        if self._orbits:  # the gap can have no colour, so a blank takes its place
            spare = sorted(filter(self._may_stay_empty, rules_of(puzzle).spare))
            self._add_blanks(len(self._open), [([cell], []) for cell in spare])
        self._add_untaken_junctions()
        self.placements = Placements(cells, self._shapes, slide=False, extras=self._extras)
        self.sharing = self._sharing()

    @property
    def open_cells(self) -> int:
        return sum(each.min for each in self._open)

    def blanks(
        self, quantities: Sequence[Quantity], values: Sequence[int], quota: int
    ) -> list[Quantity]:
        """Those that follow the pieces' `quantities`. The gap's is the last of both."""
        gap = quantities[-1]
        if self._totals:
            self._totals.check_area(gap, len(self._cells) - self.open_cells)
        own_count = len(self._junctions) - self._shared_count
        blanks = self._open + [gap] * bool(self._orbits)
        if self._shared_count:
            blanks.append(self._untaken(quantities, values, quota))
        if own_count:
            blanks.append(Quantity(0, 0, own_count, counted=False))
        return [*blanks, Quantity(1, 0, 0, counted=False) if self._orbits else gap]

    def extended(self, symmetry: Symmetry, quantities: int) -> Symmetry:
        """To the extra items, and to the blanks, each of which is its own image."""
        cells, pieces = symmetry
        extras = [len(cells) + item for item in self._junctions.images(symmetry)]
        return Symmetry([*cells, *extras], [*pieces, *range(len(pieces), quantities - 1)])

    def _with_images(self, spots: list[Sequence[Sequence[Cell]]]) -> list[Sequence[Sequence[Cell]]]:
        """Each piece's spots, less any that no symmetric solution can have."""
        if not (image := rules_of(self._puzzle).self_image):
            return spots
        named = list(zip(rules_of(self._puzzle), spots, strict=True))
        every = ((name, frozenset(spot)) for name, own in named for spot in own)
        orbits = self._orbits = Orbits(self._puzzle, image, every, self._pause)
        for piece, (name, own) in enumerate(named):
            spots[piece] = [spot for spot in own if (name, frozenset(spot)) in orbits.of_spot]
            most = self._rules[piece].max
            if most is not None and image.pieces.get(name) == name:
                spots[piece] = [
                    s for s in spots[piece] if len(orbits.of_spot[name, frozenset(s)]) <= most
                ]
            if own and not spots[piece]:
                self.obstacles[piece] = f"can nowhere have its image by {image.words}"
        return spots

    def _may_stay_empty(self, cell: Cell) -> bool:
        return cell in self._numbers and (not self._orbits or self._orbits.may_stay_empty(cell))

    def _sharing(self) -> Sharing:
        totals, orbits, names = self._totals, self._orbits, dict(enumerate(rules_of(self._puzzle)))
        amounts, colours, shares = [], [], 0
        for piece, cells in self._shapes if totals or orbits else ():
            self._pause()
            if totals:
                amounts.append(totals.amounts(cells if piece in names else ()))
                shares += len(amounts[-1])
                within_limit(shares, MAX_SHARES, "or more times that a placement meets a total")
            if orbits:
                colours.append(orbits.colours(names.get(piece), cells))
        return Sharing(totals.ranges() if totals else (), amounts, colours)

    def _add_piece(
        self, piece: int, spots: Sequence[Sequence[Cell]], shared: Sequence[list[int]]
    ) -> None:
        rule = self._rules[piece]
        is_implied = rule.max == 1 or self._puzzle.apart in (rule.apart, "corners")
        own = self._junctions.add(piece, rule.apart) if rule.apart and not is_implied else []
        self._shapes += [(piece, spot) for spot in spots]
        if not shared and not own:
            self._extras += [()] * len(spots)
            self._least_taken.append(0)
            return
        sizes = []
        for spot in spots:
            self._pause()
            numbers = list(map(self._numbers.__getitem__, spot))
            taken = set(chain(*map(shared.__getitem__, numbers))) if shared else set()
            sizes.append(len(taken))
            if own:
                taken.update(*map(own.__getitem__, numbers))
            self._extras.append(sorted(taken))
        self._least_taken.append(min(sizes, default=0))

    def _allowed(self, piece: int, rule: PieceRule) -> Sequence[Sequence[Cell]]:
        self._pause()
        shapes = [shape.cells for shape in rule.orientations]
        # Only a piece that its zone has no room for needs the whole board, to say what is to blame.
        zone = [cell for cell in self._cells if cell in rule.within] if rule.within else []
        spots = list(spots_of(self._grid, zone, shapes)) if zone else []
        spots = spots or list(spots_of(self._grid, self._cells, shapes))
        for passes, obstacle in self._filters(piece, rule) if spots else ():
            self._pause()
            if not (spots := [each for each in spots if passes(*each)]):
                self.obstacles[piece] = obstacle
                break
        # On any other board, no two shapes lie on the same cells, and each spot is rising.
        return distinct(spots) if self._grid.is_wrapped else [spot for _, spot in spots]

    def _filters(self, piece: int, rule: PieceRule) -> Iterator[tuple[Test, str]]:
        """Tests of a shape at a spot, each with what to say if no placement passes it."""
        within, covers = rule.within, rule.covers
        if within is not None:
            yield lambda _, spot: within.issuperset(spot), "does not fit in its zone"
        if covers is not None:
            there = " from its zone" * (within is not None)
            yield (
                lambda _, spot: not covers.isdisjoint(spot),
                f"can reach none of the cells of which it must cover one{there}",
            )
        if rule.pattern and self._letters:
            yield self._matcher(rule), self._pattern_obstacle(rule)
        if totals := self._totals:
            yield lambda _, spot: totals.allows(spot), "passes a total wherever it lies"
        if crowded := self._beside_placed(piece):
            obstacle = "has no room to lie apart from the placed pieces"
            yield lambda _, spot: crowded.isdisjoint(spot), obstacle

    def _matcher(self, rule: PieceRule) -> Test:
        barred = {  # for each of the piece's letters, the cells that it may not lie on
            mark: self._barred(mark) for mark in set(rule.pattern or "").difference(ANY_CELL, "./|")
        }
        wanted = defaultdict(list)  # for each shape, its ways of being lettered
        for cells, marks in rule.ways():
            wanted[cells].append([(barred[m], [*map(m.__eq__, marks)]) for m in barred])
        ways = [wanted[shape.cells] for shape in rule.orientations]

        def matches(shape: int, spot: Sequence[Cell]) -> bool:
            for way in ways[shape]:  # plain loops, as this runs for every placement
                for cells, blocks in way:
                    if not cells.isdisjoint(compress(spot, blocks)):
                        break
                else:
                    return True
            return False

        return matches

    def _barred(self, mark: str) -> set[Cell]:
        if mark not in self._barred_by_mark:
            letters = self._letters.items()
            self._barred_by_mark[mark] = {cell for cell, letter in letters if letter != mark}
        return self._barred_by_mark[mark]

    def _pattern_obstacle(self, rule: PieceRule) -> str:
        lacking = set(rule.pattern or "").difference("#./|", self._letters.values())
        if lacking:
            return f"has the letter {min(lacking)!r}, which the board's pattern lacks"
        there = " that its zones allow" * (rule.within is not None or rule.covers is not None)
        return f"matches the board's pattern nowhere{there}"

    def _beside_placed(self, piece: int) -> set[Cell]:
        """The cells that a piece must keep off, to lie apart from those that are placed."""
        puzzle, crowded = self._puzzle, set[Cell]()
        for name in None, puzzle.pieces[piece].name:
            if spacing := rules_of(puzzle).spacing.get(name):
                others = (each.cells for each in puzzle.placed if name in (None, each.piece))
                crowded |= self._junctions.touching(chain(*others), spacing)
        return crowded

    def _add_untaken_junctions(self) -> None:
        shared, every = self._shared_count, len(self._junctions)
        for number, items in enumerate(filter(None, [range(shared), range(shared, every)])):
            self._add_blanks(
                len(self._open) + bool(self._orbits) + number, [([], [item]) for item in items]
            )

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
            rule = no_two_pieces(self._puzzle)
            raise Impossible(f"{rule}, and the board has no room for the gaps between them")
        if left <= tuning.SCARCE_JUNCTIONS * self._shared_count:
            return Quantity(0, 0, left, counted=True)
        return Quantity(0, 0, self._shared_count, counted=False)
