"""For each kind of report, the fields that say which one is wanted."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tablemgr import money
from tablemgr.errors import Refusal, Unreadable
from tablemgr.i18n import _, pgettext
from tablemgr.overview import lists
from tablemgr.reports import lookup, requests
from tablemgr.reports.days import read_day
from tablemgr.reports.figures.period import Span
from tablemgr.reports.values import day_text
from tablemgr.store.books import Books
from tablemgr.store.rows import Movement, Player, ShiftRow
from tablemgr.store.text.words import MOVEMENT_KINDS
from tablemgr_ui.kit import (
    AmountField,
    Button,
    Choice,
    Form,
    Label,
    ListColumn,
    TableView,
    TextField,
    Tick,
    column,
    row,
)
from tablemgr_ui.shell.house_list import HouseList
from tablemgr_ui.shell.server_link import ServerLink

_MOST_PLAYERS = 200


class Chooser(QWidget):
    changed = Signal()

    def __init__(self, books: Books, server: ServerLink | None) -> None:
        super().__init__()
        self.books, self.server = books, server
        self.build()

    def build(self) -> None:
        self.setLayout(column(None))

    def refresh(self) -> None:
        """Reads again what there is to choose from."""

    def shift_id(self) -> str:
        """The one shift that the report is about, if there is one."""
        return ""

    def shift_with_win(self) -> ShiftRow | None:
        """The shift whose win the report gives."""
        return None

    def request(self) -> requests.ReportRequest:
        """The report that was chosen. Raises a user's error if something is still to be chosen."""
        raise NotImplementedError


class DayField(QWidget):
    """A date to type, or to step through a day at a time."""

    changed = Signal()

    def __init__(self, label: str, day: date | None, placeholder: str = "") -> None:
        super().__init__()
        self._emitted = self._text(day)
        self.field = TextField(self._emitted, placeholder, longest=12)
        self.field.setAccessibleName(label)
        self.field.editingFinished.connect(self._edited)
        self.earlier, self.later = Button("‹", lambda: self._step(-1)), Button("›", lambda: self._step(1))
        self.earlier.setAccessibleName(_("The day before"))
        self.later.setAccessibleName(_("The day after"))
        self.setLayout(column(Label(label, "muted"), row(self.field, self.earlier, self.later, gap=6), gap=4))

    @staticmethod
    def _text(day: date | None) -> str:
        return f"{day:%d/%m/%Y}" if day else ""

    def value(self) -> date:
        return read_day(self.field.text())

    def optional(self) -> date | None:
        return self.value() if self.field.text().strip() else None

    def _step(self, days: int) -> None:
        try:
            day = self.value() + timedelta(days=days)
        except Unreadable:
            day = date.today()
        self.field.setText(self._text(day))
        self._edited()

    def _edited(self) -> None:
        if self.field.text() != self._emitted:
            self._emitted = self.field.text()
            self.changed.emit()


class ShiftChooser(Chooser):
    def build(self) -> None:
        self.every_round = Tick(_("List every round"))
        self.shifts = TableView[ShiftRow](
            _("Shifts"),
            [
                ListColumn(_("Shift"), lambda shift: str(shift.number), figures=True),
                ListColumn(_("Table"), lambda shift: shift.table_name, stretch=True),
                ListColumn(
                    _("Gaming day"),
                    lambda shift: day_text(shift.day) if shift.closed_at else _("Still open"),
                    tone=lambda shift: "plain" if shift.closed_at else "active",
                ),
            ],
            empty=_("A shift is listed here once it is opened."),
        )
        self.every_round.toggled.connect(self.changed)
        self.shifts.chosen.connect(self.changed)
        self._counters = Form()
        self.counter_value = self._counters.add(_("Value of a counter, if any"), AmountField())
        self.counter_value.textChanged.connect(self.changed)
        self.source = HouseList(self.shifts, self.books, self.server)
        self.setLayout(column(self.source, self.shifts, self.every_round, self._counters))

    def refresh(self) -> None:
        self.source.fill(lists.shifts, self.changed.emit)

    def shift_id(self) -> str:
        return shift.id if (shift := self.shifts.current()) else ""

    def shift_with_win(self) -> ShiftRow | None:
        return self.shifts.current()

    def request(self) -> requests.ReportRequest:
        if (shift := self.shifts.current()) is None:
            self._counters.hide()
            raise Refusal(self.source.or_asking(_("Open a shift at a table, and its report will be here.")))
        self.every_round.setVisible(shift.has_float and not shift.books_only)
        self._counters.setVisible(not shift.has_float)
        value = None if shift.has_float else self.counter_value.optional()
        return requests.ShiftReport(shift.id, self.every_round.isChecked(), value)


class PeriodChooser(Chooser):
    def __init__(self, span: Span, books: Books, server: ServerLink | None) -> None:
        self._span = span
        super().__init__(books, server)

    def build(self) -> None:
        label = _("Gaming day") if self._span == "day" else _("Up to the gaming day")
        self.day = DayField(label, lookup.latest_day(self.books))
        self.day.changed.connect(self.changed)
        self.setLayout(column(self.day, None))

    def request(self) -> requests.ReportRequest:
        return requests.PeriodReport(self._span, self.day.value())


class AccountsChooser(Chooser):
    def build(self) -> None:
        latest = lookup.latest_day(self.books)
        self.first, self.last = DayField(_("From"), latest), DayField(_("To"), latest, _("Today"))
        self.first.changed.connect(self.changed)
        self.last.changed.connect(self.changed)
        advice = _("Saved as CSV or XLSX, it is one heading row and a row for each shift, with more columns.")
        self.setLayout(column(self.first, self.last, Label(advice, "muted", wrap=True), None))

    def request(self) -> requests.ReportRequest:
        return requests.AccountsSheet(self.first.value(), self.last.optional() or lookup.today(self.books))


class PlayerChooser(Chooser):
    def build(self) -> None:
        self.search = TextField(placeholder=_("Name or card number"))
        self.search.setAccessibleName(_("Name or card number"))
        self.players = TableView[Player](
            _("Players"),
            [
                ListColumn(_("Player"), lambda each: each.label, stretch=True),
                ListColumn(pgettext("a player's card", "Card"), lambda each: each.card),
            ],
            empty=_("No player matches"),
        )
        self.first = DayField(_("From"), None, _("The start"))
        self.last = DayField(_("To"), None, _("Today"))
        self.search.textChanged.connect(self._searched)
        for signal in (self.players.chosen, self.first.changed, self.last.changed):
            signal.connect(self.changed)
        self.setLayout(column(self.search, self.players, self.first, self.last))

    def _searched(self) -> None:
        self.refresh()
        self.changed.emit()

    def refresh(self) -> None:
        self.players.records.set_rows(self.books.players(self.search.text(), _MOST_PLAYERS))
        self.players.selectRow(0)

    def request(self) -> requests.ReportRequest:
        if (player := self.players.current()) is None:
            raise Refusal(_("Choose a player. A bettor who is named at the table appears in this list."))
        return requests.PlayerStatement(player.id, self.first.optional(), self.last.optional())


class ExceptionChooser(Chooser):
    def build(self) -> None:
        latest = lookup.latest_day(self.books)
        self.first = DayField(_("From"), latest)
        self.last = DayField(_("To"), None, _("Today"))
        self.first.changed.connect(self.changed)
        self.last.changed.connect(self.changed)
        self.setLayout(column(self.first, self.last, None))

    def request(self) -> requests.ReportRequest:
        return requests.ExceptionReport(self.first.value(), self.last.optional() or lookup.today(self.books))


class SlipRegisterChooser(ExceptionChooser):
    def request(self) -> requests.ReportRequest:
        return requests.SlipRegister(self.first.value(), self.last.optional() or lookup.today(self.books))


class OwedChooser(Chooser):
    def request(self) -> requests.ReportRequest:
        return requests.OwedReport()


class IdentityChooser(ExceptionChooser):
    def request(self) -> requests.ReportRequest:
        return requests.IdentityRegister(self.first.value(), self.last.optional() or lookup.today(self.books))


class CameraTrialChooser(Chooser):
    def build(self) -> None:
        self.first = DayField(_("From"), None, _("The start"))
        self.last = DayField(_("To"), None, _("Today"))
        self.first.changed.connect(self.changed)
        self.last.changed.connect(self.changed)
        self.setLayout(column(self.first, self.last, None))

    def request(self) -> requests.ReportRequest:
        return requests.CameraTrialReport(self.first.optional(), self.last.optional())


class RolesChooser(Chooser):
    def request(self) -> requests.ReportRequest:
        return requests.RolesReport()


class RuleCardChooser(Chooser):
    def build(self) -> None:
        form = Form()
        self.table = form.add(_("Table"), Choice[str]({}))
        self.table.currentIndexChanged.connect(self.changed)
        self.setLayout(column(form, None))

    def refresh(self) -> None:
        chosen = self.table.value() if self.table.count() else None
        self.table.set_options({table.id: table.name for table in self.books.tables()}, chosen)

    def request(self) -> requests.ReportRequest:
        table = lookup.table(self.books, self.books.table(self.table.value()).name)
        return requests.RuleCard(table.terms, table.name)


class SlipChooser(Chooser):
    def build(self) -> None:
        self.slips = TableView[Movement](
            _("Fills and credits"),
            [
                ListColumn(_("Slip"), lambda each: each.slip, stretch=True),
                ListColumn(
                    _("Kind"), lambda each: _("Void") if each.voided_at else _(MOVEMENT_KINDS[each.kind])
                ),
                ListColumn(_("Amount"), lambda each: money.figure(each.amount), figures=True),
            ],
            empty=_("Fills and credits are written on the Shift screen."),
        )
        self.slips.chosen.connect(self.changed)
        self.source = HouseList(self.slips, self.books, self.server)
        self.setLayout(column(self.source, self.slips))

    def refresh(self) -> None:
        self.source.fill(lists.slips, self.changed.emit)

    def shift_id(self) -> str:
        return slip.shift if (slip := self.slips.current()) else ""

    def request(self) -> requests.ReportRequest:
        if (slip := self.slips.current()) is None:
            advice = _("Take a fill or send a credit at a table, and its slip will be here.")
            raise Refusal(self.source.or_asking(advice))
        return requests.SlipReport(slip.id)


# The chooser for each of `reports.kinds`, in the screen's order.
CHOOSERS: dict[str, Callable[[Books, ServerLink | None], Chooser]] = {
    "shift": ShiftChooser,
    **{span: partial(PeriodChooser, span) for span in get_args(Span)},
    "accounts": AccountsChooser,
    "player": PlayerChooser,
    "exceptions": ExceptionChooser,
    "identity": IdentityChooser,
    "roles": RolesChooser,
    "slip": SlipChooser,
    "slips": SlipRegisterChooser,
    "owed": OwedChooser,
    "rules": RuleCardChooser,
    "camera": CameraTrialChooser,
}
