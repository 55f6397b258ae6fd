"""Lays out one bettor in a slot on a box: name and stake, side bets, and what is due or done."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tablemgr.games.view import STAGE_SIGNS, BettorView, PayMark, SideBetView
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.pieces import Chip
from tablemgr_ui.felt.shapes import LEAST_LEGIBLE, Fill, Plate, scaled, width_of, words

_SHRINKS_TO = 0.8
_USUAL_SIZE, _USUAL_LINES = 16, 4
_EASILY_READ = 11
"""Names and lesser marks go below this size only for want of room."""


class LineStyle(NamedTuple):
    text: int
    line: int
    brief: bool = False
    """Side bets and what is done are shown by their signs, several to a line."""
    terse: bool = False
    """Also, the position stands for the name, and signs for any words that would take two lines."""


_STYLES = (
    *(LineStyle(text, line) for text, line in ((21, 28), (18, 25), (16, 23), (15, 19), (14, 17))),
    *(LineStyle(text, line, True) for text, line in ((13, 15), (12, 14))),
    *(LineStyle(text, text + 1, True, terse) for text in (11, 10) for terse in (False, True)),
    *(LineStyle(text, text, True, True) for text in range(10, 5, -1)),
)


class BettorCell(NamedTuple):
    text: str
    size: int
    ink: str
    bold: bool = False

    @property
    def w(self) -> int:
        return width_of(self.text, self.size, self.bold)

    @property
    def least(self) -> int:
        """Its width in the smallest type that it should take."""
        return width_of(self.text, self.shrunk(_SHRINKS_TO), self.bold)

    def shrunk(self, share: float) -> int:
        return max(round(self.size * share), min(self.size, LEAST_LEGIBLE))


class BettorLine(NamedTuple):
    left: BettorCell | None
    right: BettorCell | None


def _chip_room(style: LineStyle, room: int) -> int:
    return style.text * 7 // 5 if room > style.text * (8 if style.brief else 6.4) and not style.terse else 0


@lru_cache(maxsize=16)
def _styles(room: int, high: int, unit: float, text_scale: float) -> tuple[LineStyle, ...]:
    """Those that leave a slot lines to spare, so that its type seldom changes as the round settles."""
    u = scaled(unit)
    styles = [
        style._replace(text=u(style.text), line=u(style.line))
        for style in _STYLES
        if style.text <= round(_USUAL_SIZE * text_scale)
    ]
    roomy = (one for one in styles if one.line * _USUAL_LINES <= high and one.text * 5.4 <= room * text_scale)
    return tuple(roomy) or (styles[-1],)


@lru_cache(maxsize=256)
def _head(
    name: str, position: int, stake: str, warned: bool, style: LineStyle, room: int
) -> tuple[BettorLine, ...]:
    size, room = style.text, room - _chip_room(style, room)
    who = BettorCell(name, _smaller(size), colours.WHITE, position == 1 and room > size * 8)
    figures = BettorCell(stake, size, colours.tone("warning") if warned else colours.WHITE, True)
    if style.brief or figures.w > room:
        figures = figures._replace(text=stake.replace(" + ", "+"))
    stakes = stake.split(" + ")
    if style.brief and len(stakes) > 2 and len(set(stakes)) == 1:
        figures = figures._replace(text=f"{len(stakes)}×{stakes[0]}")
    if style.terse and who.least + size // 2 + figures.w > room:
        who = who._replace(text=f"{position}.")
    name_room = who.least if style.brief else min(who.least, max(size * 5, LEAST_LEGIBLE * 7))
    if not stake or name_room + size // 2 + figures.w <= room:
        return (BettorLine(who, figures if stake else None),)
    if figures.least <= room or "+" not in figures.text:
        return BettorLine(who, None), BettorLine(None, figures)
    halves = "+".join(stakes[: len(stakes) // 2]), "+" + "+".join(stakes[len(stakes) // 2 :])
    first, second = (figures._replace(text=half) for half in halves)
    if style.terse and who.w + size // 2 + first.w <= room:
        return BettorLine(who, first), BettorLine(None, second)
    return BettorLine(who, None), BettorLine(None, first), BettorLine(None, second)


def _smaller(size: int) -> int:
    return max(size - 1, min(size, _EASILY_READ))


def _is_spelt(sign: str) -> bool:
    """Whether a sign is an abbreviation, such as `21+3`, which must not run into a figure."""
    return len(sign) > 1


def _signed(sign: str, figure: str) -> str:
    return f"{sign}: {figure}" if _is_spelt(sign) else sign + figure


def _side_bet(bet: SideBetView, size: int, room: int) -> BettorLine:
    amount = BettorCell(bet.amount, size, colours.GOLD)
    texts = (bet.label,) if _is_spelt(bet.sign) else (f"{bet.sign} {bet.label}", bet.label)
    labels = (amount._replace(text=text) for text in texts)
    fitting = (label for label in labels if label.least + size // 2 + amount.w <= room)
    return BettorLine(next(fitting, amount._replace(text=bet.sign)), amount)


def _mark(mark: PayMark, style: LineStyle, room: int) -> Iterator[BettorLine]:
    size, gap = style.text, "\u2009" if _is_spelt(mark.sign) else ""
    staged = f"{STAGE_SIGNS[mark.stage]}{gap}{mark.sign} {mark.text}"
    if mark.stage in ("done", "waiting"):
        ink = colours.SOFT if mark.stage == "done" else colours.GOLD
        cell = BettorCell(staged, _smaller(_smaller(size)), ink)
    elif mark.stage in ("earlier", "changed"):
        ink = colours.tone("warning" if mark.stage == "changed" else mark.tone)
        cell = BettorCell(staged, _smaller(size), ink)
    else:
        cell = BettorCell(f"{mark.sign} {mark.text}".lstrip(), size, colours.tone(mark.tone), True)
    shortens = mark.stage == "changed" or (mark.short and (style.terse or mark.stage in ("done", "earlier")))
    if shortens and cell.least > room:
        cell = cell._replace(text=_short(mark))
    if cell.least <= room or " " not in cell.text:
        yield BettorLine(None, cell)
        return
    after_sign = cell.text.index(mark.sign) + len(mark.sign)
    digits = (at for at, letter in enumerate(cell.text) if letter.isdigit() and at >= after_sign)
    figure = next(digits, cell.text.rindex(" "))
    for part in (cell.text[:figure], cell.text[figure:]):
        yield BettorLine(None, cell._replace(text=part.strip()))


def _short(mark: PayMark) -> str:
    return STAGE_SIGNS[mark.stage] + _signed(mark.sign, mark.short)


def _lines(bettor: BettorView, style: LineStyle, room: int) -> list[BettorLine]:
    size, marks = style.text, bettor.marks
    lines = list(_head(bettor.name, bettor.position, bettor.stake, bettor.tone == "warning", style, room))
    live = [bet for bet in bettor.side_bets if all(mark.sign != bet.sign for mark in marks)]
    if style.brief:
        small = _smaller(size)
        # A side bet that was taken has left the real table too, and several would crowd out what is due.
        done = [mark for mark in marks if mark.stage == "done"]
        shown = (mark for mark in done if not (_is_spelt(mark.sign) and mark.tone == "take"))
        signs = [BettorCell(_short(mark), small, colours.SOFT) for mark in shown]
        signs += [BettorCell(_signed(bet.sign, bet.amount), small, colours.GOLD) for bet in live]
        marks = tuple(mark for mark in marks if mark.stage != "done")
        if any(mark.tone != "push" and not mark.sign for mark in marks):  # a split hand's push can go
            marks = tuple(mark for mark in marks if mark.tone != "push" or mark.stage == "changed")
        for sign in signs:
            left, right = lines[-1]
            other = left or right
            if len(lines) > 1 and other and not (left and right) and other.w + size // 2 + sign.w <= room:
                lines[-1] = BettorLine(left or sign, right or sign)
            else:
                lines.append(BettorLine(sign, None))
    else:
        lines += [_side_bet(bet, size - 1, room) for bet in live]
    for mark in marks:
        lines += _mark(mark, style, room)
    return lines


@lru_cache(maxsize=1024)
def draw_bettor(
    bettor: BettorView, slot: Area, pad: int, ruled: bool, unit: float, text_scale: float
) -> Part:
    """The bettor in the largest type that the slot holds. `ruled` draws a line above."""
    inner = Area(slot.x + pad, slot.y + 2, slot.w - 2 * pad, slot.h - 2)
    for style in _styles(inner.w, inner.h, unit, text_scale):
        lines = _lines(bettor, style, inner.w)
        if len(lines) * style.line <= inner.h:
            break
    shapes: list[Shape] = [Fill(Area(inner.x, slot.y, inner.w, 1), "#22ffffff")] if ruled else []
    if bettor.selected:
        lit = inner._replace(h=len(lines) * style.line).inset(-pad // 2, -1)
        shapes.append(Plate(lit, style.text // 2, colours.SELECTED, colours.GOLD))
    chip = _chip_room(style, inner.w)
    if chip:
        size = round(style.text * 1.12)
        shapes.append(Chip(Area(inner.x, inner.y + (style.line - size) // 2, size, size), bettor.chip))
    for index, line in enumerate(lines):
        indent = 0 if index else chip
        shapes += _draw_line(
            line,
            Area(inner.x + indent, inner.y + index * style.line, inner.w - indent, style.line),
            text_scale,
        )
    return Part(shapes, [(slot, bettor.tap)])


@lru_cache(maxsize=1024)
def _draw_line(line: BettorLine, area: Area, text_scale: float) -> tuple[Shape, ...]:
    shapes = []
    if cell := line.right:
        shapes.append(words(area, cell.text, cell.size, cell.ink, bold=cell.bold, align="right", least=0.5))
        area = area._replace(w=shapes[0].area.x + 1 - cell.size // 2 - area.x)
    if cell := line.left:
        least = cell.shrunk(0.72 / text_scale) * text_scale / cell.size
        shapes.append(words(area, cell.text, cell.size, cell.ink, bold=cell.bold, least=least))
    return tuple(shapes)
