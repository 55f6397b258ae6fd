from random import Random

import msgspec
import pytest

from tablemgr import notation
from tablemgr.play.events import AnyRoundEvent
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.play.keypad import Keypad
from tablemgr.play.reach import first_in_reach
from tablemgr.play.remedies import REMEDY_EXTRAS
from tablemgr.play.requests import LIVE_EXTRAS, Approve
from tablemgr.play.table import Table
from tests.games.vingt_et_un.writing import evening, seated
from tests.notation.helpers import read_rounds

pytestmark = pytest.mark.parametrize("game", ["vingt-et-un", "french"])


def keyed_rounds_of(events):
    numbers = sorted({event.round for event in events})
    keyed_rounds = [KeyedRound.fold(event for event in events if event.round == number) for number in numbers]
    return [keyed for keyed in keyed_rounds if keyed.state.started]


def assert_reads_back(keyed_rounds):
    again = read_rounds(notation.export(keyed_rounds, str))
    assert [each.state.result() for each in again] == [each.state.result() for each in keyed_rounds]


@pytest.mark.parametrize("seed", range(4))
def test_every_round_sums_to_zero_and_exports_alone_or_with_any_others(game, seed):
    events = []
    for _table in evening(game, seed, 30, events.extend):
        pass
    keyed_rounds = keyed_rounds_of(events)
    for keyed in keyed_rounds:
        nets = keyed.result.nets()
        assert (sum(nets.values()), set(nets)) == (0, set(keyed.state.seating.seats.values()))
        assert_reads_back([keyed])
    for run_of_rounds in (keyed_rounds, keyed_rounds[7:], keyed_rounds[::4]):
        assert_reads_back(run_of_rounds)


def test_undo_and_redo_restore_each_moment(game):
    before = None
    for table in evening(game, 5, 12):
        now = table.state
        table.undo()
        assert before is None or before.phase == "seating" or table.state == before
        table.redo()
        assert table.state == (before := now)


@pytest.mark.parametrize("seed", range(3))
def test_any_keys_at_all_leave_a_record_that_resumes_and_exports(game, seed):
    random, events = Random(seed), []
    keypad = Keypad(table := seated(game, 3, events.extend), extras=(*LIVE_EXTRAS, *REMEDY_EXTRAS))
    for _key in range(900):
        screen = keypad.screen()
        offered = [*screen.prompt.pad, *screen.prompt.choices, *screen.prompt.actions[:1] * 6]
        keys = [button.key for button in offered if button.enabled] + [*"+/.", "undo", "anyway"]
        taps = [tap for box in screen.felt.boxes for hand in box.hands for tap in hand.taps if tap]
        request = keypad.press(random.choice(taps if taps and random.random() < 0.03 else keys)).request
        if isinstance(request, Approve):
            keypad.perform(request.action)
    stored = msgspec.json.decode(msgspec.json.encode(events), type=list[AnyRoundEvent])
    highest = max(event.round for event in stored)
    assert (
        Table.resume(event for event in stored if event.round >= first_in_reach(highest)).state == table.state
    )
    assert_reads_back(keyed_rounds_of(stored))
