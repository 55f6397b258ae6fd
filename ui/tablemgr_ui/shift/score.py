"""The score at a table where a player is the bank, with who pays whom."""

from PySide6.QtWidgets import QWidget

from tablemgr import money
from tablemgr.games.words import tone_of
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.pit.access import Permission
from tablemgr.reports.figures.score import Payment, in_money, payments, score_of
from tablemgr_ui.kit import AmountField, Button, Dialog, Form, ListColumn, TableView, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.printing import show_shift_report


class ScoreDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, shift_id: str) -> None:
        self._session, self._shift_id = session, shift_id
        self._totals = score_of(session.pit.books, shift_id).totals
        form = Form(2)
        self.value = form.add(_("Value of a counter, if any"), AmountField())
        scores: list[ListColumn[tuple[str, Cents]]] = [
            ListColumn(_("Player"), lambda line: line[0], stretch=True),
            ListColumn(
                _("Counters"),
                lambda line: money.figure(line[1], signed=True),
                figures=True,
                tone=lambda line: tone_of(line[1]),
            ),
        ]
        debts: list[ListColumn[Payment]] = [
            ListColumn(_("Who"), lambda payment: payment.payer, stretch=True),
            ListColumn(_("Pays whom"), lambda payment: payment.payee, stretch=True),
            ListColumn(_("Counters"), lambda payment: money.figure(payment.counters), figures=True),
            ListColumn(_("Amount"), self._worth, figures=True),
        ]
        self.scores = TableView(_("The score"), scores, _("No round has been settled yet."))
        self.payments = TableView(_("Who pays whom"), debts, _("Nobody owes anything."))
        tables = row(self.scores, self.payments, gap=16)
        tables.setStretch(0, 2)
        tables.setStretch(1, 3)
        super().__init__(over, _("The score"), form, tables, width=940, tall=True)
        self.body.setStretchFactor(tables, 1)
        self.report_button = Button(_("Report"), self._report)
        self.buttons.insertWidget(0, self.report_button)
        self.report_button.setVisible(session.pit.access.may(Permission.REPORTS))
        self.scores.records.set_rows(list(self._totals.items()))
        self.value.textChanged.connect(self._show_payments)
        self._show_payments()

    def _show_payments(self) -> None:
        self.payments.records.set_rows(payments(self._totals))

    def _worth(self, payment: Payment) -> str:
        value = self.value.so_far()
        return money.show(in_money(payment.counters, value), cents=True) if value else "—"

    def _report(self) -> None:
        with self.notice.catching():
            show_shift_report(self, self._session, self._shift_id, self.value.optional())
