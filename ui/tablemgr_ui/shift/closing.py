"""The blind counts: a spot count, and the closer with its recounts and the close."""

from PySide6.QtWidgets import QLayout, QWidget

from tablemgr import money
from tablemgr.games.view import Tone
from tablemgr.i18n import _, labelled
from tablemgr.money import Cents
from tablemgr.pit.shift import Shift
from tablemgr.store import checks
from tablemgr.store.events import Counted
from tablemgr.store.rows import Count, ShiftRow
from tablemgr.store.text.changes import between_text
from tablemgr.store.text.timeline import joined, verdict
from tablemgr.store.text.waiting import still_waiting
from tablemgr_ui.books_only.closing import closing_remarks
from tablemgr_ui.kit import Button, Dialog, Form, Label, Stat, TextField, Tick, column, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.chips import ChipDialog
from tablemgr_ui.shift.opening import dealer_choice
from tablemgr_ui.shift.printing import show_closing_report
from tablemgr_ui.shift.two_enters import TwoEntersDialog


def variance_tone(variance: Cents | None) -> Tone:
    return "plain" if variance is None else "pay" if not variance else "warning" if variance > 0 else "take"


def _earlier_counts(session: Session, shift: Shift) -> list[str]:
    """What a signer must know of the counts before the closer, and of any play between them."""
    books = session.pit.books
    counts = [count for count in books.counts(shift.id) if count.kind != "opener"][:-1]
    earlier = joined(*(verdict(each.variance) for each in counts if each.expected is not None))
    lines = (
        [_("Earlier counts, which stay in the record: {counts}").format(counts=earlier)] if earlier else []
    )
    recounts = (row.event for row in books.exceptions(shift.id) if isinstance(row.event, Counted))
    return lines + [between_text(each.between, books) for each in recounts if each.between]


def _result(session: Session, shift: Shift, count: Count) -> QLayout:
    lines = column(gap=12)
    figures = row(Stat(_("Counted"), money.show(count.total)))
    lines.addLayout(figures)
    if shift.books_only:
        lines.addLayout(column(*closing_remarks(session.pit.books, shift.id)))
        return lines
    if count.expected is None and shift.float.is_blind():
        text = _(
            "The count is saved. A supervisor who did not deal sees over or short on signing. "
            "With any other signer, a difference waits under Approvals."
        )
        if count.kind == "spot":
            text = _("The count is saved. Its over or short is in the shift's report once the shift closes.")
        lines.addWidget(Label(text, "muted", wrap=True))
        return lines
    if count.expected is None:
        text = _("No opener was counted, so there is no over or short.")
        lines.addWidget(Label(text, tone="warning", wrap=True))
        return lines
    figures.addWidget(Stat(_("Expected"), money.show(count.expected)))
    recounted = any(row.kind == "recount" for row in session.pit.books.exceptions(shift.id))
    tone = "warning" if recounted and not count.variance else variance_tone(count.variance)
    figures.addWidget(Stat(_("Over or short"), verdict(count.variance), tone))
    if shift.row.not_keyed:
        text = _("Some rounds were not keyed, so the expected float is unreliable.")
        lines.addWidget(Label(text, tone="warning", wrap=True))
    for text in _earlier_counts(session, shift):
        lines.addWidget(
            Label(text, tone="warning", wrap=True) if recounted else Label(text, "muted", wrap=True)
        )
    return lines


class BlindCountDialog(ChipDialog):
    def __init__(self, over: QWidget, session: Session, shift: Shift, *, closing: bool) -> None:
        shift.table.check_between_rounds()
        self._session, self._shift, self._over, self._closing = session, shift, over, closing
        title = _("Count the closer") if closing else _("Spot count")
        text = _("Count every chip in the float. Over or short is shown once the count is saved.")
        if shift.float.is_blind():
            text = _(
                "Count every chip in the float. Over or short is shown to a supervisor who did not deal."
            )
        if shift.books_only:
            text = _("Count every chip in the float.")
        super().__init__(over, title, text, session.pit.house.chips, _("Save the count"))

    def submit(self) -> None:
        chips, counted = self.chips(), self._shift.float
        count = counted.count_closer if self._closing else counted.spot_count
        what = _("A spot count of {amount}. Its over or short is shown once you sign.")
        total = money.show(checks.total(chips))
        seen = self._session.pit.access.witnesses(self._shift.row)
        what = what.format(amount=total) if seen else labelled(_("Spot count"), total)
        self._session.write(self, lambda: count(chips), self._counted, what=what)

    def _counted(self, count: Count) -> None:
        over, session, shift = self._over, self._session, self._shift
        if self._closing:
            CloseDialog(over, session, shift, count).open()
        else:
            Dialog(over, _("Spot count"), _result(session, shift, count), width=620).open()


def closing_dialog(over: QWidget, session: Session, shift: Shift) -> Dialog:
    """The first step in closing a shift: the closer's count, if it has a float."""
    if shift.has_float:
        return BlindCountDialog(over, session, shift, closing=True)
    shift.table.check_between_rounds()
    return CloseDialog(over, session, shift, None)


class CloseDialog(TwoEntersDialog):
    def __init__(self, over: QWidget, session: Session, shift: Shift, closer: Count | None) -> None:
        self._session, self._shift, self._over = session, shift, over
        form, self._next = Form(), Form()
        title, hint = _("Close shift {number}").format(number=shift.row.number), ""
        if shift.books_only:
            title = joined(shift.row.table_name, title)
        self._blind = closer is not None and closer.expected is None and shift.float.is_blind()
        self._what = title
        if closer:
            seen = (
                []
                if closer.expected is None
                else [verdict(closer.variance), *_earlier_counts(session, shift)]
            )
            self._what = joined(title, f"{_('Closer')} {money.show(closer.total)}", *seen)
        waiting = " ".join(still_waiting(session.pit.books, shift.id))
        if closer and shift.float.needs_explanation(closer):
            hint = _("Needed, because the difference is more than {amount}.").format(
                amount=money.show(session.pit.house.variance_threshold)
            )
        label = _("Explanation") if hint else _("Note, if any")
        self.explanation = form.add(label, TextField(longest=1000), hint=hint)
        self.hand_over = Tick(
            _("Open the next shift on this count, with the same players and shoe")
            if closer
            else _("Open the next shift, with the same players")
        )
        if shift.books_only:
            self.hand_over = Tick(_("Open the next shift on this count"))
        self.dealer = self._next.add(_("The next shift's dealer"), dealer_choice(session, shift.row.dealer))
        super().__init__(
            over,
            title,
            *([_result(session, shift, closer)] if closer else []),
            *([Label(waiting, "muted", wrap=True)] if waiting else []),
            form,
            self.hand_over,
            self._next,
            accept=_("Close the shift"),
            cancel=_("Keep it open"),
            width=660,
        )
        self._next.hide()
        self.hand_over.toggled.connect(self._next.setVisible)
        self.recount_button = Button(_("Count again"), self._recount)
        self.buttons.insertWidget(0, self.recount_button)
        self.recount_button.setVisible(closer is not None)

    def _recount(self) -> None:
        closing_dialog(self._over, self._session, self._shift).open()
        self.finish()  # last, so that the errand is not taken to be over

    def submit(self) -> None:
        self.explanation.setFocus()
        self._session.write(self, self._close, self._closed, what=joined(self._what, self.explanation.text()))

    def _close(self) -> ShiftRow | None:
        """Closes the shift, unless its signer has something to see first."""
        session, shift = self._session, self._shift
        closer = shift.sign_closer() if self._blind else None
        if (
            closer is None
            or closer.expected is None
            or not (closer.variance or _earlier_counts(session, shift))
        ):
            return shift.close(self.explanation.text())
        seen = CloseDialog(self._over, session, shift, closer)
        seen.explanation.setText(self.explanation.text())
        seen.hand_over.setChecked(self.hand_over.isChecked())
        seen.dealer.set_value(self.dealer.value())
        seen.open()  # before this one goes, so that the errand is not taken to be over
        return None

    def _closed(self, closed: ShiftRow | None) -> None:
        if closed is None:
            return
        session, dealer = self._session, self.dealer.value()
        self.finish()
        try:
            if self.hand_over.isChecked():
                session.write(
                    self._over,
                    lambda: session.pit.open_shift(closed.table_id, dealer=dealer, continuing=True),
                    lambda _shift: session.screen_wanted.emit("table"),
                )
        finally:
            show_closing_report(self._over, session, closed.id)
