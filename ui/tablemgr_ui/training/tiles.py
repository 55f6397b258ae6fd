"""The school's front page as tiles, each with its key."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent

from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.training.blackjack.cues import key_names
from tablemgr_ui.felt import TRAINING, colours
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape
from tablemgr_ui.felt.shapes import Plate, label, words, wrapped
from tablemgr_ui.system.theme import theme
from tablemgr_ui.training.text_shapes import bar, cap_width, key_cap


class Tile(NamedTuple):
    key: str
    title: str
    text: str
    status: str = ""
    tone: Tone = "plain"
    score: str = ""
    share: float | None = None
    enabled: bool = True


class Tiles(Canvas):
    """The suggestion across the top, and rows of five under it."""

    def __init__(self) -> None:
        super().__init__(_("Dealer school"))
        self.first, self.tiles = Tile("", "", ""), tuple[Tile, ...]()
        self.setMinimumSize(600, 330)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.recompose()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.recompose()

    def show_tiles(self, first: Tile, tiles: Sequence[Tile]) -> None:
        self.first, self.tiles = first, tuple(tiles)
        named = (f"{key_names((tile.key,))[0]} {tile.title}" for tile in (first, *tiles) if tile.enabled)
        self.setAccessibleDescription(", ".join(named))
        self.recompose()

    def u(self, length: float) -> int:
        return round(length * max(min(self.width() / 1342, self.height() / 636), 0.7))

    def compose(self) -> Sequence[Part]:
        gap, top = self.u(12), Area(0, 0, self.width(), self.u(116))
        wide, high = (self.width() + gap) / 5, (self.height() - top.h) / 3
        parts = [Part(self._banner(self.first, top), [(top, self.first.key)])]
        for index, tile in enumerate(self.tiles):
            row, across = divmod(index, 5)
            area = Area(
                round(across * wide), round(top.h + gap + row * high), int(wide) - gap, int(high) - gap
            )
            parts.append(Part(self._tile(tile, area), [(area, tile.key)] if tile.enabled else []))
        return parts

    def _banner(self, tile: Tile, area: Area) -> Iterator[Shape]:
        u, name = self.u, key_names((tile.key,))[0]
        yield Plate(area, u(12), TRAINING.middle, theme.palette.focus if self.hasFocus() else "", u(3))
        yield from key_cap(name, u(24), u(34), u(48))
        left = u(46) + cap_width(name, u(48))
        line = Area(left, u(24), area.w - left - u(370), u(36))
        yield words(line, tile.title, u(25), colours.WHITE, bold=True)
        yield words(line._replace(y=u(62), h=u(26)), tile.text, u(16), colours.WHITE, least=0.7)
        side = Area(area.right - u(344), u(30), u(320), u(24))
        yield words(side, tile.status, u(16), colours.WHITE, bold=True, least=0.7)
        yield from bar(side._replace(y=u(60), h=u(8)), tile.share or 0, colours.GOLD)
        yield words(side._replace(y=u(74)), tile.score, u(13), colours.WHITE, least=0.7)

    def _tile(self, tile: Tile, area: Area) -> Iterator[Shape]:
        palette, u = theme.palette, self.u
        inner = area.inset(u(14), u(14))
        yield Plate(area, u(12), palette.panel)
        yield from key_cap(key_names((tile.key,))[0], inner.x, inner.y, u(34), lit=tile.enabled)
        title = Area(inner.x + u(44), inner.y, inner.w - u(44), u(34))
        yield from label(title, tile.title, u(16), u(14), palette.text if tile.enabled else palette.disabled)
        for index, line in enumerate(wrapped(tile.text, inner.w, u(14), 2 if tile.status else 4)):
            yield words(inner._replace(y=inner.y + u(43 + 19 * index), h=u(19)), line, u(14), palette.muted)
        ink, foot = palette.ink(tile.tone), inner._replace(y=inner.bottom - u(34), h=u(22))
        if tile.share is None:
            foot = foot._replace(y=inner.bottom - u(20))
        else:
            yield from bar(inner._replace(y=inner.bottom - u(7), h=u(7)), tile.share, ink)
        yield words(foot, tile.status, u(14), palette.muted if tile.tone == "plain" else ink, bold=True)
        yield words(foot, tile.score, u(14), palette.text, bold=True, align="right")
