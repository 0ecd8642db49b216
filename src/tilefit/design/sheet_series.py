"""The files of one job, `name.svg` or else `name-1.svg`, `name-2.svg` and so on.

The user named just one of them. So any other is replaced or removed only if its seal shows that
tilefit wrote it under that number, and that nobody has changed it since.
"""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path

from tilefit.draw.parts import BLANK_SEAL
from tilefit.errors import PuzzleError, at
from tilefit.formats.storage import FilePath, as_path, drafting, flush_to_disk, read_file
from tilefit.model.wording import listed


def sealed(sheets: Sequence[bytes]) -> list[bytes]:
    """A sheet that is alone has the number 0."""
    numbered = enumerate(sheets, int(len(sheets) > 1))
    return [_sealed(sheet, BLANK_SEAL.encode(), number) for number, sheet in numbered]


def write_series(path: FilePath, sheets: Sequence[bytes]) -> list[Path]:
    """They are `sealed`. Nothing is written or removed unless all can be."""
    given = as_path(path)
    numbered = [given.with_stem(f"{given.stem}-{n}") for n in range(1, len(sheets) + 1)]
    paths = [given] if len(sheets) == 1 else numbered
    with ExitStack() as stack:
        drafts = [stack.enter_context(drafting(each)) for each in paths]
        stale = _stale_sheets(given, paths)
        for each in stale:
            with drafting(each):  # what may not be replaced may not be removed
                pass
        for draft, sheet in zip(drafts, sheets, strict=True):
            draft.stream.write(sheet)
            flush_to_disk(draft.stream)  # a full disk must show before any file is replaced
        for draft, each in zip(drafts, paths, strict=True):
            draft.publish(each)
        for each in stale:
            each.unlink()
    return paths


def _stale_sheets(given: Path, paths: Sequence[Path]) -> list[Path]:
    """Those of an earlier job that none of the `paths` replaces. A file in the way is an error."""
    form = re.compile(rf"{re.escape(given.stem)}(?:-([1-9][0-9]*))?{re.escape(given.suffix)}")
    unnamed = {*given.parent.iterdir(), *paths} - ({given} & {*paths})
    stale, in_the_way = [], []
    for each in sorted(unnamed):
        if not (name := form.fullmatch(each.name)) or not each.is_file():
            continue
        with at(each):
            data, number = read_file(each, each.stat().st_size), int(name[1] or 0)
        seal = re.search(b"tilefit %04d [0-9a-f]{16}" % number, data)
        if seal and _sealed(data, seal[0], number) == data:
            stale += [] if each in paths else [each]
        elif seal or each in paths:
            in_the_way.append(str(each))
    if in_the_way:
        raise PuzzleError(
            f"nothing was written, since {listed(in_the_way, 6)} would be lost, and only a sheet "
            "as tilefit left it is replaced; move what is in the way, or choose another name"
        )
    return stale


def _sealed(sheet: bytes, old_seal: bytes, number: int) -> bytes:
    before, _, after = sheet.partition(old_seal)
    digest = sha256(before + after).hexdigest()[:16]
    return before + f"tilefit {number:04} {digest}".encode() + after
