"""The path, its levels and its chapters."""

import gzip
import re
from pathlib import Path

import pytest

from tablemgr.games.commands import Spot
from tablemgr.games.prompt import DOT, ENTER, STAR, UNDO
from tablemgr.store.training_file import Unusable
from tablemgr.training.blackjack.chapters.mending import GuidedMend
from tablemgr.training.progress.levels import Level, level_passed
from tablemgr.training.progress.skills import SKILLS
from tablemgr.training.progress.store import ProgressStore
from tablemgr.training.session import courses
from tablemgr.training.session.chapters import chapter
from tablemgr.training.session.learner import Learner
from tablemgr.training.session.lone import LoneLearner
from tablemgr.training.session.path import TOPICS, PathProgress, steps_for, topics_for
from tablemgr.training.session.sitting import NextScreen, Sitting
from tests.training.trainee import ROOMS, Clock, next_keys, room, sit, topic

RELEASE = Path(__file__).parents[2] / "formats" / "releases" / "0.1.0"


def read(classroom, name):
    """All that a chapter says, by following it to its end."""
    pages = sit(sitting := Sitting(chapter(classroom, topic(name))))
    assert sitting.attempt.finished and not sitting.attempt.answers
    said = ((page.advice.heading, *page.advice.lines, page.screen.prompt.text) for page in pages)
    return " ".join(line for lines in said for line in lines)


def drilled(name, level, seconds, wrong=lambda step: False):
    clock = Clock()
    sitting = Sitting(courses.drill(room(), SKILLS[name], 3, level=level), clock=clock)
    sit(sitting, wrong=wrong, before=lambda step: setattr(clock, "now", clock.now + seconds))
    return sitting


@pytest.mark.parametrize("name", ROOMS)
def test_every_chapter_can_be_followed_at_every_table(name):
    taught = [one for one in topics_for(ROOMS[name]) if one.chapter]
    said = " ".join(read(ROOMS[name], one.name) for one in taught)
    assert len(taught) >= 11 and not re.search(r"[{}]|None", said)
    assert ("Bonus" in said) == bool(ROOMS[name].rules.side_bet("bonus").prices)


@pytest.mark.parametrize(
    ("table", "name", "said"),
    [
        ("saint-vincent", "blackjack", "So a bet of €20 wins €30."),
        ("american", "blackjack", "So a bet of €50 wins €60."),
        ("saint-vincent", "doubling", "So the hand is 11, and it loses to your 17."),
        ("american", "doubling", "This hand is 21."),
        ("saint-vincent", "side-bets", "The Bonus of €2 wins €36"),
        ("saint-vincent", "side-bets", "2 × the table minimum, so here it is €20."),
        ("saint-vincent", "insurance", "Insurance pays 2:1: €10 wins €20."),
        ("saint-vincent", "dealer", "you stand on soft 17"),
        ("saint-vincent", "paying", "That is called burning a card."),
        ("saint-vincent", "soft", "A hand that reaches 21 takes no more cards."),
        ("saint-vincent", "mend", "If the wrong chips have already moved, call the supervisor"),
        ("american", "dealer", "you draw on soft 17"),
        ("every rule", "own-rules", "You take only the first bet, €20."),
    ],
)
def test_a_chapter_gives_the_houses_own_figures(table, name, said):
    assert said in read(ROOMS[table], name)


def test_a_page_is_turned_back_and_the_last_leads_to_the_untimed_drill():
    sitting = Sitting(chapter(room(), topic("soft")))
    for key in (ENTER, ENTER, UNDO):
        sitting.press(key)
    assert sitting.step.place == "2 of 4"
    sit(sitting)
    assert sitting.press(ENTER).request is NextScreen.ONWARD
    assert sitting.course.onward(sitting.attempt).step == "soft:0"


@pytest.mark.parametrize("name", ["saint-vincent", "american"])
def test_each_mend_leaves_the_felt_as_the_table_is_and_takes_no_other_key(name):
    sitting, mended = Sitting(chapter(ROOMS[name], topic("mend"))), []
    while sitting.step:
        if isinstance(task := sitting.step.task, GuidedMend) and task.verdict:
            hand = task.keypad.table.state.hand(Spot((ROOMS[name].rules.boxes + 1) // 2))
            mended.append((hand.total, hand.stakes[1]))
        assert sitting.press(STAR).sound == "refused"
        sitting.press(*next_keys(sitting))
    assert mended == [(18, 2 * ROOMS[name].terms.minimum)] * 4


def test_a_mend_can_be_backed_out_of_and_begun_by_touching_the_card():
    sitting = Sitting(chapter(room(), topic("mend")))
    while sitting.view().advice.heading != "An earlier card was wrong":
        sitting.press(*next_keys(sitting))
    for key in (DOT, "5", UNDO):
        sitting.press(key)
    assert sitting.view().next_key == DOT
    sitting.press(sitting.screen().felt.boxes[3].hands[0].taps[1])
    sitting.press("4")
    assert sitting.view().advice.heading == "Well done"


@pytest.mark.parametrize(("seconds", "passed"), [(60, 0), (12.5, 0), (12, 1), (8, 2), (4.5, 2), (4, 3)])
def test_a_drill_passes_every_level_that_its_times_meet(seconds, passed):
    sitting = drilled("totals", Level.UNTIMED, seconds)
    assert level_passed(sitting.attempt) == passed
    onward = sitting.course.onward(sitting.attempt)
    assert (onward and onward.step) == (f"soft:{passed + 1}" if passed < 3 else None)


def test_a_level_is_failed_by_misses_or_by_the_clock():
    assert level_passed(drilled("totals", Level.UNTIMED, 1, lambda step: step.done < 0.2).attempt) is None
    slow = drilled("totals", Level.SECOND, 9)
    assert (slow.view().advice.heading, slow.course.onward(slow.attempt)) == ("Too slow", None)


@pytest.mark.parametrize(("keys", "allowed"), [("", 4), ("1", 12), ("2", 8), ("0", None)])
def test_the_level_is_chosen_before_the_first_question(keys, allowed):
    sitting = Sitting(courses.drill(room(), SKILLS["totals"], 1))
    for key in (*keys, ENTER):
        sitting.press(key)
    assert sitting.standard == allowed


def test_the_whole_game_comes_before_any_clock_and_the_audition_last():
    progress, order = PathProgress(room(), (), {}, 90), []
    progress.is_done = lambda step: step.name in order
    while step := progress.next:
        order.append(step.name)
    assert order[:4] == ["aim", "aim:0", "chips", "chips:0"]
    assert order[order.index("mend:0") + 1] == "aim:1"
    assert order[-3:] == ["mend:3", "shoe", "audition"] and progress.share == 1


def test_a_passed_drill_spares_its_chapter_and_an_assignment_does_not():
    progress = PathProgress(room(), [drilled("winner", Level.UNTIMED, 15).attempt], {}, 90)
    assert progress.next.name == "chips"
    assert [progress.towards(progress.step(name)).name for name in ("aim:3", "soft:2", "aim")] == [
        "aim:2",
        "soft",
        "aim",
    ]


def test_the_stored_numbers_and_names_are_each_used_once():
    numbers = [one.chapter for one in TOPICS if one.chapter is not None]
    names = [step.name for step in steps_for(ROOMS["every rule"])]
    assert sorted(numbers) == list(range(17)) and len(set(names)) == len(names)


def test_progress_from_the_release_is_on_the_path(tmp_path):
    store = ProgressStore(tmp_path / "records.db")
    store.path.write_bytes(gzip.decompress((RELEASE / "records.training.db.gz").read_bytes()))
    paths = [Learner(room(), store, staff).path() for staff in store.last_seen()]
    best = max(paths, key=lambda progress: progress.share)
    assert all(best.is_done(best.step(name)) for name in ("soft:3", "paying:3", "audition"))
    assert best.next.name == "signals"


def test_a_lone_learners_progress_is_kept_and_handed_over_once(tmp_path):
    records = tmp_path / "new folder" / "records.db"
    lone = LoneLearner(records)
    sit(lone.begin(lone.path().next))
    kept = lone.store.path.read_bytes()
    assert LoneLearner(records).path().next.name == "aim:0" and not records.exists()
    member = Learner(room(), ProgressStore(records), "noemi")
    for _again in range(2):
        lone.store.path.write_bytes(kept)
        lone.hand_over(member)
    assert (len(member.attempts()), member.path().next.name) == (1, "aim:0")
    assert LoneLearner(records).path().share == 0


def test_a_lone_learners_damaged_file_is_left_alone(tmp_path):
    path = LoneLearner(tmp_path / "records.db").store.path
    path.write_text("not a database")
    lone = LoneLearner(tmp_path / "records.db")
    sit(sitting := lone.begin(lone.path().next))
    assert "not being saved" in sitting.unsaved
    with pytest.raises(Unusable):
        lone.hand_over(Learner(room(), ProgressStore(tmp_path / "records.db"), "noemi"))
    assert path.read_text() == "not a database"
