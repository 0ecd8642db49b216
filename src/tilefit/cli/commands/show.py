"""`tilefit show`."""

from pathlib import Path

from tilefit.cli.options.common import PICTURES, json_option, output_option
from tilefit.cli.options.puzzle import puzzle_options
from tilefit.cli.output import echo, note, picture, print_json
from tilefit.design.saving import save
from tilefit.draw.instructions import rules_in_letters
from tilefit.formats.json import placements_data
from tilefit.formats.line.writer import to_line
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle, rules_of


@puzzle_options
@output_option(*PICTURES)
@json_option
def show(puzzle: Puzzle, output: Path | None, as_json: bool) -> None:
    """Draw a board and its placed pieces, and measure them.

    It counts the filled and the empty cells, and gives the perimeter of the pieces together and
    their one-line form. Any patterns, labels and other rules follow.

    \b
    tilefit show 12x5 --place L1:0,0 --place X:1,3
    tilefit show --line 'Y... Y.T. YYT. YTTT'
    tilefit show calendar:any --output board.svg
    """
    state = Arrangement(puzzle)
    if output:
        save(state, output)
        note(f"Wrote {output}.")
    facts = {
        "filled": state.filled,
        "empty": state.empty,
        "perimeter": state.perimeter,
        "line": to_line(state),
    }
    if as_json:
        print_json(facts | {"placements": placements_data(state)})
        return
    echo(picture(state) + "\n")
    for key, fact in facts.items():
        name = puzzle.board.geometry.boundary if key == "perimeter" else key
        echo(f"{name:<11}{fact}")
    has_rules = rules_of(puzzle).in_use or puzzle.goal == "most-value" or puzzle.board.wrap
    if has_rules or (puzzle.board.labels and not puzzle.open):
        echo("\n" + "\n".join(rules_in_letters(puzzle)))
