"""`tilefit puzzles`."""

from tilefit.cli.options.common import json_option
from tilefit.cli.output import echo, note, print_json
from tilefit.model.builtin import BUILTINS


@json_option
def puzzles(as_json: bool) -> None:
    """List the built-in puzzles.

    \b
    tilefit puzzles
    """
    titles = {name: make().title for name, make in BUILTINS.items()}
    if as_json:
        print_json([{"name": name, "title": title} for name, title in titles.items()])
        return
    width = max(map(len, titles))
    for name, title in titles.items():
        echo(f"{name:<{width}}  {title}")
    note("\nFor another date, add it to the name, as in calendar:12-25; or calendar:any.")
