"""A manager's decision to let the camera's cards count, taken with the trial's figures in view."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.regions import number_text
from tablemgr.reports.pages.camera_trial import limits_text
from tablemgr.review.camera_trial import TrialTally, tally_at
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import Dialog, Label, Stat, Tick, row
from tablemgr_ui.shell.session import Session


class GoLiveDialog(Dialog):
    def __init__(self, over: QWidget, session: Session) -> None:
        titles = _("Cards compared"), _("Declined by the camera"), _("Disagreements")
        stats = [Stat(title, "…") for title in titles]
        limits = Label(kind="strong", wrap=True)
        about = _(
            "Once it is live, nobody keys the cards that it reads, and one missed card moves every later "
            "one. The dealer must still compare the screen with the table before paying."
        )
        agreed = Tick(_("Record my decision, with these figures"))
        title = _("Make the camera live at {table}?").format(table=session.table.name)
        super().__init__(
            over,
            title,
            row(*stats),
            limits,
            Label(about, wrap=True),
            agreed,
            accept=_("Make it live"),
            width=640,
        )
        self.stats, self.limits, self.agreed = stats, limits, agreed
        self._session, self._table_id = session, session.table.id
        self.tally: TrialTally | None = None
        agreed.toggled.connect(self._enable)
        self._enable()
        Job(self, tally_at, session.pit.path, self._table_id, done=self._show, failed=self.notice.say)

    def _enable(self) -> None:
        self.accept_button.setEnabled(self.tally is not None and self.agreed.isChecked())

    def _show(self, tally: TrialTally) -> None:
        self.tally = tally
        for stat, count in zip(
            self.stats, (tally.compared, tally.findings["declined"], tally.faults), strict=True
        ):
            stat.set(number_text(count))
        untried = _("The camera has had no trial at this table, so nothing is known of its errors.")
        self.limits.setText(limits_text(tally) if tally.compared else untried)
        self.limits.set_tone("warning")
        self._enable()

    def submit(self) -> None:
        assert self.tally is not None
        make_live = self._session.pit.camera.make_live
        self._session.write(self, partial(make_live, self._table_id, self.tally.compared, self.tally.faults))
