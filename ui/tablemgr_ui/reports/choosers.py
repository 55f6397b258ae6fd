"""For each kind of report, the fields that say which one is wanted."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tablemgr import money
from tablemgr.errors import Refusal
from tablemgr.i18n import _, pgettext
from tablemgr.overview import lists
from tablemgr.regions import day_text
from tablemgr.reports import lookup, requests
from tablemgr.reports.figures.period import Span
from tablemgr.store.books import Books
from tablemgr.store.rows import Movement, Player, ShiftRow
from tablemgr.store.text.words import MOVEMENT_KINDS
from tablemgr_ui.kit import (
    AmountField,
    Choice,
    Form,
    Label,
    ListColumn,
    TableView,
    TextField,
    Tick,
    column,
)
from tablemgr_ui.reports.day_field import DayField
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

    def day_fields(self, first: date | None = None, last: date | None = None) -> tuple[DayField, DayField]:
        fields = (
            DayField(_("From"), first, "" if first else _("The start")),
            DayField(_("To"), last, _("Today")),
        )
        for field in fields:
            field.changed.connect(self.changed)
        return fields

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


class FixedChooser(Chooser):
    """For a report that has nothing to choose."""

    def __init__(
        self, make: Callable[[], requests.ReportRequest], books: Books, server: ServerLink | None
    ) -> None:
        self._make = make
        super().__init__(books, server)

    def request(self) -> requests.ReportRequest:
        return self._make()


class DaysChooser(Chooser):
    """For a report on some gaming days: at first, from the latest with any play until today."""

    def __init__(
        self, make: Callable[[date, date], requests.ReportRequest], books: Books, server: ServerLink | None
    ) -> None:
        self._make = make
        super().__init__(books, server)

    def build(self) -> None:
        self.first, self.last = self.day_fields(lookup.latest_day(self.books))
        self.setLayout(column(self.first, self.last, None))

    def request(self) -> requests.ReportRequest:
        return self._make(self.first.value(), self.last.optional() or lookup.today(self.books))


class AccountsChooser(DaysChooser):
    def build(self) -> None:
        latest = lookup.latest_day(self.books)
        self.first, self.last = self.day_fields(latest, latest)
        advice = _("Saved as CSV or XLSX, it is one heading row and a row for each shift, with more columns.")
        self.setLayout(column(self.first, self.last, Label(advice, "muted", wrap=True), None))


class CameraTrialChooser(Chooser):
    def build(self) -> None:
        self.first, self.last = self.day_fields()
        self.setLayout(column(self.first, self.last, None))

    def request(self) -> requests.ReportRequest:
        return requests.CameraTrialReport(self.first.optional(), self.last.optional())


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
        self.first, self.last = self.day_fields()
        self.search.textChanged.connect(self._searched)
        self.players.chosen.connect(self.changed)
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
    "accounts": partial(AccountsChooser, requests.AccountsSheet),
    "player": PlayerChooser,
    "exceptions": partial(DaysChooser, requests.ExceptionReport),
    "identity": partial(DaysChooser, requests.IdentityRegister),
    "roles": partial(FixedChooser, requests.RolesReport),
    "slip": SlipChooser,
    "slips": partial(DaysChooser, requests.SlipRegister),
    "owed": partial(FixedChooser, requests.OwedReport),
    "rules": RuleCardChooser,
    "camera": CameraTrialChooser,
}
