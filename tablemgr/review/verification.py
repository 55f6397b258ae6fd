"""Proves the records: the file, the chain, the settlements, the derived tables and the staff."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import IntegrityError

from tablemgr.i18n import _, ngettext
from tablemgr.journal import chain, errors, guards, head_mark, integrity, schema
from tablemgr.journal.address import Address
from tablemgr.journal.chain import Stored
from tablemgr.journal.columns import from_milliseconds
from tablemgr.journal.database import Database
from tablemgr.progress import Progress, no_progress
from tablemgr.records import Record
from tablemgr.review import derived_check
from tablemgr.review.findings import Finding, Unsound
from tablemgr.review.resettling import Resettled, Resettler, WorkerResettler
from tablemgr.review.staff_check import StaffCheck
from tablemgr.store import lost
from tablemgr.store.books import Books
from tablemgr.store.entries import decode
from tablemgr.store.events import AnyEvent, EntriesLost, StaffSet
from tablemgr.store.rebuilder import Rebuilder
from tablemgr.store.text.words import lost_text

WORTH_A_PROCESS = 20_000
"""With fewer entries, starting a process takes longer than settling their rounds."""
_BATCH = 2000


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
    losses: tuple[str, ...] = ()
    """The losses of entries that are on the record."""
    missing: tuple[str, ...] = ()
    """What a server lacks of each station that was declared lost, in words."""

    def summary(self) -> str:
        if self.finding:
            return self.finding.text
        text = _("The records are sound. Entries checked: {entries}. Rounds settled again: {rounds}.")
        return text.format(entries=self.entries, rounds=self.rounds)

    def details(self) -> Iterator[str]:
        if self.finding and self.finding.kind in ("entry", "figure", "staff"):
            yield _("Keep these records as they are, and verify your backups to find the latest sound one.")
        if self.seal_checked and not self.finding:
            yield (
                _("The seal matches.")
                if self.copied or self.missing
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
        yield from self.missing
        if self.set_aside:
            yield _(
                "Entries set aside, which count in no figure: {count}. Check each of them on the Pit screen."
            ).format(count=self.set_aside)
        yield from self.losses
        if self.seal:
            yield _("Seal of the records as they are now: {seal}").format(seal=self.seal)
        if self.differing:
            yield ngettext(
                "Today's rules would settle {count} round differently. That alone is not tampering.",
                "Today's rules would settle {count} rounds differently. That alone is not tampering.",
                self.differing,
            ).format(count=self.differing)
            yield from (f"  {each}" for each in self.differences)


def verify_file(path: Path | Address, seal: str = "", progress: Progress = no_progress) -> Verification:
    with Books.open(path) as books:
        return verify(books, seal, progress)


def verify(
    books: Books,
    seal: str = "",
    progress: Progress = no_progress,
    *,
    settle: bool = True,
    source: Path | Address | None = None,
) -> Verification:
    """Checks one snapshot of the books, so play can go on. A mistyped seal raises `Unreadable`.

    Without `settle`, no round is settled again, which is quicker and finds the same faults. Given the books'
    `source`, a second process settles the rounds of a long history.
    """
    database, resettler, resettled, finding = books.database, Resettler(books), Resettled(), None
    count = total = set_aside = copied = 0
    # Play may be going on, so the mark counts only if it is read before the snapshot is taken.
    mark = None if books.on_server or database.depth else head_mark.read(database.path)
    with books.snapshot() as connection, ExitStack() as stack:
        try:
            total, set_aside, copied = (
                connection.scalar(select(func.count()).select_from(table)) or 0
                for table in (schema.entries, schema.set_aside, schema.copies)
            )
            if source and total >= WORTH_A_PROCESS and (os.cpu_count() or 1) > 1:
                resettler = stack.enter_context(closing(WorkerResettler(books, source)))
            if not books.on_server:
                integrity.check_pages(database)
                integrity.check_unchained(database)
            for count, (entry, event) in enumerate(_checked_entries(books, seal, total), 1):
                if settle:
                    resettler.take(entry.shift, event)
                if not count % _BATCH:
                    progress(count, total)
            _check_mark(books, mark)
            resettled = resettler.finish()
        except Unsound as unsound:
            finding = unsound.finding
        except errors.Damaged as error:
            finding = Finding("file", str(error))
        progress(total, total)
        return Verification(
            entries=count,
            rounds=resettled.rounds,
            finding=finding,
            differing=resettled.differing,
            differences=resettled.differences,
            seal="" if finding else books.seal(),
            seal_checked=bool(seal),
            set_aside=set_aside,
            copied=0 if books.on_server else copied,
            losses=() if finding else tuple(_recorded_loss(books, loss) for loss in books.losses()),
            missing=tuple(lost.what_is_missing(books)) if books.on_server and not finding else (),
        )


def _check_mark(books: Books, mark: head_mark.HeadMark | None) -> None:
    if mark and (missing := head_mark.missing(books.database, mark)):
        remedy = _("If you have that file, put it back before starting tablemgr.")
        text = f"{lost_text(missing, mark.at, books)}. {remedy}"
        raise Unsound(Finding("lost", text, mark.stream, mark.sequence - missing + 1))


def _recorded_loss(books: Books, loss: EntriesLost) -> str:
    return _("On the record. {loss}.").format(loss=lost_text(loss.count, loss.until, books))


def first_fault(path: Path, progress: Progress = no_progress) -> str:
    """What verification finds wrong with a file, if anything. It settles no round again."""
    try:
        with Books.open(path) as books:
            finding = verify(books, progress=progress, settle=False).finding
    except errors.Damaged as error:
        return str(error)
    except errors.OlderFormat:
        return ""
    return finding.text if finding else ""


def _check_seal(books: Books, seal: str) -> Finding | None:
    try:
        if seal:
            books.check_seal(seal)
    except errors.BrokenSeal as error:
        return Finding("seal", str(error))
    return None


def _checked_entries(books: Books, seal: str, total: int) -> Iterator[tuple[Stored, AnyEvent | None]]:
    """Each entry with its event, once it is checked. What needs all of them is checked after the last."""
    database = books.database
    broken_seal, shared = _check_seal(books, seal), books.on_server or bool(database.fact("server"))
    staff = StaffCheck(books, shared)
    with derived_check.scratch(total) as scratch:
        if not books.on_server:
            integrity.check_definitions(database, scratch)
        rebuilder = Rebuilder(scratch)
        for entry, counts in _linked_entries(database, shared):
            try:
                event = decode(entry.payload, database.path) if counts else None
                if event is not None:
                    rebuilder.take(entry, event)
            except (errors.Damaged, IntegrityError):
                text = _("{entry} is not an entry that tablemgr could have written.")
                raise Unsound(_about(entry, text)) from None
            if type(event) is StaffSet:
                staff.take(entry, event)
            yield entry, event
        rebuilder.finish()
        _check_copies(database.connection)
        if books.on_server:
            _check_gaps(database)
        if broken_seal:
            raise Unsound(broken_seal)
        derived_check.compare(database, scratch)
    staff.finish()
    _check_guards(database)


def _linked_entries(database: Database, shared: bool) -> Iterator[tuple[Stored, bool]]:
    """Each entry that follows from the one before, and whether it counts or was set aside."""
    links = chain.Links(database)
    with database.snapshot() as connection:
        set_aside = {(row.stream, row.sequence) for row in connection.execute(schema.set_aside.select())}
    for entry in chain.everything(database, _BATCH):
        if not links.take(entry):
            raise Unsound(_broken_link(database, entry, links.next_sequence(entry.stream)))
        counts = not set_aside or (entry.stream, entry.sequence) not in set_aside
        if not (counts or shared):
            raise Unsound(_about(entry, _("{entry} is left out of the figures, which only a server may do.")))
        yield entry, counts


def _check_guards(database: Database) -> None:
    if not guards.are_in_place(database):
        text = _("The guards on the entries were dropped or changed, so entries may have been too.")
        if database.on_server:
            remedy = _("“tablemgr server set-up” puts them back.")
        else:
            remedy = _("Restoring a backup puts them back.")
        raise Unsound(Finding("guards", f"{text} {remedy}"))


def _check_copies(connection: Connection) -> None:
    """Checks each copy against the entry before it. Copies come in any order, so this is done last."""
    copies, entries = schema.copies.c, schema.entries.c
    before = (copies.stream == entries.stream) & (entries.sequence == copies.sequence - 1)
    query = chain.STORED.join(schema.copies, before).where(copies.previous != entries.hash)
    for row in connection.execute(query.order_by(entries.arrival).limit(1)):
        raise Unsound(_changed(Stored._make(row)))


def _check_gaps(server: Database) -> None:
    """A server may lack an entry only if its stream was declared lost."""
    for gap in lost.gaps(server):
        if gap.stream not in lost.streams(server):
            raise Unsound(_missing(gap.stream, gap.first))


def _missing(stream: str, sequence: int) -> Finding:
    text = _("Entry {sequence} of stream {stream} is missing.")
    return Finding("entry", text.format(sequence=sequence, stream=stream), stream, sequence)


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
            return _missing(entry.stream, expected)
    return _about(entry, _("{entry} is out of order."))


def _about(entry: Stored, text: str) -> Finding:
    name = _("Entry {sequence} of stream {stream}").format(sequence=entry.sequence, stream=entry.stream)
    with suppress(TypeError, OverflowError):
        name += f" ({from_milliseconds(entry.at):%Y-%m-%d %H:%M:%S} UTC)"
    return Finding("entry", text.format(entry=name), entry.stream, entry.sequence)
