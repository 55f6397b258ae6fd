"""Sums up a shift from the derived tables. Entries are read only for the few rounds that were corrected."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import pairwise
from math import log, sqrt
from typing import Any, TypeAlias

from sqlalchemy import Row, select

from tablemgr import games
from tablemgr.games.state import NEVER_AT_RISK
from tablemgr.money import Cents
from tablemgr.protection.dealing.corrections import corrections_by_dealer
from tablemgr.protection.dealing.work import ACROSS_BOXES, BettorPlay, DealerWork, ShiftWork
from tablemgr.store.books import Books
from tablemgr.store.derived import exceptions, rounds, wagers

_LONGEST_ROUND = 300
"""Seconds from one round's first card to the next one's. With more, the table was standing idle."""
_BEST_WINS = 3

_Bets: TypeAlias = dict[str, list[tuple[int, Cents, Cents]]]
"""One round's main bets by bettor: each hand's box, opening stake and result."""


def shift_work(books: Books, shift_id: str) -> ShiftWork:
    with books.snapshot() as connection:
        shift = books.shift(shift_id)
        head = shift.id, shift.number, shift.table_name, shift.day
        if shift.books_only or not games.game(shift.game).house_banked:
            return ShiftWork(*head, ())
        settled = (
            select(*rounds.c["number", "dealer", "started_at", "shoe", "void", "flags"])
            .where(rounds.c.shift == shift_id, rounds.c.settled_at.is_not(None), rounds.c.bank == "")
            .order_by(rounds.c.number)
        )
        dealt = connection.execute(settled).all()
        gaps = select(exceptions.c.round).where(
            exceptions.c.shift == shift_id, exceptions.c.kind == "not-keyed"
        )
        after_gaps = set(connection.scalars(gaps))
        bets = _main_bets(books, shift_id)
        corrected = corrections_by_dealer(books, shift_id, dealt)
        variance = books.account(shift_id).variance if shift.closed_at and not shift.not_keyed else None
    numbers: dict[str, list[int]] = {dealer: [] for dealer in (*(row.dealer for row in dealt), *corrected)}
    for row in dealt:
        numbers[row.dealer].append(row.number)
    timed = _timed(dealt, bets, after_gaps)
    work = []
    for dealer, own in numbers.items():
        bettors = tuple(_bettors(own, bets))
        counts = len(own), sum(each.hands for each in bettors)
        corrections = tuple(corrected.get(dealer, ()))
        work.append(DealerWork(dealer, min(own, default=None), *counts, timed[dealer], corrections, bettors))
    return ShiftWork(*head, tuple(work), variance)


def _main_bets(books: Books, shift_id: str) -> dict[int, _Bets]:
    query = select(*wagers.c["round", "bettor", "box", "opening_stake", "net"]).where(
        wagers.c.shift == shift_id, wagers.c.kind == "main", wagers.c.reason.not_in(NEVER_AT_RISK)
    )
    bets: dict[int, _Bets] = defaultdict(dict)
    for number, bettor, box, stake, net in books.database.connection.execute(query):
        bets[number].setdefault(bettor, []).append((box, stake, net))
    return bets


def _timed(
    dealt: Sequence[Row[Any]], bets: dict[int, _Bets], after_gaps: set[int | None]
) -> dict[str, dict[int, tuple[int, float]]]:
    """Times each round until the next starts, unless a shuffle, a relief or a pause came between."""
    timed: dict[str, dict[int, tuple[int, float]]] = defaultdict(dict)
    # A round has the shoe that it opened with, so a shuffle before its first card shows only in the next.
    interrupted = after_gaps | {this.number for this, later in pairwise(dealt) if this.shoe != later.shoe}
    for this, following in pairwise(dealt):
        unbroken = (following.number, following.dealer) == (this.number + 1, this.dealer)
        if this.void or not unbroken or this.number in interrupted or following.number in interrupted:
            continue
        seconds = (following.started_at - this.started_at).total_seconds()
        boxes = len({box for hands in bets[this.number].values() for box, _stake, _net in hands})
        if boxes and 0 < seconds <= _LONGEST_ROUND:
            count, logs = timed[this.dealer].get(boxes, (0, 0.0))
            timed[this.dealer][boxes] = count + 1, logs + log(seconds)
    return timed


def _bettors(numbers: Sequence[int], bets: dict[int, _Bets]) -> Iterator[BettorPlay]:
    played: dict[str, list[tuple[int, list[Cents], Cents]]] = defaultdict(list)
    for number in numbers:
        for bettor, hands in bets[number].items():
            if stakes := [stake for _box, stake, _net in hands if stake]:
                played[bettor].append((number, stakes, sum(net for _box, _stake, net in hands)))
    for bettor, own in played.items():
        yield BettorPlay(
            bettor,
            first_round=own[0][0],
            last_round=own[-1][0],
            hands=sum(len(stakes) for _number, stakes, _net in own),
            staked=sum(sum(stakes) for _number, stakes, _net in own),
            net=sum(net for _number, _stakes, net in own),
            stakes=tuple(Counter(_as_one_stake(stakes) for _number, stakes, _net in own).items()),
            best=tuple(nlargest(_BEST_WINS, ((net, number) for number, _stakes, net in own if net > 0))),
        )


def _as_one_stake(stakes: Sequence[Cents]) -> Cents:
    apart, together = sum(stake * stake for stake in stakes), sum(stakes) ** 2
    return round(sqrt((1 - ACROSS_BOXES) * apart + ACROSS_BOXES * together))
