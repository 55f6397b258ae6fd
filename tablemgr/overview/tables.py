"""Every table as it stands. Only recent shifts are read, and only those that changed are worked out again."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import accumulate

from msgspec.structs import replace
from sqlalchemy import func, select

from tablemgr.journal.schema import entries
from tablemgr.money import Cents
from tablemgr.overview import alerts
from tablemgr.overview.alerts import Alert
from tablemgr.pit.access import counts_blind
from tablemgr.pit.shift import latest_events
from tablemgr.play.table import Table
from tablemgr.records import Record
from tablemgr.reports.figures.shift import pace
from tablemgr.reports.figures.takings import Takings, add_up, takings_of
from tablemgr.store import derived, stations
from tablemgr.store.books import Books
from tablemgr.store.house import House
from tablemgr.store.rows import ShiftRow, TableRow
from tablemgr.store.stations import StationRow

_POINTS_IN_A_CURVE = 80
_rounds, _shifts = derived.rounds.c, derived.shifts.c


class TableFigures(Record, frozen=True):
    stamp: tuple[object, ...]
    """Changes whenever the figures may have, so that unchanged ones can be reused."""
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

    def known(self) -> dict[str, TableFigures]:
        return {status.shift.id: status.figures for status in self.tables if status.shift and status.figures}


def read_overview(
    books: Books, viewer: str, known: dict[str, TableFigures], now: datetime | None = None
) -> Overview:
    """The pit as this viewer may see it. `known` is from their last overview, and is reused."""
    now = now or datetime.now(UTC)
    with books.snapshot():
        house, names, tables = books.house(), books.staff_names(), books.tables()
        recent = _recent_shifts(books, house, now)
        latest = {shift.table_id: shift for shift in recent}
        stamps = _stamps(books, list(latest.values()))
        all_stations = stations.stations(books) if books.on_server else []
        dealing = {table_id: station for station in all_stations for table_id in station.tables}
        statuses, found = [], list(alerts.calls_and_variances(books, house, recent))
        for table in (table for table in tables if table.active):
            if (shift := latest.get(table.id)) is None:
                statuses.append(TableStatus(table, dealing.get(table.id)))
                continue
            shift_stamp, keyed_at = stamps[shift.id]
            stamp, figures = (house, *shift_stamp), known.get(shift.id)
            if figures is None or figures.stamp != stamp:
                figures = _figures(books, house, shift, viewer, stamp, keyed_at, figures)
            found += figures.alerts
            statuses.append(
                TableStatus(
                    table, dealing.get(table.id), shift, figures, names.get(shift.dealer, ""), keyed_at
                )
            )
        found += alerts.unsent(books, tables, names)
        ordered = alerts.with_acknowledgements(books, found, names)
        return Overview(now, house.zone, tuple(statuses), tuple(ordered), tuple(all_stations))


def _recent_shifts(books: Books, house: House, now: datetime) -> list[ShiftRow]:
    """Each table's last shift, and all since the start of yesterday, a table's oldest first."""
    own = derived.shifts.alias().c
    # A lost station's earlier shift may arrive after a later one.
    of_table = select(own.id).where(own.table_id == derived.tables.c.id)
    newest = of_table.order_by(own.nth.desc(), own.arrival.desc()).limit(1)
    wanted = (
        select(newest.scalar_subquery())
        .select_from(derived.tables)
        .union(select(own.id).where(own.day >= house.gaming_day(now) - timedelta(days=1)))
    )
    query = derived.shifts.select().where(_shifts.id.in_(wanted)).order_by(_shifts.nth, _shifts.arrival)
    return books.database.rows(ShiftRow, query)


def _stamps(books: Books, shifts: Sequence[ShiftRow]) -> dict[str, tuple[tuple[object, ...], datetime]]:
    """For each shift, something that changes whenever its figures may have, and its last entry's time."""
    activity = derived.activity.c
    of_activity = (
        select(activity.shift, func.max(activity.arrival))
        .where(activity.shift.in_([shift.id for shift in shifts]))
        .group_by(activity.shift)
    )
    counts = func.count(_rounds.started_at), func.count(_rounds.settled_at)
    of_rounds = (
        select(_rounds.shift, func.max(_rounds.last_arrival), *counts, func.sum(_rounds.undos))
        .add_columns(func.max(_rounds.settled_at))
        .where(_rounds.shift.in_([shift.id for shift in shifts if shift.closed_at is None]))
        .group_by(_rounds.shift)
    )
    with books.snapshot() as connection:
        last: dict[str, int] = dict(connection.execute(of_activity).all())
        stamps: dict[str, tuple[object, ...]] = {shift_id: (arrival,) for shift_id, arrival in last.items()}
        for shift_id, arrival, started, settled, *rest in connection.execute(of_rounds).all():
            # A card changes no figure, but between rounds a bet may seat a player.
            stamps[shift_id] += (started, settled, *rest, arrival if started == settled else None)
            last[shift_id] = max(last[shift_id], arrival)
        timed = select(entries.c.arrival, entries.c.at).where(entries.c.arrival.in_(last.values()))
        times = dict(connection.execute(timed).all())
    return {shift_id: (stamp, times[last[shift_id]]) for shift_id, stamp in stamps.items()}


def _figures(
    books: Books,
    house: House,
    shift: ShiftRow,
    viewer: str,
    stamp: tuple[object, ...],
    keyed_at: datetime,
    before: TableFigures | None,
) -> TableFigures:
    query = select(_rounds.number, _rounds.settled_at, _rounds.bank_net, _rounds.undos)
    with books.snapshot() as connection:
        lines = connection.execute(query.where(_rounds.shift == shift.id).order_by(_rounds.number)).all()
    settled, account = [line for line in lines if line.settled_at], books.account(shift.id)
    if not shift.has_float:
        account = replace(account, wagered=0)  # counters must stay out of the pit's total
    running = [0, *accumulate(line.bank_net for line in settled if shift.has_float)]
    is_open, found = shift.closed_at is None, list[Alert]()
    bettors = set[str]()
    if is_open:
        table = Table.resume(latest_events(books, shift.id))
        bettors = {bettor for _box, _position, bettor in table.seated()}
        times = {line.number: line.settled_at or keyed_at for line in lines}
        due_since = next((each.at for each in before.alerts if each.kind == "fill"), None) if before else None
        found += alerts.due_fill(books, house, shift, account, due_since or keyed_at)
        found += alerts.large_payouts(books, house.large_payout, shift, times)
        found += alerts.undo_runs(
            shift, ((ln.number, ln.undos, times[ln.number]) for ln in lines if ln.undos)
        )
    named = set(books.players_behind(bettors).values())
    if blind := counts_blind(viewer, shift, house):
        account, running = replace(account, game=0, outside=0), []
    return TableFigures(
        stamp=stamp,
        takings=takings_of(account),
        pace=pace(shift, account.rounds, (line.settled_at for line in settled)),
        in_float=None if blind else account.expected if is_open else account.closer,
        blind=blind,
        players=len(bettors),
        named=tuple(sorted(player.label for player in named)),
        curve=tuple(running[:: -(len(running) // _POINTS_IN_A_CURVE + 1)][::-1]),
        alerts=tuple(found),
    )
