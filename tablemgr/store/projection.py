"""Turns entries into the derived tables' rows.

It reads nothing but the entry and earlier rows: no clock, no settings, no rules. A rebuild therefore gives
the same rows as were written during play.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, assert_never

from msgspec.structs import replace
from sqlalchemy import Insert, Table

from tablemgr.journal import chain, integrity
from tablemgr.journal.chain import Stored
from tablemgr.journal.columns import from_milliseconds
from tablemgr.journal.database import Database
from tablemgr.play.events import Flagged, RoundEvent
from tablemgr.progress import Progress, no_progress
from tablemgr.store import checks, derived, duplicates, events
from tablemgr.store.books import is_up_to_date
from tablemgr.store.entries import cite, decode, tag_of
from tablemgr.store.events import AnyEvent, PitEvent
from tablemgr.store.round_projection import correct_round, flag_round, project_round


def project(database: Database, entry: Stored, event: AnyEvent) -> None:
    """Writes all the rows that one entry makes or changes."""
    if isinstance(event, RoundEvent):
        project_round(database, entry, event)
    else:
        _Rows(database, entry, event).add(derived.activity, type=tag_of(type(event)))
        apply(database, entry, event)
    if kind := events.exception_kind(event):
        _list_exception(_Rows(database, entry, event), event, kind)


def apply(database: Database, entry: Stored, event: AnyEvent) -> None:
    """Makes the event's own changes, without listing it as activity or as an exception."""
    rows = _Rows(database, entry, event)
    if isinstance(event, events.Revised) and not _takes_effect(rows, event):
        return
    if isinstance(event, events.ShiftEvent):
        _shift(rows, event)
    elif isinstance(event, events.FloatEvent):
        _float(rows, event)
    elif isinstance(event, events.DeskEvent):
        _desk(rows, event)
    elif isinstance(event, events.HouseEvent):
        _house(rows, event)
    elif isinstance(event, events.PeopleEvent):
        _people(rows, event)
    elif not isinstance(event, RoundEvent):
        assert_never(event)


def bring_up_to_date(database: Database, progress: Progress = no_progress) -> None:
    """Rebuilds the derived tables if they are an older release's, or if one is missing."""
    if not (is_up_to_date(database) and database.table_names().issuperset(derived.metadata.tables)):
        rebuild(database, chain.counted(database, progress))
        database.set_fact("derived", str(derived.VERSION))
    elif not database.on_server:
        integrity.check_columns(database, derived.metadata.tables.values())


def rebuild(database: Database, entries: Iterable[Stored]) -> None:
    """Makes the derived tables afresh. The entries may be another database's, to compare the two."""
    with database.transaction() as connection:
        derived.metadata.drop_all(connection)
        derived.metadata.create_all(connection)
        for entry in entries:
            project(database, entry, decode(entry.payload, database.path))


@cache
def _insert(table: Table) -> Insert:
    """One statement for each table, since SQLAlchemy takes longer to recognise a new one than to run it."""
    return table.insert()


class _Rows:
    """Writes the rows of one entry."""

    def __init__(self, database: Database, entry: Stored, event: AnyEvent) -> None:
        self.database, self.execute = database, database.connection.execute
        self.entry = entry
        self.at = from_milliseconds(entry.at)
        self.approver, self.note = (event.approver, event.note) if isinstance(event, PitEvent) else ("", "")

    def add(self, table: Table, **values: Any) -> None:
        entry = self.entry
        place = {"stream": entry.stream, "sequence": entry.sequence, "arrival": entry.arrival}
        signed = {"at": self.at, "keyed_by": entry.keyed_by, "approver": self.approver, "note": self.note}
        self.execute(_insert(table), {"id": cite(entry), "shift": entry.shift, **place, **signed, **values})

    def change(self, table: Table, key: str, /, **values: Any) -> bool:
        (column,) = table.primary_key
        return bool(self.execute(table.update().where(column == key).values(values)).rowcount)

    def put(self, table: Table, key: str, /, **values: Any) -> None:
        (column,) = table.primary_key
        if not self.change(table, key, stream=self.entry.stream, **values):
            self.execute(table.insert(), {column.name: key, "stream": self.entry.stream, **values})

    def change_shift(self, **values: Any) -> None:
        self.change(derived.shifts, self.entry.shift, **values)


def _list_exception(rows: _Rows, event: AnyEvent, kind: str) -> None:
    number, shift = getattr(event, "round", None), getattr(event, "round_shift", "") or rows.entry.shift
    if number is not None and not isinstance(event, events.NotKeyed):
        flag_round(rows.database, shift, number, kind)
        if isinstance(event, Flagged) and any(command.waive for command in event.after):
            flag_round(rows.database, shift, number, "override")
    signed = bool(rows.approver) and not (isinstance(event, events.ShiftClosed) and event.unseen)
    rows.add(
        derived.exceptions,
        kind=kind,
        # Chips may move over an earlier shift's round, whose number would mislead in this one.
        round=number if shift == rows.entry.shift else None,
        waiting=kind not in events.LISTED_ONLY and not signed,
        approver=rows.approver if signed else "",
        approved_at=rows.at if signed else None,
    )


def _takes_effect(rows: _Rows, event: events.Revised) -> bool:
    """Records the revision, unless a later one has arrived. Until a house joins a server, every one is 0."""
    revisions, subject = derived.revisions, f"{tag_of(type(event))} {getattr(event, 'table', '')}"
    last = rows.execute(revisions.select().where(revisions.c.subject == subject)).first()
    if last and last.revision and (last.revision, last.stream) > (event.revision, rows.entry.stream):
        return False
    rows.put(revisions, subject, revision=event.revision)
    return True


def _is_declined(rows: _Rows, target: str) -> bool:
    """If two desks answer one exception at once, the refusal stands, whichever arrives first."""
    found = rows.execute(derived.exceptions.select().where(derived.exceptions.c.id == target)).first()
    return bool(found and found.declined_at)


def _sign(rows: _Rows, target: str, approver: str) -> None:
    rows.change(derived.exceptions, target, waiting=False, approved_at=rows.at if approver else None)
    for table in (derived.exceptions, derived.counts, derived.movements, derived.amendments):
        rows.change(table, target, approver=approver)


def _people(rows: _Rows, event: events.PeopleEvent) -> None:
    """Most of what is known of people is in tables that are not derived, so that it can be erased."""
    match event:
        case events.LicenceSet():
            rows.add(derived.licences, staff=event.staff)
        case events.PlayerMerged():
            rows.add(derived.merges, duplicate=event.duplicate, player=event.player, revision=event.revision)
            duplicates.derive(rows.database.connection)
        case events.PlayerMarked():
            rows.add(derived.marks, player=event.player, kind=event.kind, revision=event.revision)
        case events.IdentityChecked():
            rows.add(derived.identity_checks, day=event.day, subject=event.subject, checked=event.checked)


def _house(rows: _Rows, event: events.HouseEvent) -> None:
    match event:
        case events.TableMoved():
            rows.change(derived.tables, event.table, holder="", moved_to=event.to, move=cite(rows.entry))
        case events.TableTaken():
            tables, stream = derived.tables, rows.entry.stream
            given = (tables.c.move == event.move) & (tables.c.moved_to == stream)
            rows.execute(tables.update().where(given).values(holder=stream))
        case events.UnsentRuled():
            rows.add(derived.unsent_rulings, target=event.target)
        case events.StationLost():
            rows.add(derived.lost_streams, target=event.stream)
        case events.HouseSet():
            rows.execute(derived.house.delete())
            rows.put(derived.house, rows.entry.stream, settings=event.house)
            if event.house.identity_threshold or rows.execute(derived.thresholds.select().limit(1)).first():
                rows.add(derived.thresholds, amount=event.house.identity_threshold)
        case events.TableSet():
            rows.put(derived.tables, event.table, name=event.name, active=event.active)
        case events.BooksOnlySet():
            rows.put(derived.books_only_tables, event.table, game=event.game)
        case events.DaySignedOff():
            rows.add(
                derived.sign_offs, day=event.day, heads=event.heads, figures=event.figures, seal=event.seal
            )
        case events.Acknowledged():
            rows.add(derived.acknowledgements, target=event.target)
        case events.StationJoined() | events.TableLeft() | events.EntriesLost() | events.CameraSet():
            pass
        case events.StationClockSetBack() | events.ReaderSet():
            pass
        case _:
            assert_never(event)


def _shift(rows: _Rows, event: events.ShiftEvent) -> None:
    entry, tables, rounds = rows.entry, derived.tables, derived.rounds
    match event:
        case events.ShiftOpened():
            name = tables.select().with_only_columns(tables.c.name).where(tables.c.id == event.table)
            rows.put(
                derived.shifts,
                entry.shift,
                arrival=entry.arrival,
                number=event.number,
                nth=event.nth,
                table_id=event.table,
                table_name=rows.execute(name).scalar() or "",
                game=event.game,
                has_float=event.has_float,
                day=event.day,
                dealer=event.dealer,
                opened_at=rows.at,
                opened_by=entry.keyed_by,
            )
        case events.DealerChanged():
            rows.change_shift(dealer=event.dealer)
            to_come = (rounds.c.shift == entry.shift) & rounds.c.started_at.is_(None)
            rows.execute(rounds.update().where(to_come).values(dealer=event.dealer))
        case events.NotKeyed():
            rows.change_shift(not_keyed=derived.shifts.c.not_keyed + event.rounds)
        case events.ShiftClosed():
            signed = {"closed_by": entry.keyed_by, "approver": rows.approver, "note": rows.note}
            rows.change_shift(closed_at=rows.at, closer=event.closer, **signed)
        case events.TermsSet():
            rows.change(derived.tables, event.table, terms=replace(event.terms, kept_minimums={}))
        case events.BettorNamed(player=""):
            rows.execute(derived.bettors.delete().where(derived.bettors.c.bettor == event.bettor))
        case events.BettorNamed():
            rows.put(derived.bettors, event.bettor, player=event.player)
            if event.mark:
                rows.add(derived.marked_namings, bettor=event.bettor, mark=event.mark)
        case events.BettorAway() | events.SupervisorCalled() | events.ClockSetBack():
            pass
        case _:
            assert_never(event)


def _float(rows: _Rows, event: events.FloatEvent) -> None:
    def move(kind: str, amount: int, float_change: int, **values: Any) -> None:
        rows.add(derived.movements, kind=kind, amount=amount, float_change=float_change, **values)

    match event:
        case events.Counted():
            total = checks.total(event.chips)
            count = {"chips": event.chips, "total": total, "moved": event.moved, "expected": event.expected}
            rows.add(derived.counts, kind=event.kind, carried=event.carried, **count)
            if event.kind == "opener":
                rows.change_shift(opener=total - event.moved)
        case events.BoughtIn():
            move("buy-in", event.amount, -event.amount, bettor=event.bettor)
        case events.SlipWritten():
            total = checks.total(event.chips)
            float_change = total if event.kind == "fill" else -total
            move(event.kind, total, float_change, slip=event.slip, chips=event.chips)
        case events.Tipped():
            move("tip", event.amount, 0)
        case events.ColouredUp():
            move("colour-up", event.amount, 0, bettor=event.bettor)
        case events.ChipsTaken():
            move("left", event.amount, 0, bettor=event.bettor)
        case events.Adjusted():
            about = {"round_shift": event.round_shift, "round": event.round, "payment": event.payment}
            paid = {"bettor": event.bettor, "bettor_change": event.amount}
            move(event.kind, event.amount, -event.amount, **about, **paid)
        case events.Voided():
            signed = {
                "voided_by": rows.entry.keyed_by,
                "void_approver": rows.approver,
                "void_note": rows.note,
            }
            rows.change(derived.movements, event.target, voided_at=rows.at, **signed)
        case _:
            assert_never(event)


def _rate(rows: _Rows, event: events.Rated) -> None:
    play, ratings, stream = event.play, derived.ratings, rows.entry.stream
    values = {"player": play.player, "average_bet": play.average_bet, "void": event.void}
    values |= {"time_in": play.time_in, "keyed_out": play.time_out}
    values |= {"revision": event.revision, "revised_by": stream}
    if not event.target:
        rows.add(ratings, **values)
        return
    last = rows.execute(ratings.select().where(ratings.c.id == event.target)).first()
    if last and (last.revision, last.revised_by) < (event.revision, stream):
        rows.change(ratings, event.target, **values)


def _desk(rows: _Rows, event: events.DeskEvent) -> None:
    match event:
        case events.DropCounted():
            rows.change_shift(counted_drop=event.amount)
        case events.TipsCounted():
            rows.add(derived.tip_counts, amount=event.amount)
        case events.Amended():
            rows.add(derived.amendments, figure=event.figure, before=event.before, after=event.after)
        case events.Declined():
            _sign(rows, event.target, "")
            declined = {"declined_at": rows.at, "declined_by": rows.approver, "decline_note": rows.note}
            rows.change(derived.exceptions, event.target, **declined)
        case events.Approved():
            if _is_declined(rows, event.target):
                return
            _sign(rows, event.target, rows.approver)
            if rows.note:
                unexplained = (derived.exceptions.c.id == event.target) & (derived.exceptions.c.note == "")
                rows.execute(derived.exceptions.update().where(unexplained).values(note=rows.note))
        case events.CaseOpened():
            about = {"round": event.round, "bettor": event.bettor, "footage": event.footage}
            rows.add(derived.cases, number=event.number, status="open", **about)
            flag_round(rows.database, rows.entry.shift, event.round, "case")
        case events.CaseUpdated():
            for name, value in (("status", event.status), ("footage", event.footage)):
                if value:
                    rows.change(derived.cases, event.target, **{name: value})
        case events.Ruled():
            signed = {"ruled_by": rows.entry.keyed_by, "ruling_approver": rows.approver, "ruled_at": rows.at}
            ruling = {"ruling": event.verdict, "fault": event.fault, "ruling_note": rows.note}
            rows.change(derived.cases, event.target, status="ruled", **ruling, **signed)
            if event.result:
                correct_round(rows.database, rows.entry.shift, event.round, event.result)
        case events.Rated():
            _rate(rows, event)
        case events.Noted(explains=target) if target:
            rows.change(derived.exceptions, target, note=rows.note)
        case events.Noted() | events.NoteChanged():
            pass
        case _:
            assert_never(event)
