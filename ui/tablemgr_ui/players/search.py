"""The field that finds players."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTableView

from tablemgr.i18n import _
from tablemgr_ui.kit import TextField
from tablemgr_ui.kit.basics import ENTER_KEYS


class PlayerSearch(TextField):
    """Its list follows the arrows, and Enter if that `opens` a player, while the field keeps the focus."""

    def __init__(self, found: QTableView, *, opens: bool = True) -> None:
        super().__init__(placeholder=_("Find a name or a card number"))
        self.setAccessibleName(self.placeholderText())
        self._found, self._for_list = found, (Qt.Key.Key_Down, Qt.Key.Key_Up, *(ENTER_KEYS if opens else ()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in self._for_list:
            self._found.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)
