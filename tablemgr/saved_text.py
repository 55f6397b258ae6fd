"""The encodings in which people's editors save text."""

import codecs
from contextlib import suppress
from pathlib import Path

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
UNMARKED = ("utf-8", "cp1252")


def encodings(data: bytes) -> tuple[str, ...]:
    """Those to try, in order."""
    return next(((encoding,) for mark, encoding in _MARKS if data.startswith(mark)), UNMARKED)


def read(path: Path) -> str:
    """Raises `OSError`, or `UnicodeDecodeError` if no encoding fits."""
    data = path.read_bytes()
    *likelier, last = encodings(data)
    for encoding in likelier:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return data.decode(last)
