"""The pay list, and the last entry under it."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from tablemgr.games.view import PayList
from tablemgr.i18n import Display, _, display
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape, colour
from tablemgr_ui.felt.pay_pages import ListRoom, PayPage, pages_of
from tablemgr_ui.felt.shapes import Plate, scaled, width_of, words, wrapped
from tablemgr_ui.system.theme import SMALL_TEXT, TOUCH, Palette, theme

_TURN = "turn-page"


@lru_cache(maxsize=4)
def _rounded_ends(width: int, height: int, radius: int, palette: Palette) -> Part:
    """The panel's corners. The rest of it is a plain fill, which costs far less than a large curve."""
    shapes: list[Shape] = []
    for x in (0, width - radius):
        for y in (0, height - radius):
            disc = Area(x and x - radius, y and y - radius, 2 * radius, 2 * radius)
            shapes += [
                Plate(Area(x, y, radius, radius), 0, palette.window),
                Plate(disc, radius, palette.panel),
            ]
    return Part(shapes)


class PayPanel(Canvas):
    dense = True

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(_("Pay and take"), parent)
        self.pays, self.last_entry = PayList(), ""
        self.unit = 1.0
        self.pages: Sequence[PayPage] = ()
        self.page = 0
        self.page_key = ""
        """The name of the key that turns the page now, if there is one."""
        self.tapped.connect(self.turn_page)

    def show_pays(self, pays: PayList, last_entry: str = "") -> None:
        if self.page and pays.by_wager != self.pays.by_wager:
            self.page = 0
        if last_entry != self.last_entry:
            self.setAccessibleDescription(last_entry)
        self.pays, self.last_entry = pays, last_entry
        self.recompose()

    def turn_page(self) -> None:
        """Shows the next page, or the first after the last."""
        self.page = (self.page + 1) % max(len(self.pages), 1)
        self.recompose()

    def due_area(self) -> QRect:
        """The part that shows chips to move. With several pages that is all of it, for the pager's sake."""
        if len(self.pages) > 1:
            return self.rect()
        return QRect(0, 0, self.width(), self.pages[0].due_bottom) if self.pages else QRect()

    def paint_ground(self, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect, colour(theme.palette.panel))

    def compose(self) -> Sequence[Part]:
        palette, unit, least = theme.palette, self.unit, theme.px(SMALL_TEXT)
        whole = Area(0, 0, self.width(), self.height())
        room = _list_room(whole, bool(self.last_entry), unit, theme.text_scale, least)
        self.pages = pages = pages_of(self.pays, room, palette, display()) if self.pays.by_wager else ()
        self.page = page = min(self.page, max(len(pages) - 1, 0))
        if pages:
            listed, bottom = pages[page].parts, pages[page].bottom
        else:
            listed, bottom = (
                (
                    _empty_list(
                        room.area, self.pays.for_counters, palette, unit * theme.text_scale, display()
                    ),
                ),
                0,
            )
        if len(pages) > 1:
            listed, bottom = (*listed, _pager(pages, page, self.page_key, room, palette)), whole.h
        captioned = bottom <= room.area.bottom - least * 2
        return [
            _rounded_ends(whole.w, whole.h, round(12 * unit), palette),
            _last_entry(self.last_entry, whole, palette, unit, least, captioned),
            *listed,
        ]


def _entry_type(unit: float, least: int) -> tuple[int, int]:
    """The size and the pitch of the last entry's lines, of which there may be two."""
    size = max(round(14 * unit), least)
    return size, round(size * 1.2)


@lru_cache(maxsize=4)
def _list_room(whole: Area, has_entry: bool, unit: float, text_scale: float, least: int) -> ListRoom:
    margin = round(8 * unit)
    foot = 2 * _entry_type(unit, least)[1] + margin // 2 if has_entry else margin
    area = Area(margin, margin, whole.w - 2 * margin, whole.h - margin - foot)
    return ListRoom(area, max(TOUCH, least * 3) + margin // 2, unit, text_scale, least)


def _pager(pages: Sequence[PayPage], page: int, key: str, room: ListRoom, palette: Palette) -> Part:
    """The bar that turns the page. It is gold while a later page has chips to move."""
    area, least, later = room.area, room.least, pages[page + 1 :]
    bar = Area(area.x, area.bottom - room.pager + least // 3, area.w, room.pager - least // 3)
    more = any(one.due_bottom for one in later)
    fill, ink = (palette.accent_fill, palette.on_accent) if more else (palette.control, palette.text)
    advice = (
        _("More chips to move")
        if more
        else _("Nothing is due on later pages")
        if later
        else _("End of the list")
    )
    title = _("Page {page} of {pages}").format(page=page + 1, pages=len(pages))
    inner, large = bar.inset(least, least // 6), least * 4 // 3
    upper = inner._replace(h=inner.h * 5 // 9)
    lower = Area(inner.x, upper.bottom, inner.w, inner.h - upper.h)
    shapes: list[Shape] = [
        Plate(bar, least // 2, fill),
        words(upper, title, large, ink, bold=True),
        words(lower, advice, least, ink),
    ]
    if key:
        size = large * 3 // 2 if len(key) == 1 else least
        wide = width_of(key, size, True) + 2 * least
        cap = Area(bar.right - wide - least // 2, bar.y + least // 3, wide, bar.h - least // 3 * 2)
        shapes += [Plate(cap, least // 2, "", ink), words(cap, key, size, ink, bold=True, align="centre")]
    return Part(shapes, [(bar, _TURN)])


@lru_cache(maxsize=4)
def _empty_list(area: Area, for_counters: bool, palette: Palette, unit: float, _language: Display) -> Part:
    u = scaled(unit)
    line = area.inset(u(8), 0)._replace(h=u(26))
    title, about = _("Pay and take"), _("Each wager appears here when it is due.")
    if for_counters:
        title, about = (
            _("Who pays whom"),
            _("Payments appear here. The figure beside each name is their score so far."),
        )
    shapes = [words(line, title, u(16), palette.text, bold=True)]
    for index, text in enumerate(wrapped(about, line.w, u(13), 5)):
        shapes.append(words(line._replace(y=line.y + u(30 + 19 * index)), text, u(13), palette.muted))
    return Part(shapes)


@lru_cache(maxsize=512)
def _last_entry(text: str, whole: Area, palette: Palette, unit: float, least: int, captioned: bool) -> Part:
    if not text:
        return Part()
    (size, pitch), x = _entry_type(unit, least), round(16 * unit)
    wide = whole.w - 2 * x
    lines = wrapped(text, wide, size, 2)
    top = whole.h - x // 4 - pitch * (len(lines) + 1)
    shapes = [words(Area(x, top, wide, pitch), _("Last entry"), least, palette.muted)] if captioned else []
    for index, line in enumerate(lines, 1):
        shapes.append(words(Area(x, top + pitch * index, wide, pitch), line, size, palette.text, least=0.75))
    return Part(shapes)
