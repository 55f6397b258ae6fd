"""What an instructor sets, reviews and prints."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tablemgr.games.prompt import ENTER, SLASH, STAR, UNDO
from tablemgr.journal import backups
from tablemgr.pit.access import NotAllowed
from tablemgr.training.blackjack.keying import Keying
from tablemgr.training.progress.assignments import WHOLE_CLASS, Assignment, assigned_steps
from tablemgr.training.progress.class_list import by_assignment
from tablemgr.training.progress.class_sheet import ClassSheet
from tablemgr.training.progress.skills import SKILLS
from tablemgr.training.progress.standing import Answer, Attempt
from tablemgr.training.progress.store import ProgressStore
from tablemgr.training.session.misses import MissReview, misses_in, views_of
from tablemgr.training.session.question import Answering
from tablemgr.training.session.school import School
from tablemgr.training.session.sitting import NextScreen
from tests.formats import stored
from tests.pit.helpers import PIN, new_pit, terms
from tests.reports.reading import pdf_pages
from tests.training.trainee import next_keys, room, sit

MONDAY = datetime(2026, 3, 2, 12, tzinfo=UTC)


@pytest.fixture
def pit(tmp_path, monkeypatch):
    monkeypatch.setattr("tablemgr.training.session.learner.secrets", SimpleNamespace(randbits=lambda bits: 1))
    with new_pit(tmp_path / "records.db") as pit:
        yield pit


def drilled(day, seconds, staff="", right=True):
    answers = (Answer("dealer", "hard", 1, right, seconds * 1000, seconds > 4),) * 15
    return Attempt(f"{staff} {day}", staff, "drill", 1, terms(), 90, MONDAY + timedelta(day), True, answers)


@pytest.mark.parametrize(
    ("attempts", "day", "status"),
    [
        ([drilled(-1, 1)], 2, "To do by 4 Mar 2026"),
        ([drilled(1, 9), drilled(2, 1, right=False)], 3, "Overdue since 4 Mar 2026"),
        ([drilled(1, 9), drilled(2, 8), drilled(3, 1)], 9, "Done on 4 Mar 2026"),
        ([drilled(3, 1)], 9, "Done late, on 5 Mar 2026"),
    ],
)
def test_an_assignment_is_done_by_the_first_pass_at_its_level_after_it_was_set(pit, attempts, day, status):
    work = [Assignment(step, "", MONDAY, date(2026, 3, 4)) for step in ("dealer:2", "no such step")]
    (assigned,) = assigned_steps(work, attempts, room(), pit.house, MONDAY + timedelta(day))
    assert assigned.status[0] == status


def test_work_and_papers_reach_whom_they_are_for_and_are_printed_and_backed_up(pit, tmp_path):
    noemi, karim = (pit.staff.add(name, "trainee", PIN) for name in ("Noemi <b>", "Karim"))
    marta, school = pit.access.user, School(pit, terms())
    store, mistaken = school.store, Assignment("aim", WHOLE_CLASS, MONDAY)
    for one in (mistaken, Assignment("dealer:0", WHOLE_CLASS, MONDAY), Assignment("mend", karim.id, MONDAY)):
        store.assign(one, marta)
    store.assign(Assignment("dealer:0", WHOLE_CLASS, MONDAY, date(2026, 3, 4)), marta)
    store.withdraw(mistaken, marta)
    store.set_paper(WHOLE_CLASS, 7, marta)
    store.set_paper(karim.id, 8, marta)
    store.keep(drilled(1, 9, noemi.id))
    listed = by_assignment(store, school.members(), school.room)
    assert [(one.whom, len(one.people)) for one in listed] == [("The whole class", 2), ("Karim", 1)]
    assert school.assigned() == []
    text = " ".join(pdf_pages(ClassSheet(pit.path, school.room).document(pit.books)))
    for words in ("Noemi <b>", "△", "too slow", "Done on 3 Mar 2026", "Overdue since", "Undo and Mend"):
        assert words in text

    backups.take(pit.path, tmp_path / "copy.db")
    copy = ProgressStore(backups.restore(tmp_path / "copy.db", tmp_path / "again.db").path)
    assert (copy.assignments(), copy.papers()) == (store.assignments(), {WHOLE_CLASS: 7, karim.id: 8})

    store.set_paper(karim.id, None, marta)
    pit.access.sign_in(karim.id, PIN)
    his = School(pit, terms())
    assert ([one.step.name for one in his.assigned()], his.paper()) == (["dealer:0", "mend"], 7)
    for forbidden in (lambda: store.withdraw(mistaken, karim), lambda: store.set_paper(karim.id, 1, karim)):
        with pytest.raises(NotAllowed):
            forbidden()


def test_the_releases_file_keeps_every_answer_and_its_pass_mark(tmp_path):
    store = ProgressStore(tmp_path / "records.db")
    store.path.write_bytes(stored.unpack(stored.FOLDER / "0.1.0", stored.TRAINING))
    with closing(sqlite3.connect(store.path, isolation_level=None)) as outside:
        outside.execute("INSERT OR REPLACE INTO settings VALUES ('pass_mark', '85')")
        counts = outside.execute("SELECT attempt, count(*), sum(correct) FROM answers GROUP BY 1").fetchall()
    attempts = [one for one in store.attempts(limit=None) if one.answers]
    assert sorted((one.id, len(one.answers), sum(a.right for a in one.answers)) for one in attempts) == counts
    assert store.pass_mark() == 85 and misses_in(attempts) == []


@pytest.mark.parametrize("what", ["blackjack", "tray", "settle", "shoe"])
def test_a_miss_is_shown_as_it_was_asked_though_the_rules_and_chips_have_changed(pit, what):
    school, asked = School(pit, terms(decks="1")), []
    sitting = school.shoe() if what == "shoe" else school.drill(SKILLS[what])
    while sitting.step and len(asked) < 3:
        task = sitting.step.task
        wrong = isinstance(task, Answering) and not task.verdict and len(sitting.attempt.answers) % 3 == 1
        view = task.view()
        for key in next_keys(sitting, wrong):
            sitting.press(key)
        asked += [(view, task.verdict)] * wrong
    misses, later = misses_in(school.attempts()), room(25_00, chips=(25_00, 100_00))
    for miss, (view, verdict) in zip(misses, asked, strict=True):
        shown = views_of(miss, school.store.classroom(miss.attempt, later))[0]
        assert (shown.screen, shown.stacks) == (view.screen, view.stacks)
        assert shown.advice.heading == f"The answer given: {verdict.given}"
        assert f"The right answer: {verdict.headline}" in shown.advice.lines


def test_a_drill_does_not_teach_the_questions_missed_in_an_audition(pit):
    school = School(pit, terms())
    audition = school.audition(7)
    while len(audition.attempt.answers) < 3:
        for key in next_keys(audition, wrong=True):
            audition.press(key)
    missed = {answer.item for answer in audition.attempt.answers}
    sit(drill := school.drill(SKILLS["totals"]))
    assert {item.skill for item in missed} == {"totals"}
    assert not missed & {answer.item for answer in drill.attempt.answers}


def test_a_card_sent_to_the_wrong_place_is_shown_where_it_went(pit):
    school = School(pit, terms())
    sitting = school.drill(SKILLS["dealing"])
    for key in (ENTER, ENTER, "0"):
        sitting.press(key)
    (box,) = next_keys(sitting)
    while not sitting.attempt.answers:
        sitting.press(*next_keys(sitting))
    (view,) = views_of(*misses_in(school.attempts()), school.room)
    assert view.advice.heading == "The answer given: Dealer"
    assert view.advice.lines == (f"The right answer: Box {box}",)


def test_a_review_pages_through_slips_keeps_nothing_and_shows_no_other_question(pit):
    school = School(pit, terms())
    (keying := school.drill(SKILLS["rounds"])).press(ENTER)
    assert isinstance(keying.step.task, Keying)
    for key in ("1", "9", "9", ENTER, UNDO) * 2:
        keying.press(key)
    while not keying.attempt.answers:
        for key in next_keys(keying):
            keying.press(key)
    sit(school.drill(SKILLS["dealer"]), wrong=lambda step: step.item and not step.done)
    before = school.attempts()
    dealer, slips = misses_in(before)
    answer = replace(dealer.answer, mistake=replace(dealer.answer.mistake, expected="another"))
    changed = dealer._replace(attempt=replace(dealer.attempt, answers=(answer,)))
    review = MissReview("Marta", [slips, changed], lambda attempt: school.room, lambda attempt: "Monday")
    assert review.view().advice.heading == "Slip 1 of 2"
    assert [review.press(key).sound for key in (SLASH, "5", STAR)] == ["refused", "refused", "accepted"]
    assert review.view().advice.heading == "Slip 2 of 2"
    review.press(ENTER)
    assert "cannot be shown" in review.view().advice.lines[0]
    assert review.press(ENTER).request is NextScreen.LEAVE and school.attempts() == before
