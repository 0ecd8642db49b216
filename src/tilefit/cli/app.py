"""Running a command, and the one place where errors become messages and exit statuses."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from time import perf_counter

from tilefit._version import VERSION
from tilefit.cli.commands import SECTIONS, command_named
from tilefit.cli.output import ON_WINDOWS, Status, echo, note, stop_status
from tilefit.cli.parsing.declare import Callback, parameters_of
from tilefit.cli.parsing.quick import read_quickly
from tilefit.errors import ChoiceNeeded, PuzzleError, SearchStopped, WorkerError
from tilefit.inputs import forget_inputs
from tilefit.model.wording import printable


def run(words: list[str]) -> int:
    try:
        return _run(words)
    finally:
        forget_inputs()


def _run(words: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name must not stop the output
        # Windows would write a file in its own code page, which lacks most letters, and with CRLF.
        if ON_WINDOWS:
            sys.stdout.reconfigure(newline="\n")
            if "PYTHONIOENCODING" not in os.environ:
                sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    try:
        if not (call := _read(words)):
            return Status.ANSWERED
        command, arguments, is_timed = call
        _note_repeats(command, words)
        started = perf_counter()
        status = command(**arguments)
        sys.stdout.flush()
        if is_timed:
            note(f"Took {1000 * (perf_counter() - started):.1f} ms.")
        return status if isinstance(status, int) else Status.ANSWERED
    except WorkerError as error:
        return _refuse(f"--cluster: {error}")
    except ChoiceNeeded as asked:
        for choice, drawing in zip(asked.choices, asked.drawings, strict=False):
            note(f"With --{asked.option} {printable(choice)}:\n\n{drawing}\n")
        return _refuse(str(asked))
    except PuzzleError as error:
        return _refuse(str(error))
    except SearchStopped as stop:
        note(f"Stopped: {stop}.")
        return stop_status(stop.cause)
    except MemoryError:
        note("Stopped: out of memory.")
        return Status.LIMIT
    except OSError as error:
        return _output_failed(error)


def _output_failed(error: OSError) -> int:
    is_terminal = stat.S_ISCHR(os.fstat(sys.stdout.fileno()).st_mode)
    # Python would otherwise try to flush the same bytes again on its way out, and complain.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno == errno.EPIPE or (ON_WINDOWS and error.errno == errno.EINVAL):  # nobody reads
        return Status.ANSWERED
    if error.errno == errno.EIO and is_terminal:  # which has hung up
        return Status.INTERRUPTED
    cause = "it is closed" if error.errno == errno.EBADF else error.strerror or error
    return _refuse(f"cannot write the output: {cause}")


def _read(words: list[str]) -> tuple[Callback, dict[str, object], bool] | None:
    """The command, its arguments and whether to time it; or None if there is nothing left to do."""
    if words == ["--version"]:
        echo(f"tilefit, version {VERSION}")
        return None
    is_timed = words[:1] == ["--time"]
    name, *rest = words[is_timed:] or [""]
    if any(name in names for names in SECTIONS.values()):
        command = command_named(name)
        if (arguments := read_quickly(parameters_of(command), rest)) is not None:
            return command, arguments, is_timed
    from tilefit.cli.parsing.full import read_fully

    return read_fully(words, VERSION)


def _note_repeats(command: Callback, words: list[str]) -> None:
    flags = [word.partition("=")[0] for word in words]
    for each in parameters_of(command):
        if not (each.multiple or each.is_switch) and sum(map(flags.count, each.flags)) > 1:
            note(f"Note: {each.flags[0]} is given more than once, and only the last counts.")


def _refuse(message: str) -> int:
    note(f"tilefit: {printable(message)}")
    return Status.BAD_INPUT
