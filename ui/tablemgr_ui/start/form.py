"""The one short form that sets up a house, its first table and its manager."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimeZone
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr import games, i18n, money
from tablemgr.errors import TablemgrError
from tablemgr.games.blackjack.example import rounding_example
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.pit.gateway import Pit
from tablemgr.store.house import USUAL_IDLE_LOCK, House, zone_named
from tablemgr_ui.kit import (
    AmountField,
    Button,
    Card,
    Form,
    Label,
    NoticeBar,
    PinField,
    TextField,
    column,
    row,
    scrolled,
)
from tablemgr_ui.kit.basics import ENTER_KEYS
from tablemgr_ui.settings.house import ChipsField, one_person_tick
from tablemgr_ui.settings.setting_field import SettingField

_ASKED = ("hole_card", "rounding")
_MINIMUMS_IN_A_LARGE_PAYOUT = 100


def _own_zone() -> str:
    """This computer's time zone. Windows has one for Rome and Berlin, which Qt tells apart by the country."""
    return zone_named(QTimeZone.systemTimeZoneId().toStdString()) or "UTC"


class SetUpForm(QWidget):
    def __init__(
        self, pit: Callable[[], Pit], begin: Callable[[], object], back: Callable[[], object]
    ) -> None:
        super().__init__()
        self._pit, self._begin = pit, begin
        self._game = game = games.game("blackjack")

        house = Form(3)
        self.house = house.add(_("House"), TextField(placeholder=_("As printed on reports")), span=2)
        self.currency = house.add(_("Currency"), TextField("EUR", longest=3))
        self.chips = house.add(_("Chips"), ChipsField(), hint=_("Their values, between spaces"), span=3)
        self.chips.set_value(money.USUAL_CHIPS)

        table = Form(6)
        self.table = table.add(_("Table"), TextField("BJ-01"), span=2)
        self.minimum = table.add(_("Minimum"), AmountField(game.usual_limits[0]), span=2)
        self.maximum = table.add(_("Maximum"), AmountField(game.usual_limits[1]), span=2)
        usual = game.preset(game.default_preset).settings
        self.rules = {
            name: table.add(
                _(game.setting(name).title), SettingField(game.setting(name), usual[name]), span=3
            )
            for name in _ASKED
        }
        self.example = Label(tone="active", wrap=True)

        manager = Form(3)
        self.manager = manager.add(_("Your name"), TextField())
        self.pin = manager.add(_("A PIN of 4 to 12 digits"), PinField())
        self.pin_again = manager.add(_("The PIN again"), PinField())
        self.one_person = one_person_tick()
        self.one_person.setChecked(True)

        self.notice = NoticeBar()
        self.back_button, self.send_button = (
            Button(_("Back"), back),
            Button(_("Set up the table"), self._send, "primary"),
        )
        upper = row(
            Card(_("The house"), house, None),
            Card(_("The blackjack table"), table, self.example, None),
            gap=12,
        )
        upper.setStretch(0, 4)
        upper.setStretch(1, 5)
        later = Label(
            _("The other rules are Saint-Vincent's. Change any of them in Settings."), "muted", wrap=True
        )
        foot = row(later, self.back_button, self.send_button)
        foot.setStretch(0, 1)
        cards = column(
            Label(_("Set up a real table"), "title"),
            upper,
            Card(_("The manager"), manager, self.one_person),
            self.notice,
            foot,
            gap=12,
        )
        middle = row(None, column(None, cards, None), None, margin=12)
        middle.setStretch(1, 14)
        self._area = scrolled(middle)
        self.setLayout(column(self._area))
        self.setFocusProxy(self.house)
        for field in (self.currency, self.chips, self.minimum, self.maximum):
            field.textChanged.connect(self._show_example)
        self.rules["rounding"].edited.connect(self._show_example)
        self._show_example()

    def _terms(self) -> Terms:
        changes = {name: field.text() for name, field in self.rules.items()}
        changes["smallest_chip"] = money.exact(ChipsField.chips_in(self.chips.text())[0])
        return self._game.terms(
            money.read_amount(self.minimum.text()), money.read_amount(self.maximum.text()), changes
        )

    def _show_example(self) -> None:
        try:
            with i18n.using(currency=self.currency.text().strip().upper()):
                self.example.setText(rounding_example(self._terms()))
        except TablemgrError:
            self.example.setText("")

    def _send(self) -> None:
        with self.notice.catching():
            name, currency, chips = (
                self.house.required(),
                self.currency.required().upper(),
                self.chips.value(),
            )
            house = House(
                name,
                _own_zone(),
                currency,
                chips,
                i18n.display().language,
                one_person=self.one_person.isChecked(),
                idle_lock=0 if self.one_person.isChecked() else USUAL_IDLE_LOCK,
            )
            house.check()
            table = self.table.required()
            self.minimum.value()
            self.maximum.value()
            with i18n.using(currency=currency):
                terms = self._terms()
            # Or a dong house's Pit screen would tell of every win.
            large = min(
                max(house.large_payout, _MINIMUMS_IN_A_LARGE_PAYOUT * terms.minimum), money.MAX_AMOUNT
            )
            house = replace(house, large_payout=large)
            manager, pin = self.manager.required(), self.pin.required()
            if self.pin_again.required() != pin:
                self.pin_again.refuse(_("It is not the same as the first"))
            self._pit().set_up(house, manager, pin, table, terms)
            self._begin()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.back_button.click()
        elif event.key() not in ENTER_KEYS:
            event.ignore()
        elif self.pin_again.text():
            self._send()
        else:
            self._area.focusNextPrevChild(True)
