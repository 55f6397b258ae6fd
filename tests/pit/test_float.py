import pytest
from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games import commands, game
from tablemgr.store.rows import FloatAccount
from tablemgr.store.text.exceptions import exception_text
from tests.pit.helpers import BLACKJACK, LOSE, OPENER, WIN, chips_for, deal, table_id


def close_true(shift):
    shift.float.count_closer(chips_for(shift.float.expected()))
    return shift.close()


def texts(pit, shift):
    return [exception_text(row, pit.books) for row in pit.books.exceptions(shift.id)]


def test_a_shift_worked_by_hand(pit, shift):
    shift.float.buy_in(200_00, "box1")
    deal(shift, WIN, {1: 20_00})  # pays 20
    deal(shift, BLACKJACK, {1: 25_00})  # pays 37.50
    deal(shift, LOSE, {1: 100_00})  # takes 100
    shift.float.fill({100_00: 5})
    shift.float.credit({25_00: 4})
    shift.float.tip(5_00)
    shift.float.void(shift.float.buy_in(1000_00).id, "Keyed 1000 for 100")
    shift.float.adjust("repayment", 10_00, "box1", "Short-paid", round=1)
    # 3,550 + 500 − 100 − 200 + 42.50 − 10
    assert shift.float.expected() == 3782_50
    assert shift.float.count_closer(chips_for(3780_00)).variance == -2_50
    shift.close()
    pit.closed_shifts.count_drop(shift.id, 205_00)
    account = pit.books.account(shift.id)
    assert account == FloatAccount(
        3550_00, 500_00, 100_00, 200_00, 5_00, 42_50, -10_00, 3780_00, 205_00, 3, 145_00
    )
    assert account.variance == -2_50
    assert texts(pit, shift) == ["Voided: Buy-in, €1,000", "€10 was paid to a bettor"]


def test_undoing_or_voiding_a_settled_round_takes_it_out_of_the_float(shift):
    deal(shift, WIN, {1: 20_00})
    assert shift.float.expected() == 3530_00
    shift.table.undo()
    assert shift.float.expected() == 3550_00
    shift.table.redo()
    assert shift.float.expected() == 3530_00
    shift.table.intervene(commands.Void())
    assert shift.float.expected() == 3550_00


def test_a_voided_slip_keeps_its_number(pit, shift):
    first = shift.float.void(shift.float.fill({100_00: 1}).id, "Wrong table")
    second = shift.float.credit({100_00: 2})
    assert (first.slip[-6:], second.slip[-6:]) == ("000001", "000002")
    assert pit.books.note(first.void_note) == "Wrong table"
    assert shift.float.expected() == 3350_00
    with pytest.raises(Refusal, match="void already"):
        shift.float.void(first.id, "Again")


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda shift: shift.float.buy_in(0), "must be from €0.01"),
        (lambda shift: shift.float.tip(10**20), "must be from"),
        (lambda shift: shift.float.fill({}), "at least one chip"),
        (lambda shift: shift.float.fill({3_00: 1}), "no €3 chip"),
        (lambda shift: shift.float.spot_count({5_00: -1}), "below 0"),
        (lambda shift: shift.float.spot_count({5_00: 10**20}), "must be from"),
        (lambda shift: shift.float.adjust("recovery", 5_00, "box1", "Why"), "takes chips from"),
        (lambda shift: shift.float.adjust("payment", 5_00, "box1", " "), "Give a reason"),
        (lambda shift: shift.not_keyed(0), "from 1 to"),
        (lambda shift: shift.close(), "Count the closer first"),
    ],
)
def test_bad_input_is_refused_and_records_nothing(pit, shift, act, message):
    seal = pit.books.seal()
    with pytest.raises(Refusal, match=message):
        act(shift)
    assert pit.books.seal() == seal


@pytest.mark.parametrize(("counted", "as_it_stands"), [(3430_00, True), (3550_00, False)])
def test_the_opener_can_be_counted_after_play_begins(pit, counted, as_it_stands):
    shift = pit.open_shift(table_id(pit))
    shift.float.buy_in(100_00)
    deal(shift, WIN, {1: 20_00})
    assert shift.float.expected() is None
    shift.float.count_opener(chips_for(counted), as_it_stands)
    assert (pit.books.account(shift.id).opener, shift.float.expected()) == (3550_00, 3430_00)
    assert texts(pit, shift) == []


def test_an_opener_replaced_in_play_is_an_exception(pit, shift):
    deal(shift, WIN, {1: 20_00})
    shift.float.count_opener(chips_for(3000_00))
    assert texts(pit, shift) == ["The opener was changed from €3,550 to €3,020 after play began"]


def test_a_large_variance_needs_an_explanation_and_recounts_are_kept(pit, shift):
    shift.float.count_closer(chips_for(3400_00))
    count = shift.float.count_closer(chips_for(3450_00))
    assert shift.float.needs_explanation(count)
    with pytest.raises(Refusal, match="€100 short"):
        shift.close()
    row = shift.close("A black chip is missing")
    assert pit.books.note(row.note) == "A black chip is missing"
    assert [count.variance for count in pit.books.counts(shift.id)] == [None, -150_00, -100_00]
    assert texts(pit, shift) == [
        "The closer was counted again, and its over or short went from −€150 to −€100",
        "The closer is €100 short",
    ]


def test_a_closer_is_counted_between_rounds_and_goes_stale(shift):
    shift.float.count_closer(OPENER)
    deal(shift, "K 9", {1: 20_00})
    for act in (lambda: shift.float.count_closer(OPENER), shift.close):
        with pytest.raises(Refusal, match="round is in play"):
            act()
    deal(shift, "Q s 8")
    with pytest.raises(Refusal, match="count it again"):
        shift.close()


def test_a_closed_shift_changes_only_by_amendment(pit, shift, clock):
    deal(shift, WIN, {1: 20_00})
    close_true(shift)
    for act in (lambda: shift.float.buy_in(5_00), shift.table.undo):
        with pytest.raises(Refusal, match="closed"):
            act()
    pit.closed_shifts.count_drop(shift.id, 0)
    with pytest.raises(Refusal, match="amend it"):
        pit.closed_shifts.count_drop(shift.id, 50_00)
    clock.advance(days=1)
    pit.closed_shifts.amend(shift.id, "closer", 3535_00, "A chip was under the tray")
    assert pit.books.account(shift.id).variance == 5_00
    assert pit.books.account(shift.id, amended=False).variance == 0
    assert [(each.at, each.before) for each in pit.books.amendments(shift.id)] == [(clock.now, 3530_00)]
    assert texts(pit, shift) == ["Closer: €3,530 → €3,535"]


def test_one_count_serves_as_closer_and_opener_and_the_players_stay(pit, shift):
    deal(shift, WIN, {1: 20_00})
    close_true(shift)
    following = pit.open_shift(table_id(pit), continuing=True)
    assert (following.row.number, following.float.expected()) == (2, 3530_00)
    assert following.table.seated() == [(1, 1, "box1")]
    assert following.table.state.shoe.left == 6 * 52 - 4
    assert texts(pit, following) == []


def test_a_mismatched_opener_never_blocks_the_table(crew):
    crew.shift.float.count_closer(OPENER)
    with crew.signed_by(crew.supervisor):
        crew.shift.close()
    shift = crew.pit.open_shift(table_id(crew.pit), chips_for(3500_00))
    deal(shift, WIN, {1: 20_00})
    assert texts(crew.pit, shift) == ["The opener is €3,500, but the last closer was €3,550"]
    assert len(crew.pit.books.exceptions(waiting=True)) == 1


def test_a_fill_is_due_below_the_house_s_share_of_the_opener(pit, shift):
    shift.float.buy_in(2485_00)  # leaves exactly 30%
    assert not shift.float.fill_due()
    shift.float.buy_in(50)
    assert shift.float.fill_due()
    pit.set_house(replace(pit.house, fill_warning=0))
    assert not shift.float.fill_due()


def test_there_is_no_float_where_a_player_banks(pit, monkeypatch):
    monkeypatch.setattr(game("blackjack"), "house_banked", False)
    shift = pit.open_shift(table_id(pit))
    with pytest.raises(Refusal, match="no float"):
        shift.float.buy_in(5_00)
    assert shift.float.expected() is None
    assert shift.close().closed_at is not None
