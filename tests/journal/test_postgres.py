"""Why a connection failed, with several hosts and in the server's own language."""

import gettext
import socket
from pathlib import Path

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from tablemgr.journal import errors, passwords
from tablemgr.journal import postgres as connection
from tablemgr.journal.address import Address
from tablemgr.journal.postgres import Server
from tests.postgres import PASSWORDS


@pytest.fixture
def down():
    """A host that refuses every connection."""
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{silent.getsockname()[1]}"


@pytest.mark.parametrize("hosts", ["{up},{down}", "{down},{up}"])
def test_the_host_that_answered_gives_the_cause(postgres, down, hosts, monkeypatch):
    url = f"postgresql://owner@{hosts}/postgres".format(up=f"127.0.0.1:{postgres.port}", down=down)
    with pytest.raises(errors.NoPassword):
        Server(Address.read(url))
    with pytest.raises(errors.WrongPassword):
        Server(Address.read(url, "wrong"))
    monkeypatch.setattr(passwords, "recall", lambda _address: PASSWORDS["owner"])
    Server(Address.read(url)).close()
    with pytest.raises(errors.ServerError, match='refused: database "postgresx" does not exist'):
        Server(Address.read(f"{url}x"))
    with pytest.raises(errors.Unreachable, match="Connection refused"):
        Server(Address.read(f"postgresql://owner@{down},{down}/postgres"))


def failure(text):
    error = psycopg.OperationalError(f'connection failed: connection to server at "h", port 1 failed: {text}')
    return type(connection._connection_error(error, Address("postgresql://h/pit")))


def test_a_refusal_is_understood_in_each_of_the_servers_languages():
    assert (
        failure("FATAL:  authentification par mot de passe échouée pour l'utilisateur")
        is errors.WrongPassword
    )
    assert failure('FATALE:  il database "pit" non esiste') is errors.ServerError
    for catalogue in Path("/usr/share/locale").glob("*/LC_MESSAGES/postgres-*.mo"):
        with catalogue.open("rb") as file:
            say = gettext.GNUTranslations(file).gettext
        for text, kind in (
            ('password authentication failed for user "%s"', errors.WrongPassword),
            ('database "%s" does not exist', errors.ServerError),
        ):
            assert failure(f"{say('FATAL')}:  {say(text) % 'passwords'}") is kind, catalogue


@pytest.mark.parametrize(
    "start", ["h", "h/pit", "h:6000/pit", "u@h:6000/pit", "u:s3@cret@h/pit", "u:a?b=c@h/pit"]
)
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("application_name", "pit@casino"),
        ("sslrootcert", r"C:\Program Files\tablemgr\ca@2026.crt"),
        ("options", "-c search_path=pit"),
    ],
)
def test_an_option_reaches_libpq_as_it_was_typed(start, name, value):
    address = Address.read(f"postgresql://{start}?{name}={value}&sslmode=require")
    options = conninfo_to_dict(address.url)
    assert (options["host"], options[name], options["sslmode"]) == ("h", value, "require")
    assert address.password == (start.rpartition("@")[0].partition(":")[2])
    assert Address.read(address.url).url == address.url
