"""Lays out hands: overlapping cards, the place of the next one, and a caption."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tablemgr.games.view import HandView
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.canvas import Area, Shape
from tablemgr_ui.felt.pieces import CardFace, card_width, index_width
from tablemgr_ui.felt.shapes import Plate, width_of, words

Taps = list[tuple[Area, str]]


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


class HandLayout(NamedTuple):
    """One hand, measured."""

    hand: HandView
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


def measure_hand(hand: HandView, style: HandStyle, room: int, *, tight: bool = False) -> HandLayout:
    count, wide, least = len(hand.cards) + hand.takes_card, card_width(style.card), index_width(style.card)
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


@lru_cache(maxsize=64)
def hand_lines(hands: tuple[HandView, ...], style: HandStyle, room: int) -> Sequence[Sequence[HandLayout]]:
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


def draw_hands(lines: Sequence[Sequence[HandLayout]], within: Area, taps: Taps) -> Iterator[Shape]:
    y = within.y
    for line in lines:
        spare = (within.w - line_width(line)) // (len(line) + 1)
        style, x = line[0].style, within.x + spare
        for one in line:
            lined_up = style.beside and len(line) == 1 and len(lines) > 1
            yield from _draw(one, Area(within.x, y, within.w, 0) if lined_up else Area(x, y, one.w, 0), taps)
            x += one.w + spare + style.gap * 3 // 2
        y += max(one.h for one in line) + style.gap


def _draw(one: HandLayout, at: Area, taps: Taps) -> Iterator[Shape]:
    hand, style = one.hand, one.style
    left = at.x if style.beside else at.x + (at.w - one.cards_wide) // 2

    def place(index: int) -> Area:
        row, column = divmod(index, one.per_row)
        return Area(
            left + column * one.step, at.y + row * _row_drop(style), card_width(style.card), style.card
        )

    for index, card in enumerate(hand.cards):
        on_top = index == len(hand.cards) + hand.takes_card - 1 or one.step >= card_width(style.card)
        yield CardFace(place(index), card, not on_top)
    taps.extend((place(index), tap) for index, tap in enumerate(hand.taps))
    if hand.doubled and hand.cards:
        last, size = place(len(hand.cards) - 1), max(style.card // 5, 9)
        wide, high = width_of("×2", size, True) + 2, size + 2
        tag = Area(last.right - wide, last.bottom - high, wide, high)
        yield Plate(tag, high // 3, colours.GOLD)
        yield words(tag, "×2", size, colours.ON_GOLD, bold=True, align="centre")
    if hand.takes_card:
        slot = place(len(hand.cards))
        yield Plate(slot, max(style.card // 12, 3), "#25281a", colours.GOLD, max(style.card // 30, 1), True)
        yield words(slot, "?", style.card * 0.38, colours.GOLD, bold=True, align="centre")
    elif not hand.cards:
        yield Plate(place(0), max(style.card // 12, 3), "", colours.EDGE, max(style.card // 80, 1))
    if not hand.caption:
        return
    if one.beside:
        x, y = at.right - one.pill_wide, at.y + (one.cards_high - style.pill) // 2
    else:
        x = at.right - one.pill_wide if style.beside else at.x + (at.w - one.pill_wide) // 2
        y = at.y + one.cards_high + style.gap
    pill, lit = Area(x, y, one.pill_wide, style.pill), hand.tone == "active"
    yield Plate(pill, pill.h // 2, colours.GOLD if lit else colours.PILL)
    ink = colours.ON_GOLD if lit else colours.tone(hand.tone)
    yield words(pill.inset(3, 0), hand.caption, style.text, ink, bold=True, align="centre", least=0.7)
