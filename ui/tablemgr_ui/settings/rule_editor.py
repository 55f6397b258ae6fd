"""A form for any game's limits and settings, made from what the game says it has."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tablemgr import games, money
from tablemgr.errors import Unreadable
from tablemgr.games.settings import Setting
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr_ui.kit import AmountField, Choice, Form, Label, TextField, Tick, row

_MOST_LISTED = 12


class SettingField(QWidget):
    """One setting's field: a list if it has few values, or else text, with a tick for `none`."""

    edited = Signal()

    def __init__(self, setting: Setting, value: str) -> None:
        super().__init__()
        self._setting = setting
        self.ticks: dict[str, Tick] = {}
        options = {key: _(label) for key, label in setting.choices.items()}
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


class RuleEditor(Form):
    edited = Signal()

    def __init__(self, terms: Terms) -> None:
        super().__init__(4)
        self._game, self._preset = games.game(terms.game), terms.preset
        minimum, maximum = map(_, self._game.wording.limits)
        self.minimum = self.add(minimum, AmountField(terms.minimum))
        self.maximum = self.add(maximum, AmountField(terms.maximum))
        self.fields: dict[str, SettingField] = {}
        assumed = self._game.preset(terms.preset).assumed
        for setting in self._game.settings:
            mark = _("assumed") if setting.name in assumed else ""
            field = SettingField(setting, terms.settings[setting.name])
            self.fields[setting.name] = self.add(
                setting.title, field, badge=Label(mark, "badge") if mark else None
            )
            field.field.setAccessibleDescription(mark)
            field.edited.connect(self.edited)
        for limit in (self.minimum, self.maximum):
            limit.textChanged.connect(self.edited)
        self.setFocusProxy(self.minimum)

    def terms(self) -> Terms:
        """The terms entered. If they are wrong, it focuses the field to blame and raises a user's error."""
        self.minimum.value()
        self.maximum.value()
        for field in self.fields.values():
            field.check()
        return self.so_far()

    def so_far(self) -> Terms:
        """The terms entered so far. It raises a user's error too, but leaves the focus alone."""
        limits = money.read_amount(self.minimum.text()), money.read_amount(self.maximum.text())
        return self._game.terms(
            *limits, {name: field.text() for name, field in self.fields.items()}, self._preset
        )
