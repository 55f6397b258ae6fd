"""An auditor changes nothing, whichever of the pit's methods is called."""

import inspect
from contextlib import suppress
from functools import partial

import pytest
from msgspec.structs import replace

from tablemgr.errors import TablemgrError
from tablemgr.games import commands
from tablemgr.pit.access import NeedsApproval, NotAllowed
from tablemgr.pit.rulings import Ruling
from tablemgr.store import casebook, events
from tests.pit.auditing import DAY, close, hire_auditor
from tests.pit.helpers import OPENER, PIN, WIN, deal, table_id, terms

# Opening, closing and signing in; the station's own traffic; and what has no signed-in author.
NOT_A_USERS_WRITE = {
    "Pit.open", "Pit.close", "Pit.bulk", "Pit.set_up", "Shift.abandon", "Shift.change_dealer",
    "ThisStation.enrolled", "ThisStation.receive", "StaffRecords.recover_pin", "Audit.sign_off",
    "StaffRecords.change_own_pin",
}  # fmt: skip


def everything(pit):
    return list(pit.books.database.driver.iterdump())


def offered(*roots):
    """The public methods of those objects and of their parts, by name."""
    parts = [
        part for root in roots for name, part in vars(root).items() if name[0] != "_" and name != "access"
    ]
    return {
        f"{type(part).__name__}.{name}": getattr(part, name)
        for part in (*roots, *parts)
        if type(part).__module__.startswith("tablemgr.pit.")
        for name, _function in inspect.getmembers(type(part), inspect.isroutine)
        if name[0] != "_"
    }


@pytest.fixture
def writes(crew):
    """The arguments of each write, in a house with a closed shift and an open one."""
    pit, table = crew.pit, table_id(crew.pit)
    deal(crew.shift, WIN, {1: 20_00})
    wager = crew.shift.table.shown.result.wagers[0].key
    pit.cases.mispay(crew.shift, 1, wager, 10_00)
    old = close(crew)
    case, note = pit.cases.open(old, 1, "Paid short"), pit.notes.add_note(old, "Noisy")
    player, waiting = pit.players.add("Anna"), pit.books.exceptions(waiting=True)[0]
    crew.shift = shift = pit.open_shift(table, OPENER, crew.dealer.id)
    deal(shift, WIN, {1: 20_00})
    tip = shift.float.tip(5_00)
    wheel, twin = pit.add_table("Wheel", terms()).id, pit.players.add("Ana")
    pit.players.merge((merged := pit.players.add("Annie")).id, player.id)
    pit.set_books_only(wheel, "roulette")
    roulette = pit.open_shift(wheel, OPENER)
    rating = pit.ratings.begin(roulette.id, player.id, 10_00)
    hire_auditor(crew)
    return {
        "Pit.set_house": (replace(pit.house, one_person=True),),
        "Pit.add_table": ("BJ 2", terms()),
        "Pit.change_table": {"table_id": table, "name": "BJ 9"},
        "Pit.open_shift": (table,),
        "StaffRecords.add": ("Eve", "manager", PIN),
        "StaffRecords.change": {"staff_id": crew.auditor.id, "role": "manager"},
        "StaffRecords.set_pin": (crew.manager.id, "1111"),
        "PlayerRecords.add": ("Bruno",),
        "PlayerRecords.named": ("Carla",),
        "PlayerRecords.correct": (player.id, "Anne"),
        "PlayerRecords.erase": (player.id,),
        "PlayerRecords.mark": (player.id, "excluded", "Asked to be"),
        "PlayerRecords.merge": (twin.id, player.id),
        "PlayerRecords.separate": (merged.id,),
        "PlayerRecords.record_check": (DAY, player.id, "Passport"),
        "PlayerRecords.see_to": ("any",),
        "Pit.set_books_only": (table, "roulette"),
        "RatingRecords.begin": (roulette.id, twin.id, 10_00),
        "RatingRecords.change": (rating.id, replace(rating.play, average_bet=20_00)),
        "RatingRecords.end": (rating.id,),
        "RatingRecords.void": (rating.id, "Twice"),
        "Shift.bettor_for": (twin.id,),
        "Shift.sign_closer": (),
        "Approvals.approve": (waiting.id,),
        "Approvals.decline": (waiting.id, "No"),
        "Approvals.acknowledge": (waiting.id,),
        "ClosedShifts.count_drop": (old, 0),
        "ClosedShifts.count_tips": (old, 0),
        "ClosedShifts.amend": (old, "closer", 0, "Why"),
        "Notes.add_note": (old, "Hello"),
        "Notes.correct_note": (note, ""),
        "ThisStation.move": (table,),
        "ThisStation.declare_lost": ("any", "Gone"),
        "ThisStation.rule_on": ("any", "Seen"),
        "Cases.open": (old, 1, "Again"),
        "Cases.update": (case.id, "Asked"),
        "Cases.rule": (case.id, Ruling("stands"), "True"),
        "Cases.open_and_rule": (casebook.history(pit.books, old, 1), "Again", Ruling("stands"), "True"),
        "Cases.mispay": (shift, 1, wager, 5_00),
        "Cases.make_good": (old, 1, "box1", 10_00, "Repaid", shift),
        "CameraMode.make_live": (table, 100, 0),
        "CameraMode.put_on_trial": (table,),
        "ReaderRecord.note": (table, events.ReaderSetup("serial")),
        "Shift.name_bettor": ("box1", player.id),
        "Shift.not_keyed": (1,),
        "Shift.call_supervisor": (),
        "Shift.set_dealer": (crew.manager.id,),
        "Shift.set_terms": (terms(20_00),),
        "Shift.close": (),
        "Float.buy_in": (5_00,),
        "Float.tip": (5_00,),
        "Float.colour_up": (5_00, "box1"),
        "Float.chips_taken": (5_00, "box1"),
        "Float.fill": (OPENER,),
        "Float.credit": (OPENER,),
        "Float.adjust": ("payment", 5_00, "box1", "A drink"),
        "Float.void": (tip.id, "Twice"),
        "Float.count_opener": (OPENER,),
        "Float.spot_count": (OPENER,),
        "Float.count_closer": (OPENER,),
        "TablePeople.note": (),
        "TablePeople.buy_in": (5_00,),
        "TablePeople.sit_out": ("box1",),
        "TablePeople.leave": ("box1", 5_00),
        "TablePeople.take_back": (tip.id,),
    }


def test_no_method_lets_an_auditor_write_even_with_a_managers_pin(crew, writes):
    pit, table = crew.pit, crew.shift.table
    methods, before = offered(pit, crew.shift), everything(pit)
    keys = [table.undo, partial(table.play, commands.Bet(2, 1, "box2", 10_00))]
    for name, arguments in writes.items():
        call = methods.pop(name)
        keys.append(partial(call, **arguments) if isinstance(arguments, dict) else partial(call, *arguments))
    for call in keys:
        with pytest.raises(NotAllowed, match="Aldo is an auditor"):
            call()
        with crew.signed_by(crew.manager), pytest.raises(NotAllowed, match="Aldo is an auditor"):
            call()
    # The rest read. One that is added and writes must refuse before it looks at these arguments.
    for name in methods.keys() - NOT_A_USERS_WRITE:
        needed = [
            each
            for each in inspect.signature(methods[name]).parameters.values()
            if each.default is each.empty
        ]
        with suppress(TablemgrError, TypeError, AttributeError, ValueError):
            methods[name](*[crew.shift.id] * len(needed))
    pit.reader.note(table_id(pit), events.ReaderSetup("serial"), found=True)
    assert everything(pit) == before


def test_an_auditor_neither_deals_nor_signs_for_anybody(crew):
    hire_auditor(crew)
    assert crew.shift.float.expected() == 3550_00
    crew.be(crew.dealer)
    with pytest.raises(NeedsApproval) as asked:
        crew.shift.float.fill(OPENER)
    assert crew.auditor not in asked.value.signers
    with crew.signed_by(crew.auditor), pytest.raises(NotAllowed):
        crew.shift.float.fill(OPENER)
    with pytest.raises(NotAllowed):
        crew.shift.change_dealer(crew.auditor.id, PIN)


def test_an_auditor_keeps_their_own_pin_and_language(crew):
    hire_auditor(crew)
    crew.pit.staff.change(crew.auditor.id, language="it")
    crew.pit.staff.change_own_pin(PIN, "4321")
    assert crew.pit.access.sign_in(crew.auditor.id, "4321").language == "it"
