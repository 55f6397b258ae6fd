"""What stands in place of the felt in a books-only shift: its figures, its keys and its ratings."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from tablemgr import money
from tablemgr.errors import Refusal
from tablemgr.i18n import N_, _
from tablemgr.pit.access import Permission
from tablemgr.pit.shift import Shift
from tablemgr.reports.values import time_text
from tablemgr.store.books_only import game_title
from tablemgr.store.text import carryover, words
from tablemgr.store.text.timeline import joined
from tablemgr_ui.books_only.dialogs import LeavingDialog, RatingDialog
from tablemgr_ui.books_only.rating_list import RatingList
from tablemgr_ui.kit import Card, Dialog, Label, NoticeBar, Stat, column, row, scrolled
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.current import ACTIONS, FIGURES, ActionButton
from tablemgr_ui.shift.movements import AmountDialog
from tablemgr_ui.shift.opening import uncounted_text
from tablemgr_ui.system.keymap import table_key
from tablemgr_ui.system.theme import theme

_RATE, _LEAVE = "6", "7"
_TITLES = {key: action.title for key, action in ACTIONS.items()} | {
    _RATE: N_("Rate a player"),
    _LEAVE: N_("Player leaves"),
}


class BooksOnlyDesk(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.title, self.about = Label(kind="title", wrap=True), Label(kind="muted", wrap=True)
        self.figures = {name: Stat(_(words.FIGURES[name])) for name in FIGURES}
        self.notice, self.reminder, self.ratings = NoticeBar(), NoticeBar(), RatingList(session)
        self.buttons = {
            key: ActionButton(key, _(title), partial(self._do, key)) for key, title in _TITLES.items()
        }
        keys = QGridLayout()
        keys.setSpacing(8)
        for index, button in enumerate(self.buttons.values()):
            keys.addWidget(button, *divmod(index, 2))
        self.hint = Label(kind="small", wrap=True)
        record = Card("", keys, None, self.hint)
        record.body.setStretch(0, 100)
        side = scrolled(column(record))
        side.setMinimumWidth(max(record.minimumSizeHint().width() + theme.px(14), theme.space(460)))
        names, listing = column(self.title, self.about, gap=2), Card("", self.ratings)
        head = Card("", row(names, *self.figures.values(), gap=34, stretch={names: 1}))
        below = row(side, listing, stretch={listing: 1})
        self.setLayout(column(head, self.reminder, below, self.notice, margin=12, stretch={below: 1}))
        self.setFocusProxy(self.ratings.lines)
        self.ratings.lines.installEventFilter(self)

    def show_shift(self, shift: Shift) -> None:
        pit, shift_row = self._session.pit, shift.row
        account = pit.books.account(shift.id)
        self.notice.clear()
        self.title.setText(joined(shift_row.table_name, game_title(shift_row.game)))
        self.about.setText(
            joined(
                _("Shift {number}").format(number=shift_row.number),
                _("Opened {time}").format(time=time_text(shift_row.opened_at, pit.house.zone, dated=True)),
                _("{name} deals").format(name=pit.books.person(shift_row.dealer).name),
            )
        )
        for name, figure in self.figures.items():
            amount = getattr(account, name)
            figure.set(*((_("Not counted"), "warning") if amount is None else (money.show(amount), "plain")))
        warning = (
            uncounted_text(shift)
            if account.opener is None
            else carryover.opener_warning(pit.books, shift_row)
        )
        self.reminder.say(warning, "warning")
        several = sum(bool(table.books_only) for table in self._session.tables_here) > 1
        turning = _("+ and − turn to the next table and the one before.") if several else ""
        voiding = _("To void a buy-in, tip or slip, find it under Shift.")
        self.hint.setText(f"{turning} {voiding}".strip())
        for button in self.buttons.values():
            button.setEnabled(pit.access.may(Permission.DEAL))
        self.ratings.show_shift(shift_row)

    def _dialog(self, key: str, shift: Shift) -> Dialog:
        if key == _RATE:
            return RatingDialog(self, self._session, shift.row)
        if key == _LEAVE:
            if (rating := self.ratings.lines.current()) is None or not rating.is_open:
                raise Refusal(_("First choose, in the list, a player who is still playing"), "rating")
            return LeavingDialog(self, self._session, shift, rating)
        dialog = ACTIONS[key].dialog(self, self._session, shift)
        # Whoever runs several tables must see which one this is for.
        dialog.title.setText(joined(shift.row.table_name, dialog.title.text()))
        return dialog

    def _do(self, key: str) -> None:
        with self.notice.catching():
            if self._session.shift:
                dialog = self._dialog(key, self._session.shift)
                if isinstance(dialog, AmountDialog):
                    dialog.closed.connect(lambda: self.notice.say(dialog.news, "pay"))
                dialog.open()

    def _pressed(self, event: QKeyEvent) -> bool:
        key = table_key(event)
        if key in self.buttons and not event.isAutoRepeat():
            self.buttons[key].click()
        return key in self.buttons

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._pressed(event))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.text() in ("+", "-") and not table_key(event).isdigit():
            event.ignore()  # for the page to turn tables, and not for the list to search by
            return True
        return self._pressed(event)
