import pytest

from tablemgr.errors import Unreadable
from tablemgr.games.commands import Shuffle
from tablemgr.store.counting import differences, read_count
from tablemgr.store.text.timeline import timeline
from tests.pit.helpers import OPENER, WIN, deal


@pytest.mark.parametrize(("text", "count"), [("", 0), (" 007 ", 7), ("5*20+3", 103), ("3 + 2×20 + 1x5", 48)])
def test_a_count_may_be_keyed_by_stacks(text, count):
    assert read_count(text) == count


@pytest.mark.parametrize("text", ["-1", "1.5", "5*", "+3", "2**9", "1 2", "٣", "1234567"])
def test_what_is_no_count(text):
    with pytest.raises(Unreadable, match="not a number of chips"):
        read_count(text)


def test_differences_include_chips_that_only_one_count_has():
    found = differences({100_00: 2, 25_00: 4, 50: 1}, {25_00: 4, 5_00: 3, 50: 2})
    assert [(each.chip, each.amount) for each in found] == [(100_00, -200_00), (5_00, 15_00), (50, 50)]


def test_the_timeline_holds_back_a_counts_total_until_the_close(pit, shift):
    deal(shift, WIN, {1: 25_00})
    shift.float.count_closer({**OPENER, 25_00: 38})

    def lines():
        return [(each.title, each.detail, each.amount) for each in timeline(pit.books, shift.id)]

    assert lines()[-1] == ("Closer", "€25 short", None)
    shift.close()
    assert lines() == [
        ("Shift opened", "Marta deals", None),
        ("Opener", "The table's first count", 3550_00),
        ("Closer", "€25 short", 3500_00),
        ("Shift closed", "", None),
    ]


def test_the_timeline_dates_a_new_shoe_from_the_first_round_dealt_from_it(pit, shift):
    def shoes():
        return [each.detail for each in timeline(pit.books, shift.id) if each.title == "New shoe"]

    deal(shift, WIN, {1: 25_00})
    shift.table.play(Shuffle())
    assert shoes() == []
    deal(shift, WIN)
    assert shoes() == ["Shoe 2, from round 2"]
    deal(shift, WIN)
    deal(shift, "K 9")
    shift.table.play(Shuffle())
    deal(shift, "Q s 8")
    deal(shift, WIN)
    assert shoes() == ["Shoe 2, from round 2", "Shoe 3, from round 4"]
