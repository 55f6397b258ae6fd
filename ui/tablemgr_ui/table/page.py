"""The live table: the open shift's keypad on the console, and what its menu asks of the pit."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from tablemgr import games
from tablemgr.errors import TablemgrError
from tablemgr.games.commands import Void
from tablemgr.games.dialogue import NameBettor
from tablemgr.i18n import _, ngettext
from tablemgr.journal.errors import StoreError
from tablemgr.pit.access import NeedsReason, Permission
from tablemgr.pit.shift import Shift
from tablemgr.play import remedies, requests
from tablemgr.play.screen import Response, Screen
from tablemgr.store.books_only import game_title
from tablemgr_ui.kit import Button, Dialog, EmptyState, Label, column
from tablemgr_ui.shell.session import Session
from tablemgr_ui.table import people
from tablemgr_ui.table.console import Console
from tablemgr_ui.table.naming import NameDialog

if TYPE_CHECKING:
    from tablemgr_ui.books_only.desk import BooksOnlyDesk
    from tablemgr_ui.books_only.switcher import TableSwitcher

_EXTRAS = (*requests.LIVE_EXTRAS, *remedies.REMEDY_EXTRAS)
_AFTER_PAINT = 100  # milliseconds


class TablePage(QWidget):
    facts_changed = Signal(tuple)
    fill_due_changed = Signal(bool)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.console: Console | None = None
        self.desk: BooksOnlyDesk | None = None
        self.switcher: TableSwitcher | None = None
        self._links_tables = False
        self.facts: tuple[str, ...] = ()
        self._keypad_for: object = None
        self._dealer, self.fill_due = "", False
        self._last_saved: object = None
        self.open_button = Button(_("Open a shift"), self._open_shift, "primary")
        self._closed = EmptyState(_("No shift is open"), "", self.open_button)
        self.take_button = Button(_("Deal it here"), self._take_table, "primary")
        self.elsewhere = EmptyState("", "", self.take_button)
        # A dealer who is still keying when the table is moved must not press the button.
        self.elsewhere.setFocusProxy(self.elsewhere.title)
        self._stack = QStackedLayout()
        self._column = column(self._stack, gap=0, stretch={self._stack: 1})
        self.setLayout(self._column)
        self._stack.addWidget(self._closed)
        self._stack.addWidget(self.elsewhere)

    def refresh(self) -> None:
        session, window = self.session, self.window()
        had_focus = self.isVisible() and self.isAncestorOf(window.focusWidget() or window)
        if (shift := session.shift) is None:
            self._describe_closed()
            front: QWidget = (
                self._closed if session.pit.station.deals(session.table.id) else self._show_elsewhere()
            )
        else:
            self._dealer = session.pit.books.person(shift.row.dealer).name
            user = None if session.pit.access.reads_only else session.pit.access.user
            if user and user.id != shift.row.dealer:
                # Otherwise a manager left signed in, or a relief who never took the table, goes unseen.
                self._dealer = _("{user} for {dealer}").format(user=user.name, dealer=self._dealer)
            front = self._desk_for(shift) if shift.books_only else self._console_for(shift)
        self._show_switcher(on_felt=front is self.console)
        self._warn_of_fill()
        if self._stack.currentWidget() is self.elsewhere and front is not self.elsewhere:
            had_focus = self.isVisible() and not Dialog.all_open(self.window())  # its button had gone
        self._stack.setCurrentWidget(front)
        self.setFocusProxy(front)
        if had_focus:
            front.setFocus()

    def _describe_closed(self) -> None:
        if self.session.books_only:
            self._show_facts((game_title(self.session.books_only), _("Books only")))
            self._closed.text.setText(_("Open one to keep this table's float, slips and ratings."))
        else:
            game = games.game(self.session.terms.game)
            self._show_facts(game.facts(game.open(game.first_opening(self.session.terms)))[:1])
            self._closed.text.setText(_("Open one, and the felt is ready for bets."))

    def _desk_for(self, shift: Shift) -> QWidget:
        if self.desk is None:
            from tablemgr_ui.books_only.desk import BooksOnlyDesk

            self.desk = BooksOnlyDesk(self.session)
            self._stack.addWidget(self.desk)
        self.desk.show_shift(shift)
        self._show_facts((game_title(self.session.books_only), _("Books only"), self._dealer))
        return self.desk

    @property
    def _has_others(self) -> bool:
        """Whether this station has several tables, of which some are books-only."""
        here = self.session.tables_here
        return len(here) > 1 and any(table.books_only for table in here)

    def _show_switcher(self, *, on_felt: bool) -> None:
        """The felt has no room for it, and only a supervisor's F6 leaves the felt for another table."""
        wanted = self._has_others and not on_felt
        if wanted and self.switcher is None:
            from tablemgr_ui.books_only.switcher import TableSwitcher

            self.switcher = TableSwitcher(self.session)
            self._column.insertWidget(0, self.switcher)
        if self.switcher:
            self.switcher.setVisible(wanted)
            if wanted:
                self.switcher.refresh()

    def _to_books_only(self) -> None:
        if table := next((each for each in self.session.tables_here if each.books_only), None):
            self.session.move_to(table.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("+", "-") and self.switcher and self.switcher.isVisible():
            if not event.isAutoRepeat():
                self.switcher.turn(1 if event.text() == "+" else -1)
        else:
            event.ignore()

    def _show_elsewhere(self) -> QWidget:
        station, table = self.session.pit.station, self.session.table
        coming = table.moved_to == station.stream
        self.elsewhere.title.setText(station.whereabouts(table))
        advice = _("One station deals a table. Choose another table in Settings, under This station.")
        self.elsewhere.text.setText(
            _("It will carry on here at the last card that the server has.") if coming else advice
        )
        self.take_button.setVisible(not coming)
        return self.elsewhere

    def _take_table(self) -> None:
        session, table = self.session, self.session.table
        text = _(
            "Play carries on here from the last card that the server has. Anything that another station "
            "has not yet sent will be kept for a ruling, and not counted."
        )
        dialog = Dialog(
            self,
            _("Deal {table} at this station?").format(table=table.name),
            Label(text, wrap=True),
            accept=_("Deal it here"),
            on_accept=lambda: session.write(dialog, partial(session.pit.station.move, table.id)),
        )
        dialog.open()

    def _console_for(self, shift: Shift) -> Console:
        house = self.session.pit.house
        if self._keypad_for != (shift.table, house):
            self._keypad_for = (shift.table, house)
            self.keypad = people.ShiftKeypad(shift, house, _EXTRAS)
        if self.console is None:
            self.console = Console(self.keypad)
            self.console.add_link("F8", _("Last round"), self._last_round)
            self.console.add_link("F9", _("Call supervisor"), partial(self._serve, requests.CallSupervisor()))
            self.console.shown.connect(self._shown)
            self.console.answered.connect(self._answered)
            self.console.failed.connect(self._failed)
            self._stack.addWidget(self.console)
        may_leave = self._has_others and self.session.pit.access.may(Permission.SUPERVISE)
        if may_leave and not self._links_tables:
            self._links_tables = True
            self.console.add_link("F6", _("Tables"), self._to_books_only)
        if shift.table.game.house_banked:
            self.console.add_link("F4", _("Dealer"), self._change_dealer)
        else:
            self._prepare_for_counters(self.console, shift)
        self.console.keys = self.keypad
        self.session.reader.serve(self.console, self.keypad)
        self.console.refresh(warning=shift.stale_notice())
        return self.console

    def _prepare_for_counters(self, console: Console, shift: Shift) -> None:
        from tablemgr.reports.figures.score import running_score

        # The dealer is one of the players here, and F4 does not pass the deal.
        console.add_link("F4", _("Change staff"), self._change_dealer)
        shift.table.score = running_score(self.session.pit.books, shift.id)

    def _open_shift(self) -> None:
        from tablemgr_ui.shift.opening import open_shift

        open_shift(self.session, self)

    def _shown(self, screen: Screen) -> None:
        self._show_facts((*screen.facts, self._dealer))

    def _show_facts(self, facts: tuple[str, ...]) -> None:
        if facts != self.facts:
            self.facts = facts
            self.facts_changed.emit(facts)

    def _answered(self, response: Response) -> None:
        # A key that only adds to a half-keyed line has saved nothing, and must not clear Not saved.
        if not self.session.saved and self.keypad.table.keyed is not self._last_saved:
            self.session.set_saved(True)
        if response.sound == "settled":
            QTimer.singleShot(_AFTER_PAINT, self, self._check_float)
        if response.sound == "undone":
            self._follow_undo()
        if response.request is not None:
            self._serve(response.request)

    def _follow_undo(self) -> None:
        shift = self.session.shift
        if shift and (leaving := shift.people.undone_leaving()):
            self._write(partial(shift.people.take_back, leaving.id), people.voided_text(shift, leaving))

    def _failed(self, error: TablemgrError) -> None:
        if isinstance(error, NeedsReason) and self.session.shift and self.console:
            from tablemgr_ui.table.voiding import VoidReasonDialog

            VoidReasonDialog(self, self.session, self.session.shift, self.keypad, self.console.respond).open()
        elif isinstance(error, StoreError):
            self._last_saved = self.keypad.table.keyed
            self.session.set_saved(False)

    def _check_float(self) -> None:
        if self.isVisible():  # the window may have closed since the round settled
            self._warn_of_fill()

    def _warn_of_fill(self) -> None:
        self.fill_due = self.session.shift is not None and self.session.shift.float.fill_due()
        self.fill_due_changed.emit(self.fill_due)

    def _change_dealer(self) -> None:
        from tablemgr_ui.shift.changes import DealerPrompt

        assert self.session.shift is not None and self.console is not None
        try:
            DealerPrompt(self, self.session, self.session.shift).open()
        except TablemgrError as error:
            self.console.fail(error)

    def _last_round(self) -> None:
        from tablemgr.review.search import last_settled

        assert self.console is not None
        if found := last_settled(self.session.pit.books, self.session.table.id):
            self.session.screen_wanted.emit("review")
            self.session.round_wanted.emit(*found)
        else:
            self.console.refresh(failure=_("No round has been settled at this table yet"))

    def _serve(self, request: object) -> None:
        shift = self.session.shift
        assert shift is not None
        match request:
            case NameBettor():
                NameDialog(self, self.session, shift, request).open()
            case requests.CallSupervisor():
                self._write(
                    shift.call_supervisor, _("The round is flagged for the supervisor. Play can go on.")
                )
            case requests.SkipRounds(rounds):
                news = ngettext(
                    "{count} round is marked as not keyed", "{count} rounds are marked as not keyed", rounds
                )
                self._write(partial(shift.not_keyed, rounds), news.format(count=rounds))
            case _ if isinstance(request, people.PeopleRequest):
                self._write(*people.write_for(shift, request))
            case remedies.Decide() | remedies.PayByDecision():
                from tablemgr_ui.table.remedies import DecisionDialog

                assert self.console is not None
                done = partial(self.console.refresh, news=request.what)
                DecisionDialog(self, self.session, self.keypad, request, done).open()
            case remedies.Mispaid(number, wager, paid, put_right):
                record = partial(self.session.pit.cases.mispay, shift, number, wager.key, paid, put_right)
                self._write(record, request.news, request.news)
            case requests.Approve():
                self._write(
                    partial(self.keypad.perform, request.action), "", self._remedy_text(shift, request)
                )

    def _remedy_text(self, shift: Shift, request: requests.Approve) -> str:
        from tablemgr.store.text.changes import void_text

        voids = any(isinstance(command, Void) for command in request.action.commands)
        return f"{request.what}. {void_text(shift.table.shown)}" if voids else request.what

    def _write(self, action: Callable[[], object], news: str, what: str = "") -> None:
        console = self.console
        assert console is not None

        def done(result: object) -> None:
            if isinstance(result, Response):
                console.respond(result)
            else:
                console.refresh(news=news)

        try:
            self.session.write(self, action, done, what=what)
        except TablemgrError as error:
            console.fail(error)
