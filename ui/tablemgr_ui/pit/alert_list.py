"""Every recent alert, with who acknowledged it."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.overview.alerts import Alert
from tablemgr.reports.values import time_text
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import Button, Dialog, ListColumn, TableView
from tablemgr_ui.pit.wording import alert_tone, answer_label


class AlertList(Dialog):
    def __init__(
        self,
        over: QWidget,
        zone: str,
        answer: Callable[[Alert], object] | None,
        investigate: Callable[[Alert], object],
    ) -> None:
        def seen(alert: Alert) -> str:
            return joined(alert.seen_by, time_text(alert.seen_at, zone)) if alert.seen_at else _("Waiting")

        def tone(alert: Alert) -> Tone:
            return "plain" if alert.seen_at else alert_tone(alert)

        self.list = TableView[Alert](
            _("Alerts"),
            [
                ListColumn(_("When"), lambda alert: time_text(alert.at, zone, dated=True)),
                ListColumn(_("Table"), lambda alert: alert.table),
                ListColumn(_("Alert"), lambda alert: alert.title, tone=tone),
                ListColumn(_("Details"), lambda alert: alert.detail, stretch=True),
                ListColumn(_("Acknowledged"), seen, tone=tone),
            ],
            empty=_("Calls, due fills, large payouts, overs and shorts, and runs of undo appear here."),
        )
        accept = _("Acknowledge") if answer else ""
        super().__init__(
            over, _("Alerts"), self.list, accept=accept, cancel=_("Close"), width=1080, tall=True
        )
        self._answer, self._investigate = answer, investigate
        self.look_button = Button(_("Look into it"), self._look)
        self.buttons.insertWidget(0, self.look_button)
        self.list.opened.connect(self.accept)
        self.list.chosen.connect(self._enable)

    def show_alerts(self, alerts: Sequence[Alert]) -> None:
        if list(alerts) != self.list.records.rows:
            before, ids = self.list.current(), [alert.id for alert in alerts if not alert.seen_at]
            self.list.records.set_rows(alerts)
            self.list.selectRow(ids.index(before.id) if before and before.id in ids else 0)
        self._enable()

    def _enable(self) -> None:
        alert = self.list.current()
        self.look_button.setEnabled(alert is not None)
        self.accept_button.setEnabled(alert is not None and not alert.seen_at)
        self.accept_button.setText(answer_label(alert))

    def submit(self) -> None:
        self.stay()
        if self._answer and (alert := self.list.current()) and not alert.seen_at:
            self._answer(alert)

    def _look(self) -> None:
        if alert := self.list.current():
            self.finish()
            self._investigate(alert)
