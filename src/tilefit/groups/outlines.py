"""Comparing groups by their outlines."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from tilefit.grids.square import ALLOWED, TRANSFORMS, bounding_box
from tilefit.model.arrangement import Arrangement
from tilefit.model.placement import Placement
from tilefit.model.puzzle import rules_of
from tilefit.model.shape import Shape
from tilefit.model.validation import instance, items
from tilefit.record import replace


def by_outline(groups: Iterable[Arrangement]) -> dict[Shape, tuple[Arrangement, ...]]:
    """Groups of any size, gathered by the shape that they cover, up to rotation and flip.

    Each key is the `shape` of its first group.
    """
    alike = defaultdict(list)
    for each in items(groups, "the groups"):
        group = instance(each, Arrangement, "each group")
        box = bounding_box(group.shape)
        least = min(sorted(transform.apply(group.shape, box)) for transform in TRANSFORMS)
        alike[tuple(least)].append(group)
    return {same[0].shape: tuple(same) for same in alike.values()}


def names_in(group: Arrangement) -> tuple[str, ...]:
    return tuple(piece.name for piece in group.puzzle.pieces)


def pairs_in(groups: Iterable[Arrangement]) -> list[tuple[str, ...]]:
    return list(dict.fromkeys(map(names_in, groups)))


def shared_outlines(groups: Iterable[Arrangement]) -> list[tuple[Arrangement, ...]]:
    """The groups of each outline that several pairs make, those of the most pairs first."""
    shared = (same for same in by_outline(groups).values() if len(pairs_in(same)) > 1)
    aligned = (tuple(_facing(same[0], group) for group in same) for same in shared)
    return sorted(aligned, key=lambda same: -len(pairs_in(same)))


def _facing(model: Arrangement, group: Arrangement) -> Arrangement:
    """The group turned to lie as another of its outline does, if its pieces may move that way."""
    box = bounding_box(group.shape)
    for number, transform in enumerate(TRANSFORMS):
        allowed = all(number in ALLOWED[rule.moves] for rule in rules_of(group.puzzle).values())
        if allowed and group.shape.oriented(number) == model.shape:
            turned = (Placement(p.piece, transform.apply(p.cells, box)) for p in group.placements)
            return Arrangement(replace(group.puzzle, board=model.puzzle.board), turned)
    return group


def perimeter_tally(groups: Iterable[Arrangement]) -> dict[int, int]:
    """How many different outlines have each perimeter."""
    return dict(sorted(Counter(shape.perimeter for shape in by_outline(groups)).items()))


def has_square_box(group: Arrangement) -> bool:
    return group.shape.width == group.shape.height
