"""The bundled fonts, so that every station draws the same text."""

from functools import cache, lru_cache

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF

import tablemgr_resources

FAMILY = "DejaVu Sans"
_CJK_FAMILY = "WenQuanYi Micro Hei"
_FIRST_CJK = "\u2e80"


def _add(file: str) -> None:
    QFontDatabase.addApplicationFont(str(tablemgr_resources.path("fonts", file)))


@cache
def load() -> None:
    _add("DejaVuSans.ttf")
    _add("DejaVuSans-Bold.ttf")


@cache
def _load_cjk() -> None:
    _add("wqy-microhei.ttc")
    QFont.insertSubstitution(FAMILY, _CJK_FAMILY)
    font.cache_clear()
    metrics.cache_clear()


def covered(text: str) -> str:
    """The text, once a font for it is loaded. The large CJK font waits for the first name that needs it."""
    if not text.isascii() and max(text) >= _FIRST_CJK:
        _load_cjk()
    return text


@lru_cache(maxsize=256)
def font(pixels: int, bold: bool = False) -> QFont:
    made = QFont(FAMILY)
    made.setPixelSize(max(pixels, 1))
    made.setBold(bold)
    return made


@lru_cache(maxsize=256)
def metrics(pixels: int, bold: bool = False) -> QFontMetricsF:
    return QFontMetricsF(font(pixels, bold))
