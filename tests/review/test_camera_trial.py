from collections import Counter
from datetime import UTC, datetime
from functools import cache
from random import Random

import pytest

from tablemgr import cards
from tablemgr.games import commands as c
from tablemgr.games import game
from tablemgr.games.dialogue import Mend
from tablemgr.play.keyed_cards import KeyedCard, keyed_cards
from tablemgr.review.alignment import align
from tablemgr.review.camera_trial import highest_rate, pair_up
from tablemgr.store.card_pictures import camera_folder
from tablemgr.store.trial_log import Sighting
from tests.pit.helpers import chips_for
from tests.review.trialling import Trial

# One box stands on 19, and the dealer makes 17.
KEYS, CARDS = "= 0 7 9 = 0", "Kh 7c 9d Js"


@pytest.fixture
def trial(pit, shift):
    return Trial(pit, shift).key("1 20=")


def test_the_keyer_may_lag_by_rounds_or_lead(trial):
    trial.show(f"{CARDS} {CARDS}").key(KEYS).key(KEYS).key(KEYS).show(CARDS)
    assert trial.findings() == {"agreed": 12}


@pytest.mark.parametrize(
    ("shown", "faults"),
    [
        ("Kh 7c 6d Js", [("different", 1, "9", "6d")]),
        ("Kh 9d Js", [("missed", 1, "7", None)]),
        ("Kh 7c 7c 9d Js", [("extra", 1, None, "7c")]),
        ("Kh 9d 7c Js", [("extra", 1, None, "9d"), ("missed", 1, "9", None)]),
        (
            "2h 3c 4d 5s",
            [("different", 1, *pair) for pair in zip("X79X", ["2h", "3c", "4d", "5s"], strict=True)],
        ),
        ("Kh ! 9d Js", []),
    ],
)
def test_one_fault_leaves_the_later_cards_agreeing(trial, shown, faults):
    trial.show(shown).key(KEYS).show(CARDS).key(KEYS)
    assert trial.faults() == faults


def test_a_card_declined_and_shown_again_is_no_fault(trial):
    trial.show("Kh ! 7c ! Js").key(KEYS)
    assert trial.findings() == {"agreed": 3, "declined": 1, "false_alarm": 1}


def test_only_what_stands_after_undoing_and_mending_is_compared(trial):
    trial.show(CARDS).key("= 0 8 - 7 8 = 0")
    assert trial.faults() == [("different", 1, "8", "9d")]
    table = trial.shift.table
    index = [getattr(command, "card", "") for command in table.shown.script].index("8")
    table.mend(Mend(index, 1, (c.Deal("9"),)))
    assert trial.findings() == {"agreed": 4}


def test_a_burnt_card_may_or_may_not_be_shown(trial):
    for shown in (CARDS, f"3c {CARDS}"):
        trial.show(shown).shift.table.play(c.Burn(cards.FACE_DOWN))
        trial.key(KEYS)
    assert trial.findings() == {"agreed": 8, "face_down": 2}


def test_an_exposed_card_is_one_card():
    script = c.Deal("5"), c.Expose("K"), c.Deal("X"), c.Deal("X"), c.Peek(), c.Peek("A")
    assert [each.card for each in keyed_cards(script)] == ["5", "K", "X", "A"]


def test_cards_keyed_while_the_camera_is_out_are_not_misses_but_a_wrong_one_still_counts(trial):
    trial.working = False
    trial.key(KEYS).key("= 0 7")
    trial.working = True
    trial.show("9d 2s").key("9 = 0").show(CARDS).key(KEYS).key(KEYS)
    assert trial.findings() == {"unwatched": 6, "agreed": 5, "different": 1, "missed": 4}


def test_rounds_that_were_not_keyed_are_left_out(trial):
    trial.show(CARDS).key(KEYS).show("2c 3c 4c 5c 6c")
    trial.shift.not_keyed(1)
    trial.show(CARDS).key(KEYS).show(CARDS).key(KEYS)
    assert trial.findings() == {"agreed": 8}


def test_a_round_that_the_camera_dealt_is_no_part_of_its_trial(trial):
    trial.show(CARDS).key(KEYS).show("Kh").key("=")
    trial.shift.table.play(c.Deal("Kh", origins=(c.Origin("camera"),)))
    trial.key("7 9 = 0")
    assert trial.findings() == {"agreed": 4}


def test_cards_after_the_last_round_wait_until_the_shift_closes(trial):
    trial.show(CARDS).key(KEYS).show("2c")
    assert trial.findings() == {"agreed": 4}
    trial.shift.float.count_closer(chips_for(trial.shift.float.expected()))
    trial.shift.close()
    assert trial.findings() == {"agreed": 4, "extra": 1}


def test_face_down_cards_are_never_given_away_or_held_against_the_camera(pit):
    shift = pit.open_shift(pit.add_table("Parlour", game("vingt-et-un").terms(1_00, 5_00)).id)
    shift.table.play(c.Join("a", 1), c.Join("b", 2))
    trial = Trial(pit, shift).show("Kh 9c Qd 8s").key("= = 2= =")
    assert trial.findings() == {}
    shift.table.play(c.Stand(), c.Stand(), c.Show("a", ("9", "8")), c.Show("b", ("K", "Q")))
    trial.show("As")
    assert trial.findings() == {"face_down": 4}


def test_a_line_cut_short_spoils_no_other(trial):
    trial.show("Kh 7c")
    (log,) = camera_folder(trial.pit.path).glob("trial/*")
    log.write_bytes(log.read_bytes()[:-20] + b"\xff\0")
    trial.show("9d Js").key(KEYS)
    assert trial.faults() == [("missed", 1, "7", None)]


def test_a_long_shift_s_faults_are_counted_as_they_were_made():
    random, keyed, sightings, made = Random(1), [], [], Counter()
    for index in range(1500):
        card = random.choice(cards.PACK)
        keyed.append(KeyedCard("X" if cards.value(card) == 10 else cards.rank(card), index // 20))
        fault = random.choice(["missed", "extra", "different"]) if index % 50 == 25 else ""
        wrong = random.choice([each for each in cards.PACK if cards.value(each) != cards.value(card)])
        made[fault] += 1
        place = divmod(max(index - random.randint(-3, 15), 0), 20)
        for read in {"missed": [], "extra": [card, card], "different": [wrong], "": [card]}[fault]:
            sightings.append(Sighting(datetime.now(UTC), *place, read))
    found = Counter(
        "extra"
        if not key
        else "missed"
        if not seen
        else ""
        if cards.could_be(key.card, seen.card)
        else "different"
        for key, seen in pair_up(keyed, sightings)
    )
    assert found == made + Counter({"": made["extra"]})


@pytest.mark.parametrize("seed", range(20))
def test_the_alignment_is_the_best_there_is_and_leaves_nothing_out(seed):
    random = Random(seed)
    gains = [[random.uniform(-1, 2) for _other in range(7)] for _item in range(6)]
    starts, stops = (sorted(random.randint(0, 7) for _item in gains) for _end in range(2))
    candidates = [range(start, max(start, stop)) for start, stop in zip(starts, stops, strict=True)]

    @cache
    def best(first, second):
        if first == 6 or second == 7:
            return 0
        paired = gains[first][second] + best(first + 1, second + 1) if second in candidates[first] else 0
        return max(paired, best(first + 1, second), best(first, second + 1))

    pairs = list(align(candidates, 7, lambda first, second: gains[first][second]))
    assert sum(gains[a][b] for a, b in pairs if None not in (a, b)) == pytest.approx(best(0, 0))
    assert [[each for each in side if each is not None] for side in zip(*pairs, strict=True)] == [
        list(range(6)),
        list(range(7)),
    ]


@pytest.mark.parametrize(
    ("faults", "among", "limit"),
    [(0, 238, 1 - 0.05 ** (1 / 238)), (1, 100, 0.04656), (5, 20, 0.45558), (3, 3, 1), (0, 0, 1)],
)
def test_the_highest_rate_not_ruled_out(faults, among, limit):
    assert highest_rate(faults, among) == pytest.approx(limit, abs=1e-5)


@pytest.mark.parametrize("is_live", [True, False])
def test_a_later_round_that_it_did_not_watch_hides_no_disagreement(trial, is_live):
    trial.show("Kh 7c 6d Js").key(KEYS)
    trial.working = False
    trial.key("=")
    for card in ("Kh", "7c", "6d"):
        trial.shift.table.play(c.Deal(card, origins=(c.Origin("camera"),) * is_live))
    trial.key("= 0")
    assert trial.faults() == [("different", 1, "9", "6d")]
