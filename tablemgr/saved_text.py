"""Turns a file's bytes into text, in whichever encoding an editor saved it."""

import io
import logging
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE
from collections.abc import Iterator

from tablemgr.errors import Unreadable
from tablemgr.i18n import _

_ENCODINGS = ["utf-8", "cp1252"]
_EMPTY_FILES = (b"", BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE)
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_PIECE = 1_000_000

# Its warning of damaged text would reach standard error before our message, whose opening programs read.
logging.getLogger("bs4.dammit").disabled = True


class NotText(Unreadable):
    def __init__(self, cause: str, text_before: str) -> None:
        super().__init__(cause)
        self.line = text_before.count("\n") + 1


def decode(data: bytes) -> str:
    """The text, or `NotText` where the library could only guess: a misread name or amount is worse."""
    from bs4 import UnicodeDammit  # slow to import

    if data in _EMPTY_FILES:
        return ""  # the library takes an empty result for a failure
    found = UnicodeDammit(data, user_encodings=_ENCODINGS)
    marked = found.detector.sniffed_encoding
    if not marked and b"\0" in data:
        cause = _("This is not plain text, or is UTF-16 without its mark: save it as UTF-8")
        raise NotText(cause, data.partition(b"\0")[0].decode(errors="replace"))
    expected = [marked] if marked else _ENCODINGS
    if found.original_encoding not in expected or found.contains_replacement_characters:
        cause = _("The text is damaged, or in an unknown encoding: save it as UTF-8")
        raise NotText(cause, found.markup.decode(expected[-1], "replace").partition("\ufffd")[0])
    return found.unicode_markup or ""


def lines(saved: str | bytes, longest: int) -> Iterator[str]:
    """Each line without its end. The caller must stop at one beyond `longest`, which may come in parts.

    UTF-8 is never decoded whole, as one emoji would make the text four times the size of the file.
    """
    if isinstance(saved, bytes) and _is_utf8_text(saved):
        stream = _as_utf8(saved)
        return (line.removesuffix("\n") for line in iter(lambda: stream.readline(longest + 1), ""))
    return (line[1] for line in _LINE.finditer(saved if isinstance(saved, str) else decode(saved)))


def _as_utf8(data: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig")


def _is_utf8_text(data: bytes) -> bool:
    stream = _as_utf8(data)
    try:
        while stream.read(_PIECE):
            pass
    except UnicodeDecodeError:
        return False
    return b"\0" not in data
