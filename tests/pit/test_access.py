import pytest
from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games import commands
from tablemgr.pit.access import NeedsApproval, NotAllowed, NotSignedIn
from tablemgr.pit.gateway import Pit
from tablemgr.pit.pins import WrongPin
from tests.pit.helpers import OPENER, PIN, WIN, deal, new_pit, table_id, terms

FOR_MANAGERS = [
    lambda crew: crew.pit.set_house(replace(crew.pit.house, one_person=True)),
    lambda crew: crew.pit.add_table("BJ 2", terms()),
    lambda crew: crew.pit.change_table(table_id(crew.pit), name="BJ 9"),
    lambda crew: crew.pit.staff.add("Eve", "manager", PIN),
    lambda crew: crew.pit.staff.change(crew.pit.access.user.id, role="manager"),
    lambda crew: crew.pit.staff.change(crew.manager.id, language="it"),
    lambda crew: crew.pit.staff.set_pin(crew.manager.id, "1111"),
    lambda crew: crew.pit.players.erase("anyone"),
    lambda crew: crew.pit.notes.correct_note("any", ""),
]
FOR_SUPERVISORS = [
    lambda crew: crew.shift.float.expected(),
    lambda crew: crew.pit.closed_shifts.count_drop(crew.shift.id, 0),
    lambda crew: crew.pit.closed_shifts.amend(crew.shift.id, "closer", 0, "Why"),
]
FOR_DEALERS = [
    lambda crew: deal(crew.shift, "", {1: 10_00}),
    lambda crew: crew.shift.float.buy_in(5_00),
    lambda crew: crew.shift.float.tip(5_00),
    lambda crew: crew.shift.float.fill({5_00: 1}),
    lambda crew: crew.shift.float.count_closer(OPENER),
    lambda crew: crew.shift.not_keyed(1),
    lambda crew: crew.shift.call_supervisor(),
    lambda crew: crew.shift.name_bettor("box1", ""),
    lambda crew: crew.shift.set_dealer(crew.manager.id),
    lambda crew: crew.shift.set_terms(terms(20_00)),
    lambda crew: crew.shift.close(),
    lambda crew: crew.pit.open_shift(table_id(crew.pit)),
    lambda crew: crew.pit.players.add("Anna"),
    lambda crew: crew.pit.notes.add_note(crew.shift.id, "Hello"),
]


@pytest.mark.parametrize(
    ("role", "acts"),
    [
        ("supervisor", FOR_MANAGERS),
        ("dealer", FOR_MANAGERS + FOR_SUPERVISORS),
        ("trainee", FOR_MANAGERS + FOR_SUPERVISORS + FOR_DEALERS),
    ],
)
def test_a_role_cannot_do_what_is_above_it(crew, role, acts):
    crew.be(getattr(crew, role))
    seal = crew.pit.books.seal()
    for act in acts:
        with pytest.raises(NotAllowed):
            act(crew)
    assert crew.pit.books.seal() == seal


def test_a_locked_screen_records_nothing_and_loses_nothing(crew):
    deal(crew.shift, "K 9", {1: 20_00})
    crew.pit.access.lock()
    for act in FOR_DEALERS + FOR_SUPERVISORS:
        with pytest.raises((NotSignedIn, Refusal)) as caught:
            act(crew)
        assert caught.type is NotSignedIn or act is FOR_DEALERS[0]
    with pytest.raises(NotSignedIn):
        deal(crew.shift, "Q")
    crew.be(crew.dealer)
    deal(crew.shift, "Q s 8")
    assert crew.pit.books.account(crew.shift.id).game == -20_00


def test_a_supervisor_approves_without_signing_the_dealer_out(crew):
    with pytest.raises(NeedsApproval) as asked:
        crew.shift.float.fill({100_00: 5})
    assert asked.value.signers == [crew.manager, crew.supervisor]
    for person in (crew.dealer, crew.trainee):
        with pytest.raises(NotAllowed), crew.signed_by(person):
            crew.shift.float.fill({100_00: 5})
    with crew.signed_by(crew.supervisor):
        fill = crew.shift.float.fill({100_00: 5})
    assert (fill.keyed_by, fill.approver) == (crew.dealer.id, crew.supervisor.id)
    assert crew.pit.access.user == crew.dealer
    with pytest.raises(NeedsApproval):
        crew.shift.float.void(fill.id, "The approval does not linger")


def test_a_dealer_cannot_learn_the_expected_float_from_a_spot_count(crew):
    with pytest.raises(NeedsApproval):
        crew.shift.float.spot_count({})
    with crew.signed_by(crew.supervisor):
        assert crew.shift.float.spot_count(OPENER).variance == 0


def test_a_supervisor_s_slip_needs_a_second_person_too(crew):
    crew.be(crew.supervisor)
    with pytest.raises(NeedsApproval):
        crew.shift.float.credit({100_00: 5})
    with crew.signed_by(crew.dealer):
        assert crew.shift.float.credit({100_00: 5}).approver == crew.dealer.id


def test_nobody_approves_their_own_entry(crew):
    crew.be(crew.supervisor)
    crew.shift.not_keyed(2)
    (exception,) = crew.pit.books.exceptions(waiting=True)
    with pytest.raises(NeedsApproval):
        crew.pit.approvals.approve(exception.id)
    with pytest.raises(NotAllowed, match="their own"), crew.signed_by(crew.supervisor):
        crew.pit.approvals.approve(exception.id)
    with crew.signed_by(crew.manager):
        crew.pit.approvals.approve(exception.id, "Seen on camera")
    approved = crew.pit.books.exception(exception.id)
    assert (approved.waiting, approved.approver) == (False, crew.manager.id)
    assert crew.pit.books.note(approved.note) == "Seen on camera"


def test_a_one_person_house_approves_its_own(pit, shift):
    shift.not_keyed(2)
    (exception,) = pit.books.exceptions(waiting=True)
    pit.approvals.approve(exception.id)
    assert pit.books.exception(exception.id).approver == exception.keyed_by


def test_a_lone_manager_is_told_how_to_sign_alone(tmp_path):
    with new_pit(tmp_path / "a.db", one_person=False) as pit, pytest.raises(NotAllowed, match="one-person"):
        pit.open_shift(table_id(pit)).float.fill({5_00: 1})


def test_a_remedy_needs_a_supervisor_first_and_a_void_waits_for_one(crew):
    deal(crew.shift, "K 9", {1: 20_00})
    table, remedy = crew.shift.table, commands.KillHand(commands.Spot(1))
    before = table.state
    with pytest.raises(NeedsApproval):
        table.play(remedy)
    assert table.state is before
    with crew.signed_by(crew.supervisor):
        table.play(remedy)
    table.intervene(commands.Void())
    found = [(each.kind, each.waiting, each.approver) for each in crew.pit.books.exceptions(crew.shift.id)]
    assert found == [("remedy", False, crew.supervisor.id), ("void", True, "")]


def test_the_wait_after_wrong_pins_grows_and_survives_a_restart(tmp_path, clock):
    def wait_after(pin):
        with Pit.open(tmp_path / "a.db", clock) as pit, pytest.raises(WrongPin) as wrong:
            pit.access.sign_in(manager.id, pin)
        return wrong.value.wait

    with new_pit(tmp_path / "a.db", clock) as pit:
        manager = pit.access.user
    assert [wait_after("0000"), wait_after(""), wait_after("0000"), wait_after(PIN)] == [0, 0, 5, 5]
    clock.advance(seconds=5)
    assert wait_after("0000") == 10
    clock.advance(days=-30)
    assert wait_after(PIN) == 10
    clock.advance(seconds=10)
    with Pit.open(tmp_path / "a.db", clock) as pit:
        assert pit.access.sign_in(manager.id, PIN) == manager
    assert wait_after("0000") == 0


def test_a_pin_is_never_stored(pit):
    files = b"".join(file.read_bytes() for file in pit.path.parent.glob("records.db*"))
    assert PIN.encode() not in files
    assert b"$argon2id$" in files
    assert not pit.books.database.driver.execute(
        "SELECT 1 FROM entries WHERE payload LIKE '%argon%'"
    ).fetchall()


@pytest.mark.parametrize("pin", ["", "123", "12a4", "1234\n", "١٢٣٤", "1" * 13])
def test_a_pin_is_four_to_twelve_digits(pit, pin):
    with pytest.raises(Refusal, match="4 to 12 digits"):
        pit.staff.add("Eve", "dealer", pin)


def test_a_leaver_keeps_their_name_but_cannot_sign(crew):
    crew.be(crew.manager)
    crew.pit.staff.change(crew.supervisor.id, active=False)
    assert crew.pit.books.staff_names()[crew.supervisor.id] == "Sergio"
    with pytest.raises(NotAllowed, match="no longer"):
        crew.be(crew.supervisor)
    for change in ({"active": False}, {"role": "dealer"}):
        with pytest.raises(Refusal, match="at least one manager"):
            crew.pit.staff.change(crew.manager.id, **change)


def test_people_choose_their_own_language_and_pin(crew):
    assert crew.pit.access.language == "en"
    crew.pit.staff.change(crew.dealer.id, language="it")
    crew.pit.staff.change_own_pin(PIN, "4455")
    crew.pit.access.lock()
    assert crew.pit.access.language == "en"
    crew.pit.access.sign_in(crew.dealer.id, "4455")
    assert crew.pit.access.language == "it"


def test_a_dealer_change_in_mid_round_loses_nothing(crew):
    deal(crew.shift, "K 9", {1: 20_00})
    with pytest.raises(NotAllowed):
        crew.shift.change_dealer(crew.trainee.id, PIN)
    crew.shift.change_dealer(crew.supervisor.id, PIN)
    deal(crew.shift, "Q s 8")
    deal(crew.shift, WIN)
    dealers = crew.pit.books.database.driver.execute("SELECT dealer FROM rounds ORDER BY number").fetchall()
    assert dealers == [(crew.dealer.id,), (crew.supervisor.id,)]
    keyers = [entry.keyed_by for entry in crew.pit.books.round_entries(crew.shift.id, 1)]
    assert (keyers[0], keyers[-1]) == (crew.dealer.id, crew.supervisor.id)
