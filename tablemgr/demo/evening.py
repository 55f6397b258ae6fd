"""A sample shift of blackjack: players who come and go, the keyer's slips, fills, and the close."""

from collections.abc import Callable
from itertools import cycle

from tablemgr import money
from tablemgr.cards import RANKS, Card
from tablemgr.computer.blackjack import Croupier, Players
from tablemgr.demo.house import HOUSE, PINS, SampleHouse
from tablemgr.games import commands as c
from tablemgr.games.base import allows
from tablemgr.games.blackjack.keys import stake_mend
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.commands import Script
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.store.checks import total
from tablemgr.store.events import Chips
from tablemgr.store.rows import TableRow

FULL_TRAY: Chips = {
    50: 100,
    1_00: 100,
    5_00: 200,
    10_00: 200,
    25_00: 160,
    100_00: 100,
    500_00: 20,
    1000_00: 10,
}
_FILL: Chips = {25_00: 40, 100_00: 40, 500_00: 10}
_ROUNDS_A_DEALER = 75


class SampleShift:
    def __init__(self, casino: SampleHouse, table: TableRow) -> None:
        self.casino, self.random, books = casino, casino.random, casino.pit.books
        dealers = casino.dealers(blackjack=True)
        # Each table has its own turn of the dealers and its own regulars, so that nobody is at two at once.
        turn = sorted(other.name for other in books.tables()).index(table.name) % len(dealers)
        self._dealers = cycle(dealers[turn:] + dealers[:turn])
        casino.pit.access.sign_in(next(self._dealers).id, PINS["dealer"])
        closer = books.last_closer(table.id)
        with casino.approved():
            self.shift = casino.pit.open_shift(table.id, closer.chips if closer else FULL_TRAY)
        players = Players(self.random, crowd=self.random.randint(4, 8))
        self._croupier = Croupier(self.random, self._state.rules.decks, players)
        self._regulars = [player.id for player in casino.regulars()][turn :: len(dealers)]
        self._named: dict[str, str] = {}
        self._chips: dict[str, Cents] = {}

    @property
    def _state(self) -> BlackjackRound:
        assert isinstance(self.shift.table.state, BlackjackRound)
        return self.shift.table.state

    def deal(self, rounds: int, dealt: Callable[[], object] = lambda: None) -> None:
        for number in range(1, rounds + 1):
            self._round()
            if number % _ROUNDS_A_DEALER == 0 and number < rounds:
                self.shift.change_dealer(next(self._dealers).id, PINS["dealer"])
            if number % 10 == 0:
                self._fill_or_credit()
            dealt()

    def _round(self) -> None:
        table = self.shift.table
        for commands in self._croupier.before_round(self._state):
            if isinstance(commands[0], c.Start):
                self._name_and_buy_in()
            self._key(commands)
        number = table.number
        while table.number == number:
            self._key(self._croupier.next_commands(self._state))
        self.casino.wait(8, 20)
        if self.random.random() < 0.004:
            self._mend_a_stake()
        assert table.shown.result is not None
        for bettor, net in table.shown.result.nets().items():
            self._chips[bettor] += net
            if net >= 5 * table.terms.minimum and self.random.random() < 0.25:
                self.shift.float.tip(self.random.choice((1_00, 5_00, 5_00, 10_00)))

    def _key(self, commands: Script) -> None:
        table = self.shift.table
        self.casino.wait(0.8, 2.4)
        if (
            isinstance(commands[0], c.Deal)
            and self._state.phase == "dealing"
            and self.random.random() < 0.003
        ):
            slip = c.Deal(Card(self.random.choice(RANKS)))
            if allows(self._state, slip) and not self._state.apply(slip).complete:
                table.play(slip)
                self.casino.wait(1, 2)
                table.undo()
        table.play(*commands)

    def _name_and_buy_in(self) -> None:
        """Newcomers may give a name, and anyone short of chips buys more."""
        bets = self._state.bets.values()
        seated = {self._named.get(bet.bettor) for bet in bets}
        for bet in bets:
            if bet.bettor not in self._chips:
                # Some bring their chips from the cage.
                self._chips[bet.bettor] = 20 * bet.amount if self.random.random() < 0.2 else 0
                player = self.random.choice(self._regulars)
                if player not in seated and self.random.random() < 0.75:
                    self.shift.name_bettor(bet.bettor, player)
                    self._named[bet.bettor] = player
                    seated.add(player)
            if (short := 2 * bet.amount + sum(bet.side_bets.values()) - self._chips[bet.bettor]) > 0:
                cash = -(-(short + self.random.randint(3, 10) * bet.amount) // 50_00) * 50_00
                self.shift.float.buy_in(cash, bet.bettor)
                self._chips[bet.bettor] += cash

    def _mend_a_stake(self) -> None:
        """Mends a stake, as if the keyer had missed that a bet had gone back to the minimum."""
        table = self.shift.table
        bet = self.random.choice(list(self._state.bets.values()))
        if bet.amount > table.terms.minimum:
            right = c.Bet(bet.box, bet.position, bet.bettor, table.terms.minimum)
            table.mend(stake_mend(self._state, table.shown.script, right))

    def _expected(self) -> Cents:
        return self.casino.pit.books.account(self.shift.id).expected or 0

    def _fill_or_credit(self) -> None:
        share = self._expected() / total(FULL_TRAY)
        if not 0.7 < share < 1.4:
            with self.casino.approved():
                (self.shift.float.fill if share < 1 else self.shift.float.credit)(_FILL)
            self.casino.wait(60, 120)

    def close(self, approve_exceptions: bool) -> None:
        casino, pit = self.casino, self.casino.pit
        casino.wait(240, 480)
        off = self.random.choice((0, 0, 0, 0, 0, -5_00, 2_50, -10_00, -50_00))
        count = self.shift.float.count_closer(self._tray(self._expected() + off))
        explained = HOUSE.needs_explanation(off)
        if explained:
            casino.wait(120, 240)
            self.shift.float.count_closer(count.chips)
        with casino.approved():
            self.shift.close(_("Counted twice. Surveillance is asked to look.") if explained else "")
        casino.wait(600, 1200)
        casino.sign_in("supervisor")
        if approve_exceptions:
            for exception in pit.books.exceptions(self.shift.id, waiting=True):
                pit.approvals.approve(exception.id)

    def _tray(self, amount: Cents) -> Chips:
        """Chips that make up the amount, in about the proportions of a full tray."""
        share = amount / total(FULL_TRAY)
        chips = {chip: int(count * share * self.random.uniform(0.8, 1)) for chip, count in FULL_TRAY.items()}
        for chip, count in money.cut(amount - total(chips), HOUSE.chips) or ():
            chips[chip] += count
        return chips
