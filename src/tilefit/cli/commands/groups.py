"""`tilefit groups`."""

from collections.abc import Sequence

from tilefit.cli.options.common import draw_option, json_option, moves_option, one_output
from tilefit.cli.options.input_files import pieces_option
from tilefit.cli.output import echo, note, print_json, sheet
from tilefit.cli.parsing.declare import option
from tilefit.errors import PuzzleError
from tilefit.formats.json import placements_data
from tilefit.formats.line.writer import to_line
from tilefit.grids.grid import Moves
from tilefit.groups.joining import find_groups
from tilefit.groups.outlines import (
    has_square_box,
    names_in,
    pairs_in,
    perimeter_tally,
    shared_outlines,
)
from tilefit.model.arrangement import Arrangement
from tilefit.model.piece import Piece
from tilefit.model.wording import hint, plural, shown

Groups = Sequence[Arrangement]


@pieces_option
@moves_option
@option("--with", name="names", metavar="NAME", multiple=True, help="Only groups with this piece.")
@option("--perimeter", within=(0, None), metavar="N", help="Only this perimeter.")
@option("--square", help="Only groups whose bounding box is a square.")
@option("--shared", help="Only outlines that several pairs make.")
@option("--tally", help="Count the outlines of each perimeter instead.")
@draw_option
@json_option
def groups(
    pieces: tuple[Piece, ...],
    moves: Moves | None,
    names: tuple[str, ...],
    perimeter: int | None,
    square: bool,
    shared: bool,
    tally: bool,
    draw: bool,
    as_json: bool,
) -> None:
    """List the groups of two pieces, most compact first.

    A group is two different pieces that touch along an edge and enclose no empty cell. Each line
    has the pieces, the perimeter and the one-line form.

    \b
    tilefit groups --perimeter 14 --draw
    tilefit groups --with T --with Y
    tilefit groups --shared --pieces tetrominoes
    """
    one_output(draw, as_json)
    if draw and tally:
        raise PuzzleError("choose either --draw or --tally")
    _check_names(names, pieces)
    found = [
        group
        for group in find_groups(pieces, moves or "free")
        if perimeter in (None, group.perimeter) and (not square or has_square_box(group))
    ]

    def is_wanted(group: Arrangement) -> bool:
        return set(names) <= set(names_in(group))

    # A shared outline keeps its other pairs, or --with would hide whom it is shared with.
    lots: Sequence[Groups] = (
        [same for same in shared_outlines(found) if any(map(is_wanted, same))]
        if shared
        else [list(filter(is_wanted, found))]
    )
    chosen = [group for lot in lots for group in lot]
    if tally:
        _print_tally(perimeter_tally(chosen), as_json)
    else:
        for lot in filter(None, lots):
            _print_lot(lot, shared, draw, as_json)
    outlines = f" with {plural(len(lots), 'outline')}" if shared else ""
    note(f"{plural(len(chosen), 'group')}{outlines}.")


def _check_names(names: tuple[str, ...], pieces: tuple[Piece, ...]) -> None:
    known = [piece.name for piece in pieces]
    for name in names:
        if name not in known:
            raise PuzzleError(f"--with: the set has no piece {shown(name)}; {hint(name, known)}")
    if len(set(names)) > 2:
        raise PuzzleError("--with: a group has two pieces; to choose among more, use --pieces")


def _print_tally(tally: dict[int, int], as_json: bool) -> None:
    if as_json:
        print_json(tally)
        return
    for perimeter, outlines in [("perimeter", "outlines"), *tally.items()]:
        echo(f"{perimeter:>9}  {outlines:>8}")


def _print_lot(lot: Groups, shared: bool, draw: bool, as_json: bool) -> None:
    """Groups that belong together: those of one shared outline, or else all."""
    if as_json and shared:
        outline = {"shape": lot[0].shape.to_text(), "pairs": pairs_in(lot)}
        print_json(outline | {"groups": list(map(_data, lot))})
    elif as_json:
        for group in lot:
            print_json(_data(group))
    else:
        if shared:
            echo(f"Outline {lot[0].shape.to_text()}, made by {len(pairs_in(lot))} pairs")
        captioned = [(f"{'+'.join(names_in(group))} {group.perimeter}", group) for group in lot]
        lines = (f"{caption}  {to_line(group)}" for caption, group in captioned)
        echo((sheet(captioned) if draw else "\n".join(lines)) + "\n" * shared)


def _data(group: Arrangement) -> dict[str, object]:
    return {
        "pieces": names_in(group),
        "perimeter": group.perimeter,
        "line": to_line(group),
        "placements": placements_data(group),
    }
