"""Frozen dataclasses that cost next to nothing to import.

Loading `dataclasses` and building a class with it take as long as a whole small count. A `Record`
behaves as a frozen dataclass does, also for `dataclasses.replace`, `fields` and `asdict`. It
builds the real description only when one of those asks for it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, NoReturn, Self, TypeVar, dataclass_transform


class _AsDataclass:
    """A class attribute that is taken from a real dataclass with the same fields."""

    def __init__(self, read: Callable[[Any, Any], object]) -> None:
        self._read = read

    def __get__(self, _: object, kind: type[Record]) -> object:
        from dataclasses import make_dataclass

        if "_twin" not in vars(kind):
            fields: list[Any] = [
                (name, hint, kind._defaults[name]) if name in kind._defaults else (name, hint)
                for name, hint in kind._fields.items()
            ]
            kind._twin = make_dataclass(kind.__name__, fields, frozen=True)
        return self._read(kind._twin, kind)


def _signature(twin: type, kind: type[Record]) -> object:
    from inspect import signature

    whole = signature((twin if kind.__init__ is Record.__init__ else kind).__init__)  # type: ignore[misc]
    return whole.replace(parameters=list(whole.parameters.values())[1:])


@dataclass_transform(frozen_default=True)
class Record:
    """Annotated names in a subclass are its fields. One that checks them has its own `__init__`."""

    _fields: ClassVar[dict[str, object]] = {}  # with their annotations
    _defaults: ClassVar[dict[str, object]] = {}
    _twin: ClassVar[type]

    __dataclass_fields__: ClassVar[Any] = _AsDataclass(lambda twin, _: twin.__dataclass_fields__)
    __dataclass_params__: ClassVar[Any] = _AsDataclass(lambda twin, _: twin.__dataclass_params__)
    __signature__: ClassVar[Any] = _AsDataclass(_signature)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = cls.__annotations__
        cls._fields = cls._fields | own
        cls._defaults = cls._defaults | {name: vars(cls)[name] for name in own if name in vars(cls)}
        setattr(cls, "__match_args__", tuple(cls._fields))  # noqa: B010 (mypy forbids assigning)

    def __init__(self, *values: object, **named: object) -> None:
        fields, given = self._fields, vars(self)
        given.update(zip(fields, values, strict=False), **named)
        if not named and len(values) == len(fields):
            return
        is_surplus = len(given) < len(values) + len(named)
        given.update(self._defaults | given)
        if is_surplus or given.keys() != fields.keys():
            self.__signature__.bind(*values, **named)  # raises the usual TypeError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record) or type(other) is not type(self):
            return NotImplemented
        return self is other or _values(self) == _values(other)

    def __hash__(self) -> int:
        return hash(_values(self))

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in fields_of(self).items())
        return f"{type(self).__qualname__}({', '.join(shown)})"

    def __setattr__(self, name: str, _: object = None) -> NoReturn:
        from dataclasses import FrozenInstanceError

        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    __delattr__ = __setattr__

    def __replace__(self, **changes: object) -> Self:
        return replace(self, **changes)


Value = TypeVar("Value", bound=Record)


def _values(record: Record) -> tuple[object, ...]:
    return tuple([getattr(record, name) for name in record._fields])


def fields_of(record: Record) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record._fields}


def changed_fields(record: Record) -> dict[str, Any]:
    """The optional fields that differ from their defaults."""
    values = ((name, getattr(record, name), default) for name, default in record._defaults.items())
    return {name: value for name, value, default in values if value != default}


def replace(record: Value, /, **changes: object) -> Value:
    return type(record)(**fields_of(record) | changes)


def set_fields(record: Record, **fields: object) -> None:
    """Fill in a record from its own `__init__`."""
    vars(record).update(fields)
