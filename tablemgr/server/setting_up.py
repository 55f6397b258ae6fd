"""Prepares a database for a pit, as its owner. It may be run again, and must be after each upgrade."""

from contextlib import closing
from pathlib import Path

from psycopg import sql
from psycopg.errors import DeadlockDetected

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.journal import guards, migrations, schema
from tablemgr.journal.address import Address
from tablemgr.journal.errors import NewerFormat, ServerNewer
from tablemgr.journal.postgres import Server
from tablemgr.progress import Progress, no_progress
from tablemgr.server import roles, training, version_guard
from tablemgr.server.dumping import dump
from tablemgr.store import derived, projection
from tablemgr.store.books import is_up_to_date


def set_up(
    owner: Address,
    role: str = roles.STATION_ROLE,
    password: str = "",
    backup: Path | None = None,
    backed_up: bool = False,
    progress: Progress = no_progress,
) -> bool:
    """Makes the tables and the stations' role, all or none. True if that upgraded an older release's.

    With no password, the role keeps its own. It first dumps the server to any `backup`. Without one, it
    migrates only a server that is `backed_up`.
    """
    with closing(Server(owner)) as server, server.transaction() as connection:
        server.driver.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        _check_usable(server)
        older = _is_older(server)
        if backup:
            dump(server, backup)  # in this transaction's turn, so that no entry arrives after it
        elif server.format() not in ("", schema.FORMATS[-1]) and not backed_up:
            message = _(
                "The records at {place} must be brought to a newer format, so back them up first: add "
                "--backup FILE, or --backed-up if you have just made a backup yourself. Nothing was changed."
            )
            raise Refusal(message.format(place=owner.place))
        migrations.upgrade(connection)
        training.table.create(connection, checkfirst=True)
        if not guards.are_in_place(server):
            for statement in guards.statements(on_server=True):
                server.driver.execute(statement)
        version_guard.install(server)
        if older:
            _wait_for_readers(server)
        projection.bring_up_to_date(server, progress)
        roles.make(server, role, password)
    return older


def _is_older(server: Server) -> bool:
    try:
        return bool(found := server.format()) and not (is_up_to_date(server) and found == schema.FORMATS[-1])
    except NewerFormat:
        raise ServerNewer(server.address.place) from None


def _wait_for_readers(server: Server) -> None:
    """Locks the derived tables. A reader, such as a Pit screen, may hold one and want another."""
    held = sorted(server.table_names() & set(derived.metadata.tables))
    names = sql.SQL(", ").join(map(sql.Identifier, held))
    server.driver.execute("SAVEPOINT unlocked")
    while held:
        try:
            server.driver.execute(sql.SQL("LOCK TABLE {}").format(names))
            break
        except DeadlockDetected:
            server.driver.execute("ROLLBACK TO unlocked")
    server.driver.execute("RELEASE unlocked")


def _check_usable(server: Server) -> None:
    place = server.address.place
    if server.driver.execute("SHOW server_encoding").fetchone()[0] != "UTF8":
        raise Refusal(_("The database at {place} must be created with the encoding UTF8").format(place=place))
    if server.table_names() and not server.format():
        message = _(
            "The database at {place} holds another program's tables: create an empty one for tablemgr"
        )
        raise Refusal(message.format(place=place))
