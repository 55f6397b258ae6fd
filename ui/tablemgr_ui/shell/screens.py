"""The tabs of the window and of Settings. A page's module is imported when its tab is first opened."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import N_, _
from tablemgr.pit.access import Permission
from tablemgr_ui.kit import Pages
from tablemgr_ui.shell.session import Session


class Tab(NamedTuple):
    name: str
    title: str
    page: str
    """`module:callable` in this package. It is given the `Session`, and returns the widget."""
    needs: Permission | None = None
    """Without this permission the tab is greyed. The pit checks it again on each write."""


SCREENS = (
    Tab("table", N_("Table"), "table.page:TablePage"),
    Tab("shift", N_("Shift"), "shift.page:ShiftPage", Permission.DEAL),
    Tab("review", N_("Review"), "review.page:ReviewPage", Permission.DEAL),
    Tab("pit", N_("Pit"), "pit.page:PitPage", Permission.SUPERVISE),
    Tab("reports", N_("Reports"), "shell.screens:reports_page", Permission.REPORTS),
    Tab("training", N_("Training"), "training.page:TrainingPage"),
    Tab("settings", N_("Settings"), "settings.page:SettingsPage"),
)
SETTINGS_PAGES = (
    Tab("rules", N_("Rules and limits"), "settings.rules:RulesPage"),
    Tab("house", N_("House"), "settings.house:HousePage", Permission.MANAGE),
    Tab("tables", N_("Tables"), "settings.tables:TablesPage", Permission.MANAGE),
    Tab("staff", N_("Staff"), "staff.page:StaffPage", Permission.MANAGE),
    Tab("pin", N_("My PIN and language"), "staff.pins:OwnPinPage"),
    Tab("station", N_("This station"), "settings.station:StationPage"),
    Tab("reader", N_("Card reader"), "readers.page:ReaderPage", Permission.SUPERVISE),
    Tab("server", N_("Server"), "settings.server:ServerPage", Permission.SUPERVISE),
    Tab("backups", N_("Backups"), "backups.page:BackupsPage", Permission.MANAGE),
)


def reports_page(session: Session) -> QWidget:
    from tablemgr_ui.reports.page import ReportsPage

    return ReportsPage(session.pit, session.server)


class TabPages(Pages):
    def __init__(self, tabs: Sequence[Tab], session: Session) -> None:
        super().__init__()
        self._tabs, self._session = tabs, session
        for tab in tabs:
            self.add(tab.name, _(tab.title), partial(_build, tab, session))
        self._permit()
        session.changed.connect(self._permit)

    def _permit(self) -> None:
        for tab in self._tabs:
            self.buttons[tab.name].setEnabled(tab.needs is None or self._session.pit.access.may(tab.needs))


def _build(tab: Tab, session: Session) -> QWidget:
    module, name = tab.page.split(":")
    page: QWidget = getattr(import_module(f"tablemgr_ui.{module}"), name)(session)
    return page
