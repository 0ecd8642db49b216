"""Records to JSON and back, led by their annotations.

A field at its default is left out, so adding one changes no stored text and no fingerprint.
"""

import json
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from tilefit.record import Record, fields_of

Kind = TypeVar("Kind", bound=Record)

LONGEST_DECIMAL = 2**64  # a longer integer is text in hexadecimal, as Python limits decimals


def to_json(record: Record) -> bytes:
    return json.dumps(_plain(record), separators=(",", ":"), sort_keys=True).encode()


def from_json(kind: type[Kind], text: bytes) -> Kind:
    """Raises `ValueError` or `TypeError` if the text holds something else."""
    record: Kind = _typed(kind, json.loads(text))
    return record


def _plain(value: object) -> object:
    if isinstance(value, int):
        return value if abs(value) < LONGEST_DECIMAL else hex(value)
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, Record):
        fields, kind = fields_of(value).items(), type(value)
        return {name: _plain(each) for name, each in fields if each != getattr(kind, name, ...)}
    return value


def _typed(hint: Any, value: Any) -> Any:  # noqa: ANN401
    if type(value) is hint:
        return value
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is UnionType:
        (kind,) = set(arguments) - {NoneType}
        return None if value is None else _typed(kind, value)
    if origin is list or ... in arguments:
        return origin(_typed(arguments[0], each) for each in value)
    if origin is tuple:
        return tuple(_typed(*pair) for pair in zip(arguments, value, strict=True))
    if issubclass(hint, Record) and value.keys() <= (hints := get_type_hints(hint)).keys():
        return hint(**{name: _typed(hints[name], each) for name, each in value.items()})
    if hint is int:
        return int(value, 16)
    if hint is float and type(value) is int:
        return float(value)
    raise TypeError(f"not {hint}")
