"""The places that the first screen opens with no house, manager or PIN, and the frame that they share."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr.i18n import N_, _
from tablemgr_ui.kit import Button, Label, column
from tablemgr_ui.kit.basics import Item
from tablemgr_ui.shell.top_bar import TopBar


class HouselessPlace(NamedTuple):
    name: str
    button: str
    text: str
    page: str
    """`module:callable` in this package, imported when it is first opened.

    It is given the path at which a house's records would be, beside which it keeps its own files, and
    the way back to the first screen. It returns the widget, and must not create the records themselves.
    """

    def build(self, records: Path, leave: Callable[[], object]) -> QWidget:
        module, name = self.page.split(":")
        page: QWidget = getattr(import_module(f"tablemgr_ui.{module}"), name)(records, leave)
        return page


PLACES = (
    HouselessPlace(
        "school",
        N_("Learn to deal"),
        N_("Blackjack from the first card, at your own pace."),
        "training.lone:school_place",
    ),
    HouselessPlace(
        "evening",
        N_("Play Vingt-et-un"),
        N_("An evening with friends, for counters."),
        "evening.page:evening_place",
    ),
)


class HouselessFrame(QWidget):
    """A page under a top bar that has its title, any further `tools`, and the way back, which is F10."""

    def __init__(self, title: str, page: QWidget, leave: Callable[[], object], *tools: Item) -> None:
        super().__init__()
        self.page = page
        self.leave_button = Button(_("First screen   F10"), leave, "quiet")
        bar = TopBar(Label(title, "heading"), *(tools or (None,)), self.leave_button)
        self.setLayout(column(bar, page, gap=0, stretch={page: 1}))
        self.setFocusProxy(page)

    def refresh(self) -> None:
        if refresh := getattr(self.page, "refresh", None):
            refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F10:
            self.leave_button.click()
        else:
            event.ignore()
