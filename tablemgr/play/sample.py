"""The sample table of a first start: in memory, with a suggested next key."""

import random

from tablemgr import cards, games
from tablemgr.games import commands as c
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.commands import DEALER
from tablemgr.games.dialogue import key_of
from tablemgr.games.prompt import ENTER, PLUS, SLASH, UNDO
from tablemgr.games.state import Opening, StandingBet
from tablemgr.i18n import _
from tablemgr.play.keypad import NEW_SHOE, Keypad
from tablemgr.play.table import Table

_BETS = (
    StandingBet(1, 1, "Anna", 10_00, 5_00),
    StandingBet(3, 1, "Bruno", 20_00),
    StandingBet(3, 2, "Carla", 15_00),
    StandingBet(5, 1, "Mei", 25_00),
)
# The first round shows off a blackjack with its Bonus, a double and a split.
_FIRST_CARDS = ("A", "6", "8", "6", "K", "5", "8", "9", "K", "3", "4", "Q", "2")


class SampleTable:
    def __init__(self) -> None:
        game = games.game("blackjack")
        opening = game.first_opening(game.terms(10_00, 500_00))
        table = Table.begin(Opening(opening.terms, opening.shoe, _BETS))
        self.keypad = Keypad(table, {bet.bettor: bet.bettor for bet in _BETS}.get)

    def suggestion(self) -> tuple[str, str] | None:
        """The key to press next, and a sentence that says why."""
        table = self.keypad.table
        state = table.state
        if not isinstance(state, BlackjackRound):
            return None
        if self.keypad.line == (NEW_SHOE,):
            return PLUS, _("The shoe cannot hold that card, so it must have been shuffled: press +.")
        if self.keypad.line:
            return None if self.keypad.line[0].isdigit() else (UNDO, _("Choose, or press − to go back."))
        if state.unacknowledged:
            return ENTER, _("Every hand ends with Enter, even one that ends by itself.")
        if state.turn is None:
            return self._between_cards(state)
        hand = state.hand(state.turn)
        if state.phase == "playing" and hand.may_decide:
            if len(hand.cards) == 2 and not hand.split and hand.total == 11:
                return PLUS, _("The box doubles on 11: press +.")
            if not hand.split and [cards.value(card) for card in hand.cards] in ([1, 1], [8, 8]):
                return SLASH, _("The box splits its pair: press /.")
            if hand.total >= (13 if 2 <= state.up_card_value <= 6 else 17):
                return ENTER, _("The box stands: press Enter.")
        dealt = sum(isinstance(command, c.Deal) for command in table.keyed.script)
        first = table.number == 1 and dealt < len(_FIRST_CARDS)
        card = cards.Card(
            _FIRST_CARDS[dealt] if first else random.Random(f"{table.number} {dealt}").choice(cards.RANKS)
        )
        if state.turn == DEALER:
            text = _("The dealer's card is {card}: press {key}.")
        else:
            text = _("The next card is {card}: press {key}.")
        return key_of(card), text.format(card=cards.label(card), key=key_of(card))

    def _between_cards(self, state: BlackjackRound) -> tuple[str, str]:
        if state.phase == "insurance":
            return ENTER, _("To insure, key a box and Enter. Enter alone closes insurance.")
        if not state.bets:
            return "1", _("Place a bet: key 1, then 10, then Enter.")
        if self.keypad.table.number == 1:
            return ENTER, _("The bets are down. Press Enter to start dealing.")
        return ENTER, _("Bets carry over. Change one with box, amount, Enter, or press Enter to deal.")
