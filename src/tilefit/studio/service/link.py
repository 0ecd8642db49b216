"""A puzzle as the part of a URL after the "#". docs/studio.md gives the format."""

import re
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import parse_qs, urlencode

from tilefit.errors import PuzzleError, at
from tilefit.grids.square import MOVES, bounding_box, shifted
from tilefit.model.board import Board
from tilefit.model.limits import MAX_CELLS, within_limit
from tilefit.model.piece import Piece
from tilefit.model.placement import Placement
from tilefit.model.puzzle import GOALS, Puzzle, distinct_pieces
from tilefit.model.sets import piece_set
from tilefit.model.shape import Shape
from tilefit.model.validation import keyword
from tilefit.model.wording import hint, shown
from tilefit.record import changed_fields, replace
from tilefit.studio.service.design import Design, DesignPlacement, palette_of
from tilefit.studio.service.palette import source_set

FORMAT = 1
MOST_REPEATED_LETTERS = 12

Fields = dict[str, list[str]]

_KEYS = ("v", "title", "board", "pieces", "repeat", "piece", "off", "moves", "goal", "placed")


def link_to(puzzle: Puzzle) -> str:
    return _link(puzzle.board.to_text(), _piece_fields(puzzle.pieces), puzzle, puzzle.placed)


def link_to_unfinished(design: Design) -> str:
    """For a design that is no puzzle yet. If no piece is chosen, it has them all, as `off`."""
    chosen = design.chosen()
    pieces = _piece_fields(chosen or tuple(design.all_pieces())) | {"off": [] if chosen else ["1"]}
    return _link(design.board, pieces, design, [each.value() for each in design.placed])


def _link(drawing: str, pieces: Fields, rules: Puzzle | Design, placed: Iterable[Placement]) -> str:
    rows = drawing.replace("#", "B").split("\n")
    is_rectangle = not "".join(rows).strip(".")
    return joined(
        {
            "board": [f"{len(rows[0])}x{len(rows)}" if is_rectangle else "/".join(rows)],
            **pieces,
            "moves": [rules.moves] if rules.moves != "free" else [],
            "goal": [rules.goal] if rules.goal != "fill" else [],
            "placed": list(map(_placement_text, placed)),
            "title": [rules.title] if rules.title else [],
        }
    )


def joined(fields: Fields) -> str:
    # The version comes last, so that a link never ends in a dot, which mail programs cut off.
    return urlencode(fields | {"v": [str(FORMAT)]}, doseq=True, safe="/:,?")


def fields_of(link: str) -> Fields:
    fields = parse_qs(link)
    version = fields.pop("v", [str(FORMAT)])[-1]
    if version != str(FORMAT):
        raise PuzzleError(f"the link has format {shown(version)}; this tilefit reads {FORMAT}")
    return fields


def puzzle_at(link: str) -> Puzzle:
    design = design_at(link)
    with at("the link"):
        return design.puzzle()


def design_at(link: str) -> Design:
    fields = fields_of(link)
    last = {key: values[-1] for key, values in fields.items()}
    with at("the link"):
        for key in fields:
            if key not in _KEYS:
                raise PuzzleError(f"unknown key {shown(key)}; {hint(key, _KEYS)}")
        if "board" not in last:
            raise PuzzleError("it has no board")
        named = piece_set(last["pieces"]) if "pieces" in last else ()
        named = _repeated(named) if _is_on(last.get("repeat")) else named
        pieces = (*named, *map(_piece, fields.get("piece", ())))
        palette = palette_of(distinct_pieces(pieces)) if pieces else []
        if _is_on(last.get("off")):
            palette = [piece.model_copy(update={"off": True}) for piece in palette]
        placed = [_placement(text) for text in fields.get("placed", ())]
        within_limit(len(placed), MAX_CELLS, "placed pieces")
        design = Design(
            board=_drawing(last["board"]),
            pieces=palette,
            goal=keyword(last.get("goal", "fill"), GOALS, "goal"),
            moves=keyword(last.get("moves", "free"), MOVES, "moves"),
            placed=[DesignPlacement.of(each) for each in placed],
            title=last.get("title", ""),
        )
        return design if design.lack else Design.of(design.puzzle())


def _is_on(value: str | None) -> bool:
    return value is not None and value.lower() not in ("0", "false", "no", "off")


def _drawing(text: str) -> str:
    rows = text.split("/")
    if re.fullmatch("B+", rows[0]) and len(set(rows)) == 1:  # no `Board` is all holes
        return Board(len(rows[0]), len(rows)).to_text().replace(".", "#")
    return Board.from_text(text).to_text()


def _piece_fields(pieces: tuple[Piece, ...]) -> Fields:
    if pieces and (name := source_set(pieces)):
        letters = [
            piece.name
            for piece in pieces
            for _ in range(1 if piece.max == "any" else min(piece.max, MOST_REPEATED_LETTERS))
        ]
        for text in (name, f"{name.partition(':')[0]}:{','.join(letters)}"):
            with suppress(PuzzleError):
                if pieces == (named := piece_set(text)):
                    return {"pieces": [text]}
                if pieces == _repeated(named):
                    return {"pieces": [text], "repeat": ["1"]}
    return {"piece": list(map(_piece_text, pieces))}


def _repeated(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    return tuple(replace(piece, max="any") for piece in pieces)


def _piece_text(piece: Piece) -> str:
    changed = changed_fields(piece)
    extras = (str(changed.get(key, "")).lstrip("#") for key in ("min", "max", "moves", "colour"))
    return ":".join([piece.name, _shape_text(piece.shape), *extras]).rstrip(":")


def _piece(text: str) -> Piece:
    name, shape, least, most, moves, colour = _split(text, 6)
    return Piece(
        name,
        _shape(shape),
        _number(least) if least else None,
        "any" if most == "any" else _number(most or "1"),
        keyword(moves, MOVES, "moves") if moves else None,
        f"#{colour}" if colour else None,
    )


def _placement_text(placement: Placement) -> str:
    (top, left), _ = bounding_box(placement.cells)
    return f"{placement.piece}:{_shape_text(Shape(placement.cells))}:{top}:{left}"


def _placement(text: str) -> Placement:
    name, shape, top, left = _split(text, 4)
    return Placement(name, shifted(_shape(shape), _number(top), _number(left)))


def _shape_text(shape: Shape) -> str:
    return shape.to_text().replace("#", "o")


def _shape(text: str) -> Shape:
    return Shape.from_text(text.replace("o", "#"))


def _split(text: str, most: int) -> list[str]:
    parts = text.split(":", most - 1)
    return parts + [""] * (most - len(parts))


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 20):
        raise PuzzleError(f"{shown(text)} is no whole number")
    return int(text)
