"""Verifies the records in another process, so the table can go on dealing."""

from PySide6.QtWidgets import QProgressBar, QWidget

from tablemgr.i18n import _
from tablemgr.review.verification import Verification, verify_file
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import Button, Card, Form, Label, NoticeBar, TextField, column, row, scrolled
from tablemgr_ui.shell.session import Session


class VerifyPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job: Job | None = None
        about = _(
            "This checks that no entry was changed, removed, put in or moved, settles every round again, and"
            " works out every figure afresh. Play can go on meanwhile."
        )
        form = Form()
        hint = _("From the foot of a printed report. Only a seal shows a cut-off end or a rewritten history.")
        self.seal = form.add(_("Seal, if you have one"), TextField(longest=4000), hint=hint)
        self.seal.returnPressed.connect(self.start)
        self.button = Button(_("Verify"), self._start_or_stop, "primary")
        self.progress, self.verdict, self.detail = QProgressBar(), NoticeBar(), Label(wrap=True)
        self.progress.setAccessibleName(_("Progress"))
        self.progress.hide()
        parts = (
            Label(about, wrap=True),
            form,
            row(self.button, None),
            self.progress,
            self.verdict,
            self.detail,
        )
        self.setLayout(column(scrolled(column(Card(_("Verify the records"), *parts), None))))
        self.setFocusProxy(self.seal)

    def _start_or_stop(self) -> None:
        if self._job:
            self._stop()
        else:
            self.start()

    def start(self) -> None:
        self._stop()
        self.progress.setRange(0, 0)
        self.progress.show()
        self.button.setText(_("Stop"))
        source, seal = self._session.server.best_source, self.seal.text().strip()
        self._job = Job(
            self, verify_file, source, seal, done=self._finished, failed=self._failed, progress=self._advance
        )

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
        self.progress.hide()
        self.verdict.clear()
        self.detail.setText("")
        self.button.setText(_("Verify"))

    def _advance(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _failed(self, cause: str) -> None:
        self._stop()
        self.verdict.say(cause)

    def _finished(self, verification: Verification) -> None:
        self._stop()
        self.verdict.say(verification.summary(), "take" if verification.finding else "pay")
        self.detail.setText("\n".join(verification.details()))
