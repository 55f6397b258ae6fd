"""Prepares a database for a pit, as its owner. It may be run again, and must be after each upgrade."""

from contextlib import closing
from pathlib import Path

from psycopg import sql

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.journal import guards, migrations, schema
from tablemgr.journal.address import Address
from tablemgr.journal.errors import NewerFormat, ServerNewer
from tablemgr.journal.postgres import Server
from tablemgr.server import training
from tablemgr.server.dumping import dump
from tablemgr.store import derived, projection

STATION_ROLE = "tablemgr_station"

_GRANTS = {
    "SELECT": ("facts", "alembic_version"),
    "SELECT, INSERT": (schema.entries.name, schema.streams.name, schema.set_aside.name, schema.copies.name),
    "SELECT, INSERT, UPDATE": (
        schema.staff.name,
        schema.players.name,
        schema.notes.name,
        schema.stations.name,
        training.table.name,
    ),
    "SELECT, INSERT, UPDATE, DELETE": tuple(derived.metadata.tables),
}
# Changing a role takes a right that the owner need not have if an administrator has seen to this.
_IS_ON_PATH = """SELECT 1 FROM pg_db_role_setting, unnest(setconfig) AS setting
    WHERE setrole IN (0, (SELECT oid FROM pg_roles WHERE rolname = %s))
    AND setdatabase IN (0, (SELECT oid FROM pg_database WHERE datname = current_database()))
    AND split_part(setting, ',', 1) = 'search_path=' || quote_ident(%s)"""


def has_role(owner: Address, role: str) -> bool:
    with closing(Server(owner)) as server, server.snapshot():
        return _has_role(server, role)


def _has_role(server: Server, role: str) -> bool:
    return bool(server.driver.execute("SELECT 1 FROM pg_roles WHERE rolname = %s", [role]).fetchone())


def set_up(
    owner: Address,
    role: str = STATION_ROLE,
    password: str = "",
    backup: Path | None = None,
    backed_up: bool = False,
) -> None:
    """Makes the tables and the stations' role, all or none. With no password, the role keeps its own.

    It first dumps the server to any `backup`. Without one, it migrates only a server that is `backed_up`.
    """
    with closing(Server(owner)) as server, server.transaction() as connection:
        server.driver.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        _check_usable(server)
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
        try:
            projection.bring_up_to_date(server)
        except NewerFormat:
            raise ServerNewer(owner.place) from None
        _make_role(server, role, password)


def _check_usable(server: Server) -> None:
    place = server.address.place
    if server.driver.execute("SHOW server_encoding").fetchone()[0] != "UTF8":
        raise Refusal(_("The database at {place} must be created with the encoding UTF8").format(place=place))
    if server.table_names() and not server.format():
        message = _(
            "The database at {place} holds another program's tables: create an empty one for tablemgr"
        )
        raise Refusal(message.format(place=place))


def _make_role(server: Server, role: str, password: str) -> None:
    execute, name = server.driver.execute, sql.Identifier(role)
    if not _has_role(server, role):
        execute(sql.SQL("CREATE ROLE {} LOGIN").format(name))
    owner, namespace = execute(
        "SELECT tableowner, schemaname FROM pg_tables WHERE tablename = 'entries' "
        "AND schemaname = current_schema()"
    ).fetchone()
    if execute("SELECT pg_has_role(%s::name, %s::name, 'MEMBER')", [role, owner]).fetchone()[0]:
        message = _(
            "{role} has the rights of the records' owner, so stations must not use it: name another role"
        )
        raise Refusal(message.format(role=role))
    if password:
        # Hashed here, so that the server's log never sees it.
        hashed = server.driver.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256")
        execute(sql.SQL("ALTER ROLE {} PASSWORD {}").format(name, hashed.decode()))
    execute(sql.SQL("GRANT USAGE ON SCHEMA {} TO {}").format(sql.Identifier(namespace), name))
    if namespace != "public" and not execute(_IS_ON_PATH, [role, namespace]).fetchone():
        where = sql.Identifier(server.driver.info.dbname), sql.Identifier(namespace)
        execute(sql.SQL("ALTER ROLE {} IN DATABASE {} SET search_path = {}").format(name, *where))
    for rights, tables in _GRANTS.items():
        listed = sql.SQL(", ").join(map(sql.Identifier, tables))
        execute(sql.SQL("REVOKE ALL ON {} FROM {}").format(listed, name))
        execute(sql.SQL("GRANT {} ON {} TO {}").format(sql.SQL(rights), listed, name))
