import pytest

from tablemgr.errors import Refusal, Unreadable
from tablemgr.pit.access import NotAllowed
from tablemgr.pit.imports import OutOfDate
from tablemgr.pit.pins import WrongPin
from tablemgr.review.verification import verify
from tablemgr.store.text.exceptions import exception_text
from tests.importing.lists import compared, held, imported, members
from tests.pit.conftest import clock, crew, pit  # noqa: F401
from tests.pit.helpers import PIN

# ruff: noqa: F811


def outcomes(found):
    return [(row.status, row.remark) for row in sorted(found.rows, key=lambda row: row.person.number)]


def test_a_second_import_adds_nobody_and_records_nothing(pit):
    text = members(250) + "Anna\nMember 7\n,999999\n"
    assert pit.players.find("anna", 5) == []
    assert imported(pit, text).counts == {"new": 252, "known": 1}
    before = held(pit.books), pit.station.heads()
    assert imported(pit, text).counts == {"known": 253}
    assert (held(pit.books), pit.station.heads()) == before
    assert pit.players.named("000249").name == "Member 249"
    assert [player.name for player in pit.players.find("anna", 5)] == ["Anna"]
    assert verify(pit.books).finding is None


def test_players_are_matched_by_card_and_then_by_name(pit):
    for name, card in [("Rosi", "1"), ("Anna", ""), ("Luca", "003"), ("Zoë", "4"), ("", "5"), ("Eva", "6")]:
        pit.players.add(name, card)
    text = "Name,Card\nRossi,1\nANNA,2\nLuca,3\nzoe,\nPia,5\nEva,7\n"
    assert outcomes(imported(pit, text)) == [
        ("changed", "Was Rosi"),
        ("changed", "Had no card"),
        ("known", "Their card stays 003"),
        ("known", ""),
        ("changed", "Had no name"),
        ("new", "Another player has this name"),
    ]
    cards = {card: name for name, card in held(pit.books)}
    assert cards == {"1": "Rossi", "2": "Anna", "003": "Luca", "4": "Zoë", "5": "Pia", "6": "Eva", "7": "Eva"}
    assert compared(pit, text).counts == {"known": 6}
    (listed,) = (each for each in pit.books.exceptions() if each.kind == "player")
    assert exception_text(listed, pit.books) == "An imported list corrected the details of 3 players"


def test_a_merged_player_stays_merged_and_an_erased_one_is_warned_of(pit):
    text = "Name,Card\nAnna Neri,1\nA. Neri,2\nNeri Anna,\nLuca,3\n"
    assert imported(pit, text).erasure_warning() == ""
    for duplicate in ("2", "Neri Anna"):
        pit.players.merge(pit.players.named(duplicate).id, pit.players.named("1").id)
    assert outcomes(imported(pit, text))[1:3] == [("known", "Merged into Anna Neri")] * 2
    assert held(pit.books) == [("Anna Neri", "1"), ("Luca", "3")]
    pit.players.erase(pit.players.named("Anna Neri").id)
    assert compared(pit, text).erasure_warning().startswith("1 player has been erased")
    assert compared(pit, "Name\nLuca\n").erasure_warning() == ""


def test_a_preview_that_the_records_have_overtaken_is_not_saved(pit):
    found = compared(pit, members(2))
    pit.players.add("Somebody else", "000001")
    with pytest.raises(OutOfDate):
        pit.imports.save(found.changes)
    assert held(pit.books) == [("Somebody else", "000001")]


def test_staff_come_without_a_pin_and_a_leaver_stays_away(crew):
    pit = crew.pit
    text = "Nome;Ruolo;N. licenza\nEva;Ispettrice;007\nUgo\ndina;;L2\nTom;Croupier;\nSergio;;\n"
    with pytest.raises(NotAllowed):
        imported(pit, text, "staff")
    crew.be(crew.manager)
    pit.staff.change(crew.supervisor.id, active=False)
    assert outcomes(imported(pit, text, "staff")) == [
        ("new", ""),
        ("new", "No role is given: added as a dealer"),
        ("changed", "Had no licence"),
        ("changed", "Role was Trainee"),
        ("known", "Deactivated, and stays so"),
    ]
    staff = {each.name: each for each in pit.books.staff(active_only=True)}
    assert [each.role for each in staff.values()] == ["dealer", "supervisor", "manager", "dealer", "dealer"]
    assert pit.books.licences() == {staff["Eva"].id: "007", staff["Dina"].id: "L2"}
    assert compared(pit, text, "staff").counts == {"known": 5}
    with pytest.raises(WrongPin, match="no PIN yet"):
        pit.access.sign_in(staff["Eva"].id, "")
    pit.staff.set_pin(staff["Eva"].id, PIN)
    assert pit.books.without_pin() == {staff["Ugo"].id}
    with pytest.raises(Unreadable, match=r"Line 2: Licence 007 belongs to Eva\nLine 3: Marta is a manager"):
        imported(pit, "Name,Role,Licence\nPia,,007\nMarta,Dealer\n", "staff")
    crew.be(staff["Eva"])
    assert verify(pit.books).finding is None


def test_a_refusal_on_the_way_leaves_nothing_half_imported(crew):
    crew.be(crew.manager)
    before = crew.pit.books.staff()
    with pytest.raises(Refusal, match="Dina is dealing"):
        imported(crew.pit, "Name,Role\nEva,Dealer\nTom,Dealer\nDina,Trainee\n", "staff")
    assert crew.pit.books.staff() == before
