"""A gaming day as people type it."""

import re
from datetime import date

from tablemgr.errors import Refusal, Unreadable
from tablemgr.i18n import _
from tablemgr.money import quoted

_YEAR_FIRST = re.compile(r"(?P<year>[12][0-9]{3})[-/.](?P<month>[0-9]{1,2})[-/.](?P<day>[0-9]{1,2})")
_DAY_FIRST = re.compile(r"(?P<day>[0-9]{1,2})[-/.](?P<month>[0-9]{1,2})[-/.](?P<year>[12][0-9]{3})")


def read_day(text: str) -> date:
    text = text.strip()
    if match := _YEAR_FIRST.fullmatch(text) or _DAY_FIRST.fullmatch(text):
        try:
            return date(int(match["year"]), int(match["month"]), int(match["day"]))
        except ValueError:
            pass
    raise Unreadable(_("{text} is not a date such as 2026-03-31 or 31/03/2026").format(text=quoted(text)))


def check_order(first: date | None, last: date | None) -> None:
    if first and last and last < first:
        raise Refusal(
            _("The period ends on {last}, before it starts on {first}").format(first=first, last=last)
        )
