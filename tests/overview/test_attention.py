from datetime import timedelta

import pytest
from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.overview import attention
from tablemgr.overview.tables import read_overview
from tablemgr.reports.render import render
from tablemgr.reports.requests import IdentityRegister, RolesReport, SlipReport
from tablemgr.review.verification import verify
from tests.pit.helpers import OPENER, WIN, deal, terms
from tests.reports.reading import as_json


def alerts(pit, clock):
    found = read_overview(pit.books, pit.access.user.id, {}, clock.now).waiting
    return [(each.kind, each.table, each.detail) for each in found if each.kind != "fill"]


def due(pit, clock):
    return [(each.who, each.cash_in, each.chips_out) for each in attention.waiting(pit.books, clock.now)]


def threshold(pit, clock, amount):
    clock.advance(seconds=1)
    pit.set_house(replace(pit.house, identity_threshold=amount))


def test_naming_a_marked_player_alerts_at_once_and_unnaming_hides_nothing(pit, shift, clock):
    anna = pit.players.add("Anna")
    pit.players.mark(anna.id, "excluded", "Asked for it")
    shift.name_bettor("box1", anna.id)
    shift.name_bettor("box1", "")
    assert alerts(pit, clock) == [("excluded", "BJ 1", "Anna · Asked for it")]
    (locked,) = read_overview(pit.books, "", {}, clock.now).for_passers_by().alerts
    assert (locked.title, locked.detail) == ("For a supervisor", "")
    assert pit.books.exceptions(shift.id) == pit.books.exceptions(waiting=True) == []
    pit.players.see_to(attention.waiting(pit.books, clock.now)[0].id)
    assert alerts(pit, clock) == attention.waiting(pit.books, clock.now) == []
    (line,) = as_json(IdentityRegister(shift.row.day, shift.row.day).document(pit.books))["marked_players"]
    assert (line["player"], line["mark"], line["acknowledged_by"]) == ("Anna", "excluded", "Marta")


def test_a_mark_covers_play_and_ratings_after_it_and_none_before(pit, shift, clock):
    anna, bruno = pit.players.add("Anna"), pit.players.add("Bruno")
    deal(shift, WIN, {1: 10_00})
    shift.name_bettor("box1", anna.id)
    clock.advance(minutes=1)
    pit.players.mark(anna.id, "watched", "Bets late")
    pit.players.mark(bruno.id, "excluded", "A debt")
    assert alerts(pit, clock) == []
    deal(shift, WIN)
    roulette = pit.add_table("AR 1", terms())
    pit.set_books_only(roulette.id, "roulette")
    pit.ratings.begin(pit.open_shift(roulette.id, OPENER).id, bruno.id, 20_00)
    assert alerts(pit, clock) == [
        ("excluded", "AR 1", "Bruno · A debt"),
        ("watched", "BJ 1", "Anna · Bets late"),
    ]


def test_cash_adds_up_across_tables_within_a_gaming_day(pit, shift, clock):
    other, anna = pit.open_shift(pit.add_table("BJ 2", terms()).id, OPENER), pit.players.add("Anna", "007")
    threshold(pit, clock, 2000_00)
    shift.name_bettor("here", anna.id)
    shift.float.buy_in(1999_99, "here")
    clock.now = pit.house.start_of(shift.row.day + timedelta(days=1))
    shift.float.buy_in(1500_00, "here")
    shift.float.chips_taken(1900_00, "here")
    shift.float.colour_up(5000_00, "here")
    shift.float.void(shift.float.buy_in(5000_00, "here").id, "A slip")
    other.float.buy_in(500_00, "there")
    assert due(pit, clock) == []
    other.name_bettor("there", anna.id)
    assert alerts(pit, clock) == [("identity", "BJ 2", "Anna · Cash in €2,000 · Chips out €1,900")]
    (total,) = attention.waiting(pit.books, clock.now)
    pit.approvals.acknowledge(total.id)
    assert len(alerts(pit, clock)) == 1, "only a recorded check answers it"
    with pytest.raises(Refusal, match="Give a reference"):
        pit.players.record_check(total.day, total.subject, " ")
    pit.players.record_check(total.day, total.subject, "A slip", checked=False)
    pit.players.record_check(total.day, total.subject, "=Desk <12>")
    other.float.buy_in(100_00, "there")
    assert alerts(pit, clock) == []

    def register():
        return IdentityRegister(shift.row.day, total.day).document(pit.books)

    wanted = {"player": "Anna (007)", "tables": "BJ 1, BJ 2", "cash_in": "2100.00", "status": "checked"}
    (line,) = as_json(register())["checks"]
    assert line.items() >= (wanted | {"reference": "=Desk <12>", "supervisor": "Marta"}).items()
    assert b"Anna (007)" in render(register(), "csv")
    pit.players.erase(anna.id)
    (line,) = as_json(register())["checks"]
    assert (line["reference"], line["cash_in"], line["player"][:13]) == ("Erased", "2100.00", "Erased player")
    assert verify(pit.books).finding is None


def test_unnamed_cash_is_asked_about_once_the_house_has_a_threshold(pit, shift, clock):
    deal(shift, WIN, {3: 10_00})
    shift.float.buy_in(12_000_00, "box3")
    shift.float.buy_in(3000_00)
    shift.float.buy_in(1500_00)
    shift.float.chips_taken(2500_00, "winner")
    assert not attention.is_used(pit.books)
    threshold(pit, clock, 20_00)  # a slip of the manager's, which leaves nothing behind
    threshold(pit, clock, 2000_00)
    others = [("Unnamed bettor", 3000_00, 0), ("Unnamed bettor", 0, 2500_00)]
    assert due(pit, clock) == [("Unnamed bettor, box 3", 12_000_00, 0), *others]
    pit.players.record_check(shift.row.day, "box3", "Refused", checked=False)
    shift.name_bettor("box3", pit.players.add("Anna").id)
    assert due(pit, clock) == others
    shift.float.buy_in(2000_00, "late")
    threshold(pit, clock, 0)
    assert due(pit, clock) == [("Unnamed bettor", 2000_00, 0)], "turning it off lets nobody off"


def test_a_licence_number_stands_where_its_holder_signs(pit, shift):
    pit.staff.change(pit.access.user.id, licence=" 0417 ")
    slip = SlipReport(shift.float.fill({100_00: 1}).id).document(pit.books)
    assert "Marta, licence 0417" in str(slip.blocks[-1])
    assert as_json(RolesReport().document(pit.books))["staff"][0]["licence"] == "0417"
    with pytest.raises(Refusal, match="Licence 0417 belongs to Marta"):
        pit.staff.add("Dina", "dealer", "4821", licence="0417")
    assert len(pit.books.staff()) == 1
    pit.staff.change(pit.access.user.id, licence="")
    assert list(pit.books.signing_names().values()) == ["Marta"]
