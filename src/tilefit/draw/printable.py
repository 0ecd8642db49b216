"""A puzzle to print: the board and pieces to cut out, and the answer on a page of its own."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tilefit.draw.colours import WHITE, colours_of, mix
from tilefit.draw.kit import lying
from tilefit.draw.scene import Scene, scene_of
from tilefit.draw.svg import INK, MARGIN, as_text, drawn
from tilefit.errors import PuzzleError
from tilefit.grids.square import Moves
from tilefit.model.arrangement import Arrangement
from tilefit.model.piece import Piece
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.wording import listed, plural
from tilefit.record import replace

# In millimetres: what is left of both A4 and US Letter, within the margins and below the words.
WIDTH, HEIGHT, GAP = 180.0, 220.0, 2.0
LARGEST_CELL, HANDY_CELL = 20, 10
PALENESS = 0.45  # saves ink, and lets the letters show in black and white

_MOVES_TEXT: dict[Moves, str] = {
    "free": "may be turned and flipped over",
    "rotate": "may be turned, but not flipped over",
    "flip": "may be flipped over or turned upside down, but not turned sideways",
    "fixed": "may only slide, with the letter upright",
}

_STYLE = f"""
@page {{ margin: 14mm }}
body {{ margin: 0; font: 11pt/1.35 sans-serif; color: {INK}; background: {WHITE} }}
section {{ width: {WIDTH:g}mm; margin: 0 auto }}
section + section {{ break-before: page }}
h1 {{ margin: 0 0 2mm; font-size: 17pt; overflow-wrap: anywhere }}
p {{ margin: 0 0 4mm }}
svg {{ display: block; flex: none; break-inside: avoid }}
.row {{ display: flex; gap: {GAP:g}mm; justify-content: center; align-items: center;
  margin-top: {GAP:g}mm; break-inside: avoid }}
.board {{ margin: 0 0 {2 * GAP:g}mm }}
@media screen {{ section {{ padding: 10mm 0 }} section + section {{ margin-top: 100vh }} }}
"""


def printable_html(solution: Arrangement, kit: Sequence[Piece], cell: float | None) -> str:
    """The board and the pieces are at one scale. Without a `cell` size, it suits the page."""
    puzzle = solution.puzzle
    board, pieces = _pale(scene_of(puzzle)), _loose_pieces(puzzle, kit)
    cell = _cell_size(board, pieces, cell)
    title = as_text(puzzle.title[:200] or "A tiling puzzle")
    rows = "".join(_row(row, cell, "row") for row in _rows(pieces, cell))
    answer = _row([_pale(scene_of(solution))], cell, "row board")
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>\n'
        f"<style>{_STYLE}</style>\n"
        f"<section>\n<h1>{title}</h1>\n<p>{as_text(_rules(solution, kit))}</p>\n"
        f"{_row([board], cell, 'row board')}{rows}</section>\n"
        f"<section>\n<h1>An answer</h1>\n<p>{title}</p>\n{answer}</section>\n</html>\n"
    )


def _loose_pieces(puzzle: Puzzle, kit: Sequence[Piece]) -> list[Scene]:
    """Less those that are printed on the board. Each lies low, and gives nothing away."""
    colours, rules = colours_of(puzzle.pieces), rules_of(puzzle)
    copies = Counter(piece.name for piece in kit) - Counter(each.piece for each in puzzle.placed)
    scenes = []
    for name, number in copies.items():
        shape = lying(rules[name])
        scenes += [_pale(scene_of(Piece(name, shape, colour=colours[name])))] * number
    return sorted(scenes, key=lambda scene: -scene.height)


def _pale(scene: Scene) -> Scene:
    tiles = (replace(tile, colour=mix(tile.colour, WHITE, PALENESS)) for tile in scene.tiles)
    return replace(scene, tiles=tuple(tiles))


def _cell_size(board: Scene, pieces: Sequence[Scene], asked: float | None) -> float:
    """The largest that puts everything on one page, unless that is too small to handle."""
    sizes = [_size(scene, 1) for scene in (board, *pieces)]
    largest = min(min(WIDTH / across, HEIGHT / down) for across, down in sizes)
    if asked is not None:
        if asked > largest:
            most = int(10 * largest) / 10
            raise PuzzleError(f"cells of {asked:g} mm do not fit on a page; {most:g} mm would")
        return asked
    for cell in range(min(LARGEST_CELL, int(largest)), HANDY_CELL, -1):
        rows = [[board], *_rows(pieces, cell)]
        if sum(_size(row[0], cell)[1] + GAP for row in rows) <= HEIGHT:
            return cell
    return min(HANDY_CELL, largest)


def _size(scene: Scene, cell: float) -> tuple[float, float]:
    return (scene.width + 2 * MARGIN) * cell, (scene.height + 2 * MARGIN) * cell


def _rows(scenes: Iterable[Scene], cell: float) -> list[list[Scene]]:
    rows: list[list[Scene]] = []
    room = 0.0
    for scene in scenes:
        across, _ = _size(scene, cell)
        if across > room:
            rows.append([])
            room = WIDTH
        rows[-1].append(scene)
        room -= across + GAP
    return rows


def _row(scenes: Iterable[Scene], cell: float, classes: str) -> str:
    return f'<div class="{classes}">{"".join(_picture(scene, cell) for scene in scenes)}</div>\n'


def _picture(scene: Scene, cell: float) -> str:
    (across, down), (columns, rows) = _size(scene, cell), _size(scene, 1)
    label = "The board" if scene.board else f"Piece {scene.tiles[0].name}"
    return (
        f'<svg width="{across:g}mm" height="{down:g}mm" role="img" aria-label="{as_text(label)}" '
        f'viewBox="{-MARGIN} {-MARGIN} {columns:g} {rows:g}">{drawn(scene)}</svg>'
    )


def _rules(solution: Arrangement, kit: Sequence[Piece]) -> str:
    puzzle = solution.puzzle
    task = {
        "fill": "cover the board with them",
        "fit": "fit them onto the board; gaps may remain",
        "most": f"cover as much as you can; the best is {plural(solution.filled, 'square')}",
        "most-pieces": f"place as many as you can; the best is {len(solution.placements):,}",
    }[puzzle.goal]
    sentences = [f"Cut out the pieces and {task}.", *_moves(puzzle), *_quantities(solution, kit)]
    if puzzle.board.optional and puzzle.goal == "fill":
        sentences.append("Blue squares may stay empty.")
    if puzzle.placed:
        sentences.append("What is already on the board stays there.")
    return " ".join(sentences)


def _moves(puzzle: Puzzle) -> Iterable[str]:
    rules = rules_of(puzzle)
    kinds = Counter(rule.moves for rule in rules.values())
    (usual, _), *others = kinds.most_common()
    for moves, _ in others:
        names = [name for name, rule in rules.items() if rule.moves == moves]
        yield f"{listed(names)} {_MOVES_TEXT[moves]}."
    yield f"{'Other pieces' if others else 'Pieces'} {_MOVES_TEXT[usual]}."


def _quantities(solution: Arrangement, kit: Sequence[Piece]) -> Iterable[str]:
    rules = rules_of(solution.puzzle)
    used = Counter(each.piece for each in solution.placements)
    provided = Counter(piece.name for piece in kit)
    if provided == used:
        return
    yield "Some pieces may be left over."
    placed = Counter(each.piece for each in solution.puzzle.placed)
    if needed := [
        f"{rule.min} of {name}" for name, rule in rules.items() if rule.min > placed[name]
    ]:
        yield f"The board must end up with at least {listed(needed)}."
