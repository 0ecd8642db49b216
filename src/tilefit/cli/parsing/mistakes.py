"""What to say about a command line that cannot be read."""

import re
from collections.abc import Sequence
from os.path import lexists

from tilefit.cli.commands import SECTIONS, command_named
from tilefit.cli.parsing.declare import Parameter, parameters_of
from tilefit.model.builtin import BUILTINS
from tilefit.model.near_misses import nearest
from tilefit.model.sets import GRID_SETS
from tilefit.model.wording import listed, shown

COMMANDS = [name for names in SECTIONS.values() for name in names]
MADE_FILES = re.compile(r".+\.(svg|png|pdf|html|dxf|stl|3mf|jsonl)", re.IGNORECASE)


def on_command(word: str) -> str:
    if word.partition(":")[0] in BUILTINS or lexists(word):
        advice = f"Say what to do with it, as in 'tilefit solve {word}'."
    elif word == "version":
        advice = "Did you mean 'tilefit --version'?"
    elif meant := nearest(word, COMMANDS):
        advice = f"Did you mean {meant!r}?"
    elif owners := _commands_with(f"--{word}"):
        advice = f"Did you mean 'tilefit {owners[0]} --{word}'?"
    else:
        advice = "'tilefit --help' lists them."
    return f"No such command {shown(word)}. {advice}"


def on_flag(flag: str, command: str | None) -> str:
    """With no `command`, the flag came before any."""
    owners = _commands_with(flag)
    if command is None and owners:
        return f"{flag} goes after a command, as in 'tilefit {owners[0]} {flag} ...'."
    if flag == "--time":
        return f"--time goes before the command, as in 'tilefit --time {command} ...'."
    own = _flags_of(command) if command else ["--time", "--version"]
    if meant := nearest(flag, [each for each in [*own, "--help"] if each.startswith("--")]):
        advice = f"Did you mean {meant!r}?"
    elif command and (argument := _argument_like(flag, command)):
        advice = (
            f"Give it with no flag, as the argument {argument}; see 'tilefit {command} --help'."
        )
    elif owners:
        advice = f"It goes with {listed(owners, 5)}, but not with {command}."
    else:
        advice = f"'{' '.join(filter(None, ['tilefit', command]))} --help' lists them."
    return f"No such option {shown(flag)}. {advice}"


def on_dashes(line: Sequence[str]) -> str | None:
    """A flag typed with one dash, or with the long dash that a word processor makes of two."""
    for word in line:
        match = re.fullmatch(r"(?:-|[\u2013\u2014]-?)([a-z][a-z-]+)", word)
        if match and _commands_with(f"--{match[1]}"):
            return f"No such option {shown(word)}. Write two plain dashes: --{match[1]}."
    return None


def on_extra_words(words: Sequence[str], command: str, line: Sequence[str]) -> str:
    """They may be the value of a flag that was left out, or the rest of a value with spaces."""
    first, flags = words[0], _flags_of(command)
    earlier = {before for before, word in zip(line, line[2:], strict=False) if word == first}
    repeatable = [
        each for each in _parameters(command) if each.multiple and earlier & {*each.flags}
    ]
    if "--output" in flags and MADE_FILES.fullmatch(first):
        advice = f"To write that file, use --output {first}."
    elif repeatable:
        flag, form = repeatable[0].flags[0], repeatable[0].metavar
        advice = f"{flag} takes one {form}, with no space in it; repeat the flag for more."
    elif "--number" in flags and first.isdecimal():
        advice = f"If it says how many, write --number {first}."
    elif "--pieces" in flags and (first.partition(":")[0].lower() in GRID_SETS or lexists(first)):
        advice = f"If it gives the pieces, write --pieces {first}."
    elif "--board" in flags:
        advice = "Write each value as one word, as in --board 10x6, --hole 3,4 or calendar:12-25."
    else:
        advice = f"See 'tilefit {command} --help'."
    return f"There is no place for {shown(' '.join(words))}. {advice}"


def _argument_like(flag: str, command: str) -> str | None:
    """The command's argument that is another name for a flag, as PIECE is for --piece."""
    arguments = (each for each in _parameters(command) if not each.flags)
    names = ((each.metavar or each.name).strip("[]").upper() for each in arguments)
    return next((name for name in names if nearest(name, [flag])), None)


def _parameters(command: str) -> tuple[Parameter, ...]:
    return parameters_of(command_named(command))


def _flags_of(command: str) -> list[str]:
    return [flag for each in _parameters(command) for flag in each.flags]


def _commands_with(flag: str) -> list[str]:
    return [command for command in COMMANDS if flag in _flags_of(command)]
