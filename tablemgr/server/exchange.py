"""Keeps one station in step with the server. It only reads the station's records: the pit saves them."""

from collections.abc import Callable, Collection
from contextlib import ExitStack, closing
from pathlib import Path
from time import monotonic
from typing import TypeAlias

from sqlalchemy import bindparam, select
from sqlalchemy.dialects.postgresql import insert

from tablemgr.journal import schema
from tablemgr.journal.address import Address
from tablemgr.journal.errors import Forked, OtherHouse, OutOfTurn, ServerFull
from tablemgr.journal.postgres import Server
from tablemgr.pit.copies import Delivery
from tablemgr.pit.gateway import Pit
from tablemgr.progress import Progress
from tablemgr.server import version_guard
from tablemgr.server.feed import Feed
from tablemgr.server.sender import Sender
from tablemgr.server.training import TrainingExchange
from tablemgr.store import derived, stations
from tablemgr.store.books import Books, connect
from tablemgr.store.membership import station_number
from tablemgr.store.rows import TableRow

Receive: TypeAlias = Callable[[Delivery], object]

_HEARTBEAT = 1.0  # seconds
_tables, _stations = derived.tables.c, schema.stations
_GIVEN = select(_tables.id).where(_tables.holder == "", _tables.moved_to == bindparam("stream"))
_BEAT = _stations.update().where(_stations.c.id == bindparam("station")).values(heard_at=stations.SERVER_NOW)
_FIRST_BEAT = insert(_stations).values(heard_at=stations.SERVER_NOW).on_conflict_do_nothing()


def house_of(server: Server) -> str:
    """The id of the server's house, which is that of its first station."""
    return str(server.value(select(schema.stations.c.id).where(schema.stations.c.number == 1)) or "")


class Exchange:
    """A station's link to the server. After any error, close it and make another: nothing is lost."""

    def __init__(self, path: Path, address: Address) -> None:
        self.user, self.saved = "", True
        """For the heartbeat: who is signed in, and whether the station's last save worked."""
        self._beaten_at, self._busy = -_HEARTBEAT, True
        self._may_hold_copies = True
        """Of a lost stream. Any entry outside a shift may be the declaration."""
        with ExitStack() as opened:
            self._books = opened.enter_context(Books.open(path))
            self._local = local = self._books.database
            self._server = opened.enter_context(closing(connect(address)))
            version_guard.state_version(self._server)
            if house_of(self._server) != local.fact("house"):
                raise OtherHouse(address.place)
            self._station, self._stream = local.fact("station"), local.fact("stream")
            self._sender = Sender(self._books, self._server)
            self.send = self._sender.send
            self._feed = Feed(local, self._server)
            self.training = TrainingExchange(path, self._server)
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    @property
    def sent(self) -> dict[str, int]:
        return self._sender.sent

    @property
    def waiting(self) -> int:
        return self._sender.count_waiting()

    def step(self, receive: Receive, shifts: Collection[str] = ()) -> bool:
        """One batch up, the heartbeat, and one batch down. True if there is more to do at once."""
        # Read before sending: whatever was keyed at a table before it was given back must go up first.
        given = self._given()
        more = self._send(receive)
        if monotonic() - self._beaten_at >= _HEARTBEAT:
            self.beat()
        if self._may_hold_copies and not more:
            more = self._may_hold_copies = self._sender.send_copies()[0]
        if more:
            self._deliver(self._feed.urgent(), receive)
            return True
        delivery, place, at_end = self._feed.gather({*self.sent, *self._sender.lost}, given, shifts)
        self._deliver(delivery, receive)
        self._feed.place = place
        return not at_end or delivery is not None

    def _deliver(self, delivery: Delivery | None, receive: Receive) -> None:
        if delivery:
            receive(delivery)
            self._feed.delivered(delivery)
            self._may_hold_copies |= any(not copy.entry.shift for copy in delivery.copies)

    def tick(self, receive: Receive) -> bool:
        """Takes a `step` when a heartbeat is due or work is left, and otherwise only sends."""
        due = self._busy or monotonic() - self._beaten_at >= _HEARTBEAT
        self._busy = self.step(receive) if due else self._send(receive)
        return self._busy

    def _send(self, receive: Receive) -> bool:
        """Sends one batch. If that is refused, the station is still heard, and hears of a table's move."""
        try:
            return self.send()
        except (Forked, OutOfTurn, ServerFull):
            self.beat()
            self._deliver(self._feed.urgent(), receive)
            raise

    def run(
        self, receive: Receive, shifts: Collection[str] = (), each: Callable[[], object] | None = None
    ) -> None:
        """Takes steps until nothing is left to send or receive."""
        while self.step(receive, shifts):
            if each:
                each()

    def fetch(self, shift_id: str, receive: Receive) -> None:
        self.run(receive, [Books(self._server).shift(shift_id).id])

    def _given(self) -> TableRow | None:
        table_id = self._local.run_value(_GIVEN, stream=self._stream)
        return self._books.table(table_id) if table_id else None

    def beat(self) -> None:
        self._sender.save_receipts()
        status = {
            "stream": self._stream,
            "waiting": self.waiting,
            "signed_in": self.user,
            "saved": self.saved,
        }
        if not self._server.run_alone(_BEAT, {**status, "station": self._station}).rowcount:
            # The server was restored from a backup older than this station.
            number = station_number(self._local)
            who = {"id": self._station, "number": number, "name": stations.station_name(self._books, number)}
            self._server.run_alone(_FIRST_BEAT, status | who)
        self._beaten_at = monotonic()


def sync(pit: Pit, address: Address, progress: Progress | None = None) -> None:
    """Brings a station fully into step, waiting for the server. `progress` is given entries sent, and of."""
    with closing(Exchange(pit.path, address)) as exchange:
        exchange.user, total = pit.access.user.id if pit.access.user else "", exchange.waiting
        report = (lambda: progress(max(total - exchange.waiting, 0), total)) if progress else None
        exchange.run(pit.station.receive, each=report)
        exchange.beat()
    pit.station.set_online(True)
