import json

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tablemgr.cli import tablemgr
from tablemgr.errors import Refusal
from tablemgr.games.commands import Join
from tablemgr.pit import cases
from tablemgr.pit.access import NeedsApproval
from tablemgr.pit.rulings import Ruling, effect_of
from tablemgr.reports.figures.player import player_figures
from tablemgr.reports.figures.shift import shift_figures
from tablemgr.reports.requests import Evidence, ShiftReport
from tablemgr.review import replay
from tablemgr.review.export import round_in_notation, shift_in_notation
from tablemgr.review.verification import verify
from tablemgr.review.what_if import WhatIf
from tablemgr.review.words import effect_lines
from tablemgr.store import casebook
from tests.notation.helpers import read_rounds
from tests.pit.helpers import OPENER, table_id
from tests.play.keying import keys_of
from tests.reports.reading import pdf_pages
from tests.review.rounds import close, key, split_aces


@pytest.fixture
def wager(pit, shift):
    return split_aces(pit, shift)


def changed(pit, shift, keys="3 4 4 0"):
    """Box 4's last card was a 10, not a 5: that hand wins 20 rather than losing 20."""
    copy = WhatIf(replay.of_round(pit.books, shift.id, 1).standing, str)
    for each in keys_of(keys):
        assert copy.press(each).sound != "refused"
    assert copy.complete
    return copy.script


def rule(pit, shift, ruling, paying=None):
    case = pit.cases.open(shift.id, 1, "I was short-paid")
    return pit.cases.rule(case.id, ruling, "Surveillance agrees", paying)


def carlas_result(pit):
    return player_figures(pit.books, pit.players.named("Carla").id, None, None).total.result


def balanced(pit, shift):
    takings = shift_figures(pit.books, shift.id).takings
    parts = takings.win_by_wagers, takings.outside, takings.over_short, takings.drop_difference
    assert takings.win == sum(parts)
    assert verify(pit.books).finding is None
    return takings.win, *parts[:3]


def settled(text):
    result = CliRunner().invoke(tablemgr, ["settle", "-", "--json"], input=text)
    assert result.exit_code == 0, result.output
    assert CliRunner().invoke(tablemgr, ["settle", "-"], input=text).exit_code == 0
    return json.loads(result.stdout)["rounds"]


def test_a_result_that_stands_moves_nothing(pit, shift, wager):
    before = pit.books.account(shift.id)
    case = rule(pit, shift, Ruling("stands"))
    assert (case.status, case.ruling, pit.books.account(shift.id)) == ("ruled", "stands", before)
    with pytest.raises(Refusal, match="has its ruling"):
        pit.cases.rule(case.id, Ruling("stands"), "Again")


def test_a_wrong_record_changes_the_win_and_moves_no_chips(pit, shift, wager):
    rule(pit, shift, Ruling("corrected", "record", changed(pit, shift)))
    account, history = pit.books.account(shift.id), casebook.history(pit.books, shift.id, 1)
    assert (account.game, account.outside, pit.books.movements(shift.id)) == (-30_00, 0, [])
    assert (history.keyed.result.bank_net, history.result.bank_net) == (10_00, -30_00)
    assert carlas_result(pit) == 40_00


def test_a_wrong_payment_keeps_due_paid_and_repaid(pit, shift, wager):
    rule(pit, shift, Ruling("corrected", "payment", paid={wager.key: 5_00}), shift)
    mispay, repayment = pit.books.movements(shift.id)
    assert (mispay.payment.due, mispay.payment.paid) == (20_00, 5_00)
    assert (repayment.kind, repayment.amount) == ("repayment", 15_00)
    assert (pit.books.account(shift.id).outside, carlas_result(pit)) == (0, 0)


def test_a_closed_shift_whose_record_was_wrong_is_amended_and_balances(pit, shift, wager, clock):
    close(pit, shift, over=-40_00)
    signed = pit.books.account(shift.id)
    assert balanced(pit, shift) == (-30_00, 10_00, 0, -40_00)
    clock.advance(days=2)
    rule(pit, shift, Ruling("corrected", "record", changed(pit, shift)))
    assert balanced(pit, shift) == (-30_00, -30_00, 0, 0)
    assert pit.books.account(shift.id, amended=False) == signed
    (amendment,) = pit.books.amendments(shift.id)
    assert (amendment.figure, amendment.before, amendment.after) == ("game", 10_00, -30_00)
    report = " ".join(" ".join(pdf_pages(ShiftReport(shift.id).document(pit.books))).split())
    assert "last amended on 16 Mar 2026" in report


def test_each_movement_belongs_to_the_shift_in_which_the_chips_moved(pit, shift, wager):
    close(pit, shift)
    tonight = pit.open_shift(table_id(pit), continuing=True)
    rule(pit, shift, Ruling("corrected", "payment", changed(pit, shift)), tonight)
    assert balanced(pit, shift) == (10_00, -30_00, 40_00, 0)
    assert [(row.kind, row.round) for row in pit.books.exceptions(tonight.id)] == [("repayment", None)]
    close(pit, tonight)
    assert balanced(pit, tonight) == (-40_00, 0, -40_00, 0)
    assert carlas_result(pit) == 40_00


@pytest.mark.parametrize(("fault", "kinds"), [("record", set()), ("payment", {"mispay", "repayment"})])
def test_a_void_returns_every_stake(pit, shift, wager, fault, kinds):
    rule(pit, shift, Ruling("void", fault), shift)
    account = pit.books.account(shift.id)
    assert (account.game, account.outside, carlas_result(pit)) == (0, 0, 0)
    assert {movement.kind for movement in pit.books.movements(shift.id)} == kinds
    assert set(settled(round_in_notation(pit.books, shift.id, 1))[0]["net"].values()) == {"0.00"}


def test_managements_payment_is_outside_the_game(pit, shift, wager):
    rule(pit, shift, Ruling("payment", bettor=wager.bettor, amount=10_00), shift)
    account = pit.books.account(shift.id)
    assert (account.game, account.outside, carlas_result(pit)) == (10_00, -10_00, 10_00)


def test_chips_cannot_move_with_no_shift_open_but_can_stay_owing(pit, shift, wager):
    close(pit, shift, over=15_00)
    case, short = pit.cases.open(shift.id, 1, "Short"), {wager.key: 5_00}
    with pytest.raises(Refusal, match="open shift"):
        pit.cases.rule(case.id, Ruling("corrected", "payment", paid=short), "Seen")
    pit.cases.rule(case.id, Ruling("corrected", "payment", paid=short, pay_now=False), "Seen")
    assert balanced(pit, shift) == (25_00, 10_00, 15_00, 0)
    later = pit.open_shift(table_id(pit), OPENER)
    with pytest.raises(Refusal, match="Only €15 is owed"):
        pit.cases.make_good(shift.id, 1, wager.bettor, 20_00, "She came back", later)
    pit.cases.make_good(shift.id, 1, wager.bettor, 15_00, "She came back", later)
    assert casebook.history(pit.books, shift.id, 1).owed() == {}
    assert pit.books.account(later.id).outside == -15_00


def test_a_mispay_on_record_is_not_counted_again_by_a_ruling(pit, shift, wager):
    pit.cases.mispay(shift, 1, wager.key, 30_00)
    assert carlas_result(pit) == 10_00
    rule(pit, shift, Ruling("corrected", "payment", paid={wager.key: 30_00}), shift)
    assert [(each.kind, each.amount) for each in pit.books.movements(shift.id)] == [
        ("mispay", 10_00),
        ("recovery", -10_00),
    ]


def test_a_wrong_record_withdraws_a_mispay_and_says_what_stays_owing(pit, shift, wager):
    second = shift.table.shown.result.wagers[-1]
    pit.cases.mispay(shift, 1, second.key, -25_00, put_right=True)
    ruling = Ruling("corrected", "record", changed(pit, shift))
    found = replay.of_round(pit.books, shift.id, 1)
    withdrawn = "The mispay reported for Box 4 · Carla is withdrawn"
    said = list(effect_lines(found, ruling, effect_of(found.history, ruling)))
    assert said[-3:] == [f"{withdrawn}.", "No chips move.", "Box 4 · Carla owes €5."]
    rule(pit, shift, ruling)
    found = replay.of_round(pit.books, shift.id, 1)
    assert (found.frames[-1].text, found.history.owed()) == (withdrawn, {wager.bettor: -5_00})


def test_a_mispay_in_mid_round_lets_the_round_finish(pit, shift):
    key(shift, "1 10= 4 20= = 1 9 7 0 9")
    blackjack = shift.table.shown.step.result.wagers[0]
    pit.cases.mispay(shift, 1, blackjack.key, 10_00, put_right=True)
    key(shift, "= = 0")
    assert (pit.books.account(shift.id).game, pit.books.account(shift.id).outside) == (-35_00, 0)


def test_a_corrected_round_cannot_be_undone_at_the_table_but_play_goes_on(pit, shift, wager):
    rule(pit, shift, Ruling("corrected", "record", changed(pit, shift)))
    with pytest.raises(Refusal, match="ruling"):
        shift.table.undo()
    key(shift, "= 0 0 9 0 0 = = 0")
    assert pit.books.account(shift.id).game == -60_00


def test_a_dealer_opens_a_case_but_a_supervisor_rules(crew):
    pit, shift = crew.pit, crew.shift
    wager, waiting = split_aces(pit, shift), pit.books.exceptions(waiting=True)
    case = pit.cases.open(shift.id, 1, "Short", wager.bettor, "Camera 2")
    pit.cases.update(case.id, "Sent upstairs", "surveillance")
    ruling = Ruling("corrected", "payment", paid={wager.key: 0})
    with pytest.raises(NeedsApproval):
        pit.cases.rule(case.id, ruling, "Not paid", shift)
    assert (casebook.case(pit.books, case.id).status, pit.books.movements(shift.id)) == ("surveillance", [])
    with crew.signed_by(crew.supervisor):
        assert pit.cases.rule(case.id, ruling, "Not paid", shift).ruling_approver == crew.supervisor.id
    assert pit.books.exceptions(waiting=True) == waiting


def test_a_ruling_that_says_nothing_is_refused(pit, shift, wager):
    for ruling, cause in [
        (Ruling("corrected"), "record or the payment"),
        (Ruling("corrected", "record"), "Nothing differs"),
        (Ruling("corrected", "payment"), "really paid"),
        (Ruling("corrected", "payment", paid={(9, 1, "x", "main"): 5}), "no such wager"),
        (Ruling("payment", bettor="stranger", amount=5), "played in that round"),
    ]:
        with pytest.raises(Refusal, match=cause):
            rule(pit, shift, ruling, shift)


def test_the_export_settles_as_the_books_do(pit, shift, wager):
    key(shift, "= 0 0 9 0 0 = = 0")
    rule(pit, shift, Ruling("corrected", "payment", changed(pit, shift)), shift)
    first, second = settled(shift_in_notation(pit.books, shift.id))
    assert (first["original"]["net"]["Carla"], first["net"]["Carla"]) == ("0.00", "40.00")
    ruling, mispay, repayment = first["aftermath"]
    assert (ruling["ruling"], ruling["fault"], ruling["reason"]) == (
        "corrected",
        "payment",
        "Surveillance agrees",
    )
    assert (mispay["due"], mispay["paid"], repayment["amount"]) == ("40.00", "0.00", "40.00")
    assert (first["net_adjusted"]["Carla"], second["net"]["Carla"]) == ("40.00", "20.00")


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("mispay 1 Anna 15 5", "is due 10 on box 1, not 15"),
        ("repayment Nobody 5", "no such wager"),
        ("ruling corrected", "A ruling is one of"),
        ("irregularity earthquake", "An irregularity is one of"),
        ("irregularity face-up", "followed by its remedy"),
    ],
)
def test_a_bad_statement_names_its_line(statement, cause):
    text = f"game blackjack\nlimits 10 500\nround\nbet 1 Anna 10\ncards K 9 Q\nstand\ncards 8\n{statement}"
    result = CliRunner().invoke(tablemgr, ["settle", "-"], input=text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("line 8: ") and cause in result.stderr


def test_the_evidence_says_what_was_due_and_never_that_it_was_seen(pit, shift, wager):
    case = pit.cases.open(shift.id, 1, "Ace and king is <blackjack>", wager.bettor, "Camera 4")
    pit.cases.rule(case.id, Ruling("stands"), "Split hands pay even money")
    document = Evidence(shift.id, 1).document(pit.books)
    text = " ".join(" ".join(pdf_pages(document)).split())
    for wanted in ("<blackjack>", "Camera 4", "The result stands", "Ruled by Marta", "Box 4 splits"):
        assert wanted in text
    assert "It does not show what was paid" in text
    assert document.seal in text and verify(pit.books, document.seal).finding is None


def test_where_a_player_is_the_bank_only_the_record_is_corrected(pit):
    text = "game vingt-et-un\nlimits 1 5\nplayers A B\nround\ncards 9 8\nstake B 2\ncards K K\nstand\nstand"
    (written,) = read_rounds(text)
    shift = pit.open_shift(pit.add_table("Salon", written.opening.terms).id)
    shift.table.play(*(Join(name, seat) for seat, name in written.opening.seats.items()), *written.script)
    assert shift.table.shown.result.nets() == {"B": 2_00, "A": -2_00}
    with pytest.raises(Refusal, match="no float"):
        rule(pit, shift, Ruling("void", "payment"))
    rule(pit, shift, Ruling("void", "record"))
    assert set(settled(shift_in_notation(pit.books, shift.id))[0]["net"].values()) == {"0.00"}
    assert "The round as corrected" in pdf_pages(Evidence(shift.id, 1).document(pit.books))[0]
    assert verify(pit.books).finding is None


def test_a_rulings_mispays_and_amendments_cite_it(pit, shift, wager):
    close(pit, shift)
    rule(pit, shift, Ruling("corrected", "payment", changed(pit, shift), pay_now=False))
    pit.closed_shifts.amend(shift.id, "tips", 5_00, "Miscounted")
    ruling, *made, by_hand = pit.books.exceptions(shift.id)[-5:]
    assert [row.kind for row in (ruling, *made)] == ["ruling", "mispay", "amendment", "amendment"]
    assert {row.event.ruling for row in made} == {ruling.id}
    database = pit.books.database
    for row in made:
        assert casebook.made_by_ruling(database, shift.id, replace(row.event, note=""))
        assert casebook.made_by_ruling(database, shift.id, replace(row.event, ruling=""))
    assert not casebook.made_by_ruling(database, shift.id, by_hand.event)


@pytest.mark.parametrize("cited", [True, False], ids=["cited", "by its note"])
def test_refusing_a_rulings_amendment_leaves_the_figure_with_the_ruling(crew, monkeypatch, cited):
    pit, shift = crew.pit, crew.shift
    if not cited:
        consequences = cases._consequences
        monkeypatch.setattr(
            cases, "_consequences", lambda *given: (replace(each, ruling="") for each in consequences(*given))
        )
    split_aces(pit, shift)
    with crew.signed_by(crew.supervisor):
        close(pit, shift, over=-40_00)
    crew.be(crew.supervisor)
    rule(pit, shift, Ruling("corrected", "record", changed(pit, shift)))
    (amendment,) = [row for row in pit.books.exceptions(shift.id, waiting=True) if row.kind == "amendment"]
    crew.be(crew.manager)
    pit.approvals.decline(amendment.id, "I doubt it")
    assert balanced(pit, shift) == (-30_00, -30_00, 0, 0)


def test_the_table_says_when_the_round_on_its_felt_was_corrected(pit, shift, wager):
    assert shift.stale_notice() == ""
    rule(pit, shift, Ruling("corrected", "record", changed(pit, shift)))
    assert shift.stale_notice().startswith("Round 1 was corrected by a ruling")
