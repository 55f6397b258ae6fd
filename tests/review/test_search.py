from datetime import UTC, date, datetime, time, timedelta

import pytest
from msgspec.structs import replace

from tablemgr.errors import Unreadable
from tablemgr.games import commands as c
from tablemgr.review import filters
from tablemgr.review.search import Query, find
from tests.pit.helpers import OPENER, PIN, WIN, deal, terms
from tests.review.rounds import key, split_aces


@pytest.fixture
def evening(pit, shift, clock):
    """Five rounds ten minutes apart, and then one at another table."""
    split_aces(pit, shift)
    rounds = ("4 0= 1*5= = 1 9 0 =", "1*0= = 5 - 8 7 8 = 0", "1 600= = 0 9 0 = 0", "1 10= 4 20= = 2 3")
    for number, keys in enumerate(rounds, 2):
        clock.advance(minutes=10)
        key(shift, keys, anyway=number == 4)
        if number == 3:
            shift.call_supervisor()
            shift.set_dealer(pit.staff.add("Dina", "dealer", PIN).id)
    shift.name_bettor(shift.table.seated()[1][2], pit.players.named("Carla").id)
    shift.table.intervene(c.Void())
    clock.advance(minutes=10)
    deal(pit.open_shift(pit.add_table("BJ 2", terms()).id, OPENER), WIN, {7: 35_00})


def numbers(pit, **wanted):
    return [found.number if found.table_name == "BJ 1" else 6 for found in find(pit.books, Query(**wanted))]


def test_every_filter(pit, shift, clock, evening):
    carla, dina = pit.players.named("Carla").id, pit.books.staff()[0].id
    since, until = filters.about(clock.now, 20)
    expected = [
        ({}, [6, 5, 4, 3, 2, 1]),
        ({"since": since, "until": until}, [4]),
        ({"table": shift.table_id}, [5, 4, 3, 2, 1]),
        ({"dealer": dina}, [5, 4]),
        ({"players": (carla,)}, [5, 1]),
        ({"players": (carla,), "box": 1}, []),
        ({"box": 4}, [5, 1]),
        ({"amount": 35_00}, [6]),
        ({"amount": 90_00}, [2]),
        ({"amount": 10_00, "box": 4}, []),
        ({"cards": filters.read_cards("K A")}, [2, 1]),
        ({"cards": filters.read_cards("1 0"), "box": 4}, [1]),
        ({"cards": filters.read_cards("8 8")}, [3]),
        ({"cards": filters.read_cards("8 8 8")}, []),
        ({"cards": filters.read_cards("7 10"), "box": 0}, [3]),
        ({"event": "split"}, [1]),
        ({"event": "bonus-win"}, [2]),
        ({"event": "undo"}, [3]),
        ({"event": "override"}, [4]),
        ({"event": "void"}, [5]),
        ({"flag": "call"}, [3]),
        ({"flag": "any"}, [3]),
        ({"flag": "any", "event": "split"}, []),
    ]
    assert [(wanted, numbers(pit, **wanted)) for wanted, _rounds in expected] == expected


def test_pages_miss_nothing_even_when_rounds_share_a_time(pit, shift):
    for _round in range(7):
        deal(shift, "2 9 3 s 8", {1: 10_00})
    pages = [find(pit.books, Query(), limit=3)]
    while pages[-1]:
        pages.append(find(pit.books, Query(), pages[-1][-1], 3))
    assert [[found.number for found in page] for page in pages] == [[7, 6, 5], [4, 3, 2], [1], []]


def test_a_row_shows_the_box_that_was_asked_for(pit, evening):
    (found,) = find(pit.books, Query(box=4, event="split"))
    assert (found.stakes_text(), found.notable_text()) == ("Carla €0   (A K | A 5)", "Split hand")
    eventful = replace(found, notable=("case", "mispay", "undo", "split"))
    assert eventful.notable_text() == "Case, Mispay, Key undone…"


def test_the_small_hours_belong_to_the_gaming_day_before(pit):
    since, until = filters.window(pit.house, date(2026, 3, 14), time(23, 50), filters.read_time("0.10"))
    assert (since, until - since) == (datetime(2026, 3, 14, 22, 50, tzinfo=UTC), timedelta(minutes=21))
    assert filters.read_time("2140") == filters.read_time("21:40") == time(21, 40)
    with pytest.raises(Unreadable, match="not a time"):
        filters.read_time("25:00")
