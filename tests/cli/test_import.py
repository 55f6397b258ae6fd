import json

from click.testing import CliRunner

from tablemgr.cli import tablemgr
from tablemgr.pit.gateway import Pit
from tablemgr.store.books import Books
from tests.importing.lists import held
from tests.pit.helpers import PIN, new_pit

PLAYERS = "Nome;Tessera\nZoë;007\n"


def run(path, kind, text, *options, pin=PIN):
    (file := path.with_name("list.csv")).write_text(text, encoding="utf-8")
    arguments = ["import", kind, str(file), "--database", str(path), *options]
    return CliRunner().invoke(tablemgr, arguments, input=f"{pin}\n")


def test_a_dry_run_needs_no_records_and_a_mistyped_path_creates_none(tmp_path):
    result = run(tmp_path / "a.db", "players", PLAYERS, "--dry-run", "--json", pin="")
    assert json.loads(result.stdout) == {"rows": [{"name": "Zoë", "card": "007"}]}
    result = run(tmp_path / "a.db", "staff", "Nom,Rôle\nEva,Stagiaire\n", "--dry-run", "--json")
    assert json.loads(result.stdout)["rows"] == [
        {"name": "Eva", "card": "", "role": "trainee", "licence": ""}
    ]
    assert run(tmp_path / "a.db", "players", PLAYERS).exit_code == 1
    assert [each.name for each in tmp_path.iterdir()] == ["list.csv"]


def test_an_import_needs_the_window_closed_a_pin_and_a_sound_file(tmp_path):
    with new_pit(path := tmp_path / "a.db"):
        assert "In the window, press Import" in run(path, "players", PLAYERS).stderr
    assert "That PIN is wrong" in run(path, "players", PLAYERS, pin="0000").stderr
    result = run(path, "players", PLAYERS + "Luca;007\n")
    assert (result.exit_code, result.stderr[:7]) == (1, "Line 3:")
    assert run(path, "players", PLAYERS).stdout == "The list is imported. New: 1.\n"
    assert "New PIN" in run(path, "staff", "Name,Role\nNils,Manager\n").stdout
    counts = json.loads(run(path, "players", PLAYERS, "--json").stdout)
    assert (counts["new"], counts["changed"], counts["known"]) == (0, 0, 1)

    with Pit.open(path) as pit:
        pit.access.sign_in(pit.books.staff()[0].id, PIN)
        pit.players.erase(pit.players.named("007").id)
    assert "Line 2: Zoë · 007\n1 player has been erased" in run(path, "players", PLAYERS).stderr
    assert run(path, "players", "Name\nLuca\n", "--none-erased").exit_code == 0
    with Books.open(path) as books:
        assert held(books) == [("Luca", "")]
