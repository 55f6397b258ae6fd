"""Adds up a shift's float."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from tablemgr.store.derived import movements, rounds, shifts
from tablemgr.store.rows import Amendment, FloatAccount

_HOUSE_WIN = select(func.sum(rounds.c.bank_net)).where(rounds.c.shift == shifts.c.id, rounds.c.bank == "")
_OWN_LINE = {"fill": "fills", "credit": "credits", "buy-in": "buy_ins", "tip": "tips"}


class Sums:
    """The accounts of any number of shifts as they were recorded, in two queries."""

    def __init__(self, which: ColumnElement[bool]) -> None:
        counts = (shifts.c.opener, shifts.c.closer, shifts.c.counted_drop)
        self._counts = select(shifts.c.id, *counts, _HOUSE_WIN.scalar_subquery()).where(which)
        self._moved = (
            select(
                shifts.c.id,
                movements.c.kind,
                func.sum(movements.c.amount),
                func.sum(movements.c.float_change),
            )
            .join_from(shifts, movements, movements.c.shift == shifts.c.id)
            .where(which, movements.c.voided_at.is_(None))
            .group_by(shifts.c.id, movements.c.kind)
        )

    def read(self, connection: Connection, **values: str) -> dict[str, FloatAccount]:
        lines: dict[str, dict[str, int]] = defaultdict(
            lambda: dict.fromkeys([*_OWN_LINE.values(), "outside"], 0)
        )
        for shift, kind, amount, float_change in connection.execute(self._moved, values):
            if kind in _OWN_LINE:
                lines[shift][_OWN_LINE[kind]] = int(amount)
            else:
                lines[shift]["outside"] += int(float_change)
        return {
            shift: FloatAccount(
                opener=opener, closer=closer, counted_drop=drop, game=int(game or 0), **lines[shift]
            )
            for shift, opener, closer, drop, game in connection.execute(self._counts, values)
        }


_OF_ONE = Sums(shifts.c.id == bindparam("shift", type_=shifts.c.id.type))


def as_recorded(connection: Connection, shift_id: str) -> FloatAccount:
    return _OF_ONE.read(connection, shift=shift_id)[shift_id]


def as_signed(account: FloatAccount, amendments: Sequence[Amendment]) -> FloatAccount:
    """A ruling changes a closed shift's rows too, so the signed figure is the one that was first amended."""
    return replace(account, **{str(amendment.figure): amendment.before for amendment in reversed(amendments)})


def amended(account: FloatAccount, amendments: Iterable[Amendment]) -> FloatAccount:
    return replace(account, **{str(amendment.figure): amendment.after for amendment in amendments})
