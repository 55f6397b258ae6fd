from math import log

import msgspec
import pytest

from tablemgr.games import commands
from tablemgr.games.blackjack.keys import stake_mend
from tablemgr.pit.rulings import Ruling
from tablemgr.protection.dealing import words
from tablemgr.protection.dealing.comparison import compare
from tablemgr.protection.dealing.reading import shift_work
from tablemgr.protection.dealing.work import RoundCorrection, ShiftWork
from tests.pit.conftest import clock, pit, shift  # noqa: F401
from tests.pit.helpers import LOSE, OPENER, PIN, WIN, deal, table_id
from tests.reports.playing import close_by_hand, close_true, play_by_hand

# ruff: noqa: F811


def mend_stake(shift, amount, box=1):
    shown = shift.table.shown
    shift.table.mend(stake_mend(shown.state, shown.script, commands.Bet(box, 1, f"box{box}", amount)))


def corrections(pit, shift):
    return [each for work in shift_work(pit.books, shift.id).dealers for each in work.corrections]


def test_a_shift_is_shared_between_its_dealers_and_can_be_kept(pit, clock):
    shift = play_by_hand(pit, clock)
    assert shift_work(pit.books, shift.id).variance is None
    close_by_hand(shift)
    work = shift_work(pit.books, shift.id)
    marta, luca = work.dealers
    assert (marta.rounds, marta.hands, luca.rounds, luca.hands, work.variance) == (2, 6, 3, 5, -10_00)
    assert luca.corrections == (RoundCorrection("void", 5, {}), RoundCorrection("mispay", 4, {"box1": 5_00}))
    (ann,) = (play for play in luca.bettors if play.bettor == "box1")
    assert (ann.staked, ann.net, ann.best) == (65_00, 110_00, ((90_00, 4), (20_00, 3)))
    assert [play.net for play in marta.bettors if play.bettor == "box2"] == [-25_00]  # without the Bonus
    assert msgspec.json.decode(msgspec.json.encode(work), type=ShiftWork) == work
    assert [dealer.variance for dealer in compare(pit.books, [work]).dealers] == [-4_00, -6_00]


def test_mends_and_voids_fall_the_way_that_the_money_went(pit, shift):
    deal(shift, LOSE, {1: 50_00})
    mend_stake(shift, 20_00)
    deal(shift, "K 9 Q")
    mend_stake(shift, 30_00)
    deal(shift, "s 8")
    deal(shift, WIN)
    shift.table.undo()
    deal(shift, "2 K")
    deal(shift, LOSE)
    shift.table.intervene(commands.Void())
    deal(shift, "K K 9 6 Q K s", {2: 10_00})
    shift.table.intervene(commands.Void())
    deal(shift, "K")
    shift.table.undo()
    assert corrections(pit, shift) == [
        RoundCorrection("mend", 1, {"box1": 30_00}),
        RoundCorrection("mend", 2, {"box1": 10_00}),
        RoundCorrection("mend", 3, {"box1": -60_00}),
        RoundCorrection("void", 4, {"box1": 30_00}),
        RoundCorrection("void", 5, {"box1": 30_00}),
    ]


def test_rulings_and_mispays_count_once_for_whoever_dealt_the_round(pit, shift):
    for _round in range(6):
        deal(shift, LOSE, {1: 20_00})
    wager = 1, 1, "box1", "main"
    pit.cases.mispay(shift, 5, wager, 0, put_right=True)
    pit.cases.mispay(shift, 6, wager, 0)
    pit.cases.mispay(shift, 6, wager, None)
    shift.float.adjust("mispay", -5_00, "box1", "Some time ago")
    dealer = shift.row.dealer
    close_true(shift)
    later = pit.open_shift(table_id(pit), OPENER)
    later.set_dealer(pit.staff.add("Luca", "dealer", PIN).id)
    rulings = (
        Ruling("void", "record"),
        Ruling("void", "payment"),
        Ruling("payment", bettor="box1", amount=15_00),
        Ruling("stands"),
    )
    for number, ruling in enumerate(rulings, 1):
        pit.cases.rule(pit.cases.open(shift.id, number, "Claim").id, ruling, "Agreed", later)
    (work,) = shift_work(pit.books, shift.id).dealers
    assert (work.dealer, corrections(pit, later)) == (dealer, [])
    assert [(each.kind, each.round, each.gains["box1"]) for each in work.corrections] == [
        ("ruling", 1, 20_00),
        ("ruling", 3, 15_00),
        ("mispay", 5, 20_00),
        ("mispay", None, -5_00),
        ("mispay", 2, -20_00),
    ]


def test_pauses_shuffles_and_rounds_not_keyed_are_not_timed(pit, shift, clock):
    def play(seconds):
        deal(shift, WIN, {1: 10_00})
        clock.advance(seconds=seconds)

    play(40)
    play(3600)
    play(90)
    shift.table.play(commands.Shuffle())
    play(33)
    play(50)
    play(200)
    shift.not_keyed(3)
    play(33)
    play(45)
    play(0)
    close_true(shift)
    work = shift_work(pit.books, shift.id)
    assert work.dealers[0].timed == {1: (3, pytest.approx(log(40 * 50 * 45)))}
    assert work.variance is None


def test_a_books_only_shift_says_nothing_about_its_dealer(pit):
    pit.set_books_only(table_id(pit), "Roulette")
    work = shift_work(pit.books, pit.open_shift(table_id(pit), OPENER).id)
    assert compare(pit.books, [work]).dealers == ()


def test_a_pair_follows_later_namings_and_merges(pit, shift):
    with pit.bulk():
        for number in range(30):
            shift.table.play(commands.Shuffle())
            deal(shift, "K K K 8 8 s s Q", {1: 20_00, 2: 20_00})
            if number % 3:
                mend_stake(shift, 10_00)
    kept = [shift_work(pit.books, shift.id)]
    (unnamed,) = compare(pit.books, kept).pairs
    assert (unnamed.bettor, words.player_name(pit.books, unnamed)) == ("box1", "Unnamed bettor")
    duplicate, ann = pit.players.add("A. Conti"), pit.players.add("Ann Conti")
    shift.name_bettor("box1", duplicate.id)
    pit.players.merge(duplicate.id, ann.id)
    (pair,) = compare(pit.books, kept).pairs
    assert (pair.player, pair.rounds, pair.amount) == (ann.id, 30, 200_00)
    assert [each.round for each in pair.evidence] == [number for number in range(1, 31) if number % 3 != 1]
