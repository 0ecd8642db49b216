"""A Fillit file as text that keeps what the strict program would reject it for."""

from tilefit.formats.storage import unpacked
from tilefit.formats.text import decode

BYTE_ORDER_MARK = "\ufeff"


def as_written(data: bytes) -> str:
    """Its line ends stay. A byte-order mark stands for any encoding other than ASCII."""
    data = unpacked(data)
    text = decode(data)
    return data.decode() if data.isascii() and b"\0" not in data else BYTE_ORDER_MARK + text
