"""The loose pieces that someone needs in their hands to do a puzzle."""

from typing import NamedTuple

from tilefit.draw.colours import colours_of
from tilefit.draw.scene import Scene, Tile, lettered, shown_value
from tilefit.model.letters import Lettered, ways_of
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.rules import PieceRule


class KitPiece(NamedTuple):
    """A piece by name, or its mirror image. A kit lists one for each copy."""

    name: str
    is_mirrored: bool = False

    def __str__(self) -> str:
        return f"{self.name} (mirrored)" if self.is_mirrored else self.name


def loose_pieces(puzzle: Puzzle) -> dict[str, Scene]:
    """Each kind by name, in its lowest allowed orientation, so that rows of them waste least."""
    colours, scenes = colours_of(puzzle.pieces), {}
    for name, rule in rules_of(puzzle).items():
        shape = min(rule.orientations, key=lambda each: each.extent[:-1])
        letters: Lettered = ()
        if rule.pattern:
            turned = [*ways_of(rule, "fixed"), *sorted(ways_of(rule))]
            letters = next(each for each in turned if tuple(dict(each)) == shape.cells)
        value = shown_value(puzzle, rule)
        tile = Tile(shape.cells, name, name, colours[name], lettered(letters), value)
        scenes[name] = Scene(shape.geometry, shape.extent, (tile,), puzzle=puzzle)
    return scenes


def has_a_way_up(rule: PieceRule) -> bool:
    """Whether its moves rule out a way in which it could be put down."""
    return not ways_of(rule) >= _ways_by_hand(rule)


def ways_for(rule: PieceRule, is_mirrored: bool) -> list[Lettered]:
    """Those that its moves allow a copy of one hand. Only a solid can have two."""
    allowed, by_hand = ways_of(rule), _ways_by_hand(rule)
    return sorted(allowed - by_hand if is_mirrored else allowed & by_hand)


def _ways_by_hand(rule: PieceRule) -> frozenset[Lettered]:
    return ways_of(rule, rule.shape.geometry.default_moves)
