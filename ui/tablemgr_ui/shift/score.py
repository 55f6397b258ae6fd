"""The score at a table where a player is the bank, with who pays whom."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame, QWidget

from tablemgr import money
from tablemgr.games.words import tone_of
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.pit.access import Permission
from tablemgr.pit.shift import Shift
from tablemgr.play.who_pays import pays_text
from tablemgr.reports.figures.score import Payment, in_money, payments, score_of
from tablemgr_ui.kit import AmountField, Button, Dialog, Form, Label, ListColumn, TableView, column, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.printing import show_shift_report


class ScoreSheet(Dialog):
    """`write` is `money.show` or `money.figure`, for what the counters are worth."""

    def __init__(
        self, over: QWidget, totals: Mapping[str, Cents], write: Callable[..., str], *, in_play: bool
    ) -> None:
        self._totals, self._write = totals, write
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
            ListColumn(_("Who pays whom"), lambda payment: pays_text(*payment), stretch=True),
            ListColumn(_("Amount"), self._worth, figures=True),
        ]
        self.scores = TableView(_("The score"), scores, _("No round has been settled yet."))
        self.payments = TableView(_("Who pays whom"), debts, _("Nobody owes anything."))
        tables = row(gap=24)
        for title, listed in ((_("Won and lost"), self.scores), (_("To settle up"), self.payments)):
            tables.addLayout(column(Label(title, "strong", tone="active"), listed, gap=6))
        tables.setStretch(0, 2)
        tables.setStretch(1, 3)
        tables.insertWidget(1, QFrame(frameShape=QFrame.Shape.VLine))
        notes = [Label(_("The round in play is not counted yet."), tone="warning")] if in_play else []
        super().__init__(over, _("The score"), *notes, form, tables, width=940, tall=True)
        self.body.setStretchFactor(tables, 1)
        self.scores.records.set_rows(list(self._totals.items()))
        self.value.textChanged.connect(self._show_payments)
        self._show_payments()

    def _show_payments(self) -> None:
        self.payments.records.set_rows(payments(self._totals))
        self.payments.setColumnHidden(1, not self.value.so_far())

    def _worth(self, payment: Payment) -> str:
        value = self.value.so_far()
        return self._write(in_money(payment.counters, value), cents=True) if value else ""


class ScoreDialog(ScoreSheet):
    """A shift's score."""

    def __init__(self, over: QWidget, session: Session, shift: Shift) -> None:
        totals = score_of(session.pit.books, shift.id).totals
        super().__init__(over, totals, money.show, in_play=not shift.table.between_rounds)
        self._session, self._shift_id = session, shift.id
        self.report_button = Button(_("Report"), self._report)
        self.buttons.insertWidget(0, self.report_button)
        self.report_button.setVisible(session.pit.access.may(Permission.REPORTS))

    def _report(self) -> None:
        with self.notice.catching():
            show_shift_report(self, self._session, self._shift_id, self.value.optional())
