"""Shares the cloth between the boxes, on their arc, and the dealer's side.

A box's place goes by the size of the table alone, so nothing that is keyed can move it.
"""

from functools import lru_cache
from typing import NamedTuple

from tablemgr.games.view import FeltView, HandView
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.boxes import draw_box, is_empty, outline
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.hands import (
    HandPlace,
    HandSize,
    HandStyle,
    draw_hands,
    hand_lines,
    height_of,
    line_width,
    place_hands,
    sizes_of,
)
from tablemgr_ui.felt.round_table import lay_out_seats, seat_outlines
from tablemgr_ui.felt.shapes import Plate, scaled, width_of, words
from tablemgr_ui.system.theme import theme

_WIDEST_BOX = 232


class Spacing(NamedTuple):
    card: int
    """The height of the dealer's cards."""
    line: int
    lines: int
    """Between the boxes and the dealer's cards. With only one, a banner takes the motto's place."""
    arc: int


@lru_cache(maxsize=4)
def _spacing(places: int) -> Spacing:
    if places <= 10:
        return Spacing(88, 32, 2, 44)
    return Spacing(68, 32, 1, 0) if places <= 21 else Spacing(46, 26, 1, 0)


def lay_out(view: FeltView, cloth: Area, unit: float) -> list[Part]:
    if view.round_table:
        return lay_out_seats(view, cloth, unit)
    spacing, larger = _spacing(view.places), theme.text_scale
    parts = [
        _centre(view.centre, cloth, spacing, unit, larger),
        _lettering(view.motto, view.banner, cloth, spacing, unit),
    ]
    for box, area in zip(view.boxes, _areas(len(view.boxes), cloth, spacing, unit), strict=True):
        parts += draw_box(box, area, unit, larger)
    return parts


def box_outlines(view: FeltView, cloth: Area, unit: float) -> tuple[Plate, ...]:
    if view.round_table:
        return seat_outlines(view, cloth, unit)
    return _outlines(tuple(map(is_empty, view.boxes)), cloth, _spacing(view.places), unit)


@lru_cache(maxsize=8)
def _outlines(empty: tuple[bool, ...], cloth: Area, spacing: Spacing, unit: float) -> tuple[Plate, ...]:
    areas = _areas(len(empty), cloth, spacing, unit)
    return tuple(outline(is_bare, area, unit) for is_bare, area in zip(empty, areas, strict=True))


@lru_cache(maxsize=8)
def _areas(count: int, cloth: Area, spacing: Spacing, unit: float) -> tuple[Area, ...]:
    if not count:
        return ()
    u = scaled(unit)
    gap = u(6 if count < 9 else 4)
    wide = min((cloth.w + gap) // count - gap, u(_WIDEST_BOX))
    left = cloth.x + (cloth.w + gap - count * (wide + gap)) // 2
    drops = [round(u(spacing.arc) * ((2 * index + 1) / count - 1) ** 2) for index in range(count)]
    high = cloth.h - u(spacing.card + spacing.line * spacing.lines) - drops[0]
    return tuple(
        Area(left + index * (wide + gap), cloth.y + drop, wide, high) for index, drop in enumerate(drops)
    )


@lru_cache(maxsize=16)
def _centre(
    hands: tuple[HandView, ...], cloth: Area, spacing: Spacing, unit: float, text_scale: float
) -> Part:
    return draw_hands(hands, _centre_places(sizes_of(hands), cloth, spacing, unit, text_scale))


@lru_cache(maxsize=64)
def _centre_places(
    hands: tuple[HandSize, ...], cloth: Area, spacing: Spacing, unit: float, text_scale: float
) -> tuple[HandPlace, ...]:
    u = scaled(unit)
    for share in (1, 0.82, 0.68, 0.56, 0.45):
        style = HandStyle(u(spacing.card * share), u(16 * text_scale), True, 1.08 if len(hands) < 4 else 1)
        measured = hand_lines(hands, style, cloth.w)
        if len(measured) <= 1 and height_of(measured) <= style.card:
            break
    wide = min(max((line_width(line) + u(24) * (len(line) - 1) for line in measured), default=0), cloth.w)
    area = Area(cloth.x + (cloth.w - wide) // 2, cloth.bottom - height_of(measured), wide, 0)
    return tuple(place_hands(measured, area))


@lru_cache(maxsize=8)
def _lettering(motto: str, banner: str, cloth: Area, spacing: Spacing, unit: float) -> Part:
    u = scaled(unit)
    shapes: list[Shape] = []
    line = Area(cloth.x, cloth.bottom - u(spacing.card + spacing.line), cloth.w, u(spacing.line))
    if banner:
        size = u(spacing.line / 2)
        across = min(width_of(banner, size, True) + u(40), cloth.w)
        plate = line.inset((cloth.w - across) // 2, u(3))
        shapes.append(Plate(plate, plate.h // 2, colours.GOLD))
        inner = plate.inset(u(10), 0)
        shapes.append(words(inner, banner, size, colours.ON_GOLD, bold=True, align="centre", least=0.6))
    if motto and (spacing.lines > 1 or not banner):
        line = line._replace(y=line.y - line.h * (spacing.lines - 1))
        shapes.append(words(line, motto, u(13), colours.MOTTO, bold=True, align="centre", least=0.6))
    return Part(shapes)
