"""The register of slips, and the list of what is still owed."""

from tablemgr.reports import lookup
from tablemgr.reports.requests import OwedReport, SlipRegister
from tests.pit.auditing import DAY
from tests.pit.helpers import LOSE, OPENER, WIN, chips_for, deal, table_id
from tests.reports.reading import as_json, pdf_pages


def hand_over(pit, shift, clock):
    shift.float.count_closer(chips_for(shift.float.expected()))
    shift.close()
    clock.advance(days=1)
    return pit.open_shift(table_id(pit), continuing=True)


def slips(pit, day):
    report = as_json(SlipRegister(day, day).document(pit.books))
    return report, [(row["slip"][-2:], row["status"]) for row in report["slips"]]


def test_the_register_shows_voids_and_gaps_even_between_days(pit, clock):
    shift = pit.open_shift(table_id(pit), OPENER)
    assert lookup.unused_registers(pit.books) == {"slips", "owed"}
    first = shift.float.fill({100_00: 5})
    shift.float.void(shift.float.credit({100_00: 1}).id, "Wrong <table>")
    shift.float.credit({25_00: 2})
    report, lines = slips(pit, DAY)
    assert lines == [("01", "stands"), ("02", "void"), ("03", "stands")]
    assert report["summary"] == {"slips": 3, "void": 1, "missing": 0, "fills": "500.00", "credits": "50.00"}
    assert "Wrong <table>" in pdf_pages(SlipRegister(DAY, DAY).document(pit.books))[0]
    assert lookup.unused_registers(pit.books) == {"owed"}

    shift = hand_over(pit, shift, clock)
    pit.books.database.set_fact("last-slip", first.slip[:-1] + "5")  # as if two had been printed and lost
    shift.float.fill({100_00: 1})
    report, lines = slips(pit, DAY.replace(day=15))
    assert lines == [("05", "missing"), ("06", "stands")]
    assert report["voids_and_gaps"][0]["slip"] == f"{first.slip[:-1]}4 – {first.slip[:-1]}5"
    assert (report["summary"]["missing"], "gaps" in report["notes"]) == (2, True)
    assert slips(pit, DAY)[1][-1] == ("05", "missing")
    assert slips(pit, DAY.replace(day=16))[1] == []


def test_what_is_owed_either_way_follows_part_payments_in_later_shifts(pit, clock):
    old = pit.open_shift(table_id(pit), OPENER)
    for number, (cards, paid, put_right) in enumerate(
        ((WIN, 5_00, False), (LOSE, 0, False), (WIN, 0, True)), 1
    ):
        deal(old, cards, {1: 20_00} if number == 1 else None)
        pit.cases.mispay(old, number, old.table.shown.result.wagers[0].key, paid, put_right)
    old.name_bettor("box1", pit.players.add("Anna").id)
    old.float.adjust("payment", 10_00, "box1", "A spilt drink", 3)
    shift = hand_over(pit, old, clock)
    pit.cases.make_good(old.id, 1, "box1", 5_00, "Part of it", shift)
    pit.cases.make_good(old.id, 2, "box1", 20_00, "Collected", shift)

    def owed():
        report = as_json(OwedReport().document(pit.books))
        sides = "owed_by_house", "owed_to_house"
        return [[(row["round"], row["player"], row["amount"]) for row in report[side]] for side in sides]

    assert owed() == [[(1, "Anna", "10.00")], []]
    shift.float.void(pit.books.movements(shift.id)[-1].id, "The player never paid")
    assert owed() == [[(1, "Anna", "10.00")], [(2, "Anna", "20.00")]]
