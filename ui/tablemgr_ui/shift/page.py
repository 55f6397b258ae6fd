"""The Shift screen and its tabs."""

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import N_
from tablemgr.pit.access import Permission
from tablemgr.store import audit
from tablemgr_ui.kit import column, row
from tablemgr_ui.shell.screens import Tab, TabPages
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.badge import WaitingBadge

SHIFT_PAGES = (
    Tab("current", N_("This shift"), "shift.current:CurrentShift", for_auditor="greyed"),
    Tab("approvals", N_("Approvals"), "shift.approvals:ApprovalsPage", for_auditor="read-only"),
    Tab("past", N_("Past shifts"), "shift.past:PastShifts", Permission.REPORTS),
    Tab(
        "count_room",
        N_("Count room"),
        "shift.count_room:CountRoomPage",
        Permission.SUPERVISE,
        shown=lambda pit: not pit.house.one_person,
    ),
    Tab(
        "audit",
        N_("Audit"),
        "shift.audit:AuditPage",
        Permission.REPORTS,
        shown=lambda pit: audit.in_use(pit.books),
    ),
)


class ShiftPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.pages = TabPages(SHIFT_PAGES, session)
        self.badge = WaitingBadge(self.pages.buttons["approvals"], session)
        self.setLayout(column(row(self.pages.tabs, None), self.pages, margin=12))
        self.setFocusProxy(self.pages)
        self.pages.open_if_allowed("audit" if session.pit.access.reads_only else "current")

    def refresh(self) -> None:
        self.pages.refresh()
