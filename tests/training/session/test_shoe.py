"""Deal a shoe: the table's order, the players' signals and chips, and the summary."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.base import allows
from tablemgr.games.prompt import ENTER, ESCAPE, PLUS, UNDO
from tablemgr.training.blackjack.chip_felt import place_of
from tablemgr.training.blackjack.dealt_shoe import DealtShoe
from tablemgr.training.blackjack.drills.dealing import FirstCards
from tablemgr.training.blackjack.exchanges import PlayersChips
from tablemgr.training.progress.skills import Item, tasks_for
from tablemgr.training.session.lone import LoneLearner
from tablemgr.training.session.misses import misses_in, views_of
from tablemgr.training.session.path import PathProgress
from tablemgr.training.session.question import Answering
from tablemgr.training.session.shoe_course import shoe
from tablemgr.training.session.sitting import NextScreen, Sitting
from tests.training.trainee import ROOMS, Clock, keys_to_reply, next_keys, room, sit


@cache
def dealt(name):
    """Each round's tasks, and the colour-ups at the end."""
    whole = DealtShoe(ROOMS[name], Random(3))
    return [list(asked) for _gone, asked in whole.rounds()], list(whole.colour_ups())


def asked_of(name, wanted):
    return [task for tasks in dealt(name)[0] for skill, task in tasks if skill == wanted]


def test_a_shoe_runs_in_the_tables_order_from_buy_in_to_colour_up():
    (first, *_rest), last = dealt("saint-vincent")
    assert first[0][1].felt.notes and last and all(question.felt.loose for _skill, question in last)
    skills = [skill for skill, _task in first]
    deal = next(n for n, (_skill, task) in enumerate(first) if isinstance(task, FirstCards))
    assert set(skills[:deal]) <= {"tray", "allowed", "dealing"} and "tray" not in skills[deal:]
    assert deal < skills.index("signals") < skills.index("dealer") and skills[-1] == "settle"
    burn = first[skills.index("dealing")][1]
    assert burn.form.words(burn.answer) == "Burn a card"


@pytest.mark.parametrize("name", ["saint-vincent", "american"])
def test_busts_and_blackjacks_are_settled_in_their_turn_and_every_wager_once(name):
    early = Counter()
    for tasks in dealt(name)[0]:
        questions = [task for skill, task in tasks if skill == "settle"]
        wagers = [question.about for question in questions]
        assert sorted(wagers, key=repr) == sorted(questions[-1].state.result().wagers, key=repr)
        for question in questions:
            assert question.about.reason != "bust" or len(question.state.dealer.cards) == 1
            early[question.about.reason] += not question.state.complete
    assert early["bust"] and (early["blackjack"] or name == "saint-vincent")  # its only one is against a ten


def test_only_the_picture_says_what_a_signal_asks():
    meanings = {
        c.Deal: "Hit",
        c.Stand: "Stand",
        c.Double: "Double",
        c.Split: "Split",
        c.Surrender: "Surrender",
    }
    answers = set()
    for question in asked_of("saint-vincent", "signals"):
        meaning = meanings[type(question.about)]
        assert question.felt.signal == meaning.lower()
        assert meaning.lower() not in question.text.lower()
        answers.add(answer := question.form.words(question.answer))
        assert answer == (meaning if allows(question.state, question.about) else "Refuse it")
    assert answers >= {"Hit", "Stand", "Double", "Refuse it"}


def test_what_follows_the_deal_is_not_given_away():
    asked = [
        tasks_for(Item("dealing", "ace-or-ten", n), ROOMS[name])[1].question
        for n in range(1, 7)
        for name in ("saint-vincent", "american")
    ]
    assert not any(question.felt.banner for question in asked)
    assert {(q.state.up_card_value, q.state.rules.hole_card, q.form.words(q.answer)) for q in asked} == {
        (1, "none", "Offer insurance"),
        (1, "peek", "Offer insurance"),
        (10, "none", "Start with the first box"),
        (10, "peek", "Check the hole card"),
    }


def test_a_card_sent_to_the_wrong_place_is_not_dealt_and_loses_the_mark():
    task, *_next = tasks_for(Item("dealing", "any", 1), room())
    boxes = [str(box.number) for box in task.view().screen.felt.boxes]
    task.press(ENTER)
    assert task.press(boxes[1]) == "refused" and "lowest number first" in task.view().screen.refusal
    for key in (*boxes, "0", *boxes):
        task.press(key)
    assert not task.verdict.right
    assert [len(box.hands[0].cards) for box in task.verdict.view.screen.felt.boxes] == [2] * len(boxes)


def test_a_misdeal_can_be_shown_again():
    sitting = Sitting(shoe(room(), 3))
    while not isinstance(task := sitting.step.task, FirstCards):
        for key in next_keys(sitting):
            sitting.press(key)
    sitting.press("0")
    while not task.verdict:
        sitting.press(*task.keys_wanted())
    (miss,) = misses_in([sitting.attempt])
    assert views_of(miss, room())[-1].advice.heading == "The answer given: Dealer"


def test_a_player_colours_up_what_was_bought_and_won_into_fewer_chips():
    changes = [
        *asked_of("saint-vincent", "tray"),
        *(question for _skill, question in dealt("saint-vincent")[1]),
    ]
    held = Counter()
    for question in changes:
        assert not question.felt.notes or question.answer == sum(question.felt.notes)
        held[question.text.split()[0]] += sum(question.felt.notes)
    for question in asked_of("saint-vincent", "settle"):
        held[question.text.split(" · ")[1].split(":")[0]] += question.answer
    leaving = [question for question in changes if question.felt.loose]
    assert all(held[question.felt.loose.label] == question.answer for question in leaving)
    task, keys = Answering(question := leaving[0]), {chip: key for key, chip in leaving[0].form.tray()}
    same = [keys[chip] for chip, count in question.felt.loose.cut for _chip in range(count)]
    for key in same:
        task.press(key)
    with pytest.raises(Refusal, match="fewer chips"):
        task.press(ENTER)
    for key in [UNDO] * len(same) + keys_to_reply(question.form, question.answer):
        task.press(key)
    assert task.verdict.right


def test_a_finished_shoe_is_timed_without_its_buy_ins():
    sitting = Sitting(shoe(ROOMS["smallest"], 3), clock=(clock := Clock()))

    def wait(step):
        clock.now += 500 if step.item == Item("tray") else 0

    summary = sit(sitting, before=wait)[-1].advice
    assert clock.now and (summary.heading, summary.lines[0]) == ("At pass level", "Dealt in 0 s.")


@pytest.mark.parametrize(
    ("seconds", "wrong", "heading"),
    [(0, False, "At pass level"), (9, False, "Passed. Now work on your speed"), (0, True, "Too many errors")],
)
def test_a_shoes_summary_agrees_with_its_tick_on_the_path(seconds, wrong, heading):
    sitting = Sitting(shoe(ROOMS["smallest"], 3), clock=(clock := Clock()))

    def wait(step):
        clock.now += seconds

    summary = sit(sitting, wrong=lambda step: wrong, before=wait)[-1].advice
    path = PathProgress(ROOMS["smallest"], [sitting.attempt], {}, 90)
    assert (summary.heading, path.is_done(path.step("shoe"))) == (heading, not wrong)
    assert summary.lines[1].startswith("The time to aim for is 1 min 40 s,")
    assert summary.lines[2].endswith("To pass, you need 90%.") == wrong


@pytest.mark.parametrize("end", [lambda sitting: sitting.press(ESCAPE), Sitting.interrupt])
def test_a_shoe_that_is_cut_short_has_its_summary(end):
    sitting = Sitting(shoe(room(), 3), clock=Clock())
    while len(sitting.attempt.answers) < 2:
        for key in next_keys(sitting, wrong=bool(sitting.attempt.answers)):
            sitting.press(key)
    end(sitting)
    advice = sitting.view().advice
    assert (advice.heading, *advice.lines[2:]) == (
        "Your shoe so far",
        "Right: 1 of 2.",
        "Buy-ins and colour-ups\t1 of 2",
    )
    assert sitting.press(PLUS).request is NextScreen.LEAVE


def test_a_shoe_left_by_closing_the_program_is_summed_up_before_the_next(tmp_path):
    sitting = LoneLearner(tmp_path / "records.db").shoe()
    assert sitting.view().advice.heading == "How it works"
    while len(sitting.attempt.answers) < 2:
        for key in next_keys(sitting, wrong=bool(sitting.attempt.answers)):
            sitting.press(key)
    advice = LoneLearner(tmp_path / "records.db").shoe().view().advice
    assert (advice.heading, advice.lines[0]) == ("Your last shoe was not finished", "Right: 1 of 2.")


def test_a_wager_that_has_been_settled_does_not_look_still_in_play():
    later = 0
    for tasks in dealt("saint-vincent")[0]:
        settled = set()
        for skill, task in tasks:
            if skill in ("signals", "totals", "dealer"):
                assert {one.place for box in task.felt.boxes for one in box.stakes if one.mark} == settled
                later += bool(settled)
            elif skill == "settle":
                settled.add(place_of(task.about))
    assert later


def test_a_buy_in_is_shown_in_chips_that_the_player_can_bet():
    question = PlayersChips(room(), Random(1), str).buy_in("Anna", 20_00, room().open())
    assert question.answer >= 50_00 and question.right_stacks[0][0] == 10_00
    assert sum(chip * count for chip, count in question.right_stacks) == question.answer
