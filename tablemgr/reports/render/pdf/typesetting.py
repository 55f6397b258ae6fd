"""Measuring, wrapping and drawing text. All of a PDF's text passes through here, and none of it is markup."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, repeat
from operator import itemgetter
from typing import Literal, NamedTuple, TypeAlias

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

import tablemgr_resources

Colour: TypeAlias = tuple[float, float, float]
Align: TypeAlias = Literal["left", "right", "centre"]

# Colour never carries a meaning, and each of these still reads on a black-and-white printer.
INK: Colour = (0.07, 0.08, 0.08)
QUIET: Colour = (0.33, 0.35, 0.35)
ACCENT: Colour = (0.04, 0.27, 0.20)
HAIRLINE: Colour = (0.74, 0.76, 0.75)
TINT: Colour = (0.94, 0.955, 0.945)

REGULAR, _BOLD, _FALLBACK = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "wqy-microhei.ttc"
_WORDS = re.compile(r"[^ ]+ *")


class Style(NamedTuple):
    size: float
    bold: bool = False
    colour: Colour = INK

    @property
    def leading(self) -> float:
        return self.size * 1.35


@cache
def font(file: str) -> TTFont:
    loaded = TTFont(file, str(tablemgr_resources.path("fonts", file)))
    pdfmetrics.registerFont(loaded)
    return loaded


@cache
def _glyph(character: str, bold: bool) -> tuple[str, str]:
    """The font for a character, and what to print. One that no font has is spelt out, never left blank."""
    first = _BOLD if bold else REGULAR
    category = unicodedata.category(character)
    if category in ("Cc", "Zl", "Zp"):
        return first, " "
    if category == "Cf":
        return first, ""
    for file in (first, REGULAR, _FALLBACK):
        if font(file).face.charToGlyph.get(ord(character)):
            return file, character
    return first, f"[U+{ord(character):04X}]"


@lru_cache(maxsize=8192)
def _runs(text: str, bold: bool) -> tuple[tuple[str, str, float], ...]:
    """Each stretch in one font, with its width at size 1."""
    glyphs = map(_glyph, unicodedata.normalize("NFC", text), repeat(bold))
    runs = [(file, "".join([shown for _, shown in run])) for file, run in groupby(glyphs, itemgetter(0))]
    return tuple((file, run, font(file).stringWidth(run, 1)) for file, run in runs)


@lru_cache(maxsize=8192)
def measure(text: str, style: Style) -> float:
    return sum(width for _, _, width in _runs(text, style.bold)) * style.size


def shrunk(text: str, style: Style, width: float) -> Style:
    """The style, made smaller if need be, for a figure that must stay on one line."""
    needed = measure(text, style)
    return style if needed <= width else style._replace(size=style.size * width / needed)


def wrap(text: str, style: Style, width: float) -> list[str]:
    """The text as one or more lines, none wider than `width`."""
    width += 0.01
    if "\n" not in text and measure(text, style) <= width:
        return [text]
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for piece in _pieces(paragraph, style, width):
            if line and measure((line + piece).rstrip(" "), style) > width:
                lines.append(line.rstrip(" "))
                line = ""
            line += piece
        lines.append(line.rstrip(" "))
    return lines


def _pieces(text: str, style: Style, width: float) -> Iterator[str]:
    for word in _WORDS.findall(unicodedata.normalize("NFC", text)):
        if measure(word.rstrip(" "), style) <= width:
            yield word
        else:
            yield from word


class PdfPage:
    """A page being drawn. Its text lies above its lines and shades.

    All the text is one text object, since one for each cell makes a long table take nearly twice as long.
    """

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self._text = canvas, canvas.beginText()
        self._look: tuple[str, Style] | None = None
        self._pen: tuple[float, Colour] | None = None
        canvas.setLineJoin(1)

    def write(self, x: float, baseline: float, text: str, style: Style, align: Align = "left") -> None:
        if align != "left":
            x -= measure(text, style) / (1 if align == "right" else 2)
        for file, run, width in _runs(text, style.bold):
            if self._look != (file, style):
                self._look = file, style
                self._text.setFont(file, style.size)
                self._text.setFillColorRGB(*style.colour)
            self._text.setTextOrigin(x, baseline)
            self._text.textLine(run)  # `textOut` would measure it again
            x += width * style.size

    def set_pen(self, weight: float, colour: Colour) -> None:
        if self._pen != (weight, colour):
            self._pen = weight, colour
            self.canvas.setLineWidth(weight)
            self.canvas.setStrokeColorRGB(*colour)

    def finish(self) -> None:
        self.canvas.drawText(self._text)
        self.canvas.showPage()
