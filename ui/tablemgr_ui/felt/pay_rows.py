"""Chooses how the pay list fits without scrolling, and lays out its rows."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from tablemgr.games.view import PayLine, PayList
from tablemgr.i18n import _
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.shapes import Plate, width_of, words
from tablemgr_ui.system.theme import Palette

Kind = Literal["two lines", "one line", "two columns"]
_LEAST_ROW: dict[Kind, int] = {"two lines": 34, "one line": 19, "two columns": 17}
_MOST_ROW: dict[Kind, int] = {"two lines": 62, "one line": 32, "two columns": 32}


class PayLayout(NamedTuple):
    lines: tuple[PayLine, ...]
    kind: Kind
    pitch: int
    left_out: int = 0
    netted: bool = False

    @property
    def wide(self) -> bool:
        return self.kind != "two lines"


def rows_in(height: int, kind: Kind, unit: float) -> int:
    return max(int(height / (_LEAST_ROW[kind] * unit)), 1)


@lru_cache(maxsize=8)
def plan(pays: PayList, height: int, unit: float, crowded: bool = False) -> PayLayout:
    def holds(kind: Kind) -> int:
        return rows_in(height, kind, unit)

    def made(lines: tuple[PayLine, ...], kind: Kind, left_out: int = 0) -> PayLayout:
        rows = max(-(-len(lines) // 2) if kind == "two columns" else len(lines) + bool(left_out), 1)
        pitch = min(height // rows, round(_MOST_ROW[kind] * unit))
        return PayLayout(lines, kind, pitch, left_out, lines is pays.by_bettor and lines != pays.by_wager)

    wagers = pays.by_wager
    fresh = tuple(line for line in wagers if line.fresh)
    if crowded and not pays.settled and len(fresh) < holds("two lines"):
        # Earlier rows would move at every other card. They stand on their boxes too.
        return made(fresh, "two lines", len(wagers) - len(fresh))
    if len(wagers) <= holds("two lines"):
        return made(wagers, "two lines")
    kinds: tuple[Kind, ...] = ("two lines", "one line")
    if pays.settled:
        for lines in (wagers, pays.by_bettor):
            for kind in kinds:
                if 0 < len(lines) <= holds(kind):
                    return made(lines, kind)
        return made(pays.by_bettor or wagers, "two columns")
    ordered = fresh + tuple(line for line in wagers if not line.fresh)
    for kind in kinds:
        if len(fresh) + (len(fresh) < len(wagers)) <= holds(kind):
            shown = ordered if len(ordered) <= holds(kind) else ordered[: holds(kind) - 1]
            return made(shown, kind, len(wagers) - len(shown))
    return made(fresh, "two columns")


@lru_cache(maxsize=512)
def draw_row(line: PayLine, kind: Kind, area: Area, lit: bool, palette: Palette, unit: float) -> Part:
    """One row of the list. One that is not `lit` was dealt with earlier in the round."""
    between = max(round(area.h / 11), 1)
    plate = area._replace(h=area.h - between)
    shapes: list[Shape] = []
    if lit:
        fill = palette.pay_wash if line.tone == "pay" else palette.raised
        shapes.append(Plate(plate, min(round(8 * unit), plate.h // 4), fill))
    draw = _two_lines if kind == "two lines" else _one_line
    margin = round((9 if kind == "two lines" else 5) * unit)
    return Part([*shapes, *draw(line, plate.inset(margin, 0), lit, palette, unit)])


def _two_lines(line: PayLine, area: Area, lit: bool, palette: Palette, unit: float) -> Iterator[Shape]:
    roominess = min(max((area.h / unit - 31) / 22, 0), 1)
    name, action, small = (
        round((least + more * roominess) * unit) for least, more in ((13, 2), (14, 4), (11, 2))
    )
    inner = area.inset(0, round((1 + 3 * roominess) * unit))
    upper = inner._replace(h=round(inner.h * 0.55))
    lower = Area(inner.x, upper.bottom, inner.w, inner.h - upper.h)
    gap = round(6 * unit)
    figure = words(upper, line.action, action, palette.ink(line.tone), bold=True, align="right")
    who = f"{line.place or _('Box {box}').format(box=line.box)} · {line.who}"
    yield figure
    yield words(
        upper._replace(w=figure.area.x - gap - upper.x), who, name, palette.text if lit else palette.muted
    )
    if line.chips:
        room = max(lower.w - gap - width_of(line.reason, small), lower.w * 3 // 5)
        chips = words(
            Area(lower.right - room, lower.y, room, lower.h), line.chips, small, palette.text, align="right"
        )
        lower = lower._replace(w=chips.area.x - gap - lower.x)
        yield chips
    yield words(lower, line.reason, small, palette.muted)


def _one_line(line: PayLine, area: Area, lit: bool, palette: Palette, unit: float) -> Iterator[Shape]:
    size, gap = round((13 if area.h > 17.5 * unit else 12) * unit), round(5 * unit)
    small, narrow = round(11 * unit), area.w < 260 * unit
    box = area._replace(w=round(17 * unit))
    action = Area(area.right - round(80 * unit), area.y, round(80 * unit), area.h)
    figure = words(action, line.action, size, palette.ink(line.tone), bold=True, align="right", least=0.6)
    who = Area(box.right, area.y, figure.area.x - gap - box.right if narrow else round(68 * unit), area.h)
    yield words(box, str(line.box), size, palette.accent, bold=True)
    yield words(who, line.who, size, palette.text if lit else palette.muted, least=0.85)
    yield figure
    if narrow:
        return
    rest = Area(who.right + gap, area.y, action.x - who.right - gap, area.h)
    if line.chips:
        chips = words(rest, line.chips, small, palette.text, align="right")
        rest = rest._replace(w=chips.area.x - gap - rest.x)
        yield chips
    yield words(rest, line.reason, small, palette.muted, least=0.9)
