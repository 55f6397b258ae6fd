"""Settled wagers, summed from the house's side and from a player's."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, select

from tablemgr.games.state import NEVER_AT_RISK, TIP_BET
from tablemgr.money import Cents
from tablemgr.records import Record
from tablemgr.reports.figures.takings import quotient
from tablemgr.store.derived import rounds, wagers
from tablemgr.store.rows import Movement

K = TypeVar("K")
T = TypeVar("T")


class SettledWager(NamedTuple):
    shift: str
    round: int
    box: int
    position: int
    bettor: str
    kind: str
    stake: Cents
    opening_stake: Cents
    net: Cents
    """The bettor's."""
    reason: str
    dealer: str
    started_at: datetime | None
    settled_at: datetime


def settled_wagers(connection: Connection, condition: ColumnElement[bool]) -> list[SettledWager]:
    columns = [wagers.c[name] if name in wagers.c else rounds.c[name] for name in SettledWager._fields]
    query = (
        select(*columns)
        .join_from(wagers, rounds, (rounds.c.shift == wagers.c.shift) & (rounds.c.number == wagers.c.round))
        .where(condition)
        .order_by(wagers.c.shift, wagers.c.round, wagers.c.line)
    )
    return [SettledWager._make(row) for row in connection.execute(query)]


def players_own(placed: Iterable[SettledWager]) -> list[SettledWager]:
    """These wagers without the bets for the dealer, which are in no player's result or rating."""
    return [wager for wager in placed if wager.kind != TIP_BET]


def at_risk(placed: Iterable[SettledWager]) -> list[SettledWager]:
    """These wagers without those on a dead hand, which count for no more than a void round's."""
    return [wager for wager in placed if wager.reason not in NEVER_AT_RISK]


def void_rounds(connection: Connection, shift_ids: Collection[str]) -> set[tuple[str, int]]:
    """The shift and number of each void round in those shifts."""
    query = select(rounds.c.shift, rounds.c.number).where(rounds.c.shift.in_(shift_ids), rounds.c.void)
    return {(row.shift, row.number) for row in connection.execute(query)}


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """The items by key, in the order in which the keys first appear."""
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


class WagerTotals(Record, frozen=True):
    rounds: int
    wagers: int
    wagered: Cents
    net: Cents
    """The bettors'."""

    @property
    def house_win(self) -> Cents:
        return -self.net


def tally(placed: Sequence[SettledWager]) -> WagerTotals:
    placed = at_risk(placed)
    return WagerTotals(
        len({(wager.shift, wager.round) for wager in placed}),
        len(placed),
        sum(wager.stake for wager in placed),
        sum(wager.net for wager in placed),
    )


def tally_by(placed: Iterable[SettledWager], key: Callable[[SettledWager], K]) -> dict[K, WagerTotals]:
    return {each: tally(group) for each, group in grouped(placed, key).items()}


class PersonTotals(Record, frozen=True):
    """One person's play, on every box that they bet on or behind."""

    seconds: int
    rounds: int
    average_bet: Cents | None
    """Opening main bets a round: no doubles, splits or side bets."""
    wagered: Cents
    buy_ins: Cents
    coloured_up: Cents
    chips_taken: Cents | None
    """What they left the table with. None if that was never recorded."""
    adjustments: Cents
    result: Cents
    """What their wagers came to, with the adjustments."""
    books_only: bool = False
    """All their play was at books-only tables, so that only their cash and chips are known."""

    def if_keyed(self, figure: T) -> T | None:
        return None if self.books_only else figure


def person_totals(
    placed: Sequence[SettledWager],
    movements: Iterable[Movement],
    voids: Container[tuple[str, int]],
    books_only: bool = False,
) -> PersonTotals:
    standing = [movement for movement in movements if movement.voided_at is None]
    total = tally(placed)
    opening = sum(wager.opening_stake for wager in at_risk(placed) if wager.kind == "main")
    average = quotient(opening, total.rounds)
    adjustments = sum(movement.bettor_change for movement in standing)
    by_kind = grouped(standing, lambda movement: movement.kind)
    amounts = {kind: sum(movement.amount for movement in own) for kind, own in by_kind.items()}
    return PersonTotals(
        seconds=_seconds_seated(placed, voids),
        rounds=total.rounds,
        average_bet=None if average is None else int(average),
        wagered=total.wagered,
        buy_ins=amounts.get("buy-in", 0),
        coloured_up=amounts.get("colour-up", 0),
        chips_taken=amounts.get("left"),
        adjustments=adjustments,
        result=total.net + adjustments,
        books_only=books_only,
    )


def _sittings(
    placed: Sequence[SettledWager], voids: Container[tuple[str, int]]
) -> Iterator[list[SettledWager]]:
    """Each bettor's runs of rounds. A round that they sat out ends a run, and a void one does not."""
    for own in grouped(placed, lambda wager: (wager.shift, wager.bettor)).values():
        start = 0
        for index, (last, wager) in enumerate(pairwise(own), 1):
            if any((wager.shift, number) not in voids for number in range(last.round + 1, wager.round)):
                yield own[start:index]
                start = index
        yield own[start:]


def _seconds_seated(placed: Sequence[SettledWager], voids: Container[tuple[str, int]]) -> int:
    """The seconds from each sitting's first round to its last. Time on two boxes at once counts once."""
    sittings = sorted(
        (sitting[0].started_at or sitting[0].settled_at, sitting[-1].settled_at)
        for sitting in _sittings(placed, voids)
    )
    seconds, reached = 0.0, None
    for start, end in sittings:
        seconds += max(0, (end - max(start, reached or start)).total_seconds())
        reached = max(end, reached or end)
    return round(seconds)
