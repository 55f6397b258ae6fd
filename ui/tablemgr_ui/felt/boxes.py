"""Lays out one box, in the roomiest style that its height allows."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tablemgr.games.view import BettorView, BoxView, HandView
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.bettors import LineStyle, draw_bettor, lines_of
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.hands import HandStyle, Taps, draw_hands, hand_lines, height_of
from tablemgr_ui.felt.shapes import Plate, ring, scaled, words, wrapped
from tablemgr_ui.system.theme import theme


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
"""How many of the styles are large enough to leave the dealer's side its full depth."""


@lru_cache(maxsize=8)
def styles(unit: float) -> tuple[BoxStyle, ...]:
    """The styles in pixels, roomiest first. The roomier, the more it follows the chosen text size."""
    u = scaled(unit)
    larger = (1 + (theme.text_scale - 1) * max(1 - level / (ROOMY + 2), 0) for level in range(len(_STYLES)))
    return tuple(
        BoxStyle(
            LineStyle(u(text * more), u(line * more), brevity),
            HandStyle(u(card), u(caption * more), beside),
            u(pad),
            u(head),
            u(gap),
            wraps,
        )
        for more, (text, line, brevity, card, caption, beside, pad, head, gap, wraps) in zip(
            larger, _STYLES, strict=True
        )
    )


class BoxFit(NamedTuple):
    level: int
    height: int


@lru_cache(maxsize=512)
def fit(box: BoxView, width: int, most: int, unit: float, first: int = 0) -> BoxFit:
    for level, style in list(enumerate(styles(unit)))[first:]:
        room = width - 2 * style.pad
        measured = hand_lines(box.hands, style.hands, room)
        if not style.wraps and (
            len(measured) > 1 or any(one.rows > 1 for hand_line in measured for one in hand_line)
        ):
            continue
        lines = sum(len(lines_of(bettor, style.lines, room)) for bettor in box.bettors)
        height = style.head + lines * style.lines.line + len(box.bettors) * style.between
        height += style.hands.gap + height_of(measured) + style.pad * 3 // 2
        if height <= most:
            return BoxFit(level, height)
    return BoxFit(level, most)


@lru_cache(maxsize=128)
def draw_box(box: BoxView, area: Area, level: int, unit: float) -> tuple[Part, Part, Part]:
    """The box's frame, bettors and hands. They are apart since a key seldom changes more than one."""
    style, empty = styles(unit)[level], not (box.bettors or box.hands)
    return (
        _frame(replace(box, bettors=(), hands=()), empty, area, style, unit),
        _bettors(box.bettors, area, style),
        _hands(box.hands, area, style),
    )


@lru_cache(maxsize=128)
def _frame(box: BoxView, empty: bool, area: Area, style: BoxStyle, unit: float) -> Part:
    radius, thin = round(13 * unit), max(round(unit), 1)
    shapes: list[Shape] = [Plate(area, radius, "" if empty else colours.BOX, colours.EDGE, thin, empty)]
    if box.active:
        shapes += ring(Plate(area, radius - thin, "", colours.GOLD, round(3 * unit)))
    inner, size = area.inset(style.pad, 0), style.lines.text
    head = Area(inner.x + thin, area.y + style.pad // 2, inner.w - 2 * thin, style.head - style.pad // 2)
    number = words(
        head, str(box.number), size * 1.15, colours.GOLD if box.active else colours.SOFT, bold=True
    )
    shapes.append(number)
    rest = Area(number.area.right + size // 3, head.y, head.right - number.area.right - size // 3, head.h)
    if box.title:
        shapes.append(words(rest, box.title, size - 1, colours.GOLD, bold=True, align="right"))
    elif box.invitation and not empty:
        shapes.append(words(rest, box.invitation, size * 0.85, colours.SOFT, align="right"))
    if box.invitation and empty:
        for index, line in enumerate(wrapped(box.invitation, inner.w, size, 2)):
            middle = Area(inner.x, area.y + area.h // 2 + (index - 1) * size * 3 // 2, inner.w, size * 3)
            shapes.append(words(middle, line, size, colours.SOFT, align="centre"))
    return Part(shapes, [(area, box.tap)])


@lru_cache(maxsize=256)
def _bettors(bettors: tuple[BettorView, ...], area: Area, style: BoxStyle) -> Part:
    inner, y = area.inset(style.pad, 0), area.y + style.head
    shapes: list[Shape] = []
    taps = []
    for index, bettor in enumerate(bettors):
        spot = Area(inner.x, y, inner.w, len(lines_of(bettor, style.lines, inner.w)) * style.lines.line)
        if style.lines.brevity and index and style.between > 1:
            shapes.append(Plate(Area(inner.x, y - style.between // 2 - 1, inner.w, 1), 0, "#22ffffff"))
        shapes.extend(draw_bettor(bettor, style.lines, spot))
        taps.append((Area(area.x, y, area.w, spot.h + style.between), bettor.tap))
        y = spot.bottom + style.between
    return Part(shapes, taps)


@lru_cache(maxsize=64)
def _hands(hands: tuple[HandView, ...], area: Area, style: BoxStyle) -> Part:
    inner = area.inset(style.pad, 0)
    measured = hand_lines(hands, style.hands, inner.w)
    taps: Taps = []
    top = area.bottom - style.pad * 3 // 2 - height_of(measured)
    return Part(list(draw_hands(measured, Area(inner.x, top, inner.w, 0), taps)), taps)


for _sized_by_the_text in (styles, fit, draw_box):
    theme.changed.connect(_sized_by_the_text.cache_clear)
