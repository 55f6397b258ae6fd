"""The banknotes by which a drop is counted."""

from tablemgr import money
from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.store import checks
from tablemgr.store.events import Chips

_NOTES = {
    "AUD": (100, 50, 20, 10, 5),
    "BRL": (200, 100, 50, 20, 10, 5, 2),
    "CAD": (100, 50, 20, 10, 5),
    "CHF": (1000, 200, 100, 50, 20, 10),
    "CZK": (5000, 2000, 1000, 500, 200, 100),
    "DKK": (500, 200, 100, 50),
    "EUR": (500, 200, 100, 50, 20, 10, 5),
    "GBP": (100, 50, 20, 10, 5),
    "HKD": (1000, 500, 100, 50, 20, 10),
    "HUF": (20_000, 10_000, 5000, 2000, 1000, 500),
    "JPY": (10_000, 5000, 2000, 1000),
    "KRW": (50_000, 10_000, 5000, 1000),
    "MOP": (1000, 500, 100, 50, 20, 10),
    "MXN": (1000, 500, 200, 100, 50, 20),
    "NOK": (1000, 500, 200, 100, 50),
    "NZD": (100, 50, 20, 10, 5),
    "PLN": (500, 200, 100, 50, 20, 10),
    "RON": (500, 200, 100, 50, 20, 10, 5, 1),
    "SEK": (1000, 500, 200, 100, 50, 20),
    "SGD": (1000, 100, 50, 10, 5, 2),
    "USD": (100, 50, 20, 10, 5, 2, 1),
    "ZAR": (200, 100, 50, 20, 10),
}
_ANY_OTHER = (1000, 500, 200, 100, 50, 20, 10, 5)


def banknotes_of(currency: str) -> tuple[Cents, ...]:
    """The highest first. A currency that is not listed is given the commonest values."""
    return tuple(100 * note for note in _NOTES.get(currency, _ANY_OTHER))


def checked(counted: Chips, currency: str, drop: Cents) -> Chips:
    """The banknotes of a drop, without those of which there are none. The rest of it is coins or the like."""
    for note, count in counted.items():
        if count < 0:
            raise Refusal(_("A number of banknotes cannot be below 0"), "banknotes")
        if count and note not in banknotes_of(currency):
            raise Refusal(_("There is no {note} banknote").format(note=money.show(note)), "banknotes")
    if checks.total(counted) > drop:
        raise Refusal(_("The banknotes come to more than the drop"), "banknotes")
    return {note: count for note, count in sorted(counted.items(), reverse=True) if count}


def banknotes_text(counted: Chips | None, drop: Cents) -> str:
    """Such as `4 × €50 + €2.50`. Empty for a drop that was entered as one amount."""
    if counted is None:
        return ""
    rest = drop - checks.total(counted)
    parts = [f"{count} × {money.show(note)}" for note, count in counted.items()]
    return " + ".join([*parts, money.show(rest)] if rest else parts)
