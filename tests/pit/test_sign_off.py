"""A gaming day signed off by an auditor, and what changes afterwards."""

import pytest
from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.overview.audit import review_day
from tablemgr.pit.access import NotAllowed
from tablemgr.pit.rulings import Ruling
from tablemgr.reports.requests import PeriodReport
from tablemgr.review.verification import verify
from tablemgr.store import audit
from tests.pit.auditing import DAY, close, day_report, hire_auditor, sign_off
from tests.pit.helpers import LOSE, OPENER, deal, table_id
from tests.reports.reading import pdf_pages


@pytest.fixture
def signed(crew, clock):
    """A day with a drop of 200 and a win of 20, signed off next morning. The manager is signed in."""
    crew.shift.float.buy_in(200_00)
    deal(crew.shift, LOSE, {1: 20_00})
    crew.pit.closed_shifts.count_drop(close(crew), 200_00)
    clock.advance(hours=14)
    hire_auditor(crew)
    sign_off(crew.pit, remark="Agreed")
    crew.be(crew.manager)
    return crew


def changes(pit):
    return [(row["text"], row["signed_off"]) for row in day_report(pit.books)["amendments_after_audit"]]


def test_a_house_without_an_auditor_sees_nothing_of_it(crew):
    close(crew)
    assert not audit.in_use(crew.pit.books)
    assert not {"sign_offs", "amendments_after_audit", "count_room"} & day_report(crew.pit.books).keys()


def test_only_an_auditor_who_did_not_work_it_signs_a_finished_day_once(crew):
    pit = crew.pit
    hire_auditor(crew)
    with pytest.raises(Refusal, match="Still open: BJ 1"):
        sign_off(pit)
    shift = close(crew)
    with pytest.raises(NotAllowed, match="Only an auditor"):
        sign_off(pit)
    pit.staff.change(crew.supervisor.id, role="auditor")
    seen = audit.day_state(pit.books, DAY)
    pit.closed_shifts.count_drop(shift, 0)
    crew.be(crew.supervisor)
    with pytest.raises(NotAllowed, match="Sergio worked on that day"):
        sign_off(pit)
    crew.be(crew.auditor)
    with pytest.raises(Refusal, match="changed since it was shown"):
        pit.audit.sign_off(seen)
    with pytest.raises(Refusal, match="No shift"):
        pit.audit.sign_off(audit.day_state(pit.books, DAY.replace(day=1)))
    sign_off(pit)
    with pytest.raises(Refusal, match="nothing has changed"):
        sign_off(pit)


def test_a_sign_off_keeps_the_figures_and_the_seal_and_changes_no_shift(signed):
    books = signed.pit.books
    report = day_report(books)
    (row,) = report["sign_offs"]
    assert (row["auditor"], row["drop"], row["win"], row["remark"]) == ("Aldo", "200.00", "20.00", "Agreed")
    assert report["notes"]["signed_off"] == "Aldo signed this day off on 15 Mar 2026 10:00."
    assert report["amendments_after_audit"] == []
    assert audit.sign_offs(books, DAY)[0].seal == books.seal([signed.shift.id])
    assert verify(books).finding is None


def test_an_amendment_shows_even_with_the_clock_set_back_and_its_reversal_hides_nothing(signed, clock):
    pit, shift = signed.pit, signed.shift.id
    clock.advance(hours=-10)
    pit.closed_shifts.amend(shift, "counted_drop", 150_00, "Miscounted")
    assert changes(pit) == [("Amendment: Counted drop: €200 → €150 · Miscounted · Awaits approval", False)]
    assert audit.days(pit.books)[0].amended
    paper = " ".join(" ".join(pdf_pages(PeriodReport("day", DAY).document(pit.books))).split())
    assert "It has 1 amendment after audit." in paper
    assert "As it stands 1 150.00 −30.00" in paper
    signed.be(signed.supervisor)
    pit.approvals.decline(pit.books.exceptions(shift, waiting=True)[0].id, "It was right")
    assert day_report(pit.books)["summary"]["win"] == "20.00"
    assert len(changes(pit)) == 3
    assert "amended_after_audit" in day_report(pit.books)["notes"]


def test_rulings_notes_and_a_late_tip_box_show_until_the_day_is_signed_again(signed):
    pit, shift = signed.pit, signed.shift.id
    pit.closed_shifts.count_tips(shift, 15_00)
    pit.notes.correct_note(pit.notes.add_note(shift, "Noisy"), "")
    case = pit.cases.open(shift, 1, "Never dealt")
    pit.cases.update(case.id, "Asked", "surveillance")
    pit.cases.rule(case.id, Ruling("void", "record"), "True")
    titles = [text.split(":")[0].split(" · ")[0] for text, _signed_off in changes(pit)]
    assert titles == ["Tip box", "Note", "Note", "Case 1", "Case 1", "Ruling", "Amendment"]
    signed.be(signed.auditor)
    sign_off(pit)
    report = day_report(pit.books)
    assert [row["tips"] for row in report["sign_offs"]] == ["0.00", "15.00"]
    assert [signed_off for _text, signed_off in changes(pit)] == [True] * 7
    assert "signed_off" in report["notes"]
    assert not audit.days(pit.books)[0].amended


def test_a_shift_slipped_into_the_day_is_one_amendment_and_the_next_days_is_none(signed, clock):
    pit = signed.pit
    for hours, expected in ((0, []), (-10, [("A whole shift was added", False)])):
        clock.advance(hours=hours)
        signed.shift = pit.open_shift(table_id(pit), OPENER, signed.dealer.id)
        signed.shift.float.buy_in(50_00)
        close(signed)
        assert changes(pit) == expected


def test_a_manager_who_counts_their_own_close_by_changing_a_setting_is_pointed_out(crew):
    pit = crew.pit
    crew.shift.float.count_closer(OPENER)
    with crew.signed_by(crew.manager):
        crew.shift.close()
    crew.be(crew.manager)
    assert review_day(pit.books, DAY).unfinished == ["1 drop box is not counted."]
    pit.set_house(replace(pit.house, one_person=True))
    pit.closed_shifts.count_drop(crew.shift.id, 0)
    pit.set_house(replace(pit.house, one_person=False))
    (warning,) = review_day(pit.books, DAY).unfinished
    assert warning == "A box of BJ 1, shift 1, was counted by somebody who signed its close."
