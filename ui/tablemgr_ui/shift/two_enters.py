"""A dialog for what cannot be taken back."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from tablemgr_ui.kit import Dialog
from tablemgr_ui.kit.basics import ENTER_KEYS


class TwoEntersDialog(Dialog):
    """Enter only moves to the main button, so that one Enter too many accepts nothing."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.accept_button.setFocus(Qt.FocusReason.TabFocusReason)
