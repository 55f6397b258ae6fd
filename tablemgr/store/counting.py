"""Counts of chips as people key them, and how two counts differ."""

import re
from math import prod
from typing import NamedTuple

from tablemgr.errors import Unreadable
from tablemgr.i18n import _
from tablemgr.money import Cents, quoted
from tablemgr.store.events import Chips

STACK = 20
_SUM = re.compile(r"[0-9]{1,6}( *[*×x+] *[0-9]{1,6})*")


def read_count(text: str) -> int:
    """Reads a number of chips: `103`, or by stacks, `5*20+3`. An empty text is 0."""
    if not (text := text.strip()):
        return 0
    if not _SUM.fullmatch(text):
        message = _("{text} is not a number of chips such as 103 or 5*20+3")
        raise Unreadable(message.format(text=quoted(text)))
    return sum(prod(map(int, re.split("[*×x]", term))) for term in text.split("+"))


class ChipDifference(NamedTuple):
    chip: Cents
    before: int
    after: int

    @property
    def amount(self) -> Cents:
        return self.chip * (self.after - self.before)


def differences(before: Chips, after: Chips) -> list[ChipDifference]:
    """The chips whose numbers differ between two counts, the highest first."""
    every = (ChipDifference(chip, before.get(chip, 0), after.get(chip, 0)) for chip in before | after)
    return sorted((each for each in every if each.amount), reverse=True)
