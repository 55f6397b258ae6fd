"""The pit's stations, and moving a table between them."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.overview.tables import Overview
from tablemgr.store.stations import StationRow
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import Choice, Dialog, Form, Label, ListColumn, TableView
from tablemgr_ui.pit.wording import station_state
from tablemgr_ui.shell.session import Session


def _tables_of(station: StationRow, overview: Overview) -> str:
    return ", ".join(status.table.name for status in overview.tables if status.table.id in station.tables)


class MoveDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, overview: Overview, table_id: str) -> None:
        status = next(status for status in overview.tables if status.table.id == table_id)
        self._session, self._table_id, here, old = session, table_id, session.pit.station.id, status.station
        options = {
            station.id: joined(
                _("This station") if station.id == here else station.name,
                _tables_of(station, overview) or _("Spare"),
                station_state(station)[0],
            )
            for station in sorted(overview.stations, key=lambda each: (each.id != here, bool(each.tables)))
            if old is None or station.id != old.id
        }
        form = Form()
        self.station = form.add(_("Move it to"), Choice(options))
        notes = [Label(_("The new station carries on from the last card that the server has."), wrap=True)]
        if old and station_state(old)[1] != "pay":
            warning = _(
                "{station} is out of touch, and may hold entries that it has not sent. "
                "They will be kept for a ruling, and not counted. Make sure that nobody is dealing there."
            )
            notes.append(Label(warning.format(station=old.name), tone="warning", wrap=True))
        if not options:
            notes = [Label(_("No other station has joined the server yet."), wrap=True)]
        title = _("Move {table}").format(table=status.table.name)
        super().__init__(over, title, form, *notes, accept=_("Move the table"))
        self.accept_button.setEnabled(bool(options))

    def submit(self) -> None:
        session = self._session
        session.write(
            self,
            lambda: session.pit.station.move(self._table_id, self.station.value()),
            what=joined(self.title.text(), self.station.currentText()),
        )


class _Listed(NamedTuple):
    name: str
    tables: str
    user: str
    state: str
    tone: Tone


class StationList(Dialog):
    def __init__(self, over: QWidget, session: Session) -> None:
        self._names = session.pit.books.staff_names()
        self.list = TableView[_Listed](
            _("Stations"),
            [
                ListColumn(_("Station"), lambda row: row.name),
                ListColumn(_("Its tables"), lambda row: row.tables, stretch=True),
                ListColumn(_("Signed in"), lambda row: row.user),
                ListColumn(_("Last contact"), lambda row: row.state, tone=lambda row: row.tone),
            ],
        )
        how = Label(_("To move a table to another station, open the table and choose Move."), "muted")
        super().__init__(over, _("Stations"), self.list, how, width=820, tall=True)

    def show_stations(self, overview: Overview) -> None:
        rows = [
            _Listed(
                each.name, _tables_of(each, overview), self._names.get(each.user, ""), *station_state(each)
            )
            for each in overview.stations
        ]
        if rows != self.list.records.rows:
            bar = self.list.verticalScrollBar()
            place = bar.value()
            self.list.records.set_rows(rows)
            bar.setValue(place)
