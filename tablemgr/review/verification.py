"""Proves the records: the chain, the settlements and the derived tables, in one pass over the entries."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection, Row, Table, Text, TypeDecorator, func, literal, select, tuple_, type_coerce
from sqlalchemy.exc import IntegrityError

from tablemgr.i18n import _, ngettext
from tablemgr.journal import chain, errors, files, schema
from tablemgr.journal.address import Address
from tablemgr.journal.chain import Stored
from tablemgr.journal.columns import from_milliseconds
from tablemgr.journal.database import Database
from tablemgr.play.events import Opened, RoundEvent
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.play.reach import first_in_reach
from tablemgr.records import Record
from tablemgr.review.replay import disagreement
from tablemgr.store import derived, projection
from tablemgr.store.books import Books
from tablemgr.store.entries import decode
from tablemgr.store.events import AnyEvent, Ruled, ShiftClosed, ShiftOpened

Progress: TypeAlias = Callable[[int, int], object]
_MOST_LISTED = 50
_BATCH = 2000


class Finding(Record, frozen=True):
    kind: Literal["entry", "figure", "seal"]
    text: str
    stream: str = ""
    sequence: int = 0


class Verification(Record, frozen=True):
    entries: int
    rounds: int
    finding: Finding | None
    """The first sign of tampering or damage."""
    differing: int
    differences: tuple[str, ...]
    """The first few rounds that today's rules would settle differently. That is not tampering."""
    seal: str
    """The seal of everything that was checked, if it was sound."""
    seal_checked: bool
    set_aside: int = 0
    copied: int = 0
    """The chain does not say which entries were set aside or copied, so the reader is told how many."""

    def summary(self) -> str:
        if self.finding:
            return self.finding.text
        text = _("The records are sound. Entries checked: {entries}. Rounds settled again: {rounds}.")
        return text.format(entries=self.entries, rounds=self.rounds)

    def details(self) -> Iterator[str]:
        if self.seal_checked and not self.finding:
            yield (
                _("The seal matches.")
                if self.copied
                else _("The seal matches: nothing up to it has been cut off or rewritten.")
            )
        elif not self.finding:
            yield _(
                "No seal was given, so a cut-off end or a history rewritten from the start would not show."
            )
        if self.copied:
            yield _(
                "Entries copied from a server: {count}. Only the server can prove those, so verify it too."
            ).format(count=self.copied)
        if self.set_aside:
            yield _(
                "Entries set aside, which count in no figure: {count}. Check each of them on the Pit screen."
            ).format(count=self.set_aside)
        if self.seal:
            yield _("Seal of the records as they are now: {seal}").format(seal=self.seal)
        if self.differing:
            yield ngettext(
                "Today's rules would settle {count} round differently. That alone is not tampering.",
                "Today's rules would settle {count} rounds differently. That alone is not tampering.",
                self.differing,
            ).format(count=self.differing)
            yield from (f"  {each}" for each in self.differences)


class _Unsound(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class _Resettler:
    """Settles each round again by today's rules, holding only those that later keys can still change."""

    def __init__(self) -> None:
        self.rounds = self.differing = 0
        self.differences: list[str] = []
        self._open: dict[str, dict[int, KeyedRound]] = {}
        self._numbers: dict[str, int] = {}

    def take(self, shift: str, event: AnyEvent | None) -> None:
        if isinstance(event, ShiftOpened):
            self._numbers[shift] = event.number
        elif isinstance(event, ShiftClosed):
            self.finish(shift)
        elif isinstance(event, RoundEvent):
            keyed_rounds = self._open.setdefault(shift, {})
            if isinstance(event, Opened):
                keyed_rounds[event.round] = KeyedRound.opened(event.round, event.opening)
                for number in [number for number in keyed_rounds if number < first_in_reach(event.round)]:
                    self._check(shift, keyed_rounds.pop(number))
            elif event.round in keyed_rounds:
                keyed_rounds[event.round] = keyed_rounds[event.round].after(event)

    def finish(self, shift: str | None = None) -> None:
        for each in [shift] if shift else list(self._open):
            for keyed in self._open.pop(each, {}).values():
                self._check(each, keyed)

    def _check(self, shift: str, keyed: KeyedRound) -> None:
        self.rounds += keyed.result is not None
        self.compare(shift, keyed)

    def compare(self, shift: str, keyed: KeyedRound) -> None:
        if how := disagreement(keyed):
            self.differing += 1
            if self.differing <= _MOST_LISTED:
                text = _("Shift {shift}, round {number}. {how}")
                self.differences.append(
                    text.format(shift=self._numbers.get(shift), number=keyed.number, how=how)
                )


def verify_file(
    path: Path | Address, seal: str = "", progress: Progress = lambda done, total: None
) -> Verification:
    with Books.open(path) as books:
        return verify(books, seal, progress)


def verify(books: Books, seal: str = "", progress: Progress = lambda done, total: None) -> Verification:
    """Checks one snapshot of the books, so play can go on. A mistyped seal raises `Unreadable`."""
    resettler, finding, count = _Resettler(), None, 0
    with books.snapshot() as connection, _scratch() as scratch:
        broken_seal = _check_seal(books, seal)
        total, set_aside, copied = (
            connection.scalar(select(func.count()).select_from(table)) or 0
            for table in (schema.entries, schema.set_aside, schema.copies)
        )
        try:
            for count, (entry, event) in enumerate(_rebuilding(books, scratch), 1):
                resettler.take(entry.shift, event)
                if isinstance(event, Ruled) and event.result:
                    _resettle_correction(books, resettler, entry, event)
                if not count % _BATCH:
                    progress(count, total)
            resettler.finish()
            _check_copies(connection)
            if broken_seal:
                raise _Unsound(broken_seal)
            for table in derived.metadata.tables.values():
                _compare(table, connection, scratch.connection)
        except _Unsound as unsound:
            finding = unsound.finding
        progress(total, total)
        differences = resettler.differing, tuple(resettler.differences)
        seals = "" if finding else books.seal(), bool(seal)
        return Verification(count, resettler.rounds, finding, *differences, *seals, set_aside, copied)


def _check_seal(books: Books, seal: str) -> Finding | None:
    try:
        if seal:
            books.check_seal(seal)
    except errors.BrokenSeal as error:
        return Finding("seal", str(error))
    return None


def _resettle_correction(books: Books, resettler: _Resettler, entry: Stored, ruling: Ruled) -> None:
    openings = [e.opening for e in books.round_events(entry.shift, ruling.round) if isinstance(e, Opened)]
    for opening in openings[-1:]:
        resettler.compare(entry.shift, KeyedRound.of(ruling.round, opening, ruling.script, ruling.result))


@contextmanager
def _scratch() -> Iterator[Database]:
    """Empty derived tables to rebuild into, on disk so that memory does not grow with the records."""
    with TemporaryDirectory(prefix="tablemgr-verify-") as folder:
        path = Path(folder, "derived.db")
        with files.plain_errors(path), closing(Database(path, "mode=rwc")) as database:
            database.driver.execute("PRAGMA synchronous=OFF")
            with database.transaction() as connection:
                derived.metadata.create_all(connection)
                yield database


def _rebuilding(books: Books, scratch: Database) -> Iterator[tuple[Stored, AnyEvent | None]]:
    """Each entry, checked and projected into `scratch`, with its event, or None if it was set aside."""
    database = books.database
    links, shared = chain.Links(database), books.on_server or database.fact("server")
    with database.snapshot() as connection:
        set_aside = {(row.stream, row.sequence) for row in connection.execute(schema.set_aside.select())}
    for entry in chain.everything(database, _BATCH):
        if not links.take(entry):
            raise _Unsound(_broken_link(database, entry, links.next_sequence(entry.stream)))
        if (entry.stream, entry.sequence) in set_aside:
            if not shared:
                text = _("{entry} is left out of the figures, which only a server may do.")
                raise _Unsound(_about(entry, text))
            yield entry, None
            continue
        try:
            event = decode(entry.payload, database.path)
            projection.project(scratch, entry, event)
        except (errors.Damaged, IntegrityError):
            text = _("{entry} is not an entry that tablemgr could have written.")
            raise _Unsound(_about(entry, text)) from None
        yield entry, event


def _check_copies(connection: Connection) -> None:
    """Checks each copy against the entry before it. Copies come in any order, so this is done last."""
    copies, entries = schema.copies.c, schema.entries.c
    before = (copies.stream == entries.stream) & (entries.sequence == copies.sequence - 1)
    query = chain.STORED.join(schema.copies, before).where(copies.previous != entries.hash)
    for row in connection.execute(query.order_by(entries.arrival).limit(1)):
        raise _Unsound(_changed(Stored._make(row)))


def _changed(entry: Stored) -> Finding:
    return _about(entry, _("{entry} does not match its hash: it was changed, or put in or out of order."))


def _broken_link(database: Database, entry: Stored, expected: int) -> Finding:
    if entry.sequence == expected:
        return _changed(entry)
    if isinstance(entry.sequence, int) and entry.sequence > expected:
        entries = schema.entries.c
        elsewhere = select(entries.arrival).where(
            entries.stream == entry.stream, entries.sequence == expected
        )
        if database.value(elsewhere) is None:
            text = _("Entry {sequence} of stream {stream} is missing.")
            return Finding(
                "entry", text.format(sequence=expected, stream=entry.stream), entry.stream, expected
            )
    return _about(entry, _("{entry} is out of order."))


def _about(entry: Stored, text: str) -> Finding:
    name = _("Entry {sequence} of stream {stream}").format(sequence=entry.sequence, stream=entry.stream)
    with suppress(TypeError, OverflowError):
        name += f" ({from_milliseconds(entry.at):%Y-%m-%d %H:%M:%S} UTC)"
    return Finding("entry", text.format(entry=name), entry.stream, entry.sequence)


# The derived tables


def _as_stored(table: Table) -> list[Any]:
    """The table's columns without their conversions, which an edited value might not survive."""

    def plain(kind: Any) -> Any:
        if isinstance(kind, TypeDecorator):
            return kind.impl
        return kind if kind.python_type in (int, bool) else Text

    return [type_coerce(column, plain(column.type)).label(column.name) for column in table.columns]


def _rows(table: Table, connection: Connection) -> Iterator[Row[Any]]:
    key = list(table.primary_key)
    page = query = select(*_as_stored(table)).order_by(*key).limit(_BATCH)
    while rows := connection.execute(page).all():
        yield from rows
        last = (literal(rows[-1]._mapping[column.name]) for column in key)
        page = query.where(tuple_(*key) > tuple_(*last))


def _plain(row: Row[Any]) -> tuple[object, ...]:
    """The row with its dates as text, since they are text in one database and dates in another."""
    return tuple(value if value is None or isinstance(value, int | str) else str(value) for value in row)


def _digest(table: Table, connection: Connection) -> int:
    """A hash of the table's rows that does not depend on their order."""
    plain = _plain if any(column.name == "day" for column in table.columns) else tuple
    return sum(int.from_bytes(sha256(repr(plain(row)).encode()).digest()) for row in _rows(table, connection))


def _compare(table: Table, kept: Connection, rebuilt: Connection) -> None:
    if _digest(table, kept) == _digest(table, rebuilt):
        return
    for one, other in ((rebuilt, kept), (kept, rebuilt)):
        for row in _rows(table, one):
            key = {column.name: row._mapping[column.name] for column in table.primary_key}
            twin = other.execute(
                select(*_as_stored(table)).where(*(table.c[n] == v for n, v in key.items()))
            ).first()
            if twin is None or _plain(twin) != _plain(row):
                where = {
                    "table": table.name,
                    "row": ", ".join(f"{name} {value}" for name, value in key.items()),
                }
                raise _Unsound(_wrong_row(where, *((row, twin) if one is rebuilt else (twin, row))))


def _wrong_row(where: dict[str, str], right: Row[Any] | None, kept: Row[Any] | None) -> Finding:
    if right is None:
        text = _("The derived table {table} has a row that no entry made ({row}).").format(**where)
    elif kept is None:
        text = _("The derived table {table} has lost a row ({row}).").format(**where)
    else:
        values = zip(right._fields, _plain(kept), _plain(right), strict=True)
        column, found, wanted = next(each for each in values if each[1] != each[2])
        text = _(
            "In the derived table {table} ({row}), {column} is {found}, but the entries make it {wanted}."
        )
        text = text.format(column=column, found=found, wanted=wanted, **where)
    return Finding("figure", text)
