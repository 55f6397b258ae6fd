"""The camera's live picture, with the spot's frame on it."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QSizePolicy, QWidget

from tablemgr.i18n import _
from tablemgr.readers.camera.options import CardSpot
from tablemgr_ui.system.theme import TOUCH, theme

_STEP = 0.02
_ARROWS = {
    Qt.Key.Key_Left.value: (-_STEP, 0),
    Qt.Key.Key_Right.value: (_STEP, 0),
    Qt.Key.Key_Up.value: (0, -_STEP),
    Qt.Key.Key_Down.value: (0, _STEP),
}
_FRAME, _SHADE = QColor("#ffd35c"), QColor(0, 0, 0, 130)  # on a photograph, whatever the theme


class LiveView(QWidget):
    def __init__(self, spot: CardSpot) -> None:
        super().__init__()
        self.spot, self.image, self._message = spot.moved(), QImage(), ""
        self.setAccessibleName(_("The camera's picture"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(240, 180)

    def sizeHint(self) -> QSize:
        return QSize(320, 240)

    def show_picture(self, jpeg: bytes) -> None:
        self.image = QImage.fromData(jpeg)
        self.update()

    def show_message(self, message: str) -> None:
        """Takes the picture away, so that an old one is not taken for live."""
        self.image, self._message = QImage(), message
        self.update()

    def picture_area(self) -> QRectF:
        area = QRectF(
            QPointF(), QSizeF(self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        )
        area.moveCenter(QRectF(self.rect()).center())
        return area

    def spot_area(self) -> QRectF:
        area, spot = self.picture_area(), self.spot
        corner = area.topLeft() + QPointF(spot.left * area.width(), spot.top * area.height())
        return QRectF(corner, QSizeF(spot.width * area.width(), spot.height * area.height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.palette.well))
            if self.image.isNull():
                painter.setPen(QColor(theme.palette.text))
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(20, 20, -20, -20), centred, self._message)
                return
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.picture_area(), self.image)
            painter.setClipRegion(QRegion(self.picture_area().toRect()) - QRegion(self.spot_area().toRect()))
            painter.fillRect(self.rect(), _SHADE)
            painter.setClipping(False)
            painter.setPen(QPen(_FRAME, 2))
            painter.drawRect(self.spot_area())


class SpotEditor(LiveView):
    """A drag or the arrow keys move the frame. A drag at its edge, or Shift and an arrow, resizes it."""

    edited = Signal()

    def __init__(self, spot: CardSpot) -> None:
        super().__init__(spot)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._drag: tuple[QPointF, CardSpot, list[bool]] | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, area, reach = event.position(), self.spot_area(), TOUCH / 2
        if not self.image.isNull() and area.adjusted(-reach, -reach, reach, reach).contains(at):
            inside = min(reach, area.width() / 4, area.height() / 4)
            gaps = at.x() - area.left(), at.y() - area.top(), area.right() - at.x(), area.bottom() - at.y()
            self._drag = at, self.spot, [gap < inside for gap in gaps]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag and not self.image.isNull():
            start, spot, edges = self._drag
            moved, area = event.position() - start, self.picture_area()
            shift = moved.x() / area.width(), moved.y() / area.height()
            by_edge = (by * is_held for by, is_held in zip(shift * 2, edges, strict=True))
            self.spot = spot.stretched(*by_edge) if any(edges) else spot.moved(*shift)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None
        self.edited.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := _ARROWS.get(event.key())) is None:
            event.ignore()
            return
        resizes = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        self.spot = self.spot.stretched(0, 0, *step) if resizes else self.spot.moved(*step)
        self.update()
        self.edited.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.setPen(QPen(QColor(theme.palette.focus), 4))
                painter.drawRect(self.rect())
            if not self.image.isNull():
                area, half = self.spot_area(), QPointF(6, 6)
                for corner in (area.topLeft(), area.topRight(), area.bottomLeft(), area.bottomRight()):
                    painter.fillRect(QRectF(corner - half, corner + half), _FRAME)
