import json

import pytest

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.pit.gateway import Pit
from tablemgr.reports import requests
from tablemgr.reports.render import render
from tablemgr.review.verification import verify
from tests.pit.helpers import PIN, WIN, chips_for, deal, table_id


def away(shift):
    return [([bet.box for bet in who.places], who.sitting_out, who.bought) for who in shift.people.away()]


def report(pit, request):
    return json.loads(render(request.document(pit.books), "json"))


def test_those_without_a_bet_outlast_a_restart_and_a_continuing_shift(pit, shift):
    deal(shift, WIN, {1: 20_00})
    shift.people.sit_out("box1")
    shift.people.buy_in(200_00)
    shift.people.leave(shift.people.buy_in(50_00).bettor, 50_00)
    expected = [([1], True, 0), ([], False, 200_00)]
    shift.float.count_closer(chips_for(shift.float.expected()))
    shift.close()
    assert away(pit.open_shift(table_id(pit), continuing=True)) == expected
    user = pit.access.user
    pit.close()
    with Pit.open(pit.path) as again:
        again.access.sign_in(user.id, PIN)
        resumed = again.shift_at(table_id(again))
        assert away(resumed) == expected
        assert verify(again.books).finding is None
        resumed.float.count_closer(chips_for(resumed.float.expected()))
        resumed.close()
        assert away(again.open_shift(table_id(again))) == []


def test_someone_who_came_back_and_played_is_gone_once_the_bet_is_removed(shift):
    deal(shift, WIN, {1: 20_00})
    shift.people.sit_out("box1")
    deal(shift, WIN, {1: 20_00})
    shift.table.play(c.Bet(1, 1, "box1", 0))
    assert away(shift) == []


def test_a_voided_buy_in_leaves_nobody_waiting(shift):
    buy_in = shift.people.buy_in(200_00)
    assert away(shift) == [([], False, 200_00)]
    shift.float.void(buy_in.id, "Keyed twice")
    assert away(shift) == []


def test_nobody_leaves_a_round_in_play(pit, shift):
    deal(shift, "K 9", {1: 20_00})
    with pytest.raises(Refusal, match="has a bet in this round"):
        shift.people.leave("box1", 100_00)
    assert pit.books.movements(shift.id) == []


def test_reports_show_the_chips_and_count_no_time_sat_out(pit, shift, clock):
    deal(shift, WIN, {1: 20_00})
    rossi = pit.players.named("Rossi")
    shift.name_bettor("box1", rossi.id)
    shift.people.buy_in(100_00, "box1")
    shift.people.sit_out("box1")
    deal(shift, WIN, {2: 10_00})
    clock.advance(seconds=600)
    shift.table.play(c.Bet(2, 1, "box2", 0), c.Bet(4, 1, "box1", 20_00))
    deal(shift, WIN)
    shift.float.void(shift.float.colour_up(1000_00, "box1").id, "Keyed 1000 for 100")
    shift.float.colour_up(100_00, "box1")
    shift.people.leave("box1", 140_00)
    figures = {"buy_ins": "100.00", "result": "40.00", "coloured_up": "100.00", "chips_taken": "140.00"}
    for request in (requests.ShiftReport(shift.id), requests.PlayerStatement(rossi.id)):
        (line,) = (found := report(pit, request))["chips_taken"]
        assert figures.items() <= line.items()
    assert found["summary"]["seconds"] == 0
    assert pit.books.account(shift.id).moved == -150_00
