"""A small house to test with."""

from datetime import UTC, datetime, timedelta

from tablemgr.cards import read_card
from tablemgr.games import commands, game
from tablemgr.money import USUAL_CHIPS
from tablemgr.pit.gateway import Pit
from tablemgr.store import derived
from tablemgr.store.house import House

QUICK_PINS = {"time_cost": 1, "memory_cost": 8, "parallelism": 1}
PIN = "90817263"
OPENER = {100_00: 20, 25_00: 40, 5_00: 100, 50: 100}  # 3,550
WIN, LOSE, BLACKJACK = "K 9 Q s 8", "K K 8 s Q", "A 9 K s"
"""Rounds for one box. `s` ends a hand."""


class Clock:
    def __init__(self, now=datetime(2026, 3, 14, 19, 0, tzinfo=UTC)):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


def terms(minimum=10_00, maximum=500_00, **changes):
    return game("blackjack").terms(minimum, maximum, changes)


def new_pit(path, clock=None, **settings):
    """With one table, and Marta the manager signed in. It is a one-person house unless told otherwise."""
    pit = Pit.open(path, clock)
    house = House("Casinò", "Europe/Rome", "EUR", USUAL_CHIPS, **{"one_person": True, **settings})
    pit.set_up(house, "Marta", PIN, "BJ 1", terms())
    return pit


def table_id(pit):
    return pit.books.tables()[0].id


def deal(shift, cards, bets=None):
    """`bets` is box to amount, for bettors called `box1` and so on. Others carry over."""
    table = shift.table
    for box, amount in (bets or {}).items():
        table.play(commands.Bet(box, 1, f"box{box}", amount))
    for word in cards.split():
        if word == "s":
            table.play(commands.Acknowledge() if table.state.unacknowledged else commands.Stand())
        else:
            start = () if table.state.started else (commands.Start(),)
            table.play(*start, commands.Deal(read_card(word)))


def chips_for(amount):
    return {50: amount // 50}


def derived_rows(database):
    with database.snapshot() as connection:
        return {
            name: connection.execute(table.select().order_by(*table.primary_key)).all()
            for name, table in derived.metadata.tables.items()
        }


def press_at_random(keypad, random):
    """Mostly keys that move play on, with bets, undos and menus among them."""
    if keypad.table.between_rounds and not keypad.line and not keypad.table.state.complete:
        bet = [random.choice("1234"), random.choice("1235"), random.choice("05"), "enter"]
        keys = (
            bet
            if random.random() < 0.4 or not keypad.table.seated()
            else [random.choice(["enter"] * 5 + ["undo"])]
        )
    else:
        keys = [random.choice([*"1234567890000+/", *["enter"] * 10, "undo", "redo", "escape"])]
    for key in keys:
        keypad.press(key)
