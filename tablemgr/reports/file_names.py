"""The names that are suggested for saved files, in the current language."""

import re
import unicodedata
from datetime import date

from tablemgr.i18n import _
from tablemgr.store.rows import ShiftRow

_MOST_BYTES = 160  # a file system allows 255, and Windows counts the folders too


def of_days(title: str, *days: date | None) -> str:
    return " ".join((*(str(day) for day in dict.fromkeys(days) if day), title))


def of_shift(shift: ShiftRow) -> str:
    return " ".join((str(shift.day), _("Shift {number}").format(number=shift.number), shift.table_name))


def of_round(shift: ShiftRow, number: int) -> str:
    return " ".join((of_shift(shift), _("Round {number}").format(number=number)))


def allowed(name: str, extension: str) -> str:
    """The name as every system allows it: its letters, their accents and its digits, with hyphens between."""
    name = re.sub(r"['’](?=s\b)", "", name).lower()
    words = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in name).split()
    return f"{'-'.join(words).encode()[:_MOST_BYTES].decode(errors='ignore')}.{extension}"
