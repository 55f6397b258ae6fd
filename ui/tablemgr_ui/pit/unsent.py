"""Ruling on what a table's old station keyed after the table had been moved."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _, ngettext
from tablemgr.overview.unsent import UnsentEntries, UnsentLine, evidence
from tablemgr.reports.values import time_text
from tablemgr_ui.kit import Dialog, Form, Label, ListColumn, TableView, TextField, Tick
from tablemgr_ui.shell.session import Session


def rule_on(over: QWidget, session: Session, unsent_id: str, failed: Callable[[str], None]) -> None:
    def show(found: UnsentEntries) -> None:
        if over.isVisible() and not any(isinstance(each, UnsentDialog) for each in Dialog.all_open(over)):
            UnsentDialog(over, session, found).open()

    session.server.ask(over, evidence, unsent_id, done=show, failed=failed)


class UnsentDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, found: UnsentEntries) -> None:
        self._session, self._found, group, zone = session, found, found.group, session.pit.house.zone
        self.list = TableView[UnsentLine](
            _("Entries"),
            [
                ListColumn(_("Time"), lambda line: time_text(line.at, zone)),
                ListColumn(_("Keyed by"), lambda line: line.keyed_by),
                ListColumn(_("Round"), lambda line: str(line.round or ""), figures=True),
                ListColumn(_("Entry"), lambda line: line.text, stretch=True),
                ListColumn(_("Amount"), lambda line: line.amount, figures=True),
            ],
            empty=_("None of these entries moved chips."),
        )
        text = ngettext(
            "{station} sent {count} entry after the table had been moved, keyed at {day}.",
            "{station} sent {count} entries after the table had been moved, the first keyed at {day}.",
            group.count,
        ).format(station=group.station, count=group.count, day=time_text(group.first_at, zone, dated=True))
        advice = _(
            "Such entries are kept, and count in no figure. If chips really moved, "
            "record that at the table or amend the shift, and say here what was done."
        )
        self.every_key, form = Tick(_("Show every key, and not only the money")), Form()
        self.ruling = form.add(_("Ruling"), TextField(session.pit.books.note(group.note), longest=1000))
        may_rule = group.ruled_at is None and not session.pit.access.reads_only
        self.ruling.setReadOnly(not may_rule)
        super().__init__(
            over,
            _("{table}: entries after a move").format(table=found.table),
            Label(f"{text} {advice}", wrap=True),
            self.every_key,
            self.list,
            form,
            accept=_("Record the ruling") if may_rule else "",
            width=940,
            tall=True,
        )
        self.accept_button.setEnabled(may_rule)
        self.body.setStretchFactor(self.list, 1)
        self.every_key.toggled.connect(self._fill)
        self._fill()

    def take_focus(self) -> None:
        self.ruling.setFocus()

    def _fill(self) -> None:
        every = self.every_key.isChecked()
        self.list.records.set_rows([line for line in self._found.lines if every or line.amount])

    def submit(self) -> None:
        session = self._session
        session.write(self, lambda: session.pit.station.rule_on(self._found.group.id, self.ruling.required()))
