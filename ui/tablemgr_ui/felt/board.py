"""The felt with the pay list beside it."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tablemgr.games.view import FeltView, PayList
from tablemgr_ui.felt.cloth import GREEN, Cloth, Felt
from tablemgr_ui.felt.pays import PayPanel

_LEAST_SHARE, _SHARE_A_PLACE, _MOST_SHARE = 0.22, 0.0045, 0.41
"""How much of the width the pay list takes."""


class Board(QWidget):
    """The felt and the pay list. Their widths go by the table's size, never by the round."""

    def __init__(self, cloth: Cloth = GREEN) -> None:
        super().__init__()
        self.felt, self.pay_panel = Felt(cloth, self), PayPanel(self)
        self.setMinimumSize(560, 220)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_views(self, felt: FeltView, pays: PayList, last_entry: str = "") -> None:
        if felt.places != self.felt.view.places:
            # Set first, so that the old views are not laid out at the new size for nothing.
            self.felt.view, self.pay_panel.pays = felt, pays
            self._share()
            self.felt.recompose()
        self.felt.show_view(felt)
        self.pay_panel.show_pays(pays, last_entry)

    @property
    def unit(self) -> float:
        return round(max(min(self.width() / 1344, self.height() / 534), 0.75), 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.pay_panel.unit = self.unit
        self._share()

    def _share(self) -> None:
        share = min(_LEAST_SHARE + _SHARE_A_PLACE * self.felt.view.places, _MOST_SHARE)
        wide = round(min(self.width(), self.height() * 3) * share)
        self.felt.setGeometry(0, 0, self.width() - wide - round(10 * self.pay_panel.unit), self.height())
        self.pay_panel.setGeometry(self.width() - wide, 0, wide, self.height())
