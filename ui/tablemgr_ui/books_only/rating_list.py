"""A shift's ratings, with what can be done to the one chosen."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tablemgr import money
from tablemgr.games.view import Tone
from tablemgr.i18n import _, pgettext
from tablemgr.pit.access import Permission
from tablemgr.reports.values import time_text, written
from tablemgr.store import ratings
from tablemgr.store.ratings import Rating
from tablemgr.store.rows import ShiftRow
from tablemgr_ui.books_only.dialogs import RatingDialog, VoidRatingDialog
from tablemgr_ui.kit import Button, Dialog, Label, ListColumn, TableView, column, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.boxes import shift_name


def _tone(rating: Rating) -> Tone:
    return "take" if rating.void else "pay" if rating.is_open else "plain"


class RatingList(QWidget):
    """Those at the table come first, and then the latest to have come."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._zone = session, ""
        self._shift: ShiftRow | None = None
        self._names: dict[str, str] = {}
        columns: list[ListColumn[Rating]] = [
            ListColumn(_("Player"), lambda rating: self._names[rating.player], stretch=True),
            ListColumn(_("Time in"), lambda rating: time_text(rating.time_in, self._zone)),
            ListColumn(_("Time out"), self._time_out, tone=_tone),
            ListColumn(_("Time played"), self._time_played, figures=True),
            ListColumn(_("Average bet"), lambda rating: money.show(rating.average_bet), figures=True),
        ]
        self.lines = TableView(_("Ratings"), columns, _("Nobody has been rated in this shift."))
        self.change_button = Button(_("Correct"), self._change)
        self.void_button = Button(pgettext("verb", "Void"), self._void, "danger")
        head = row(Label(_("Ratings"), "heading"), None, self.change_button, self.void_button)
        self.setLayout(column(head, self.lines))
        self.lines.chosen.connect(self._enable_buttons)
        self.lines.opened.connect(self.change_button.click)

    def show_shift(self, shift: ShiftRow) -> None:
        pit, chosen = self._session.pit, self.lines.current()
        listed = {each.id for each in self.lines.records.rows}
        found = ratings.of_shift(pit.books, shift.id)
        found.sort(key=lambda each: (not each.void, each.is_open, each.time_in), reverse=True)
        self._shift, self._zone = shift, pit.house.zone
        self._names = {each.player: pit.books.player(each.player).label for each in found}
        self.lines.records.set_rows(found)
        ids = [each.id for each in found]
        wanted = [each for each in ids if each not in listed or (chosen and each == chosen.id)]
        if ids:
            self.lines.selectRow(ids.index(min(wanted, key=listed.__contains__, default=ids[0])))
        self._enable_buttons()

    def _time_out(self, rating: Rating) -> str:
        if rating.void:
            return _("Voided")
        return time_text(rating.time_out, self._zone) if rating.time_out else _("Still playing")

    def _time_played(self, rating: Rating) -> str:
        return "" if rating.void or rating.is_open else written(rating.seconds, "duration", self._zone)

    def _enable_buttons(self) -> None:
        rating, may = self.lines.current(), self._session.pit.access.may(Permission.DEAL)
        for button in (self.change_button, self.void_button):
            button.setVisible(may)
            button.setEnabled(may and rating is not None and not rating.void)

    def _change(self) -> None:
        if self._shift and (rating := self.lines.current()):
            self.ask(lambda shift: RatingDialog(self, self._session, shift, rating))

    def _void(self) -> None:
        if rating := self.lines.current():
            self.ask(lambda _shift: VoidRatingDialog(self, self._session, rating))

    def ask(self, make: Callable[[ShiftRow], Dialog]) -> None:
        """Opens a dialog about the shift on show, and afterwards reads its ratings again."""
        if shift := self._shift:
            dialog = make(shift)
            dialog.closed.connect(lambda: self.show_shift(self._shift or shift))
            dialog.open()


def show_ratings(over: QWidget, session: Session, shift: ShiftRow) -> None:
    """Opens a closed shift's ratings, for a supervisor to mend or add to."""
    listing = RatingList(session)
    dialog = Dialog(over, shift_name(shift), listing, width=860, tall=True)
    if session.pit.access.may(Permission.SUPERVISE):
        add = Button(_("Rate a player"), lambda: listing.ask(lambda row: RatingDialog(listing, session, row)))
        dialog.buttons.insertWidget(0, add)
    listing.show_shift(shift)
    dialog.open()
