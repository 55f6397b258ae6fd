"""Decides which entries count as they reach the server, given that one station at a time deals each table."""

from collections.abc import Mapping

from sqlalchemy import bindparam, exists, func, select

from tablemgr.journal import schema
from tablemgr.journal.chain import Stored
from tablemgr.journal.postgres import Server
from tablemgr.server import handover
from tablemgr.store import derived, events
from tablemgr.store.entries import cite
from tablemgr.store.events import AnyEvent

_entries, _aside = schema.entries, schema.set_aside
_tables, _shifts = derived.tables.c, derived.shifts.c
_ELSEWHERE = (_tables.moved_to != "") & (_tables.holder != bindparam("stream"))
"""Any stream deals a table until it is first given out, as its house joins."""
_TAKEN = select(_tables.id).where(_tables.id == bindparam("table"), _ELSEWHERE)
_TABLE_OF_SHIFT = select(_shifts.table_id, exists().where(_tables.id == _shifts.table_id, _ELSEWHERE)).where(
    _shifts.id == bindparam("shift")
)
_SET_ASIDE = select(_aside.c.table_id).select_from(_aside.join(_entries, schema.of_entry(_aside)))


class Wait(Exception):
    """An entry is out of turn. `lacking` must come first. If that is empty, its shift's opening must."""

    def __init__(self, entry: Stored, lacking: str = "") -> None:
        self.entry, self.lacking = entry, lacking


class TableOwners:
    def __init__(self, server: Server, awaited: Mapping[str, list[str]]) -> None:
        self._server, self._awaited = server, awaited
        self._dealt: set[tuple[str, str]] = set()
        """Streams and shifts found in order since the last move, to spare each card the queries."""

    def table_moved_away(self, entry: Stored, event: AnyEvent) -> str:
        """The table that the entry's station no longer dealt, if the entry must be set aside."""
        for earlier in self._awaited.get(cite(entry), ()):
            if not handover.cited(self._server, earlier):
                raise Wait(entry, earlier)
        if isinstance(event, events.TableMoved):
            self._dealt.clear()
        if isinstance(event, events.ShiftOpened | events.TermsSet):
            return str(self._server.run_value(_TAKEN, table=event.table, stream=entry.stream) or "")
        if not entry.shift or (entry.stream, entry.shift) in self._dealt:
            return ""
        found = self._server.run(_TABLE_OF_SHIFT, {"shift": entry.shift, "stream": entry.stream}).fetchone()
        if found is None:
            return self._table_set_aside(entry)
        table_id, elsewhere = str(found[0]), found[1]
        if not elsewhere:
            self._dealt.add((entry.stream, entry.shift))
            return ""
        from_a_desk = not handover.is_at_the_table(self._server, entry, event)
        return "" if from_a_desk and not self._has_missed_move(entry) else table_id

    def _has_missed_move(self, entry: Stored) -> bool:
        """Whether its station still had entries of this shift in its books that the server has set aside."""
        own = _SET_ASIDE.where(_entries.c.shift == entry.shift, _aside.c.stream == entry.stream)
        last = self._server.value(own.with_only_columns(func.max(_aside.c.sequence)))
        return bool(last) and not handover.has_left(self._server, last, entry)

    def _table_set_aside(self, entry: Stored) -> str:
        if table_id := self._server.value(_SET_ASIDE.where(_entries.c.shift == entry.shift).limit(1)):
            return str(table_id)
        raise Wait(entry)
