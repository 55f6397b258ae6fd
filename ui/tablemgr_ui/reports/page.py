"""The Reports page: choose on the left, read on the right."""

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.overview import attention
from tablemgr.pit.access import Permission
from tablemgr.pit.gateway import Pit
from tablemgr.reports import lookup
from tablemgr.reports.kinds import KINDS
from tablemgr.reports.requests import PlayerStatement, ReportRequest, ShiftReport
from tablemgr.store.trial_log import TrialLog
from tablemgr_ui.kit import Card, Choice, row
from tablemgr_ui.reports.choosers import CHOOSERS, Chooser
from tablemgr_ui.reports.preview import ReportPreview
from tablemgr_ui.shell.server_link import ServerLink
from tablemgr_ui.system.theme import theme

# Running down a list makes one report, not one for each row passed.
_PAUSE_MS = 150


class ReportsPage(QWidget):
    def __init__(self, pit: Pit, server: ServerLink | None = None) -> None:
        super().__init__()
        self._server = server
        self._pit = pit
        self._request = ReportRequest()
        self._built: dict[str, Chooser] = {}
        self._stack = QStackedWidget()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._make)
        self.kind = Choice(self._kinds())
        self.kind.setAccessibleName(_("Report"))
        self.kind.setMaxVisibleItems(len(CHOOSERS))
        self.kind.currentIndexChanged.connect(self.refresh)
        self.preview = ReportPreview()
        side = Card(_("Reports"), self.kind, self._stack)
        side.setFixedWidth(theme.px(390))
        self.setLayout(row(side, self.preview, gap=16, margin=12))
        self.setFocusProxy(self.kind)

    def _kinds(self) -> dict[str, str]:
        had_camera = bool(TrialLog(self._pit.path).shifts())
        unused = set() if self._pit.station.joined else lookup.unused_registers(self._pit.books)
        unused |= set() if attention.is_used(self._pit.books) else {"identity"}
        offered = (name for name in CHOOSERS if name not in unused)
        return {name: _(KINDS[name].title) for name in offered if name != "camera" or had_camera}

    @property
    def chooser(self) -> Chooser:
        name = self.kind.value()
        if name not in self._built:
            self._built[name] = CHOOSERS[name](self._pit.books, self._server)
            self._built[name].changed.connect(self._changed)
            self._stack.addWidget(self._built[name])
        return self._built[name]

    def refresh(self) -> None:
        if len(kinds := self._kinds()) != self.kind.count():
            self.kind.set_options(kinds, self.kind.value())
        allowed = self._pit.access.may(Permission.REPORTS)
        self._stack.setVisible(allowed)
        if allowed:
            self._stack.setCurrentWidget(self.chooser)
            self.chooser.refresh()
        self._changed()

    def _changed(self) -> None:
        self._pause.stop()
        try:
            self._pit.access.require(Permission.REPORTS)
            self._request = self.chooser.request()
            if shift := self.chooser.shift_with_win():
                self._pit.access.require_to_read(shift)
            if isinstance(self._request, ShiftReport | PlayerStatement):
                self._request = replace(self._request, reader=self._pit.access.reader)
        except TablemgrError as error:
            self.preview.show_message(_("No report to show"), str(error))
        else:
            self.preview.show_message(_("Making the report…"))
            self._pause.start()

    def _make(self) -> None:
        pit, server, shift_id = self._pit, self._server, self.chooser.shift_id()
        at_hand = pit.station.holds(shift_id) if shift_id else not KINDS[self.kind.value()].needs_server
        if server is None or at_hand:
            self.preview.show_request(pit.path, self._request)
        else:
            # Without the server, a report on the house is made from what is here, and says so.
            self.preview.show_request(server.source if shift_id else server.best_source, self._request)
