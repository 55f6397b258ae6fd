"""Words and rounded plates: what every canvas is drawn with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen, QPixmap, QStaticText

from tablemgr_ui.felt.canvas import Area, colour
from tablemgr_ui.kit.wrapping import on_two_lines
from tablemgr_ui.system import fonts
from tablemgr_ui.system.theme import theme

LEAST_LEGIBLE = 9
"""Words are not squeezed below this many pixels to fit a width."""


def scaled(unit: float) -> Callable[[float], int]:
    """Turns lengths chosen for a 1366×768 window into pixels."""
    return lambda length: round(length * unit)


@lru_cache(maxsize=4096)
def width_of(text: str, size: int, bold: bool = False) -> int:
    fonts.covered(text)
    return round(fonts.metrics(size, bold).horizontalAdvance(text) + 0.5) if text else 0


@lru_cache(maxsize=64)
def _half_capital(size: int, bold: bool) -> float:
    return fonts.metrics(size, bold).capHeight() / 2


@lru_cache(maxsize=64)
def _pen(ink: str) -> QPen:
    return QPen(colour(ink))


class Text(NamedTuple):
    area: Area
    text: str
    size: int
    bold: bool
    ink: str

    def paint(self, painter: QPainter, ratio: float) -> None:
        (x, y, w, h), text, size, bold, ink = self
        if w * h * ratio * ratio > _MOST_CACHED_TEXT:
            font, laid_out, rise = _laid_out(text, size, bold)
            painter.setFont(font)
            painter.setPen(_pen(ink))
            painter.drawStaticText(x + 1, round(y + h / 2 + _half_capital(size, bold)) - rise, laid_out)
        elif text:
            painter.drawPixmap(x, y, _text_pixmap(w, h, text, size, bold, ink, ratio))

    def draw(self, painter: QPainter) -> None:
        (x, y, _w, h), text, size, bold, ink = self
        painter.setFont(fonts.font(size, bold))
        painter.setPen(_pen(ink))
        painter.drawText(x + 1, round(y + h / 2 + _half_capital(size, bold)), text)


# One copy of a picture costs less than setting a font and a pen and drawing the words.
_MOST_CACHED_TEXT = 3000


@lru_cache(maxsize=1024)
def _laid_out(text: str, size: int, bold: bool) -> tuple[QFont, QStaticText, int]:
    """Words too large to keep as a picture: their font, their glyphs, and their height above the line."""
    laid_out = QStaticText(text)
    laid_out.setTextFormat(Qt.TextFormat.PlainText)
    return fonts.font(size, bold), laid_out, round(fonts.metrics(size, bold).ascent())


@lru_cache(maxsize=1024)
def _text_pixmap(w: int, h: int, text: str, size: int, bold: bool, ink: str, ratio: float) -> QPixmap:
    with new_pixmap(w, h, ratio) as (pixmap, painter):
        Text(Area(0, 0, w, h), text, size, bold, ink).draw(painter)
    return pixmap


def elided(text: str, room: int, size: int, bold: bool = False) -> str:
    return fonts.metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, room)


@lru_cache(maxsize=4096)
def fitted(text: str, room: int, size: int, bold: bool, least: int) -> tuple[str, int, int]:
    """The text, size and width that fit: smaller down to `least`, and only then cut short."""
    least = round(least / theme.text_scale)  # larger text never cuts short what the usual size would show
    while (width := width_of(text, size, bold)) > room and size > least:
        size -= 1
    if width > room:
        text = elided(text, room, size, bold)
        width = width_of(text, size, bold)
    return text, size, width


theme.changed.connect(fitted.cache_clear)


@lru_cache(maxsize=4096)
def words(
    within: Area,
    text: str,
    size: float,
    ink: str,
    *,
    bold: bool = False,
    align: Literal["left", "centre", "right"] = "left",
    least: float = 0.8,
) -> Text:
    """One line, centred on the area's height. It may shrink to the share `least` of its size."""
    text, fit, width = fitted(text, within.w, round(size), bold, round(size * least))
    spare = within.w - width
    x = within.x + (0 if align == "left" else spare if align == "right" else spare // 2)
    return text_at(x, within.y + within.h // 2, text, fit, bold, ink)


@lru_cache(maxsize=4096)
def text_at(x: int, middle: int, text: str, size: int, bold: bool, ink: str) -> Text:
    """One line that is known to fit, from its left end and the height of its middle."""
    half = size * 3 // 4 + 1
    return Text(Area(x - 1, middle - half, width_of(text, size, bold) + 2, 2 * half), text, size, bold, ink)


def wrapped(text: str, room: int, size: int, most: int, bold: bool = False) -> list[str]:
    """The text in at most that many lines. The last takes whatever is left."""
    lines = [""]
    for word in filter(None, text.replace("\n", " ").split(" ")):  # a no-break space holds
        longer = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and len(lines) < most and width_of(longer, size, bold) > room:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


def label(
    within: Area, text: str, size: int, smaller: int, ink: str, align: Literal["left", "centre"] = "left"
) -> Iterator[Text]:
    """Bold words: on one line if it nearly fits, and otherwise on two in smaller type."""
    lines = [text]
    if width_of(text, size, True) * 0.88 > within.w:
        size = smaller
        lines = [text] if width_of(text, size, True) <= within.w else on_two_lines(text).split("\n")
    for index, line in enumerate(lines):
        middle = within._replace(y=within.y + round((index - (len(lines) - 1) / 2) * size * 1.2))
        yield words(middle, line, size, ink, bold=True, align=align, least=0.7)


@contextmanager
def new_pixmap(width: int, height: int, ratio: float) -> Iterator[tuple[QPixmap, QPainter]]:
    """A transparent pixmap, and a painter on it."""
    pixmap = QPixmap(max(round(width * ratio), 1), max(round(height * ratio), 1))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield pixmap, painter


class Fill(NamedTuple):
    """A plain rectangle, the cheapest shape to paint."""

    area: Area
    ink: str

    def paint(self, painter: QPainter, ratio: float) -> None:
        painter.fillRect(*self.area, colour(self.ink))


class Plate(NamedTuple):
    """A rounded rectangle. Its edge lies inside its area."""

    area: Area
    radius: int
    fill: str = ""
    edge: str = ""
    thickness: int = 1
    dashed: bool = False

    def paint(self, painter: QPainter, ratio: float) -> None:
        x, y, w, h = self.area
        if w * h * ratio * ratio > _MOST_CACHED_PIXELS:
            self.draw(painter)
        else:
            painter.drawPixmap(x, y, _plate(w, h, self[1:], ratio))

    def draw(self, painter: QPainter) -> None:
        painter.setBrush(colour(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        inset = self.thickness / 2 if self.edge else 0
        if self.edge:
            style = Qt.PenStyle.DashLine if self.dashed else Qt.PenStyle.SolidLine
            painter.setPen(QPen(colour(self.edge), self.thickness, style))
        else:
            painter.setPen(Qt.PenStyle.NoPen)
        rect = QRectF(*self.area).adjusted(inset, inset, -inset, -inset)
        painter.drawRoundedRect(rect, self.radius, self.radius)


class ClippedPlate(NamedTuple):
    """The part of a plate that lies within an area."""

    area: Area
    plate: Plate

    def paint(self, painter: QPainter, ratio: float) -> None:
        painter.drawPixmap(self.area.x, self.area.y, _clipped_pixmap(self, ratio))


def ring(plate: Plate) -> list[ClippedPlate]:
    """An unfilled plate as its four sides, so that moving it does not repaint what it surrounds."""
    (x, y, w, h), ends, sides = plate.area, plate.radius + plate.thickness, plate.thickness
    return [
        ClippedPlate(Area(x, y, w, ends), plate),
        ClippedPlate(Area(x, y + h - ends, w, ends), plate),
        ClippedPlate(Area(x, y + ends, sides, h - 2 * ends), plate),
        ClippedPlate(Area(x + w - sides, y + ends, sides, h - 2 * ends), plate),
    ]


@lru_cache(maxsize=256)
def _clipped_pixmap(part: ClippedPlate, ratio: float) -> QPixmap:
    with new_pixmap(part.area.w, part.area.h, ratio) as (pixmap, painter):
        painter.translate(-part.area.x, -part.area.y)
        part.plate.draw(painter)
    return pixmap


# Copying a picture is several times faster than stroking a curve. These two bound the memory that it takes.
_MOST_CACHED_PIXELS = 120_000


@lru_cache(maxsize=96)
def _plate(w: int, h: int, look: tuple[int, str, str, int, bool], ratio: float) -> QPixmap:
    with new_pixmap(w, h, ratio) as (pixmap, painter):
        Plate(Area(0, 0, w, h), *look).draw(painter)
    return pixmap
