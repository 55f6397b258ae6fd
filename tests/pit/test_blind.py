"""The blind close and voids, each tried as the person who would cheat it."""

import pytest
from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games.commands import Void
from tablemgr.overview.players import summaries
from tablemgr.overview.tables import read_overview
from tablemgr.pit.access import NeedsApproval, NeedsReason, NotAllowed
from tablemgr.reports.requests import PlayerStatement, ShiftReport
from tablemgr.review.verification import verify
from tablemgr.store.text.changes import result_change_text
from tablemgr.store.text.timeline import exception_detail, kept_back_text, timeline
from tablemgr.store.text.waiting import still_waiting
from tests.pit.helpers import LOSE, OPENER, PIN, WIN, chips_for, deal
from tests.reports.reading import as_json

SHORT = chips_for(3050_00)  # by 500


def waiting(crew):
    books = crew.pit.books
    return [(row.kind, exception_detail(row, books)) for row in books.exceptions(waiting=True)]


def alerts(crew, viewer):
    return [each.kind for each in read_overview(crew.pit.books, viewer.id, {}).alerts]


def test_a_dealer_learns_nothing_from_a_count_and_an_invented_round_is_named(crew):
    shift, books = crew.shift, crew.pit.books
    count = shift.float.count_closer(SHORT)
    assert (count.expected, count.variance, shift.float.needs_explanation(count)) == (None, None, False)
    assert shift.float.standing_closer().expected is None
    assert timeline(books, shift.id, verdicts=False)[-1].detail == kept_back_text()
    with pytest.raises(NeedsApproval):  # and not a demand to explain the 500
        shift.close()
    assert alerts(crew, crew.supervisor) == ["variance"]

    deal(shift, WIN, {1: 500_00})
    shift.float.void(shift.float.buy_in(20_00).id, "Keyed twice")
    shift.float.count_closer(SHORT)
    assert waiting(crew)[-1] == (
        "recount",
        "The closer was counted again, and its over or short went from −€500 to €0. "
        "Keyed between the counts: round 1; Buy-in €20, voided. That moved the expected float by −€500",
    )
    shift.float.count_closer(SHORT)  # a third count must not wash the second out
    assert alerts(crew, crew.supervisor) == ["recount"]
    with crew.signed_by(crew.supervisor):
        assert shift.sign_closer().variance == 0
    shift.close()
    assert shift.row.approver == crew.supervisor.id
    assert still_waiting(books, shift.id) == [
        "Waiting for approval: Voided entry, Recount.",
        "The drop is still to be counted.",
    ]
    assert verify(books).finding is None


def test_a_signature_holds_for_one_count_only_and_a_spot_count_cannot_be_played_away(crew):
    shift = crew.shift
    with crew.signed_by(crew.supervisor):
        assert shift.float.spot_count(SHORT).variance == -500_00
    deal(shift, WIN, {1: 500_00})
    shift.float.count_closer(SHORT)
    assert "Keyed between the counts: round 1." in waiting(crew)[0][1]
    with crew.signed_by(crew.supervisor):
        shift.sign_closer()
    shift.float.count_closer(chips_for(3045_00))
    with pytest.raises(NeedsApproval):
        shift.close()


@pytest.mark.parametrize("route", ["hands over on paper", "keys for the dealer"])
def test_a_supervisor_who_dealt_any_part_is_blind_by_every_route(crew, route):
    shift, pit, cheat = crew.shift, crew.pit, crew.supervisor
    crew.be(cheat)
    if route == "hands over on paper":
        shift.set_dealer(cheat.id)
        shift.set_dealer(crew.dealer.id)
        text = "The dealer gave the table to Dina without their PIN, and kept the keys"
        assert waiting(crew) == [("dealer", text)]
    else:
        assert shift.float.expected() == 3550_00
        deal(shift, "K 9 Q s A", {1: 10_00})
    shift.float.tip(5_00)
    for attempt in (shift.float.expected, lambda: ShiftReport(shift.id, reader=cheat.id).document(pit.books)):
        with pytest.raises(NotAllowed, match="kept from whoever dealt"):
            attempt()
    for attempt in (
        lambda: shift.float.spot_count(SHORT),
        lambda: shift.float.count_opener(SHORT),
    ):
        with pytest.raises(NeedsApproval) as needed:
            attempt()
        assert needed.value.signers == [crew.manager]
        with crew.signed_by(cheat), pytest.raises(NotAllowed):
            attempt()
    crew.be(crew.dealer)
    shift.float.count_closer(OPENER)
    shift.float.count_closer(SHORT)
    crew.be(cheat)
    figures = read_overview(pit.books, cheat.id, {}).tables[0].figures
    assert (figures.in_float, figures.takings.win_by_wagers, alerts(crew, cheat)) == (None, 0, [])
    with pytest.raises(NotAllowed):
        pit.approvals.approve(pit.books.exceptions(waiting=True)[-1].id)

    # With a dealer's signature the shift closes unseen, and nobody has approved its shortage.
    with crew.signed_by(crew.dealer):
        assert shift.sign_closer().expected is None
        shift.close()
    shortage = pit.books.exceptions(waiting=True)[-1]
    assert (shortage.kind, shortage.approver) == ("variance", "")
    crew.be(crew.manager)
    with pytest.raises(Refusal, match="Give a reason"):
        pit.approvals.approve(shortage.id)
    pit.approvals.approve(shortage.id, "Surveillance is looking")


def test_naming_every_bettor_does_not_add_up_the_result_for_whoever_dealt(crew):
    shift, books = crew.shift, crew.pit.books
    shift.change_dealer(crew.supervisor.id, PIN)
    deal(shift, WIN, {1: 500_00})
    shift.name_bettor("box1", player := crew.pit.players.named("Everybody").id)

    def results(reader):
        statement = as_json(PlayerStatement(player, reader=reader.id).document(books))
        listed = summaries(books, [player], reader.id)[player].result
        return statement["summary"]["result"], listed, "withheld" in statement["notes"]

    assert results(crew.supervisor) == ("0.00", None, True)
    assert results(crew.manager) == ("500.00", 500_00, False)


def test_a_dealing_manager_cannot_declare_a_one_person_house_alone(crew):
    crew.shift.change_dealer(crew.manager.id, PIN)
    with pytest.raises(NeedsApproval):
        crew.pit.set_house(replace(crew.pit.house, one_person=True))
    with crew.signed_by(crew.dealer):
        crew.shift.set_dealer(crew.dealer.id)
    assert waiting(crew) == []


def test_a_void_that_gives_money_back_needs_a_reason_even_after_an_undo(crew):
    shift, books = crew.shift, crew.pit.books
    deal(shift, LOSE, {1: 500_00})
    with pytest.raises(NeedsReason):
        shift.table.intervene(Void())
    shift.table.undo()
    with pytest.raises(NeedsReason):
        shift.table.intervene(Void())
    with shift.voiding_because("Misdealt"):
        shift.table.intervene(Void())
    text = "Round 1 · The round is void. Stakes returned: €500. Bettors had lost €500 · Misdealt"
    assert waiting(crew)[-1] == ("void", text)
    reopened = books.exceptions(waiting=True)[0]
    assert result_change_text(reopened, books) == "The house's result of the round went from +€500 to €0"

    deal(shift, "K 9")
    shift.table.intervene(Void())
    assert waiting(crew)[-1] == ("void", "Round 2 · The round is void. Stakes returned: €500")
    assert verify(books).finding is None


def test_one_person_sees_the_count_and_voids_as_before(pit, shift):
    deal(shift, LOSE, {1: 500_00})
    shift.table.intervene(Void())
    assert shift.float.count_closer(chips_for(3545_00)).variance == -5_00
    shift.float.count_closer(OPENER)
    assert [row.kind for row in pit.books.exceptions(shift.id)] == ["void"]
