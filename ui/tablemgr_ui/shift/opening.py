"""Opens a shift and counts its opener, from the Table screen or the Shift screen."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from tablemgr import games, money
from tablemgr.i18n import _
from tablemgr.pit.access import Permission, holds
from tablemgr.pit.shift import Shift
from tablemgr.store import books_only, checks, counting
from tablemgr.store.events import Chips
from tablemgr.store.rows import Count
from tablemgr.store.text.timeline import verdict
from tablemgr_ui.kit import Button, Choice, Dialog, Form, Label, Stat, Tick, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.chips import ChipDialog, add_chip_row


def open_shift(session: Session, over: QWidget) -> None:
    session.pit.access.require(Permission.DEAL)
    if session.books_only or games.game(session.terms.game).house_banked:
        OpenDialog(over, session).open()
    else:
        session.write(
            over,
            lambda: session.pit.open_shift(session.table.id),
            lambda _shift: session.screen_wanted.emit("table"),
        )


def dealer_choice(session: Session, first: str = "") -> Choice[str]:
    people = {one.id: one.name for one in session.pit.books.staff() if holds(one, Permission.DEAL)}
    return Choice(people, first or session.pit.access.require().id)


def uncounted_text(shift: Shift) -> str:
    if shift.books_only:
        return _("The opener has not been counted. Press 9 to key the count made before play.")
    return _("The opener has not been counted. Press 9 to count it between rounds.")


def _may_be_kept_either_way(session: Session) -> bool:
    """Whether it is a blackjack table, in a house that has books-only shifts."""
    table = session.table
    return table.has_rules and table.terms.game in books_only.USUAL and session.pit.books.uses_books_only


class OpenDialog(ChipDialog):
    def __init__(self, over: QWidget, session: Session) -> None:
        self._session, self._over = session, over
        form, game = Form(), books_only.game_name(session.books_only)
        self.dealer = form.add(_("Dealer"), dealer_choice(session))
        self.keeping = Choice({"": _("Card by card"), game or session.terms.game: _("Books only")}, game)
        carried = session.pit.books.last_closer(session.table.id) is not None
        text = (
            _("Count the opener. It is then checked against the last closer.")
            if carried
            else _("Count the opener: the chips in the table's float.")
        )
        title = _("Open a shift at {table}").format(table=session.table.name)
        super().__init__(over, title, text, session.pit.house.chips, _("Open the shift"), form)
        if _may_be_kept_either_way(session):
            under_chips = Form(2)  # in large text there is no room left under the number pad
            under_chips.add(_("This shift is recorded"), self.keeping)
            self.rows_side.addWidget(under_chips)
        self.later_button = Button(_("Deal now, count later"), lambda: self._open_with(self._open_shift))
        self.carry_button = Button(_("Use the last closer"), lambda: self._open_with(self._open_on_closer))
        self.buttons.insertWidget(0, self.later_button)
        self.buttons.insertWidget(1, self.carry_button)
        self.carry_button.setVisible(carried)
        self.keeping.currentIndexChanged.connect(self._offer_later)
        self._offer_later()

    def _offer_later(self) -> None:
        """Play that nobody keys cannot be allowed for in a late count."""
        self.later_button.setHidden(bool(self.keeping.value()))

    def submit(self) -> None:
        chips = self.chips()
        self._session.write(self, lambda: self._open_shift(chips), self._begin)

    def _keep_as_chosen(self) -> None:
        self._session.pit.set_books_only(self._session.table.id, self.keeping.value())

    def _open_shift(self, opener: Chips | None = None) -> Shift:
        self._keep_as_chosen()
        return self._session.pit.open_shift(self._session.table.id, opener, self.dealer.value())

    def _open_on_closer(self) -> Shift:
        self._keep_as_chosen()  # it may ask for a PIN, and an error inside `bulk` drops every open shift
        with self._session.pit.bulk():
            shift = self._open_shift()
            shift.float.carry_closer()
        return shift

    def _open_with(self, action: Callable[[], Shift]) -> None:
        with self.notice.catching():
            self._session.write(self, action, self._begin)

    def _begin(self, shift: Shift) -> None:
        self.finish()
        self._session.screen_wanted.emit("table")
        for opener in self._session.pit.books.counts(shift.id):
            check_opener(self._over, self._session, shift, opener)


class OpenerDialog(ChipDialog):
    """Counts an opener that was put off, or is counted again."""

    def __init__(self, over: QWidget, session: Session, shift: Shift) -> None:
        self._session, self._shift, self._over = session, shift, over
        text = (
            _("Key the count that was made before play began.")
            if shift.books_only
            else _("Count the float as it stands. What it has gained or lost in this shift is allowed for.")
        )
        super().__init__(over, _("Count the opener"), text, session.pit.house.chips, _("Save the count"))
        self.earlier = Tick(_("This count was made before play began"))
        self.buttons.insertWidget(0, self.earlier)
        self.earlier.setHidden(shift.books_only)

    def submit(self) -> None:
        chips, shift = self.chips(), self._shift
        self._session.write(
            self,
            lambda: shift.float.count_opener(chips, as_it_stands=not self.earlier.isChecked()),
            lambda opener: check_opener(self._over, self._session, shift, opener),
            what=_("The opener is counted again, as {amount}").format(amount=money.show(checks.total(chips))),
        )


def check_opener(over: QWidget, session: Session, shift: Shift, opener: Count) -> None:
    if opener.variance:
        MismatchDialog(over, session, shift, opener).open()


class MismatchDialog(Dialog):
    """Shows how the opener differs from the last closer. The shift is open, so play need not wait."""

    def __init__(self, over: QWidget, session: Session, shift: Shift, opener: Count) -> None:
        self._session, self._opener = session, opener
        books = session.pit.books
        closer, exception = books.last_closer(shift.table_id), books.exception(opener.id)
        figures = row(
            Stat(_("Last closer"), money.show(opener.expected or 0)),
            Stat(_("Opener"), money.show(books.account(shift.id).opener or 0)),
            Stat(_("Difference"), verdict(opener.variance), "warning"),
        )
        lines = QGridLayout()
        lines.setVerticalSpacing(6)
        lines.setHorizontalSpacing(14)
        lines.setColumnStretch(2, 1)
        changed = counting.differences(closer.chips, opener.chips) if closer and not opener.moved else []
        for index, each in enumerate(changed):
            counts = _("{after} counted, {before} at the close").format(after=each.after, before=each.before)
            amount = Label(money.show(each.amount, signed=True))
            amount.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            add_chip_row(lines, index, each.chip, Label(counts), amount)
        if changed and closer and closer.total != opener.expected:
            text = _("The closer was counted as {amount}, and has been amended since.")
            note = Label(text.format(amount=money.show(closer.total)), "muted", wrap=True)
            lines.addWidget(note, len(changed), 0, 1, 4)
        text = (
            _("The shift is open. A supervisor signs for the difference, now or later under Approvals.")
            if exception.waiting
            else _("The shift is open, and the difference is recorded as signed for by {name}.").format(
                name=books.person(exception.approver).name
            )
        )
        super().__init__(
            over,
            _("The opener differs from the last closer"),
            figures,
            lines,
            Label(text, "muted", wrap=True),
            accept=_("Sign for it") if exception.waiting else "",
            cancel=_("Sign later") if exception.waiting else _("Carry on"),
            width=620,
        )

        def recount() -> None:
            self.finish()
            OpenerDialog(over, session, shift).open()

        self.recount_button = Button(_("Count again"), recount)
        self.buttons.insertWidget(0, self.recount_button)

    def submit(self) -> None:
        if not self.accept_button.isHidden():
            what = _("{verdict} against the last closer").format(verdict=verdict(self._opener.variance))
            self._session.write(self, lambda: self._session.pit.approvals.approve(self._opener.id), what=what)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == "-":
            self.reject()  # a keypad has no Esc
        else:
            super().keyPressEvent(event)
