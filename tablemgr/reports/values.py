"""A document's values as people read them, in the current language."""

from datetime import date, datetime
from decimal import Decimal

from tablemgr import money
from tablemgr.i18n import _
from tablemgr.regions import day_text, number_text
from tablemgr.reports.document import AMOUNTS, ESTIMATES, SIGNED, Coded, Kind, Value
from tablemgr.store.house import time_zone

UNDEFINED = "—"


def is_numeric(kind: Kind) -> bool:
    return kind in (*AMOUNTS, "number", "percent", "duration")


def happens_twice(local: datetime) -> bool:
    """Whether this is in the hour that is repeated when the clocks go back."""
    return local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()


def time_text(moment: datetime, zone: str, *, dated: bool = False) -> str:
    local = moment.astimezone(time_zone(zone))
    text = f"{local:%H:%M} {local.tzname()}" if happens_twice(local) else f"{local:%H:%M}"
    return f"{day_text(local.date())} {text}" if dated else text


def places(value: int | Decimal) -> int:
    return max(0, -int(Decimal(value).as_tuple().exponent))


def to_read(amount: int | Decimal, kind: Kind) -> money.Cents:
    """An amount as people are given it. Only an estimate is ever rounded, and JSON has it in full."""
    return money.estimate(int(amount)) if kind in ESTIMATES else int(amount)


def written(value: Value, kind: Kind, zone: str, *, symbol: bool = False) -> str:
    if value is None:
        return UNDEFINED
    if isinstance(value, Coded):
        return value.label
    if isinstance(value, str):
        return value
    if isinstance(value, datetime):
        return time_text(value, zone, dated=kind != "time")
    if isinstance(value, date):
        return day_text(value)
    if kind in ("counters", "score"):
        return money.figure(int(value), signed=kind in SIGNED)
    if kind in AMOUNTS:
        return (money.show if symbol else money.figure)(
            to_read(value, kind), signed=kind in SIGNED, cents=True
        )
    if kind == "duration":
        hours, minutes = divmod((int(value) + 30) // 60, 60)
        return _("{hours} h {minutes} min").format(hours=hours, minutes=f"{minutes:02}")
    if isinstance(value, int) and 0 <= value < 1000 and kind == "number":
        return str(value)
    text = number_text(abs(Decimal(value)), places(value))
    text = money.MINUS + text if value < 0 else text
    return _("{number}%").format(number=text) if kind == "percent" else text


def sample_notice() -> str:
    return _("Sample house: these are not real records")
