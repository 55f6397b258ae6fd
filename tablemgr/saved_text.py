"""Turns a file's bytes into text, in whichever encoding an editor saved it."""

import logging
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE

from tablemgr.errors import Unreadable
from tablemgr.i18n import _

_ENCODINGS = ["utf-8", "cp1252"]
_EMPTY_FILES = (b"", BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE)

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
