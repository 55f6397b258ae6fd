"""The tabs of the window and of Settings. A page's module is imported when its tab is first opened."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Literal, NamedTuple

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import N_, _
from tablemgr.pit.access import Permission
from tablemgr.pit.gateway import Pit
from tablemgr_ui.kit import Pages, make_read_only
from tablemgr_ui.shell.session import Session


class Tab(NamedTuple):
    name: str
    title: str
    page: str
    """`module:callable` in this package. It is given the `Session`, and returns the widget."""
    needs: Permission | None = None
    """Without this permission the tab is greyed. The pit checks it again on each write."""
    for_auditor: Literal["by permission", "greyed", "read-only"] = "by permission"
    shown: Callable[[Pit], bool] | None = None
    """Hides a tab that the house, or the person, has no use for."""


SCREENS = (
    Tab("table", N_("Table"), "table.page:TablePage", for_auditor="greyed"),
    Tab("shift", N_("Shift"), "shift.page:ShiftPage", Permission.REVIEW),
    Tab("review", N_("Review"), "review.page:ReviewPage", Permission.REVIEW),
    Tab("pit", N_("Pit"), "pit.page:PitPage", Permission.REPORTS),
    Tab("players", N_("Players"), "players.page:PlayersPage", Permission.REVIEW),
    Tab("reports", N_("Reports"), "shell.screens:reports_page", Permission.REPORTS),
    Tab("training", N_("Training"), "training.page:TrainingPage"),
    Tab("settings", N_("Settings"), "settings.page:SettingsPage"),
)
SETTINGS_PAGES = (
    Tab("rules", N_("Rules and limits"), "settings.rules:RulesPage"),
    Tab("house", N_("House"), "settings.house:HousePage", Permission.MANAGE, "read-only"),
    Tab("tables", N_("Tables"), "settings.tables:TablesPage", Permission.MANAGE, "read-only"),
    Tab("staff", N_("Staff"), "staff.page:StaffPage", Permission.MANAGE, "read-only"),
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
        pit = self._session.pit
        for tab in self._tabs:
            allowed, button = tab.needs is None or pit.access.may(tab.needs), self.buttons[tab.name]
            if pit.access.reads_only and tab.for_auditor != "by permission":
                allowed = tab.for_auditor == "read-only"
            if tab.shown:
                allowed = allowed and tab.shown(pit)
                if not allowed or button.parentWidget():  # with no parent yet, it would show as a window
                    button.setHidden(not allowed)
            button.setEnabled(allowed)

    def open_if_allowed(self, name: str) -> None:
        """Opens that tab or, if it is greyed, the first that is not."""
        self._permit()  # it may be asked before the tabs have heard who has signed in
        allowed = [each for each, button in self.buttons.items() if button.isEnabled()]
        self.open(name if name in allowed else allowed[0])


def _build(tab: Tab, session: Session) -> QWidget:
    module, name = tab.page.split(":")
    page: QWidget = getattr(import_module(f"tablemgr_ui.{module}"), name)(session)
    if tab.for_auditor == "read-only" and session.pit.access.reads_only:
        make_read_only(page)
    return page
