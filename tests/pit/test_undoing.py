"""What the records hold after undo has gone back into a settled round."""

from contextlib import closing

import pytest

from tablemgr.journal import chain
from tablemgr.journal.database import Database
from tablemgr.pit.gateway import Pit
from tablemgr.review import replay
from tablemgr.review.export import shift_in_notation
from tablemgr.review.verification import verify
from tablemgr.store import projection
from tests.notation.helpers import read_rounds
from tests.pit.helpers import OPENER, PIN, derived_rows, new_pit, table_id
from tests.review.rounds import key


@pytest.mark.parametrize(("stray", "undos"), [("= 1 25", 4), ("= 1 2 5 = 0 9 = 3", 9)])
def test_a_round_put_right_after_a_restart_is_right_everywhere(tmp_path, stray, undos):
    with new_pit(tmp_path / "records.db") as pit:
        key(pit.open_shift(table_id(pit), OPENER), f"1 10= = 0 9 0 = 9 = 0 9 9 = 0 {stray} -")
    with Pit.open(pit.path) as pit:
        pit.access.sign_in(pit.books.staff()[0].id, PIN)
        shift = pit.shift_at(table_id(pit))
        key(shift, "-" * undos)
        assert pit.books.account(shift.id).game == -10_00
        key(shift, "8")
        account = pit.books.account(shift.id)
        assert (account.game, account.rounds) == (-20_00, 2)
        checked = verify(pit.books)
        assert (checked.finding, checked.rounds, checked.differing) == (None, 2, 0)
        exported = read_rounds(shift_in_notation(pit.books, shift.id))
        assert [each.state.result().bank_net for each in exported] == [-10_00, -10_00]
        assert replay.of_round(pit.books, shift.id, 2).standing.result.bank_net == -10_00
        key(shift, "= 0 9 0 = 9 = 0 9 0 = 9")
        assert (pit.books.account(shift.id).game, verify(pit.books).rounds) == (-40_00, 4)
        with closing(Database(tmp_path / "scratch.db", "mode=rwc")) as scratch:
            projection.rebuild(scratch, chain.everything(pit.books.database))
            assert derived_rows(scratch) == derived_rows(pit.books.database)
