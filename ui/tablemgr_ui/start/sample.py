"""The sample table, which suggests the next key and keeps nothing."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tablemgr.i18n import _
from tablemgr.play.sample import SampleTable
from tablemgr_ui.kit import Button, Label, column
from tablemgr_ui.shell.top_bar import TopBar
from tablemgr_ui.table.console import Console


class SamplePage(QWidget):
    def __init__(self, leave: Callable[[], object], reader_port: str = "") -> None:
        super().__init__()
        self.sample = SampleTable()
        self.console = Console(self.sample.keypad)
        self.suggestion = Label(kind="strong", tone="active", wrap=True)
        self.suggestion.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.suggestion.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.leave_button = Button(_("Leave the sample   F10"), leave)
        bar = TopBar(
            Label(_("Sample table"), "heading"),
            Label(_("Nothing is kept"), "badge"),
            self.suggestion,
            self.leave_button,
        )
        self.setLayout(column(bar, self.console, gap=0))
        self.setFocusProxy(self.console)
        self.console.shown.connect(self._suggest)
        self._suggest()
        if reader_port:
            from tablemgr_ui.readers.sample import SampleReader

            SampleReader(self.console, self.sample.keypad, reader_port)

    def _suggest(self) -> None:
        key, text = self.sample.suggestion() or ("", _("Key whatever you like. F1 shows the keys."))
        self.suggestion.setText(text)
        self.console.key_row.suggest(key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F10:
            self.leave_button.click()
        else:
            event.ignore()
