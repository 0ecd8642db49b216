"""Reading a plain, well-formed command line without loading click. It explains no mistakes."""

from __future__ import annotations

from collections.abc import Sequence

from tilefit.cli.parsing.declare import BadValue, Parameter


def read_quickly(parameters: Sequence[Parameter], words: Sequence[str]) -> dict[str, object] | None:
    """The arguments for the command, just as click would give them; or None, if in any doubt."""
    given = _sorted_out(parameters, words)
    if given is None or any(each.required and not given[each.name] for each in parameters):
        return None
    try:
        return {each.name: _value(each, given[each.name]) for each in parameters}
    except (BadValue, ValueError):
        return None


def _sorted_out(
    parameters: Sequence[Parameter], words: Sequence[str]
) -> dict[str, list[str]] | None:
    options = {flag: each for each in parameters for flag in each.flags}
    arguments = (each for each in parameters if not each.flags)
    given: dict[str, list[str]] = {each.name: [] for each in parameters}
    rest = iter(words)
    for word in rest:
        is_flag = word.startswith("-") and word != "-"
        parameter = options.get(word) if is_flag else next(arguments, None)
        if parameter is None:
            return None
        value = next(rest, "-") if is_flag and not parameter.is_switch else word
        if is_flag and not parameter.is_switch and value.startswith("-"):
            return None
        given[parameter.name].append(value)
    return given


def _value(parameter: Parameter, texts: list[str]) -> object:
    if parameter.is_switch:
        return bool(texts)
    if parameter.multiple:
        return tuple(_converted(parameter, text) for text in texts)
    return _converted(parameter, texts[-1]) if texts else parameter.default


def _converted(parameter: Parameter, text: str) -> object:
    if parameter.choices and text not in parameter.choices:
        raise BadValue
    if parameter.within:
        number, (least, most) = int(text), parameter.within
        if number < least or (most is not None and number > most):
            raise BadValue
        return number
    return parameter.type(text) if parameter.type else text
