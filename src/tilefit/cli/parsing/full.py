"""The command line by way of click: help, mistakes, and every way of writing an option."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click

from tilefit.cli.commands import OVERVIEW, SECTIONS, command_named
from tilefit.cli.parsing import mistakes
from tilefit.cli.parsing.declare import BadValue, Callback, Parameter, parameters_of
from tilefit.cli.parsing.help import CommandWithHelp, GroupWithHelp
from tilefit.errors import PuzzleError
from tilefit.model.unicode import folded
from tilefit.model.wording import hint, shown

Number = TypeVar("Number", int, float)
Call = tuple[Callback, dict[str, object], bool]  # a command, its arguments, and whether to time it


class Command(CommandWithHelp):
    allow_extra_args = True  # so that they are refused here, with advice

    def invoke(self, ctx: click.Context) -> object:
        if ctx.args:
            raise PuzzleError(mistakes.on_extra_words(ctx.args, self.name or "", ctx.obj))
        return super().invoke(ctx)


class Group(GroupWithHelp):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.commands:
            raise PuzzleError(mistakes.on_command(cmd_name))
        return self.commands[cmd_name]


def read_fully(words: list[str], version: str) -> Call | None:
    """None if the words only asked for help or the version, which has then been printed."""
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    if slip := mistakes.on_dashes(words):
        raise PuzzleError(slip)
    group = click.version_option(version, prog_name="tilefit")(_group())
    try:
        with group.make_context("tilefit", words or ["--help"], obj=tuple(words)) as context:
            command, arguments = group.invoke(context)
    except click.exceptions.Exit:
        return None
    except click.NoSuchOption as error:
        command_name = error.ctx.command.name if error.ctx else None
        raise PuzzleError(mistakes.on_flag(error.option_name, command_name)) from None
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
        return _Converted(partial(_chosen, declared.choices))
    if declared.within:
        return _Converted(partial(_number_within, *declared.within))
    if declared.type in (int, float):
        return _Converted(partial(_number, declared.type))
    return declared.type and _Converted(declared.type)


def _chosen(choices: tuple[str, ...], text: str) -> str:
    if folded(text) not in choices:
        raise BadValue(f"{shown(text)} is not known; {hint(text, choices)}")
    return folded(text)


def _number(kind: Callable[[str], Number], text: str) -> Number:
    try:
        return kind(text)
    except ValueError:
        noun = "whole number in plain digits" if kind is int else "number with no unit"
        raise BadValue(f"write a {noun}, not {shown(text)}") from None


def _number_within(least: int, most: int | None, text: str) -> int:
    number = _number(int, text)
    if number < least:
        raise BadValue(f"it must be at least {least:,}, not {shown(number)}")
    if most is not None and number > most:
        raise BadValue(f"it must be at most {most:,}, not {shown(number)}")
    return number


class _Converted(click.ParamType):  # type: ignore[type-arg]  # generic only in the newest click
    name = "value"

    def __init__(self, convert: Callable[[str], object]) -> None:
        self._convert = convert

    def convert(self, value: object, param: Any, ctx: Any) -> object:  # noqa: ANN401
        try:
            return self._convert(value) if isinstance(value, str) else value  # or else a default
        except BadValue as error:
            self.fail(str(error), param, ctx)
