"""Stakes are chips to be read; the felt shows the figure being taught; and a slip has one instruction."""

import re

import pytest

from tablemgr.errors import Refusal
from tablemgr.games.prompt import ENTER, UNDO
from tablemgr.games.words import pay_or_take
from tablemgr.money import show
from tablemgr.training.progress.skills import SKILLS, Item, kinds_of, tasks_for
from tablemgr.training.session import courses
from tablemgr.training.session.sitting import Sitting
from tests.training.trainee import ROOMS, next_keys, room


def questions(name, kinds=(), seeds=2, classroom=ROOMS["every rule"]):
    for kind in kinds or dict.fromkeys(kinds_of(SKILLS[name], classroom)):
        for seed in range(1, seeds + 1):
            yield from (task.question for task in tasks_for(Item(name, kind, seed), classroom))


def stakes(felt):
    return [stake for box in felt.boxes for stake in box.stakes]


@pytest.mark.parametrize("name", ["blackjack", "insurance", "bonus", "tray", "allowed", "settle"])
def test_no_question_prints_the_stake_that_its_chips_show(name):
    for question in questions(name, seeds=1 if name == "settle" else 2):
        lit = [stake for stake in stakes(question.felt) if stake.lit]
        assert not any(stake.counted for stake in stakes(question.felt))
        assert not (lit and re.search(r"€\d", " ".join((question.text, *question.story))))
        if amount := getattr(question.about, "stake", None) or getattr(question.about, "amount", None):
            assert "minimum is now" in question.text or [sum(stake.amounts) for stake in lit] == [amount]
        assert all(box.stakes for box in question.felt.boxes)


def test_the_felt_asks_for_no_payment_but_the_answer():
    asked = [*questions("bonus", ["payout"]), *questions("blackjack"), *questions("settle", ["any"], 6)]
    assert any(question.about.hand > 1 for question in asked)
    for question in asked:
        to_move = [stake.mark for stake in stakes(question.revealed) if stake.tone != "plain"]
        assert to_move == [pay_or_take(question.answer)]
    for question in questions("bonus", ["with-blackjack"]):
        assert question.revealed.banner == f"{show(question.answer)} in all"


def test_no_word_of_a_verdict_stands_beside_the_next_question():
    sitting = Sitting(courses.drill(room(), SKILLS["allowed"], 1))
    sitting.press(ENTER)
    for _question in range(3):
        sitting.press(*next_keys(sitting))
        assert not re.search("Allow it|Refuse it|✓", repr((sitting.view().advice, sitting.score)))
    assert sitting.score == "So far: 3 of 3 right"


def instructions(task):
    """What the panel, the prompt and a refused key say, and the box that is lit."""
    view = task.view()
    with pytest.raises(Refusal) as refusal:
        task.press("5")
    hands = [*view.screen.felt.centre, *(hand for box in view.screen.felt.boxes for hand in box.hands)]
    assert not any(hand.takes_card for hand in hands) and view.next_key == task.keys_wanted()[0]
    (said,) = {view.advice.lines[-1], view.screen.prompt.text, str(refusal.value)}
    return said, [hand for hand in hands if hand.tone == "active"]


@pytest.mark.parametrize("name", ["saint-vincent", "smallest"])
@pytest.mark.parametrize(("kind", "word"), [("undo", "Undo"), ("mend", "mend")])
def test_a_slip_has_one_instruction_and_its_keys_put_it_right(name, kind, word):
    for seed in range(1, 4):
        (task,) = tasks_for(Item("keying", kind, seed), ROOMS[name])
        said, (lit,) = instructions(task)
        assert word in said and task.slip.card in lit.cards
        for _key in task.keys_wanted():
            task.press(task.view().next_key)
        assert (task.place, task.slips) == (task.slip.keyed - (kind == "undo"), 0)


def test_undoing_back_to_an_earlier_slip_changes_the_instruction():
    (task,) = tasks_for(Item("keying", "mend", 2), room())
    for _entry in range(task.slip.keyed - task.slip.index - 1):
        task.press(UNDO)
    assert instructions(task)[0] == "Undo the last entry: press −"


def test_a_keyed_stake_is_marked_by_a_chip_that_the_house_has():
    (task,) = tasks_for(Item("keying", "bet-changes", 1), room(20_00, 24_00))
    assert {one.chip for box in task.view().screen.felt.boxes for one in box.bettors} == {10_00}
