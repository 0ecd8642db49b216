"""A file's bytes as text."""

import codecs
from json import detect_encoding

from tilefit.errors import PuzzleError
from tilefit.model.wording import shown

_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or a zip archive; save it as CSV or plain text",
    b"\xd0\xcf\x11\xe0": "a workbook or a document; save it as CSV or plain text",
    b"{\\rtf": "rich text; save it as plain text",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_BINARY = "this is not a text file: it holds bytes that no text has"
STRAY_AS_WESTERN = "tilefit.western"  # for `errors`: a byte that is not UTF-8 is Windows-1252


def _as_western(fault: UnicodeError) -> tuple[str, int]:
    assert isinstance(fault, UnicodeDecodeError)
    return fault.object[fault.start : fault.end].decode("cp1252", "replace"), fault.end


codecs.register_error(STRAY_AS_WESTERN, _as_western)


def decode(data: bytes, encoding: str | None = None, errors: str = "strict") -> str:
    """Unicode, or text in the `encoding` that the user names, with any kind of line end."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise PuzzleError(f"this is not a text file but {kind}")
    try:
        text = data.decode(encoding or detect_encoding(data), errors)
    except UnicodeDecodeError as fault:
        raise PuzzleError(_explained(fault, encoding)) from None
    except (LookupError, TypeError, ValueError):
        raise PuzzleError(
            f"there is no encoding {shown(encoding)}; try a name such as windows-1252 or shift-jis"
        ) from None
    if "\0" in text:
        raise PuzzleError(_BINARY)
    # Ctrl-Z ends a file from DOS.
    return _with_plain_line_ends(text.lstrip("\ufeff").removesuffix("\x1a"))


def _with_plain_line_ends(text: str) -> str:
    """A careless export doubles the carriage return."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _explained(fault: UnicodeDecodeError, encoding: str | None) -> str:
    if fault.encoding == "utf-8" and b"\0" in fault.object:
        return _BINARY
    before = fault.object[: fault.start].decode(encoding or fault.encoding)
    line = _with_plain_line_ends(before).count("\n") + 1
    return (
        f"line {line}: the byte 0x{fault.object[fault.start]:02X} is not "
        f"{encoding or fault.encoding.upper()}, so the file is in another encoding; "
        "save it as UTF-8"
    )
