"""Marks and cash totals in words, for the screens and the register alike."""

from tablemgr import money
from tablemgr.i18n import _
from tablemgr.store.cash import CashTotal
from tablemgr.store.rows import PlayerMark
from tablemgr.store.text.timeline import joined
from tablemgr.store.text.words import MARKS


def mark_text(mark: PlayerMark | None) -> str:
    return _(MARKS[mark.kind]) if mark else ""


def cash_text(total: CashTotal) -> str:
    parts = ((_("Cash in"), total.cash_in), (_("Chips out"), total.chips_out))
    return joined(*(f"{title} {money.show(amount)}" for title, amount in parts if amount))


def check_status(total: CashTotal) -> tuple[str, str]:
    """A code for programs, and words for people. Both are empty below the threshold."""
    if total.check:
        return (
            ("checked", _("Identity checked")) if total.check.checked else ("not_checked", _("Not checked"))
        )
    return ("waiting", _("No check recorded")) if total.reached else ("", "")
