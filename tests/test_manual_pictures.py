"""The manual's pictures, and the commands on the page that shows them."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parent.parent / "docs"
PAGE = (DOCS / "tile-factory.md").read_text(encoding="utf-8")
SESSIONS = re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", PAGE, flags=re.MULTILINE)


def test_the_pictures_are_current():
    drawn = runpy.run_path(str(DOCS / "pictures" / "draw.py"))["pictures"]()
    stored = {path.name: path.read_text(encoding="utf-8") for path in DOCS.glob("pictures/*.svg")}
    assert stored == drawn, "run docs/pictures/draw.py"
    assert set(re.findall(r"\(pictures/(.*?)\)", PAGE)) == set(drawn)


@pytest.mark.parametrize(("pipeline", "shown"), SESSIONS, ids=[each for each, _ in SESSIONS])
def test_the_commands_print_what_is_shown(cli, pipeline, shown):
    output = ""
    for program, *arguments in map(shlex.split, pipeline.split(" | ")):
        output = arguments[0] if program == "echo" else cli(*arguments, stdin=output).stdout
    assert output == shown
