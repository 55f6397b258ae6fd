"""Turns entries into the derived tables' rows.

It reads nothing but the entry and earlier rows: no clock, no settings, no rules. A rebuild therefore gives
the same rows as were written during play.
"""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection, Table

from tablemgr.journal.chain import Stored
from tablemgr.journal.columns import from_milliseconds
from tablemgr.journal.database import Database
from tablemgr.play.events import Flagged, RoundEvent
from tablemgr.store import checks, derived, events
from tablemgr.store.entries import cite, decode
from tablemgr.store.events import AnyEvent, PitEvent
from tablemgr.store.round_projection import correct_round, flag_round, project_round


def project(database: Database, entry: Stored, event: AnyEvent) -> None:
    if isinstance(event, RoundEvent):
        project_round(database, entry, event)
        if not isinstance(event, Flagged):
            return
    rows = _Rows(database.connection, entry, event)
    if isinstance(event, PitEvent):
        rows.add(derived.activity, type=event.__struct_config__.tag)
        _house(rows, event)
        _shift(rows, event)
        _float(rows, event)
        _case(database, rows, event)
    if kind := exception_kind(event):
        _flag(database, entry, event, kind)
        rows.add(
            derived.exceptions,
            kind=kind,
            round=None if _is_of_another_shift(entry, event) else getattr(event, "round", None),
            waiting=kind not in _LISTED_ONLY and not rows.approver,
            approved_at=rows.at if rows.approver else None,
        )


def project_house(database: Database, entry: Stored, event: AnyEvent) -> None:
    """Only what it changes outside its shift."""
    if isinstance(event, PitEvent):
        _house(_Rows(database.connection, entry, event), event)


def _is_of_another_shift(entry: Stored, event: AnyEvent) -> bool:
    """Chips may move over an earlier shift's round, whose number would mislead in this one."""
    return isinstance(event, events.Adjusted) and event.round_shift not in ("", entry.shift)


def _flag(database: Database, entry: Stored, event: AnyEvent, kind: str) -> None:
    number = getattr(event, "round", None)
    if number is None or isinstance(event, events.NotKeyed):
        return
    shift = getattr(event, "round_shift", "") or entry.shift
    flag_round(database, shift, number, kind)
    if isinstance(event, Flagged) and any(command.waive for command in event.after):
        flag_round(database, shift, number, "override")


def rebuild(database: Database, entries: Iterable[Stored]) -> None:
    """Makes the derived tables afresh. The entries may be another database's, to compare the two."""
    with database.transaction() as connection:
        derived.metadata.drop_all(connection)
        derived.metadata.create_all(connection)
        for entry in entries:
            project(database, entry, decode(entry.payload, database.path))


_LISTED_ONLY = ("settings", "terms", "staff", "player", "note", "station", "reversal")


def exception_kind(event: AnyEvent) -> str:
    """Empty for the ordinary run of a table."""
    match event:
        case Flagged(kind=kind):
            return kind
        case events.Adjusted(kind=adjustment):
            return adjustment
        case events.Counted(kind="opener", expected=int(closer)) if (
            checks.total(event.chips) - event.moved != closer
        ):
            return "opener"
        case events.Counted(replaces=int()) | events.Counted(unsigned=True):
            return "opener"
        case events.Amended(reverses=reverses) if reverses:
            return "reversal"
        case events.Counted(earlier_variance=int()):
            return "recount"
        case events.DropCounted(buy_ins=int()):
            return "drop"
        case events.ShiftClosed(closer=int(), expected=None):
            return "opener"
        case events.ShiftClosed(beyond_threshold=True):
            return "variance"
        case events.BettorNamed(before=before) if before:
            return "player"
        case events.PinSet(recovered=True):
            return "pin-recovered"
        case (
            events.HouseSet(before=None) | events.TermsSet(before=None) | events.PlayerChanged(change="added")
        ):
            return ""
    return _ALWAYS.get(type(event), "")


_ALWAYS: dict[type, str] = {
    events.HouseSet: "settings",
    events.TableSet: "settings",
    events.TermsSet: "terms",
    events.StaffSet: "staff",
    events.StaffRenamed: "staff",
    events.PinSet: "staff",
    events.PlayerChanged: "player",
    events.NoteChanged: "note",
    events.NotKeyed: "not-keyed",
    events.SupervisorCalled: "call",
    events.Voided: "voided",
    events.StationJoined: "station",
    events.TableMoved: "station",
    events.UnsentRuled: "station",
    events.Amended: "amendment",
    events.Ruled: "ruling",
}


class _Rows:
    """Writes the rows of one entry."""

    def __init__(self, connection: Connection, entry: Stored, event: AnyEvent) -> None:
        self.execute = connection.execute
        self.entry = entry
        self.at = from_milliseconds(entry.at)
        self.approver, self.note = (event.approver, event.note) if isinstance(event, PitEvent) else ("", "")

    def add(self, table: Table, **values: Any) -> None:
        entry = self.entry
        place = {"stream": entry.stream, "sequence": entry.sequence, "arrival": entry.arrival}
        signed = {"at": self.at, "keyed_by": entry.keyed_by, "approver": self.approver, "note": self.note}
        self.execute(table.insert(), {"id": cite(entry), "shift": entry.shift, **place, **signed, **values})

    def change(self, table: Table, key: str, /, **values: Any) -> bool:
        (column,) = table.primary_key
        return bool(self.execute(table.update().where(column == key).values(values)).rowcount)

    def put(self, table: Table, key: str, /, **values: Any) -> None:
        (column,) = table.primary_key
        if not self.change(table, key, stream=self.entry.stream, **values):
            self.execute(table.insert(), {column.name: key, "stream": self.entry.stream, **values})

    def change_shift(self, **values: Any) -> None:
        self.change(derived.shifts, self.entry.shift, **values)


def _stands(rows: _Rows, event: events.Revised) -> bool:
    """False if a later revision has already arrived. Until a house joins a server, every revision is 0."""
    revisions, subject = derived.revisions, f"{event.__struct_config__.tag} {getattr(event, 'table', '')}"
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


def _house(rows: _Rows, event: PitEvent) -> None:
    if isinstance(event, events.Revised) and not _stands(rows, event):
        return
    match event:
        case events.TableMoved():
            rows.change(derived.tables, event.table, holder="", moved_to=event.to, move=cite(rows.entry))
        case events.TableTaken():
            tables, stream = derived.tables, rows.entry.stream
            given = (tables.c.move == event.move) & (tables.c.moved_to == stream)
            rows.execute(tables.update().where(given).values(holder=stream))
        case events.UnsentRuled():
            rows.add(derived.unsent_rulings, target=event.target)
        case events.HouseSet():
            rows.execute(derived.house.delete())
            rows.put(derived.house, rows.entry.stream, settings=event.house)
        case events.TableSet():
            rows.put(derived.tables, event.table, name=event.name, active=event.active)
        case events.TermsSet():
            rows.change(derived.tables, event.table, terms=replace(event.terms, kept_minimums={}))
        case events.BettorNamed(player=""):
            rows.execute(derived.bettors.delete().where(derived.bettors.c.bettor == event.bettor))
        case events.BettorNamed():
            rows.put(derived.bettors, event.bettor, player=event.player)
        case events.Acknowledged():
            rows.add(derived.acknowledgements, target=event.target)
        case events.Declined():
            _sign(rows, event.target, "")
            declined = {"declined_at": rows.at, "declined_by": rows.approver, "decline_note": rows.note}
            rows.change(derived.exceptions, event.target, **declined)
        case events.Approved() if not _is_declined(rows, event.target):
            _sign(rows, event.target, rows.approver)
            if rows.note:
                unexplained = (derived.exceptions.c.id == event.target) & (derived.exceptions.c.note == "")
                rows.execute(derived.exceptions.update().where(unexplained).values(note=rows.note))


def _shift(rows: _Rows, event: PitEvent) -> None:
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
        case events.DropCounted():
            rows.change_shift(counted_drop=event.amount)
        case events.Amended():
            rows.add(derived.amendments, figure=event.figure, before=event.before, after=event.after)


def _float(rows: _Rows, event: PitEvent) -> None:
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
            move(
                event.kind,
                total,
                total if event.kind == "fill" else -total,
                slip=event.slip,
                chips=event.chips,
            )
        case events.Tipped():
            move("tip", event.amount, 0)
        case events.Adjusted():
            about = {"bettor": event.bettor, "round_shift": event.round_shift, "round": event.round}
            move(
                event.kind,
                event.amount,
                -event.amount,
                bettor_change=event.amount,
                payment=event.payment,
                **about,
            )
        case events.Voided():
            signed = {
                "voided_by": rows.entry.keyed_by,
                "void_approver": rows.approver,
                "void_note": rows.note,
            }
            rows.change(derived.movements, event.target, voided_at=rows.at, **signed)


def _case(database: Database, rows: _Rows, event: PitEvent) -> None:
    match event:
        case events.CaseOpened():
            about = {"round": event.round, "bettor": event.bettor, "footage": event.footage}
            rows.add(derived.cases, number=event.number, status="open", **about)
            flag_round(database, rows.entry.shift, event.round, "case")
        case events.CaseUpdated():
            for name, value in (("status", event.status), ("footage", event.footage)):
                if value:
                    rows.change(derived.cases, event.target, **{name: value})
        case events.Ruled():
            signed = {"ruled_by": rows.entry.keyed_by, "ruling_approver": rows.approver, "ruled_at": rows.at}
            ruling = {"ruling": event.verdict, "fault": event.fault, "ruling_note": rows.note}
            rows.change(derived.cases, event.target, status="ruled", **ruling, **signed)
            if event.result:
                correct_round(database, rows.entry.shift, event.round, event.result)
