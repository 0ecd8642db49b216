"""`tilefit convert`."""

from tilefit.cli.options.common import output_option
from tilefit.cli.options.last_file import puzzle_and_file
from tilefit.cli.output import echo, note
from tilefit.formats.files import SAVED, encoded, save_puzzle
from tilefit.formats.storage import extension_of
from tilefit.model.puzzle import Puzzle


@puzzle_and_file("OUT", "the file to write, as in 'scott scott.dlx'", is_read=False)
@output_option(*SAVED)
def convert(puzzle: Puzzle, file: str) -> None:
    """Save a puzzle as a file for tilefit, BurrTools or DLX.

    OUT ends in .toml, .xmpuzzle or .dlx, which chooses the format; - prints TOML. If the format
    cannot hold one of the puzzle's rules, nothing is written.

    \b
    tilefit convert scott scott.xmpuzzle
    tilefit convert --board 5x4 --pieces tetrominoes:ZTTSL --output mine.toml
    """
    if file == "-":
        echo(b"".join(encoded(puzzle, ".toml")))
        return
    extension_of(file, SAVED)
    save_puzzle(puzzle, file)
    note(f"Wrote {file}.")
