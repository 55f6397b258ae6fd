"""The round that the manual's dispute is about: split aces on box 4, about twenty minutes ago."""

from datetime import datetime, timedelta

from tablemgr import cards
from tablemgr.demo.evening import SampleShift
from tablemgr.games import commands as c
from tablemgr.games.commands import DEALER, Script

_BOX, _STAKE, _GUEST = 4, 20_00, "split-aces"
_RANKS = {_BOX: "A A K 9", DEALER.box: "10 9"}
# A search for twenty minutes ago looks five either way, so this leaves it findable for longest.
_AGO = timedelta(minutes=17)


class ShiftWithSplitAces(SampleShift):
    _to_come: dict[int, list[str]] | None = None
    """While that round is dealt, the ranks still wanted for each hand."""

    def deal_up_to(self, now: datetime, rounds: int) -> None:
        while self.casino.now < now - _AGO:
            self.deal(1)
            rounds -= 1
        self._to_come = {box: ranks.split() for box, ranks in _RANKS.items()}
        self.deal(1)
        self._to_come = None
        self._key((c.Bet(_BOX, 1, _GUEST, 0),))
        self.deal(rounds - 1)

    def _name_and_buy_in(self) -> None:
        if self._to_come:
            for bet in [bet for bet in self._state.bets.values() if bet.box == _BOX]:
                self._key((c.Bet(_BOX, bet.position, bet.bettor, 0),))
            self._key((c.Bet(_BOX, 1, _GUEST, _STAKE),))
        super()._name_and_buy_in()

    def _key(self, commands: Script) -> None:
        state, first = self._state, commands[0]
        if self._to_come and state.turn and not state.unacknowledged and state.turn.box in self._to_come:
            held = [cards.rank(card) for card in state.hand(state.turn).cards]
            if held == ["A", "A"] and state.phase == "playing" and not state.hand(state.turn).split:
                commands = (c.Split(),)
            elif isinstance(first, c.Deal) and (wanted := self._to_come[state.turn.box]):
                commands = (c.Deal(self._croupier.shoe.exchange(first.card, wanted.pop(0))),)
        super()._key(commands)
