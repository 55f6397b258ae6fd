"""What the school's own pictures share: running text, key caps and bars."""

from collections.abc import Iterator

from tablemgr.training.session.tasks import Advice
from tablemgr_ui.felt.canvas import Area, Shape
from tablemgr_ui.felt.pieces import CardFace, card_width
from tablemgr_ui.felt.shapes import Plate, scaled, width_of, words, wrapped
from tablemgr_ui.system.theme import theme


def bar(area: Area, share: float, ink: str) -> Iterator[Shape]:
    """The track is only an outline, so that an empty bar looks empty on any ground."""
    yield Plate(area, area.h // 2, "", theme.palette.edge)
    if share > 0:
        yield Plate(area._replace(w=max(round(area.w * min(share, 1)), area.h)), area.h // 2, ink)


def cap_width(text: str, size: int) -> int:
    return max(size, width_of(text, size // 2, True) + size // 2)


def key_cap(text: str, x: int, y: int, size: int, *, lit: bool = True) -> Iterator[Shape]:
    palette, area = theme.palette, Area(x, y, cap_width(text, size), size)
    yield Plate(area, size // 5, palette.accent_fill if lit else palette.control)
    yield words(area, text, size // 2, palette.on_accent if lit else palette.muted, bold=True, align="centre")


def draw_advice(advice: Advice, within: Area, unit: float) -> tuple[list[Shape], int]:
    """The advice in the largest type that fits, and the y at which it ends."""
    for percent in range(100, 45, -4):
        shapes, bottom = _advice(advice, within, unit * percent / 100)
        if bottom <= within.bottom:
            break
    return shapes, bottom


def _advice(advice: Advice, within: Area, unit: float) -> tuple[list[Shape], int]:
    palette, shapes, y, room = theme.palette, list[Shape](), within.y, within
    u = scaled(unit)

    def run(text: str, size: int, ink: str, *, bold: bool = False) -> None:
        nonlocal y
        label, _tab, figure = text.partition("\t")
        for line in wrapped(label, room.w, size, 12, bold):
            area = room._replace(y=y, h=size * 7 // 5)
            shapes.append(words(area, line, size, ink, bold=bold))
            y += area.h
        if figure:
            shapes.append(words(area, figure, size, ink, bold=True, align="right"))
        y += size // 6 if figure else size // 2

    if advice.card:
        shapes.append(CardFace(card := Area(within.x, y, card_width(u(108)), u(108)), advice.card))
        room = Area(card.right + u(14), y, within.w - card.w - u(14), within.h)
    if advice.heading:
        run(advice.heading, u(18 if advice.card else 22), palette.ink(advice.tone), bold=True)
    for line in filter(None, advice.lines):
        run(line, u(15 if advice.card else 16), palette.text)
    if advice.card:
        y = max(y, within.y + u(114))
    if advice.keys:
        x = within.x
        for name in advice.keys:
            if x > within.x and x + cap_width(name, u(38)) > within.right:
                x, y = within.x, y + u(43)
            shapes.extend(key_cap(name, x, y + u(4), u(38)))
            x += cap_width(name, u(38)) + u(5)
        y += u(48)
    return shapes, y
