from collections import Counter
from random import Random

import pytest

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.prompt import ENTER, PLUS, UNDO
from tablemgr.games.state import Opening, StandingBet
from tablemgr.play.table import Table
from tablemgr.training.progress.skills import SKILLS, SPOTTING
from tablemgr.training.progress.standing import Answer, Grade, choose_items
from tablemgr.training.session import courses
from tablemgr.training.session.chapters import chapter
from tablemgr.training.session.forms import NO
from tablemgr.training.session.sitting import NextScreen, Sitting
from tests.training.trainee import ROOMS, Clock, follow_lesson, next_keys, room, sit, topic


def answer(sitting, wrong=False):
    for key in next_keys(sitting, wrong):
        response = sitting.press(key)
    return response


@pytest.mark.parametrize("name", ROOMS)
def test_the_lesson_is_done_by_pressing_the_key_that_it_points_out(name):
    taught = follow_lesson(sitting := Sitting(chapter(ROOMS[name], topic("keys"))))
    assert sitting.attempt.finished and not sitting.attempt.answers
    assert name == "smallest" or taught >= {c.Bet, c.Split, c.Decline, c.Insure, c.SideBet, c.Double}


def test_a_missed_item_gets_its_working_and_is_set_again():
    sitting = Sitting(courses.drill(room(), SKILLS["blackjack"], 5))
    sitting.press(ENTER)
    missed, question = sitting.step.item, sitting.step.task.question
    assert answer(sitting, wrong=True).sound == "refused"
    assert sitting.view().advice.lines[1:] == question.working
    sitting.press("5")
    assert sitting.screen().refusal == "Press Enter to go on"
    sitting.press(ENTER)
    sit(sitting)
    items = [each.item for each in sitting.attempt.answers]
    assert (len(items), items.index(missed, 1)) == (13, 4)


def test_missed_and_slow_items_and_their_kinds_come_back_more_often():
    skill = SKILLS["totals"]
    past = [Answer("totals", kind, seed, True, 900, False) for seed, kind in enumerate(skill.kinds, 1)]
    past += [
        Answer("totals", "soft", 11, False, 900, False),
        Answer("totals", "soft", 12, True, 9000, True),
        Answer("totals", "hard", 13, False, 900, False),
        Answer("totals", "hard", 13, True, 900, False),
    ]
    items = [item for seed in range(100) for item in choose_items(skill, skill.kinds, past, Random(seed))]
    again = Counter(item.seed for item in items if item.seed < 20)
    assert again == {11: 100, 12: 100}
    fresh = Counter(item.kind for item in items if item.seed > 20)
    assert fresh["soft"] > 2.5 * fresh["bust"]


def test_the_clock_runs_only_while_a_question_stands():
    clock = Clock()
    sitting = Sitting(courses.drill(room(), SKILLS["insurance"], 1), clock=clock)
    clock.now += 60
    sitting.press(ENTER)
    clock.now += 4
    sitting.pause()
    clock.now += 500
    sitting.resume()
    clock.now += 6
    answer(sitting)
    clock.now += 10.5
    answer(sitting)
    assert [(a.milliseconds, a.slow) for a in sitting.attempt.answers] == [(10_000, False), (10_500, True)]
    assert sitting.score == "So far: 2 of 2 right, 1 too slowly"


def test_stopping_asks_first_and_a_stray_key_is_no_answer():
    sitting = Sitting(courses.drill(room(), SKILLS["totals"], 1))
    sitting.press(ENTER)
    answer(sitting)
    assert [sitting.press(key).sound for key in (ENTER, PLUS, "K")] == ["refused"] * 3
    assert [sitting.press(key).request for key in (UNDO, ENTER, UNDO, PLUS)] == [
        None,
        None,
        None,
        NextScreen.LEAVE,
    ]
    assert len(sitting.attempt.answers) == 1 and not sitting.attempt.finished


def test_catches_and_false_alarms_both_count():
    sitting = Sitting(courses.drill(room(), SPOTTING, 2))
    pages = sit(sitting, wrong=lambda step: step.item and step.item.kind == "clean")
    clean = sum(each.kind == "clean" for each in sitting.attempt.answers)
    assert 1 < clean < 10
    assert pages[-1].advice.lines[:2] == (
        f"Errors caught: {10 - clean} of {10 - clean}.",
        f"False alarms: {clean} in {clean} clean rounds.",
    )


def table_with(*commands):
    start = room().open().opening
    bets = (StandingBet(2, 1, "Dvořák", 25_00), StandingBet(2, 2, "Wang", 10_00))
    table = Table.begin(Opening(start.terms, start.shoe, bets))
    table.play(c.Start(), *commands)
    return table


def test_a_recorded_round_is_an_exercise_without_its_names():
    deal = [c.Deal(card) for card in ("7", "9", "5")]
    table = table_with(*deal, c.Double(waive=("double_on",)), c.Decline(2), c.Deal("8"), c.Deal("K"))
    sitting, asked = Sitting(courses.exercise(table.shown)), []
    pages = sit(sitting, before=lambda step: asked.append(step.task.question.answer))
    assert asked == [NO, "20", NO, 50_00, 10_00]
    assert "Player 2 declines" in repr(pages)
    assert "Dvořák" not in repr(pages) and "Wang" not in repr(pages)


def test_a_round_with_nothing_to_ask_is_refused():
    with pytest.raises(Refusal, match="nothing to call or settle"):
        courses.exercise(table_with(c.Deal("7"), c.Void()).shown)


def audition(paper, pass_mark=90, **how):
    sitting = Sitting(courses.audition(room(), paper), pass_mark=pass_mark, clock=how.pop("clock", Clock()))
    return sit(sitting, **how), Grade.of(sitting.attempt)


def test_an_audition_is_repeatable_and_gives_no_help():
    first, grade = audition(42)
    erring, _grade = audition(42, wrong=lambda step: True)
    assert [page.screen.felt for page in first] == [page.screen.felt for page in erring]
    assert [page.advice for page in first[:-1]] == [page.advice for page in erring[:-1]]
    assert [page.advice for page in first] != [page.advice for page in audition(43)[0]]
    assert (grade.score, grade.passed, len(grade.tallies)) == (100, True, 10)


def test_an_audition_is_judged_by_the_houses_mark_and_by_its_weakest_skill():
    clock = Clock()

    def dawdle(step):
        clock.now += 31 * (step.item is not None and step.item.kind == "payout")

    for mark, passed in ((97, True), (98, False)):
        _pages, grade = audition(1, mark, clock=clock, before=dawdle)
        assert (grade.score, grade.tallies["bonus"].score, grade.passed) == (97, 75, passed)
    _pages, grade = audition(1, wrong=lambda step: step.item and step.item.skill == "tray")
    assert (grade.score, grade.passed) == (90, False)
