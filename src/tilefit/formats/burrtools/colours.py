"""BurrTools' colour constraints, as patterns and zones.

There a block may lie on a voxel if either has no colour, or if their pair of colours is listed.
"""

from collections.abc import Mapping, Sequence, Set
from string import ascii_letters, digits

from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell
from tilefit.model.letters import ANY_CELL, may_lie_on
from tilefit.model.limits import within_limit
from tilefit.model.notation.patterns import piece_letters
from tilefit.model.puzzle import Puzzle, rules_of

MAX_COLOURS = 63
_LETTERS = ascii_letters.swapcase() + digits + "+*"

Colours = Mapping[Cell, int]  # from 1, or 0 for none
Pairs = Set[tuple[int, int]]  # a block's colour, and one that it may lie on


class AsRules:
    """Letters where they will do. Else a piece whose blocks may all lie alike gets a zone."""

    def __init__(self, result: Colours, pieces: Sequence[Colours], pairs: Pairs) -> None:
        self._result, self._pairs = result, pairs
        self._all = frozenset(result.values()) - {0}
        limits = {self._limit(colour) for piece in pieces for colour in set(piece.values())}
        if _overlap(limits - {self._all}):
            mixed = [piece for piece in pieces if len(self._limits(piece)) > 1]
            limits = set().union(*map(self._limits, mixed))
            if _overlap(limits - {self._all}):
                raise PuzzleError(
                    "its colour constraints cannot be written as patterns or zones: two colours "
                    "of blocks share some of the result's colours, but not all"
                )
        classes = sorted(limits - {self._all}, key=sorted)
        within_limit(len(classes), MAX_COLOURS, "colours")
        self._letters = dict(zip(classes, _LETTERS, strict=False))
        of_colour = {colour: self._letters[each] for each in classes for colour in each}
        spare = _LETTERS[len(classes)]
        self.pattern = {
            cell: of_colour.get(c, spare) for cell, c in result.items() if c and classes
        }

    def letters(self, piece: Colours) -> dict[Cell, str]:
        return {cell: self._letters.get(self._limit(c), ANY_CELL) for cell, c in piece.items()}

    def zone(self, piece: Colours) -> list[Cell] | None:
        limit, *others = self._limits(piece)
        if others or limit == self._all or limit in self._letters:
            return None
        zone = [cell for cell, colour in self._result.items() if not colour or colour in limit]
        if not zone:
            raise PuzzleError("its colour may lie on none of the result's")
        return zone

    def _limit(self, colour: int) -> frozenset[int]:
        """The result's colours that a block may lie on."""
        return frozenset(each for each in self._all if not colour or (colour, each) in self._pairs)

    def _limits(self, piece: Colours) -> set[frozenset[int]]:
        return set(map(self._limit, set(piece.values())))


def _overlap(sets: Set[frozenset[int]]) -> bool:
    return sum(map(len, sets)) > len(frozenset().union(*sets))


def as_colours(puzzle: Puzzle) -> tuple[Colours, dict[str, Colours], Pairs]:
    """The result's colours, each piece's, and the pairs. What no rule tells apart shares one."""
    rules, cells = rules_of(puzzle), sorted(puzzle.board.cells)
    letters = rules.letters if "pattern" in rules.in_use else {}
    zones = list(dict.fromkeys(r.within for r in rules.values() if r.within is not None))
    within_limit(len(zones), MAX_COLOURS, "zones, which BurrTools has no colours for")
    # A cell has a letter, zones that it is not in, and idle marks. A block has a letter and a zone.
    grounds: dict[tuple[str | None, frozenset[int], int], int] = {(None, frozenset(), 0): 0}
    blocks: dict[tuple[str, int | None], int] = {(ANY_CELL, None): 0}
    result = {}
    for cell in cells:
        outside = frozenset(number for number, zone in enumerate(zones) if cell not in zone)
        ground = letters.get(cell), outside, _idle_marks(puzzle, cell)
        result[cell] = grounds.setdefault(ground, len(grounds))
    pieces: dict[str, Colours] = {}
    for name, rule in rules.items():
        own = piece_letters(rule.pattern, rule.shape.grid) if rule.pattern and letters else {}
        zone = None if rule.within is None else zones.index(rule.within)
        pieces[name] = {
            cell: blocks.setdefault((own.get(cell, ANY_CELL), zone), len(blocks))
            for cell in rule.shape
        }
    within_limit(max(len(grounds), len(blocks)) - 1, MAX_COLOURS, "colours for BurrTools")
    pairs = {
        (block, ground)
        for (letter, zone), block in blocks.items()
        for (beneath, outside, _), ground in grounds.items()
        if block and ground and may_lie_on(letter, beneath) and zone not in outside
    }
    return result, pieces, pairs


def _idle_marks(puzzle: Puzzle, cell: Cell) -> int:
    """Those that change no solution, but break the board's symmetry, as "?" does under "fit"."""
    is_optional, is_required = cell in puzzle.board.optional, cell in puzzle.required
    return is_optional if puzzle.goal == "fit" else is_required * (1 + is_optional)
