"""Checks on what people type, which give back the value to store or refuse; and how text is compared."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from tablemgr import money
from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.money import MAX_AMOUNT, Cents

LONGEST_NAME = 80
LONGEST_NOTE = 4000
_MOST_COMPOSED = 4
"""The most characters that Unicode composes into one."""


def _storable(text: str, longest: int) -> str:
    """The text without control characters and, unless it is sure to be beyond `longest`, in one spelling."""
    kept = "".join(sign for sign in text if sign.isspace() or unicodedata.category(sign) not in ("Cc", "Cs"))
    # The time to normalise a run of accents grows with the square of its length.
    return unicodedata.normalize("NFC", kept) if len(kept) <= _MOST_COMPOSED * longest else kept


def name(text: str, *, optional: bool = False) -> str:
    text = " ".join(_storable(" ".join(text.split()), LONGEST_NAME).split())
    if not text and not optional:
        raise Refusal(_("A name is needed"), "name")
    if len(text) > LONGEST_NAME:
        raise Refusal(_("A name has at most {most} characters").format(most=LONGEST_NAME), "name")
    return text


def note(text: str) -> str:
    text = _storable(text.strip(), LONGEST_NOTE).strip()
    if len(text) > LONGEST_NOTE:
        raise Refusal(_("A note has at most {most} characters").format(most=LONGEST_NOTE), "note")
    return text


def reason(text: str) -> str:
    if not (text := note(text)):
        raise Refusal(_("Give a reason"), "note")
    return text


def folded(text: str) -> str:
    """The text without case or accents, so that `dvorak` finds Dvořák."""
    if len(text) > LONGEST_NOTE:
        raise Refusal(_("A name has at most {most} characters").format(most=LONGEST_NAME), "name")
    signs = unicodedata.normalize("NFKD", _storable(text, LONGEST_NOTE).casefold())
    return " ".join("".join(sign for sign in signs if not unicodedata.combining(sign)).split())


def language(code: str) -> str:
    if not re.fullmatch("[a-z]{2,3}(_[A-Za-z]{2,4})?", code):
        message = _("{text} is not a language code such as en or it")
        raise Refusal(message.format(text=money.quoted(code)), "language")
    return code


def amount(cents: Cents, rule: str = "amount", *, least: Cents = 1) -> Cents:
    if not least <= cents <= MAX_AMOUNT:
        message = _("The amount must be from {least} to {most}")
        raise Refusal(message.format(least=money.show(least), most=money.show(MAX_AMOUNT)), rule)
    return cents


def total(chips: Mapping[Cents, int]) -> Cents:
    return sum(chip * count for chip, count in chips.items())


def chips(counted: Mapping[Cents, int], in_use: Sequence[Cents]) -> dict[Cents, int]:
    """A checked count, the highest chips first, without those of which there are none."""
    for chip, count in counted.items():
        if count < 0:
            raise Refusal(_("A number of chips cannot be below 0"), "chips")
        if count and chip not in in_use:
            raise Refusal(_("The house has no {chip} chip").format(chip=money.show(chip)), "chips")
    amount(total(counted), "chips", least=0)
    return {chip: count for chip, count in sorted(counted.items(), reverse=True) if count}


def natural(text: str) -> str:
    """A sort key that puts Table 2 before Table 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), folded(text))
