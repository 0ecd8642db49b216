"""Scripts that drove an earlier release still work. Commands, flags and keys may be added."""

import json
import logging
import re
import shlex

import pytest

from promises.samples import key_paths, stored

INTERFACE = stored("interface.json")
COMMANDS = INTERFACE["commands"]


@pytest.fixture
def run(quick_cli, tmp_path, monkeypatch):
    """Runs a command line in a folder that holds the sample files."""
    for name, text in INTERFACE["files"].items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    log = logging.getLogger("tilefit")  # --verbose sets it up for good
    level = log.level
    monkeypatch.setattr(log, "handlers", [])
    yield lambda line: quick_cli(*shlex.split(line))
    log.setLevel(level)


def arguments_in(help_text):
    usage = help_text.splitlines()[0]
    return [word for word in usage.split()[1:] if word.isupper() and word != "[OPTIONS]"]


def flags_in(help_text):
    """Each spelling of each flag, and whether it takes a value."""
    rows = re.findall(r"^  (-[\w-]+(?:, -[\w-]+)*)( \S)?", help_text, re.MULTILINE)
    return {flag: bool(value) for spellings, value in rows for flag in spellings.split(", ")}


def keys_in(output):
    return set().union(*(key_paths(json.loads(line)) for line in output.splitlines()))


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_the_arguments_and_the_flags(command, run):
    old, text = COMMANDS[command], run(f"{command} --help").stdout
    arguments, known = arguments_in(text), len(old["arguments"])
    assert arguments[:known] == old["arguments"]
    assert all(added.startswith("[") for added in arguments[known:])
    promised = dict.fromkeys(old["switches"].split(), False)
    promised |= dict.fromkeys(old["with a value"].split(), True)
    assert promised.items() <= flags_in(text).items()


@pytest.mark.parametrize("command", [name for name in COMMANDS if "tried" in COMMANDS[name]])
def test_the_flags_are_accepted(command, run):
    results = {line: run(line) for line in COMMANDS[command]["tried"]}
    assert {line: each.stderr for line, each in results.items() if each.returncode} == {}


@pytest.mark.parametrize(("bare", "default", "other"), INTERFACE["defaults"])
def test_a_flag_keeps_its_default(bare, default, other, run):
    results = [run(f"{bare} {flag}") for flag in ("", default, other)]
    assert [each.returncode for each in results] == [0, 0, 0]
    assert results[0].stdout == results[1].stdout != results[2].stdout


@pytest.mark.parametrize(
    ("command", "default"), [("studio", "8642"), ("play", "8642"), ("count", "2GB")]
)
def test_help_gives_the_defaults_that_no_output_shows(command, default, run):
    assert default in run(f"{command} --help").stdout


@pytest.mark.parametrize("line", INTERFACE["json"])
def test_json_keeps_its_keys(line, run):
    assert set(INTERFACE["json"][line]) <= keys_in(run(line).stdout)


@pytest.mark.parametrize("line", INTERFACE["exit statuses"])
def test_the_exit_status_stays(line, run):
    assert run(line).returncode == INTERFACE["exit statuses"][line]
