"""A connection to the pit's PostgreSQL server. It waits for the network, so the window never holds one."""

import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.numeric import IntLoader
from sqlalchemy import ClauseElement, Connection, Engine
from sqlalchemy.exc import DBAPIError

from tablemgr.journal import errors, passwords, schema
from tablemgr.journal.address import Address
from tablemgr.journal.database import Database, shared_engine

# An address may override these. They bound the wait for a server that has gone silent.
_TIMEOUTS = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
    "application_name": "tablemgr",
}
# Writers take turns, so entries arrive in the order in which they commit, and no reader can miss a late one.
# A station that falls silent in its turn loses it, so it cannot hold up the rest.
_BEGIN_WRITING = f"""BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '5s';
    SELECT pg_advisory_xact_lock({int.from_bytes(b"TblM")})"""
_BEGIN_READING = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
# A refused connection has no SQLSTATE, only a sentence in the server's language after its severity.
_REFUSAL = re.compile(r"\S+ ?:  (.*)")
_QUOTED = re.compile(r'"[^"]*"|«[^«»]*»|»[^«»]*«')
_PASSWORD = re.compile(
    "passwor|mot de passe|contraseña|senha|hasł|hesl|senord|парол|パスワード|密码|암호|პაროლ", re.I
)


def _plain_error(error: BaseException, address: Address) -> errors.ServerError | None:
    cause = error.orig if isinstance(error, DBAPIError) else error
    if not isinstance(cause, psycopg.Error):
        return None
    if isinstance(cause, psycopg.errors.DiskFull):
        return errors.ServerFull(address.place)
    # Later lines quote the statement's values, which may be names.
    text = " ".join(str(cause).partition("\n")[0].rpartition("failed: ")[2].split())
    lost = isinstance(cause, psycopg.OperationalError)
    return (errors.Unreachable if lost else errors.ServerError)(address.place, text)


def _connection_error(error: psycopg.Error, address: Address) -> errors.ServerError | None:
    """Why no host could be used. Each attempt has a line, and a host that answered says the most."""
    attempts = [line.rpartition("failed: ")[2] for line in str(error).splitlines()]
    refusals = [" ".join(found[1].split()) for found in map(_REFUSAL.match, attempts) if found]
    if any("no password supplied" in attempt for attempt in attempts):
        return errors.NoPassword(address.place)
    if any(_PASSWORD.search(_QUOTED.sub("", refusal)) for refusal in refusals):
        return errors.WrongPassword(address.place)
    return errors.ServerError(address.place, refusals[0]) if refusals else _plain_error(error, address)


def _connect(address: Address) -> psycopg.Connection[Any]:
    try:
        given = {"password": address.password, "sslpassword": address.key_password}
        options: dict[str, Any] = _TIMEOUTS | conninfo_to_dict(address.url) | {"client_encoding": "UTF8"}
        options |= {name: secret for name, secret in given.items() if secret}
        return psycopg.connect(autocommit=True, **options)
    except psycopg.Error as error:
        plain = _connection_error(error, address)
    if isinstance(plain, errors.NoPassword) and (kept := passwords.recall(address)):
        return _connect(address.with_password(kept))
    assert plain is not None
    raise plain


@cache
def _engine() -> Engine:
    return shared_engine("postgresql+psycopg://", use_native_hstore=False)


class Server(Database):
    on_server = True

    def __init__(self, address: Address) -> None:
        self.address = address
        self.path = Path(address.place)  # for messages
        self.driver = driver = _connect(address)
        # Every figure is a whole number, but PostgreSQL gives their sums as decimals.
        driver.adapters.register_loader("numeric", IntLoader)
        with ExitStack() as on_failure, self._plain_errors():
            on_failure.callback(driver.close)
            # A station stops sending an entry once it is committed, so a commit must be on the disk.
            driver.execute("SET synchronous_commit = on; SET jit = off")
            self._attach(_engine())
            on_failure.pop_all()

    def close(self) -> None:
        with suppress(DBAPIError):
            self.connection.close()
        self.driver.close()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        yield from self._within(_BEGIN_WRITING)

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        yield from self._within(_BEGIN_READING)

    def _within(self, begin: str) -> Iterator[Connection]:
        outermost = not self.depth
        self.depth += 1
        try:
            with self._plain_errors():
                if outermost:
                    self.driver.execute(begin)
                yield self.connection
                if outermost:
                    self.driver.execute("COMMIT")
        except BaseException:
            if outermost:
                with suppress(psycopg.Error):
                    self.driver.execute("ROLLBACK")
            raise
        finally:
            self.depth -= 1

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if plain := _plain_error(error, self.address):
                raise plain from None
            raise

    def run_alone(self, statement: ClauseElement, values: Mapping[str, Any]) -> Any:
        """Does as `run` does, but outside any transaction, and so without waiting for a turn."""
        with self._plain_errors():
            return self.run(statement, values)

    def table_names(self) -> set[str]:
        with self.snapshot():
            query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
            return {name for (name,) in self.driver.execute(query)}

    def format(self) -> str:
        """The server's Alembic revision. Empty if it has not been set up."""
        with self.snapshot():
            if not self.table_names().issuperset(("alembic_version", "entries")):
                return ""
            found: str = self.driver.execute("SELECT version_num FROM alembic_version").fetchone()[0]
        if found not in schema.FORMATS:
            raise errors.ServerNewer(self.address.place)
        return found

    def scrub(self) -> None:
        """Does nothing: PostgreSQL's own vacuum reclaims erased rows."""
