import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablemgr.cli import tablemgr
from tablemgr.demo import building, favours, people
from tablemgr.demo.house import SampleHouse
from tablemgr.pit.gateway import Pit
from tablemgr.protection.dealing.reading import shift_work
from tablemgr.reports.requests import OwedReport, SlipRegister
from tablemgr.review.filters import about
from tablemgr.review.replay import of_round
from tablemgr.review.search import Query, find
from tablemgr.store import count_room
from tablemgr.store.books import Books
from tests.notation.helpers import read_rounds
from tests.pit.helpers import new_pit
from tests.reports.reading import as_json


def demo(path, *options):
    return CliRunner().invoke(tablemgr, ["demo", "--database", str(path), "--no-window", *options])


def exported(path):
    return CliRunner().invoke(tablemgr, ["export", "--database", str(path), "--shift", "last"]).stdout


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.db"
    return path, demo(path, "--rounds", "130", "--seed", "7")


def test_it_is_marked_as_a_sample_and_holds_the_rounds_asked_for(sample):
    with Books.open(sample[0]) as books:
        shifts = [shift for shift in books.shifts() if shift.has_float]
        assert books.house().sample
        assert all(shift.closed_at for shift in shifts)
        assert (
            sum(keyed.result is not None for shift in shifts for keyed in books.keyed_rounds(shift.id)) == 130
        )


def test_a_sample_made_earlier_opens_in_the_language_asked_for(sample, tmp_path, monkeypatch):
    path = shutil.copy(sample[0], tmp_path)
    monkeypatch.setenv("TABLEMGR_LANGUAGE", "fr")
    monkeypatch.setattr("tablemgr.cli.demo.open_window", lambda *_arguments, **_options: None)
    assert CliRunner().invoke(tablemgr, ["demo", "--database", path]).exit_code == 0
    with Books.open(Path(path)) as books, Books.open(sample[0]) as before:
        assert (books.house().language, len(books.shifts())) == ("fr", len(before.shifts()))


def test_its_last_shift_settles_as_it_was_recorded(sample):
    with Books.open(sample[0]) as books:
        win = books.account(books.find_shift("last").id).game
    assert sum(each.state.result().bank_net for each in read_rounds(exported(sample[0]))) == win


def test_it_has_a_box_to_count_a_void_slip_and_a_debt(sample):
    with Books.open(sample[0]) as books:
        assert sum(boxes.drop_waits for boxes in count_room.waiting(books)) == 1
        day = books.find_shift("last").day
        assert as_json(SlipRegister(day, day).document(books))["summary"]["void"] == 1
        assert as_json(OwedReport().document(books))["summary"]["owed_by_house"] == "5.00"


def test_the_sign_ins_shown_work(sample):
    path, outcome = sample
    assert "Supervisor: Luc Chanoux. PIN 2222" in outcome.stdout
    pins = {person.name: person.pin for person in people.STAFF}
    with Pit.open(path) as pit:
        assert {pit.access.identify(one.id, pins[one.name]).name for one in pit.books.staff()} == set(pins)


def test_a_seed_deals_the_same_again_over_an_earlier_sample(tmp_path):
    path, texts = tmp_path / "sample.db", []
    for seed in ("1", "2", "1"):
        assert demo(path, "--rounds", "5", "--seed", seed).exit_code == 0
        texts.append(exported(path))
    assert texts[0] == texts[2] != texts[1]


def test_the_window_is_given_a_shift_in_play(tmp_path):
    building.build(tmp_path / "sample.db", 5)
    building.open_tonight(tmp_path / "sample.db")
    with Pit.open(tmp_path / "sample.db") as pit:
        assert pit.shift_at(pit.books.tables()[0].id).table.seated()
        # The manual's example: box 4, about twenty minutes ago.
        asked = Query(*about(datetime.now(UTC), 20), pit.books.tables()[0].id, box=4, event="split")
        lines = [
            line
            for each in find(pit.books, asked)
            for line in of_round(pit.books, each.shift, each.number).lines()
        ]
        sentence = "Split ace and king is 21, not blackjack: €20 pays €20, not €30."
        assert sentence in [line.sentence for line in lines]
        assert {"void", "recount"} <= {row.kind for row in pit.books.exceptions(waiting=True)}
        dealers = [shift.dealer for shift in pit.books.shifts() if not shift.closed_at]
        assert len(set(dealers)) == len(dealers) == 5
        assert "Another copy" in demo(tmp_path / "sample.db").stderr


def test_real_records_and_other_files_are_left_untouched(tmp_path):
    new_pit(tmp_path / "real.db").close()
    (tmp_path / "letter.db").write_text("Dear Sir")
    for name, cause in (("real.db", "holds real records"), ("letter.db", "letter.db")):
        before = (tmp_path / name).read_bytes()
        outcome = demo(tmp_path / name)
        assert (outcome.exit_code, (tmp_path / name).read_bytes()) == (1, before)
        assert cause in outcome.stderr


def test_a_sample_left_by_an_earlier_release_is_still_a_sample(sample, tmp_path):
    path = shutil.copy(sample[0], tmp_path / "old.db")
    with Pit.open(path) as pit:
        pit.books.database.set_fact("derived", "1")
    assert building.holds_sample(path)


def test_the_dealer_who_opens_favours_the_friend_and_nobody_else_does(sample, tmp_path):
    casino = SampleHouse(shutil.copy(sample[0], tmp_path / "favours.db"), 3)
    with casino.pit as pit, pit.bulk():
        evening = favours.ShiftWithFavours(casino, pit.books.tables()[0])
        evening.deal(85)
        opener, relief = shift_work(pit.books, evening.shift.id).dealers
        gains = [
            [gain for each in work.corrections for who, gain in each.gains.items() if is_friend(pit, who)]
            for work in (opener, relief)
        ]
    assert (len(gains[0]), gains[1]) == (5, [])
    assert min(gains[0]) > 0


def is_friend(pit, bettor):
    return pit.books.bettor_name(bettor) == favours.FRIEND
