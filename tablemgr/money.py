"""Amounts, always in whole cents: reading, writing, rounding to a chip and cutting chips."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from math import gcd
from typing import Literal, NamedTuple, TypeAlias

from tablemgr.errors import Unreadable
from tablemgr.i18n import Display, _, display
from tablemgr.regions import number_style, number_text

Cents: TypeAlias = int
Rounding: TypeAlias = Literal["up", "down"]

MAX_AMOUNT: Cents = 100_000_000_000_00
USUAL_CHIPS: tuple[Cents, ...] = (50, 1_00, 5_00, 10_00, 25_00, 100_00, 500_00, 1000_00)
MINUS = "−"

_AMOUNT = re.compile(r"([0-9]+)(?:[.,]([0-9]+))?")
_RATIO = re.compile(r"([0-9]{1,4}):([0-9]{1,4})")


def quoted(text: str) -> str:
    """A user's word, cut to a length that suits a message, with any invisible character made visible."""
    shown = "".join(char if char.isprintable() else f"<U+{ord(char):04X}>" for char in text[:40])
    return _("“{text}”").format(text=f"{shown}…" if len(text) > 40 else shown)


def read_amount(text: str) -> Cents:
    """Reads `12`, `12.5`, `12.50` or `12,50`, the same in every locale."""
    text = text.strip()
    match = _AMOUNT.fullmatch(text)
    if not match:
        raise Unreadable(
            _("{text} is not an amount: write it like 1250 or 12.50, with no sign or separator").format(
                text=quoted(text)
            )
        )
    whole, decimals = match[1].lstrip("0"), match[2] or ""
    if len(decimals) == 3 and 1 <= len(whole) <= 3:
        raise Unreadable(
            _("{text} is ambiguous: write {thousands} for thousands, or at most two decimals").format(
                text=quoted(text), thousands=whole + decimals
            )
        )
    if len(decimals) > 2:
        raise Unreadable(_("{text} has more than two decimals").format(text=quoted(text)))
    digits = whole + decimals.ljust(2, "0")
    if len(digits) > len(str(MAX_AMOUNT)) or int(digits) > MAX_AMOUNT:
        raise Unreadable(_("An amount is at most {most}").format(most=figure(MAX_AMOUNT)))
    return int(digits)


def read_signed_amount(text: str) -> Cents:
    text = text.strip()
    return -read_amount(text[1:]) if text[:1] in ("-", MINUS) else read_amount(text.removeprefix("+"))


def decimal(amount: Cents) -> Decimal:
    return Decimal(amount).scaleb(-2)


def exact(amount: Cents) -> str:
    """`105.00`: for programs."""
    return f"{decimal(amount):f}"


def plain(amount: Cents) -> str:
    """`105` or `12.50`: for the notation."""
    return exact(amount).removesuffix(".00")


def as_typed(digits: str) -> str:
    """A `plain` amount, or part of one, with the local decimal sign. `read_amount` reads it back."""
    return digits.replace(".", number_style().point)


def places(amount: Cents) -> int:
    """How many decimals an amount has in a column: none for a whole one in a currency with no minor unit."""
    return 0 if number_style().whole_currency and not amount % 100 else 2


def estimate(amount: Cents) -> Cents:
    """An average or an expectation, to the nearest whole unit in a currency with no minor one."""
    return round(amount, -2) if number_style().whole_currency else amount


def figure(amount: Cents, *, signed: bool = False, cents: bool = False) -> str:
    """`1,250` or `12.50` in the local style. `cents` gives a whole amount its `places`, for columns."""
    return _written(amount, signed, cents, False, display())


def show(amount: Cents, *, signed: bool = False, cents: bool = False) -> str:
    """Like `figure`, with the house's currency: `€20`."""
    return _written(amount, signed, cents, True, display())


@lru_cache(maxsize=4096)
def _written(amount: Cents, signed: bool, cents: bool, symbol: bool, _style: Display) -> str:
    text = number_text(decimal(abs(amount)), places(amount) if cents or amount % 100 else 0)
    if symbol:
        text = number_style().price.replace("#", text)
    return (MINUS if amount < 0 else "+" if signed and amount else "") + text


class Ratio(NamedTuple):
    """Odds paid, such as 3:2."""

    pays: int
    to: int

    def __str__(self) -> str:
        return f"{self.pays}:{self.to}"

    def __float__(self) -> float:
        """For the odds. Money is paid by `of`."""
        return self.pays / self.to

    def of(self, stake: Cents, chip: Cents = 1, rounding: Rounding = "down") -> Cents:
        """This share of a stake, as a whole number of chips."""
        chips, rest = divmod(stake * self.pays, self.to * chip)
        return (chips + (1 if rest and rounding == "up" else 0)) * chip


HALF = Ratio(1, 2)


def read_ratio(text: str) -> Ratio:
    match = _RATIO.fullmatch(text.strip())
    if not match or not int(match[1]) or not int(match[2]):
        raise Unreadable(_("{text} is not a ratio such as 3:2").format(text=quoted(text)))
    return Ratio(int(match[1]), int(match[2]))


Cut: TypeAlias = tuple[tuple[Cents, int], ...]


def cut(amount: Cents, chips: Sequence[Cents]) -> Cut | None:
    """Pairs of chip and count that make an amount, the highest chips first; None if they cannot."""
    return _cut(amount, tuple(sorted(set(chips), reverse=True)))


@lru_cache(maxsize=4096)
def _cut(amount: Cents, chips: tuple[Cents, ...]) -> Cut | None:
    if not amount:
        return ()
    if not chips or amount % gcd(*chips):
        return None
    chip = chips[0]
    # 30 from 25s and 10s needs a chip put back, so the greediest count is only the first try.
    for count in range(amount // chip, max(amount // chip - 100, -1), -1):
        if (rest := _cut(amount - count * chip, chips[1:])) is not None:
            return ((chip, count), *rest) if count else rest
    return None


def cut_text(amount: Cents, chips: Sequence[Cents]) -> str:
    """`3×25 + 10 + 5`, or nothing if the chips cannot make the amount."""
    return _cut_text(amount, tuple(chips), display())


@lru_cache(maxsize=1024)
def _cut_text(amount: Cents, chips: tuple[Cents, ...], _style: Display) -> str:
    return " + ".join(
        f"{count}×{figure(chip)}" if count > 1 else figure(chip) for chip, count in cut(amount, chips) or ()
    )
