import pytest
from msgspec.structs import replace

from tablemgr.games.commands import Void
from tablemgr.overview.tables import read_overview
from tablemgr.pit.access import NotAllowed
from tablemgr.reports.requests import ShiftReport
from tablemgr.review.verification import verify
from tablemgr.server.exchange import sync
from tablemgr.store.books import Books
from tablemgr.store.text.timeline import exception_detail
from tests.pit.helpers import LOSE, PIN, WIN, chips_for, deal, table_id
from tests.server.helpers import fetch, sign_in


def test_what_is_tried_while_the_server_is_away_reaches_a_desk_and_stays_blind_there(first, spare, server):
    shift, marta = first.shift_at(table_id(first)), first.access.user
    sergio = first.staff.add("Sergio", "supervisor", PIN)
    with first.access.approved_by(sergio.id, PIN):
        first.set_house(replace(first.house, one_person=False))
    shift.change_dealer(next(each.id for each in first.books.staff() if each.name == "Dina"), PIN)
    deal(shift, LOSE)
    with shift.voiding_because("Misdealt"):
        shift.table.intervene(Void())
    shift.float.count_closer(chips_for(3030_00))
    deal(shift, WIN, {1: 500_00})
    shift.float.count_closer(chips_for(3030_00))
    sync(first, server)

    with Books.open(server) as books:
        theirs, hers = (read_overview(books, each.id, {}) for each in (sergio, marta))
        assert theirs.alerts[0].detail == "Effect: −€500 · Round 3"
        assert (theirs.approvals, hers.alerts, hers.tables[0].figures.in_float) == ((shift.id,) * 2, (), None)
        with pytest.raises(NotAllowed):
            ShiftReport(shift.id, reader=marta.id).document(books)
        assert verify(books).finding is None
    sync(spare, server)
    fetch(spare, server, shift.id)
    void, recount = spare.books.exceptions(shift.id, waiting=True)
    assert exception_detail(void, spare.books).endswith("Bettors had lost €20 · Misdealt")
    with pytest.raises(NotAllowed):
        spare.approvals.approve(recount.id)
    sign_in(spare, "Sergio")
    spare.approvals.approve(recount.id)
