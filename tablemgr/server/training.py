"""Keeps a station's training file in step with the server's `training` table, outside the journal."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from time import monotonic

import sqlalchemy as sa

from tablemgr.journal.postgres import Server
from tablemgr.store.training_file import TrainingFile, TrainingRecord

BATCH = 10
"""How many records go each way in one step."""
_BETWEEN_LOOKS = 2.0  # seconds
_AFTER_TROUBLE = 10.0

table = sa.Table(
    "training",
    sa.MetaData(),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("version", sa.BigInteger, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
    # The order in which the records last changed here.
    sa.Column("change", sa.BigInteger, sa.Identity(), nullable=False, index=True),
)
_CHANGES = sa.text("SELECT id, version, change FROM training WHERE change > :after ORDER BY change")
_FETCH = sa.text("SELECT id, version, body FROM training WHERE id = ANY(:ids)")
# Senders take turns, so that changes commit in their order and no reader misses one. The turn is not that of
# the journal's writers, and it lasts for this one statement, so a silent station cannot keep it.
_SEND = sa.text(
    f"""WITH turn AS MATERIALIZED (SELECT pg_advisory_xact_lock({int.from_bytes(b"TMTR")}))
    INSERT INTO training (id, version, body)
    SELECT sent.* FROM turn,
        unnest(CAST(:ids AS text[]), CAST(:versions AS bigint[]), CAST(:bodies AS text[])) AS sent
    ON CONFLICT (id) DO UPDATE SET version = excluded.version, body = excluded.body, change = excluded.change
    WHERE training.version < excluded.version"""
)


def _newer(these: Mapping[str, int], those: Mapping[str, int]) -> list[str]:
    return list(islice((one for one, version in these.items() if version > those.get(one, -1)), BATCH))


class TrainingExchange:
    """Each connection begins by comparing every version, which makes good a restored file or server."""

    def __init__(self, records: Path, server: Server) -> None:
        self._file, self._server = TrainingFile(records), server
        self._ours: dict[str, int] = {}
        self._theirs: dict[str, int] = {}
        self._header: bytes | None = None
        self._change, self._next_look = 0, 0.0
        self._received = False

    def step(self) -> bool:
        """One batch up and one batch down. False if there was nothing to do."""
        for one, version, change in self._server.run_alone(_CHANGES, {"after": self._change}).fetchall():
            self._theirs[one], self._change = version, change
        if (header := self._file.header()) != self._header:
            self._ours, self._header = self._file.versions(), header
        elif self._ours == self._theirs:
            return False
        up, down = _newer(self._ours, self._theirs), _newer(self._theirs, self._ours)
        if up and (records := self._file.records(up)):
            ids, versions, bodies = map(list, zip(*records, strict=True))
            self._server.run_alone(_SEND, {"ids": ids, "versions": versions, "bodies": bodies})
        if down:
            rows = self._server.run_alone(_FETCH, {"ids": down}).fetchall()
            self._file.merge(map(TrainingRecord._make, rows))
            self._received = True
        return bool(up or down)

    def work_until(self, deadline: float) -> bool:
        """Takes steps, if a look is due, while there is work and time. True if it has ended with news."""
        if monotonic() < self._next_look:
            return False
        self._next_look = monotonic() + _AFTER_TROUBLE  # stands if a step fails
        while self.step():
            if monotonic() >= deadline:
                self._next_look = 0
                return False
        received, self._received = self._received, False
        self._next_look = monotonic() + _BETWEEN_LOOKS
        return received
