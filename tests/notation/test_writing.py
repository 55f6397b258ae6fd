"""An export always settles again."""

import pytest
from msgspec.structs import replace

from tablemgr import games, notation
from tablemgr.games import commands as c
from tablemgr.play.table import Table
from tests.games.vingt_et_un.writing import seated
from tests.notation.helpers import read_rounds
from tests.pit.conftest import clock, pit
from tests.pit.monkey import GAMES, Monkey

__all__ = ["clock", "pit"]


def read_back(rounds, *names, **people):
    return [
        written.state.result().nets() for written in read_rounds(notation.export(rounds, *names, **people))
    ]


def deals(cards):
    return [c.Deal(card) for card in cards.split()]


def test_a_card_burned_before_a_change_of_seats_stays_out_of_a_new_pack():
    table = seated("vingt-et-un", 2)
    dealer, player = table.state.seating.seats.values()
    table.play(c.Burn("Q"), c.Join("c", 5), c.Leave("c"))
    table.play(
        c.Start(), *deals("Q Q"), c.Stake(player, 1_00), c.Shuffle(), *deals("9 8"), c.Stand(), c.Stand()
    )
    first = table.shown
    table.play(c.Start(), *deals("Q ?"), c.Stake(player, 1_00), *deals("7 9"), c.Stand(), c.Stand())
    table.play(c.Show(dealer, ("Q",), waive=("contradiction",)))
    assert read_back([first, table.shown], {dealer: "D", player: "P"}.get) == [
        {"P": 1_00, "D": -1_00},
        {"P": -1_00, "D": 1_00},
    ]


def test_a_newcomer_with_a_seated_players_name_gets_the_new_label():
    table, rounds = seated("vingt-et-un", 2), []
    dealer, player = table.state.seating.seats.values()
    table.play(c.Start(), *deals("9 8"), c.Stake(player, 1_00), *deals("9 9"), c.Stand(), c.Stand())
    rounds.append(table.shown)
    table.play(c.Join("twin", 1), c.Start(), *deals("5"), c.Void())
    export = notation.export(
        [*rounds, table.shown], lambda _bettor: "Anna", people={dealer: 1, "twin": 1}.get
    )
    assert 'join "Anna (3)" 1' in export
    assert len(read_rounds(export)) == 2


def test_one_person_on_two_boxes_needs_no_waiver_for_the_minimum_kept_on_one():
    game = games.game("blackjack")
    table = Table.begin(game.first_opening(replace(game.terms(20_00, 500_00), kept_minimums={"a": 10_00})))
    table.play(c.Bet(1, 1, "a", 10_00), c.Bet(2, 1, "b", 10_00, waive=("minimum",)), c.Start())
    table.play(*deals("K K 9 Q Q"), c.Stand(), c.Stand(), *deals("K"))
    assert read_back([table.shown], lambda _bettor: "Anna", people=lambda _bettor: 1) == [{"Anna": 20_00}]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_with_burns_new_packs_and_changes_of_seats_at_any_moment(pit, game, seed):
    monkey = Monkey(pit, game, seed, shoe_keys=0.15)
    with pit.bulk():
        monkey.play(500)
    assert monkey.assert_export_settles() >= 2
