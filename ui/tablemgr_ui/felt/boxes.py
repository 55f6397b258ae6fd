"""Lays out one box, in the roomiest style that its height allows."""

from functools import lru_cache
from typing import NamedTuple

from tablemgr.games.view import BoxView
from tablemgr_ui.felt import inks
from tablemgr_ui.felt.bettors import LineStyle, draw_bettor, lines_of
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.hands import HandStyle, draw_hands, height_of, shelves
from tablemgr_ui.felt.shapes import Plate, words, wrapped


class BoxStyle(NamedTuple):
    lines: LineStyle
    hands: HandStyle
    pad: int
    head: int
    between: int
    """The gap between bettors."""
    wraps: bool


# Text, line, brevity; card, caption, beside; padding, heading, gap, whether a hand may take a second row.
_STYLES = (
    (15, 24, 0, 68, 15, False, 9, 32, 4, False),
    (15, 24, 0, 56, 15, False, 9, 32, 4, True),
    (14, 20, 0, 56, 14, False, 8, 28, 4, True),
    (14, 19, 1, 50, 14, False, 7, 26, 4, True),
    (13, 17, 1, 44, 13, False, 6, 24, 4, True),
    (13, 17, 1, 40, 13, True, 6, 24, 4, True),
    (12, 15, 1, 34, 12, True, 5, 22, 3, True),
    (12, 14, 1, 28, 11, True, 5, 20, 2, True),
    (12, 14, 2, 28, 11, True, 4, 20, 1, True),
    (11, 12, 2, 24, 10, True, 4, 18, 1, True),
    (10, 11, 2, 20, 9, True, 3, 16, 0, True),
    (8, 9, 2, 16, 8, True, 3, 14, 0, True),
)
ROOMY = 4
"""So many of the styles are large enough to leave the dealer's side its full depth."""


@lru_cache(maxsize=8)
def styles(unit: float) -> tuple[BoxStyle, ...]:
    def u(length: int) -> int:
        return round(length * unit)

    return tuple(
        BoxStyle(
            LineStyle(u(text), u(line), brevity),
            HandStyle(u(card), u(caption), beside),
            u(pad),
            u(head),
            u(gap),
            wraps,
        )
        for text, line, brevity, card, caption, beside, pad, head, gap, wraps in _STYLES
    )


class Fit(NamedTuple):
    level: int
    height: int


@lru_cache(maxsize=512)
def fit(box: BoxView, width: int, most: int, unit: float, first: int = 0) -> Fit:
    for level, style in list(enumerate(styles(unit)))[first:]:
        room = width - 2 * style.pad
        stack = shelves(box.hands, style.hands, room)
        if not style.wraps and (len(stack) > 1 or any(one.rows > 1 for shelf in stack for one in shelf)):
            continue
        lines = sum(len(lines_of(bettor, style.lines, room)) for bettor in box.bettors)
        height = style.head + lines * style.lines.line + len(box.bettors) * style.between
        height += style.hands.gap + height_of(stack) + style.pad * 3 // 2
        if height <= most:
            return Fit(level, height)
    return Fit(level, most)


@lru_cache(maxsize=128)
def draw_box(box: BoxView, area: Area, level: int, unit: float) -> Part:
    style, radius, thin = styles(unit)[level], round(13 * unit), max(round(unit), 1)
    empty = not (box.bettors or box.hands)
    if box.active:
        frame = Plate(area, radius, inks.BOX_IN_TURN, inks.GOLD, round(3 * unit))
    else:
        frame = Plate(area, radius, "" if empty else inks.BOX, inks.EDGE, thin, empty)
    inner, size = area.inset(style.pad, 0), style.lines.text
    head = Area(inner.x + thin, area.y + style.pad // 2, inner.w - 2 * thin, style.head - style.pad // 2)
    number = words(head, str(box.number), size * 1.15, inks.GOLD if box.active else inks.SOFT, bold=True)
    shapes: list[Shape] = [frame, number]
    taps = [(area, box.tap)]
    rest = Area(number.area.right + size // 3, head.y, head.right - number.area.right - size // 3, head.h)
    if box.title:
        shapes.append(words(rest, box.title, size - 1, inks.GOLD, bold=True, align="right"))
    elif box.invitation and not empty:
        shapes.append(words(rest, box.invitation, size * 0.85, inks.SOFT, align="right"))
    if box.invitation and empty:
        for index, line in enumerate(wrapped(box.invitation, inner.w, size, 2)):
            middle = Area(inner.x, area.y + area.h // 2 + (index - 1) * size * 3 // 2, inner.w, size * 3)
            shapes.append(words(middle, line, size, inks.SOFT, align="centre"))
    y = area.y + style.head
    for bettor in box.bettors:
        spot = Area(inner.x, y, inner.w, len(lines_of(bettor, style.lines, inner.w)) * style.lines.line)
        if style.lines.brevity and bettor is not box.bettors[0] and style.between > 1:
            shapes.append(Plate(Area(inner.x, y - style.between // 2 - 1, inner.w, thin), 0, "#22ffffff"))
        shapes.extend(draw_bettor(bettor, style.lines, spot))
        taps.append((Area(area.x, y, area.w, spot.h + style.between), bettor.tap))
        y = spot.bottom + style.between
    stack = shelves(box.hands, style.hands, inner.w)
    top = max(area.bottom - style.pad * 3 // 2 - height_of(stack), y)
    shapes.extend(draw_hands(stack, Area(inner.x, top, inner.w, 0), taps))
    return Part(shapes, taps)
