"""A search's filters, from what people type."""

from datetime import UTC, date, datetime, time, timedelta

from tablemgr.cards import FACE_DOWN, Card, read_card
from tablemgr.errors import Unreadable
from tablemgr.i18n import _
from tablemgr.money import quoted
from tablemgr.notation.text import read_number
from tablemgr.store.house import House, time_zone


def read_count(text: str) -> int:
    return read_number(text.strip(), _("a whole number"))


def about(now: datetime, minutes: int) -> tuple[datetime, datetime]:
    """The period around so many minutes ago: a quarter of that either way, and at least three minutes."""
    minutes = min(minutes, 10_000_000)
    then, leeway = now - timedelta(minutes=minutes), timedelta(minutes=max(3, minutes / 4))
    return then - leeway, then + leeway


def read_cards(text: str) -> tuple[Card, ...]:
    """The cards typed. As on the keypad, 1 is an ace and 0 a ten-value card."""
    typed = text.replace(",", " ").split()
    held = tuple(read_card({"1": "A", "0": "X"}.get(word, word)) for word in typed)
    if FACE_DOWN in held:
        raise Unreadable(_("A face-down card cannot be searched for"))
    return held


def read_time(text: str) -> time:
    """A time typed as `21:40`, `21.40`, `2140` or `21`."""
    digits = text.strip().replace(".", ":").replace(",", ":")
    hour, _colon, minute = (
        digits.partition(":") if ":" in digits or len(digits) < 3 else (digits[:-2], "", digits[-2:])
    )
    try:
        return time(int(hour), int(minute or 0))
    except (ValueError, OverflowError):
        raise Unreadable(_("{text} is not a time such as 21:40").format(text=quoted(text))) from None


def window(house: House, day: date, first: time | None, last: time | None) -> tuple[datetime, datetime]:
    """Part of a gaming day, to the end of its last minute. Small hours fall on the next date."""
    starts = time(house.day_starts)

    def moment(at: time, days: int, fold: int) -> datetime:
        local = datetime.combine(day + timedelta(days=days), at, time_zone(house.zone))
        return local.replace(fold=fold).astimezone(UTC)

    since = moment(first or starts, int(first is not None and first < starts), 0)
    until = (
        moment(starts, 1, 0) if last is None else moment(last, int(last < starts), 1) + timedelta(minutes=1)
    )
    if until <= since:
        raise Unreadable(_("The time to search up to is before the time to search from"))
    return since, until
