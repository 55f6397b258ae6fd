import errno
import os

import pytest

from tablemgr import games
from tablemgr.errors import Refusal
from tablemgr.evening.keys import EveningKeys
from tablemgr.evening.log import UnreadableEvening
from tablemgr.evening.party import Evening
from tablemgr.games.dialogue import NameBettor
from tablemgr.journal.errors import DiskFull, InUse
from tests.play.keying import keys_of

ROUND = "= = 2= 1= = +/ = = 09= 08="
"""The first player is overdrawn for 2, and the second wins 1."""


def terms(name="vingt-et-un"):
    return games.game(name).terms(1_00, 5_00)


@pytest.fixture
def records(tmp_path):
    return tmp_path / "new" / "records.db"


@pytest.fixture
def evening(records):
    return Evening.begin(records, terms(), ["Dora", "Anna", "Bruno"])


def key(evening, text):
    keys = EveningKeys(evening)
    responses = [keys.press(one) for one in keys_of(text)]
    assert all(response.sound != "refused" for response in responses), keys.screen().refusal
    return responses[-1]


def scores(evening):
    return {box.bettors[0].name: box.score for box in EveningKeys(evening).screen().felt.boxes if box.bettors}


def test_one_score_spans_both_games_and_a_restart_in_mid_round(evening, records):
    for _round in range(4):
        key(evening, f"{ROUND} .4+")
    evening.change_terms(terms("french"))
    evening.value_counter(20)
    key(evening, f"{ROUND} = / = 5")
    again = Evening.latest(records)
    assert EveningKeys(again).screen() == EveningKeys(evening).screen()
    assert again.table.state.variation.title == "Imaginary Tens"
    assert again.totals == scores(again) == {"Dora": 5_00, "Anna": -10_00, "Bruno": 5_00}
    assert (again.counter_value, records.exists()) == (20, False)


def test_the_score_follows_an_undo_a_mend_and_a_void(evening):
    key(evening, f"{ROUND} -")
    assert set(scores(evening).values()) == {0}
    key(evening, "* .51 2 5=")
    assert scores(evening) == {"Dora": 4_00, "Anna": -5_00, "Bruno": 1_00}
    key(evening, ".8+")
    assert set(evening.totals.values()) == {0}


def test_someone_is_named_as_they_sit_and_gets_their_score_back(evening):
    key(evening, f"{ROUND} 20")
    assert evening.totals["Anna"] == -2_00
    asked = key(evening, "5=").request
    assert asked == NameBettor(asked.bettor, 5, 1)
    assert evening.seated == ["Dora", "Bruno", "Player 4"]
    with pytest.raises(Refusal, match="already at the table"):
        evening.name(asked.bettor, " bruno")
    with pytest.raises(Refusal, match="one letter"):
        evening.name(asked.bettor, "/027")
    evening.name(asked.bettor, "anna ")
    assert evening.totals == scores(evening) == {"Dora": 1_00, "Anna": -2_00, "Bruno": 1_00}


def test_what_would_need_a_supervisor_is_simply_recorded(evening):
    key(evening, "= = / = 5 +10")
    keys = EveningKeys(evening)
    assert [keys.press(one).sound for one in keys_of("+10= .9")][3] == "refused"
    assert evening.table.state.result().hands[0].cards == ("A", "X", "5")


def file_of(records):
    return max(records.parent.glob("*/*.jsonl"))


def test_a_write_cut_short_loses_only_the_key_that_was_never_shown(evening, records):
    key(evening, ROUND)
    with file_of(records).open("ab") as file:
        file.write(b'[{"type":"round.opened","round":2,"opening":{"terms":' + bytes(900))
    key(Evening.latest(records), ROUND)
    assert Evening.latest(records).totals["Anna"] == -4_00


def test_a_whole_last_line_counts_without_its_line_end(evening, records):
    key(evening, ROUND)
    file_of(records).write_bytes(file_of(records).read_bytes().rstrip())
    key(Evening.latest(records), ROUND)
    assert Evening.latest(records).totals["Anna"] == -4_00


def test_a_key_that_cannot_be_saved_changes_nothing(evening, records, monkeypatch):
    def full(_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    key(evening, "= =")
    with monkeypatch.context() as patch, pytest.raises(DiskFull):
        patch.setattr(os, "fsync", full)
        key(evening, "5=")
    key(evening, "2=")
    assert [bet.amount for bet in Evening.latest(records).table.state.stakes.values()] == [2_00]


def test_a_second_window_cannot_write_over_the_first(evening, records):
    other = Evening.latest(records)
    key(evening, "=")
    with pytest.raises(InUse):
        key(other, "=")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"x" + data,
        lambda data: data[data.index(b"\n") :],
        lambda data: data.replace(b'"bettor":"', b'"bettor":"x', 1),
    ],
)
def test_a_damaged_evening_is_left_alone_and_another_can_begin(evening, records, spoil):
    key(evening, ROUND)
    path = file_of(records)
    path.write_bytes(damaged := spoil(path.read_bytes()))
    with pytest.raises(UnreadableEvening):
        Evening.latest(records)
    Evening.begin(records, terms(), ["Enzo", "Mei"])
    assert (Evening.latest(records).seated, path.read_bytes()) == (["Enzo", "Mei"], damaged)


def test_a_damaged_line_is_named_and_the_lines_above_it_carry_on(evening, records):
    key(evening, ROUND)
    path = file_of(records)
    sound = path.read_bytes()
    key(evening, ROUND)
    path.write_bytes(sound + b"\xff" + path.read_bytes().removeprefix(sound))
    with pytest.raises(UnreadableEvening, match=f"line {len(sound.splitlines()) + 1} of"):
        Evening.latest(records)
    path.write_bytes(sound)
    assert Evening.latest(records).totals["Anna"] == -2_00
