"""The field for a gaming day."""

from contextlib import suppress
from datetime import date, timedelta

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from tablemgr.errors import Unreadable
from tablemgr.i18n import _
from tablemgr.regions import day_in_figures
from tablemgr.reports.days import read_day
from tablemgr_ui.kit import (
    Button,
    Label,
    TextField,
    column,
    row,
)


def show_as_read(field: TextField) -> None:
    """Rewrites a typed date, so that its typist sees which figure was taken for the month."""
    with suppress(Unreadable), QSignalBlocker(field):
        field.setText(day_in_figures(read_day(field.text())))


class DayField(QWidget):
    """A date to type, or to step through a day at a time."""

    changed = Signal()

    def __init__(self, label: str, day: date | None, placeholder: str = "") -> None:
        super().__init__()
        self._emitted = self._text(day)
        self.field = TextField(self._emitted, placeholder)
        self.field.setAccessibleName(label)
        self.field.editingFinished.connect(self._edited)
        self.earlier, self.later = Button("‹", lambda: self._step(-1)), Button("›", lambda: self._step(1))
        self.earlier.setAccessibleName(_("The day before"))
        self.later.setAccessibleName(_("The day after"))
        self.setLayout(column(Label(label, "muted"), row(self.field, self.earlier, self.later, gap=6), gap=4))

    @staticmethod
    def _text(day: date | None) -> str:
        return day_in_figures(day) if day else ""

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
        show_as_read(self.field)
        if self.field.text() != self._emitted:
            self._emitted = self.field.text()
            self.changed.emit()
