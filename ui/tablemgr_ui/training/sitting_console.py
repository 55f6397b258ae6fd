"""A sitting on the live table's console: the same felt, prompt, touch keys and key map."""

from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from tablemgr.games.prompt import DOT, MENU
from tablemgr.i18n import _
from tablemgr.play.screen import Screen
from tablemgr.training.session.sitting import Sitting
from tablemgr_ui.kit import Dialog
from tablemgr_ui.table.console import Console
from tablemgr_ui.table.help import show_keys
from tablemgr_ui.training.board import SchoolBoard

_TICK = 200  # milliseconds


class SittingConsole(Console):
    def __init__(self, sitting: Sitting) -> None:
        board = SchoolBoard(sitting)
        super().__init__(sitting, board=board)
        self.sitting, self.instructor, self.overlay = sitting, board.instructor, board.overlay
        self.setAccessibleName(_("The training table"))
        self.add_link("F1", _("Keys"), lambda: self.wait_for(show_keys(self, self.showing.key_help)))
        self.add_link("F2", _("Stop"), self._stop)
        self.shown.connect(self._suggest_key)
        self._clock = QTimer(self, interval=_TICK)
        self._clock.timeout.connect(self._tick)
        self.refresh()

    def wait_for(self, dialog: Dialog) -> None:
        """Stops the clock until the dialog closes."""
        self.sitting.pause()
        dialog.closed.connect(self.sitting.resume)

    def _menu_room(self) -> QRect:
        """Never over the instructor, who is saying what to choose."""
        return self.board.felt.geometry().translated(self.board.pos())

    def _stop(self) -> None:
        response = self.sitting.stop()
        self.refresh()
        self.answered.emit(response)

    def _suggest_key(self, screen: Screen) -> None:
        key = self.overlay.view.next_key
        opens_menu = key == DOT and any(button.key == MENU for button in screen.prompt.actions)
        self.key_row.suggest("" if screen.prompt.choices else MENU if opens_menu else key)

    def _tick(self) -> None:
        if self.sitting.standard:
            self.instructor.recompose()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.sitting.resume()
        self.refresh()
        self._clock.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self.sitting.interrupt()
        self._clock.stop()
