"""Lays out one box: a fixed slot for each bettor, and the hands as large as the rest allows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tablemgr.games.view import BoxView, HandView
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.bettors import draw_bettor
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.hands import (
    HandPlace,
    HandSize,
    HandStyle,
    draw_hands,
    hand_lines,
    height_of,
    place_hands,
    sizes_of,
)
from tablemgr_ui.felt.shapes import Plate, ring, scaled, width_of, words, wrapped

_HAND_STYLES = (
    HandStyle(68, 15),
    HandStyle(56, 15),
    HandStyle(50, 14),
    HandStyle(44, 13),
    *(HandStyle(card, text, beside=True) for card, text in ((40, 13), (34, 12), (28, 11), (24, 10), (20, 9))),
    HandStyle(16, 8, beside=True),
)
_BETTORS_SHARE, _CROWDED_SHARE = 0.62, 0.69
_MOST_SLOT, _RADIUS = 112, 13


def is_empty(box: BoxView) -> bool:
    return not (box.bettors or box.hands)


def outline(empty: bool, area: Area, unit: float) -> Plate:
    """The box as it is printed on the cloth."""
    fill = "" if empty else colours.BOX
    return Plate(area, round(_RADIUS * unit), fill, colours.EDGE, max(round(unit), 1), empty)


class _BoxPlan(NamedTuple):
    heading: Area
    slots: tuple[Area, ...]
    pad: int
    hands: Area


@lru_cache(maxsize=64)
def _plan(area: Area, count: int, unit: float, text_scale: float) -> _BoxPlan:
    narrow = area.w < 100 * unit
    pad, head = round((4 if narrow else 7) * unit), round((25 if narrow else 29) * unit)
    inner = Area(area.x + pad, area.y + head, area.w - 2 * pad, area.h - head - pad * 3 // 2)
    share = _BETTORS_SHARE if count < 5 else _CROWDED_SHARE
    slot = min(int(inner.h * share / max(count, 1)), round(_MOST_SLOT * unit * text_scale))
    return _BoxPlan(
        Area(inner.x, area.y + pad // 2, inner.w, head - pad // 2),
        tuple(Area(area.x, inner.y + index * slot, area.w, slot) for index in range(count)),
        pad,
        Area(inner.x, inner.y + count * slot, inner.w, inner.h - count * slot),
    )


@lru_cache(maxsize=32)
def draw_box(box: BoxView, area: Area, unit: float, text_scale: float) -> Sequence[Part]:
    """The box's frame, each bettor and its hands. They are apart since a key seldom changes more than one."""
    heading, slots, pad, room = _plan(area, len(box.bettors), unit, text_scale)
    empty = is_empty(box)
    parts = [_frame(box.number, box.title, box.invitation, box.tap, box.active, empty, area, heading, unit)]
    for bettor, slot in zip(box.bettors, slots, strict=True):
        parts.append(draw_bettor(bettor, slot, pad, slot is not slots[0], unit, text_scale))
    parts.append(_hands(box.hands, room, unit, text_scale))
    return parts


@lru_cache(maxsize=128)
def _frame(
    number: int,
    title: str,
    invitation: str,
    tap: str,
    active: bool,
    empty: bool,
    area: Area,
    head: Area,
    unit: float,
) -> Part:
    radius, thin, size = round(_RADIUS * unit), max(round(unit), 1), round(14.5 * unit)
    shapes: list[Shape] = []
    if active:
        shapes += ring(Plate(area, radius - thin, "", colours.GOLD, round(3 * unit)))
    head = head.inset(thin, 0)
    figure = words(head, str(number), size * 1.15, colours.GOLD if active else colours.SOFT, bold=True)
    shapes.append(figure)
    rest = Area(figure.area.right + size // 3, head.y, head.right - figure.area.right - size // 3, head.h)
    if " · " in title and width_of(title, size * 4 // 5, True) > rest.w:
        for index, part in enumerate(title.split(" · ", 1)):
            half = Area(rest.x, rest.y + index * rest.h // 2, rest.w, rest.h // 2)
            shapes.append(words(half, part, size * 0.75, colours.GOLD, bold=True, align="right"))
    elif title:
        shapes.append(words(rest, title, size - 1, colours.GOLD, bold=True, align="right", least=0.6))
    elif invitation and not empty:
        shapes.append(words(rest, invitation, size * 0.85, colours.SOFT, align="right", least=0.7))
    if invitation and empty:
        for index, line in enumerate(wrapped(invitation, head.w, size, 2)):
            middle = Area(head.x, area.y + area.h // 2 + (index - 1) * size * 3 // 2, head.w, size * 3)
            shapes.append(words(middle, line, size, colours.SOFT, align="centre"))
    return Part(shapes, [(area, tap)], hollow=active)


@lru_cache(maxsize=64)
def _hands(hands: tuple[HandView, ...], room: Area, unit: float, text_scale: float) -> Part:
    return draw_hands(hands, _places(sizes_of(hands), room, unit, text_scale))


@lru_cache(maxsize=512)
def _places(sizes: tuple[HandSize, ...], room: Area, unit: float, text_scale: float) -> tuple[HandPlace, ...]:
    u = scaled(unit)
    for style in _HAND_STYLES:
        caption = u(style.text * (1 if style.beside else text_scale))
        measured = hand_lines(sizes, HandStyle(u(style.card), caption, style.beside), room.w)
        wraps = len(measured) > 1 or any(one.rows > 1 for line in measured for one in line)
        high = height_of(measured)
        if high <= room.h and not (wraps and style is _HAND_STYLES[0]):
            break
    return tuple(place_hands(measured, Area(room.x, room.bottom - high, room.w, 0)))
