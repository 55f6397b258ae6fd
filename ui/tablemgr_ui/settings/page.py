"""Holds the pages that `screens.SETTINGS_PAGES` lists."""

from PySide6.QtWidgets import QWidget

from tablemgr_ui.kit import column, row
from tablemgr_ui.shell.screens import SETTINGS_PAGES, TabPages
from tablemgr_ui.shell.session import Session


class SettingsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.pages = TabPages(SETTINGS_PAGES, session)
        self.setLayout(column(row(self.pages.tabs, None), self.pages, margin=12))
        self.setFocusProxy(self.pages)
        self.pages.open(SETTINGS_PAGES[0].name)

    def refresh(self) -> None:
        self.pages.refresh()
