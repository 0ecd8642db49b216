"""A design as a puzzle file. The format has no place for pieces that are off, so comments at the
end hold them, and every other reader sees the plain puzzle."""

import re

from pydantic import Field, ValidationError

from tilefit.errors import PuzzleError
from tilefit.formats.toml.writer import to_toml
from tilefit.studio.service.body import Body
from tilefit.studio.service.design import Design
from tilefit.studio.service.design_parts import DesignPiece

FORMATS = (1, 2)  # the second, only if a piece that is off has rules

_HEADING = "# Pieces that are switched off in the studio, format {}:"
_SECTION = re.compile(
    "^" + _HEADING.format(r"([0-9]{1,9})") + r"[ \t]*((?:\n# *\{.*)*)", flags=re.MULTILINE
)


class _Line(Body):
    at: int = Field(ge=0, lt=2**31)  # among all the pieces
    piece: DesignPiece


def file_of(design: Design) -> bytes:
    puzzle = design.puzzle()
    design.all_pieces()  # a bad piece is refused now, while it can still be mended
    text = to_toml(puzzle)
    design = design.trimmed()
    if design.pieces != Design.of(puzzle).pieces:  # the rest of a named set comes back by itself
        lines = [
            f"# {_Line(at=at, piece=piece).model_dump_json(exclude_defaults=True)}"
            for at, piece in enumerate(design.pieces)
            if piece.off
        ]
        version = FORMATS[any(piece.off and piece.has_rules for piece in design.pieces)]
        text += "\n".join(["", _HEADING.format(version), *lines, ""])
    return text.encode()


def with_off_pieces(
    design: Design, text: str, earlier: Design | None = None
) -> tuple[Design, list[str]]:
    """The design that a file gave, with the pieces of its comments, and notes for the user.

    A bare board is given the pieces of the `earlier` design, and those that are off go with them.
    """
    if not (section := _SECTION.search(text)):
        if earlier and earlier.chosen() == design.chosen():
            return design.model_copy(update={"pieces": earlier.pieces}), []
        return design, []
    if int(section[1]) not in FORMATS:
        return design, ["A newer tilefit wrote the pieces that are off, so they are left out."]
    pieces, notes = [piece for piece in design.pieces if not piece.off], []
    names = {piece.name for piece in pieces}
    for comment in section[2].split("\n")[1:]:
        try:
            line = _Line.model_validate_json(comment[1:])
            piece = DesignPiece.of(line.piece.piece(design.grid), off=True)
        except (ValidationError, PuzzleError):
            notes = ["A piece that is off could not be read, and is left out."]
            continue
        if piece.name not in names:  # else it was switched on by editing the file
            pieces.insert(line.at, piece)
            names.add(piece.name)
    return design.model_copy(update={"pieces": pieces}), notes
