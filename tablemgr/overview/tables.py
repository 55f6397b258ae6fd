"""Every table as it stands. Only recent shifts are read, and only those that changed are worked out again."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import BigInteger, Text, bindparam, func, select, true, type_coerce

from tablemgr.journal import chain
from tablemgr.journal.schema import entries
from tablemgr.money import Cents
from tablemgr.overview import alerts
from tablemgr.overview.alerts import Alert
from tablemgr.pit.people import read_away
from tablemgr.play.events import RoundEvent
from tablemgr.play.reach import ROUNDS_IN_REACH
from tablemgr.play.table import Table
from tablemgr.records import Record
from tablemgr.reports.figures.shift import pace
from tablemgr.reports.figures.takings import Takings, add_up, takings_of
from tablemgr.store import derived, ratings, stations
from tablemgr.store.blind import counts_blind
from tablemgr.store.books import Books
from tablemgr.store.entries import decode
from tablemgr.store.house import House
from tablemgr.store.rows import ShiftRow, TableRow
from tablemgr.store.stations import StationRow

_POINTS_IN_A_CURVE = 80
_rounds, _activity = derived.rounds.c, derived.activity.c

# The screen asks these several times a second, and building one takes longer than running it.
_SHIFTS, _SHIFT = bindparam("shifts", type_=Text, expanding=True), bindparam("shift", type_=Text)
_OF_ACTIVITY = (
    select(_activity.shift, func.max(_activity.arrival))
    .where(_activity.shift.in_(_SHIFTS))
    .group_by(_activity.shift)
)
_OF_ROUNDS = (
    select(_rounds.shift, func.max(_rounds.last_arrival), func.count(_rounds.started_at))
    .add_columns(func.count(_rounds.settled_at), func.sum(_rounds.undos))
    .add_columns(func.sum(type_coerce(_rounds.settled_at, BigInteger)))  # not the latest: a clock may go back
    .where(_rounds.shift.in_(_SHIFTS))
    .group_by(_rounds.shift)
)
_UNAPPROVED = select(derived.exceptions.c.shift).where(derived.exceptions.c.waiting == true())
_TIMES = select(entries.c.arrival, entries.c.at).where(
    entries.c.arrival.in_(bindparam("arrivals", expanding=True))
)
_LINES = (
    select(_rounds.number, _rounds.settled_at, _rounds.bank_net, _rounds.undos)
    .where(_rounds.shift == _SHIFT)
    .order_by(_rounds.number)
)
_LATEST_ROUNDS = (
    select(_rounds.number, _rounds.first_arrival, _rounds.last_arrival, _rounds.settled_at)
    .where(_rounds.shift == _SHIFT)
    .order_by(_rounds.number.desc())
    .limit(ROUNDS_IN_REACH)
)
_KEYED = (
    chain.COUNTED.with_only_columns(entries.c.payload)
    .where(entries.c.shift == _SHIFT, entries.c.arrival.between(bindparam("first"), bindparam("last")))
    .order_by(entries.c.arrival)
)


class Stamp(NamedTuple):
    """Changes whenever a table's figures may have, so that unchanged ones can be reused."""

    play: tuple[object, ...]
    seats: tuple[object, ...] = ()
    """If only this changes, only the players have."""


class TableFigures(Record, frozen=True):
    stamp: Stamp
    takings: Takings
    pace: Decimal | None
    in_float: Cents | None
    """Expected, or the closer. None if it is not counted, or is `blind`."""
    blind: bool
    """The viewer will count this float. The result would give it away, so `takings` leaves that out too."""
    players: int
    named: tuple[str, ...]
    curve: tuple[Cents, ...]
    """The running win by wagers, thinned out."""
    alerts: tuple[Alert, ...]


class TableStatus(Record, frozen=True):
    table: TableRow
    station: StationRow | None
    shift: ShiftRow | None = None
    """The open one, or else the last."""
    figures: TableFigures | None = None
    dealer: str = ""
    keyed_at: datetime | None = None

    @property
    def is_open(self) -> bool:
        return self.shift is not None and self.shift.closed_at is None


class Overview(Record, frozen=True):
    at: datetime
    zone: str
    tables: tuple[TableStatus, ...]
    alerts: tuple[Alert, ...]
    stations: tuple[StationRow, ...]
    approvals: tuple[str, ...] = ()
    """For each exception that waits for approval, its shift. Empty for one that is in none."""

    @property
    def waiting(self) -> list[Alert]:
        return [alert for alert in self.alerts if alert.seen_at is None]

    @property
    def in_play(self) -> list[TableFigures]:
        return [status.figures for status in self.tables if status.figures and status.is_open]

    @property
    def players(self) -> int:
        return sum(figures.players for figures in self.in_play)

    @property
    def takings(self) -> Takings:
        """The open shifts' total. Tables that play for counters add nothing but their rounds."""
        return add_up(figures.takings for figures in self.in_play)

    def for_passers_by(self) -> "Overview":
        """What may stay on a locked screen, which any dealer can walk past."""
        tables = tuple(
            replace(status, figures=replace(status.figures, blind=True, in_float=None, curve=()))
            if status.shift and status.figures and status.shift.awaits_count
            else status
            for status in self.tables
        )
        # That a count needs looking into may be seen, but not by how much.
        shown = tuple(
            replace(alert, detail="") if alert.kind in alerts.ABOUT_COUNTS else alerts.discreet(alert)
            for alert in self.alerts
        )
        return replace(self, tables=tables, alerts=shown)

    def known(self) -> dict[str, TableFigures]:
        return {status.shift.id: status.figures for status in self.tables if status.shift and status.figures}


def _without_blind_counts(found: Sequence[Alert], tables: Sequence[TableStatus]) -> tuple[Alert, ...]:
    blind = {status.shift.id for status in tables if status.shift and status.figures and status.figures.blind}
    return tuple(each for each in found if each.kind not in alerts.ABOUT_COUNTS or each.shift not in blind)


def read_overview(
    books: Books,
    viewer: str,
    known: dict[str, TableFigures],
    now: datetime | None = None,
    more: Sequence[Alert] = (),
) -> Overview:
    """The pit as this viewer may see it. `known` is from their last overview, and is reused.

    `more` are alerts that take too long to work out here.
    """
    now = now or datetime.now(UTC)
    with books.snapshot():
        house, names, tables = books.house(), books.staff_names(), books.tables()
        recent = books.recent_shifts(house.gaming_day(now) - timedelta(days=1))
        latest = {shift.table_id: shift for shift in recent}
        active = [table for table in tables if table.active]
        shown = [latest[table.id] for table in active if table.id in latest]
        stamps = _stamps(books, house, shown)
        figures = _all_figures(books, house, shown, viewer, stamps, known)
        all_stations = stations.stations(books, tables) if books.on_server else []
        dealing = {table_id: station for station in all_stations for table_id in station.tables}
        statuses, found = [], list(alerts.calls_and_variances(books, house, recent))
        for table in active:
            status = TableStatus(table, dealing.get(table.id))
            if last := latest.get(table.id):
                dealer, keyed_at = names.get(last.dealer, ""), stamps[last.id][1]
                status = replace(
                    status, shift=last, figures=figures[last.id], dealer=dealer, keyed_at=keyed_at
                )
                found += figures[last.id].alerts
            statuses.append(status)
        found += alerts.about_people(books, now, names)
        found += more
        found += alerts.unsent(books, tables, names)
        found += alerts.play_between_counts(books, recent)
        ordered = _without_blind_counts(alerts.with_acknowledgements(books, found, names), statuses)
        approvals = tuple(shift_id for (shift_id,) in books.database.run(_UNAPPROVED, {}).fetchall())
        return Overview(now, house.zone, tuple(statuses), ordered, tuple(all_stations), approvals)


def _all_figures(
    books: Books,
    house: House,
    shifts: Sequence[ShiftRow],
    viewer: str,
    stamps: dict[str, tuple[Stamp, datetime]],
    known: dict[str, TableFigures],
) -> dict[str, TableFigures]:
    """Each shift's figures, reusing as much of those that are `known` as its stamp allows."""
    figures, reseated = dict[str, TableFigures](), {}
    for shift in shifts:
        (stamp, keyed_at), before = stamps[shift.id], known.get(shift.id)
        if before and before.stamp.play == stamp.play:
            figures[shift.id] = replace(before, stamp=stamp)
        else:
            figures[shift.id] = _figures(books, house, shift, viewer, stamp, keyed_at, before)
        if shift.closed_at is None and not (before and before.stamp == stamp):
            if shift.books_only:
                figures[shift.id] = _with_rated(books, shift, figures[shift.id])
            else:
                reseated[shift.id] = figures[shift.id]
    return figures | _with_players(books, reseated)


def _stamps(books: Books, house: House, shifts: Sequence[ShiftRow]) -> dict[str, tuple[Stamp, datetime]]:
    """For each shift, its stamp and its last entry's time."""
    open_shifts = [shift.id for shift in shifts if shift.closed_at is None]
    with books.snapshot() as connection:
        found = connection.execute(_OF_ACTIVITY, {"shifts": [shift.id for shift in shifts]})
        last: dict[str, int] = dict(found.all())
        stamps = {shift_id: Stamp((house, arrival)) for shift_id, arrival in last.items()}
        for shift_id, arrival, started, settled, *rest in connection.execute(
            _OF_ROUNDS, {"shifts": open_shifts}
        ):
            # A card changes no figure, but between rounds a bet may seat a player.
            seats = started, arrival if started == settled else None
            stamps[shift_id] = Stamp((*stamps[shift_id].play, settled, *rest), seats)
            last[shift_id] = max(last[shift_id], arrival)
        times = dict(connection.execute(_TIMES, {"arrivals": list(last.values())}).all())
    return {shift_id: (stamp, times[last[shift_id]]) for shift_id, stamp in stamps.items()}


def _figures(
    books: Books,
    house: House,
    shift: ShiftRow,
    viewer: str,
    stamp: Stamp,
    keyed_at: datetime,
    before: TableFigures | None,
) -> TableFigures:
    """All of a table's figures but its players."""
    with books.snapshot() as connection:
        lines = connection.execute(_LINES, {"shift": shift.id}).all()
    settled, account = [line for line in lines if line.settled_at], books.account(shift.id)
    if not shift.has_float:
        account = replace(account, wagered=0)  # counters must stay out of the pit's total
    running = [0, *accumulate(line.bank_net for line in settled if shift.has_float)]
    is_open, found = shift.closed_at is None, list[Alert]()
    if is_open:
        times = {line.number: line.settled_at or keyed_at for line in lines}
        due_since = next((each.at for each in before.alerts if each.kind == "fill"), None) if before else None
        found += alerts.due_fill(books, house, shift, account, due_since or keyed_at)
        found += alerts.large_payouts(books, house.large_payout, shift, times)
        found += alerts.undo_runs(
            shift, ((ln.number, ln.undos, times[ln.number]) for ln in lines if ln.undos)
        )
    if blind := counts_blind(books, viewer, shift, house):
        account, running = replace(account, game=0, outside=0), []
    return TableFigures(
        stamp=stamp,
        takings=takings_of(account),
        pace=None if shift.books_only else pace(shift, account.rounds, (line.settled_at for line in settled)),
        in_float=None if blind else account.expected if is_open else account.closer,
        blind=blind,
        players=0,
        named=(),
        curve=tuple(running[:: -(len(running) // _POINTS_IN_A_CURVE + 1)][::-1]),
        alerts=tuple(found),
    )


def _with_rated(books: Books, shift: ShiftRow, figures: TableFigures) -> TableFigures:
    """A books-only shift's figures, with those who are being rated. Nobody else at it is known."""
    named = sorted(books.player(each.player).label for each in ratings.at_the_table(books, shift.id))
    return replace(figures, players=len(named), named=tuple(named))


def _with_players(books: Books, figures: dict[str, TableFigures]) -> dict[str, TableFigures]:
    """These open shifts' figures, with who is now at each table."""
    seated = {shift_id: seated_bettors(books, shift_id) for shift_id in figures}
    players = books.players_behind(set().union(*seated.values())) if seated else {}
    found = {}
    for shift_id, bettors in seated.items():
        named = sorted(player.label for player in {players[each] for each in bettors if each in players})
        found[shift_id] = replace(figures[shift_id], players=len(bettors), named=tuple(named))
    return found


def seated_bettors(books: Books, shift_id: str) -> set[str]:
    """The table's bettors. No round before the one in play is read, as that one opens with them."""
    database = books.database
    if not (latest := database.run(_LATEST_ROUNDS, {"shift": shift_id}).fetchall()):
        return set()
    first, since, _last, _settled = min((row for row in latest if row[-1] is None), default=latest[0])
    span = {"shift": shift_id, "first": since, "last": max(row[2] for row in latest)}
    keyed = (decode(payload, database.path) for (payload,) in database.run(_KEYED, span).fetchall())
    table = Table.resume(event for event in keyed if isinstance(event, RoundEvent) and event.round >= first)
    away = {who.bettor for who in read_away(books, shift_id, table)}
    return away | {bettor for _box, _position, bettor in table.seated()}
