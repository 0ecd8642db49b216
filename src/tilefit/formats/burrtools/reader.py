"""BurrTools' .xmpuzzle files, where they hold cubes, spheres or flat triangles."""

from collections.abc import Sequence, Set
from contextlib import suppress
from itertools import count
from math import prod
from xml.etree.ElementTree import Element

from tilefit.errors import ChoiceNeeded, PuzzleError, at
from tilefit.formats.burrtools import xml_tree
from tilefit.formats.burrtools.colours import AsRules
from tilefit.formats.burrtools.voxels import Voxels, on_grid, orientations, read_voxels
from tilefit.formats.burrtools.writer import COMMENT_HEADING, tree_of
from tilefit.formats.burrtools.xml_tree import number_in
from tilefit.formats.draft import PuzzleDraft, Source
from tilefit.formats.toml import reader as toml
from tilefit.grids.grid import Cell, GridName, extent_of, grid_named
from tilefit.model.board import Board
from tilefit.model.letters import lettered_orientations
from tilefit.model.limits import (
    MAX_CELLS,
    MAX_IMAGE_CELLS,
    MAX_PIECE_SIZE,
    MAX_PIECES,
    MAX_PLACES,
    within_limit,
)
from tilefit.model.notation.rows import on_one_line
from tilefit.model.piece import AIR, MAX_NAME_LENGTH, UNDECIDED, Piece, as_piece_name
from tilefit.model.wording import listed, plural, printable, shown
from tilefit.record import replace

_GRIDS: dict[int, GridName] = {0: "cube", 1: "triangle", 2: "sphere"}
_OTHER_GRIDS = {3: "rhombic tetrahedra", 4: "tetra-octahedra"}
_CHANGED = "The problem is not the one in the comment, whose labels and values were left out."


def read(text: str, problem: str | None) -> Source:
    root = xml_tree.parse(text)
    if root.tag != "puzzle":
        raise PuzzleError(f"this XML is no BurrTools file: it holds {shown(root.tag)}")
    if (version := number_in(root, "version")) not in (1, 2):
        raise PuzzleError(f"BurrTools' format {version} is unknown; tilefit reads 1 and 2")
    grid: GridName = "cube"
    for kind in (number_in(each, "type") for each in root.findall("gridType")):
        if kind not in _GRIDS:
            name = _OTHER_GRIDS.get(kind, f"type {kind}")
            raise PuzzleError(f"it uses the grid of {name}, which tilefit does not have")
        grid = _GRIDS[kind]
    shapes, problems = root.findall("shapes/voxel"), root.findall("problems/problem")
    number = _chosen(problems, problem)
    comment = root.findtext("comment", "")
    if source := _as_exported(comment, root, problems[number]):
        return source
    # Before it wrote a comment, tilefit wrote y downwards. BurrTools spells the tag another way.
    y_runs_up = "<comment />" not in text or root.find("shapes/voxel[@name='board']") is None
    with at(f"problem {number + 1}"):
        source = _problem(problems[number], shapes, grid, y_runs_up)
    return source.noting(_CHANGED) if COMMENT_HEADING in comment else source


def _as_exported(comment: str, root: Element, problem: Element) -> Source | None:
    """The puzzle file in the comment, unless the problem has since been changed in BurrTools."""
    if COMMENT_HEADING in comment:
        with suppress(PuzzleError):
            source = toml.read(comment[comment.index(COMMENT_HEADING) :])
            written = tree_of(source.draft.puzzle())
            if _essence(written, written.findall("problems/problem")[0]) == _essence(root, problem):
                return source._replace(kind="burrtools")
    return None


def _essence(root: Element, problem: Element) -> object:
    """What a problem is, however it was saved."""
    shapes = {str(n): each for n, each in enumerate(root.findall("shapes/voxel"))}
    parts = [
        (shape.get("name"), read_voxels(shape), _quantity(part), _groups(part, _quantity(part)[1]))
        for part in (*problem.findall("result"), *problem.findall("shapes/shape"))
        for shape in [shapes.get(part.get("id", ""), Element("voxel"))]
    ]
    grids = [number_in(each, "type") for each in root.findall("gridType")]
    return grids, parts, _pairs(problem), problem.get("name", ""), problem.get("maxHoles")


def _pairs(problem: Element) -> set[tuple[int, int]]:
    pairs = problem.findall("bitmap/pair")
    return {(number_in(pair, "piece") + 1, number_in(pair, "result") + 1) for pair in pairs}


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


def _problem(
    problem: Element, shapes: Sequence[Element], grid: GridName, y_runs_up: bool
) -> Source:
    result, parts = problem.find("result"), problem.findall("shapes/shape")
    if result is None or (whole := number_in(result, "id")) >= len(shapes):
        raise PuzzleError("it has no result shape")
    if not parts:
        raise PuzzleError("it has no pieces")
    within_limit(len(parts), MAX_PIECES, "kinds of piece")
    indices = [number_in(part, "id") for part in parts]
    if max(indices) >= len(shapes):
        raise PuzzleError(f"it uses shape S{max(indices) + 1}, which the file lacks")
    grid, voxels = _voxels(shapes, whole, indices, grid, y_runs_up)

    rules = AsRules(
        voxels[whole].colours, [voxels[n].colours for n in set(indices)], _pairs(problem)
    )
    pieces: dict[str, Piece] = {}
    notes = []
    for part, index in zip(parts, indices, strict=True):
        with at(_label(shapes, index)):
            name, (least, most) = _name(shapes, index, pieces.keys()), _quantity(part)
            piece = _piece(name, voxels[index], grid, rules)
            groups = _groups(part, most)
            is_plain = [*groups.values()] in ([], [most])
            group = next(iter(groups), None) if is_plain else UNDECIDED
            pieces[name] = replace(piece, min=least or None, max=most, group=group)

    if undecided := [name for name, piece in pieces.items() if piece.group == UNDECIDED]:
        notes.append(
            f"Here all copies of a piece share one group, so that of {listed(undecided, 8)} is "
            f"{UNDECIDED!r}. The puzzle can be solved and counted, but not taken apart."
        )
    *depth, height, width = voxels[whole].extent
    variable = [cell for cell, each in voxels[whole].filled.items() if each.is_variable]
    board = Board(
        width, height, depth=max(depth, default=1), grid=grid, cells=[*voxels[whole].filled]
    )
    holes = _most_holes(problem, board, variable, list(pieces.values()))
    if holes:
        name = next(f"hole{n or ''}" for n in count() if f"hole{n or ''}" not in pieces)
        hole = Piece(name, "#", max=holes, within=variable, grid=grid, moves="free")
        pieces[name] = replace(hole, group=AIR) if grid == "cube" else hole
        notes.append(f"For maxHoles, each empty voxel is a copy of the piece {name!r}.")
    board = replace(board, optional=variable if holes is None else (), pattern=rules.pattern)
    draft = PuzzleDraft(board, tuple(pieces.values()), title=problem.get("name", ""))
    return Source(draft, "burrtools", tuple(notes))


def _voxels(
    shapes: Sequence[Element], whole: int, indices: Sequence[int], grid: GridName, y_runs_up: bool
) -> tuple[GridName, dict[int, Voxels]]:
    """Cubes are taken for squares if every shape is flat, in whatever plane."""
    places = {index: _label(shapes, index) for index in (whole, *indices)}
    places[whole] = f"the result, {places[whole]}"
    voxels, room = {}, MAX_IMAGE_CELLS // 8
    for index, place in places.items():
        with at(place):
            voxels[index] = read_voxels(shapes[index])
            if index in indices:
                within_limit(size := len(voxels[index].filled), MAX_PIECE_SIZE, "cells")
                if (room := room - size) < 0:
                    raise PuzzleError("the pieces have too many cells in all")
    if grid == "cube" and all(1 in each.spans for each in voxels.values()):
        grid = "square"
    for index, place in places.items():
        with at(place):
            voxels[index] = on_grid(voxels[index], grid, y_runs_up)
    return grid, voxels


def _piece(name: str, voxels: Voxels, grid: GridName, rules: AsRules) -> Piece:
    if any(each.is_variable for each in voxels.filled.values()):
        raise PuzzleError("it has variable voxels, which only a board can have")
    letters, geometry = rules.letters(voxels.colours), grid_named(grid)
    letters = dict(zip(geometry.normalised(list(letters)), letters.values(), strict=True))
    within_limit(prod(extent := extent_of(letters)), MAX_PLACES, "places in its box")
    pattern = on_one_line(letters, extent, ".")
    piece = Piece(name, pattern=pattern, grid=grid, within=rules.zone(voxels.colours))
    if grid != "sphere":
        return piece
    turned = orientations(letters, grid)
    if turned == lettered_orientations(piece.shape, piece.pattern, "rotate"):
        return piece
    if turned == lettered_orientations(piece.shape, piece.pattern, "free"):
        return replace(piece, moves="free")
    raise PuzzleError("BurrTools turns it in ways that none of tilefit's moves do")


def _quantity(part: Element) -> tuple[int, int]:
    """BurrTools ignores half a range, or one beside a count, which its writer cannot have meant."""
    given = [name for name in ("count", "min", "max") if name in part.attrib]
    if given == ["min", "max"]:
        return number_in(part, "min"), number_in(part, "max")
    if given not in ([], ["count"]):
        raise PuzzleError(
            f"its quantity has {listed(given)}; give count alone, or both min and max"
        )
    return number_in(part, "count", 1), number_in(part, "count", 1)


def _groups(part: Element, copies: int) -> dict[str, int]:
    """How many copies may be in each. Group 0 is that of the pieces which must come free."""
    counts = [(number_in(part, "group", 0), copies)]
    counts += [
        (number_in(each, "group"), number_in(each, "count")) for each in part.findall("group")
    ]
    return {str(group): min(count, copies) for group, count in counts if group and count}


def _most_holes(
    problem: Element, board: Board, variable: Sequence[Cell], pieces: Sequence[Piece]
) -> int | None:
    """BurrTools heeds `maxHoles` only where the quantities leave the number of holes open."""
    limit = number_in(problem, "maxHoles", MAX_CELLS)
    room = len(board.cells) - sum(len(piece.shape) * (piece.min or 0) for piece in pieces)
    is_idle = all((p.min or 0) == p.max for p in pieces) or limit >= min(room, len(variable))
    return None if is_idle else limit


def _label(shapes: Sequence[Element], index: int) -> str:
    name = shapes[index].get("name")
    return f"shape S{index + 1}" + (f" ({shown(name)})" if name else "")


def _name(shapes: Sequence[Element], index: int, taken: Set[str]) -> str:
    """The shape's name as far as a piece may have it, or else the one that BurrTools shows."""
    name = as_piece_name(shapes[index].get("name", "")[:MAX_NAME_LENGTH]) or f"S{index + 1}"
    others = (f"{name[: MAX_NAME_LENGTH - 5]}-{number}" for number in count(len(taken) + 1))
    return name if name not in taken else next(each for each in others if each not in taken)
