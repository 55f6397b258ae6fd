"""Seeded properties, over believable play with a keyer's slips and over keys pressed at random."""

from random import Random

import msgspec
import pytest

from tablemgr import games, notation
from tablemgr.computer.blackjack import Croupier, Players
from tablemgr.games.prompt import DIGITS, DOT, ENTER, ESCAPE, PLUS, REDO, SLASH, STAR, UNDO
from tablemgr.games.taps import bettor_tap
from tablemgr.play.events import AnyRoundEvent
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.play.requests import Approve
from tests.notation.helpers import read_rounds
from tests.play.keying import Keyer, keys_of
from tests.play.referee import chips_moved

OTHER_VALUES = {
    "decks": ["1", "6", "8"],
    "boxes": ["1", "7", "9"],
    "bettors_per_box": ["1", "3", "5"],
    "smallest_chip": ["0.50", "2.50"],
    "blackjack_pays": ["3:2", "6:5"],
    "max_hands": ["1", "2", "4"],
    "bonus_pays": ["18:1", "none"],
}


def keyer_with_any_rules(random):
    settings = {
        setting.name: random.choice(OTHER_VALUES.get(setting.name) or list(setting.choices) or ["2"])
        for setting in games.game("blackjack").settings
    }
    return Keyer(**settings)


def keyed_rounds(keyer):
    """Through the stored form, as a report or an export would get them."""
    events = msgspec.json.decode(msgspec.json.encode(keyer.events), type=list[AnyRoundEvent])
    numbers = sorted({event.round for event in events})
    return [KeyedRound.fold(event for event in events if event.round == number) for number in numbers]


def outcome(result):
    return [(w.box, w.hand, w.kind, w.stake, w.net, w.reason) for w in result.wagers], result.hands


def assert_record_holds(keyer):
    played = [keyed for keyed in keyed_rounds(keyer) if keyed.state.started]
    for keyed in played:
        assert keyed.result == (keyed.state.result() if keyed.state.complete else None)
    read = read_rounds(notation.export(played))
    assert [outcome(each.state.result()) for each in read] == [
        outcome(each.state.result()) for each in played
    ]


@pytest.mark.parametrize("seed", range(12))
def test_believable_play(seed):
    random = Random(seed)
    keyer = keyer_with_any_rules(random)
    table = keyer.table
    croupier = Croupier(random, table.state.rules.decks, Players(random, crowd=9, lapses=0.1))
    for _round in range(25):
        for commands, _state in croupier.round(table.state):
            before = table.state
            table.play(*commands)
            if random.random() < 0.1:
                after = table.state
                table.undo()
                assert table.state == before
                table.redo()
                assert table.state == after
        result, chip = table.shown.result, table.state.rules.smallest_chip
        assert (result.nets(), result.bank_net) == chips_moved(table.shown.state)
        assert all(wager.net >= -wager.stake and wager.net % chip == 0 for wager in result.wagers)
        assert all(table.game.explain(wager, result, table.terms) for wager in result.wagers)
    assert_record_holds(keyer)


@pytest.mark.parametrize("seed", range(16))
def test_no_key_sequence_crashes_or_spoils_the_record(seed, monkeypatch):
    random = Random(seed)
    keyer = keyer_with_any_rules(random)
    keys = [
        *DIGITS * 3,
        *[ENTER] * 14,
        *"AKQH",
        PLUS,
        PLUS,
        SLASH,
        SLASH,
        STAR,
        DOT,
        DOT,
        UNDO,
        UNDO,
        REDO,
        ESCAPE,
    ]
    phrases = [
        "1**2=",
        "+/5=",
        ".11",
        "1 10=",
        "2 15=",
        "1+20=",
        "1*5=",
        ".51",
        ".52",
        ".53",
        ".54",
        ".55",
        ".9",
        ".9",
        ".8+",
        ".4+",
    ]
    for _turn in range(400):
        felt = keyer.screen.felt
        with monkeypatch.context() as afresh:
            afresh.setattr(keyer.keypad._views, "boxes", {})
            assert keyer.screen.felt == felt
        taps = [tap for box in felt.boxes for hand in box.hands for tap in hand.taps]
        taps.append(bettor_tap(random.randint(1, 3), random.randint(1, 3)))
        chance = random.random()
        pressed = (
            keys_of(random.choice(phrases))
            if chance < 0.1
            else [random.choice(taps if chance < 0.13 else keys)]
        )
        for key in pressed:
            stored, response = len(keyer.events), keyer.keypad.press(key)
            assert response.sound != "refused" or len(keyer.events) == stored
            if isinstance(response.request, Approve):
                keyer.keypad.perform(response.request.action)
        if chance > 0.95:
            resumed, table = keyer.resumed(), keyer.table
            assert (resumed.number, resumed.state, resumed.shown.result) == (
                table.number,
                table.state,
                table.shown.result,
            )
            assert (resumed.undoable is None, resumed.redoable is None) == (
                table.undoable is None,
                table.redoable is None,
            )
    assert_record_holds(keyer)
