"""Gives a trial's records a house and an open shift. Run from .venv, with the records and a PIN."""

import sys
from pathlib import Path

from tablemgr.games import game
from tablemgr.money import USUAL_CHIPS
from tablemgr.pit.gateway import Pit
from tablemgr.store.house import House

if __name__ == "__main__":
    records, pin = sys.argv[1:]
    with Pit.open(Path(records)) as pit:
        house = House("Casinò", "Europe/Rome", "EUR", USUAL_CHIPS, one_person=True)
        table = pit.set_up(house, "Marta", pin, "BJ-01", game("blackjack").terms(10_00, 500_00, {}))
        pit.open_shift(table.id, {5_00: 200})
