"""Lays a sign out on a screen of any shape, in the largest text that fits."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from tablemgr.games.sign import Sign, SignSection
from tablemgr_ui.felt import colours
from tablemgr_ui.system import fonts

_Align = Qt.AlignmentFlag
_WRAP = Qt.TextFlag.TextWordWrap.value
_LEFT, _RIGHT = _Align.AlignLeft.value | _WRAP, _Align.AlignRight.value
_CENTRE = _Align.AlignCenter.value
_MOST_COLUMNS = 3
# In heights of the text.
_PADDING, _GAP, _LEADING, _NARROWEST = 0.6, 0.55, 0.22, 13
_Column = list[tuple[SignSection, float]]
"""Sections, each with its height."""


class Words(NamedTuple):
    rect: QRectF
    text: str
    size: int
    ink: str
    bold: bool
    flags: int


class SignLayout(NamedTuple):
    panels: list[QRectF]
    words: list[Words]


def _metrics(size: int, bold: bool = False) -> QFontMetricsF:
    return QFontMetricsF(fonts.font(size, bold))


def lay_out(sign: Sign, area: QRectF) -> SignLayout:
    unit = min(area.width(), area.height()) / 100
    area = area.adjusted(4 * unit, 3 * unit, -4 * unit, -4 * unit)
    upright = area.height() > area.width()
    crowded = sum(len(section.lines) for section in sign.sections) > 18
    head = QRectF(area)
    if sign.sections:
        head.setHeight(unit * (40 if upright else 26 if crowded else 36))
    body = area.adjusted(0, head.height() + 2 * unit, 0, 0)
    panels, words = _body(sign.sections, body, round(6 * unit)) if sign.sections else ([], [])
    return SignLayout(panels, [*_head(sign, head), *words])


def _largest(texts: Sequence[str], width: float, height: float, bold: bool) -> int:
    """The size at which each of the texts fits one line of that room."""
    metrics = _metrics(100, bold)
    widest = max(metrics.horizontalAdvance(text) for text in texts)
    return max(int(100 * min(0.94 * width / widest, height / metrics.height())), 1)


def _head(sign: Sign, area: QRectF) -> Iterator[Words]:
    tall, wide = min(area.height(), area.width() / 2), area.width() / (len(sign.limits) or 1)
    top = area.center().y() - tall * (0.5 if sign.limits else 0.135)
    title = QRectF(area.x(), top, area.width(), 0.27 * tall)
    spaced = "\N{THIN SPACE}".join(sign.title.upper())
    yield Words(
        title, spaced, _largest([spaced], title.width(), title.height(), True), colours.MOTTO, True, _CENTRE
    )
    if not sign.limits:
        return
    captions, amounts = zip(*sign.limits, strict=True)
    top += 0.33 * tall
    for texts, share, ink, bold in (
        (captions, 0.16, colours.SOFT, False),
        (amounts, 0.51, colours.WHITE, True),
    ):
        size = _largest(texts, 0.92 * wide, share * tall, bold)
        for index, text in enumerate(texts):
            yield Words(
                QRectF(area.x() + index * wide, top, wide, share * tall), text, size, ink, bold, _CENTRE
            )
        top += share * tall


def _body(sections: Sequence[SignSection], area: QRectF, largest: int) -> SignLayout:
    def fitted(count: int) -> int:
        sizes = range(1, max(largest, 1) + 1)
        return max(bisect_left(sizes, True, key=lambda size: not _fits(sections, area, count, size)), 1)

    count = max(range(1, min(len(sections), _MOST_COLUMNS) + 1), key=fitted)
    size, made = fitted(count), SignLayout([], [])
    width, gap = _column_width(area, count, size), _GAP * size
    columns = _columns(sections, width, count, size)
    bottom = min(area.height(), 1.3 * max(_height(column, size) for column in columns))
    for index, column in enumerate(columns):
        own_size, filled = _enlarged(column, width, size, bottom)
        # Spare room is shared among the lines, so that all the columns end level.
        spare = (bottom - _height(filled, size)) / sum(len(section.lines) + 2 for section, _tall in filled)
        x, y = area.x() + index * (width + gap), area.center().y() - bottom / 2
        for section, _tall in filled:
            panel, words = _section(section, x, y, width, own_size, spare)
            made.panels.append(panel)
            made.words.extend(words)
            y = panel.bottom() + gap
    return made


def _enlarged(column: _Column, width: float, size: int, room: float) -> tuple[int, _Column]:
    """The column in larger text, if it would otherwise stand half empty."""
    larger = round(1.5 * size)
    (grown,) = _columns([section for section, _tall in column], width, 1, larger)
    sparse = _height(column, size) < room / 2 and _height(grown, size) <= room
    return (larger, grown) if sparse else (size, column)


def _column_width(area: QRectF, count: int, size: int) -> float:
    return (area.width() - (count - 1) * _GAP * size) / count


def _fits(sections: Sequence[SignSection], area: QRectF, count: int, size: int) -> bool:
    width = _column_width(area, count, size)
    return width >= _NARROWEST * size and all(
        _height(column, size) <= area.height() for column in _columns(sections, width, count, size)
    )


def _height(column: _Column, size: int) -> float:
    return sum(tall for _section, tall in column) + (len(column) - 1) * _GAP * size


def _columns(sections: Sequence[SignSection], width: float, count: int, size: int) -> list[_Column]:
    """The sections and their heights, in order, cut into the most even columns."""
    measured = [(section, _section(section, 0, 0, width, size, 0)[0].height()) for section in sections]
    ways = (
        [measured[start:end] for start, end in pairwise((0, *cuts, len(measured)))]
        for cuts in combinations(range(1, len(measured)), count - 1)
    )
    return min(ways, key=lambda columns: max(_height(column, size) for column in columns))


def _section(
    section: SignSection, x: float, y: float, width: float, size: int, spare: float
) -> tuple[QRectF, list[Words]]:
    padding, words = _PADDING * size, []
    inner, top = width - 2 * padding, y + padding + spare / 2
    rows = [(section.title, section.cap), *((line.text, line.price) for line in section.lines)]
    for index, (text, figure) in enumerate(rows):
        heading = index == 0
        taken = _metrics(size, not heading).horizontalAdvance(figure) + size / 2 if figure else 0
        indent = 0 if heading or figure else 0.8 * size
        if indent:
            words.append(Words(QRectF(x + padding, top, indent, size), "•", size, colours.GOLD, False, _LEFT))
        room = QRectF(x + padding + indent, top, inner - taken - indent, 0)
        needed = _metrics(size, heading).boundingRect(room, _LEFT, text)
        # A word too long for its room makes the section too tall for any screen, and so the text smaller.
        room.setHeight(needed.height() if needed.width() <= room.width() else 1000 * size)
        words.append(Words(room, text, size, colours.GOLD if heading else colours.WHITE, heading, _LEFT))
        if figure:
            beside = QRectF(room.right(), top, taken, room.height())
            words.append(
                Words(beside, figure, size, colours.WHITE if heading else colours.GOLD, not heading, _RIGHT)
            )
        top += room.height() + _LEADING * size + spare
    return QRectF(x, y, width, top - y - _LEADING * size + padding + spare / 2), words
