"""Undo leads back into a settled round whenever nothing of the next one stands."""

import gc
from random import Random

import pytest
from msgspec.structs import replace

from tablemgr.play.keyed_round import Step
from tablemgr.play.keypad import Keypad
from tablemgr.play.reach import first_in_reach
from tablemgr.play.remedies import REMEDY_EXTRAS
from tablemgr.play.running_score import RunningScore
from tablemgr.play.table import Table
from tests.games.vingt_et_un.writing import evening
from tests.play.keying import Keyer

PAID = "1 10= 2 20= = 0 0 9 0 8 = = 0"
STRAY = "= 1 25"
"""An Enter too many, and then what was meant as a bet."""


def resumed(events):
    first = first_in_reach(max(event.round for event in events))
    return Table.resume(event for event in events if event.round >= first)


@pytest.fixture(params=["running", "restarted"])
def keyer(request):
    keyer = Keyer().key(f"{PAID} {STRAY} ---")
    if request.param == "restarted":
        keyer.table = keyer.keypad.table = keyer.resumed()
    return keyer


def test_the_pay_list_is_back_but_not_due_again(keyer):
    paid = Keyer().key(PAID).screen.pays.by_wager
    assert keyer.screen.pays.by_wager == tuple(replace(line, stage="earlier") for line in paid)


def test_the_round_can_be_undone(keyer):
    assert keyer.key("- - 8").table.shown.result.bank_net == -30_00


def test_the_round_can_be_mended(keyer):
    assert keyer.key(".53 2 2 0").table.shown.result.bank_net == -30_00
    assert (keyer.table.number, keyer.table.state.phase) == (2, "dealing")


def test_the_round_can_be_voided(keyer):
    shown = keyer.key(".8+").table.shown
    assert (shown.number, shown.result.void) == (1, True)


def test_the_round_can_be_given_a_mispay(keyer):
    keyer.keypad.extras = REMEDY_EXTRAS
    request = keyer.key(".* 2 3 2").response.request
    assert (request.round, request.wager.net, request.paid) == (1, -20_00, 0)


def test_redo_leads_forward_through_both_rounds(keyer):
    assert keyer.key("--- ******").hands == ["A", "2", "5"]
    assert keyer.press("*") == ["refused"]


def test_the_stray_cards_cannot_be_redone_onto_another_result(keyer):
    assert keyer.key("-- 8").table.redoable is None


def test_undo_passes_a_whole_stray_round_and_stops_two_rounds_back():
    keyer = Keyer().key("1 10= = 0 9 0 = 9" + " = 0 9 0 = 8" * 3 + " =")
    while keyer.table.undoable:
        keyer.table.undo()
        assert keyer.resumed().state == keyer.table.state
    assert (keyer.table.number, keyer.table.keyed.script, keyer.resumed().undoable) == (3, (), None)


def test_a_round_mended_down_to_no_card_keeps_its_bets_over_a_change_to_the_last():
    keyer = Keyer().key(f"{PAID} 1 50= = 5 .55 1 1 .53 2 2 0")
    assert (keyer.table.shown.result.bank_net, keyer.bets[1, 1]) == (-30_00, (50_00, 0))


def test_rounds_out_of_reach_are_let_go():
    def steps_held():
        gc.collect()
        return sum(type(each) is Step for each in gc.get_objects())

    keyer = Keyer().key("1 10=" + "= 0 9 0 = 9 .4+" * 5)
    held = steps_held()
    keyer.key("= 0 9 0 = 9 .4+" * 20)
    assert steps_held() <= held


def played(table):
    """The screen, apart from the list's memory of what it asked for before an undo."""
    screen = Keypad(table).screen()
    hands = [box.hands for box in screen.felt.boxes]
    return table.shown.step.result, hands, screen.prompt, screen.last_entry


@pytest.mark.parametrize("game", ["vingt-et-un", "french"])
def test_a_round_game_undoes_into_the_round_before_and_redoes_out_of_it(game):
    random, events = Random(1), []
    crossed = 0
    for table in evening(game, 3, 8, events.extend):
        if random.random() < 0.15:
            before, number, undone = played(table), table.shown.number, 0
            while table.undoable and undone < 60:
                table.undo()
                undone += 1
            crossed += table.number < number
            again = resumed(events)
            again.score = RunningScore()
            again.score.follow(events)  # a host supplies the rounds that are out of reach
            assert Keypad(again).screen() == Keypad(table).screen()
            for _step in range(undone):
                table.redo()
            assert played(table) == before
    assert crossed
