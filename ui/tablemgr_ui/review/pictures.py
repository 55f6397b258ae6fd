"""The camera's pictures of the cards at one step of a replay."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QLabel

from tablemgr.i18n import _
from tablemgr.review.round_pictures import PicturedCard
from tablemgr.store.books import Books
from tablemgr_ui.kit import Label, clear, row
from tablemgr_ui.system.theme import theme

_HEIGHT, _ALL_WIDTH = 150, 230


class StepPictures(QFrame):
    """Its height is fixed, so that the timeline above it does not move from step to step."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAccessibleName(_("What the camera saw"))
        self.setFixedHeight(theme.space(_HEIGHT) + theme.space(20))
        self.images, self.caption = row(gap=4), Label(wrap=True)
        self.setLayout(row(self.images, self.caption, margin=8, stretch={self.caption: 1}))

    def show_cards(self, books: Books, shown: Sequence[PicturedCard]) -> None:
        clear(self.images)
        lines: list[str] = []
        for card in shown:
            found, picture = card.find(books), QPixmap()
            lines.append(card.title)
            if picture.loadFromData(found.jpeg):
                self.images.addWidget(self._image(picture, theme.space(_ALL_WIDTH) // len(shown)))
            elif (absence := found.absence or _("The picture is damaged.")) not in lines:
                lines.append(absence)
        self.caption.setText("\n".join(lines) or _("Step to a card that the camera saw, to see its picture."))
        self.caption.set_tone("plain" if shown else "push")

    def _image(self, picture: QPixmap, width: int) -> QLabel:
        label, smooth = QLabel(), Qt.TransformationMode.SmoothTransformation
        label.setPixmap(
            picture.scaled(width, theme.space(_HEIGHT), Qt.AspectRatioMode.KeepAspectRatio, smooth)
        )
        return label
