"""A file's bytes as text."""

import codecs

from tilefit.errors import PuzzleError

_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or a zip archive; save it as CSV or plain text",
    b"\xd0\xcf\x11\xe0": "a workbook or a document; save it as CSV or plain text",
    b"{\\rtf": "rich text; save it as plain text",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def decode(data: bytes) -> str:
    """Text as editors save it: Unicode or Windows-1252, with any kind of line end."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise PuzzleError(f"this is not a text file but {kind}")
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            # Ctrl-Z ends a file from DOS, and a careless export doubles the carriage return.
            text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\r\n", "\n")
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise PuzzleError("this is not a text file: it holds bytes that no text has")


def _encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ["utf-32"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if 4 * data.count(0) > len(data):  # the high bytes of ASCII characters
        return ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    return ["utf-8", "cp1252", "latin-1"]
