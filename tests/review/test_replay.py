from pathlib import Path

import pytest

from tablemgr import notation
from tablemgr.games.commands import Double
from tablemgr.review import replay
from tablemgr.review.what_if import WhatIf
from tablemgr.store.books import Books
from tests.games.vingt_et_un import writing
from tests.notation.helpers import read_rounds
from tests.pit.helpers import OPENER, table_id
from tests.play.keying import keys_of
from tests.review.rounds import key, quick_house, split_aces

SCENARIOS = sorted(
    path for path in (Path(__file__).parents[1] / "scenarios").rglob("*.txt") if "refused" not in str(path)
)


def test_the_timeline_keeps_undone_entries_with_who_and_when(pit, shift, clock):
    key(shift, "1 10= = 0 9")
    clock.advance(seconds=5)
    key(shift, "5 - 0 = 8")
    found = replay.of_round(pit.books, shift.id, 1)
    slip = next(index for index, frame in enumerate(found.frames) if frame.undone)
    assert [frame.label for frame in found.frames[slip : slip + 3]] == [
        "Box 1 gets 5 (undone)",
        "Undo: Box 1 gets 5",
        "Box 1 gets 10",
    ]
    assert (found.frames[slip].who, found.frames[slip].at) == ("Marta", clock.now)
    hands = [found.felt(index).boxes[0].hands[0].cards for index in range(slip, slip + 3)]
    assert hands == [("X", "5"), ("X",), ("X", "X")]


def test_the_timeline_names_the_rule_that_was_waived(pit, shift):
    key(shift, "1 10= = 2 7 3 4")
    shift.table.play(Double(waive=("two_cards",)))
    frames = replay.of_round(pit.books, shift.id, 1).frames
    assert any(frame.text.endswith("(the rule: Only a hand of two cards may double)") for frame in frames)


def test_each_wager_has_its_sentence(pit, shift):
    split_aces(pit, shift)
    line = replay.of_round(pit.books, shift.id, 1).lines()[1]
    assert (line.place, line.who) == ("Box 4, hand 1", "Carla")
    assert line.sentence == "Split ace and king is 21, not blackjack: €20 pays €20, not €30."
    assert line.due == "Pay 20"


def test_a_round_game_says_who_pays_whom_though_the_deal_then_passes():
    play = "dealer Dora 1; round; cards A 9 9; stake Anna 1; stake Bruno 2; cards K 7 K; stand; stand"
    (written,) = writing.read(play)
    assert written.state.result().next_bank == "Anna"
    dues = [line.due for line in replay.of_written(written, 1).lines()]
    assert dues == ["Dora pays Anna 2", "Bruno pays Dora 2"]


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_every_game_replays_from_a_file(path):
    for number, written in enumerate(read_rounds(notation.load(path))[:8], 1):
        found = replay.of_written(written, number)
        assert all(found.felt(index).boxes and frame.label for index, frame in enumerate(found.frames))
        assert [line.wager for line in found.lines()] == list(written.state.result().wagers)
        if written.state.complete and written.state.started:
            copy = WhatIf(found.standing, found.names)
            assert copy.screen().prompt.text == "What was different?"
            assert {each.amount for each in copy.differences()} == {0}


@pytest.fixture(scope="module")
def disputed(tmp_path_factory):
    with quick_house(tmp_path_factory) as pit:
        shift = pit.open_shift(table_id(pit), OPENER)
        split_aces(pit, shift)
    with Books.open(pit.path) as books:
        yield books, shift.id


@pytest.fixture
def copy(disputed):
    books, shift_id = disputed
    found, seal = replay.of_round(books, shift_id, 1), books.seal()
    yield WhatIf(found.standing, found.names)
    assert books.seal() == seal


def press(copy, keys):
    for each in keys_of(keys):
        assert copy.press(each).sound != "refused", copy.screen().refusal
    return [each.amount and each.amount // 100 for each in copy.differences()]


def test_what_if_a_stake_was_different(copy):
    assert press(copy, "1 1 25=") == [-15, 0, 15]
    assert press(copy, "1 1 900=") == [-890, 0, 890]


def test_what_if_the_dealer_needs_a_card_that_was_never_dealt(copy):
    assert press(copy, "3 0 2 5") == [None, None, None]
    assert copy.waiting_for() == "the dealer's card"
    assert press(copy, "0") == [20, 40, -60]


def test_what_if_a_decision_was_different(copy):
    press(copy, "6 1")
    assert copy.waiting_for() == "a decision on box 1"
    assert press(copy, "2 =") == [20, 0, -20]


def test_later_cards_that_no_longer_fit_are_named(copy):
    press(copy, "6 4 =")
    assert copy.misfit == "On record, but not in the copy: K (Box 4), 5 (Box 4)."
    assert [each.amount for each in copy.differences()] == [0, -20_00, 20_00]


def test_a_touch_changes_a_card_and_undo_stops_at_the_record(copy):
    copy.press("card:1:1:1")
    assert press(copy, "0") == [20, 0, -20]
    assert press(copy, "-") == [0, 0, 0]
    assert (copy.press("undo").sound, copy.changed, copy.resting) == ("refused", False, True)


def test_a_void_has_one_line(pit, shift):
    key(shift, "1 10= = 0 9 .8+")
    frames = replay.of_round(pit.books, shift.id, 1).frames
    assert [frame.tone for frame in frames if "void" in frame.text.lower()] == ["warning"]
