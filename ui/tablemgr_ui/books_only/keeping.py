"""Chooses whether a table is keyed card by card or is books-only, and for which game."""

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.store import books_only
from tablemgr.store.checks import LONGEST_NAME
from tablemgr.store.rows import TableRow
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import Choice, Dialog, Form, Label, TextField
from tablemgr_ui.shell.session import Session

_OTHER = "?"


def keeping_text(stored_game: str) -> str:
    if not stored_game:
        return _("Card by card")
    return _("{game}, books only").format(game=books_only.game_title(stored_game))


class KeepingDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, table: TableRow) -> None:
        self._session, self._table = session, table
        named = (each.books_only for each in session.pit.books.tables() if each.books_only)
        known = dict.fromkeys(("", *map(books_only.stored_game, books_only.USUAL), *named))
        options = {each: keeping_text(each) for each in known} | {_OTHER: _("Another game, books only")}
        form, self._other = Form(), Form()
        self.game = form.add(_("From the next shift"), Choice(options, table.books_only))
        self.name = self._other.add(_("The game's name"), TextField(longest=LONGEST_NAME))
        text = _(
            "At a books-only table no card is keyed. It has a float, slips, buy-ins, a drop, tips and"
            " ratings of players, and its win by count is in the day's report."
        )
        title = _("How is play at {table} recorded?").format(table=table.name)
        super().__init__(over, title, Label(text, "muted", wrap=True), form, self._other, accept=_("Save"))
        self._other.hide()
        self.game.currentIndexChanged.connect(lambda: self._other.setVisible(self.game.value() == _OTHER))

    def submit(self) -> None:
        chosen = self.game.value()
        name = self.name.required() if chosen == _OTHER else books_only.game_name(chosen)
        what = joined(self._table.name, keeping_text(name and books_only.stored_game(name)))
        self._session.write(self, lambda: self._session.pit.set_books_only(self._table.id, name), what=what)
