"""A document's values as people read them, in the current language."""

from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from babel import dates, numbers

from tablemgr import money
from tablemgr.i18n import _, display
from tablemgr.reports.document import AMOUNTS, Coded, Kind, Value

UNDEFINED = "—"


def is_numeric(kind: Kind) -> bool:
    return kind in (*AMOUNTS, "number", "percent", "duration")


def happens_twice(local: datetime) -> bool:
    """Whether this is in the hour that is repeated when the clocks go back."""
    return local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()


def day_text(day: date, form: str = "medium") -> str:
    return dates.format_date(day, form, display().locale)


def time_text(moment: datetime, zone: str, *, dated: bool = False) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    text = f"{local:%H:%M} {local.tzname()}" if happens_twice(local) else f"{local:%H:%M}"
    return f"{day_text(local.date())} {text}" if dated else text


def places(value: int | Decimal) -> int:
    return max(0, -int(Decimal(value).as_tuple().exponent))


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
        return money.figure(int(value), signed=kind == "score")
    if kind in AMOUNTS:
        return (money.show if symbol else money.figure)(int(value), signed=kind == "result", cents=True)
    if kind == "duration":
        hours, minutes = divmod((int(value) + 30) // 60, 60)
        return _("{hours} h {minutes} min").format(hours=hours, minutes=f"{minutes:02}")
    if isinstance(value, int) and 0 <= value < 1000 and kind == "number":
        return str(value)
    pattern = "#,##0" + ("." + "0" * places(value) if places(value) else "")
    text = numbers.format_decimal(abs(Decimal(value)), pattern, display().locale)
    text = money.MINUS + text if value < 0 else text
    return _("{number}%").format(number=text) if kind == "percent" else text
