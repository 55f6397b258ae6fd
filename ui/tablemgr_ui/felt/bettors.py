"""Lays out one bettor's lines on a box: name and stake, side bets, and what to pay or take."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tablemgr.games.view import BettorView
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.canvas import Area, Shape
from tablemgr_ui.felt.pieces import Chip
from tablemgr_ui.felt.shapes import Plate, width_of, words

_SHRINKS_TO = 0.85


class LineStyle(NamedTuple):
    text: int
    line: int
    brevity: int = 0
    """0 names each side bet on its own line; 1 uses their signs; 2 shows a result in place of both."""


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
        """Its width in the smallest type that it may take."""
        return width_of(self.text, round(self.size * _SHRINKS_TO), self.bold)


class BettorLine(NamedTuple):
    left: tuple[BettorCell, ...]
    right: BettorCell | None


def _chip_room(style: LineStyle) -> int:
    return style.text * 3 // 2 if style.brevity < 2 else 0


@lru_cache(maxsize=1024)
def lines_of(bettor: BettorView, style: LineStyle, room: int) -> tuple[BettorLine, ...]:
    size, gap = style.text, style.text // 2
    warned = bettor.tone == "warning"
    name = BettorCell(bettor.name, size - 1, colours.WHITE, bettor.position == 1 and room > size * 8.2)
    figures = bettor.stake.replace(" + ", "+") if style.brevity else bettor.stake
    stake = BettorCell(
        figures, size + (not style.brevity), colours.tone("warning") if warned else colours.WHITE, True
    )
    result = BettorCell(bettor.result, stake.size, colours.tone(bettor.tone), True) if bettor.result else None

    def headed(figure: BettorCell) -> list[BettorLine]:
        if _chip_room(style) + min(name.least, size * 5) + gap + figure.w <= room:
            return [BettorLine((name,), figure)]
        return [BettorLine((name,), None), BettorLine((), figure)]

    if style.brevity == 2 and result:
        return tuple(headed(result))
    lines = headed(stake)
    signs: list[BettorCell] = []
    for bet in bettor.side_bets:
        ink = colours.GOLD if bet.tone == "plain" else colours.tone(bet.tone)
        label, amount = (
            BettorCell(f"{bet.sign} {bet.label}", size - 1, colours.GOLD),
            BettorCell(bet.amount, size - 1, ink),
        )
        if style.brevity:
            signs.append(BettorCell(bet.sign + bet.amount, size - 1, ink))
        else:
            shorter = (label, label._replace(text=bet.label))
            fitting = (one for one in shorter if one.least + gap + amount.w <= room)
            lines.append(BettorLine((next(fitting, label._replace(text=bet.sign)),), amount))
    if signs:
        needed, last = sum(sign.w + gap for sign in signs), lines[-1]
        if not last.left and last.right and needed + last.right.w <= room:
            lines[-1] = BettorLine(tuple(signs), last.right)
        elif result and needed + result.w <= room:
            return (*lines, BettorLine(tuple(signs), result))
        else:
            lines.append(BettorLine(tuple(signs), None))
    # A compact box keeps the result's line free, so that the bettors under it stay put when it settles.
    keeps_room = style.brevity == 1 and lines[-1].right is not None
    return (*lines, BettorLine((), result)) if result or keeps_room else tuple(lines)


def draw_bettor(bettor: BettorView, style: LineStyle, within: Area) -> Iterator[Shape]:
    gap = style.text // 2
    if bettor.selected:
        yield Plate(within.inset(-gap // 2, 0), gap, colours.SELECTED, colours.GOLD)
    for index, line in enumerate(lines_of(bettor, style, within.w)):
        x, y, end = within.x, within.y + index * style.line, within.right
        if index == 0 and _chip_room(style):
            size = round(style.text * 1.15)
            yield Chip(Area(x, y + (style.line - size) // 2, size, size), bettor.chip)
            x += _chip_room(style)
        if cell := line.right:
            area = Area(x, y, end - x, style.line)
            text = words(area, cell.text, cell.size, cell.ink, bold=cell.bold, align="right", least=0.6)
            end = text.area.x + 1 - gap
            yield text
        shrink = min((end - x) / max(sum(cell.w + gap for cell in line.left) - gap, 1), 1)
        for cell in line.left:
            area = Area(x, y, end - x, style.line)
            size = cell.size if len(line.left) == 1 else int(cell.size * shrink)
            text = words(
                area, cell.text, size, cell.ink, bold=cell.bold, least=_SHRINKS_TO if line.right else 0.75
            )
            x = text.area.right + gap // 2
            yield text
