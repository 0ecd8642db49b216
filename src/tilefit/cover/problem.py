"""What the solver is given. It holds numbers only: no grid, no rules and no names."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from math import factorial, prod
from typing import Any, Generic, NamedTuple, Self, TypeVar

from tilefit._kernel import Cover
from tilefit._kernel import Problem as KernelProblem
from tilefit._kernel import placements as kernel_placements
from tilefit._kernel import problem as kernel_problem
from tilefit.cover import tuning

Point = TypeVar("Point", bound=int | tuple[int, ...])  # a number, or up to three coordinates
Codes = list[int]  # of placements
Neighbours = Sequence[Sequence[int]]  # for each cell, any number of others

CELL_BITS = 16  # a placement's code is its shape's number, and below that its first cell's
SOLE_USE = 0  # the colour that agrees with none, not even itself


class Impossible(Exception):
    """There is no solution. A `marking` pictures the reason, and the solver just passes it on."""

    def __init__(self, reason: str, marking: Any = None) -> None:  # noqa: ANN401
        super().__init__(reason)
        self.reason, self.marking = reason, marking


class Exhausted(Impossible):
    def __init__(self) -> None:
        super().__init__("a complete search found no solution")


class Placements(Generic[Point]):
    """Cells and shapes are numbered as they are given. The cells, and those of a shape, must rise.

    Each shape is a piece's number and some points. Shapes that `slide` lie wherever a shift takes
    them onto cells. Otherwise each is a single placement, on just the cells that it names; any
    board at all can be described like that. Each of those may also take some `extras`: items,
    numbered from 0 and rising, that no other placement may then have.
    """

    def __init__(
        self,
        cells: Sequence[Point],
        shapes: Sequence[tuple[int, Sequence[Point]]],
        slide: bool = True,
        extras: Sequence[Sequence[int]] = (),
    ) -> None:
        self.cells, self.shapes, self.slide = cells, shapes, slide
        self.extras = extras
        self.extra_count = max([each[-1] + 1 for each in extras if each] or [0])
        self.kernel = kernel_placements(cells, shapes, slide, self.extra_count, extras)

    def of_shape(self, shape: int) -> list[tuple[Point, ...]]:
        return self.kernel.of_shape(shape, self.cells)

    def piece_of(self, code: int) -> int:
        return self.shapes[code >> CELL_BITS][0]

    def cells_of(self, code: int) -> list[Point]:
        return [self.cells[number] for number in self.kernel.cells_of(code)]


class Symmetry(NamedTuple):
    """A pair of permutations. Nothing that uses one needs to know which motion it came from."""

    cells: list[int]  # for each cell, the index of its image
    pieces: list[int]  # for each piece, the index of the piece that it turns into


class Quantity(NamedTuple):
    """The copies of a piece that are still to be placed."""

    size: int
    min: int
    max: int
    counted: bool  # whether the search must keep count of them, or the area sees to it
    tallied: bool = False  # whether a sweep reports its solutions by their number


class Sharing(NamedTuple):
    """Items that several listed placements may have. A shape names its own, rising.

    Each shape adds some `amounts` to the `totals`, which must end between their least and their
    most. All that give an item one of their `colours` must agree on it.
    """

    totals: Sequence[tuple[int, int]] = ()
    amounts: Sequence[Sequence[tuple[int, int]]] = ()
    colours: Sequence[Sequence[tuple[int, int]]] = ()


NO_SHARING = Sharing()


class Problem:
    """Cover every cell exactly once, with so many copies of each piece.

    The last of the `quantities` is the gap's: a piece of one cell that lies only on the `optional`
    cells. Each piece has one of the `values`, by default 1, and a solution's add up to at least the
    `quota`. Quantities past the last value are blanks like the gap, but with placements of their
    own: each is one open cell, or of size 0, one extra item that no piece takes. No solution lists
    a blank. `neighbours` only help to prune. `symmetries` are a whole group less its identity. For
    a count with copies told apart, `placed` gives the copies of each piece that are down already.
    """

    target: int | None = None  # the score that its quantities and quota were aimed at
    argued = True  # whether no short argument is left to try; those speak of a whole puzzle

    def __init__(
        self,
        placements: Placements[Any],
        quantities: Sequence[Quantity],
        optional: Sequence[int] = (),
        quota: int = 0,
        placed: Sequence[int] | None = None,
        neighbours: Neighbours | None = None,
        symmetries: Sequence[Symmetry] | None = None,
        values: Sequence[int] | None = None,
        sharing: Sharing = NO_SHARING,
    ) -> None:
        self.sharing = sharing
        self.placements, self.cell_count = placements, len(placements.cells)
        self.quantities, self.optional, self.quota = quantities, optional, quota
        self.values = [1] * (len(quantities) - 1) if values is None else values
        self.placed, self.labelled = placed or (), placed is not None
        # A subclass may leave these two out, and work them out if a search asks for them.
        if neighbours is not None:
            self.neighbours = neighbours
        if symmetries is not None:
            self.symmetries = symmetries

    @cached_property
    def neighbours(self) -> Neighbours:
        return [()] * self.cell_count

    @cached_property
    def symmetries(self) -> Sequence[Symmetry]:
        return ()

    @property
    def pieces(self) -> Sequence[Quantity]:
        """The quantities that are no blanks."""
        return self.quantities[: len(self.values)]

    @property
    def has_blanks(self) -> bool:
        """Other than the gap. A method that cuts the board into parts cannot share them out."""
        return len(self.values) < len(self.quantities) - 1

    @cached_property
    def is_spatial(self) -> bool:
        """Whether it suits the methods that need geometry, which mind no shared item."""
        return not any(self.sharing)

    @cached_property
    def column_count(self) -> int:
        """At most, in a branching; see kernel/branch/shared_columns.hpp."""
        amounts, colours = (dict(sorted({*chain(*each)})) for each in self.sharing[1:])
        shared = sum(amounts.values()) + sum(2 * each.bit_length() + 2 for each in colours.values())
        return self.item_count + len(self.quantities) + len(self.sharing.totals) + shared

    @property
    def item_count(self) -> int:
        return self.cell_count + self.placements.extra_count

    @property
    def largest_size(self) -> int:
        return max(each.size for each in self.quantities)

    @property
    def is_bulky(self) -> bool:
        """Whether some piece is so large that few places suit it, as in a burr."""
        return self.largest_size >= tuning.BULKY_CELLS

    @property
    def is_mostly_optional(self) -> bool:
        return 2 * len(self.optional) > self.cell_count

    @property
    def group_size(self) -> int:
        return len(self.symmetries) + 1

    @cached_property
    def kernel(self) -> KernelProblem:
        return self._kernel_with(self.symmetries)

    @cached_property
    def plain_kernel(self) -> KernelProblem:
        """Without the symmetries, which take time to find."""
        return self._kernel_with(())

    @cached_property
    def cover(self) -> Cover | None:
        """The useful placements, unless there are too many to write out."""
        return self.kernel.cover(self.neighbours, pruned=True)

    @cached_property
    def lean_cover(self) -> Cover | None:
        """What is searched. Most placements of a bulky piece leave no room for some other."""
        if not self.is_bulky:
            return self.cover
        whole = self.kernel.cover([()] * self.cell_count, pruned=False)
        return whole and whole.unblocked()

    @cached_property
    def shapes_by_first_point(self) -> dict[object, list[int]]:
        numbers: dict[object, list[int]] = {}
        for number, (_, points) in enumerate(self.placements.shapes):
            numbers.setdefault(points[0] if points else None, []).append(number)
        return numbers

    def variant(self, quantities: Sequence[Quantity] | None = None, *, symmetric: bool) -> Self:
        """The same problem with other quantities, or with none of its symmetries."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        for outdated in ("kernel", "plain_kernel", "cover", "lean_cover"):
            vars(other).pop(outdated, None)
        other.quantities = quantities or self.quantities
        other.symmetries = self.symmetries if symmetric else ()
        return other

    def orders(self) -> Iterator[Sequence[int]]:
        """Orders in which a search might fill the cells, the likeliest first."""
        yield range(self.cell_count)

    def images(self, codes: Codes) -> set[frozenset[int]]:
        """A solution, and those that the symmetries turn it into."""
        return set(map(frozenset, [codes, *self.kernel.images(codes)]))

    def labellings(self, pieces: Iterable[tuple[int, int]]) -> int:
        """The ways to tell copies apart, given pieces and how many of each the search added."""
        copies = list(self.placed)
        for piece, added in pieces:
            copies[piece] += added
        return prod(map(factorial, copies))

    def _kernel_with(self, symmetries: Sequence[Symmetry]) -> KernelProblem:
        placements = self.placements.kernel
        return kernel_problem(
            placements,
            self.optional,
            self.quantities,
            self.quota,
            self.values,
            symmetries,
            self.sharing,
        )
