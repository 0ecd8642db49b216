"""What to say about a command line that cannot be read."""

from collections.abc import Sequence
from os.path import lexists

from tilefit.cli.commands import SECTIONS, command_named
from tilefit.cli.parsing.declare import parameters_of
from tilefit.model.builtin import BUILTINS
from tilefit.model.near_misses import nearest
from tilefit.model.sets import GRID_SETS
from tilefit.model.wording import listed, shown

COMMANDS = [name for names in SECTIONS.values() for name in names]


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
    elif owners:
        advice = f"It goes with {listed(owners, 5)}, but not with {command}."
    else:
        advice = f"'{' '.join(filter(None, ['tilefit', command]))} --help' lists them."
    return f"No such option {shown(flag)}. {advice}"


def on_extra_words(words: Sequence[str], command: str) -> str:
    """They may be the value of a flag that was left out, or the rest of a value with spaces."""
    first, flags = words[0], _flags_of(command)
    if "--pieces" in flags and (first.partition(":")[0].lower() in GRID_SETS or lexists(first)):
        advice = f"If it gives the pieces, write --pieces {first}."
    elif "--board" in flags:
        advice = "Write each value as one word, as in --board 10x6, --hole 3,4 or calendar:12-25."
    else:
        advice = f"See 'tilefit {command} --help'."
    return f"There is no place for {shown(' '.join(words))}. {advice}"


def _flags_of(command: str) -> list[str]:
    return [flag for each in parameters_of(command_named(command)) for flag in each.flags]


def _commands_with(flag: str) -> list[str]:
    return [command for command in COMMANDS if flag in _flags_of(command)]
