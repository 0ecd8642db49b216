"""The fonts that this computer has. None comes with tilefit."""

from contextlib import suppress
from functools import cache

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


def font_names(bold: bool) -> tuple[str, ...]:
    """The best first."""
    return _SANS[bold] + _WIDE


@cache
def font_file(name: str) -> str | None:
    with suppress(OSError):
        return str(ImageFont.truetype(name).path)
    return None
