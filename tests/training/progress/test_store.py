import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from tablemgr.errors import Refusal
from tablemgr.journal.errors import NewerFormat
from tablemgr.pit.access import NotAllowed
from tablemgr.store.training_file import FORMAT, Unusable
from tablemgr.training.progress.result_sheet import AuditionResult
from tablemgr.training.progress.sample import add_class
from tablemgr.training.progress.skills import SKILLS, SPOTTING
from tablemgr.training.progress.standing import Grade
from tablemgr.training.session.school import School
from tests.pit.helpers import BLACKJACK, OPENER, deal, new_pit, table_id, terms
from tests.reports.reading import pdf_pages
from tests.training.trainee import sit


@pytest.fixture
def pit(tmp_path):
    with new_pit(tmp_path / "records.db") as pit:
        yield pit


def school(pit):
    return School(pit, terms())


def test_training_leaves_the_live_journal_byte_for_byte(pit, tmp_path):
    shift = pit.open_shift(table_id(pit), OPENER)
    deal(shift, BLACKJACK, {1: 25_00})
    keyed = next(pit.books.keyed_rounds(shift.id))
    live = [pit.path, pit.path.with_name("records.db-wal")]
    before = [path.read_bytes() for path in live]
    ours = School(pit, terms(decks="1"))
    ours.store.set_pass_mark(80, pit.access.user)
    for sitting in (
        ours.begin(ours.path().step("keys")),
        ours.shoe(),
        ours.drill(SPOTTING),
        ours.exercise(keyed),
        ours.audition(1),
    ):
        sit(sitting)
    assert [path.read_bytes() for path in live] == before
    assert len(ours.store.attempts()) == 5
    assert b"Marta" not in ours.store.path.read_bytes()


def test_earlier_tries_at_a_paper_are_counted_even_if_they_were_broken_off(pit):
    ours, sittings = school(pit), []
    for paper in (7, 8, 7):
        sittings.append(ours.audition(paper))
        for key in ("enter", "9", "enter"):
            sittings[-1].press(key)
    assert [ours.store.earlier_tries(sitting.attempt) for sitting in sittings] == [0, 0, 1]


def test_each_answer_is_kept_at_once_and_a_missed_one_returns_next_time(pit):
    ours, skill = school(pit), SKILLS["stacks"]
    assert not ours.path().share and not ours.store.path.exists()
    first = ours.drill(skill)
    for key in ("enter", "7", ".", "0", "1", "enter"):
        first.press(key)
    assert ours.store.attempts() == [first.attempt]
    second = school(pit).drill(skill)
    sit(second)
    assert first.attempt.answers[0].item in [answer.item for answer in second.attempt.answers]
    standing = school(pit).standing()["stacks"]
    assert (standing.asked, standing.accuracy, standing.meets(skill, 90)) == (11, 90, True)
    assert school(pit).standing("someone else") == {}


def test_only_a_manager_sets_the_pass_mark_and_only_supervisors_see_the_class(pit):
    trainee, store = pit.staff.add("Noemi", "trainee", "4444"), school(pit).store
    store.set_pass_mark(85, pit.access.user)
    with pytest.raises(Refusal, match="1 to 100"):
        store.set_pass_mark(0, pit.access.user)
    assert [member.person for member in school(pit).members()] == [trainee]
    pit.access.sign_in(trainee.id, "4444")
    for forbidden in (lambda: store.set_pass_mark(1, trainee), school(pit).members):
        with pytest.raises(NotAllowed):
            forbidden()
    assert school(pit).audition(1).attempt.pass_mark == 85


def newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {FORMAT + 1}")


def without_a_table(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("DROP TABLE settings; DROP TABLE answers")


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (newer, NewerFormat),
        (without_a_table, Unusable),
        (lambda path: path.write_text("my notes"), Unusable),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), Unusable),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_left_alone_while_training_goes_on(pit, spoil, error):
    store = school(pit).store
    store.set_pass_mark(80, pit.access.user)
    spoil(store.path)
    before, ours = store.path.read_bytes(), school(pit)
    assert isinstance(ours.error, error) and str(store.path) in str(ours.error)
    sit(sitting := ours.drill(SKILLS["dealer"]))
    assert sitting.attempt.finished and "not being saved" in sitting.unsaved
    assert store.start_afresh(pit.access.user).read_bytes() == before
    assert school(pit).error is None


def test_the_sample_class_improves_and_an_audition_prints_by_skill(pit):
    staff = [pit.staff.add(name, "trainee", "4444").id for name in ("Dvořák <b>", "Karim", "Théo")]
    ours = school(pit)
    add_class(pit.path, staff, terms(), pit.house.chips, datetime(2026, 3, 14, tzinfo=UTC))
    early, late = ours.store.attempts(staff[0], "audition")
    assert Grade.of(early).score < 90 <= Grade.of(late).score
    assert ours.store.attempts(staff[2], "audition") == []
    (page,) = pdf_pages(AuditionResult(early).document(pit.books))
    totals = Grade.of(early).tallies["totals"]
    for text in (
        "Dvořák <b>",
        "Not passed",
        "90%",
        f"Totals 6 {totals.right} {totals.marks}",
        "Keying speed",
    ):
        assert text in page


def test_an_exercise_does_not_count_towards_the_standard(pit):
    shift, ours = pit.open_shift(table_id(pit), OPENER), school(pit)
    deal(shift, BLACKJACK, {1: 25_00})
    sit(ours.exercise(next(pit.books.keyed_rounds(shift.id))))
    assert ours.store.attempts(ours.staff)[0].answers
    assert ours.store.standing(ours.staff) == {}
