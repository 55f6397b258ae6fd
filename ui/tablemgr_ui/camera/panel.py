"""The camera's part of Settings › Card reader: set-up, the trial, going live, and keeping pictures."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.pit.access import Permission
from tablemgr.reports.requests import CameraTrialReport
from tablemgr.store.house import MOST_PICTURE_DAYS
from tablemgr_ui.camera.going_live import GoLiveDialog
from tablemgr_ui.camera.pack_check import PackCheckDialog
from tablemgr_ui.camera.reader import CameraReader
from tablemgr_ui.camera.set_up import SetUpDialog
from tablemgr_ui.kit import Button, Dialog, Label, NoticeBar, NumberField, column, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.theme import theme


class CameraPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.notice = session, NoticeBar()
        self.mode = Label(kind="strong", wrap=True)
        self.set_up_button = Button(_("Set up the camera…"), partial(self._open, SetUpDialog))
        self.check_button = Button(_("Check a pack…"), partial(self._open, PackCheckDialog))
        self.report_button = Button(_("Trial report"), self._report)
        self.mode_button = Button("", self._change_mode)
        days = _("Days to keep pictures of cards")
        self.days = NumberField(least=1, most=MOST_PICTURE_DAYS)
        self.days.setAccessibleName(days)
        self.days.setMaximumWidth(theme.px(130))
        self.days_button = Button(_("Save"), self._save_days)
        self.setLayout(
            column(
                row(self.set_up_button, self.check_button),
                self.mode,
                row(self.report_button, self.mode_button),
                row(Label(days, "muted", wrap=True), self.days, self.days_button),
                self.notice,
                gap=12,
            )
        )

    @property
    def _is_live(self) -> bool:
        return self._session.pit.camera.is_live(self._session.table.id)

    def refresh(self) -> None:
        pit, is_live = self._session.pit, self._is_live
        self.mode.setText(
            _("Live: the camera's cards go on the record. The dealer keys any that it declines.")
            if is_live
            else _(
                "On trial: key every card as usual. The camera only compares, until a manager makes it live."
            )
        )
        self.mode_button.setText(_("Put it back on trial") if is_live else _("Make it live…"))
        self.days.setText(str(pit.house.picture_days))
        self.report_button.setEnabled(pit.access.may(Permission.REPORTS))
        for control in (self.mode_button, self.days, self.days_button):
            control.setEnabled(pit.access.may(Permission.MANAGE))

    def _require_no_round(self) -> None:
        if not self._session.reader.may_lend:
            raise Refusal(_("A round is in play. Finish it first."))

    def _open(self, dialog: Callable[[QWidget, CameraReader], Dialog]) -> None:
        link = self._session.reader
        with self.notice.catching():
            self._session.pit.access.require(Permission.SUPERVISE)
            self._require_no_round()
            if link.reader is None:
                link.reopen()  # its file may have been mended
            if not isinstance(link.reader, CameraReader):
                raise Refusal(link.state.cause)
            dialog(self, link.reader).open()

    def _report(self) -> None:
        from tablemgr_ui.reports.preview import show_report

        self.preview = show_report(self, self._session.pit.path, CameraTrialReport())

    def _change_mode(self) -> None:
        session = self._session
        with self.notice.catching():
            if self._is_live:
                session.write(self, partial(session.pit.camera.put_on_trial, session.table.id))
            else:
                self._require_no_round()
                GoLiveDialog(self, session).open()

    def _save_days(self) -> None:
        pit = self._session.pit
        with self.notice.catching():
            house = replace(pit.house, picture_days=self.days.value())
            save = partial(self._session.write, self, partial(pit.set_house, house), self._days_saved)
            if house.picture_days >= pit.house.picture_days:
                save()
                return
            text = _("Older pictures are deleted at every station of the house, and cannot be brought back.")
            title = _("Keep pictures for fewer days?")
            Dialog(self, title, Label(text, wrap=True), accept=_("Save"), on_accept=save).open()

    def _days_saved(self, _result: None) -> None:
        self._session.picture_expiry.delete_expired()
        self.notice.say(_("Saved"), "pay")
