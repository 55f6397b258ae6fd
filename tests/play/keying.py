"""A blackjack table in memory, keyed with strings such as `3 25= = 0 9 0 =`."""

from tablemgr import games
from tablemgr.games.prompt import ENTER, UNDO
from tablemgr.games.words import pay_or_take
from tablemgr.play.events import Flagged
from tablemgr.play.keypad import Keypad
from tablemgr.play.reach import first_in_reach
from tablemgr.play.requests import LIVE_EXTRAS
from tablemgr.play.table import Table


def keys_of(text):
    """`=` is Enter and `-` is undo. Spaces are only for the reader."""
    return [{"=": ENTER, "-": UNDO}.get(key, key) for key in text.replace(" ", "")]


class Keyer:
    def __init__(self, suits=False, **settings):
        game = games.game("blackjack")
        self.events = []
        self.table = Table.begin(game.first_opening(game.terms(10_00, 500_00, settings)), self.events.extend)
        self.keypad = Keypad(self.table, suits=suits, extras=LIVE_EXTRAS)

    def press(self, text):
        """The sound of each key."""
        return [self.keypad.press(key).sound for key in keys_of(text)]

    def key(self, text):
        """Every key must be accepted."""
        for key in keys_of(text):
            self.response = self.keypad.press(key)
            assert self.response.sound != "refused", (key, self.screen.refusal)
        return self

    @property
    def screen(self):
        return self.keypad.screen()

    @property
    def pays(self):
        """Each decided wager's result, highest box first, whether or not its chips have moved."""
        decided = (wager for wager in self.table.shown.step.result.wagers if wager.net is not None)
        return [(w.box, pay_or_take(w.net)) for w in sorted(decided, key=lambda w: (-w.box, w.position))]

    @property
    def hands(self):
        return [" ".join(hand.cards) for hand in self.table.shown.step.result.hands]

    @property
    def bets(self):
        return {place: (bet.amount, bet.bonus) for place, bet in self.table.state.bets.items()}

    @property
    def flags(self):
        return [event.kind for event in self.events if isinstance(event, Flagged)]

    def resumed(self):
        highest = max(event.round for event in self.events)
        return Table.resume([event for event in self.events if event.round >= first_in_reach(highest)])
