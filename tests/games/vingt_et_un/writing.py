"""Rounds written on one line, with `;` between statements, or played by the computer."""

from random import Random

from tablemgr import games
from tablemgr.computer.vingt_et_un import Company
from tablemgr.games import commands as c
from tablemgr.play.table import Table
from tests.notation.helpers import read_rounds

HIDDEN = "round; cards ? ? ?; stake Anna 1; stake Bruno 1; cards ? ? ?"


def read(text, game="vingt-et-un", players="Dora Anna Bruno"):
    return read_rounds(f"game {game}; limits 1 5; players {players}; {text}".replace(";", "\n"))


def last(text, **heading):
    return read(text, **heading)[-1].state


def french(number, text):
    """Begins at that round of the eight."""
    return last(f"dealer Dora {number - 1}; round; {text}", game="french")


def seated(game_name, people, record=None):
    game = games.game(game_name)
    table = Table.begin(game.first_opening(game.terms(1_00, 5_00)), record)
    table.play(*(c.Join(f"p{seat}", seat) for seat in range(1, people + 1)))
    return table


def evening(game_name, seed, rounds, record=None):
    """The table after each entry, with people joining, leaving and handing over the deal."""
    random = Random(seed)
    table, company = seated(game_name, random.randint(2, 10), record), Company(random)
    for number in range(rounds):
        seats = table.state.seating.seats
        chance, someone = random.random(), random.choice(list(seats.values()))
        if chance < 0.15 and len(seats) < 10:
            table.play(c.Join(f"late{number}", random.randint(1, 10)))
        elif 0.15 <= chance < 0.3 and len(seats) > 2:
            table.play(c.Leave(someone))
        elif chance > 0.97:
            table.play(c.PassDeal(someone))
        for commands, _state in company.round(table.state):
            table.play(*commands)
            yield table
