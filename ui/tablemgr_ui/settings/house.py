"""The house's settings."""

import re
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tablemgr import i18n, money
from tablemgr.i18n import LANGUAGES, _
from tablemgr.money import Cents
from tablemgr.protection.access import is_offered
from tablemgr.regions import REGIONS, number_style, region_name
from tablemgr.store import checks
from tablemgr.store.house import LONGEST_IDLE_LOCK, USUAL_IDENTITY_THRESHOLD, House
from tablemgr.store.text.words import house_changes
from tablemgr_ui.kit import (
    AmountField,
    Button,
    Card,
    Choice,
    Form,
    Label,
    NoticeBar,
    NumberField,
    TextField,
    Tick,
    column,
    row,
    scrolled,
)
from tablemgr_ui.shell.session import Session


class ChipsField(TextField):
    """The denominations, between spaces. A comma before a space only separates."""

    def set_value(self, chips: Sequence[Cents]) -> None:
        self.setText(money.as_typed("  ".join(map(money.plain, chips))))

    def value(self) -> tuple[Cents, ...]:
        return self.read(self.chips_in)

    @staticmethod
    def chips_in(text: str) -> tuple[Cents, ...]:
        return tuple(sorted(money.read_amount(word) for word in re.split(r",?[\s;]+", text.strip(" ,;"))))


def one_person_tick() -> Tick:
    return Tick(_("A one-person house: a supervisor may sign alone, and reports say so"))


def _regions() -> dict[str, str]:
    in_order = sorted(REGIONS, key=lambda region: checks.folded(region_name(region)))
    return {region: region_name(region) for region in ("", *in_order)}


class HousePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: House | None = None
        form = Form(3)
        self.name = form.add(_("House"), TextField())
        self.currency = form.add(
            _("Currency"), TextField(longest=3), hint=_("A code such as EUR, GBP or CHF")
        )
        self.zone = form.add(_("Time zone"), TextField(), hint=_("Such as Europe/Rome"))
        self.chips = form.add(_("Chips"), ChipsField(), hint=_("Their values, between spaces"))
        self.day_starts = form.add(
            _("The gaming day starts at"), NumberField(most=23), hint=_("An hour from 0 to 23")
        )
        self.threshold = form.add(_("Explain a count out by more than"), AmountField())
        self.fill_warning = form.add(
            _("Warn when the float is below"),
            NumberField(most=100),
            hint=_("Per cent of the opener; 0 never warns"),
        )
        self.large_payout = form.add(
            _("Tell the pit of a payout of at least"), AmountField(), hint=_("To one bettor; 0 never tells")
        )
        self.language = form.add(
            _("Language"), Choice(LANGUAGES), hint=_("Of reports, and of anyone who has not chosen one")
        )
        self.region = form.add(_("Numbers and CSV"), Choice(_regions()))
        usual = money.show(USUAL_IDENTITY_THRESHOLD)
        self.identity_threshold = form.add(
            _("Check identity when cash reaches"),
            AmountField(placeholder=_("Off")),
            hint=_("One person's cash in a day; {amount} is usual").format(amount=usual),
        )
        self.idle_lock = form.add(
            _("Lock an idle screen after"),
            NumberField(most=LONGEST_IDLE_LOCK),
            hint=_("Minutes; 0 never locks"),
        )
        self.example = Label(tone="active", wrap=True)
        self.region.currentIndexChanged.connect(self._show_example)
        self.language.currentIndexChanged.connect(self._show_example)
        self.suits, self.one_person = Tick(_("Key the suit of every card")), one_person_tick()
        self.protection_alerts = Tick(_("Tell the pit of game protection’s findings"))
        self.notice = NoticeBar()
        self.save_button = Button(_("Save"), self._save, "primary")
        card = Card(
            "",
            form,
            self.example,
            row(self.one_person, self.suits, None, gap=28),
            self.protection_alerts,
        )
        note = Label(_("Changes are recorded, with who made them."), "muted")
        self.setLayout(column(scrolled(column(card, None)), self.notice, row(note, None, self.save_button)))
        self.setFocusProxy(self.name)

    def refresh(self) -> None:
        house = self._session.pit.house
        self.protection_alerts.setVisible(is_offered(self._session.pit))
        if house == self._shown:
            return
        self._shown = house
        self.name.setText(house.name)
        self.currency.setText(house.currency)
        self.chips.set_value(house.chips)
        self.language.set_value(house.language)
        self.region.set_value(house.region)
        self._show_example()
        self.zone.setText(house.zone)
        self.day_starts.setText(str(house.day_starts))
        self.threshold.set_value(house.variance_threshold)
        self.fill_warning.setText(str(house.fill_warning))
        self.large_payout.set_value(house.large_payout)
        self.identity_threshold.set_value(house.identity_threshold or None)
        self.idle_lock.setText(str(house.idle_lock))
        self.suits.setChecked(house.suits_required)
        self.protection_alerts.setChecked(house.protection_alerts)
        self.one_person.setChecked(house.one_person)

    def _show_example(self) -> None:
        with i18n.using(self.language.value(), region=self.region.value()):
            amount, divider = money.show(money.estimate(1234_50)), number_style().cell_divider
        text = _("Reports write {amount}, and CSV files have “{divider}” between cells.")
        self.example.setText(text.format(amount=amount, divider=divider))

    def _save(self) -> None:
        pit = self._session.pit
        with self.notice.catching():
            house = replace(
                pit.house,
                name=self.name.required(),
                currency=self.currency.required().upper(),
                chips=self.chips.value(),
                language=self.language.value(),
                region=self.region.value(),
                zone=self.zone.required(),
                day_starts=self.day_starts.value(),
                variance_threshold=self.threshold.value(),
                fill_warning=self.fill_warning.value(),
                large_payout=self.large_payout.value(),
                identity_threshold=self.identity_threshold.optional() or 0,
                idle_lock=self.idle_lock.value(),
                suits_required=self.suits.isChecked(),
                protection_alerts=self.protection_alerts.isChecked(),
                one_person=self.one_person.isChecked(),
            )
            self._session.write(
                self,
                lambda: pit.set_house(house),
                lambda _none: self.notice.say(_("Saved"), "pay"),
                what="; ".join(house_changes(pit.house, house)),
            )
