import sys
from datetime import date, datetime

import pytest
from msgspec.structs import replace

from tablemgr import home
from tablemgr.errors import Refusal
from tablemgr.money import USUAL_CHIPS
from tablemgr.pit.gateway import Pit
from tablemgr.store.books import NotFound
from tablemgr.store.events import TableSet
from tablemgr.store.house import House, unpayable
from tablemgr.store.text.exceptions import exception_text
from tests.pit.helpers import PIN, WIN, deal, table_id, terms

HOUSE = House("Casinò", "Europe/Rome", "EUR", USUAL_CHIPS)


@pytest.mark.parametrize(
    ("utc", "day"),
    [
        ("2026-03-14T23:30", "2026-03-14"),
        ("2026-03-29T03:59", "2026-03-28"),  # 05:59 on the morning that the clocks go forward
        ("2026-03-29T04:00", "2026-03-29"),
        ("2026-10-25T04:59", "2026-10-24"),  # and back
        ("2026-10-25T05:00", "2026-10-25"),
    ],
)
def test_the_gaming_day_turns_by_the_wall_clock(utc, day):
    assert HOUSE.gaming_day(datetime.fromisoformat(utc + "Z")) == date.fromisoformat(day)


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"zone": "Europe/Atlantis"},
        {"zone": "Europe"},
        {"zone": ""},
        {"currency": "€"},
        {"chips": ()},
        {"chips": (0, 100)},
        {"language": "Italian"},
        {"day_starts": 24},
        {"variance_threshold": -1},
        {"fill_warning": 101},
    ],
)
def test_a_wrong_setting_is_refused_by_name(wrong):
    with pytest.raises(Refusal) as refused:
        replace(HOUSE, **wrong).check()
    assert [refused.value.rule] == list(wrong)


def test_a_refused_first_form_leaves_nothing_and_can_be_sent_again(tmp_path):
    name = "a b#%.db" if sys.platform == "win32" else "a b#?%.db"  # Windows allows no ? in a name
    with Pit.open(tmp_path / "new" / name) as pit:
        with pytest.raises(Refusal):
            pit.set_up(HOUSE, "Marta", PIN, "", terms())
        assert (pit.is_set_up, pit.books.staff(), pit.access.user) == (False, [], None)
        table = pit.set_up(HOUSE, "Marta", PIN, "BJ 1", terms())
        deal(pit.open_shift(table.id), WIN, {1: 10_00})
        with pytest.raises(Refusal, match="already have a house"):
            pit.set_up(HOUSE, "Eve", PIN, "BJ 2", terms())


def test_every_change_of_settings_is_listed(pit, shift):
    pit.set_house(replace(pit.house, one_person=False, day_starts=5))
    shift.set_terms(terms(20_00, decks="8"))
    pit.staff.change(pit.staff.add("Dina", "dealer", PIN).id, active=False)
    assert [exception_text(row, pit.books) for row in pit.books.exceptions()] == [
        "Marta now has the role Manager",
        "BJ 1 was added",
        "Gaming day starts: 06:00 → 05:00; One-person house: Yes → No",
        "BJ 1. Minimum: €10 → €20; Packs in the shoe: 6 → 8",
        "Dina now has the role Dealer",
        "Dina was deactivated",
    ]
    assert pit.books.exceptions(waiting=True) == []


@pytest.mark.parametrize("change", [{"sample": True}, {"currency": "CHF"}])
def test_what_the_records_depend_on_cannot_change(pit, shift, change):
    with pytest.raises(Refusal):
        pit.set_house(replace(pit.house, **change))


def test_seated_bettors_may_keep_the_old_minimum(pit, shift):
    deal(shift, WIN, {1: 10_00})
    shift.set_terms(terms(20_00), keep=["box1"])
    shift.set_terms(terms(20_00, 1000_00))
    assert shift.table.terms.kept_minimums == {"box1": 10_00}
    deal(shift, WIN)
    with pytest.raises(Refusal, match="€20"):
        deal(shift, "", {2: 10_00})
    assert pit.books.table(table_id(pit)).terms == terms(20_00, 1000_00)
    shift.set_terms(terms(5_00))
    assert shift.table.terms.kept_minimums == {}


def test_limits_change_only_between_rounds(pit, shift):
    deal(shift, "K", {1: 10_00})
    with pytest.raises(Refusal, match="round is in play"):
        shift.set_terms(terms(20_00))
    with pytest.raises(Refusal, match="shift open"):
        pit.change_table(table_id(pit), terms=terms(20_00))


def test_a_table_has_one_open_shift(pit, shift):
    assert pit.shift_at(table_id(pit)) is shift
    with pytest.raises(Refusal, match="shift open"):
        pit.open_shift(table_id(pit))


def test_shifts_are_found_by_number(pit, shift):
    other = pit.open_shift(pit.add_table("BJ 10", terms()).id)
    assert [pit.books.find_shift(text).id for text in ("1", "Last", shift.id)] == [
        shift.id,
        other.id,
        shift.id,
    ]
    with pytest.raises(NotFound, match="from 1 to 2"):
        pit.books.find_shift("3")


def test_the_user_s_folders_follow_the_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("TABLEMGR_HOME", str(tmp_path))
    assert (home.default_database().parent, home.settings_folder()) == (tmp_path, tmp_path)
    assert home.log_folder().parent == tmp_path
    monkeypatch.delenv("TABLEMGR_HOME")
    assert home.data_folder().name == "tablemgr"


def test_rules_that_round_to_a_chip_the_house_lacks_are_warned_of():
    house = House("Casino", "UTC", "EUR", (1_00, 5_00))
    assert "cannot make €0.50" in unpayable(terms(), house)
    assert unpayable(terms(smallest_chip="2"), house) == ""


def test_a_table_is_not_listed_until_its_terms_have_arrived(pit):
    pit._writer.save([TableSet("half", "BJ 2", added=True)], pit.access.user.id)
    assert [table.name for table in pit.books.tables()] == ["BJ 1"]
