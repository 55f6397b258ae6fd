"""Reads the files that people save, and their text in whichever encoding an editor gave it."""

import io
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE
from pathlib import Path

from tablemgr.errors import Unreadable
from tablemgr.i18n import _

_ENCODINGS = ["utf-8", "cp1252"]
_ANY_BYTES = "latin-1"
"""Always decodes, so the library never goes on to guess, which is slow and may misread a name."""
_EMPTY_FILES = (b"", BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE)


class NotText(Unreadable):
    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.line = line


def read_bytes(path: Path, most: int = -1) -> bytes:
    """The file's bytes, or only the first `most`. Raises `Unreadable`."""
    try:
        with path.open("rb") as stream:
            return stream.read(most)
    except OSError as error:
        message = _("{path} cannot be read: {cause}")
        raise Unreadable(message.format(path=path, cause=error.strerror or error)) from None


def decode(data: bytes) -> str:
    """The text. Raises `NotText` if it is damaged, or in an encoding that could only be guessed at."""
    from bs4 import UnicodeDammit  # slow to import

    if data in _EMPTY_FILES:
        return ""  # the library takes an empty result for a failure
    found = UnicodeDammit(data, user_encodings=[*_ENCODINGS, _ANY_BYTES])
    marked = found.detector.sniffed_encoding
    if not marked and b"\0" in data:
        cause = _("This is not plain text, or is UTF-16 without its mark: save it as UTF-8")
        raise NotText(cause, _line_with("\0", data, _ANY_BYTES))
    expected = [marked] if marked else _ENCODINGS
    if found.original_encoding not in expected:
        cause = _("The text is damaged, or in an unknown encoding: save it as UTF-8")
        raise NotText(cause, _line_with("\ufffd", data, expected[-1]))
    return found.unicode_markup or ""


def _line_with(character: str, data: bytes, encoding: str) -> int:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding, "replace")
    return next((number for number, line in enumerate(lines, 1) if character in line), 1)
