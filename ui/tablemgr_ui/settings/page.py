"""Holds the pages that `screens.SETTINGS_PAGES` lists."""

from PySide6.QtWidgets import QWidget

from tablemgr_ui.kit import NoticeBar, column, row
from tablemgr_ui.shell.screens import SETTINGS_PAGES, TabPages
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.stray_keys import StrayKeypadKeys


class SettingsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.pages = TabPages(SETTINGS_PAGES, session)
        notice = NoticeBar()
        self.setLayout(column(row(self.pages.tabs, None), notice, self.pages, margin=12))
        StrayKeypadKeys(self, session, notice)
        self.setFocusProxy(self.pages)
        self.pages.open(SETTINGS_PAGES[0].name)

    def refresh(self) -> None:
        self.pages.refresh()
