"""Lays out a game in which a player is the bank: seats clockwise round a table, each with its own cards.

A seat's place goes by the number of seats alone, so nothing that is keyed in a round can move it.
"""

from functools import lru_cache

from tablemgr.games.view import BettorView, BoxView, FeltView, HandView
from tablemgr.games.words import tone_of
from tablemgr.i18n import Display, _, display
from tablemgr.money import Cents, figure
from tablemgr_ui.felt import colours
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
from tablemgr_ui.felt.shapes import Plate, ring, scaled, width_of, words, wrapped
from tablemgr_ui.system.theme import theme

_WIDEST_SEAT, _GAP, _RADIUS = 250, 8, 13
_MOST_RULE_LINES = 8
_SEAT, _TOP, _RAIL = "#f2121c1c", "#24000000", "#7a5636"
_CARDS = ((76, 15), (62, 15), (50, 14), (40, 13), (34, 12), (28, 11), (22, 10), (16, 8))
"""A card's height and its caption's, largest first."""


@lru_cache(maxsize=8)
def _areas(count: int, cloth: Area, unit: float) -> tuple[tuple[Area, ...], Area]:
    """Each seat, clockwise from the far left, and the middle of the table."""
    u = scaled(unit)
    ends = 2 if count > 3 else 0
    near = (count - ends) // 2
    far, gap = count - ends - near, u(_GAP)
    wide = min((cloth.w + gap) // max(far, 3) - gap, u(_WIDEST_SEAT))
    high = (cloth.h - 2 * gap) // 3

    def side(seats: int, y: int) -> list[Area]:
        left = cloth.x + (cloth.w + gap - seats * (wide + gap)) // 2
        return [Area(left + index * (wide + gap), y, wide, high) for index in range(seats)]

    level = cloth.y + high + gap
    right, left = [Area(cloth.right - wide, level, wide, high)], [Area(cloth.x, level, wide, high)]
    far_side, near_side = side(far, cloth.y), side(near, cloth.bottom - high)[::-1]
    seats = far_side + right + near_side + left if ends else far_side + near_side
    return tuple(seats), Area(cloth.x, level, cloth.w, high).inset(wide + 2 * gap, 0)


def seat_outlines(view: FeltView, cloth: Area, unit: float) -> tuple[Plate, ...]:
    return _outlines(tuple((bool(box.bettors), bool(box.invitation)) for box in view.boxes), cloth, unit)


@lru_cache(maxsize=8)
def _outlines(seats: tuple[tuple[bool, bool], ...], cloth: Area, unit: float) -> tuple[Plate, ...]:
    u = scaled(unit)
    areas, middle = _areas(len(seats), cloth, unit)
    top = cloth.inset((cloth.w - middle.w) // 7, middle.h // 2)
    plates = [Plate(top, top.h // 2, _TOP, _RAIL, u(7))]
    for (taken, offered), area in zip(seats, areas, strict=True):
        if taken:
            plates.append(Plate(area, u(_RADIUS), _SEAT, colours.EDGE, max(u(1), 1)))
        elif offered:
            plates.append(Plate(_empty_chair(area), u(_RADIUS), _SEAT, colours.EDGE, max(u(1), 1), True))
    return tuple(plates)


def _empty_chair(seat: Area) -> Area:
    return seat.inset(seat.w // 7, seat.h // 3)


def lay_out_seats(view: FeltView, cloth: Area, unit: float) -> list[Part]:
    areas, middle = _areas(len(view.boxes), cloth, unit)
    larger = theme.text_scale
    parts = list(_middle(view.centre, view.motto, view.banner, middle, unit, larger))
    for box, area in zip(view.boxes, areas, strict=True):
        parts += _seat(box, area, unit, larger, display())
    return parts


@lru_cache(maxsize=64)
def _seat(box: BoxView, area: Area, unit: float, text_scale: float, style: Display) -> tuple[Part, ...]:
    """The seat's ring, person and cards. They are apart since a key seldom changes more than one."""
    u, t = scaled(unit), scaled(unit * text_scale**0.6)
    if not box.bettors:
        chair, text = _empty_chair(area), f"{box.number}   {box.invitation}"
        invitation = words(chair.inset(u(6), 0), text, t(14), colours.SOFT, align="centre", least=0.6)
        return _ring(box.active, chair, unit), Part(
            [invitation] if box.invitation else [], [(chair, box.tap)]
        )
    inner, bettor = area.inset(u(9), u(5)), box.bettors[0]
    head = inner._replace(h=t(24))
    stake = Area(inner.x, head.bottom, inner.w, t(22))
    foot = Area(inner.x, inner.bottom - t(19), inner.w, t(19))
    cards = Area(inner.x, stake.bottom + u(2), inner.w, foot.y - stake.bottom - u(4))
    touch = area._replace(h=cards.y - area.y), bettor.tap
    return (
        _ring(box.active, area, unit),
        _name_and_score(box.number, bettor.name, box.score, head, t(17), touch, style),
        _stake_and_result(bettor, stake, t(15), style),
        _title(box.title, box.deals, foot, t(13)),
        _cards(box.hands, cards, unit),
    )


@lru_cache(maxsize=32)
def _ring(active: bool, area: Area, unit: float) -> Part:
    plate = Plate(area, round(_RADIUS * unit) - 1, "", colours.GOLD, round(3 * unit))
    return Part(ring(plate) if active else (), hollow=active)


@lru_cache(maxsize=64)
def _name_and_score(
    seat: int, name: str, score: Cents | None, line: Area, size: int, touch: tuple[Area, str], _style: Display
) -> Part:
    number = words(line, str(seat), size, colours.SOFT)
    shapes: list[Shape] = [number]
    left, right = number.area.right + size // 3, line.right
    if score is not None:
        text, small = figure(score, signed=True), size * 7 // 8
        wide = min(max(width_of(text, small, True) + size, size * 2), line.w // 2)
        pill = Area(right - wide, line.y + 1, wide, line.h - 2)
        ink = colours.tone(tone_of(score)) if score else colours.SOFT
        shapes.append(Plate(pill, pill.h // 2, colours.PILL, colours.EDGE))
        shapes.append(words(pill, text, small, ink, bold=True, align="centre", least=0.6))
        right = pill.x - size // 4
    room = Area(left, line.y, right - left, line.h)
    return Part([*shapes, words(room, name, size, colours.WHITE, bold=True, least=0.65)], [touch])


@lru_cache(maxsize=256)
def _stake_and_result(bettor: BettorView, line: Area, size: int, _style: Display) -> Part:
    shapes: list[Shape] = []
    for mark in bettor.marks:
        result = words(line, mark.text, size, colours.tone(mark.tone), bold=True, align="right", least=0.7)
        shapes.append(result)
        line = line._replace(w=result.area.x - line.x - size // 3)
    if bettor.stake:
        worded = _("Stake {amount}").format(amount=bettor.stake)
        forms = (
            " · ".join((worded, *(call.label for call in bettor.side_bets))),
            " · ".join((bettor.stake, *(call.label for call in bettor.side_bets))),
            " ".join((bettor.stake.replace(" ", ""), *(call.sign for call in bettor.side_bets))),
        )
        text = next((form for form in forms if width_of(form, size * 4 // 5) <= line.w), forms[-1])
        shapes.append(words(line, text, size, colours.WHITE, least=0.6))
    return Part(shapes)


@lru_cache(maxsize=32)
def _title(title: str, deals: bool, line: Area, size: int) -> Part:
    if not deals:
        return Part([words(line, title, size, colours.MOTTO, align="centre", least=0.7)] if title else [])
    tag = line.inset(max(line.w - width_of(title, size, True) - 2 * size, 0) // 2, 0)
    text = words(tag, title, size, colours.ON_GOLD, bold=True, align="centre", least=0.7)
    return Part([Plate(tag, tag.h // 2, colours.GOLD), text])


@lru_cache(maxsize=128)
def _cards(hands: tuple[HandView, ...], room: Area, unit: float) -> Part:
    return draw_hands(hands, _card_places(sizes_of(hands), room, unit))


@lru_cache(maxsize=512)
def _card_places(sizes: tuple[HandSize, ...], room: Area, unit: float) -> tuple[HandPlace, ...]:
    u = scaled(unit)
    for card, text in _CARDS:
        lines = hand_lines(sizes, HandStyle(u(card), u(text), beside=True), room.w)
        if height_of(lines) <= room.h:
            break
    wide = max(map(line_width, lines), default=0)
    place = Area(room.x + (room.w - wide) // 2, room.y + (room.h - height_of(lines)) // 2, wide, 0)
    return tuple(place_hands(lines, place))


@lru_cache(maxsize=16)
def _middle(
    turned: tuple[HandView, ...], motto: str, banner: str, area: Area, unit: float, text_scale: float
) -> tuple[Part, ...]:
    """The banner, then the rule, then any cards that are turned for the whole table."""
    u, t = scaled(unit), scaled(unit * text_scale**0.6)
    size, small = t(15), t(13)
    notices = [
        line
        for notice in ([banner] if width_of(banner, size, True) + u(24) <= area.w else banner.split("  ·  "))
        for line in wrapped(notice, area.w * 6 // 5 - u(24), size, 2, True)
        if line
    ]
    rule = wrapped(motto, area.w, small, _MOST_RULE_LINES, True)
    bar, pitch = size * 7 // 4, small * 4 // 3
    y = area.y if turned else area.y + (area.h - len(notices) * (bar + u(3)) - len(rule) * pitch) // 2
    shapes: list[Shape] = []
    for notice in notices:
        plate = Area(area.x, y, area.w, bar).inset(
            max(area.w - width_of(notice, size, True) - u(32), 0) // 2, 0
        )
        text = words(
            plate.inset(u(8), 0), notice, size, colours.ON_GOLD, bold=True, align="centre", least=0.6
        )
        shapes += [Plate(plate, bar // 2, colours.GOLD), text]
        y += bar + u(3)
    for line in rule:
        shapes.append(
            words(Area(area.x, y, area.w, pitch), line, small, colours.MOTTO, bold=True, align="centre")
        )
        y += pitch
    return Part(shapes), _cards(turned, Area(area.x, y + u(4), area.w, area.bottom - y - u(4)), unit)
