"""Arguments that need no arithmetic beyond areas. Each raises `Impossible` if it holds."""

from collections.abc import Iterable, Sequence

from tilefit._kernel import Cover
from tilefit.grids.square import Cell, encloses_a_gap, regions
from tilefit.model.marking import Marking
from tilefit.model.puzzle import rules_of
from tilefit.model.wording import listed, plural
from tilefit.search.problem import Problem
from tilefit.search.stock import Impossible, Stock, sums_of


def check_regions(problem: Problem) -> None:
    """Each part of the board must have an area that some pieces add up to."""
    parts = sorted(regions(problem.cells), key=lambda part: (len(part), min(part)))
    if len(parts) < 2 or not problem.kernel.pieces_connected:
        return
    area = len(problem.cells)
    rules = rules_of(problem.puzzle).values()
    areas = sums_of([(len(r.shape), area if r.max is None else r.max) for r in rules], area)
    for part in parts:
        least = sum(cell not in problem.spare for cell in part)
        if not areas >> least & ((2 << len(part) - least) - 1):
            raise Impossible(
                f"the marked region at {min(part)} is cut off from the rest, and no choice of "
                f"pieces covers just its {plural(len(part), 'cell')}",
                _marking(problem, part),
            )


def check_rings(problem: Problem) -> None:
    """A piece with a hole in it needs something to go inside."""
    kinds = list(zip(problem.puzzle.pieces, problem.stock, strict=False))
    if problem.stock[-1].max or not problem.kernel.pieces_connected:
        return
    smallest = min(stock.size for _, stock in kinds)
    for piece, stock in kinds:
        shape = piece.shape
        inside = min(
            shape.width * shape.height - len(shape), (shape.width - 2) * (shape.height - 2)
        )
        ring = stock.min and 0 < inside < smallest and encloses_a_gap(set(shape.cells))
        if ring and not encloses_a_gap(set(problem.cells)):
            raise Impossible(f"piece {piece.name} must be used, but no piece fits in its hole")


def check_placements(problem: Problem, whole: Cover) -> None:
    """Each piece that is needed must fit somewhere, and some piece must reach each cell."""
    kinds = _kinds(problem, whole)
    nowhere = "nowhere " + ("beside the placed pieces" if problem.puzzle.placed else "on the board")
    if needed := [name for name, stock, placeable in kinds if stock.min and not placeable]:
        raise Impossible(f"{_pieces(needed)} {nowhere}, but must be used")
    area = sum(stock.size * stock.max for _, stock, placeable in kinds if placeable)
    unplaceable = [name for name, stock, placeable in kinds if stock.max and not placeable]
    if unplaceable and area + problem.stock[-1].max < len(problem.cells):
        raise Impossible(f"{_pieces(unplaceable)} {nowhere}, and the rest are too few")
    if cells := [problem.cells[cell] for cell in whole.uncovered()]:
        ruled_out = any(not stock.max for stock in problem.stock[:-1])
        reason = f"no piece {'that can still be used ' * ruled_out}can cover {_the_marked(cells)}"
        reason += ", and there is no cell to spare" * (cells[0] in problem.spare)
        raise Impossible(reason, _marking(problem, cells))
    if not problem.cover:
        return
    spoiling = "cuts off a region that the pieces cannot fill"
    cells = [problem.cells[cell] for cell in problem.cover.uncovered()]
    if 0 < len(cells) < len(problem.cells):
        reason = f"every way to cover {_the_marked(cells[:1])} {spoiling}"
        raise Impossible(reason, _marking(problem, cells[:1]))
    for name, stock, placeable in _kinds(problem, problem.cover):
        if stock.min and not placeable:
            raise Impossible(f"piece {name} is needed, but wherever it lies it {spoiling}")
    if cells:
        raise Impossible(f"every placement of every piece {spoiling}")


def _kinds(problem: Problem, cover: Cover) -> list[tuple[str, Stock, bool]]:
    """Each piece's name and stock, and whether it has a placement."""
    names = (piece.name for piece in problem.puzzle.pieces)
    placeable = (size > 0 for size, _, _ in cover.weigh([1] * len(problem.cells)))
    return list(zip(names, problem.stock, placeable, strict=False))


def _pieces(names: Sequence[str]) -> str:
    return f"piece {names[0]} fits" if len(names) == 1 else f"pieces {listed(names, most=6)} fit"


def _the_marked(cells: Sequence[Cell]) -> str:
    if len(cells) == 1:
        return f"the marked cell {cells[0]}"
    return f"the {len(cells):,} marked cells, the first at {cells[0]}"


def _marking(problem: Problem, cells: Iterable[Cell]) -> Marking:
    return Marking(problem.puzzle, tuple((cell, 1) for cell in sorted(cells)))
