"""`tilefit tetrofit`."""

from tilefit.cli.options.common import json_option
from tilefit.cli.output import echo, print_json
from tilefit.game.catalogue import Entry, catalogue


@json_option
def tetrofit(as_json: bool) -> None:
    """List the game's built-in puzzles; 'tilefit play' plays them.

    \b
    tilefit tetrofit
    """
    if as_json:
        print_json([entry._asdict() for entry in catalogue()])
        return
    for row in (Entry._fields, *catalogue()):
        echo("{:>6}  {:<5}  {:<10}  {:>6}  {:>8}".format(*row))
