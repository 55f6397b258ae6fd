"""Lays out hands: overlapping cards, the place of the next one, and a caption."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tablemgr.games.view import HandView, Tone
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.pieces import CardFace, card_width, index_width
from tablemgr_ui.felt.shapes import Plate, width_of, words


class HandStyle(NamedTuple):
    card: int
    """A card's height."""
    text: int
    beside: bool = False
    """The caption goes beside the cards where it can, to save height."""
    spread: float = 0.66
    """The most of a covered card's width that shows."""

    @property
    def pill(self) -> int:
        return round(self.text * (1.4 if self.beside else 1.7))

    @property
    def gap(self) -> int:
        return max(self.card // (11 if self.beside else 8), 2)


class HandSize(NamedTuple):
    """All that a hand's layout depends on. Few sizes occur, so a card seldom needs a new layout."""

    cards: int
    """With the place for the next."""
    caption: str
    """With 0 for each digit, as all are equally wide."""


_ZEROS = str.maketrans("123456789", "0" * 9)


def sizes_of(hands: Sequence[HandView]) -> tuple[HandSize, ...]:
    return tuple([HandSize(len(one.cards) + one.takes_card, one.caption.translate(_ZEROS)) for one in hands])


class HandPlace(NamedTuple):
    """Where one hand's cards and caption go."""

    style: HandStyle
    cards: tuple[Area, ...]
    overlapping: bool
    pill: Area


class HandLayout(NamedTuple):
    """One hand, measured."""

    hand: HandSize
    style: HandStyle
    per_row: int
    rows: int
    step: int
    cards_wide: int
    cards_high: int
    pill_wide: int
    beside: bool
    w: int
    h: int


def _row_drop(style: HandStyle) -> int:
    return min(round(index_width(style.card) * 1.62), style.card)


def measure_hand(hand: HandSize, style: HandStyle, room: int, *, tight: bool = False) -> HandLayout:
    count, wide, least = hand.cards, card_width(style.card), index_width(style.card)
    per_row = max(min((room - wide) // least + 1, count), 1)
    rows = max(-(-count // per_row), 1)
    step = least
    if per_row > 1 and (style.spread >= 1 or not (tight or style.beside)):
        step = max(min((room - wide) // (per_row - 1), round(wide * style.spread)), least)
    across, down = wide + step * (per_row - 1), style.card + _row_drop(style) * (rows - 1)
    pill = 0
    if hand.caption:
        padding = style.text * (2 if style.beside and style.spread < 1 else 5) // 3
        pill = min(max(width_of(hand.caption, style.text, True) + padding, style.pill * 3 // 2), room)
    # A caption may be squeezed a little to stay beside its cards.
    if style.beside and across + style.gap + pill * 0.87 <= room:
        pill = min(pill, room - across - style.gap)
        whole = across + (style.gap + pill if pill else 0)
        return HandLayout(hand, style, per_row, rows, step, across, down, pill, True, whole, down)
    high = down + style.gap + style.pill
    return HandLayout(hand, style, per_row, rows, step, across, down, pill, False, max(across, pill), high)


def hand_lines(hands: Sequence[HandSize], style: HandStyle, room: int) -> Sequence[Sequence[HandLayout]]:
    """The hands in order, as many to a line as fit."""
    result: list[list[HandLayout]] = []
    for hand in hands:
        one = measure_hand(hand, style, room, tight=len(hands) > 1 and style.spread < 1)
        if result and line_width([*result[-1], one]) <= room:
            result[-1].append(one)
        else:
            result.append([one])
    return result


def line_width(line: Sequence[HandLayout]) -> int:
    return sum(one.w for one in line) + line[0].style.gap * 3 // 2 * (len(line) - 1)


def height_of(lines: Sequence[Sequence[HandLayout]]) -> int:
    if not lines:
        return 0
    return sum(max(one.h for one in line) for line in lines) + lines[0][0].style.gap * (len(lines) - 1)


def place_hands(lines: Sequence[Sequence[HandLayout]], within: Area) -> Iterator[HandPlace]:
    y = within.y
    for line in lines:
        spare = (within.w - line_width(line)) // (len(line) + 1)
        style, x = line[0].style, within.x + spare
        for one in line:
            lined_up = style.beside and len(line) == 1 and len(lines) > 1
            yield _place(one, Area(within.x, y, within.w, 0) if lined_up else Area(x, y, one.w, 0))
            x += one.w + spare + style.gap * 3 // 2
        y += max(one.h for one in line) + style.gap


def _place(one: HandLayout, at: Area) -> HandPlace:
    style, wide = one.style, card_width(one.style.card)
    left = at.x if style.beside else at.x + (at.w - one.cards_wide) // 2
    cards = tuple(
        Area(left + column * one.step, at.y + row * _row_drop(style), wide, style.card)
        for row, column in (divmod(index, one.per_row) for index in range(max(one.hand.cards, 1)))
    )
    if one.beside:
        x, y = at.right - one.pill_wide, at.y + (one.cards_high - style.pill) // 2
    else:
        x = at.right - one.pill_wide if style.beside else at.x + (at.w - one.pill_wide) // 2
        y = at.y + one.cards_high + style.gap
    return HandPlace(style, cards, one.step < wide, Area(x, y, one.pill_wide, style.pill))


def draw_hands(hands: Sequence[HandView], places: Sequence[HandPlace]) -> Part:
    shapes: list[Shape] = []
    taps: list[tuple[Area, str]] = []
    for hand, (style, areas, overlapping, pill) in zip(hands, places, strict=True):
        count, top = len(hand.cards), areas[-1]
        for area, card in zip(areas, hand.cards, strict=False):
            shapes.append(CardFace(area, card, overlapping and area is not top))
        taps += zip(areas, hand.taps, strict=False)
        if hand.doubled and count:
            shapes += _doubled(areas[count - 1])
        if hand.takes_card or not count:
            shapes += _empty_place(top, hand.takes_card)
        if hand.caption:
            shapes += _caption(pill, hand.caption, hand.tone, style.text)
    return Part(shapes, taps)


def _doubled(card: Area) -> tuple[Shape, ...]:
    size = max(card.h // 5, 9)
    wide, high = width_of("×2", size, True) + 2, size + 2
    tag = Area(card.right - wide, card.bottom - high, wide, high)
    figure = words(tag, "×2", size, colours.ON_GOLD, bold=True, align="centre")
    return Plate(tag, high // 3, colours.GOLD), figure


@lru_cache(maxsize=256)
def _empty_place(area: Area, takes_card: bool) -> tuple[Shape, ...]:
    radius = max(area.h // 12, 3)
    if not takes_card:
        return (Plate(area, radius, "", colours.EDGE, max(area.h // 80, 1)),)
    mark = words(area, "?", area.h * 0.38, colours.GOLD, bold=True, align="centre")
    return Plate(area, radius, "#25281a", colours.GOLD, max(area.h // 30, 1), True), mark


@lru_cache(maxsize=1024)
def _caption(pill: Area, text: str, tone: Tone, size: int) -> tuple[Shape, ...]:
    fill, ink = (colours.GOLD, colours.ON_GOLD) if tone == "active" else (colours.PILL, colours.tone(tone))
    caption = words(pill.inset(3, 0), text, size, ink, bold=True, align="centre", least=0.7)
    return Plate(pill, pill.h // 2, fill), caption
