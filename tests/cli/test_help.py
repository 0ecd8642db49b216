"""Help lists every command by job, and each command's examples work."""

import re
import shlex
from pathlib import Path

import pytest

from tilefit.cli import commands
from tilefit.cli.parsing.full import read_fully

NAMES = [name for names in commands.SECTIONS.values() for name in names]
# These are read but not run: they serve pages, take a second or more, or need a shell.
NOT_RUN = re.compile(
    r"studio|play|tile-factory|one-sided|\.(pdf|dxf|3mf)|14x14|--up-to|--perimeter| \| "
)


def examples_in(text):
    return re.search(r"\nExamples:\n((?:  .*\n)+)", text)[1].splitlines()


def test_the_overview_lists_every_command_under_one_job(quick_cli):
    text = quick_cli("--help").stdout
    for job, names in commands.SECTIONS.items():
        assert re.findall(r"(?m)^  (\S+)", text.split(f"\n{job}:\n")[1].split("\n\n")[0]) == names
    modules = {path.stem for path in Path(commands.__file__).parent.glob("[a-z]*.py")}
    assert {name.replace("_", "-") for name in modules} <= set(NAMES)
    assert len(set(NAMES)) == len(NAMES)
    assert examples_in(text)
    assert quick_cli("help").stdout == text
    assert quick_cli("help", "cut").stdout == quick_cli("cut", "--help").stdout


@pytest.mark.parametrize("name", NAMES)
def test_a_command_has_examples_that_work(name, quick_cli, tmp_path):
    (tmp_path / "mine.txt").write_text("##\n#.\n\n###\n")
    examples = examples_in(quick_cli(name, "--help").stdout)
    assert any(f"tilefit {name}" in line for line in examples)
    for line in examples:
        command, _, file = line.rpartition("tilefit ")[2].partition(" > ")
        words = shlex.split(command, comments=True)
        assert read_fully(words, "")
        if not NOT_RUN.search(line):
            result = quick_cli(*words)
            assert result.returncode == 0, (line, result.stderr)
            if file:
                (tmp_path / file).write_text(result.stdout)
