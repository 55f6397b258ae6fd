"""What the Players screen shows of the whole house: who is playing, and each player's figures in brief."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from sqlalchemy import BigInteger, case, cast, func, select

from tablemgr.games.state import TIP_BET
from tablemgr.money import Cents
from tablemgr.overview import attention
from tablemgr.overview.tables import seated_bettors
from tablemgr.store import cash, derived, ratings
from tablemgr.store.blind import blind_shifts
from tablemgr.store.books import Books
from tablemgr.store.cash import CashTotal
from tablemgr.store.duplicates import is_among, kept
from tablemgr.store.marks import PlayerSighting

_bettors, _wagers, _shifts = derived.bettors.c, derived.wagers.c, derived.shifts.c
_movements, _ratings = derived.movements.c, derived.ratings.c


class PlayersNow(NamedTuple):
    playing: dict[str, str]
    """By player, their table or tables."""
    cash_today: dict[str, CashTotal]
    """By subject."""
    waiting: list[PlayerSighting | CashTotal]


class PlayerSummary(NamedTuple):
    """Over every shift played for money, as a statement has it."""

    last_day: date | None = None
    visits: int = 0
    """The gaming days on which they played, bought in or were rated."""
    buy_ins: Cents = 0
    result: Cents | None = None
    """None if no wager or payment of theirs was keyed."""


def players_now(books: Books, now: datetime | None = None) -> PlayersNow:
    now = now or datetime.now(UTC)
    with books.snapshot():
        tables: dict[str, list[str]] = {}
        for table in books.tables():
            if shift := books.open_shift_at(table.id):
                there = {each.id for each in books.players_behind(seated_bettors(books, shift.id)).values()}
                there |= {each.player for each in ratings.at_the_table(books, shift.id)}
                for player_id in there:
                    tables.setdefault(player_id, []).append(table.name)
        today = cash.totals(books, books.house().gaming_day(now), everyone=True)
        return PlayersNow(
            {player_id: ", ".join(names) for player_id, names in tables.items()},
            {total.subject: total for total in today},
            attention.waiting(books, now),
        )


def summaries(books: Books, player_ids: Sequence[str], reader: str = "") -> dict[str, PlayerSummary]:
    """The database adds these up, since a list cannot wait for every wager of every player to be read."""
    blind = sorted(blind_shifts(books, reader))
    theirs = select(_bettors.bettor, kept(_bettors.player).label("player"))
    own = theirs.where(is_among(_bettors.player, player_ids)).subquery()
    played = (
        select(own.c.player, _wagers.shift, cast(func.sum(_wagers.net), BigInteger).label("net"))
        .join_from(own, derived.wagers, _wagers.bettor == own.c.bettor)
        .where(_wagers.kind != TIP_BET, _wagers.shift.not_in(blind))
        .group_by(own.c.player, _wagers.shift)
        .subquery()
    )
    by_wagers = select(played.c.player, _shifts.day, played.c.net).join_from(
        played, derived.shifts, (_shifts.id == played.c.shift) & _shifts.has_float
    )
    bought = case((_movements.kind == "buy-in", _movements.amount), else_=0)
    by_movements = (
        select(own.c.player, _shifts.day, bought, _movements.bettor_change)
        .join_from(own, derived.movements, _movements.bettor == own.c.bettor)
        .join(derived.shifts, _shifts.id == _movements.shift)
        .where(_movements.voided_at.is_(None), _movements.shift.not_in(blind))
    )
    by_ratings = (
        select(kept(_ratings.player), _shifts.day)
        .join_from(derived.ratings, derived.shifts, _shifts.id == _ratings.shift)
        .where(is_among(_ratings.player, player_ids), ~_ratings.void)
    )
    days: dict[str, set[date]] = {player_id: set() for player_id in player_ids}
    buy_ins, results = dict.fromkeys(player_ids, 0), dict[str, Cents]()
    with books.snapshot() as connection:
        lines = [(player, day, 0, net) for player, day, net in connection.execute(by_wagers)]
        lines += [
            (who, day, amount, change or None)
            for who, day, amount, change in connection.execute(by_movements)
        ]
        lines += [(player, day, 0, None) for player, day in connection.execute(by_ratings)]
    # One who was asked for may have been merged since.
    for player, day, amount, net in (line for line in lines if line[0] in days):
        days[player].add(day)
        buy_ins[player] += amount
        if net is not None:
            results[player] = results.get(player, 0) + net
    return {
        player: PlayerSummary(
            max(own_days, default=None), len(own_days), buy_ins[player], results.get(player)
        )
        for player, own_days in days.items()
    }
