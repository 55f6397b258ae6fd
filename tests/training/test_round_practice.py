from random import Random

import pytest

from tablemgr.cards import FACE_DOWN
from tablemgr.games.prompt import ENTER
from tablemgr.training.round_practice import GAMES, RoundPractice


def offered(screen):
    return [button.key for button in (*screen.prompt.pad, *screen.prompt.actions) if button.enabled]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("people", [2, 10])
def test_every_key_offered_is_accepted_and_the_score_sums_to_zero(game, people):
    practice, random = RoundPractice(game, "Dora", people, seed=people), Random(1)
    while practice.table.number <= 26:
        screen = practice.screen()
        assert not screen.refusal
        assert "earlier" not in {line.stage for line in screen.pays.by_wager}
        assert practice.press(random.choice(offered(screen) or [ENTER])).sound != "refused"
    scores = [box.score for box in practice.screen().felt.boxes]
    assert (len(scores), sum(scores), any(scores)) == (people, 0, True)


def to_decision(practice, round_number):
    while True:
        screen = practice.screen()
        if practice.table.number >= round_number and "another card" in screen.prompt.text:
            return screen
        keys = offered(screen) or [ENTER]
        practice.press("+" if "call" in screen.prompt.text else keys[0])


def test_the_learner_sees_their_own_cards_and_nobody_elses():
    felt = to_decision(RoundPractice("vingt-et-un", "Marta", 4, seed=1), 1).felt
    own, *others = (box.hands[0].cards for box in felt.boxes[1:])
    assert FACE_DOWN not in own
    assert [*others, felt.boxes[0].hands[0].cards] == [(FACE_DOWN, FACE_DOWN)] * 3


def test_the_learner_is_told_what_they_win_and_pay():
    practice, said = RoundPractice("vingt-et-un", "Marta", 2, seed=1), set()
    while practice.table.number <= 8:
        practice.press("3" if "Your stake" in practice.screen().prompt.text else ENTER)
        screen = practice.screen()
        said |= {line.action for line in screen.pays.by_wager}
        said |= {mark.text for mark in screen.felt.boxes[1].bettors[0].marks}
    assert said >= {"You win 3", "You win 3 from Dora", "You lose 3", "You pay Dora 3"}


def test_blind_hides_the_learners_own_cards():
    screen = to_decision(RoundPractice("french", "Marta", 3, seed=1), 3)
    assert screen.prompt.text == "You may not look: another card?"
    assert screen.felt.boxes[1].hands[0].cards == (FACE_DOWN, FACE_DOWN)


def test_a_wrong_key_is_refused_and_a_card_cannot_be_taken_back():
    practice = RoundPractice("vingt-et-un", "Marta", 4, seed=1)
    before = to_decision(practice, 1).felt
    assert [practice.press(key).sound for key in ("undo", "7", "/")] == ["refused"] * 3
    assert "same rank" in practice.screen().refusal
    assert practice.screen().felt == before
