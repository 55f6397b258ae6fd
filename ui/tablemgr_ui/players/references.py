"""Every check of identity, for a manager to correct or erase its reference. Unnamed bettors' are here too."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.reports.values import time_text
from tablemgr.store import cash
from tablemgr.store.rows import IdentityCheck, Player
from tablemgr_ui.kit import Dialog, Form, ListColumn, TableView, TextField
from tablemgr_ui.shell.session import Session

_Line = tuple[IdentityCheck, Player | None]


class ReferencesDialog(Dialog):
    def __init__(self, over: QWidget, session: Session) -> None:
        self._session, books = session, session.pit.books
        zone, names = books.house().zone, books.staff_names()
        columns: list[ListColumn[_Line]] = [
            ListColumn(_("When"), lambda line: time_text(line[0].at, zone, dated=True)),
            ListColumn(_("Player"), lambda line: line[1].label if line[1] else _("Unnamed bettor")),
            ListColumn(_("Supervisor"), lambda line: names.get(line[0].supervisor, "")),
            ListColumn(_("Reference"), lambda line: books.note(line[0].note) or _("Erased"), stretch=True),
        ]
        self.list = TableView(_("References"), columns, _("No check recorded"))
        self.list.records.set_source(lambda listed, limit: cash.checks(books, len(listed), limit))
        self.list.selectRow(0)
        super().__init__(
            over, _("References"), self.list, accept=_("Correct"), cancel=_("Close"), width=960, tall=True
        )
        self.list.opened.connect(self.accept)

    def submit(self) -> None:
        self.stay()
        pit, line = self._session.pit, self.list.current()
        if not (line and (text := pit.books.note(line[0].note))):
            return
        form = Form()
        field = form.add(_("Reference"), TextField(text), hint=_("Leave it empty to erase it for good."))

        def save() -> None:
            correct = partial(pit.notes.correct_note, line[0].note, field.text())
            self._session.write(dialog, correct, lambda _nothing: self.list.refit())

        dialog = Dialog(self, _("Correct"), form, accept=_("Save"), on_accept=save)
        dialog.open()
