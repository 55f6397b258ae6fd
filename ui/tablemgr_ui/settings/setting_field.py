"""The field for one setting of any kind."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tablemgr.errors import Unreadable
from tablemgr.games.settings import Setting
from tablemgr_ui.kit import AmountField, Choice, TextField, Tick, row

_MOST_LISTED = 12


class SettingField(QWidget):
    """One setting's field: a list if it has few values, or else text, with a tick for `none`."""

    edited = Signal()

    def __init__(self, setting: Setting, value: str) -> None:
        super().__init__()
        self._setting = setting
        self.ticks: dict[str, Tick] = {}
        options = {key: setting.label(key) for key in setting.choices}
        self.field: Choice[str] | TextField
        if setting.kind == "choice" or (setting.kind == "number" and setting.most <= _MOST_LISTED):
            if setting.kind == "number":
                options |= {str(number): str(number) for number in range(setting.least, setting.most + 1)}
            self.field = Choice(options, value)
            self.field.currentIndexChanged.connect(self.edited)
        else:
            self.field = AmountField() if setting.kind == "amount" else TextField()
            self.field.figures = setting.kind != "ratio"
            self.field.setText("" if value in options else value)
            if isinstance(self.field, AmountField):
                self.field.set_value(self.field.so_far())  # without the stored form's `.00`
            self.field.textChanged.connect(self.edited)
            for key, label in options.items():
                self.ticks[key] = tick = Tick(label)
                tick.toggled.connect(self.field.setDisabled)
                tick.toggled.connect(self.edited)
                tick.setChecked(key == value)
        self.field.setAccessibleName(setting.title)
        self.setLayout(row(self.field, *self.ticks.values(), gap=6))

    def text(self) -> str:
        if isinstance(self.field, Choice):
            return self.field.value()
        return next((key for key, tick in self.ticks.items() if tick.isChecked()), self.field.text())

    def check(self) -> None:
        if isinstance(self.field, TextField) and self.field.isEnabled():
            try:
                self._setting.read(self.text())
            except Unreadable as error:
                self.field.refuse(str(error))
