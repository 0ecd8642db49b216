"""BurrTools' .xmpuzzle files, where they hold a flat puzzle of cubes."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, product
from typing import NamedTuple
from xml.etree.ElementTree import Element

from tilefit.errors import ChoiceNeeded, PuzzleError, at
from tilefit.formats.burrtools import xml_tree
from tilefit.formats.draft import PuzzleDraft, Source
from tilefit.grids.square import Cell
from tilefit.model.board import Board
from tilefit.model.limits import MAX_CELLS, MAX_PIECE_SIZE, MAX_PIECES, MAX_SIDE, within_limit
from tilefit.model.piece import MAX_NAME_LENGTH, Piece
from tilefit.model.shape import Shape
from tilefit.model.wording import listed, plural, printable, shown

_GRIDS = {1: "triangular prisms", 2: "spheres", 3: "rhombic tetrahedra", 4: "tetra-octahedra"}


class _Flat(NamedTuple):
    """A BurrTools shape, seen in its plane."""

    width: int
    height: int
    cells: list[Cell]
    variable: list[Cell]
    colours: set[int]  # from 1; neutral cells add none


def read(text: str, problem: str | None) -> Source:
    root = xml_tree.parse(text)
    if root.tag != "puzzle":
        raise PuzzleError(f"this XML is no BurrTools file: it holds {shown(root.tag)}")
    if (version := _number(root, "version")) not in (1, 2):
        raise PuzzleError(f"BurrTools' format {version} is unknown; tilefit reads 1 and 2")
    for grid in root.findall("gridType"):
        if kind := _number(grid, "type"):
            name = _GRIDS.get(kind, f"type {kind}")
            raise PuzzleError(f"it uses the grid of {name}; tilefit has only the square grid")
    shapes, problems = root.findall("shapes/voxel"), root.findall("problems/problem")
    number = _chosen(problems, problem)
    with at(f"problem {number + 1}"):
        return _problem(problems[number], shapes)


def _chosen(problems: Sequence[Element], choice: str | None) -> int:
    if not problems:
        raise PuzzleError("the file has no problem; add one on BurrTools' Puzzle tab")
    if choice is None and len(problems) == 1:
        return 0
    numbers = tuple(str(number) for number in range(1, len(problems) + 1))
    names = [problem.get("name", "").strip() for problem in problems]
    why = f"The file has {plural(len(problems), 'problem')}."
    if choice is not None:
        wanted = choice.strip().casefold()
        if wanted in numbers:
            return numbers.index(wanted)
        matches = [n for n, name in enumerate(names) if name.casefold() == wanted]
        if len(matches) == 1:
            return matches[0]
        why = f"{shown(choice)} names no one problem."
    labels = (
        f"{number} ({printable(name[:40])})" if name else number
        for number, name in zip(numbers, names, strict=True)
    )
    raise ChoiceNeeded(f"{why} Which is wanted, of {listed(labels, 20)}?", "problem", numbers)


def _problem(problem: Element, shapes: Sequence[Element]) -> Source:
    result = problem.find("result")
    if result is None or _number(result, "id") >= len(shapes):
        raise PuzzleError("it has no result shape")
    with at(f"the result, {_label(shapes, _number(result, 'id'))}"):
        target = _flat(shapes[_number(result, "id")], MAX_CELLS)
    pairs = problem.findall("bitmap/pair")
    allowed = {(_number(pair, "piece") + 1, _number(pair, "result") + 1) for pair in pairs}
    pieces = tuple(_pieces(problem, shapes, target.colours, allowed))
    if not pieces:
        raise PuzzleError("it has no pieces")
    holes = set(product(range(target.height), range(target.width))).difference(target.cells)
    board = Board(target.width, target.height, holes, _optional(problem, target, pieces))
    return Source(PuzzleDraft(board, pieces, title=problem.get("name", "")), "burrtools")


def _pieces(
    problem: Element, shapes: Sequence[Element], colours: set[int], allowed: set[tuple[int, int]]
) -> Iterator[Piece]:
    parts = problem.findall("shapes/shape")
    within_limit(len(parts), MAX_PIECES, "kinds of piece")
    flats: dict[int, _Flat] = {}
    names: set[str] = set()
    for part in parts:
        if (index := _number(part, "id")) >= len(shapes):
            raise PuzzleError(f"it uses shape S{index + 1}, which the file lacks")
        with at(_label(shapes, index)):
            flat = flats[index] = flats.get(index) or _flat(shapes[index], MAX_PIECE_SIZE)
            if flat.variable:
                raise PuzzleError("it has variable voxels, which only a board can have")
            if not allowed.issuperset(product(flat.colours, colours)):
                raise PuzzleError("colour constraints limit where it goes; tilefit has none")
            least, most = _quantity(part)
            piece = Piece(_name(shapes, index, names), Shape(flat.cells), least or None, most)
        names.add(piece.name)
        yield piece


def _quantity(part: Element) -> tuple[int, int]:
    """BurrTools ignores half a range, or one beside a count, which its writer cannot have meant."""
    given = [name for name in ("count", "min", "max") if name in part.attrib]
    if given == ["min", "max"]:
        return _number(part, "min"), _number(part, "max")
    if given not in ([], ["count"]):
        raise PuzzleError(
            f"its quantity has {listed(given)}; give count alone, or both min and max"
        )
    return _number(part, "count", 1), _number(part, "count", 1)


def _optional(problem: Element, target: _Flat, pieces: Sequence[Piece]) -> list[Cell]:
    """BurrTools heeds `maxHoles` only where the quantities leave the number of holes open."""
    limit = _number(problem, "maxHoles", MAX_CELLS)
    room = len(target.cells) - sum(len(piece.shape) * (piece.min or 0) for piece in pieces)
    if all((p.min or 0) == p.max for p in pieces) or limit >= min(room, len(target.variable)):
        return target.variable
    if limit == 0:
        return []
    raise PuzzleError(
        f"it allows at most {plural(limit, 'hole')} (maxHoles); tilefit has no such rule"
    )


def _flat(voxel: Element, most: int) -> _Flat:
    size = [_number(voxel, axis) for axis in "xyz"]
    within_limit(max(size), MAX_SIDE, "cells along a side")
    text = "".join((voxel.text or "").split())
    if _number(voxel, "type", 0) or not re.fullmatch(r"(?:[#+_]++[0-9]{0,2})*+", text):
        raise PuzzleError("its voxels are not written as BurrTools writes them")
    states = re.sub("[0-9]+", "", text)
    if len(states) != size[0] * size[1] * size[2]:
        raise PuzzleError(f"it has {plural(len(states), 'voxel')}, not {'x'.join(map(str, size))}")
    if not (filled := len(states) - states.count("_")):
        raise PuzzleError("it is empty")
    within_limit(filled, MAX_CELLS, "cells")
    spots = {
        (n % size[0], n // size[0] % size[1], n // (size[0] * size[1])): states[n]
        for n in (match.start() for match in re.finditer("[#+]", states))
    }
    extents = [max(axis) - min(axis) + 1 for axis in zip(*spots, strict=True)]
    if 1 not in extents:
        box = "x".join(map(str, extents))
        raise PuzzleError(f"it is 3D ({box}); tilefit has only flat puzzles")
    within_limit(filled, most, "cells")
    thin = max(axis for axis in range(3) if extents[axis] == 1)
    across, down = (axis for axis in range(3) if axis != thin)
    cells = {(spot[down], spot[across]): state for spot, state in spots.items()}
    variable: list[Cell] = [cell for cell, state in cells.items() if state == "+"]
    colours = set(map(int, re.findall("[#+]([0-9]+)", text))) - {0}
    return _Flat(size[across], size[down], list(cells), variable, colours)


def _label(shapes: Sequence[Element], index: int) -> str:
    name = shapes[index].get("name")
    return f"shape S{index + 1}" + (f" ({shown(name)})" if name else "")


def _name(shapes: Sequence[Element], index: int, taken: set[str]) -> str:
    """The shape's name as far as a piece may have it, or else the one that BurrTools shows."""
    words = re.split(r"[\s,:]+", printable(shapes[index].get("name", "")[:MAX_NAME_LENGTH]))
    name = "-".join(filter(None, words))
    name = f"S{index + 1}" if name in ("", ".", "#") else name
    others = (f"{name[: MAX_NAME_LENGTH - 5]}-{number}" for number in count(len(taken) + 1))
    return name if name not in taken else next(each for each in others if each not in taken)


def _number(element: Element, attribute: str, default: int | None = None) -> int:
    text = element.get(attribute, "").strip()
    if not text and default is not None:
        return default
    if not re.fullmatch("[0-9]{1,10}", text):
        raise PuzzleError(f"<{element.tag}> needs a whole number as {attribute}, not {shown(text)}")
    return int(text)
