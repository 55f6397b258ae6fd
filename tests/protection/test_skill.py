import msgspec
import pytest

from tablemgr.protection import habits, skill_words
from tablemgr.protection.skill import PlayerSkill, skills
from tests.protection.written import observed

INSURES = "bet 1 Anna 10; cards K A K; insure 1 Anna; close-insurance; stand; cards 7"
STANDS_ON_15 = "bet 1 Anna 10; cards K K 5; stand; cards K"
HITS_20 = "bet 1 Anna 10; bet 1 Bruno 20; cards K 6 K 5"
SOUND = "bet 1 Anna 10; cards K 9 K; stand; cards 9"


def summed(*rounds):
    return skills((("", number), seen) for number, seen in enumerate(rounds, 1))


def test_departures_that_suit_the_cards_left_are_not_poor_play():
    low_cards_gone = "".join(f"burn {card};" for card in "23456" * 8)
    rich, full = (observed(f"{gone}{INSURES}; round; {STANDS_ON_15}") for gone in (low_cards_gone, ""))
    counter, guesser = summed(*rich * 30)["Anna"], summed(*full * 30)["Anna"]
    assert counter.error_cost_percent == pytest.approx(guesser.error_cost_percent)
    assert (counter.grade, counter.poor_play_percent, counter.costliest_habits()) == ("sound", 0, [])
    assert "suited the cards left" in skill_words.excused_text(counter)
    assert guesser.grade == "poor"
    assert [kind for kind, _habit in guesser.costliest_habits()] == ["insure", "stands-too-soon"]


def test_the_true_theoretical_win_counts_insurance_once():
    anna = summed(*observed(INSURES))["Anna"]
    assert anna.theoretical_win == pytest.approx(6.6119 + 500 * 23 / 311, abs=0.001)
    assert anna.true_theoretical_win == pytest.approx(6.6119 + 500 * 27 / 309, abs=0.001)


def test_one_blunder_in_many_rounds_is_not_yet_poor_play():
    [blunder], [sound] = observed(HITS_20), observed(SOUND)
    assert summed(*[blunder] * 49)["Anna"].grade == "too-few"
    once, often = (summed(*[blunder] * times, *[sound] * 59)["Anna"] for times in (1, 10))
    assert once.error_cost_percent > 2
    assert (once.grade, often.grade) == ("ordinary", "poor")
    assert often.chance_of_luck < 0.01 < once.chance_of_luck


def test_spells_of_play_add_up_and_can_be_stored():
    rounds = list(enumerate(observed(f"{HITS_20}; round; {INSURES}; round; {HITS_20}"), 1))
    whole, early, late = (
        skills((("7", n), seen) for n, seen in part) for part in (rounds, rounds[:1], rounds[1:])
    )
    added = msgspec.json.decode(msgspec.json.encode(early["Anna"]), type=PlayerSkill) + late["Anna"]
    assert skill_words.as_json(added) == skill_words.as_json(whole["Anna"])
    assert [lapse.round for lapse in added.habits["hits-too-far"].lapses] == [("7", 1), ("7", 3)]
    assert list(whole["Bruno"].habits) == [habits.CARRIED]
