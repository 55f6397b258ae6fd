"""The sample's disputes: one that stands, a short payment, one still open, and an old overpayment."""

from tablemgr.demo.house import SampleHouse
from tablemgr.games.state import Wager
from tablemgr.i18n import _
from tablemgr.pit.rulings import Ruling
from tablemgr.pit.shift import Shift
from tablemgr.review.search import Query, find
from tablemgr.store import casebook


def _latest(casino: SampleHouse, shift_id: str, event: str, *reasons: str) -> tuple[int, Wager] | None:
    """A wager that was decided for one of those reasons, in a round with no case yet."""
    books = casino.pit.books
    shift = books.shift(shift_id)
    for found in find(books, Query(shift.opened_at, shift.closed_at, shift.table_id, event=event), limit=20):
        history = casebook.history(books, found.shift, found.number)
        for wager in history.result.wagers if not history.cases else ():
            if wager.reason in reasons:
                return found.number, wager
    return None


def add_cases(casino: SampleHouse, shift: Shift) -> None:
    """Adds three cases to an open shift, whose dealer must be signed in."""
    cases = casino.pit.cases
    if found := _latest(casino, shift.id, "blackjack", "blackjack"):
        number, wager = found
        claim = _("My blackjack was paid even money, not 3 to 2.")
        case = cases.open(shift.id, number, claim, wager.bettor, "CAM4-2217")
        casino.wait(180, 300)
        cases.update(case.id, _("Surveillance saw the stake matched once, with no half on top."))
        with casino.approved():
            ruling = Ruling("corrected", "payment", paid={wager.key: wager.stake})
            cases.rule(case.id, ruling, _("Paid 1 to 1 on a blackjack. The difference is repaid."), shift)
    if found := _latest(casino, shift.id, "", "push"):
        number, wager = found
        case = cases.open(shift.id, number, _("I beat the dealer and was not paid."), wager.bettor)
        casino.wait(60, 120)
        with casino.approved():
            cases.rule(
                case.id, Ruling("stands"), _("The totals were equal. The player saw the replay and agreed.")
            )
    if found := _latest(casino, shift.id, "", "bust"):
        number, wager = found
        case = cases.open(
            shift.id, number, _("I waved the card away, and the dealer hit me anyway."), wager.bettor
        )
        cases.update(case.id, _("Asked surveillance for the hand signal."), "surveillance", "CAM4-2231")


def explain_a_shortage(casino: SampleHouse) -> None:
    """Adds a ruling on an overpayment, found after its shift had closed short."""
    books = casino.pit.books
    for shift in books.shifts(limit=12)[1:]:
        short = -(books.account(shift.id).variance or 0)
        if 0 < short <= 10_00 and (found := _latest(casino, shift.id, "", "higher", "dealer-bust")):
            number, wager = found
            casino.sign_in("supervisor")
            case = casino.pit.cases.open(
                shift.id, number, _("Surveillance reports an overpayment."), "", "SV-0413"
            )
            ruling = Ruling("corrected", "payment", paid={wager.key: (wager.net or 0) + short}, pay_now=False)
            with casino.approved("manager"):
                casino.pit.cases.rule(case.id, ruling, _("One chip too many was cut. The player had left."))
            return
