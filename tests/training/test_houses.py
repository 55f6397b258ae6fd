"""The whole school under other houses' rules. `tests/benchmarks/test_school.py` tries many more."""

from random import Random

import pytest

from tablemgr.computer.blackjack import Croupier, Players
from tablemgr.games import commands as c
from tablemgr.games import game
from tablemgr.games.state import TIP_BET
from tablemgr.training.blackjack import lesson
from tablemgr.training.blackjack.dealt_shoe import DealtShoe
from tablemgr.training.progress.skills import drills_for
from tablemgr.training.progress.standing import Grade
from tablemgr.training.session import courses
from tablemgr.training.session.chapters import chapter
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.sitting import Sitting
from tests.odds.house_rules import mixture
from tests.training.trainee import ROOMS, Clock, follow_lesson, room, sit, topic


def preset_room(name):
    return Classroom(game("blackjack").terms(10_00, 500_00, {}, name))


def mixed_room(seed):
    random = Random(seed)
    return room(suits=random.random() < 0.2, decks=random.choice("268"), **mixture(random))


def check_lesson_and_audition(classroom, paper):
    follow_lesson(Sitting(chapter(classroom, topic("keys"))))
    pages = sit(sitting := Sitting(courses.audition(classroom, paper), clock=Clock()))
    if not classroom.rules.side_bet("bonus").prices:
        assert not any("Bonus" in repr(page.advice) for page in pages)
    assert Grade.of(sitting.attempt).score == 100


def check_shoe(classroom, seed):
    """Every wager is settled once, and what is asked before the round ends is what it ends with."""
    rounds = 0
    for _gone, asked in DealtShoe(classroom, Random(seed)).rounds():
        questions = [question for skill, question in asked if skill == "settle"]
        last = max((question.state for question in questions[::-1]), key=lambda state: state.complete)
        assert sorted((q.about for q in questions), key=repr) == sorted(last.result().wagers, key=repr)
        rounds += 1
    assert 0 < rounds < 10 * classroom.rules.decks


@pytest.mark.parametrize("classroom", [preset_room("monte-carlo"), mixed_room(1)], ids=["preset", "mixture"])
def test_the_lesson_and_the_audition_can_be_passed(classroom):
    check_lesson_and_audition(classroom, 7)


def test_a_continuous_shuffler_deals_as_long_as_a_shoe():
    check_shoe(ROOMS["every rule"], 1)


def test_only_a_house_with_other_rules_is_taught_them():
    usual, other = (
        {title for title, _task in lesson.rounds_to_key(ROOMS[n])} for n in ("saint-vincent", "every rule")
    )
    assert other - usual == {"Side bets", "Surrender", "Even money against a ten", "Double for less"}
    assert drills_for(room())[3].title == "The Bonus"
    assert drills_for(preset_room("monte-carlo"))[3].title == "Side bets"


def test_computer_players_use_what_the_house_offers():
    classroom, random = ROOMS["every rule"], Random(1)
    croupier, state, made = Croupier(random, 2, Players(random, lapses=0.15)), classroom.open(), []
    for _round in range(60):
        entries = list(croupier.round(state))
        made += [command for commands, _after in entries for command in commands]
        state = game("blackjack").open(entries[-1][1].next_opening(classroom.terms))
    kinds = {type(command) for command in made}
    assert kinds >= {c.Surrender, c.DoubleFor, c.EvenMoney} and c.Shuffle not in kinds
    offered = {TIP_BET, *(side.name for side in classroom.rules.offered)}
    assert {command.kind for command in made if isinstance(command, c.SideBet)} == offered
