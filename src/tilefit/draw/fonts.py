"""The fonts that this computer has. None comes with tilefit."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from PIL import ImageFont

_SANS = {
    False: ("DejaVuSans.ttf", "Arial.ttf", "arial.ttf", "LiberationSans-Regular.ttf"),
    True: ("DejaVuSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf", "LiberationSans-Bold.ttf"),
}
# With many more scripts, on macOS, Windows and Linux.
_WIDE = (
    "Arial Unicode.ttf",
    "msyh.ttc",
    "YuGothR.ttc",
    "malgun.ttf",
    "Nirmala.ttf",
    "wqy-microhei.ttc",
    "DroidSansFallbackFull.ttf",
    "FreeSans.ttf",
)


def font_files(bold: bool) -> Iterator[str]:
    """The best first. The last is the Latin one that ReportLab brings."""
    names = [*_SANS[bold], *_WIDE]
    if (spec := find_spec("reportlab")) and spec.origin:
        own = Path(spec.origin).with_name("fonts") / ("VeraBd.ttf" if bold else "Vera.ttf")
        names.append(str(own))
    return filter(None, map(_file_named, names))


def bold_font_with(characters: str) -> str | None:
    """The best file that has them all."""
    wanted = set(map(ord, characters))
    having = (f for f in font_files(bold=True) if wanted.issubset(font_in(f).getBestCmap() or ()))
    return next(having, None)


@cache
def font_in(file: str) -> Any:  # noqa: ANN401
    from fontTools.ttLib import TTFont

    return TTFont(file, fontNumber=0, lazy=True)


@cache
def _file_named(name: str) -> str | None:
    with suppress(OSError):
        return str(ImageFont.truetype(name).path)
    return None
