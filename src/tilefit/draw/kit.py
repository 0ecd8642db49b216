"""The loose pieces that someone needs in their hands to do a puzzle."""

from typing import NamedTuple

from tilefit.draw.colours import colours_of
from tilefit.draw.scene import Letters, Scene, Tile, lettered, shown_value, ways_of
from tilefit.model.puzzle import Puzzle, Rule, rules_of
from tilefit.model.rules import Lettered, lettered_orientations


class Kind(NamedTuple):
    """A piece by name, or its mirror image. A kit lists one for each copy."""

    name: str
    is_mirrored: bool = False

    def __str__(self) -> str:
        return f"{self.name} (mirrored)" if self.is_mirrored else self.name


def loose_pieces(puzzle: Puzzle) -> dict[str, Scene]:
    """Each kind by name, in its lowest allowed orientation, so that rows of them waste least."""
    colours, grid, scenes = colours_of(puzzle.pieces), puzzle.board.grid, {}
    for name, rule in rules_of(puzzle).items():
        shape = min(rule.orientations, key=lambda each: each.extent[:-1])
        letters: Letters = ()
        if rule.pattern:
            as_drawn = lettered_orientations(rule.pattern, "fixed", grid=grid)
            turned = [
                *as_drawn,
                *sorted(lettered_orientations(rule.pattern, rule.moves, grid=grid)),
            ]
            letters = next(each for each in turned if tuple(dict(each)) == shape.cells)
        value = shown_value(puzzle, rule)
        tile = Tile(shape.cells, name, name, colours[name], lettered(letters), value)
        scenes[name] = Scene(shape.geometry, shape.extent, (tile,), puzzle=puzzle)
    return scenes


def has_a_way_up(rule: Rule) -> bool:
    """Whether its moves rule out a way in which it could be put down."""
    return not ways_of(rule, rule.moves) >= _ways_by_hand(rule)


def ways_for(rule: Rule, is_mirrored: bool) -> list[Lettered]:
    """Those that its moves allow a copy of one hand. Only a solid can have two."""
    allowed, by_hand = ways_of(rule, rule.moves), _ways_by_hand(rule)
    return sorted(allowed - by_hand if is_mirrored else allowed & by_hand)


def _ways_by_hand(rule: Rule) -> frozenset[Lettered]:
    return ways_of(rule, rule.shape.geometry.default_moves)
