"""The search. It answers as its filters are typed."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from tablemgr.errors import Unreadable
from tablemgr.games.words import card_list
from tablemgr.i18n import _
from tablemgr.money import quoted, read_amount
from tablemgr.overview import lists
from tablemgr.regions import is_day_first
from tablemgr.reports.days import read_day
from tablemgr.reports.values import time_text
from tablemgr.review import filters, search
from tablemgr.review.search import Found, Query
from tablemgr.review.words import ago_text
from tablemgr_ui.kit import (
    AmountField,
    Button,
    Choice,
    Form,
    ListColumn,
    NoticeBar,
    NumberField,
    TableView,
    TextField,
    column,
)
from tablemgr_ui.reports.day_field import show_as_read
from tablemgr_ui.shell.house_list import HouseList
from tablemgr_ui.shell.session import Session

T = TypeVar("T")
_PAUSE = 250  # milliseconds without a key


def _typed(field: TextField, reader: Callable[[str], T]) -> T | None:
    """A filter's value, if it has one. It leaves the selection alone, as the user may still be typing."""
    try:
        return reader(field.text()) if field.text().strip() else None
    except Unreadable as error:
        raise Unreadable(
            _("{field}: {problem}").format(field=field.accessibleName(), problem=error)
        ) from None


class FindPanel(QWidget):
    opened = Signal(str, int, int)
    """The shift, the round, and the box that was asked for."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._query = session, Query()
        self._staff: dict[str, str] = {}
        self._house, self._first_visit = session.pit.house, True
        form = Form(7)
        self.ago = form.add(_("Minutes ago, roughly"), NumberField())
        self.box = form.add(_("Box or seat"), NumberField())
        self.player = form.add(_("Player"), TextField(placeholder=_("Name or card")))
        self.amount = form.add(_("Stake or payment"), AmountField())
        self.cards = form.add(_("Cards in one hand"), TextField(placeholder="A K"))
        self.event_kind = form.add(_("Event"), Choice(self._events()))
        flags = {"": _("Flagged or not"), search.ANY_FLAG: _("Any flag")}
        self.flag = form.add(
            _("Flag"), Choice(flags | {key: _(label) for key, label in search.FLAGS.items()})
        )
        order = _("dd/mm/yyyy") if is_day_first() else _("yyyy-mm-dd")
        self.day = form.add(_("Gaming day"), TextField(placeholder=order))
        self.day.editingFinished.connect(lambda: show_as_read(self.day))
        self.first = form.add(_("From"), TextField(placeholder=_("hh:mm")))
        self.last = form.add(_("To"), TextField(placeholder=_("hh:mm")))
        self.table = form.add(_("Table"), Choice({"": ""}))
        self.dealer = form.add(_("Dealer"), Choice({"": ""}))
        form.add(" ", Button(_("Clear"), self.clear)).setAccessibleName(_("Clear"))
        self.open_button = form.add(" ", Button(_("Replay"), self._open, "primary"))
        self.open_button.setAccessibleName(_("Replay"))
        self.notice = NoticeBar()
        self.results = TableView[Found](
            _("Rounds"), self._columns(), _("No round matches. Clear a filter, or deal a round at the Table.")
        )
        self.results.least_stretch = 260
        self.results.opened.connect(self._open)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self.search)
        self._fields, self._choices = form.findChildren(TextField), form.findChildren(Choice)
        for field in self._fields:
            field.textChanged.connect(lambda: self._timer.start())
            field.returnPressed.connect(self._to_results)
        for choice in self._choices:
            choice.setMinimumContentsLength(6)  # or larger text would squeeze the fields beside them
            choice.currentIndexChanged.connect(lambda: self.search())
        self.source = HouseList(self.results, session.pit.books, session.server)
        self.setLayout(column(form, self.notice, self.source, self.results, stretch={self.results: 1}))
        self.setFocusProxy(self.ago)

    def _events(self) -> dict[str, str]:
        return {"": _("Any"), **search.event_choices(self.session.pit.books)}

    def _columns(self) -> list[ListColumn[Found]]:
        def when(found: Found) -> str:
            at, now, house = found.started_at, datetime.now(UTC), self._house
            earlier = house.gaming_day(at) != house.gaming_day(now)
            return f"{time_text(at, house.zone, dated=earlier)}   {ago_text(at, now)}"

        return [
            ListColumn(_("Time"), when),
            ListColumn(_("Table"), lambda found: found.table_name),
            ListColumn(_("Round"), lambda found: str(found.number), figures=True),
            ListColumn(_("Dealt by"), lambda found: self._staff.get(found.dealer, "")),
            ListColumn(_("Results"), Found.stakes_text, stretch=True),
            ListColumn(_("Dealer's cards"), lambda found: card_list(found.dealer_cards)),
            ListColumn(
                _("Notable"), Found.notable_text, tone=lambda found: "warning" if found.flagged else "plain"
            ),
        ]

    def refresh(self) -> None:
        books = self.session.pit.books
        self._staff, self._house = books.staff_names(), books.house()
        tables = {table.id: table.name for table in books.tables()}
        # A claim is nearly always about the table where it is made.
        here = self.session.shift.table_id if self.session.shift and self._first_visit else ""
        self._first_visit = False
        self.table.set_options({"": _("Any"), **tables}, self.table.value() or here)
        self.dealer.set_options({"": _("Any"), **self._staff}, self.dealer.value())
        self.event_kind.set_options(self._events(), self.event_kind.value())
        current = self.results.current()

        def find_again() -> None:
            for index, found in enumerate(self.results.records.rows):
                if current and (found.shift, found.number) == (current.shift, current.number):
                    self.results.selectRow(index)

        self.search(find_again)
        self.setFocusProxy(self.ago)

    def clear(self) -> None:
        for field in self._fields:
            field.clear()
        for choice in self._choices:
            choice.set_value("")
        self.search()

    def show_table_of(self, shift_id: str) -> None:
        with self.notice.catching():
            self.clear()
            self.table.set_value(self.session.pit.books.shift(shift_id).table_id)

    def _players(self, text: str) -> tuple[str, ...]:
        if not (found := self.session.pit.books.players(text, limit=500)):
            raise Unreadable(_("No player matches {text}").format(text=quoted(text)))
        return tuple(player.id for player in found)

    def query(self) -> Query:
        house, now = self._house, datetime.now(UTC)
        day, minutes = _typed(self.day, read_day), _typed(self.ago, filters.read_count)
        first, last = _typed(self.first, filters.read_time), _typed(self.last, filters.read_time)
        since = until = None
        if minutes is not None:
            if day or first or last:
                raise Unreadable(_("Give the minutes ago, or a day and times, but not both"))
            since, until = filters.about(now, minutes)
        elif day or first or last:
            since, until = filters.window(house, day or house.gaming_day(now), first, last)
        return Query(
            since,
            until,
            self.table.value(),
            self.dealer.value(),
            _typed(self.player, self._players) or (),
            _typed(self.box, filters.read_count),
            _typed(self.amount, read_amount),
            _typed(self.cards, filters.read_cards) or (),
            self.event_kind.value(),
            self.flag.value(),
        )

    def search(self, then: Callable[[], object] = lambda: None) -> None:
        self._timer.stop()
        self.source.empty()
        with self.notice.catching():
            self._query = self.query()
            self.source.fill(partial(lists.rounds, query=self._query), then)

    def _to_results(self) -> None:
        self.search(lambda: self.results.setFocus() if self.results.current() else None)

    def _open(self) -> None:
        if self._timer.isActive():
            self.search(self._open)
        elif found := self.results.current():
            box = found.stakes[0].box if self._query.players and found.stakes else 0
            self.opened.emit(found.shift, found.number, self._query.box or box)
