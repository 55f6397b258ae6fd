"""What a ruling comes to: the round that then counts, and the chips that did or must move."""

from collections.abc import Iterator

from msgspec import field

from tablemgr.errors import Refusal
from tablemgr.games.commands import Script, Void
from tablemgr.games.state import Result
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.play.keyed_round import replay
from tablemgr.records import Record
from tablemgr.store import checks
from tablemgr.store.casebook import RoundHistory, WagerKey
from tablemgr.store.events import Fault, Verdict, WagerPayment


class Ruling(Record, frozen=True):
    verdict: Verdict
    fault: Fault = ""
    """Needed for a correction or a void."""
    script: Script = ()
    """The round as it really went, if it was keyed otherwise."""
    paid: dict[WagerKey, Cents] = field(default_factory=dict)
    """What wagers really got. Any other is taken to have been paid as the record had it."""
    bettor: str = ""
    amount: Cents = 0
    """Of a payment by management's decision."""
    pay_now: bool = True
    """If not, what a wrong payment leaves owing stays open on the round."""


class Mispay(Record, frozen=True):
    bettor: str
    payment: WagerPayment
    amount: Cents
    """Paid less due, less what is already on record as mispaid."""


class Effect(Record, frozen=True):
    script: Script = ()
    result: Result | None = None
    game: Cents = 0
    """What it adds to the win by wagers of the round's shift."""
    mispays: tuple[Mispay, ...] = ()
    """They belong to the round's shift, where those chips moved."""
    owed: dict[str, Cents] = field(default_factory=dict)
    """To repay, or below 0 to recover, in whichever shift is open."""
    left: dict[str, Cents] = field(default_factory=dict)
    """What stays owing after a correction of the record, which moves no chips."""
    tips: Cents = 0
    """What it adds to that shift's tips, through bets for the dealer. A counted tip box stays as found."""


def possible_rulings(history: RoundHistory, *, corrected: bool) -> list[tuple[Verdict, Fault]]:
    """The rulings to offer. `corrected` is whether there is another version of the round to rule for."""
    kinds: list[tuple[Verdict, Fault]] = [("corrected", "record"), ("corrected", "payment")]
    if not corrected:
        kinds = [("stands", ""), kinds[1], ("payment", ""), ("void", "payment"), ("void", "record")]
    return [kind for kind in kinds if history.shift.has_float or "payment" not in kind]


def effect_of(history: RoundHistory, ruling: Ruling) -> Effect:
    """What the ruling would do. This changes nothing, so a screen can show it first."""
    if ruling.verdict == "stands":
        return Effect()
    if not history.shift.has_float and ruling.fault != "record":
        raise Refusal(_("This table has no float, so only its record can be corrected"), "float")
    if ruling.verdict == "payment":
        check_bettor(history, ruling.bettor)
        checks.amount(ruling.amount)
        return Effect()
    if not ruling.fault:
        raise Refusal(_("Say whether the record or the payment was wrong"), "fault")
    before = history.standing.result
    if before is None:
        raise Refusal(_("That round is still in play: mend or void it at the table"), "round")
    script, after = _corrected(history, ruling)
    mispays = tuple(_mispays(history, ruling, before, after or before)) if history.shift.has_float else ()
    owing = history.owed((mispay.bettor, mispay.amount) for mispay in mispays)
    owed, left = (owing, {}) if ruling.fault == "payment" else ({}, owing)
    if after is None and not mispays and not owed:
        if ruling.fault == "record":
            raise Refusal(_("Nothing differs from the record: change the round in What if first"), "ruling")
        raise Refusal(_("Every wager was paid what was due: give the amount that was really paid"), "ruling")
    game = after.bank_net - before.bank_net if after and history.shift.has_float else 0
    tips = after.tips - before.tips if after and not history.tip_box_counted else 0
    return Effect(script, after, game, mispays, owed, left, tips)


def check_bettor(history: RoundHistory, bettor: str) -> None:
    if bettor not in history.places():
        raise Refusal(_("Choose somebody who played in that round"), "bettor")


def _corrected(history: RoundHistory, ruling: Ruling) -> tuple[Script, Result | None]:
    standing = history.standing
    if ruling.verdict == "void" and history.result.void:
        raise Refusal(_("That round is void already"), "void")
    script = (*standing.script, Void()) if ruling.verdict == "void" else ruling.script
    if script in ((), standing.script):
        return (), None
    state = replay(standing.opening, script)
    if not state.complete:
        message = _("The corrected round is not complete: it is waiting for {what}")
        raise Refusal(message.format(what=state.waiting_for()), "round")
    return script, state.result()


def _mispays(history: RoundHistory, ruling: Ruling, before: Result, after: Result) -> Iterator[Mispay]:
    was, now = ({wager.key: wager.net or 0 for wager in result.wagers} for result in (before, after))
    recorded = history.mispaid()
    if not ruling.paid.keys() <= {*was, *now, *recorded}:
        raise Refusal(_("There is no such wager in this round"), "bet")
    for key in was | now | recorded:
        due, paid = now.get(key, 0), was.get(key, 0) + recorded.get(key, 0)
        if ruling.fault == "payment":
            paid = ruling.paid.get(key, paid)
        elif due != was.get(key, 0):
            paid = due
        if amount := paid - due - recorded.get(key, 0):
            checks.amount(abs(amount))
            box, hand, bettor, kind = key
            yield Mispay(bettor, WagerPayment(box, hand, kind, due, paid), amount)
