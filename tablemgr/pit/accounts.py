"""Adds up a shift's float."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, func, select

from tablemgr.pit.derived import movements, rounds, shifts
from tablemgr.pit.rows import Account, Amendment

_SHIFT = bindparam("shift", type_=shifts.c.id.type)
_HOUSE_WIN = select(func.sum(rounds.c.bank_net)).where(rounds.c.shift == _SHIFT, rounds.c.bank == "")
_COUNTS = select(shifts.c.opener, shifts.c.closer, shifts.c.counted_drop, _HOUSE_WIN.scalar_subquery()).where(
    shifts.c.id == _SHIFT
)
_MOVED = (
    select(movements.c.kind, func.sum(movements.c.amount), func.sum(movements.c.float_change))
    .where(movements.c.shift == _SHIFT, movements.c.voided_at.is_(None))
    .group_by(movements.c.kind)
)
_OWN_LINE = {"fill": "fills", "credit": "credits", "buy-in": "buy_ins", "tip": "tips"}


def as_recorded(connection: Connection, shift_id: str) -> Account:
    opener, closer, counted_drop, game = connection.execute(_COUNTS, {"shift": shift_id}).one()
    lines = dict.fromkeys([*_OWN_LINE.values(), "outside"], 0)
    for kind, amount, float_change in connection.execute(_MOVED, {"shift": shift_id}):
        if kind in _OWN_LINE:
            lines[_OWN_LINE[kind]] = int(amount)
        else:
            lines["outside"] += int(float_change)
    return Account(opener=opener, closer=closer, counted_drop=counted_drop, game=int(game or 0), **lines)


def as_signed(account: Account, amendments: Sequence[Amendment]) -> Account:
    """A ruling changes a closed shift's rows too, so the signed figure is the one that was first amended."""
    return replace(account, **{str(amendment.figure): amendment.before for amendment in reversed(amendments)})


def amended(account: Account, amendments: Iterable[Amendment]) -> Account:
    return replace(account, **{str(amendment.figure): amendment.after for amendment in amendments})
