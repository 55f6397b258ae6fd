"""Each person's cash in and chips out over a gaming day, across tables, and the checks of their identity."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.records import Record
from tablemgr.store import derived
from tablemgr.store.books import Books
from tablemgr.store.duplicates import kept
from tablemgr.store.rows import IdentityCheck, Player

_movements, _shifts, _bettors = derived.movements.c, derived.shifts.c, derived.bettors.c
_checks, _thresholds, _wagers = derived.identity_checks.c, derived.thresholds.c, derived.wagers.c
_THRESHOLDS = select(_thresholds.at, _thresholds.amount).order_by(_thresholds.arrival)
_ANY_THRESHOLD = select(_thresholds.id).limit(1)
_MOVED = (
    select(_movements.at, _movements.id, _movements.kind, _movements.amount, _movements.bettor)
    .add_columns(kept(_bettors.player), _movements.shift, _shifts.table_id, _shifts.table_name)
    .join_from(derived.movements, derived.shifts, _shifts.id == _movements.shift)
    .outerjoin(derived.bettors, _bettors.bettor == _movements.bettor)
    .where(_movements.at >= bindparam("start"), _movements.at < bindparam("end"))
    .where((_movements.kind == "buy-in") | (_movements.kind == "left"), _movements.voided_at.is_(None))
    .order_by(_movements.at, _movements.arrival)
)
_NAMED_SINCE = select(kept(_bettors.player)).where(_bettors.bettor == _checks.subject).scalar_subquery()
_ALL_CHECKS = select(
    *(_checks[name] for name in IdentityCheck.__struct_fields__),
    func.coalesce(_NAMED_SINCE, kept(_checks.subject)),
)
_CHECKS = _ALL_CHECKS.where(_checks.day == bindparam("day")).order_by(
    _checks.at, _checks.stream, _checks.sequence
)
_BOX = (
    select(_wagers.box)
    .where(_wagers.shift == bindparam("shift"), _wagers.bettor == bindparam("bettor"))
    .order_by(_wagers["round"].desc(), _wagers.box)
    .limit(1)
)


class Cash(NamedTuple):
    """One buy-in, or the chips with which someone left a table."""

    at: datetime
    id: str
    kind: str
    amount: Cents
    bettor: str
    player: str | None
    shift: str
    table_id: str
    table: str


class CashTotal(Record, frozen=True):
    day: date
    subject: str
    """The player, or else the unnamed bettor, or else the one buy-in that is nobody's."""
    moved: tuple[Cash, ...]
    reached: Cash | None
    """The one that brought cash in or chips out to the threshold."""
    threshold: Cents
    check: IdentityCheck | None
    """The latest record, so that a wrong one can be replaced."""
    player: Player | None = None
    box: int = 0
    """Where an unnamed bettor last played, if they have."""

    @property
    def id(self) -> str:
        return f"identity:{self.day}:{self.subject}"

    @property
    def cash_in(self) -> Cents:
        return sum(each.amount for each in self.moved if each.kind == "buy-in")

    @property
    def chips_out(self) -> Cents:
        return sum(each.amount for each in self.moved if each.kind == "left")

    @property
    def table_id(self) -> str:
        """Where they last moved cash."""
        return self.moved[-1].table_id if self.moved else ""

    @property
    def tables(self) -> str:
        return ", ".join(dict.fromkeys(each.table for each in self.moved))

    @property
    def who(self) -> str:
        if self.player:
            return self.player.label
        return _("Unnamed bettor, box {box}").format(box=self.box) if self.box else _("Unnamed bettor")


def is_used(books: Books) -> bool:
    """Whether the house has ever had a threshold."""
    return bool(books.database.run_value(_ANY_THRESHOLD))


def totals(books: Books, day: date, *, everyone: bool = False) -> list[CashTotal]:
    """Those who reached the threshold that day or were checked, or else everyone who moved any cash."""
    with books.snapshot() as connection:
        house, found = books.house(), []
        start, end = house.start_of(day), house.end_of(day)
        thresholds = connection.execute(_THRESHOLDS).all()
        by_subject: dict[str, list[Cash]] = {}
        for cash in map(Cash._make, connection.execute(_MOVED, {"start": start, "end": end})):
            by_subject.setdefault(cash.player or cash.bettor or cash.id, []).append(cash)
        made = {subject: IdentityCheck(*row) for *row, subject in connection.execute(_CHECKS, {"day": day})}
        for subject in by_subject | made:
            moved, check = by_subject.get(subject, []), made.get(subject)
            reached, threshold = _reached(moved, thresholds, end)
            if everyone or reached or check:
                player, box = books.find_player(subject), 0
                if moved and not player:
                    box = connection.scalar(_BOX, {"shift": moved[-1].shift, "bettor": subject}) or 0
                found.append(CashTotal(day, subject, tuple(moved), reached, threshold, check, player, box))
    return found


def days_with_cash(books: Books, first: date, last: date) -> list[date]:
    """Those of the days that lie between the first movement of chips and the last."""
    start, end = (books.database.value(select(extreme(_movements.at))) for extreme in (func.min, func.max))
    if start is None:
        return []
    first, last = max(first, books.house().gaming_day(start)), min(last, books.house().gaming_day(end))
    return [first + timedelta(days=days) for days in range((last - first).days + 1)]


def checks(books: Books, skip: int, limit: int) -> list[tuple[IdentityCheck, Player | None]]:
    """A page of all the checks, the newest first, each with its player if it has one."""
    with books.snapshot() as connection:
        rows = connection.execute(
            _ALL_CHECKS.order_by(_checks.arrival.desc()).offset(skip).limit(limit)
        ).all()
        return [(IdentityCheck(*row), books.find_player(subject)) for *row, subject in rows]


def _threshold_at(thresholds: Sequence[tuple[datetime, Cents]], at: datetime) -> Cents:
    return next((amount for since, amount in reversed(thresholds) if since <= at), 0)


def _reached(
    moved: Sequence[Cash], thresholds: Sequence[tuple[datetime, Cents]], end: datetime
) -> tuple[Cash | None, Cents]:
    """A new or lower threshold covers the whole day. A higher one lets off nobody who had reached the old."""
    sums, last = {"buy-in": 0, "left": 0}, _threshold_at(thresholds, end - timedelta(milliseconds=1))
    for cash in moved:
        sums[cash.kind] += cash.amount
        threshold = min(filter(None, (_threshold_at(thresholds, cash.at), last)), default=0)
        if 0 < threshold <= sums[cash.kind]:
            return cash, threshold
    return None, last
