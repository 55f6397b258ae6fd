"""Beginning, ending, mending and voiding a rating; and a buy-in where nobody has a box."""

from datetime import datetime

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr import money
from tablemgr.i18n import _
from tablemgr.pit.shift import Shift
from tablemgr.review.filters import read_time
from tablemgr.store import checks, ratings
from tablemgr.store.events import RatedPlay
from tablemgr.store.ratings import Rating
from tablemgr.store.rows import ShiftRow
from tablemgr.store.text.timeline import joined
from tablemgr.store.text.words import rating_text
from tablemgr_ui.books_only.player_field import PlayerField
from tablemgr_ui.kit import AmountField, Dialog, Form, Label, TextField, column, row
from tablemgr_ui.kit.basics import ENTER_KEYS
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.movements import AmountDialog


class TimeField(TextField):
    """A time of day within a shift, which may run past midnight."""

    figures = True

    def __init__(self, session: Session, shift: ShiftRow, at: datetime | None, placeholder: str = "") -> None:
        self._pit, self._shift, self._at = session.pit, shift, at
        self._shown = f"{session.pit.house.local(at):%H:%M}" if at else ""
        super().__init__(self._shown, placeholder, longest=5)

    def value(self) -> datetime:
        if self._at and self.text() == self._shown:
            return self._at
        return ratings.moment_in(self._pit.house, self._shift, self.read(read_time), self._pit.ratings.now())

    def optional(self) -> datetime | None:
        return self.value() if self.text().strip() else None


class RatingDialog(Dialog):
    """Begins a rating, or changes any of its details."""

    def __init__(
        self, over: QWidget, session: Session, shift: ShiftRow, rating: Rating | None = None
    ) -> None:
        self._session, self._shift, self._rating = session, shift, rating
        pit, form = session.pit, Form()
        self.player = PlayerField(pit, _("Player"), pit.books.player(rating.player) if rating else None)
        self.average_bet = form.add(_("Average bet"), AmountField(rating.average_bet if rating else None))
        first = rating.time_in if rating else None if shift.closed_at else pit.ratings.now()
        self.time_in = form.add(_("Time in"), TimeField(session, shift, first))
        stays = _("At the close") if shift.closed_at else _("Still playing")
        last = rating.keyed_out if rating else None
        self.time_out = form.add(_("Time out"), TimeField(session, shift, last, stays))
        sides = row(self.player, column(form, None), gap=24, stretch={self.player: 1})
        title = _("Correct a rating") if rating else _("Rate a player")
        super().__init__(over, joined(shift.table_name, title), sides, accept=_("Save"), width=720)

    def take_focus(self) -> None:
        (self.average_bet if self._rating else self.player.name).setFocus()
        self.average_bet.selectAll()

    def submit(self) -> None:
        bet, time_in, time_out = self.average_bet.value(), self.time_in.value(), self.time_out.optional()
        records = self._session.pit.ratings

        def save() -> Rating:
            player = self.player.player_id()
            if self._rating:
                return records.change(self._rating.id, RatedPlay(player, time_in, bet, time_out))
            return records.begin(self._shift.id, player, bet, time_in, time_out)

        self._session.write(self, save)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.player.name.hasFocus() and not self.average_bet.text():
            self.average_bet.setFocus()
        else:
            super().keyPressEvent(event)


class LeavingDialog(Dialog):
    """Ends a rating, with a last look at its average bet."""

    def __init__(self, over: QWidget, session: Session, shift: Shift, rating: Rating) -> None:
        self._session, self._shift, self._rating = session, shift, rating
        pit, form = session.pit, Form(3)
        self.average_bet = form.add(_("Average bet"), AmountField(rating.average_bet))
        self.time_out = form.add(_("Time out"), TimeField(session, shift.row, pit.ratings.now()))
        self.chips = form.add(_("Left with"), AmountField(placeholder=_("If known")))
        title = _("{name} leaves").format(name=pit.books.player(rating.player).label)
        about = Label(rating_text(rating.play, pit.books), "muted", wrap=True)
        super().__init__(
            over, joined(shift.row.table_name, title), about, form, accept=_("End the rating"), width=620
        )

    def submit(self) -> None:
        rating, shift, chips = self._rating, self._shift, self.chips.optional()
        play = RatedPlay(rating.player, rating.time_in, self.average_bet.value(), self.time_out.value())
        checks.amount(chips or 0, least=0)

        def save() -> None:
            self._session.pit.ratings.change(rating.id, play)
            if chips is not None:
                shift.float.chips_taken(chips, shift.bettor_for(rating.player))

        self._session.write(self, save)


class VoidRatingDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, rating: Rating) -> None:
        self._session, self._rating = session, rating
        form, hint = Form(), _("It stays in the record and counts for nothing.")
        self.reason = form.add(_("Reason"), TextField(), hint=hint)
        what = Label(rating_text(rating.play, session.pit.books), "strong", wrap=True)
        super().__init__(over, _("Void this rating?"), what, form, accept=_("Void it"))

    def submit(self) -> None:
        reason = self.reason.required()
        self._session.write(self, lambda: self._session.pit.ratings.void(self._rating.id, reason))


class PlayerBuyInDialog(AmountDialog):
    def __init__(self, over: QWidget, session: Session, shift: Shift) -> None:
        self._session, self._shift = session, shift
        books, form = session.pit.books, Form()
        self.amount = form.add(
            _("Cash changed for chips"), AmountField(), hint=_("+ chooses the next person")
        )
        rated = [books.player(each.player) for each in ratings.at_the_table(books, shift.id)]
        self.player = PlayerField(session.pit, _("Whose, if known"), likely=rated)
        super().__init__(over, _("Buy-in"), form, self.player, accept=_("Record"))

    def submit(self) -> None:
        amount, shift = checks.amount(self.amount.value()), self._shift

        def save() -> None:
            player = "" if self.player.is_empty else self.player.player_id()
            shift.float.buy_in(amount, player and shift.bettor_for(player))
            whose = player and self._session.pit.books.player(player).label
            self.news = joined(_("Buy-in of {amount} recorded").format(amount=money.show(amount)), whose)

        self._session.write(self, save)

    def sign_pressed(self, sign: str) -> None:
        if sign == "+":
            self.player.step(1)
        super().sign_pressed(sign)
