"""The command line by way of click: help, mistakes, and every way of writing an option."""

from collections.abc import Callable
from typing import Any

import click

from tilefit.cli.commands import OVERVIEW, SECTIONS, command_named
from tilefit.cli.parsing.declare import BadValue, Callback, Parameter, parameters_of
from tilefit.cli.parsing.help import Command, Group
from tilefit.errors import PuzzleError

Call = tuple[Callback, dict[str, object], bool]  # a command, its arguments, and whether to time it


def read_fully(words: list[str], version: str) -> Call | None:
    """None if the words only asked for help or the version, which has then been printed."""
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    group = click.version_option(version, prog_name="tilefit")(_group())
    try:
        with group.make_context("tilefit", words or ["--help"]) as context:
            command, arguments = group.invoke(context)
    except click.exceptions.Exit:
        return None
    except click.ClickException as error:
        raise PuzzleError(error.format_message()) from None
    return command, arguments, context.params["time"]


def click_command(name: str, function: Callback) -> click.Command:
    """Invoking it gives the function and its arguments, and runs nothing."""
    return Command(
        name,
        callback=lambda **arguments: (function, arguments),
        params=list(map(_click_parameter, parameters_of(function))),
        help=function.__doc__,
    )


def _group() -> click.Group:
    names = (name for names in SECTIONS.values() for name in names)
    time = click.Option(
        ["--time"], is_flag=True, help="Say how many milliseconds the command took."
    )
    return Group(
        commands=[click_command(name, command_named(name)) for name in names],
        params=[time],
        help=OVERVIEW,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def _click_parameter(declared: Parameter) -> click.Parameter:
    settings: dict[str, Any] = {"metavar": declared.metavar, "type": _click_type(declared)}
    if declared.default is not None:
        settings["default"] = declared.default
    if not declared.flags:
        return click.Argument([declared.name], required=declared.required, **settings)
    if declared.is_switch:
        settings = {"is_flag": True}
    names = [*declared.flags, declared.name]
    return click.Option(names, help=declared.help, multiple=declared.multiple, **settings)


def _click_type(declared: Parameter) -> object:
    if declared.choices:
        return click.Choice(declared.choices, case_sensitive=False)
    if declared.within:
        return click.IntRange(*declared.within)
    if declared.type is None or declared.type in (int, float):
        return declared.type
    return _Converted(declared.type)


class _Converted(click.ParamType):  # type: ignore[type-arg]  # generic only in the newest click
    name = "value"

    def __init__(self, convert: Callable[[str], object]) -> None:
        self._convert = convert

    def convert(self, value: object, param: Any, ctx: Any) -> object:  # noqa: ANN401
        try:
            return self._convert(value) if isinstance(value, str) else value  # or else a default
        except BadValue as error:
            self.fail(str(error), param, ctx)
