"""A real PostgreSQL for the tests, on loopback, in a folder of its own."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import psutil
import pytest

from tablemgr.journal.address import Address
from tablemgr_setup.system import postgresql_folder
from tests.addresses import url_with_password

STATION = "tablemgr_station"
PASSWORDS = {"owner": "own3r-s3cret", STATION: "st@tion s3cret/#1"}
_SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = 150
shared_buffers = 32MB
# Killing the server loses nothing that it has written. Only a power cut would, and no test makes one.
fsync = off
"""


def _memory():
    """Each test's database is hundreds of files, which a disk is slow to make and remove."""
    shared = Path("/dev/shm")
    return shared if os.access(shared, os.W_OK) and shutil.disk_usage(shared).free > 2**31 else None


def free_port():
    with closing(socket.create_server(("127.0.0.1", 0))) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, settings=""):
        self._programs = postgresql_folder()
        if self._programs is None:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("PostgreSQL is not installed")
        self.folder, self.port = (
            Path(tempfile.mkdtemp(prefix="tablemgr-postgres-", dir=_memory())),
            free_port(),
        )
        self.data, self.log, self._names, self.process = (
            self.folder / "data",
            self.folder / "log",
            count(1),
            None,
        )
        self._as = {}
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL refuses to run as root
            import pwd

            nobody = pwd.getpwnam("nobody")
            self._as = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        (self.folder / "password").write_text(PASSWORDS["owner"])
        options = [
            "-U",
            "owner",
            "--pwfile=password",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        ]
        subprocess.run(
            [self.program("initdb"), "-D", self.data, *options],
            cwd=self.folder,
            check=True,
            capture_output=True,
            **self._as,
        )
        with (self.data / "postgresql.conf").open("a") as file:
            file.write(f"{_SETTINGS}port = {self.port}\n{settings}\n")

    def program(self, name):
        # The path may hold links to only some of them.
        home = Path(shutil.which("initdb", path=self._programs)).resolve().parent
        return shutil.which(name, path=home) or shutil.which(name)

    def url(self, database, user="owner"):
        """With its password."""
        return url_with_password(self.address(database, user))

    def address(self, database, user="owner", port=None):
        return Address.read(f"postgresql://{user}@127.0.0.1:{port or self.port}/{database}", PASSWORDS[user])

    def sql(self, database, statement, user="owner"):
        import psycopg

        with psycopg.connect(self.url(database, user), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, template=None):
        name = f"pit{next(self._names)}"
        self.sql("postgres", f"CREATE DATABASE {name} TEMPLATE {template or 'template0'}")
        return name

    def start(self):
        import psycopg

        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            # After a kill it refuses to start until the last of its old processes has gone.
            if self.process is None or self.process.poll() is not None:
                with self.log.open("ab") as log:
                    command = [self.program("postgres"), "-D", self.data]
                    self.process = subprocess.Popen(
                        command, cwd=self.folder, stdout=log, stderr=log, **self._as
                    )
            with suppress(psycopg.OperationalError):
                return self.sql("postgres", "SELECT 1")
            time.sleep(0.05)
        pytest.fail(f"PostgreSQL did not start:\n{self.log.read_text()[-2000:]}")

    def processes(self):
        main = psutil.Process(self.process.pid)
        return [main, *main.children()]

    def kill(self):
        """As a crash would: at once, and in the middle of whatever it is doing."""
        if self.process.poll() is None:
            psutil.Process(self.process.pid).suspend()
            for process in reversed(self.processes()):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            self.process.wait(60)

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


@pytest.fixture(scope="session")
def postgres():
    cluster = Postgres()
    try:
        cluster.start()
        yield cluster
    finally:
        cluster.remove()


@pytest.fixture(scope="session")
def set_up_database(postgres):
    from tablemgr.server.setting_up import set_up

    name = postgres.new_database()
    set_up(postgres.address(name), STATION, PASSWORDS[STATION])
    return name


@pytest.fixture
def server_template(set_up_database):
    return set_up_database


@pytest.fixture
def server_database(postgres, server_template):
    """The name of a fresh database that has been set up. A test may leave the server stopped."""
    yield (name := postgres.new_database(server_template))
    postgres.start()
    postgres.sql("postgres", f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


@pytest.fixture
def server(postgres, server_database):
    return postgres.address(server_database, STATION)


@pytest.fixture
def owner(postgres, server_database):
    return postgres.address(server_database)
