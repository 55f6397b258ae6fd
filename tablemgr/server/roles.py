"""The PostgreSQL role with which stations connect, and its rights."""

from contextlib import closing

from psycopg import sql

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.journal import schema
from tablemgr.journal.address import Address
from tablemgr.journal.postgres import Server
from tablemgr.server import training
from tablemgr.store import derived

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
_MAY_ADD_ENTRIES = """SELECT rolname FROM pg_class, aclexplode(relacl) JOIN pg_roles ON pg_roles.oid = grantee
    WHERE pg_class.oid = to_regclass('entries') AND privilege_type = 'INSERT' AND grantee <> relowner
    ORDER BY rolname"""
# Changing a role takes a right that the owner need not have if an administrator has seen to this.
_IS_ON_PATH = """SELECT 1 FROM pg_db_role_setting, unnest(setconfig) AS setting
    WHERE setrole IN (0, (SELECT oid FROM pg_roles WHERE rolname = %s))
    AND setdatabase IN (0, (SELECT oid FROM pg_database WHERE datname = current_database()))
    AND split_part(setting, ',', 1) = 'search_path=' || quote_ident(%s)"""


def find(owner: Address, named: str | None) -> tuple[str, bool]:
    """The stations' role, and whether it exists. Unless it is named, it is the one that they use already."""
    with closing(Server(owner)) as server, server.snapshot():
        used = _in_use(server)
        role = named or (used[0] if used and STATION_ROLE not in used else STATION_ROLE)
        return role, _exists(server, role)


def _in_use(server: Server) -> list[str]:
    return [name for (name,) in server.driver.execute(_MAY_ADD_ENTRIES)]


def _exists(server: Server, role: str) -> bool:
    return bool(server.driver.execute("SELECT 1 FROM pg_roles WHERE rolname = %s", [role]).fetchone())


def make(server: Server, role: str, password: str) -> None:
    """Creates the role if it must, and gives it a station's rights and no others."""
    execute, name = server.driver.execute, sql.Identifier(role)
    if not _exists(server, role):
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
    # Rebuilt tables have lost their grants, so every role that stations use is given them again.
    everyone = sql.SQL(", ").join(map(sql.Identifier, {role, *_in_use(server)}))
    for rights, tables in _GRANTS.items():
        listed = sql.SQL(", ").join(map(sql.Identifier, tables))
        execute(sql.SQL("REVOKE ALL ON {} FROM {}").format(listed, name))
        execute(sql.SQL("GRANT {} ON {} TO {}").format(sql.SQL(rights), listed, everyone))
