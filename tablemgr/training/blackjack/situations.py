"""Sets up the situation that a drill asks about, by playing the real engine with chosen cards."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random

from tablemgr import cards
from tablemgr.cards import PACK, Card, is_blackjack
from tablemgr.computer.blackjack import DECISIONS, Players
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.blackjack.rules import SideBetRules
from tablemgr.games.commands import DEALER, AnyCommand
from tablemgr.games.side_bet_kind import SideBetKind, Win
from tablemgr.games.side_bets import BONUS
from tablemgr.games.state import TIP_BET
from tablemgr.money import Cents
from tablemgr.odds import Action
from tablemgr.training.session.classroom import NAMES, Classroom

Values = Sequence[int]
"""Cards by value alone. An ace is 1."""
VALUES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10)
BLACKJACK = (1, 10)
_SEARCHES = 3000


class NoSuchSituation(Exception):
    """Chance did not give the situation wanted. Another try may."""


def own_name(bettor: str) -> str:
    """In a drill, a bettor's id is their name."""
    return bettor


def count(values: Values) -> tuple[int, bool]:
    return cards.count(Card(cards.RANKS[value - 1]) for value in values)


def find_hand(
    random: Random,
    wanted: Callable[[int, bool, Values], bool],
    draws: Callable[[int, bool], bool] | None = None,
) -> list[int]:
    """A hand whose total, softness and values are `wanted`. Each card but the last left it free to draw."""
    while True:
        values = random.choices(VALUES, k=2)
        while True:
            total, soft = count(values)
            if wanted(total, soft, values) and random.random() < 0.6:
                return values
            if not (draws(total, soft) if draws else total < 21):
                break
            values.append(random.choice(VALUES))


class Situation:
    def __init__(self, room: Classroom, random: Random) -> None:
        self.room, self.random, self.rules = room, random, room.rules
        self.state = room.open()
        self.script: list[AnyCommand] = []
        self._shoe = list(PACK * self.rules.decks)
        self._names = random.sample(NAMES, len(NAMES))
        self._plans: dict[int, list[int]] = {}
        self._chosen: dict[int, list[Card]] = {}
        self._hole_card: Card | None = None

    def do(self, *commands: AnyCommand) -> None:
        for command in commands:
            self.state = self.state.apply(command)
            self.script.append(command)

    # Bets

    def boxes(self, most: int) -> list[int]:
        return self.random.sample(range(1, self.rules.boxes + 1), min(most, self.rules.boxes))

    def newcomer(self, box: int, amount: Cents) -> c.Bet:
        self._names.append(name := self._names.pop(0))
        return c.Bet(box, len(self.state.bets_on(box)) + 1, name, amount)

    def bet(self, box: int, amount: Cents = 0) -> None:
        self.do(self.newcomer(box, amount or self.room.usual_stake(self.random)))

    def one_bet(self, amount: Cents = 0) -> int:
        """Places one bet, and returns its box."""
        (box,) = self.boxes(1)
        self.bet(box, amount)
        return box

    def any_side_bet(self) -> SideBetRules:
        """One that the table offers, or the Bonus where it offers none."""
        offered = self.rules.offered or [self.rules.side_bet(BONUS.name)]
        return self.random.choice(offered) if len(offered) > 1 else offered[0]

    def side_bet(self, box: int, position: int = 1, side: SideBetRules | None = None) -> c.SideBet:
        side = side or self.any_side_bet()
        return c.SideBet(box, position, self.side_stake(side), side.name)

    def side_stake(self, side: SideBetRules) -> Cents:
        cap, chip = side.cap(self.room.terms), self.rules.smallest_chip
        step = self.random.choice((chip, self.room.unit, self.room.unit))
        step = step if step <= cap else chip
        return self.random.randint(1, max(cap // step, 1)) * step

    def crowd(self, boxes: Sequence[int], behind: float = 0.3, side: float = 0.2) -> None:
        """Fills boxes. Back bets and side bets come with those chances, where the rules take them."""
        for box in boxes:
            self.bet(box)
            with suppress(Refusal):
                while self.random.random() < behind:
                    self.bet(box)
            with suppress(Refusal):
                if self.random.random() < side:
                    self.do(self.side_bet(box))
            if self.rules.tip_bets and self.random.random() < side / 2:
                self.do(c.SideBet(box, 1, self.room.unit * self.random.randint(1, 5), TIP_BET))

    # Cards

    def card(self, value: int = 0) -> Card:
        left = [card for card in self._shoe if value in (0, cards.value(card))]
        if not left:
            raise NoSuchSituation
        self._shoe.remove(card := self.random.choice(left))
        return card

    def _next_card(self, box: int) -> Card:
        if box == DEALER.box and self._hole_card:
            card, self._hole_card = self._hole_card, None
            return card
        plan = self._plans.get(box)
        value = plan.pop(0) if plan else 0
        return chosen.pop(0) if (chosen := self._chosen.get(box)) else self.card(value)

    def plans_for(self, side: SideBetRules, box: int, win: Win | None) -> dict[int, Values]:
        """Plans for `deal` under which a side bet on that box has that win, or else narrowly loses."""
        for _try in range(_SEARCHES):
            held = self._candidate(side.kind)
            if next((each for each in reversed(side.kind.wins) if each.fits(held)), None) is win:
                break
        else:
            raise NoSuchSituation
        for card in held:
            self._shoe.remove(card)
        own = 0 if side.kind.cards == "dealer" else 2
        self._chosen = {box: list(held[:own]), DEALER.box: list(held[own:])}
        values = [cards.value(card) for card in held]
        return {box: values[:own] or (10, 9), DEALER.box: values[own:] or self.plain_up_card()}

    def _candidate(self, kind: SideBetKind) -> tuple[Card, ...]:
        """The cards that decide a side bet. Half the time they are close in rank and suit, as wins are."""
        pool = self._shoe
        if kind.cards == "dealer":
            drawn = self.random.sample(pool, 14)
            last = next(n for n in range(2, 15) if not self.rules.dealer_draws(*cards.count(drawn[:n])))
            return tuple(drawn[:last])
        if self.random.random() < 0.5:
            ranks = (cards.RANKS * 2)[self.random.randrange(13) :][:3]
            suits = self.random.sample(cards.SUITS, self.random.randint(1, 4))
            pool = [card for card in pool if cards.rank(card) in ranks and cards.suit(card) in suits]
        return tuple(self.random.sample(pool, 2 if kind.cards == "box" else 3))

    def any_win(self, side: SideBetRules) -> Win:
        """One of a side bet's wins that the shoe can give."""
        return self.random.choice([win for win in side.kind.wins if win.chance(self.rules)])

    def draw(self, value: int = 0) -> None:
        """A card for the hand in turn: of that value, or else the next in its plan."""
        if self.state.turn is None:
            raise NoSuchSituation
        self.do(c.Deal(self.card(value) if value else self._next_card(self.state.turn.box)))

    def deal(self, plans: Mapping[int, Values]) -> None:
        """The first cards. A box with a plan (the dealer is 0) gets those values, in order."""
        self._plans = {box: list(values) for box, values in plans.items()}
        self.do(c.Start())
        while self.state.phase == "dealing":
            self.draw()

    def one_hand(self, values: Values, amount: Cents = 0, up_card: Values = ()) -> int:
        """Deals those values to a single bet, which is left in turn, and returns its box."""
        box = self.one_bet(amount)
        self.deal({box: values, DEALER.box: up_card or self.plain_up_card()})
        self.open_play()
        for _value in values[2:]:
            if self.state.phase != "playing":
                raise NoSuchSituation
            self.draw()
        return box

    def open_play(self) -> None:
        """Closes insurance and peeks, where either is due."""
        if self.state.phase == "insurance":
            self.do(c.CloseInsurance())
        if self.state.phase == "peek":
            card = self._next_card(DEALER.box)
            shown = is_blackjack((*self.state.dealer.cards, card))
            self._hole_card = None if shown else card
            self.do(c.Peek(card if shown else None))

    def play_boxes(self) -> None:
        """A box with a plan draws it and stands. The others play as computer players do."""
        self.open_play()
        players = Players(self.random)
        while self.state.phase == "playing" or self.state.unacknowledged:
            if self.state.unacknowledged:
                self.do(c.Acknowledge())
                continue
            assert self.state.turn is not None
            box, hand = self.state.turn.box, self.state.hand(self.state.turn)
            if not hand.may_decide or self._plans.get(box):
                self.draw()
            elif box in self._plans:
                self.do(c.Stand())
            elif (action := players.decision(self.state)) is Action.HIT:
                self.draw()
            else:
                self.do(DECISIONS[action])
                self.do(*(players.declines(self.state) if self.state.decision else ()))

    def play_dealer(self, *, planned_only: bool = False) -> None:
        while self.state.phase == "dealer":
            if planned_only and not (self._hole_card or self._plans.get(DEALER.box)):
                return
            self.draw()

    def play_out(self) -> None:
        self.play_boxes()
        self.play_dealer()

    def plain_up_card(self) -> Values:
        """A plan for the dealer that calls for neither insurance nor a peek."""
        return (self.random.randint(2, 9),)
