"""`tilefit tile-factory`."""

import textwrap

from tilefit.cli.options.common import json_option
from tilefit.cli.output import columns, duration, echo, note, print_json, sheet
from tilefit.factory.questions import findings
from tilefit.timing import timed

INDENT = "    "


@json_option
def tile_factory(as_json: bool) -> None:
    """Compute the answers to the tile factory's pentomino questions.

    They are questions 1-10 and 21-25 of the Serres Hackathon 5.0 (2023).

    \b
    tilefit tile-factory
    """
    found, milliseconds = timed(findings)
    if as_json:
        print_json({number: finding.data for number, finding in found.items()})
        return
    for number, finding in found.items():
        echo(_paragraph(f"{number}.", finding.question))
        echo(_paragraph("", finding.answer) + "\n")
        if finding.figures:
            echo(textwrap.indent(sheet(finding.figures, len(INDENT)), INDENT) + "\n")
    note(f"Computed in {duration(milliseconds / 1000)}.")


def _paragraph(label: str, text: str) -> str:
    first = label.ljust(len(INDENT))
    return textwrap.fill(text, columns(), initial_indent=first, subsequent_indent=INDENT)
