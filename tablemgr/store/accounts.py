"""Adds up a shift's float, its rounds and what was wagered."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace
from sqlalchemy import BigInteger, ColumnElement, Connection, bindparam, case, cast, func, select

from tablemgr.games.state import NEVER_AT_RISK, TIP_BET
from tablemgr.store.books_only import PREFIX
from tablemgr.store.derived import movements, rounds, shifts, tip_counts, wagers
from tablemgr.store.rows import Amendment, FloatAccount
from tablemgr.store.search_columns import word_pattern

_FIGURE_OF_MOVEMENT = {"fill": "fills", "credit": "credits", "buy-in": "buy_ins", "tip": "tips"}
# Few rounds have a bet for the dealer, and only their wagers are read.
_HAS_TIP_BET = rounds.c.features.like(word_pattern(TIP_BET))
_TIP_BETS_WON = (
    select(func.sum(wagers.c.stake + wagers.c.net))
    .where(wagers.c.shift == rounds.c.shift, wagers.c["round"] == rounds.c.number)
    .where(wagers.c.kind == TIP_BET, wagers.c.net > 0)
    .correlate(rounds)
    .scalar_subquery()
)
_RETURNED = (
    select(func.coalesce(func.sum(wagers.c.stake), 0))
    .where(wagers.c.shift == rounds.c.shift, wagers.c["round"] == rounds.c.number)
    .where(wagers.c.reason.in_(NEVER_AT_RISK))
    .correlate(rounds)
    .scalar_subquery()
)
# Only a remedy or a ruling kills a hand, and both flag the round, so no other round's wagers are read.
WAGERED = cast(rounds.c.wagered - case((rounds.c.flags != "", _RETURNED), else_=0), BigInteger)
"""What was at risk in a round. The stored column has every stake, a dead hand's too."""
_TIP_BOX = (
    select(tip_counts.c.amount)
    .where(tip_counts.c.shift == shifts.c.id)
    .order_by(tip_counts.c.at.desc(), tip_counts.c.id)
    .limit(1)
    .correlate(shifts)
    .scalar_subquery()
)
_COUNTS_AND_PLAY = (
    select(shifts.c.id, shifts.c.opener, shifts.c.closer, shifts.c.counted_drop)
    .add_columns(
        shifts.c.game.label("played"),
        func.coalesce(func.sum(rounds.c.bank_net).filter(rounds.c.bank == ""), 0).label("game"),
        func.count(rounds.c.settled_at).filter(~rounds.c.void).label("rounds"),
        func.coalesce(func.sum(WAGERED), 0).label("wagered"),
        func.coalesce(func.sum(_TIP_BETS_WON).filter(_HAS_TIP_BET), 0).label("tip_bets_won"),
        _TIP_BOX.label("tip_box"),
    )
    .outerjoin_from(shifts, rounds, rounds.c.shift == shifts.c.id)
    .group_by(shifts.c.id)
)
_MOVED = (
    select(shifts.c.id, movements.c.kind, func.sum(movements.c.amount), func.sum(movements.c.float_change))
    .join_from(shifts, movements, movements.c.shift == shifts.c.id)
    .where(movements.c.voided_at.is_(None))
    .group_by(shifts.c.id, movements.c.kind)
)


class AccountQuery:
    """Reads the accounts of any number of shifts as they were recorded, in two queries."""

    def __init__(self, which: ColumnElement[bool]) -> None:
        self._counts_and_play, self._moved = _COUNTS_AND_PLAY.where(which), _MOVED.where(which)

    def read(self, connection: Connection, **values: str) -> dict[str, FloatAccount]:
        moved: dict[str, dict[str, Any]] = defaultdict(
            lambda: dict.fromkeys([*_FIGURE_OF_MOVEMENT.values(), "outside"], 0)
        )
        for shift, kind, amount, float_change in connection.execute(self._moved, values):
            if kind in _FIGURE_OF_MOVEMENT:
                moved[shift][_FIGURE_OF_MOVEMENT[kind]] = amount
            else:
                moved[shift]["outside"] += float_change
        found = {}
        for row in connection.execute(self._counts_and_play, values):
            figures = row._asdict()
            figures["books_only"] = figures.pop("played").startswith(PREFIX)
            moved[row.id]["tips"] += int(figures.pop("tip_bets_won"))
            if (counted := figures.pop("tip_box")) is not None:
                moved[row.id]["tips"] = counted
            found[row.id] = FloatAccount(**moved[figures.pop("id")], **figures)
        return found


_OF_ONE = AccountQuery(shifts.c.id == bindparam("shift", type_=shifts.c.id.type))


def as_recorded(connection: Connection, shift_id: str) -> FloatAccount:
    return _OF_ONE.read(connection, shift=shift_id)[shift_id]


def as_signed(account: FloatAccount, amendments: Sequence[Amendment]) -> FloatAccount:
    """The account with each figure as it was before its first amendment. A ruling changes the rows too."""
    return replace(account, **{str(amendment.figure): amendment.before for amendment in reversed(amendments)})


def amended(account: FloatAccount, amendments: Iterable[Amendment]) -> FloatAccount:
    return replace(account, **{str(amendment.figure): amendment.after for amendment in amendments})
