"""The house's tables: adding, renaming and retiring them."""

from PySide6.QtWidgets import QWidget

from tablemgr import games
from tablemgr.i18n import _
from tablemgr.reports.values import UNDEFINED
from tablemgr.store import stations
from tablemgr.store.checks import natural
from tablemgr.store.rows import TableRow
from tablemgr_ui.books_only.keeping import KeepingDialog, keeping_text
from tablemgr_ui.kit import (
    Button,
    Card,
    Choice,
    Dialog,
    Form,
    ListColumn,
    NoticeBar,
    TableView,
    TextField,
    column,
    row,
)
from tablemgr_ui.shell.session import Session


def _game(table: TableRow) -> str:
    return keeping_text(table.books_only) if table.books_only else _(games.game(table.terms.game).title)


def _limits(table: TableRow) -> str:
    if table.books_only:
        return UNDEFINED
    amount = games.game(table.terms.game).amount
    return f"{amount(table.terms.minimum)} – {amount(table.terms.maximum)}"


class TablesPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.notice = session, NoticeBar()
        columns: list[ListColumn[TableRow]] = [
            ListColumn(_("Table"), lambda one: one.name),
            ListColumn(_("Game"), _game),
            ListColumn(_("Limits"), _limits),
            ListColumn(
                _("Status"), self._status, stretch=True, tone=lambda one: "plain" if one.active else "warning"
            ),
        ]
        self.tables = TableView(_("Tables"), columns)
        self.add_button = Button(_("Add a table"), self._add, "primary")
        self.rename_button = Button(_("Rename"), self._rename)
        self.active_button = Button(_("Deactivate"), self._toggle_active)
        self.keeping_button = Button(_("Keyed or books only…"), self._choose_keeping)
        buttons = row(self.add_button, None, self.keeping_button, self.rename_button, self.active_button)
        self.setLayout(column(self.notice, Card("", buttons, self.tables)))
        self.setFocusProxy(self.tables)
        self.tables.chosen.connect(self._label_active_button)
        self.tables.opened.connect(self._rename)

    def refresh(self) -> None:
        chosen = self.tables.current() or self._session.table
        tables = sorted(self._session.pit.books.tables(), key=lambda one: (not one.active, natural(one.name)))
        self.tables.records.set_rows(tables)
        self._choose(chosen)
        self.keeping_button.setVisible(len(tables) > 1 or bool(tables[0].books_only))

    def _choose(self, table: TableRow) -> None:
        self.tables.selectRow([one.id for one in self.tables.records.rows].index(table.id))

    def _status(self, table: TableRow) -> str:
        pit = self._session.pit
        if not table.active:
            return _("Deactivated")
        if not pit.station.joined:
            return _("Active")
        if not table.moved_to:
            return pit.station.whereabouts(table)
        return _("Dealt at {station}").format(station=stations.name_of_stream(pit.books, table.moved_to))

    def _label_active_button(self, table: TableRow) -> None:
        self.active_button.setText(_("Deactivate") if table.active else _("Reactivate"))

    def _add(self) -> None:
        session, form = self._session, Form(2)
        others = {one.id: one for one in self.tables.records.rows}
        name = form.add(_("Name"), TextField())
        like = form.add(
            _("Same rules and limits as"),
            Choice(
                {key: one.name for key, one in others.items()}, (self.tables.current() or session.table).id
            ),
        )

        def add() -> None:
            text, terms = name.required(), others[like.value()].terms
            session.write(dialog, lambda: session.pit.add_table(text, terms), self._added)

        dialog: Dialog = Dialog(self, _("Add a table"), form, accept=_("Save"), on_accept=add, width=600)
        dialog.open()

    def _added(self, table: TableRow) -> None:
        self._choose(table)
        if self._session.pit.station.joined:
            text = _("{table} is added. To give it a station, open it on the Pit screen and choose Move.")
        else:
            text = _("{table} is added. To deal it, choose it under This station.")
        self.notice.say(text.format(table=table.name), "pay")

    def _choose_keeping(self) -> None:
        if table := self.tables.current():
            self.notice.clear()
            KeepingDialog(self, self._session, table).open()

    def _rename(self) -> None:
        if (table := self.tables.current()) is None:
            return
        session, form = self._session, Form()
        name = form.add(_("Name"), TextField(table.name))

        def rename() -> None:
            text = name.required()
            session.write(dialog, lambda: session.pit.change_table(table.id, name=text))

        self.notice.clear()
        dialog: Dialog = Dialog(self, _("Rename"), form, accept=_("Save"), on_accept=rename)
        dialog.open()

    def _toggle_active(self) -> None:
        if table := self.tables.current():
            pit = self._session.pit
            self.notice.clear()
            with self.notice.catching():
                self._session.write(self, lambda: pit.change_table(table.id, active=not table.active))
