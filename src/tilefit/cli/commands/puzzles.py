"""`tilefit puzzles`."""

import click

from tilefit.cli.options.puzzle import json_option
from tilefit.cli.output import note, print_json
from tilefit.cli.parsing.full import Command
from tilefit.model.builtin import BUILTINS


@click.command(cls=Command)
@json_option
def puzzles(as_json: bool) -> None:
    """List the built-in puzzles."""
    titles = {name: make().title for name, make in BUILTINS.items()}
    if as_json:
        print_json([{"name": name, "title": title} for name, title in titles.items()])
        return
    width = max(map(len, titles))
    for name, title in titles.items():
        click.echo(f"{name:<{width}}  {title}")
    note("\nFor another date, add it to the name, as in calendar:12-25.")
