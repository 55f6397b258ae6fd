"""The field for a gaming day."""

from contextlib import suppress
from datetime import date, timedelta

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tablemgr.errors import Unreadable
from tablemgr.i18n import _
from tablemgr.regions import is_day_first
from tablemgr.reports.days import read_day
from tablemgr_ui.kit import (
    Button,
    Label,
    TextField,
    column,
    row,
)


class DayField(QWidget):
    """A date to type, or to step through a day at a time."""

    changed = Signal()

    def __init__(self, label: str, day: date | None, placeholder: str = "") -> None:
        super().__init__()
        self._emitted = self._text(day)
        self.field = TextField(self._emitted, placeholder, longest=12)
        self.field.setAccessibleName(label)
        self.field.editingFinished.connect(self._edited)
        self.earlier, self.later = Button("‹", lambda: self._step(-1)), Button("›", lambda: self._step(1))
        self.earlier.setAccessibleName(_("The day before"))
        self.later.setAccessibleName(_("The day after"))
        self.setLayout(column(Label(label, "muted"), row(self.field, self.earlier, self.later, gap=6), gap=4))

    @staticmethod
    def _text(day: date | None) -> str:
        """Year first wherever `03/04/2026` would be taken for the fourth of March."""
        if day is None:
            return ""
        return f"{day:%d/%m/%Y}" if is_day_first() else day.isoformat()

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
        with suppress(Unreadable):
            self.field.setText(self._text(self.value()))  # shows how it was read
        if self.field.text() != self._emitted:
            self._emitted = self.field.text()
            self.changed.emit()
