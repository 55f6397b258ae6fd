"""Like `keying`, at a round game with ten people.

python -m tests.benchmarks.round_keying GAME DATABASE KEYS
"""

import json
import sys
from pathlib import Path
from random import Random

from PySide6.QtWidgets import QApplication

from tablemgr import cards, games
from tablemgr.computer.vingt_et_un import Company
from tablemgr.games import commands as c
from tablemgr.games.dialogue import key_of
from tablemgr.games.vingt_et_un.stake_keys import calls_by_key
from tests.benchmarks.keying import Baseline, Dealer, latency


def card_keys(card, state):
    if card == cards.FACE_DOWN:
        return "/"
    key = cards.rank(card)[0].replace("1", "T") if cards.value(card) == 10 else key_of(card)
    return key + (cards.suit(card).upper() if state.variation.play == "colours" else "")


def keys_for(command, state):
    match command:
        case c.Deal():
            return card_keys(command.card, state)
        case c.Stake():
            ends = {call: key for key, call in calls_by_key(state.variation).items()}
            return f"{command.amount // 100}{ends.get(command.call, 'e')}"
        case c.Show():
            asking = ".2" if command.bettor == state.seating.dealer else "+" if state.turn else ""
            return asking + "".join(card_keys(card, state) for card in command.cards) + "e"
    return {c.Double: "+", c.Split: "/"}.get(type(command), "e")


def full_table(shift, pit):
    table, company = shift.table, Company(Random(1))
    for seat, player in enumerate(pit.books.players(limit=10), 1):
        table.play(c.Join(f"bettor-{seat}", seat))
        shift.name_bettor(f"bettor-{seat}", player.id)
    while True:
        for command in company.next_commands(table.state):
            yield from keys_for(command, table.state)


def main(game, path, count):
    app, path = QApplication([]), Path(path)
    dealer = Dealer(path, full_table, games.game(game).terms(1_00, 5_00))
    print(json.dumps(latency(dealer, Baseline(path.parent), int(count))))
    dealer.window.close()
    app.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
