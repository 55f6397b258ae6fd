"""The open shift: its figures, what can be recorded, and its timeline."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QStackedLayout, QWidget

from tablemgr import games, money
from tablemgr.i18n import N_, _
from tablemgr.pit.shift import Shift
from tablemgr.reports.values import time_text
from tablemgr.store.text import carryover, words
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import Button, Card, Dialog, EmptyState, Label, NoticeBar, Stat, column, row, scrolled
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.changes import DealerPrompt, LimitsDialog, NoteDialog
from tablemgr_ui.shift.closing import BlindCountDialog, closing_dialog
from tablemgr_ui.shift.movements import AmountDialog, BuyInDialog, SlipDialog, TipDialog
from tablemgr_ui.shift.opening import OpenerDialog, open_shift, uncounted_text
from tablemgr_ui.shift.printing import show_shift_report
from tablemgr_ui.shift.stray_keys import StrayKeys
from tablemgr_ui.shift.timeline import Timeline
from tablemgr_ui.system.keymap import table_key
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.system.theme import TOUCH, theme


class ShiftAction(NamedTuple):
    title: str
    dialog: Callable[[QWidget, Session, Shift], Dialog]
    needs_float: bool = True
    needs_cards: bool = False

    def applies(self, shift: Shift) -> bool:
        return (shift.has_float or not self.needs_float) and not (shift.books_only and self.needs_cards)


def _buy_in_dialog(over: QWidget, session: Session, shift: Shift) -> Dialog:
    if not shift.books_only:
        return BuyInDialog(over, session, shift)
    from tablemgr_ui.books_only.dialogs import PlayerBuyInDialog

    return PlayerBuyInDialog(over, session, shift)


ACTIONS = {
    "1": ShiftAction(N_("Buy-in"), _buy_in_dialog),
    "2": ShiftAction(N_("Tip"), TipDialog),
    "3": ShiftAction(N_("Fill"), partial(SlipDialog, kind="fill")),
    "4": ShiftAction(N_("Credit"), partial(SlipDialog, kind="credit")),
    "5": ShiftAction(N_("Change dealer"), DealerPrompt, False),
    "6": ShiftAction(N_("Change limits"), LimitsDialog, False, needs_cards=True),
    "7": ShiftAction(N_("Spot count"), partial(BlindCountDialog, closing=False), needs_cards=True),
    "8": ShiftAction(N_("Add a note"), NoteDialog, False),
    "9": ShiftAction(N_("Count the opener"), OpenerDialog),
    "0": ShiftAction(N_("Close the shift"), closing_dialog, False),
}
FIGURES = ("opener", "fills", "credits", "buy_ins", "tips")


class ActionButton(Button):
    """A button that shows its key."""

    def __init__(self, key: str, title: str, action: Callable[[], object]) -> None:
        super().__init__("", action)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.setMaximumHeight(theme.px(72))
        self._title = Label(kind="strong", wrap=True)
        self.set_title(title)
        self._face = row(Label(key, "badge"), self._title)
        self._face.setStretch(1, 1)
        self._face.setContentsMargins(12, 0, 6, 0)
        self.setLayout(self._face)

    def set_title(self, title: str) -> None:
        self._title.setText(title)
        self.setAccessibleName(title)

    def sizeHint(self) -> QSize:
        return QSize(self._face.minimumSize().width(), theme.px(TOUCH))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class CurrentShift(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.title, self.about = Label(kind="title"), Label(kind="muted", wrap=True)
        self.figures = {name: Stat(_(words.FIGURES[name])) for name in FIGURES}
        self.notice, self.reminder = NoticeBar(), NoticeBar()
        self.expected_button = Button(_("Expected float"), self._show_expected)
        self.score_button = Button(_("The score"), self._show_score)
        self.report_button = Button(_("Report so far"), self._report)
        self.timeline = Timeline(session, Label(_("Timeline"), "heading"))
        self.buttons = {
            key: ActionButton(key, _(each.title), partial(self._do, key)) for key, each in ACTIONS.items()
        }
        self._keys = keys = QGridLayout()
        keys.setSpacing(8)
        self._lay_out(None)
        record = Card("", keys, None, row(self.expected_button, self.score_button, self.report_button, gap=8))
        record.body.setStretch(0, 100)
        self.score_button.hide()
        side = scrolled(column(record))
        side.setMinimumWidth(max(record.minimumSizeHint().width() + theme.px(14), theme.space(460)))
        head = row(column(self.title, self.about, gap=2), *self.figures.values(), gap=34)
        head.setStretch(0, 1)
        below = row(side, Card("", self.timeline))
        below.setStretch(1, 1)
        self._open = QWidget()
        parts = column(Card("", head), self.reminder, self.notice, below)
        parts.setStretch(3, 1)
        self._open.setLayout(parts)
        self.open_button = Button(_("Open a shift"), lambda: open_shift(session, self), "primary")
        text = _("Open one to deal. A supervisor finds closed shifts and their reports under Past shifts.")
        self._closed = EmptyState(_("No shift is open"), text, self.open_button)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._closed)
        self._stack.addWidget(self._open)
        self.timeline.lines.installEventFilter(self)
        stray_keys, timeline = StrayKeys(self, session, self.notice), self.timeline
        for errand in (timeline.slip_button, timeline.void_button, timeline.note_button):
            errand.clicked.connect(lambda: self._after_dialogs(self._to_table))
        # Someone who has only looked at something may read on, but may as well have turned back to the felt.
        looks = (timeline.details_button, self.expected_button, self.score_button, self.report_button)
        for look in (timeline.lines.opened, *(button.clicked for button in looks)):
            look.connect(lambda: self._after_dialogs(stray_keys.expire))

    def _lay_out(self, shift: Shift | None) -> None:
        """Puts the buttons in use first, so that a table with no float shows no gaps."""
        keys = sorted(ACTIONS, key=lambda key: shift is not None and not ACTIONS[key].applies(shift))
        for index, key in enumerate(keys):
            self._keys.removeWidget(self.buttons[key])
            self._keys.addWidget(self.buttons[key], *divmod(index, 2))

    def refresh(self) -> None:
        shift, focus = self._session.shift, self.window().focusWidget()
        front = self.timeline.lines if shift else self.open_button
        turned = front is not self.focusProxy()
        self._stack.setCurrentWidget(self._open if shift else self._closed)
        self.setFocusProxy(front)
        if turned and focus and self.isAncestorOf(focus):
            front.setFocus()
        if shift:
            self.notice.clear()
            self._show(shift)

    def _show(self, shift: Shift) -> None:
        pit, shift_row, terms = self._session.pit, shift.row, shift.table.terms
        account, game = pit.books.account(shift.id), games.game(terms.game)
        self.title.setText(_("Shift {number}").format(number=shift_row.number))
        self.about.setText(
            joined(
                _("Opened {time}").format(time=time_text(shift_row.opened_at, pit.house.zone, dated=True)),
                (_("{name} deals") if shift.has_float else _("{name} keeps the score")).format(
                    name=pit.books.person(shift_row.dealer).name
                ),
                _("Books only")
                if shift.books_only
                else _("{minimum} to {maximum}").format(
                    minimum=game.amount(terms.minimum), maximum=game.amount(terms.maximum)
                ),
                "" if shift.has_float else _("A player holds the bank, so there is no float"),
            )
        )
        for name, figure in self.figures.items():
            amount = getattr(account, name)
            figure.set(*((_("Not counted"), "warning") if amount is None else (money.show(amount), "plain")))
            figure.setVisible(shift.has_float)
        for key, button in self.buttons.items():
            button.setVisible(ACTIONS[key].applies(shift))
        # Where the dealer is one of the players, this does not pass the deal.
        self.buttons["5"].set_title(_(ACTIONS["5"].title) if game.house_banked else _("Change staff"))
        self._lay_out(shift)
        self.score_button.setVisible(not shift.has_float)
        may_read = pit.access.may_read(shift_row)
        self.report_button.setVisible(may_read)
        self.expected_button.setVisible(may_read and account.expected is not None)
        if shift.has_float and account.opener is None:
            self.reminder.say(uncounted_text(shift), "warning")
        else:
            low = _("The float is low: a fill is due.") if shift.float.fill_due() else ""
            self.reminder.say(f"{low} {carryover.opener_warning(pit.books, shift_row)}".strip(), "warning")
        self.timeline.show_shift(shift.id)

    def _do(self, key: str) -> None:
        with self.notice.catching():
            if self._session.shift:
                dialog = ACTIONS[key].dialog(self, self._session, self._session.shift)
                dialog.open()
                self._after_dialogs(partial(self._to_table, dialog))

    def _after_dialogs(self, action: Callable[[], object]) -> None:
        if dialogs := Dialog.all_open(self):
            dialogs[-1].closed.connect(lambda: self._after_dialogs(action))
        else:
            action()

    def _to_table(self, errand: Dialog | None = None) -> None:
        """Gives the keys back to the table, unless the shift has closed."""
        if self.isVisible() and (shift := self._session.shift) and shift.row.closed_at is None:
            self._session.screen_wanted.emit("table")
            if isinstance(errand, AmountDialog) and errand.news:
                speaker.play("people")  # it may have been a bet, keyed without looking
                self._session.announced.emit(errand.news)

    def _show_expected(self) -> None:
        with self.notice.catching():
            if self._session.shift and (expected := self._session.shift.float.expected()) is not None:
                figure = Stat(_("After the last settled round"), money.show(expected))
                text = Label(_("Keep this from whoever counts the float."), "muted", wrap=True)
                Dialog(self, _("Expected float"), figure, text, width=420).open()

    def _show_score(self) -> None:
        from tablemgr_ui.shift.score import ScoreDialog

        with self.notice.catching():
            if self._session.shift:
                ScoreDialog(self, self._session, self._session.shift).open()

    def _report(self) -> None:
        with self.notice.catching():
            if self._session.shift:
                show_shift_report(self, self._session, self._session.shift.id)

    def _pressed(self, event: QKeyEvent) -> bool:
        key = table_key(event)
        if key in self.buttons and self.buttons[key].isVisible() and not event.isAutoRepeat():
            self.buttons[key].click()
        return key in self.buttons

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._pressed(event))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._pressed(event)
