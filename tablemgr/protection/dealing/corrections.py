"""A shift's mends, voids, mispays and rulings, and what each gave to whom."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Row

from tablemgr.errors import Refusal
from tablemgr.games.commands import Bet, Void
from tablemgr.games.state import Result
from tablemgr.money import Cents
from tablemgr.play.events import AnyRoundEvent, Flagged, Settled
from tablemgr.play.keyed_round import KeyedRound, replay
from tablemgr.protection.dealing.work import RoundCorrection
from tablemgr.store import casebook, dealers
from tablemgr.store.books import Books
from tablemgr.store.derived import movements
from tablemgr.store.rows import Movement

_MENDS = frozenset({"mend", "reopened"})
_AT_THE_TABLE = _MENDS | {"void"}


def corrections_by_dealer(
    books: Books, shift_id: str, dealt: Sequence[Row[Any]]
) -> dict[str, list[RoundCorrection]]:
    """`dealt` has the number, dealer and flags of each settled round. A ruling counts for who dealt it."""
    found: dict[str, list[RoundCorrection]] = defaultdict(list)
    for row in dealt:
        flags = set(row.flags.split())
        if flags & _AT_THE_TABLE:
            found[row.dealer] += _at_the_table(books.round_events(shift_id, row.number), flags)
        if "ruling" in flags:
            found[row.dealer] += _ruled(casebook.history(books, shift_id, row.number))
    for (dealer, number, _entry), gains in _mispays(books, shift_id).items():
        found[dealer].append(RoundCorrection("mispay", number, _moved(gains)))
    return found


def _at_the_table(events: Sequence[AnyRoundEvent], flags: set[str]) -> Iterator[RoundCorrection]:
    number, shown = events[0].round, [event.result for event in events if isinstance(event, Settled)]
    played_out = [result for result in shown if not result.void]
    if shown[-1].void:
        before = played_out[0] if played_out else _before_void(KeyedRound.fold(events))
        yield RoundCorrection("void", number, _moved(_gains(before, shown[-1])))
    elif flags & _MENDS:
        gains = _gains(played_out[0], shown[-1])
        gains.update(_from_stakes_mended_in_play(events, played_out[0]))
        yield RoundCorrection("mend", number, _moved(gains))


def _before_void(keyed: KeyedRound) -> Result:
    """What had been decided when a round was voided in play, such as the hands that had bust."""
    try:
        return replay(keyed.opening, tuple(c for c in keyed.script if not isinstance(c, Void))).result()
    except Refusal:  # today's rules may refuse what an earlier release allowed
        return Result((), ())


def _from_stakes_mended_in_play(events: Sequence[AnyRoundEvent], result: Result) -> Counter[str]:
    """The part of each main bet's result that came from changing its stake after the first card."""
    gains: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Settled):
            break
        if not isinstance(event, Flagged) or event.kind != "mend":
            continue
        was = {(old.box, old.position): old.amount for old in event.before if isinstance(old, Bet)}
        for new in (command for command in event.after if isinstance(command, Bet)):
            place = new.box, new.position
            hands = [w for w in result.wagers if (w.box, w.position) == place and w.kind == "main"]
            if stake := sum(wager.opening_stake for wager in hands):
                net = sum(wager.net or 0 for wager in hands)
                gains[new.bettor] += round(net * (new.amount - was.get(place, 0)) / stake)
    return gains


def _ruled(history: casebook.RoundHistory) -> Iterator[RoundCorrection]:
    """Rulings that changed the record or granted a payment. One that found a wrong payment is a mispay."""
    gains: Counter[str] = Counter()
    standing = history.keyed.result or Result((), ())
    for ruling in history.rulings:
        if ruling.result and ruling.fault == "record":
            gains.update(_gains(standing, ruling.result))
        standing = ruling.result or standing
    for movement in history.movements:
        if movement.kind == "payment":
            gains[movement.bettor] += movement.amount
    if moved := _moved(gains):
        yield RoundCorrection("ruling", history.keyed.number, moved)


def _mispays(books: Books, shift_id: str) -> dict[tuple[str, int | None, str], Counter[str]]:
    """By dealer and round or, with no round, entry. A mispay counts even if it was put right."""
    query = movements.select().where(
        movements.c.round_shift == shift_id, movements.c.kind == "mispay", movements.c.voided_at.is_(None)
    )
    found: dict[tuple[str, int | None, str], Counter[str]] = defaultdict(Counter)
    for each in books.database.rows(Movement, query.order_by(movements.c.arrival)):
        key = dealers.of_payment(books, each, each), each.round, each.id if each.round is None else ""
        found[key][each.bettor] += each.amount
    return found


def _gains(before: Result, after: Result) -> Counter[str]:
    gains = Counter({} if after.void else after.nets())
    gains.subtract({} if before.void else before.nets())
    return gains


def _moved(gains: Mapping[str, Cents]) -> dict[str, Cents]:
    return {bettor: amount for bettor, amount in gains.items() if amount}
