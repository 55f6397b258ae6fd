"""Where this station's backups go, and those that it has."""

from pathlib import Path

from babel.units import format_unit
from PySide6.QtWidgets import QFileDialog, QWidget

from tablemgr import backups
from tablemgr.backups import BackupFile
from tablemgr.home import typed_path
from tablemgr.i18n import _, display
from tablemgr.regions import number_text
from tablemgr.reports.values import time_text
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import (
    Button,
    Card,
    Form,
    Label,
    ListColumn,
    NoticeBar,
    NumberField,
    TableView,
    TextField,
    column,
    row,
    scrolled,
)
from tablemgr_ui.kit.files import file_dialog
from tablemgr_ui.shell.session import Session


def _size(backup: BackupFile) -> str:
    return format_unit(
        number_text(backup.size / 1e6, 1), "digital-megabyte", "short", locale=display().locale
    )


class BackupsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._pit, self._scheduler = session.pit, session.scheduler
        self._scheduler.read_plan()
        plan, form = self._scheduler.plan, Form()
        self.folder = form.add(
            _("Folder"),
            TextField(plan.folder, _("Beside the records"), longest=1000),
            hint=_("Choose another disk: a backup beside the records is lost with them."),
        )
        self.keep = form.add(
            _("Backups to keep"),
            # With no figure to trust, the manager must give one: a default could delete backups.
            NumberField(None if self._scheduler.unreadable else plan.keep, least=1, most=backups.MOST_KEPT),
            hint=_("The last of each of {months} months is kept as well.").format(months=backups.MONTHS_KEPT),
        )
        self.save_button = Button(_("Save"), self._save, "primary")
        self.now_button = Button(_("Back up now"), self._scheduler.back_up)
        when = (
            _("A sample house is backed up only when you ask.")
            if self._pit.house.sample
            else _("The records and the training file are copied and checked whenever a shift closes.")
        )
        settings = Card(
            _("Automatic backups"),
            Label(when, "muted", wrap=True),
            form,
            row(Button(_("Choose a folder…"), self._browse), None, self.save_button),
            None,
        )
        self.list = TableView[BackupFile](
            _("Backups"),
            [
                ListColumn(_("Made"), lambda backup: time_text(backup.at, self._pit.house.zone, dated=True)),
                ListColumn(_("File"), lambda backup: backup.path.name, stretch=True),
                ListColumn(_("Size"), _size, figures=True),
            ],
            empty=_("Working…"),
        )
        self._listing: Job | None = None
        self.place, self.notice = Label(kind="small", wrap=True), NoticeBar()
        self.warning = Label(tone="take", wrap=True)
        how = _("To go back to one, close tablemgr, move the records aside, and run: tablemgr restore FILE")
        made = Card(
            "",
            row(Label(_("Backups"), "heading"), None, self.now_button),
            self.place,
            self.warning,
            self.list,
            Label(how, "small", wrap=True),
        )
        cards = row(scrolled(column(settings)), made)
        cards.setStretch(0, 2)
        cards.setStretch(1, 3)
        self.setLayout(column(self.notice, cards))
        self.setFocusProxy(self.folder)
        self._scheduler.changed.connect(self.refresh)

    def refresh(self) -> None:
        scheduler, path = self._scheduler, self._pit.path
        scheduler.read_plan()
        self.now_button.setText(_("Backing up…") if scheduler.busy else _("Back up now"))
        self.now_button.setEnabled(not scheduler.busy)
        self.place.setText(_("In {path}").format(path=backups.folder_of(path, scheduler.plan)))
        self.warning.setText(scheduler.warning or scheduler.unreadable)
        self.warning.setVisible(bool(self.warning.text()))
        self.notice.clear()
        # The folder may be on a network drive that has stopped answering.
        station = self._pit.books.database.fact("station")
        if self._listing:
            self._listing.cancel()
        self._listing = Job(
            self, backups.listed, path, station, scheduler.plan, done=self._show_list, failed=self._not_listed
        )

    def _show_list(self, found: list[BackupFile]) -> None:
        self.list.empty = _("There is no backup in this folder yet.")
        self.list.records.set_rows(found)

    def _not_listed(self, cause: str) -> None:
        self._show_list(list(self.list.records.rows))
        self.notice.say(cause)

    def _browse(self) -> None:
        now = Path(self.folder.text()) if self.folder.text() else None
        dialog = file_dialog(
            self, _("Folder for backups"), lambda path: self.folder.setText(str(path)), "", now
        )
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
        dialog.open()

    def _save(self) -> None:
        # A path copied from a file manager often comes in quotes.
        typed = self.folder.text().strip().strip('"')
        with self.notice.catching():
            self._scheduler.choose(str(typed_path(typed)) if typed else "", self.keep.value())
