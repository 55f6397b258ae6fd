"""Shows what importing a list would do, and then does it."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from tablemgr.games.view import Tone
from tablemgr.i18n import _, labelled
from tablemgr.importing import preview
from tablemgr.importing.headings import ListKind
from tablemgr.importing.listing import faults_text
from tablemgr.importing.preview import STATUSES, ImportPreview, PreviewRow, RowStatus
from tablemgr.pit.imports import OutOfDate
from tablemgr.store.text.words import ROLES
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import Button, Choice, Dialog, Label, ListColumn, NoticeBar, TableView, Tick, row
from tablemgr_ui.shell.session import Session

_TONES: dict[RowStatus, Tone] = {"wrong": "take", "changed": "warning", "new": "pay", "known": "plain"}


def _columns(kind: ListKind) -> list[ListColumn[PreviewRow]]:
    details: list[ListColumn[PreviewRow]] = [ListColumn(_("Card number"), lambda one: one.person.card)]
    if kind == "staff":
        details = [
            ListColumn(_("Role"), lambda one: _(ROLES[one.person.role]) if one.person.role else ""),
            ListColumn(_("Licence number"), lambda one: one.person.licence),
        ]
    return [
        ListColumn(_("Row"), lambda one: str(one.person.number), figures=True),
        ListColumn(_("Status"), lambda one: _(STATUSES[one.status]), tone=lambda one: _TONES[one.status]),
        ListColumn(_("Name"), lambda one: one.person.name),
        *details,
        ListColumn(_("Note"), lambda one: one.remark, stretch=True),
    ]


class ImportDialog(Dialog):
    def __init__(
        self, over: QWidget, session: Session, kind: ListKind, path: Path, outcome: NoticeBar
    ) -> None:
        self._session, self._kind, self._path, self._outcome = session, kind, path, outcome
        self._job: Job | None = None
        self.found: ImportPreview | None = None
        self.summary, self.source = Label(kind="strong"), Label(kind="muted", wrap=True)
        self.sheet: Choice[str] = Choice({"": ""})
        self.sheet.setAccessibleName(_("Sheet"))
        self.sheet.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.rows = TableView(_("Import"), _columns(kind))
        self.rows.least_stretch = 360  # or one long name would leave no room for any row's note
        self.advice = Label(tone="warning", wrap=True)
        self.none_erased = Tick(_("I have checked that no new row is an erased player"))
        title = _("Import players from {file}") if kind == "players" else _("Import staff from {file}")
        parts = row(self.summary, None, self.sheet), self.source, self.rows, self.advice, self.none_erased
        super().__init__(
            over, title.format(file=path.name), *parts, accept=_("Import"), width=1180, tall=True
        )
        self.body.setStretchFactor(self.rows, 1)
        self.again_button = Button(_("Read the file again"), self._read_again)
        self.buttons.insertWidget(0, self.again_button)
        self.sheet.hide()
        self.sheet.activated.connect(self._read_again)
        self.none_erased.toggled.connect(self._enable)
        self.rows.chosen.connect(self._explain)
        self.closed.connect(self._stop_reading)
        self._read()

    def _read_again(self) -> None:
        self.notice.clear()
        self._read()

    def _read(self) -> None:
        self._stop_reading()
        self._show(None)
        self.rows.empty = _("Reading the file…")
        sheet = self.sheet.value() if self.sheet.count() > 1 else ""
        arguments = self._session.pit.path, self._path, self._kind, sheet
        self._job = Job(self, preview.of_file, *arguments, done=self._show, failed=self._fail)

    def _stop_reading(self) -> None:
        if self._job:
            self._job.cancel()

    def _fail(self, cause: str) -> None:
        self.rows.empty = ""
        self.rows.viewport().update()
        self.notice.say(cause)

    def _show(self, found: ImportPreview | None) -> None:
        self.found, rows = found, found.rows if found else []
        self.rows.records.set_source(lambda shown, limit: rows[len(shown) : len(shown) + limit])
        self.summary.setText(found.summary() if found else "")
        self.source.setText("\n".join(found.listing.remarks()) if found else "")
        wrong = found.counts.get("wrong", 0) if found else 0
        advice = self._advice(found) if found and not wrong else ""
        self.advice.setText(advice)
        self.advice.setVisible(bool(advice))
        self.none_erased.setChecked(False)
        self.none_erased.setVisible(bool(found and not wrong and found.erasure_warning()))
        if found:
            self.sheet.set_options({each: each for each in found.listing.sheets or [""]}, found.listing.sheet)
            self.sheet.setVisible(len(found.listing.sheets) > 1)
        if wrong:
            self.rows.selectRow(0)
        self._enable()

    def _explain(self, chosen: PreviewRow) -> None:
        """Gives a wrong row's cause in full, since the list may have to cut it short."""
        if self.found and chosen.status == "wrong":
            cause = labelled(self.found.listing.place(chosen.person.number), chosen.remark)
            self.notice.say(f"{cause}\n{faults_text(self.found.counts['wrong'])}")

    def _advice(self, found: ImportPreview) -> str:
        if set(found.counts) == {"known"}:
            return _("Everybody in this list is known already, so there is nothing to import.")
        lines, station = [found.erasure_warning(), found.pin_advice()], self._session.pit.station
        if station.joined and not station.online and self._kind == "players":
            lines += [
                _(
                    "The server is out of reach. "
                    "Import this list at no other station, or its players are added twice."
                )
            ]
        return "\n".join(filter(None, lines))

    def _enable(self) -> None:
        counts = self.found.counts if self.found else {}
        confirmed = self.none_erased.isHidden() or self.none_erased.isChecked()
        self.accept_button.setEnabled(confirmed and "wrong" not in counts and bool(counts.keys() - {"known"}))

    def submit(self) -> None:
        assert self.found
        changes, text = self.found.changes, f"{self.found.outcome()} {self.found.pin_advice()}".strip()
        try:
            self._session.write(self, lambda: self._session.pit.imports.save(changes))
        except OutOfDate:
            self._read()
            raise
        self._outcome.say(text, "pay")
