"""Buttons for the books-only tables that one station runs."""

from functools import partial

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QGridLayout, QWidget

from tablemgr.i18n import _, pgettext
from tablemgr.store import ratings
from tablemgr.store.books_only import game_title
from tablemgr.store.rows import TableRow
from tablemgr.store.text.timeline import joined
from tablemgr.store.text.words import rated_text
from tablemgr_ui.kit import Button, Choice, clear, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.theme import theme

_ACROSS = 5


class TableSwitcher(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._grid = session, QGridLayout()
        self.buttons: dict[str, Button] = {}
        self.keyed = Choice[str]({})
        self.keyed.setAccessibleName(_("Keyed tables"))
        self.keyed.setMinimumContentsLength(16)
        self.keyed.activated.connect(lambda: self._go_to(self.keyed.value()))
        self._grid.setSpacing(6)
        layout = row(self._grid, None, self.keyed)
        layout.setContentsMargins(QMargins(12, 12, 12, 0) * theme.growth)
        self.setLayout(layout)

    def refresh(self) -> None:
        here, shown = self._session.tables_here, self._session.table.id
        own = [table for table in here if table.books_only]
        if list(self.buttons) != [table.id for table in own]:
            clear(self._grid)
            self.buttons = {table.id: Button("", partial(self._go_to, table.id)) for table in own}
            for index, button in enumerate(self.buttons.values()):
                button.setCheckable(True)
                self._grid.addWidget(button, *divmod(index, _ACROSS))
        for table in own:
            self.buttons[table.id].setText(f"{table.name}\n{self._state(table)}")
            self.buttons[table.id].setChecked(table.id == shown)
        keyed = {table.id: table.name for table in here if not table.books_only}
        self.keyed.set_options({"": _("Keyed tables"), **keyed}, shown)
        self.keyed.setVisible(bool(keyed))

    def _state(self, table: TableRow) -> str:
        books, game = self._session.pit.books, game_title(table.books_only)
        if (shift := books.open_shift_at(table.id)) is None:
            return joined(game, pgettext("status of a shift", "Closed"))
        return joined(game, rated_text(len(ratings.at_the_table(books, shift.id))))

    def turn(self, step: int) -> None:
        tables, shown = list(self.buttons), self._session.table.id
        if shown in tables:
            self._go_to(tables[(tables.index(shown) + step) % len(tables)])

    def _go_to(self, table_id: str) -> None:
        if table_id:
            self._session.move_to(table_id)
            self._session.screen_wanted.emit("table")
