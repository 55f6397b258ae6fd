"""A sample evening of each round game, keyed by someone who cannot see the face-down cards."""

from datetime import timedelta

from tablemgr import games
from tablemgr.computer.vingt_et_un import Company
from tablemgr.demo.house import PINS, SampleHouse
from tablemgr.games import commands as c
from tablemgr.games.vingt_et_un.round import VingtEtUnRound
from tablemgr.pit.shift import Shift

# A table's name, its game, its rounds, and how many sit down.
_EVENINGS = (("VU-01", "vingt-et-un", 24, 4), ("VU-02", "french", 24, 4))
_LATECOMER, _EARLY_LEAVER = 8, 16


def add_evenings(casino: SampleHouse, days_ago: int) -> None:
    pit = casino.pit
    for (name, game, rounds, people), dealer in zip(_EVENINGS, casino.dealers(blackjack=False), strict=True):
        casino.go_to(casino.today - timedelta(days=days_ago), 15)
        with pit.bulk():
            casino.sign_in("manager")
            table = pit.add_table(name, games.game(game).terms(1_00, 5_00))
            pit.access.sign_in(dealer.id, PINS["dealer"])
            _play(casino, shift := pit.open_shift(table.id), rounds, people)
            shift.close()


def _play(casino: SampleHouse, shift: Shift, rounds: int, people: int) -> None:
    table, company = shift.table, Company(casino.random)
    guests = casino.random.sample(casino.regulars(), people + 1)
    bettors = [f"{casino.random.getrandbits(48):012x}" for _guest in guests]

    def seat(index: int) -> None:
        table.play(c.Join(bettors[index], index + 1))
        shift.name_bettor(bettors[index], guests[index].id)

    for index in range(people):
        seat(index)
    for number in range(rounds):
        if number == _LATECOMER:
            seat(people)
        elif number == _EARLY_LEAVER:
            table.play(c.Leave(bettors[0]))
        assert isinstance(table.state, VingtEtUnRound)
        for commands, _state in company.round(table.state):
            casino.wait(3, 12)
            table.play(*commands)
