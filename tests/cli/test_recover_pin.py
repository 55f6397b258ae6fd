import pytest
from click.testing import CliRunner

from tablemgr.cli import tablemgr
from tablemgr.pit.access import NeedsApproval
from tablemgr.pit.gateway import Pit
from tablemgr.pit.pins import WrongPin
from tests.pit.helpers import PIN, new_pit


def recover(path, *options):
    return CliRunner().invoke(
        tablemgr, ["recover-pin", "--database", str(path), *options], input="2468\n2468\n"
    )


def test_recovery_sets_a_pin_and_leaves_a_mark_for_somebody_else_to_approve(tmp_path):
    path = tmp_path / "a.db"
    with new_pit(path, one_person=False) as pit:
        marta = pit.access.user
        pit.staff.add("Nils", "manager", PIN)
        assert "Another copy" in recover(path, "--manager", "Marta").stderr
    assert "--manager: Marta, Nils" in recover(path).stderr
    result = recover(path, "--manager", "marta")
    assert (result.exit_code, "2468" in result.output) == (0, False)
    with Pit.open(path) as pit:
        with pytest.raises(WrongPin):
            pit.access.sign_in(marta.id, PIN)
        pit.access.sign_in(marta.id, "2468")
        (mark,) = pit.books.exceptions(waiting=True)
        assert mark.kind == "pin-recovered"
        with pytest.raises(NeedsApproval):
            pit.approvals.approve(mark.id)


def test_a_mistyped_path_creates_nothing(tmp_path):
    assert recover(tmp_path / "typo.db").exit_code == 1
    assert list(tmp_path.iterdir()) == []
