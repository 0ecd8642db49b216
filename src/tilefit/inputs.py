"""The files that the command in hand reads, which nothing that it writes may replace."""

from __future__ import annotations

import os

from tilefit.errors import PuzzleError

_roles: dict[object, str] = {}


def protect(file: str | int, role: str) -> None:
    """`file` is a name or a descriptor. `role` ends the sentence "It is ..."."""
    _roles[_identity(file)] = role


def forget_inputs() -> None:
    _roles.clear()


def refuse_an_input(path: str | os.PathLike[str]) -> None:
    if _roles and (role := _roles.get(_identity(os.fspath(path)))):
        raise PuzzleError(f"{path} is {role}, so it cannot be the output too; choose another name")


def _identity(file: str | int) -> object:
    """The same for every name of one file: through a link, or in another letter case."""
    try:
        status = os.stat(file)  # noqa: PTH116 (pathlib is slow to import)
    except (OSError, ValueError):
        return file if isinstance(file, int) or "\0" in file else os.path.realpath(file)
    return status.st_dev, status.st_ino
