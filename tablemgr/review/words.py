"""Cases and the effect of a ruling, in words."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from tablemgr.games.words import mispay_text, ruling_text
from tablemgr.i18n import _, ngettext
from tablemgr.money import Cents, show
from tablemgr.pit.rulings import Effect, Ruling
from tablemgr.review.replay import Replay, withdrawn_text
from tablemgr.store.books import Books
from tablemgr.store.casebook import RoundHistory
from tablemgr.store.events import CaseUpdated
from tablemgr.store.rows import Case
from tablemgr.store.text import words


class Note(NamedTuple):
    at: datetime
    who: str
    text: str


def case_notes(books: Books, history: RoundHistory, case: Case) -> list[Note]:
    names = books.staff_names()
    return [
        Note(entry.at, names.get(entry.keyed_by, ""), books.note(entry.event.note))
        for entry in history.activity
        if isinstance(entry.event, CaseUpdated) and entry.event.target == case.id and entry.event.note
    ]


def outcome(case: Case) -> str:
    return ruling_text(case.ruling, case.fault) if case.ruling else _(words.CASE_STATUSES[case.status])


def approver_of(case: Case) -> str:
    """Who approved the ruling, which is its author if a supervisor ruled alone."""
    return case.ruling_approver or case.ruled_by


def owed_text(who: str, amount: Cents) -> str:
    text = _("{who} is owed {amount}") if amount > 0 else _("{who} owes {amount}")
    return text.format(who=who, amount=show(abs(amount)))


def ago_text(at: datetime, now: datetime) -> str:
    """How many minutes ago, in words. Empty beyond three hours."""
    minutes = int((now - at).total_seconds() // 60)
    if not 0 <= minutes < 180:
        return ""
    text = ngettext("{count} min ago", "{count} min ago", minutes) if minutes else _("Just now")
    return text.format(count=minutes)


def effect_lines(replay: Replay, ruling: Ruling, effect: Effect) -> Iterator[str]:
    assert replay.history is not None
    shift = replay.history.shift
    if effect.result:
        yield _("The corrected round counts in place of the original, which stays on record.")
    if effect.game:
        text = _("Shift {number}'s win by wagers changes by {amount}.")
        yield text.format(number=shift.number, amount=show(effect.game, signed=True))
    if effect.tips:
        text = _("Shift {number}'s tips change by {amount}.")
        yield text.format(number=shift.number, amount=show(effect.tips, signed=True))
    for mispay in effect.mispays:
        wager = mispay.payment
        if wager.due == wager.paid:
            yield withdrawn_text(replay.who(mispay.bettor)) + "."
        elif (wager.box, wager.hand, mispay.bettor, wager.kind) in ruling.paid:
            yield mispay_text(wager.box, wager.due, wager.paid) + "."
    moving = {ruling.bettor: ruling.amount} if ruling.verdict == "payment" else effect.owed
    for bettor, amount in moving.items():
        if ruling.pay_now or ruling.verdict == "payment":
            text = _("Pay {amount} to {who} now.") if amount > 0 else _("Take {amount} from {who} now.")
            yield text.format(amount=show(abs(amount)), who=replay.who(bettor))
        else:
            yield owed_text(replay.who(bettor), amount) + "."
    if not moving:
        yield _("No chips move.")
    yield from (owed_text(replay.who(bettor), amount) + "." for bettor, amount in effect.left.items())
    if shift.closed_at and (effect.game or effect.tips or effect.mispays):
        yield _("That shift is closed, so its report will show a dated amendment.")
