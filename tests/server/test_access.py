"""Setting a server up, its roles, its passwords and the commands that read it."""

import json
import pickle

import keyring
import psycopg
import pytest
from click.testing import CliRunner
from keyring.backend import KeyringBackend

from tablemgr.cards import read_card
from tablemgr.cli import tablemgr
from tablemgr.demo.building import build
from tablemgr.errors import Refusal, Unreadable
from tablemgr.journal import errors
from tablemgr.journal.address import Address
from tablemgr.pit.gateway import Pit
from tablemgr.reports import lookup, requests
from tablemgr.reports.render import render
from tablemgr.review import search
from tablemgr.server.exchange import sync
from tablemgr.server.joining import join
from tablemgr.server.setting_up import set_up
from tablemgr.store import derived
from tablemgr.store.books import Books
from tests.pit.helpers import WIN, deal, new_pit, table_id
from tests.postgres import PASSWORDS, STATION
from tests.server.helpers import assert_whole, give


def run(*arguments, **options):
    return CliRunner().invoke(tablemgr, [str(each) for each in arguments], catch_exceptions=False, **options)


@pytest.mark.parametrize(
    ("text", "url", "password"),
    [
        (" postgres://u:s3cret@h:6000/pit\n", "postgresql://u@h:6000/pit", "s3cret"),
        (
            "postgresql://u:s3%40cret@[::1]/pit?sslmode=require",
            "postgresql://u@[::1]/pit?sslmode=require",
            "s3@cret",
        ),
        ("postgresql://u:s3@c/r?e#t@h/pit", "postgresql://u@h/pit", "s3@c/r?e#t"),
        (
            "postgresql://u@h/pit?password=s3@cret&sslmode=require",
            "postgresql://u@h/pit?sslmode=require",
            "s3@cret",
        ),
        (
            "postgresql://h/pit?sslrootcert=/a@b/ca.crt&sslpassword=s3",
            "postgresql://h/pit?sslrootcert=/a@b/ca.crt",
            "",
        ),
    ],
)
def test_an_address_keeps_its_options_and_hides_its_password(text, url, password):
    address = pickle.loads(pickle.dumps(Address.read(text)))
    assert (address.url, address.password) == (url, password)
    assert "s3" not in f"{address} {address!r} {address.place}"


@pytest.mark.parametrize(
    "text", ["", "s3cret", "mysql://u:s3cret@h/pit", "postgresql://u:s3cret", "postgresql://"]
)
def test_an_unreadable_address_is_not_quoted(text):
    with pytest.raises(Unreadable) as raised:
        Address.read(text)
    assert "s3cret" not in str(raised.value)


def test_the_station_role_cannot_alter_or_delete_entries(first, postgres, server_database):
    for statement in (
        "UPDATE entries SET payload = ''",
        "DELETE FROM entries",
        "TRUNCATE entries",
        "DROP TABLE entries",
        "ALTER TABLE entries DISABLE TRIGGER entries_no_change",
        "DELETE FROM set_aside",
        "DELETE FROM streams",
    ):
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            postgres.sql(server_database, statement, STATION)


def test_setting_up_joining_and_reading_from_the_command_line(postgres, tmp_path, monkeypatch):
    name, secret, path = postgres.new_database(), "an0ther-s3cret", tmp_path / "house.db"
    url = f"postgresql://cage:{secret}@127.0.0.1:{postgres.port}/{name}"
    results = [run("verify", "--server", postgres.url(name))]
    assert "server set-up" in results[0].stderr
    asked = f"{secret}\n{secret}\n"
    results += [
        run("server", "set-up", "--server", postgres.url(name), "--station-role", "cage", input=asked)
    ]
    with new_pit(path) as pit:
        deal(pit.open_shift(table_id(pit)), WIN, {1: 20_00})
        seal = pit.books.seal()
    results += [
        run("server", "join", "--database", path, "--server", url, "--name", "Cage"),
        run("server", "test", "--server", url),
        run("verify", "--server", url, "--seal", seal),
        run("report", "--server", url, "--output", tmp_path / "shift.pdf"),
        run("--server", url, "export"),
    ]
    assert [each.exit_code for each in results] == [1, 0, 0, 0, 0, 0, 0]
    assert "no key store" in results[2].stderr
    assert "It holds Casinò, with 1 station." in results[3].stdout and "not encrypted" in results[3].stdout
    assert results[-1].stdout == run("export", "--database", path).stdout
    for wrong, why in (
        (url.replace(secret, f"{secret}!"), "did not accept that user and password"),
        (f"{url}?sslmode=require", "SSL"),
        (f"{url}?sslmod=require", "sslmod"),
        (f"{url}x", "does not exist"),
    ):
        results += [run("server", "join", "--database", tmp_path / "new.db", "--server", wrong)]
        assert results[-1].exit_code == 1 and why in results[-1].stderr
    assert not (tmp_path / "new.db").exists()
    files = [postgres.log, *tmp_path.iterdir()]
    assert not any("s3cret" in each.output for each in results)
    assert not any(b"s3cret" in file.read_bytes() for file in files)


def test_a_password_is_remembered_only_in_the_key_store(server, tmp_path, monkeypatch):
    kept = {}

    class InMemory(KeyringBackend):
        priority = 0

        def set_password(self, service, username, password):
            kept[username] = password

        def get_password(self, service, username):
            return kept.get(username)

    with new_pit(tmp_path / "house.db") as pit:
        with pytest.raises(errors.NoPassword):
            join(pit, Address(server.url))
        monkeypatch.setattr(keyring.core, "_keyring_backend", InMemory())
        assert join(pit, server)
        assert (pit.station.address.password, list(kept.values())) == ("", [PASSWORDS[STATION]])
        sync(pit, pit.station.address)


def test_setting_up_again_rebuilds_what_is_stale_and_refuses_what_is_unsafe(
    first, server, owner, postgres, server_database
):
    postgres.sql(server_database, "UPDATE facts SET value = '1' WHERE name = 'derived'; DELETE FROM wagers")
    deal(first.shift_at(table_id(first)), WIN)
    with pytest.raises(errors.ServerNotSetUp):
        sync(first, server)
    with pytest.raises(Refusal, match="rights of the records' owner"):
        set_up(owner, "owner")
    set_up(owner)
    sync(first, server)
    assert_whole(server, first)
    postgres.sql(server_database, f"UPDATE facts SET value = '{derived.VERSION + 1}' WHERE name = 'derived'")
    for refused in (lambda: set_up(owner), lambda: sync(first, server)):
        with pytest.raises(errors.ServerNewer):
            refused()
    postgres.sql(other := postgres.new_database(), "CREATE TABLE invoices (id int)")
    with pytest.raises(Refusal, match="another program's tables"):
        set_up(postgres.address(other))


def as_json(request, books):
    found = json.loads(render(request.document(books), "json"))
    return {name: value for name, value in found.items() if name != "made"}


def test_reports_and_search_are_the_same_on_the_server(server, tmp_path):
    build(tmp_path / "sample.db", rounds=20)
    with Pit.open(tmp_path / "sample.db") as pit:
        local, day = pit.books, lookup.latest_day(pit.books)
        player = local.players()[0].id
        wanted = [requests.ShiftReport(shift.id, every_round=True) for shift in local.shifts()]
        wanted += [requests.PeriodReport("year", day), requests.PlayerStatement(player)]
        wanted += [requests.ExceptionReport(day, day), requests.RolesReport()]
        before = [as_json(request, local) | {"seal": ""} for request in wanted]
        join(pit, server)
        queries = [search.Query(), search.Query(players=(player,), box=1), search.Query(flag="case")]
        queries += [
            search.Query(cards=(read_card("K"),)),
            search.Query(amount=25_00),
            search.Query(event="double"),
        ]
        with Books.open(server) as books:
            assert [as_json(request, books) | {"seal": ""} for request in wanted] == before
            for query in queries:
                page = search.find(books, query, limit=3)
                assert page == search.find(local, query, limit=3)
                assert not page or search.find(books, query, page[-1]) == search.find(local, query, page[-1])
            assert search.list_cases(books, 0, 9) == search.list_cases(local, 0, 9)
        assert_whole(server, pit)


def test_reports_say_when_a_tables_data_is_behind(first, spare, server, postgres, server_database):
    shift = first.shift_at(table_id(first))
    wanted = requests.ShiftReport(shift.id), requests.PeriodReport("day", shift.row.day)

    def notes():
        with Books.open(server) as books:
            return [" ".join(as_json(request, books)["notes"].values()) for request in wanted]

    assert "lacks shifts dealt at other stations" in as_json(wanted[1], first.books)["notes"]["one_station"]
    sync(first, server)
    assert not any("behind" in text for text in notes())
    postgres.sql(server_database, "UPDATE stations SET heard_at = heard_at - 60000, waiting = 7")
    assert all(
        "The data of BJ 1 is behind: Pit A was last heard" in text and "7 entries" in text for text in notes()
    )
    shift.float.tip(5_00)
    give(spare, shift.table_id, server)
    sync(first, server)
    assert all("1 entry from Pit A arrived after BJ 1 was moved" in text for text in notes())
