"""The sample's dishonest dealer, whose slips all go one friend's way."""

from contextlib import suppress

from tablemgr.demo.evening import SampleShift
from tablemgr.demo.house import SampleHouse
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.blackjack.keys import stake_mend
from tablemgr.games.state import Wager
from tablemgr.store.rows import TableRow

FRIEND = "Enzo Baldi"
_FAVOURS_A_SHIFT = 5
_ROUNDS_BETWEEN = 5


class ShiftWithFavours(SampleShift):
    """Whoever opens the table favours the friend, who stays on with the other dealers and gets nothing."""

    def __init__(self, casino: SampleHouse, table: TableRow) -> None:
        super().__init__(casino, table)
        self._dealer = self.shift.row.dealer
        self._friend = casino.pit.players.named(FRIEND).id
        self._bettor = ""
        self._favours = self._last_favour = 0

    def _name_and_buy_in(self) -> None:
        """The friend takes the first place that comes free."""
        seated = [bet.bettor for bet in self._state.bets.values()]
        newcomers = [bettor for bettor in seated if bettor not in self._chips]
        if newcomers and self._bettor not in seated:
            self._bettor = newcomers[0]
            self._chips[self._bettor] = 0
            self.shift.name_bettor(self._bettor, self._friend)
        super()._name_and_buy_in()

    def _round(self) -> None:
        super()._round()
        last = self.shift.table.shown
        due = self._favours < _FAVOURS_A_SHIFT and last.number >= self._last_favour + _ROUNDS_BETWEEN
        if not due or not last.result or self.shift.row.dealer != self._dealer:
            return
        own = [wager for wager in last.result.wagers if wager.bettor == self._bettor]
        if len(own) == 1 and self._favour(last.number, own[0]):
            self._favours, self._last_favour = self._favours + 1, last.number

    def _favour(self, number: int, wager: Wager) -> bool:
        """Pays a push, which is caught, or finds that a winning stake was larger or a losing one smaller."""
        table, stake = self.shift.table, wager.opening_stake
        if not wager.net:
            with self.casino.approved():
                self.casino.pit.cases.mispay(self.shift, number, wager.key, wager.stake, put_right=True)
            return True
        claimed = stake + 2 * table.terms.minimum if wager.net > 0 else table.terms.minimum
        with suppress(Refusal):  # such as a losing stake that was the minimum already
            bet = c.Bet(wager.box, wager.position, wager.bettor, claimed)
            table.mend(stake_mend(self._state, table.shown.script, bet))
            self._chips[wager.bettor] += wager.net * (claimed - stake) // stake
            return True
        return False
