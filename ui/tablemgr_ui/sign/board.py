"""Paints a sign. It has its own sizes and colours, whatever the station's text size and palette."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QRadialGradient
from PySide6.QtWidgets import QWidget

from tablemgr import games, i18n
from tablemgr.games.sign import Sign
from tablemgr.store.books_only import game_title
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.cloth import GREEN
from tablemgr_ui.shell.session import Session
from tablemgr_ui.sign.layout import SignLayout, lay_out
from tablemgr_ui.system import fonts


def sign_of(session: Session) -> Sign:
    """The table's sign, in the house's language and not that of whoever is signed in."""
    with i18n.using(*session.pit.house.display):
        if session.books_only:
            return Sign(game_title(session.books_only), ())
        return games.game(session.terms.game).sign(session.terms)


class SignBoard(QWidget):
    def __init__(self, sign: Sign) -> None:
        super().__init__()
        self.sign = sign
        self._laid_out: tuple[object, SignLayout] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_sign(self, sign: Sign) -> None:
        if sign != self.sign:
            self.sign = sign
            self.update()

    def laid_out(self) -> SignLayout:
        wanted = self.sign, self.size()
        if self._laid_out is None or self._laid_out[0] != wanted:
            self._laid_out = wanted, lay_out(self.sign, QRectF(self.rect()))
        return self._laid_out[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, layout = QRectF(self.rect()), self.laid_out()
        unit = min(whole.width(), whole.height()) / 100
        light = QRadialGradient(whole.center().x(), 20 * unit, max(whole.width(), whole.height()) * 0.8)
        light.setColorAt(0, QColor(GREEN.middle))
        light.setColorAt(1, QColor(GREEN.rim))
        with QPainter(self) as painter:
            painter.fillRect(whole, light)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.MOTTO), unit / 4))
            edge = 1.5 * unit
            painter.drawRoundedRect(whole.adjusted(edge, edge, -edge, -edge), 3 * unit, 3 * unit)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.BOX))
            for panel in layout.panels:
                painter.drawRoundedRect(panel, 2 * unit, 2 * unit)
            for words in layout.words:
                painter.setFont(fonts.font(words.size, words.bold))
                painter.setPen(QColor(words.ink))
                painter.drawText(words.rect, words.flags | Qt.TextFlag.TextDontClip.value, words.text)
