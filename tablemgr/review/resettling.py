"""Settles every stored round again by today's rules."""

from pathlib import Path

from sqlalchemy import func, select

from tablemgr import i18n
from tablemgr.i18n import _
from tablemgr.journal import chain, schema
from tablemgr.journal.address import Address
from tablemgr.play.events import Opened, RoundEvent
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.play.reach import first_in_reach
from tablemgr.records import Record
from tablemgr.review.replay import disagreement
from tablemgr.store.books import Books
from tablemgr.store.entries import decode
from tablemgr.store.events import AnyEvent, Ruled, ShiftClosed, ShiftOpened
from tablemgr.worker import Inbox, Send, Worker, send_outcome

_MOST_LISTED = 50


class Resettled(Record, frozen=True):
    rounds: int = 0
    differing: int = 0
    differences: tuple[str, ...] = ()


class Resettler:
    """Settles each round again by today's rules, holding only those that later keys can still change."""

    def __init__(self, books: Books) -> None:
        self._books = books
        self._rounds = self._differing = 0
        self._differences: list[str] = []
        self._open: dict[str, dict[int, KeyedRound]] = {}
        self._numbers: dict[str, int] = {}

    def take(self, shift: str, event: AnyEvent | None) -> None:
        if isinstance(event, RoundEvent):
            keyed_rounds = self._open.setdefault(shift, {})
            if isinstance(event, Opened):
                keyed_rounds[event.round] = KeyedRound.opened(event.round, event.opening)
                for number in [number for number in keyed_rounds if number < first_in_reach(event.round)]:
                    self._check(shift, keyed_rounds.pop(number))
            elif event.round in keyed_rounds:
                keyed_rounds[event.round] = keyed_rounds[event.round].after(event)
        elif isinstance(event, ShiftOpened):
            self._numbers[shift] = event.number
        elif isinstance(event, ShiftClosed):
            self._finish_shift(shift)
        elif isinstance(event, Ruled) and event.result:
            openings = [
                e.opening for e in self._books.round_events(shift, event.round) if isinstance(e, Opened)
            ]
            for opening in openings[-1:]:
                self._compare(shift, KeyedRound.of(event.round, opening, event.script, event.result))

    def finish(self) -> Resettled:
        for shift in list(self._open):
            self._finish_shift(shift)
        return Resettled(self._rounds, self._differing, tuple(self._differences))

    def _finish_shift(self, shift: str) -> None:
        for keyed in self._open.pop(shift, {}).values():
            self._check(shift, keyed)

    def _check(self, shift: str, keyed: KeyedRound) -> None:
        self._rounds += keyed.result is not None
        self._compare(shift, keyed)

    def _compare(self, shift: str, keyed: KeyedRound) -> None:
        if how := disagreement(keyed):
            self._differing += 1
            if self._differing <= _MOST_LISTED:
                text = _("Shift {shift}, round {number}. {how}")
                self._differences.append(
                    text.format(shift=self._numbers.get(shift), number=keyed.number, how=how)
                )


class WorkerResettler(Resettler):
    """Has a second process settle the rounds of the books' snapshot, while this one checks the rest."""

    def __init__(self, books: Books, source: Path | Address) -> None:
        super().__init__(books)
        self._last = books.database.value(select(func.max(schema.entries.c.arrival)))
        self._worker = Worker(_work, i18n.display(), source, self._last)

    def take(self, shift: str, event: AnyEvent | None) -> None:
        """Does nothing: the other process reads the entries for itself."""

    def finish(self) -> Resettled:
        match self._worker.next_message():
            case ("finished", Resettled() as resettled):
                return resettled
        return _resettle(self._books, self._last)  # whatever stopped it will show here, if it matters

    def close(self) -> None:
        self._worker.close()


def _work(_inbox: Inbox, send: Send, display: i18n.Display, source: Path | Address, last: int) -> None:
    def resettle() -> Resettled:
        with Books.open(source) as books, books.snapshot():
            return _resettle(books, last)

    send_outcome(send, display, resettle)


def _resettle(books: Books, last_arrival: int) -> Resettled:
    resettler, wanted = Resettler(books), chain.COUNTED.where(schema.entries.c.arrival <= last_arrival)
    for entry in chain.everything(books.database, among=wanted):
        resettler.take(entry.shift, decode(entry.payload, books.database.path))
    return resettler.finish()
